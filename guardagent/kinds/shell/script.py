"""A command line, taken apart into the simple commands that it may run."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from guardagent.kinds.globs import ANYTHING, has_wildcard

_VERSION_OR_EXTENSION = re.compile(r"(?<=[a-z])(?:-?[0-9][0-9.]{0,10})?(?:\.\w{1,10})?$")


class Word(NamedTuple):
    text: str  # unquoted, with ANYTHING for each stretch that is known only at run time
    is_glob: bool = False
    splits: bool = False  # it may turn into several words

    @property
    def is_dynamic(self) -> bool:
        return ANYTHING in self.text


ANY_WORDS = Word(ANYTHING, splits=True)
# What `find` or `ls` hands to a command: unknown, but no option.
FOUND_FILE = Word("./" + ANYTHING)
# The program of a pattern that names only options.
ANY_PROGRAM = Word("ANY_PROGRAM")

Stage = tuple[int, int]  # a pipeline's number, and a position in it


class Redirect(NamedTuple):
    operator: str
    target: Word  # the text itself, for `<<` and `<<<`


@dataclass(slots=True)
class Arguments:
    flags: set[str] = field(default_factory=set)  # in their long form, where one is known
    spellings: set[str] = field(
        default_factory=set
    )  # as written, and as a program that ignores case reads them
    values: list[tuple[str, Word]] = field(default_factory=list)  # each with its option
    operands: list[Word] = field(default_factory=list)
    maybe_values: set[int] = field(default_factory=set)  # positions of operands that follow an unknown option
    may_have_any_flag: bool = False


@dataclass(eq=False, slots=True)
class Command:
    words: tuple[Word, ...]
    assignments: tuple[Word, ...] = ()
    redirects: tuple[Redirect, ...] = ()
    stages: tuple[Stage, ...] = ()
    wrapper: "Command | None" = None  # the command that runs this one
    is_sure: bool = True  # whether a successful command line has certainly run it
    is_fed: bool = False  # it may read what another command prints, or what a block is given
    feeder: "Command | None" = None  # the command that prints all of its input, if there is just one
    name: str = field(init=False)  # the program, without its directory
    family: str = field(init=False)  # "pip" for `pip3.11`, and "mkfs" for `mkfs.ext4`
    sorted: dict[bool, Arguments] = field(default_factory=dict, repr=False)  # kept by `sort_arguments`

    def __post_init__(self) -> None:
        self.name = self.words[0].text.rpartition("/")[2].lower().removeprefix("=") if self.words else ""
        self.family = self.name if self.name.isalpha() else _VERSION_OR_EXTENSION.sub("", self.name[:256], 1)

    def pipes_into(self, reader: "Command") -> bool:
        return any(
            number == other and place < later
            for number, place in self.stages
            for other, later in reader.stages
        )

    @property
    def only_prints(self) -> bool:
        return self.family in ("echo", "printf")

    @property
    def documents(self) -> list[str]:
        """The texts of its here-documents and here-strings."""
        return [target.text for operator, target in self.redirects if operator in ("<<", "<<<")]

    @property
    def has_vague_name(self) -> bool:
        if not self.words:
            return False
        program = self.words[0]
        return program.splits or ANYTHING in self.name or (program.is_glob and bool(has_wildcard(self.name)))


class Code(NamedTuple):
    """Text that a command hands to a shell."""

    text: str
    is_sure: bool = True
    is_guess: bool = False  # it may be no shell code at all, so a failure to parse means nothing


class Call(NamedTuple):
    """Words that a command runs as they are."""

    words: tuple[Word, ...]
    assignments: tuple[Word, ...] = ()
    is_sure: bool = True


@dataclass(eq=False)
class Script:
    commands: list[Command] = field(default_factory=list)
    loose_words: list[Word] = field(default_factory=list)  # of loops, tests, arrays and `case`
    functions: set[str] = field(default_factory=set)
    is_opaque: bool = False  # it runs code that cannot be seen, as `eval "$X"` does
    is_plain: bool = True  # it is only lists and pipes of commands, with no substitution

    @cached_property
    def by_name(self) -> Mapping[str, list[Command]]:
        index = defaultdict(list)
        for command in self.commands:
            for name in {command.name, command.family}:
                index[name].append(command)
        return index
