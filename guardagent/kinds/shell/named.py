"""The paths, hosts and texts that a command line names."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from guardagent.kinds.allowance import Allowance
from guardagent.kinds.cache import remembered
from guardagent.kinds.globs import ANYTHING, has_wildcard
from guardagent.kinds.listing import word_set
from guardagent.kinds.locations import LONGEST_PATH
from guardagent.kinds.shell.arguments import sort_arguments
from guardagent.kinds.shell.launchers import INTERPRETERS
from guardagent.kinds.shell.literals import inline_code, string_literals
from guardagent.kinds.shell.programs import HAS_SUBCOMMANDS, OPENS_NOTHING
from guardagent.kinds.shell.reading import read_script
from guardagent.kinds.shell.script import FOUND_FILE, Command, Script, Word

_PROSE_OPTIONS = word_set(
    "--keyword --marker --message --title --body --grep --author --regexp --exclude --exclude-dir"
)
_GIVES_NO_PATTERN = word_set("--regexp --file --files --from-file")  # the first operand is then a file
_REMOVES = word_set("rm rmdir mv shred unlink trash rimraf rename")
_TAKES_PLAIN_WORDS = word_set("echo printf make just yarn pnpm bun mvn gradle gradlew dotnet tox rake")
_USES_NETWORK = word_set(
    "curl wget http https xh nc ncat netcat socat telnet ftp sftp ping dig nslookup host nmap lynx aria2c ssh"
)
_MOST_DIRECTORIES, _MOST_PATHS, _LONGEST_HOST = 32, 500_000, 512
_URL = re.compile(r"(?<![\w+.-])[A-Za-z][\w+.-]{0,30}://[^\s'\"`<>]+")
_HOST = re.compile(
    r"(?:[\w-]+=)?(?P<host>(?:[^\s/@]*@)?(?:localhost|\[[\w:.]+\]|(?!\d+\.\d+$)(?:[\w-]+[.。])+[\w-]+\.?))"
    r"(?:(?P<port>:\d+(?=/|$))?(?P<rest>[:/?#].*)?)",
    re.DOTALL | re.IGNORECASE,
)
_SED_FILE = re.compile(r"(?:\b[0-9]*[rwRW]|\.(?:read|import|output)) +(\S+)")
_DIRECTORY_OPTIONS = ("-C", "--directory", "--chdir", "--cwd")


class NamedPaths(NamedTuple):
    literal: list[str]
    wild: list[str]  # globs, and paths that hold ANYTHING
    removed: list[str]  # those that are deleted or moved, with all below them


def _operands(command: Command) -> list[Word]:
    """The operands that could be files: not a subcommand, a build target or what grep looks for."""
    arguments, family = sort_arguments(command), command.family
    operands, plain = arguments.operands, 0
    if family in HAS_SUBCOMMANDS:
        plain = 2 if family == "npm" and operands[:1] == [Word("run")] else 1
    elif family in _TAKES_PLAIN_WORDS:
        plain = len(operands)
    elif family in ("grep", "rg", "jq") and operands and not arguments.flags & _GIVES_NO_PATTERN:
        return operands if operands[0].is_glob or operands[0].splits else operands[1:]
    return [word for i, word in enumerate(operands) if i >= plain or not re.fullmatch(r"[\w-]+", word.text)]


def _file_words(command: Command) -> Iterator[Word]:
    arguments = sort_arguments(command)
    values = (word for option, word in arguments.values if option not in _PROSE_OPTIONS or word.splits)
    for word in (*values, *_operands(command)):
        if not (word.is_dynamic and command.family in OPENS_NOTHING):
            yield word
    for word in command.words[1:]:
        if re.match(r"-\w+[^\w=-]", word.text):  # an unknown option with its value attached: `-f.env`
            yield from (word._replace(text=word.text[start:]) for start in (2, 3, 4))
    yield from (word for word in command.words[:1] if "/" in word.text)
    yield from (word for word in command.assignments if not word.is_dynamic and re.search("[./]", word.text))
    for operator, target in command.redirects:
        if operator not in ("<<", "<<<") and not (operator.endswith("&") and target.text.isdigit()):
            yield target
    yield from _files_in_code(command)


def _files_in_code(command: Command) -> Iterator[Word]:
    if command.family in INTERPRETERS:
        for code in inline_code(command):
            yield from map(Word, string_literals(code, command.family))
    elif command.family in ("sed", "sqlite"):
        yield from (Word(path) for word in command.words for path in _SED_FILE.findall(word.text))
    elif command.family == "find" and sort_arguments(command).flags & {
        "--delete",
        "--exec",
        "--execdir",
        "--ok",
    }:
        yield from (word._replace(is_glob=True) for word in sort_arguments(command).operands)


def _with_pieces(word: Word) -> Iterator[Word]:
    """A path may sit inside a word: `if=.env`, `HEAD:.env`, `file=@.env`."""
    is_url = "://" in word.text and _URL.match(word.text) and not word.text.lower().startswith("file:")
    if word == FOUND_FILE or is_url or not word.text:
        return
    yield word
    if re.search("[=:@,<;]", word.text) and not re.search(r"\s", word.text):
        yield from (word._replace(text=piece) for piece in re.split("[=:@,<;]", word.text) if piece)


def _destinations(command: Command) -> list[str]:
    if command.family in ("cd", "pushd"):
        return [word.text for word in sort_arguments(command).operands[:1]] or ["~"]
    texts = [word.text for word in command.words]
    pairs = [*pairwise(texts), *(text.partition("=")[::2] for text in texts if text.startswith("--"))]
    return [path for option, path in pairs if option in _DIRECTORY_OPTIONS and path and not path.isdigit()]


def _directories(script: Script) -> list[str]:
    """Each directory that some command may run in, since a `cd` may fail or sit in a subshell."""
    directories = [""]
    for destination in (path for command in script.commands for path in _destinations(command)):
        reached = (posixpath.normpath(_below(directory, destination)) for directory in directories)
        directories = list(dict.fromkeys([*directories, *reached]))
        if len(directories) > _MOST_DIRECTORIES or len(destination) > LONGEST_PATH:
            return ["", ANYTHING]
    return directories


def _below(directory: str, path: str) -> str:
    return path if path.startswith("~") else posixpath.join(directory, path)


def _removed(command: Command) -> list[Word]:
    arguments = sort_arguments(command)
    family = arguments.operands[0].text if command.family == "git" and arguments.operands else command.family
    if family == "mv" and not arguments.values:
        return _operands(command)[:-1]
    return (
        _operands(command)
        if family in _REMOVES or (family in ("find", "rsync") and "--delete" in arguments.flags)
        else []
    )


def _located(words: Iterable[Word], directories: list[str]) -> Iterator[tuple[str, bool]]:
    """Each path that the words may stand for, and whether it is wild."""
    allowance, pieces = Allowance(_MOST_PATHS, "it names too many paths to be read"), set()
    cost = sum(1 + len(directory) // 16 for directory in directories)  # a long directory counts for more
    for piece in (piece for whole in set(words) for piece in _with_pieces(whole)):
        allowance.spend(cost * (piece not in pieces))
        pieces.add(piece)
    for word in pieces:
        for directory in directories if len(word.text) <= LONGEST_PATH else ():
            path = _below(directory, word.text)
            is_wild = word.is_glob or word.is_dynamic or has_wildcard(directory) is not None
            yield (path, is_wild) if len(path) <= LONGEST_PATH else (ANYTHING, True)


@remembered
def named_paths(text: str) -> NamedPaths:
    script = read_script(text)
    directories = _directories(script)
    words = [word for word in script.loose_words if not word.is_dynamic]
    words += (word for command in script.commands for word in _file_words(command))
    paths = list(_located(words, directories))
    removed = _located((word for command in script.commands for word in _removed(command)), directories)
    return NamedPaths(
        literal=[path for path, is_wild in paths if not is_wild],
        wild=[path for path, is_wild in paths if is_wild],
        removed=[path for path, _ in removed],
    )


def _all_words(script: Script) -> Iterator[Word]:
    yield from script.loose_words
    for command in script.commands:
        yield from (*command.assignments, *command.words, *(target for _, target in command.redirects))


class NamedHosts(NamedTuple):
    contacted: set[str]  # URLs and hosts, with ANYTHING for one that is known only at run time
    alike: set[
        str
    ]  # words such as `example.com` or `notes.txt`, given to a program that is not known to connect


@remembered
def named_hosts(text: str) -> NamedHosts:
    script = read_script(text)
    contacted: set[str] = set()
    alike: set[str] = set()
    for word in set(_all_words(script)):
        if "://" in word.text:
            contacted.update(_URL.findall(word.text))
        elif found := re.match(r"/dev/(?:tcp|udp)/([^/]+)", word.text):
            contacted.add(f"tcp://{found[1]}")
        elif found := _HOST.fullmatch(word.text[:_LONGEST_HOST]):
            rest = found["rest"] or ""
            is_remote = rest.startswith(":") and "@" in found["host"]  # as in `git@example.com:project`
            scheme = "ssh" if is_remote else "unknown"
            url = f"{scheme}://{found['host']}{found['port'] or ''}/{rest.lstrip(':/')}"
            (contacted if is_remote else alike).add(url.replace(ANYTHING, "x"))
    for command in script.commands:
        if command.family in _USES_NETWORK:
            operands = sort_arguments(command).operands[: 1 if command.family == "ssh" else None]
            contacted.update(word.text for word in operands if not re.fullmatch(r"[1-9]\d{0,4}", word.text))
    return NamedHosts(set(map(_with_known_host, contacted)), alike)


def _with_known_host(url: str) -> str:
    return ANYTHING if re.match(f"(?:\\w+://)?[^/?#]*{ANYTHING}", url) else url.replace(ANYTHING, "x")


@remembered
def named_texts(text: str) -> tuple[str, str]:
    """The command line as it is written, then its words without their quoting."""
    return text, " ".join(word.text.replace(ANYTHING, " ") for word in _all_words(read_script(text)))
