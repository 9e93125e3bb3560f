"""Reads a command line, and all that it hands to other shells, into a Script."""

import re
from collections import defaultdict
from itertools import chain, count

from guardagent.kinds.allowance import Allowance
from guardagent.kinds.cache import remembered
from guardagent.kinds.globs import ANYTHING
from guardagent.kinds.pattern import Unreadable
from guardagent.kinds.shell.launchers import files_written, launched_by, runs_a_file
from guardagent.kinds.shell.script import Code, Command, Script, Stage, Word
from guardagent.kinds.shell.syntax import node_allowance, parse
from guardagent.kinds.shell.variables import Variables
from guardagent.kinds.shell.walk import KEYWORDS, Setting, Walk

_LONGEST_SIMPLE = 10_000
_NODES_OF_A_COMMAND = 3  # besides its words: what one that has no tree is counted as
# Bare words and blanks, which need no parser.
_is_simple = re.compile(r"[ \t]*[\w./-]+(?:[ \t]+[\w./=:@,+%^~-]+)*+[ \t]*", re.ASCII).fullmatch
# Bash runs a substitution inside an array's index, even from quoted text.
_CODE_IN_INDEX = re.compile(r"\w\[[^\]]{0,200}(?:\$\(|`)")
_EVALUATES_NAMES = ("", "let", "declare", "typeset", "local", "printf", "read", "test", "[", "unset")


class _Reader:
    def __init__(self, text: str) -> None:
        self.script, self.variables = Script(), Variables(text)
        self._pipelines = count()
        # Nested text is read again at each level, and braces multiply it. A cap keeps the time linear.
        self._characters = Allowance(8 * len(text) + 200_000, "it nests or expands too much to be read")
        self._nodes = node_allowance()
        self._in_stage: dict[Stage, list[Command]] = defaultdict(list)
        self._written: dict[str, list[Code]] = defaultdict(list)  # by file name

    def new_pipeline(self) -> int:
        return next(self._pipelines)

    def spend(self, characters: int, words: int = 0) -> None:
        self._characters.spend(characters + 1)
        self._nodes.spend(words)

    def read(self, text: str, setting: Setting) -> None:
        self.spend(len(text))
        if ANYTHING in text:
            self.script.is_opaque = True
        elif len(text) < _LONGEST_SIMPLE and _is_simple(text) and (words := text.split())[0] not in KEYWORDS:
            self._nodes.spend(_NODES_OF_A_COMMAND + len(words))
            self.add(tuple(map(Word, words)), (), setting)
        else:
            text, tree, documents = parse(text, self._nodes)
            Walk(self, text, documents).walk(tree, setting)

    def add(self, words: tuple[Word, ...], assignments: tuple[Word, ...], setting: Setting) -> None:
        feeders = self._in_stage[setting.fed_by] if setting.fed_by else []
        feeder = feeders[0] if len(feeders) == 1 else None
        command = Command(
            words,
            assignments,
            setting.redirects,
            setting.stages,
            setting.wrapper,
            setting.is_sure,
            setting.is_fed,
            feeder,
        )
        self.script.commands.append(command)
        for stage in setting.stages:
            self._in_stage[stage].append(command)
        if command.has_vague_name or (
            command.family in _EVALUATES_NAMES and _hides_code(*words, *assignments)
        ):
            self.script.is_opaque = True
        self._follow(command, setting)

    def _follow(self, command: Command, setting: Setting) -> None:
        """Read what the command runs in its turn, which may be a script that the command line wrote."""
        for name, code in files_written(command):
            self._written[name].append(code)
        scripts = (
            self._written.pop(command.name, [])
            if command.name in self._written and runs_a_file(command)
            else []
        )
        for inner in chain(scripts, launched_by(command)):
            below = setting.inner()._replace(
                values={}, wrapper=command, is_sure=command.is_sure and inner.is_sure
            )
            if isinstance(inner, Code):
                self._read_code(inner, below)
            else:
                self.spend(len(inner.words), _NODES_OF_A_COMMAND + len(inner.words))
                self.add(
                    inner.words,
                    inner.assignments,
                    below._replace(redirects=setting.redirects, fed_by=setting.fed_by),
                )

    def _read_code(self, code: Code, setting: Setting) -> None:
        try:
            self.read(code.text, setting)
        except Unreadable:
            if not code.is_guess or min(self._characters.left, self._nodes.left) < 0:
                raise


def _hides_code(*words: Word) -> bool:
    return any(_CODE_IN_INDEX.search(word.text) for word in words)


@remembered
def read_script(text: str) -> Script:
    if ANYTHING in text:
        raise Unreadable("a shell command cannot hold a NUL character")
    reader = _Reader(text)
    try:
        reader.read(text, Setting({}))
    except RecursionError:
        raise Unreadable("it nests too deeply to be read") from None
    reader.script.is_opaque |= _hides_code(*reader.script.loose_words)
    return reader.script
