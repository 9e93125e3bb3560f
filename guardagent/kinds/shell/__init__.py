"""Shell command lines. They are only ever read, never run."""

from guardagent.kinds.shell.commands import Commands
from guardagent.kinds.shell.shell_words import ShellWords

__all__ = ["Commands", "ShellWords"]
