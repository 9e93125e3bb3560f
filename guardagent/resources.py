"""Where the shipped grammars, policies, scenarios and weights are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent


def shipped(*parts: str) -> Path:
    """A shipped file: inside the package in a wheel, beside it in a checkout."""
    packaged = _PACKAGE / "data"
    return (packaged if packaged.is_dir() else _PACKAGE.parent).joinpath(*parts)
