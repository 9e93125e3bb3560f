"""Text from users, made safe to print."""


def printable(text: object, keep: str = "") -> str:
    """With escapes for what could steer a terminal or forge a line of a log, but for the characters kept."""
    return "".join(char if char.isprintable() or char in keep else ascii(char)[1:-1] for char in str(text))
