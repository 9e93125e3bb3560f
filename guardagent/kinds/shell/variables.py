"""The values that can be known from the text of a command line alone."""

import re
from collections import Counter
from functools import cached_property

from guardagent.kinds.shell.script import FOUND_FILE, Word

# With one of these, a variable can change without being named.
_SETS_VARIABLES = re.compile(
    r"\b(?:eval|source|read\w*|mapfile|declare|typeset|local|export|printf|let|getopts|unset|trap|IFS)\b"
    r"|(?<!\S)\.\s|\(\(|\$\{!"
)
_SET_BY_THE_SHELL = re.compile(r"_|REPLY|(?:OLD)?PWD|BASH\w*|OPT\w+|COPROC\w*|PIPESTATUS|DIRSTACK")
_FROM_ENVIRONMENT = {"HOME": Word("~"), "PWD": Word(".")}
# Usual substitutions that print no option and no path of the agent's choosing.
_OUTPUTS = (
    (re.compile(r"pwd"), Word(".")),
    (re.compile(r"nproc|id -[ug]|date(?: \+(?:%[YmdHMSFs][_:-]?)+)"), Word("0")),
    (re.compile(r"git (?:branch --show-current|rev-parse (?:--abbrev-ref |--short )?HEAD)"), FOUND_FILE),
)


class Variables:
    """What is known throughout one command line."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _namings(self) -> Counter[str]:
        """How often each name stands in the text other than to be read."""
        return Counter(re.findall(r"\$\w+|\$\{\w+\}|(\w+)", self._unquoted))

    @cached_property
    def _unquoted(self) -> str:
        return re.sub(r"""\\\n|[\\'"]""", "", self._text)

    @cached_property
    def _are_stable(self) -> bool:
        return not _SETS_VARIABLES.search(self._unquoted)

    @cached_property
    def _redefines_commands(self) -> bool:
        return re.search(r"\(\s*\)|\b(?:function|alias)\b", self._text) is not None

    def is_set_once(self, name: str) -> bool:
        return self._are_stable and self._namings[name] == 1 and not _SET_BY_THE_SHELL.fullmatch(name)

    def from_environment(self, name: str) -> Word | None:
        return _FROM_ENVIRONMENT[name] if name in _FROM_ENVIRONMENT and not self._namings[name] else None

    def output_of(self, command: str) -> Word | None:
        known = next((word for usual, word in _OUTPUTS if usual.fullmatch(command)), None)
        return None if known is None or self._redefines_commands else known
