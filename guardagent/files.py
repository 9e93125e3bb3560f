"""Reading the text files that users hand us."""

from os import PathLike
from pathlib import Path

from guardagent.errors import GuardAgentError


def read_text(path: str | PathLike[str]) -> str:
    try:
        return Path(path).read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise GuardAgentError(f"{path} is not UTF-8 text (byte {error.start}): save it as UTF-8") from error
    except OSError as error:
        raise GuardAgentError(f"cannot read {path}: {error.strerror}") from error
