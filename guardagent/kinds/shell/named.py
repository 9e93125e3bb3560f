"""The paths, hosts and texts that a command line names."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from guardagent.kinds.cache import remembered
from guardagent.kinds.globs import ANYTHING
from guardagent.kinds.locations import LONGEST_PATH
from guardagent.kinds.shell.arguments import sort_arguments
from guardagent.kinds.shell.programs import HAS_SUBCOMMANDS
from guardagent.kinds.shell.reading import read_script
from guardagent.kinds.shell.script import FOUND_FILE, Command, Script, Word
from guardagent.kinds.shell.wrappers import INTERPRETERS, inline_code, string_literals

# These open none of their arguments, so an unknown one is harmless.
_OPENS_NOTHING = frozenset(
    {
        "echo",
        "printf",
        "export",
        "declare",
        "local",
        "readonly",
        "unset",
        "set",
        "test",
        "[",
        "sleep",
        "exit",
        "return",
        "kill",
        "wait",
        "cd",
        "pushd",
        "basename",
        "dirname",
        "seq",
        "read",
        "which",
        "date",
        ":",
    }
)
_PROSE_OPTIONS = frozenset(
    {"--message", "--title", "--body", "--grep", "--author", "--regexp", "--exclude", "--exclude-dir"}
)
_REMOVES = frozenset({"rm", "rmdir", "mv", "shred", "unlink", "trash", "rimraf", "rename"})
_RUNS_TARGETS = frozenset(
    {"make", "just", "yarn", "pnpm", "bun", "mvn", "gradle", "gradlew", "dotnet", "tox", "rake"}
)
_USES_NETWORK = frozenset(
    {
        "curl",
        "wget",
        "http",
        "https",
        "xh",
        "nc",
        "ncat",
        "netcat",
        "socat",
        "telnet",
        "ftp",
        "sftp",
        "ping",
        "dig",
        "nslookup",
        "host",
        "nmap",
        "lynx",
        "aria2c",
        "ssh",
    }
)
_MOST_DIRECTORIES = 16
_URL = re.compile(r"(?<![\w+.-])[A-Za-z][\w+.-]{0,30}://[^\s'\"`<>]+")
_HOST = re.compile(
    r"(?:[^\s/@]*@)?(?:localhost|\[[\w:.]+\]|(?:[\w\x00-]+[.。])+[\w\x00-]+\.?)(?:[:/?#].*)?",
    re.DOTALL | re.IGNORECASE,
)


class NamedPaths(NamedTuple):
    literal: list[str]
    wild: list[str]  # globs, and paths that hold ANYTHING
    removed: list[str]  # those that are deleted or moved, with all below them


def _operands(command: Command) -> list[Word]:
    """The operands that could be files: not a subcommand, a build target or what grep looks for."""
    arguments, family = sort_arguments(command), command.family
    operands, skipped = arguments.operands, 0
    if family in HAS_SUBCOMMANDS:
        skipped = 2 if family == "npm" and operands[:1] == [Word("run")] else 1
    elif family in ("grep", "egrep", "fgrep", "rg") and not arguments.flags & {
        "--regexp",
        "--file",
        "--files",
        "-e",
        "--force",
    }:
        if operands and not (
            operands[0].is_glob
            or operands[0].splits
            or 0 in arguments.maybe_values
            and re.search(r"[./]", operands[0].text)
        ):
            return operands[1:]
    elif family in _RUNS_TARGETS or family in ("echo", "printf"):
        skipped = len(operands)
    return [word for i, word in enumerate(operands) if i >= skipped or not re.fullmatch(r"[\w-]+", word.text)]


def _file_words(command: Command) -> Iterator[Word]:
    arguments = sort_arguments(command)
    words = [
        word for option, word in arguments.values if option not in _PROSE_OPTIONS or word.splits
    ] + _operands(command)
    # The value of an unknown short option may be attached to it: `-f.env`.
    words += [
        word._replace(text=word.text[start:])
        for word in command.words[1:]
        if re.match(r"-\w+[^\w=-]", word.text)
        for start in (2, 3, 4)
    ]
    yield from (word for word in words if not (word.is_dynamic and command.family in _OPENS_NOTHING))
    yield from (word for word in command.words[:1] if "/" in word.text)
    yield from (
        Word(word.text.partition("=")[2])
        for word in command.assignments
        if re.search(r"=.*[./]", word.text) and not word.is_dynamic
    )
    yield from (
        target
        for operator, target in command.redirects
        if operator not in ("<<", "<<<") and not (operator.endswith("&") and target.text.isdigit())
    )
    if command.family in INTERPRETERS:
        yield from (Word(string) for code in inline_code(command) for string in string_literals(code))
    if command.family in ("sed", "sqlite"):
        yield from (
            Word(piece)
            for word in command.words[1:]
            for piece in re.findall(r"(?:\b[0-9]*[rwRW]|\.(?:read|import|output)) +(\S+)", word.text)
        )
    if command.family == "find" and arguments.flags & {"--delete", "--exec", "--execdir", "--ok"}:
        yield from (word._replace(is_glob=True) for word in arguments.operands)


def _with_pieces(word: Word) -> Iterator[Word]:
    """A path may sit inside a word: `if=.env`, `HEAD:.env`, `file=@.env`, `file:///etc/hosts`."""
    if (
        word is FOUND_FILE
        or len(word.text) > LONGEST_PATH
        or (_URL.match(word.text) and not word.text.lower().startswith("file:"))
    ):
        return
    yield word
    if re.search("[=:@,<;]", word.text) and not re.search(r"\s", word.text):
        yield from (word._replace(text=piece) for piece in re.split("[=:@,<;]", word.text))


def _directories(script: Script) -> list[str]:
    """Each directory that some command may run in, since a `cd` may fail or sit in a subshell."""
    directories = [""]
    for command in script.commands:
        if command.family in ("cd", "pushd"):
            targets = [word.text for word in sort_arguments(command).operands[:1]] or ["~"]
        else:
            texts = [word.text for word in command.words]
            targets = [
                target
                for option, target in zip(texts, texts[1:], strict=False)
                if option in ("-C", "--directory", "--chdir", "--cwd") and not target.isdigit()
            ]  # noqa: RUF007
            targets += [
                text.partition("=")[2]
                for text in texts
                if text.startswith(("--directory=", "--chdir=", "--cwd="))
            ]
        for target in targets:
            directories = list(
                dict.fromkeys([*directories, *(_below(directory, target) for directory in directories)])
            )
            if len(directories) > _MOST_DIRECTORIES:
                return ["", ANYTHING]
    return directories


def _below(directory: str, path: str) -> str:
    return path if path.startswith("~") else posixpath.join(directory, path)


def _removes(command: Command) -> bool:
    arguments = sort_arguments(command)
    if command.family == "git":
        return any(word.text in ("rm", "mv", "clean") for word in arguments.operands[:1])
    return command.family in _REMOVES or "--delete" in arguments.flags


@remembered
def named_paths(text: str) -> NamedPaths:
    script = read_script(text)
    directories, paths = _directories(script), NamedPaths([], [], [])
    words = dict.fromkeys((word, False) for word in script.loose_words if not word.is_dynamic)
    for command in script.commands:
        words |= dict.fromkeys((word, False) for word in _file_words(command))
        if _removes(command):
            operands = _operands(command)
            moved = (
                operands[:-1] if command.family == "mv" and not sort_arguments(command).values else operands
            )
            words |= dict.fromkeys((word, True) for word in moved)
    for whole, is_removed in words:
        for word in _with_pieces(whole):
            for directory in directories if word.text else ():
                path = _below(directory, word.text)
                is_wild = word.is_glob or re.search(r"[*?\[\x00]", directory) or word.is_dynamic
                (paths.removed if is_removed else paths.wild if is_wild else paths.literal).append(path)
    return paths


def _all_words(script: Script) -> Iterator[Word]:
    yield from script.loose_words
    for command in script.commands:
        yield from (*command.assignments, *command.words, *(target for _, target in command.redirects))


@remembered
def named_hosts(text: str) -> list[str]:
    """Each URL or host, and ANYTHING for one that is known only at run time."""
    script, hosts = read_script(text), []
    for word in _all_words(script):
        if urls := _URL.findall(word.text):
            hosts += urls
        elif found := re.match(r"/dev/(?:tcp|udp)/([^/]+)", word.text):
            hosts.append("tcp://" + found[1])
        elif (
            _HOST.fullmatch(
                bare := word.text.rpartition("=")[2][:2048]
                if re.match(r"[\w-]+=", word.text)
                else word.text[:2048]
            )
            and not re.fullmatch(r"\d+\.\d+", bare)
            and not word.is_dynamic
        ):
            hosts.append(
                "unknown://" + re.sub(r":(?!\d+(?:/|$))(?!.*@)", "/", bare, count=1)
                if "[" not in bare
                else "unknown://" + bare
            )
    for command in script.commands:
        if command.family in _USES_NETWORK:
            operands = sort_arguments(command).operands[: 1 if command.family == "ssh" else None]
            hosts += [
                word.text for word in operands if word.is_dynamic or not re.fullmatch(r"\d{1,5}", word.text)
            ]
    return list(
        dict.fromkeys(
            ANYTHING if re.match(r"(?:\w+://)?[^/?#]*\x00", host) else host.replace(ANYTHING, "x")
            for host in hosts
        )
    )


@remembered
def named_texts(text: str) -> list[str]:
    """The command line as it is written, then its words without their quoting."""
    return [text, " ".join(word.text.replace(ANYTHING, " ") for word in _all_words(read_script(text)))]
