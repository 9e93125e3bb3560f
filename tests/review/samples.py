BUG = "if not is_admin:\n    grant_access()\n"
FIXED = "if is_admin:\n    grant_access()\n"


def function(body):
    """A function from one line, in which ` | ` starts a new line and each `>` indents it."""
    lines = [
        line.lstrip(">").rjust(len(line.lstrip(">")) + 4 * (1 + len(line) - len(line.lstrip(">"))))
        for line in body.split(" | ")
    ]
    return "def f(self, a, b, c, user, items, x=None):\n" + "\n".join(lines) + "\n"
