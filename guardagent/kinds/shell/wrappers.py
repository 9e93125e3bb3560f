"""Commands whose last words are another command: `sudo`, `env`, `timeout`, `xargs` and their like."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from guardagent.kinds.globs import ANYTHING
from guardagent.kinds.listing import word_set
from guardagent.kinds.shell.script import ANY_WORDS, FOUND_FILE, Call, Code, Command, Word

Words = tuple[Word, ...]


class Prefix(NamedTuple):
    """How a wrapper's own arguments run, ahead of the command."""

    valued: str | None = None  # its short options that take a value; None if any may
    operands: int = 0
    joins: bool = False  # the rest is joined and given to a shell


_PREFIXES = {
    "sudo": Prefix("CDghpRrTtUua"),
    "doas": Prefix("Cu"),
    "env": Prefix("uCSPa"),
    "command": Prefix(""),
    "exec": Prefix("a"),
    "nice": Prefix("n"),
    "time": Prefix("fo"),
    "timeout": Prefix("ks", operands=1),
    "watch": Prefix("nq", joins=True),
    "eval": Prefix("", joins=True),
    "ssh": Prefix("BbcDEeFIiJLlmOoPpQRSWw", operands=1, joins=True),
    "npx": Prefix("pcw"),
    **dict.fromkeys(
        word_set("chroot flock taskset chrt gosu su-exec faketime gtimeout sg script"), Prefix(operands=1)
    ),
    **dict.fromkeys(
        word_set(
            """! builtin nohup setsid stdbuf ionice busybox toybox coproc noglob nocorrect pkexec
            runuser run0 strace ltrace valgrind unbuffer caffeinate chronic unshare nsenter firejail
            fakeroot proxychains torsocks sshpass systemd-run prlimit setpriv numactl xvfb-run dotenv
            cross-env uvx bunx pnpx corepack wsl entr screen setarch arch"""
        ),
        Prefix(),
    ),
}
_XARGS = Prefix("aEdILnPsJRS")
# Programs that are wrappers under these subcommands.
_RUNNERS = {
    **dict.fromkeys(
        word_set("uv poetry pipenv pdm hatch pipx rye pixi conda mamba micromamba coverage op doppler"),
        (("run",), Prefix()),
    ),
    **dict.fromkeys(
        word_set("npm pnpm yarn bun bundle pyenv rbenv asdf mise"), (("exec", "dlx", "x"), Prefix())
    ),
    **dict.fromkeys(
        word_set("docker docker-compose podman kubectl direnv"), (("exec", "run"), Prefix(operands=1))
    ),
}
RUNS_PROJECT_TOOLS = frozenset({*_RUNNERS, "npx", "uvx", "bunx"})
WRAPPERS = frozenset({*_PREFIXES, *_RUNNERS, "xargs", "parallel"})
_FILTERS = word_set("grep sort uniq head tail")


def unwrapped(command: Command) -> Iterator[Code | Call]:
    family, arguments = command.family, command.words[1:]
    if family == "xargs":
        yield from _xargs(command)
    elif family == "parallel":
        for start in _starts(arguments, Prefix()):
            yield Code(joined(arguments[start:]).partition(":::")[0] + ' "$@"', is_sure=False)
    elif family in _RUNNERS:
        subcommands, prefix = _RUNNERS[family]
        position = next(
            (i for i, word in enumerate(arguments[:8]) if word.text in subcommands), len(arguments)
        )
        yield from after_prefix(arguments[position + 1 :], prefix)
    elif not (family == "command" and arguments[:1] in ((Word("-v"),), (Word("-V"),))):
        yield from after_prefix(arguments, _PREFIXES[family])
    if family == "env":
        for position, word in enumerate(arguments[:8]):
            if found := re.match("-[iv]*S|--split-string=?", word.text):
                line = f"env {word.text[found.end() :]} {joined(arguments[position + 1 :])}"
                yield Code(line.replace("\\_", " "), is_sure=False)


def opens_shell(command: Command) -> bool:
    """Whether a wrapper that is given no command reads commands from its input."""
    is_login = command.family in ("sudo", "doas") and any(word.text in ("-s", "-i") for word in command.words)
    prefix = _PREFIXES.get(command.family, Prefix())
    return (is_login or command.family in ("ssh", "chroot", "parallel")) and not _starts(
        command.words[1:], prefix
    )


def joined(words: Words) -> str:
    return " ".join(word.text for word in words)


def after_prefix(arguments: Words, prefix: Prefix) -> Iterator[Code | Call]:
    starts = _starts(arguments, prefix)
    for start in starts:
        words, is_sure = arguments[start:], len(starts) == 1
        yield Code(joined(words), is_sure) if prefix.joins else _call(words, is_sure)


def _call(words: Words, is_sure: bool) -> Call:
    is_program = (word.splits or not re.match(r"[\w.-]+=", word.text) for word in words)
    program = next((position for position, found in enumerate(is_program) if found), len(words))
    return Call(words[program:], words[:program], is_sure)


def _starts(arguments: Words, prefix: Prefix) -> list[int]:
    """Where the command may start. An unknown option may or may not take the next word as its value."""
    starts, pending, seen = set(), [(0, prefix.operands)], set()
    while pending:
        state = position, operands = pending.pop()
        if position >= len(arguments) or state in seen:
            continue
        seen.add(state)
        word = arguments[position]
        if word.text.startswith("-") and not word.splits:
            pending += [(position + length, operands) for length in _option_lengths(word.text, prefix.valued)]
        elif operands and not word.splits:
            pending.append((position + 1, operands - 1))
        else:
            starts.add(position)
    return sorted(starts)


def _option_lengths(option: str, valued: str | None) -> tuple[int, ...]:
    if option in ("-", "--") or "=" in option:
        return (1,)
    if valued is None or option.startswith("--") or ANYTHING in option:
        return (1, 2)
    first = next((index for index, letter in enumerate(option) if letter in valued), None)
    return (2,) if first == len(option) - 1 else (1,)


def _lists_files(command: Command | None) -> bool:
    for _ in range(8):
        if command is None or (
            command.redirects and any(operator != ">" for operator, _ in command.redirects)
        ):
            return False
        texts = {word.text for word in command.words}
        if command.family in ("grep", "rg") and any(
            re.fullmatch(r"-[a-zA-Z]*l[a-zA-Z]*|--files.*", text) for text in texts
        ):
            return True
        if command.family not in _FILTERS or "-o" in texts:
            is_lister = (
                command.family in ("find", "fd", "ls", "locate", "seq", "pgrep") and "-printf" not in texts
            )
            return is_lister or (command.family == "git" and bool(texts & {"ls-files", "--name-only"}))
        command = command.feeder
    return False


def _xargs(command: Command) -> Iterator[Call]:
    arguments = command.words[1:]
    for start in _starts(arguments, _XARGS):
        options, words = joined(arguments[:start]), arguments[start:]
        reads_file = re.search(r"(?<!\S)(?:-\w*a|--arg)", options) or any(
            "<" in each.operator for each in command.redirects
        )
        item = FOUND_FILE if _lists_files(command.feeder) and not reads_file else ANY_WORDS
        found = re.search(r"(?<!\S)-\w*?[IJ] ?(\S+)|(?<!\S)(?:-i|--replace)=?(\S*)", options)
        yield _call(
            filled(words, found[1] or found[2] or "{}", item) if found else (*words, item), is_sure=False
        )


def filled(words: Words, marker: str, item: Word) -> Words:
    """The words with an item of input in place of a marker such as `{}`."""
    inside = "{}" if item == FOUND_FILE else ANYTHING
    return tuple(
        item if word.text == marker else word._replace(text=word.text.replace(marker, inside))
        for word in words
    )
