"""Commands that run other commands: `sudo`, `xargs`, `bash -c`, `python -m` and their like."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from guardagent.kinds.globs import ANYTHING
from guardagent.kinds.shell.script import ANY_WORDS, FOUND_FILE, Command, Word

Words = tuple[Word, ...]


class Code(NamedTuple):
    """Text that a shell will read."""

    text: str
    is_sure: bool = True
    is_guess: bool = False  # it may be no shell code at all, so a failure to parse means nothing


class Call(NamedTuple):
    """Words that will be run as they are."""

    words: Words
    assignments: Words = ()
    is_sure: bool = True


Inner = Iterator[Code | Call]
UNSEEN = Code(ANYTHING)
SHELLS = frozenset({"sh", "bash", "zsh", "dash", "ksh", "ash", "mksh", "fish", "csh", "tcsh", "rbash"})
INTERPRETERS = frozenset(
    {
        "python",
        "pypy",
        "py",
        "node",
        "nodejs",
        "deno",
        "bun",
        "perl",
        "ruby",
        "php",
        "lua",
        "awk",
        "gawk",
        "mawk",
        "rscript",
        "osascript",
    }
)


class _Prefix(NamedTuple):
    """How a wrapper's own arguments run, ahead of the command."""

    valued: str | None = None  # its short options that take a value; None if any may
    operands: int = 0
    joins: bool = False  # the rest is joined and given to a shell


_PREFIXES = {
    "sudo": _Prefix("CDghpRrTtUua"),
    "doas": _Prefix("Cu"),
    "env": _Prefix("uCSPa"),
    "command": _Prefix(""),
    "exec": _Prefix("a"),
    "nice": _Prefix("n"),
    "time": _Prefix("fo"),
    "timeout": _Prefix("ks", 1),
    "xargs": _Prefix("aEdILnPsJRS"),
    "watch": _Prefix("nq", joins=True),
    "eval": _Prefix("", joins=True),
    "ssh": _Prefix("BbcDEeFIiJLlmOoPpQRSWw", 1, joins=True),
    "parallel": _Prefix(joins=True),
    "npx": _Prefix("pcw"),
    **dict.fromkeys(
        [
            "chroot",
            "flock",
            "taskset",
            "chrt",
            "gosu",
            "su-exec",
            "faketime",
            "gtimeout",
            "sg",
            "script",
            "direnv exec",
            "docker exec",
            "docker run",
            "podman exec",
            "podman run",
            "kubectl exec",
            "docker-compose exec",
            "docker-compose run",
        ],
        _Prefix(operands=1),
    ),
    **dict.fromkeys(
        """builtin nohup setsid stdbuf ionice busybox toybox coproc noglob nocorrect pkexec runuser run0 strace ltrace
        valgrind unbuffer caffeinate chronic unshare nsenter firejail fakeroot proxychains torsocks sshpass systemd-run
        prlimit setpriv numactl xvfb-run dotenv cross-env uvx bunx pnpx corepack wsl entr screen setarch arch""".split(),
        _Prefix(),
    ),
    **{
        f"{tool} run": _Prefix()
        for tool in "uv poetry pipenv pdm hatch pipx rye pixi conda mamba micromamba coverage op doppler".split()
    },
    **{f"{tool} exec": _Prefix() for tool in "npm pnpm yarn bundle pyenv rbenv asdf mise".split()},
    **dict.fromkeys(["pnpm dlx", "yarn dlx", "bun x", "npm x"], _Prefix()),
}
_WITH_SUBCOMMAND = frozenset(name.split()[0] for name in _PREFIXES if " " in name)
# Options whose value is a command line.
_CODE_OPTIONS = {
    "su": r"-[a-z]*c|--(?:session-)?command",
    "runuser": r"-[a-z]*c|--command",
    "flock": "-c|--command",
    "script": r"-[a-z]*c|--command",
    "sg": "-c",
    "npx": "-c|--call",
    "nix-shell": "--run|--command",
    "rsync": "-e|--rsh",
    "tar": "--to-command|--use-compress-program|-I",
    "rg": "--pre",
    "git": "--exec|--upload-pack|--receive-pack|--(?:tree|index|msg|env)-filter|--extcmd",
}
_CODE_VARIABLE = re.compile(r"(?:\w*(?:PAGER|EDITOR|_COMMAND)|VISUAL|GIT_SSH|GIT_EXTERNAL_DIFF|PS4)=")
_CODE_SETTING = re.compile(
    r"(?:-o)?(?:(?:proxy|local|remote)command[= ]|core\.(?:pager|editor|sshcommand|fsmonitor)=|(?:--checkpoint-action=)?exec=|[\w.]+=!)",
    re.IGNORECASE,
)
_LISTERS = frozenset({"find", "fd", "ls", "grep", "rg", "git", "locate", "seq", "pgrep"})
_STRING = re.compile(r"""'((?:[^'\\]|\\.)*+)'|"((?:[^"\\]|\\.)*+)"|`([^`]*+)`""", re.DOTALL)
_STARTS_PROCESSES = re.compile(
    r"system|exec|spawn|popen|subprocess|child_process|passthru|shell|getline|`", re.IGNORECASE
)
# Bash runs a substitution inside an array's index, even from quoted text.
_CODE_IN_INDEX = re.compile(r"\w\[[^\]]{0,200}(?:\$\(|`)")
_EVALUATES_NAMES = frozenset(
    {"", "let", "declare", "typeset", "local", "printf", "read", "test", "[", "unset"}
)


def wrapped(command: Command, feeder: Command | None) -> Inner:
    """All that a command may run in its turn. `feeder` is the one before it in a pipeline."""
    family, arguments = command.family, command.words[1:]
    for word in (*command.assignments, *(arguments if family == "export" else ())):
        if found := _CODE_VARIABLE.match(word.text):
            yield Code(word.text[found.end() :], is_sure=False)
    if family in _EVALUATES_NAMES and any(
        _CODE_IN_INDEX.search(word.text) for word in (*arguments, *command.assignments)
    ):
        yield UNSEEN
    if family in _CODE_OPTIONS:
        yield from _option_code(arguments, _CODE_OPTIONS[family])
    if family in _READERS:
        yield from _READERS[family](command)
    if family == "xargs":
        yield from _xargs(arguments, feeder)
    elif family in _PREFIXES:
        yield from _after_prefix(command, arguments, _PREFIXES[family])
    elif family in _WITH_SUBCOMMAND:
        for position, word in enumerate(arguments[:6]):
            if prefix := _PREFIXES.get(f"{family} {word.text}"):
                yield from _after_prefix(command, arguments[position + 1 :], prefix)
                break


def runs_any_command(wrapper: Command, command: Command) -> bool:
    """False where the inner command is only what the wrapper is for: a module, a script or a project's tool."""
    if wrapper.family in SHELLS or wrapper.family in INTERPRETERS or wrapper.family in ("source", "."):
        is_script = command.is_sure and wrapper.words[-len(command.words) :] == command.words
        return not is_script or (
            wrapper.family in SHELLS
            and any(word.text.endswith("c") and word.text[0] == "-" for word in wrapper.words)
        )
    return wrapper.family not in _WITH_SUBCOMMAND and wrapper.family not in ("npx", "uvx", "bunx")


def _starts(arguments: Words, prefix: _Prefix) -> list[int]:
    """Where the command may start. An unknown option may or may not take the next word as its value."""
    starts, pending, seen = [], [(0, prefix.operands)], set()
    while pending:
        state = position, operands = pending.pop()
        if position >= len(arguments) or state in seen:
            continue
        seen.add(state)
        text = arguments[position].text
        if arguments[position].splits:
            starts.append(position)
        elif text.startswith("-"):
            pending += [(position + step, operands) for step in _option_lengths(text, prefix.valued)]
        elif operands:
            pending.append((position + 1, operands - 1))
        else:
            starts.append(position)
    return sorted(set(starts))


def _option_lengths(option: str, valued: str | None) -> tuple[int, ...]:
    if option in ("-", "--") or "=" in option:
        return (1,)
    if valued is None or option.startswith("--") or ANYTHING in option:
        return (1, 2)
    first = next((index for index, letter in enumerate(option) if letter in valued), None)
    return (2,) if first == len(option) - 1 else (1,)


def _call(words: Words, is_sure: bool = True) -> Call:
    program = next(
        (i for i, word in enumerate(words) if word.splits or not re.match(r"[\w.-]+=", word.text)), len(words)
    )
    return Call(words[program:], words[:program], is_sure)


def _joined(words: Words) -> str:
    return " ".join(word.text for word in words)


def _after_prefix(command: Command, arguments: Words, prefix: _Prefix) -> Inner:
    family, texts = command.family, [word.text for word in arguments]
    if family == "command" and texts[:1] in (["-v"], ["-V"]):
        return
    starts = _starts(arguments, prefix)
    for start in starts:
        words = arguments[start:]
        if family == "parallel":
            yield Code(_joined(words).partition(":::")[0] + ' "$@"', is_sure=False)
        elif prefix.joins:
            yield Code(_joined(words), len(starts) == 1)
        else:
            yield _call(words, len(starts) == 1)
    if family == "env":
        for position, text in enumerate(texts[: starts[0] if starts else None]):
            if found := re.match("-[iv]*S|--split-string=?", text):
                yield Code(
                    " ".join(["env", text[found.end() :], *texts[position + 1 :]]).replace("\\_", " "),
                    is_sure=False,
                )
    if not starts and (
        family in ("ssh", "parallel", "chroot") or (family == "sudo" and {"-s", "-i"} & set(texts))
    ):
        yield from _standard_input(command)


def _xargs(arguments: Words, feeder: Command | None) -> Inner:
    item = FOUND_FILE if feeder and feeder.family in _LISTERS else ANY_WORDS
    for start in _starts(arguments, _PREFIXES["xargs"]):
        options = _joined(arguments[:start])
        found = re.search(r"(?<!\S)-\w*?[IJ] ?(\S+)|(?<!\S)(?:-i|--replace)=?(\S*)", options)
        marker = found and (found[1] or found[2] or "{}")
        words = arguments[start:]
        yield _call(_filled(words, marker, item) if marker else (*words, item), is_sure=False)


def _filled(words: Words, marker: str, item: Word) -> Words:
    inside = "{}" if item is FOUND_FILE else ANYTHING
    return tuple(
        item if word.text == marker else word._replace(text=word.text.replace(marker, inside))
        for word in words
    )


def _find(command: Command) -> Inner:
    words: list[Word] | None = None
    for word in (*command.words, Word(";")):
        if words is None:
            words = (
                []
                if word.text in ("-exec", "-execdir", "-ok", "-okdir", "-x", "-X", "--exec", "--exec-batch")
                else None
            )
        elif word.text == ";" or (word.text == "+" and words and words[-1].text == "{}"):
            yield Call(_filled(tuple(words), "{}", FOUND_FILE), is_sure=False)
            words = None
        else:
            words.append(word)


def _option_code(arguments: Words, options: str) -> Inner:
    for word, following in zip(arguments, (*arguments[1:], Word("")), strict=False):
        if word.text.startswith("-") and (
            found := re.fullmatch(f"(?:{options})(?:=(.*))?", word.text, re.DOTALL)
        ):
            yield Code(found[1] or following.text, is_sure=False)


def _standard_input(command: Command) -> Inner:
    """What a shell that is given no script will read."""
    inputs = [redirect for redirect in command.redirects if redirect.operator.startswith("<")]
    for operator, target in inputs:
        if operator in ("<<", "<<<"):
            yield Code(target.text)
        else:
            yield from _script_file((target,))
    if not inputs and command.is_fed:
        yield UNSEEN


def _script_file(words: Words) -> Inner:
    yield UNSEEN if words[0].text.startswith(("/dev/fd/", "/proc/")) else Call(words)


def _shell(command: Command) -> Inner:
    arguments = command.words[1:]
    position, letters = 0, ""
    while position < len(arguments) and (option := arguments[position].text).startswith(("-", "+")):
        letters += "c" if option == "--command" else "" if option.startswith("--") else option
        position += (
            1
            + (option in ("--rcfile", "--init-file"))
            + (option.lower().count("o") if option[1:2] != "-" else 0)
        )
    rest = arguments[position:]
    if ANYTHING in letters:
        yield UNSEEN
    elif "c" in letters:
        yield from (Code(word.text) for word in rest[:1])
    elif rest and "s" not in letters and rest[0].text != "/dev/stdin":
        yield from _script_file(rest)
    else:
        yield from _standard_input(command)


def _source(command: Command) -> Inner:
    words = command.words[1:]
    if words:
        yield from _standard_input(command) if words[0].text == "/dev/stdin" else _script_file(words)


def inline_code(command: Command) -> list[str]:
    """The texts in which an interpreter may have been given a program."""
    documents = [target.text for operator, target in command.redirects if operator in ("<<", "<<<")]
    return documents + [word.text for word in command.words[1:] if re.search("['\"`]", word.text)]


def string_literals(code: str) -> list[str]:
    return ["".join(groups) for groups in _STRING.findall(code)]


def _interpreter(command: Command) -> Inner:
    arguments = command.words[1:]
    if command.family in ("python", "pypy", "py"):
        for position, word in enumerate(arguments):
            if found := re.fullmatch(r"-[A-Za-bd-ln-z]*m(.*)", word.text):
                module = (word._replace(text=found[1]),) if found[1] else ()
                yield Call(module + arguments[position + 1 :])
                break
            if not word.text.startswith("-") and (
                not position or arguments[position - 1].text not in ("-W", "-X", "-c")
            ):
                yield from [] if word.is_dynamic or word.is_glob else [Call(arguments[position:])]
                break
    for code in filter(_STARTS_PROCESSES.search, inline_code(command)):
        strings = string_literals(code)
        yield from (Code(string, is_sure=False, is_guess=True) for string in strings)
        # As in `subprocess.run(["git", "push"])` and `spawn("git", ["push"])`.
        for listing in re.findall(
            r"""[\[(]\s*((?:['"][^'"]*+['"]\s*,\s*\[?\s*)++(?:['"][^'"]*+['"])?)""", code
        ):
            yield Call(tuple(map(Word, string_literals(listing))), is_sure=False)


def _alias(command: Command) -> Inner:
    for word in command.words[1:]:
        if "=" in word.text:
            yield Code(word.text.partition("=")[2].rstrip("; ") + ' "$@"', is_sure=False)


def _trap(command: Command) -> Inner:
    yield from [Code(word.text, is_sure=False) for word in command.words[1:] if word.text[:1] != "-"][:1]


def _settings(command: Command) -> Inner:
    for word in command.words[1:]:
        if found := _CODE_SETTING.match(word.text):
            yield Code(word.text[found.end() :] + ' "$@"' * found[0].endswith("!"), is_sure=False)


def _git(command: Command) -> Inner:
    yield from _settings(command)
    words = command.words
    texts = [word.text for word in words]
    for position, text in enumerate(texts[1:], 1):
        if text.lower().startswith("alias."):
            value = text.partition("=")[2] or "".join(texts[position + 1 : position + 2])
            yield Code((value[1:] if value.startswith("!") else f"git {value}") + ' "$@"', is_sure=False)
        elif (texts[position - 1], text) in (("submodule", "foreach"), ("bisect", "run")):
            yield from _after_prefix(command, words[position + 1 :], _Prefix("", joins=True))
    if "rebase" in texts:
        yield from _option_code(words, "-i?x")


def _other_shell(command: Command) -> Inner:
    """PowerShell, cmd and tmux have grammars of their own, but simple commands read alike."""
    for position, word in enumerate(command.words[1:9], 1):
        if re.fullmatch(r"(?i)-e(?:c|n\w*)?", word.text):
            yield UNSEEN
        elif not word.text.startswith(("-", "/")):
            yield Code(_joined(command.words[position:]), is_sure=False, is_guess=True)


def _hash(command: Command) -> Inner:
    if any(word.text == "-p" for word in command.words):  # it gives a program another name
        yield UNSEEN


_READERS: dict[str, Callable[[Command], Inner]] = {
    **dict.fromkeys(SHELLS, _shell),
    **dict.fromkeys(INTERPRETERS, _interpreter),
    **dict.fromkeys(["source", "."], _source),
    **dict.fromkeys(["find", "fd"], _find),
    **dict.fromkeys(["ssh", "scp", "tar"], _settings),
    **dict.fromkeys(["su", "at", "batch"], _standard_input),
    **dict.fromkeys(["pwsh", "powershell", "cmd", "tmux"], _other_shell),
    "alias": _alias,
    "trap": _trap,
    "git": _git,
    "hash": _hash,
}
