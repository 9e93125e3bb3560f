"""All the ways in which one command starts another: wrappers, shells, interpreters, hooks and aliases."""

import re
from collections.abc import Callable, Iterator

from guardagent.kinds.globs import ANYTHING
from guardagent.kinds.listing import word_set
from guardagent.kinds.shell.literals import inline_code, quoted_strings, string_literals
from guardagent.kinds.shell.script import FOUND_FILE, Call, Code, Command, Word
from guardagent.kinds.shell.wrappers import (
    RUNS_PROJECT_TOOLS,
    WRAPPERS,
    Prefix,
    Words,
    after_prefix,
    filled,
    joined,
    opens_shell,
    unwrapped,
)

Launched = Iterator[Code | Call]

SHELLS = word_set("sh bash zsh dash ksh ash mksh fish csh tcsh rbash")
_PYTHONS = word_set("python pypy py")
INTERPRETERS = _PYTHONS | word_set("node nodejs deno bun perl ruby php lua awk gawk mawk rscript osascript")

_UNSEEN = Code(ANYTHING)
# Options whose value is a command line.
_CODE_OPTIONS = {
    **dict.fromkeys(["su", "runuser", "flock", "script", "sg"], "-[a-z]*c|--(?:session-)?command"),
    "npx": "-c|--call",
    "nix-shell": "--run|--command",
    "rsync": "-e|--rsh",
    "tar": "-I|--to-command|--use-compress-program",
    "rg": "--pre",
    "git": "--exec|--upload-pack|--receive-pack|--(?:tree|index|msg|env)-filter|--extcmd",
}
_CODE_VARIABLE = re.compile(r"(?:\w*(?:PAGER|EDITOR|_COMMAND)|VISUAL|GIT_SSH|GIT_EXTERNAL_DIFF|PS4)=")
_CODE_SETTING = re.compile(
    r"(?:-o)?(?:proxy|local|remote)command[= ]|core\.(?:pager|editor|sshcommand|fsmonitor)="
    r"|(?:--checkpoint-action=)?exec=",
    re.IGNORECASE,
)
_FIND_ACTIONS = word_set("-exec -execdir -ok -okdir -x -X --exec --exec-batch")
_STARTS_PROCESSES = re.compile(
    r"system|exec|spawn|popen|subprocess|child_process|passthru|getline|`|[%q]x\W|open3"
    r"""|shell script|\.command|\|\s{0,9}['"]|['"]-?\|""",
    re.IGNORECASE,
)
# As in `subprocess.run(["git", "push"])` and `spawn("git", ["push"])`.
_LIST_OF_STRINGS = re.compile(
    r"""[\[(]\s*+((?:['"][^'"]{0,999}+['"]\s*+,\s*+\[?\s*+)++(?:['"][^'"]*+['"])?)"""
)


def launched_by(command: Command) -> Launched:
    family = command.family
    for word in command.words[1:] if family == "export" else command.assignments:
        if found := _CODE_VARIABLE.match(word.text):
            yield Code(word.text[found.end() :], is_sure=False)
    if family.startswith("git-"):
        yield Call((Word("git"), Word(family[4:]), *command.words[1:]))
    if family in _CODE_OPTIONS:
        yield from _option_code(command.words, _CODE_OPTIONS[family])
    if family in _LAUNCHERS:
        yield from _LAUNCHERS[family](command)
    if family in WRAPPERS:
        yield from _standard_input(command) if opens_shell(command) else unwrapped(command)


def is_purpose_of(wrapper: Command, command: Command) -> bool:
    """Whether running this is just what the wrapper is for: a module, a script or a project's tool."""
    if wrapper.family in _PYTHONS:
        return (
            wrapper.words[len(wrapper.words) - len(command.words) + 1 :] == command.words[1:]
            and command.is_sure
        )
    if wrapper.family in SHELLS or wrapper.family in ("source", "."):
        return wrapper.words[1:] == command.words
    return wrapper.family in RUNS_PROJECT_TOOLS


def files_written(command: Command) -> Iterator[tuple[str, Code]]:
    """The name of each file that a command prints into, with what a shell would read there."""
    targets = [target for operator, target in command.redirects if operator in (">", ">>", ">|")]
    targets += command.words[1:] if command.family == "tee" else ()
    if not targets:
        return
    documents = command.documents
    if command.only_prints:
        printed = Code(joined(command.words[1:]).removeprefix("-e ").replace("\\n", "\n"), is_sure=False)
    elif len(documents) == 1 and (command.family == "tee" or command.words == (Word("cat"),)):
        printed = Code(documents[0], is_sure=False)
    else:
        printed = _UNSEEN
    if re.match(r"#!(?!.*sh\b)", printed.text):  # a program in another language
        return
    yield from ((target.text.rpartition("/")[2].lower(), printed) for target in targets)


def runs_a_file(command: Command) -> bool:
    """Whether its program is a script given by path or handed to a shell, and not one found on PATH."""
    by_shell = command.wrapper is not None and command.wrapper.family in (*SHELLS, "source", ".")
    by_interpreter = command.wrapper is not None and command.wrapper.family in INTERPRETERS
    return by_shell or (bool(command.words) and "/" in command.words[0].text and not by_interpreter)


def _option_code(words: Words, options: str) -> Launched:
    for word, following in zip(words, (*words[1:], Word("")), strict=True):
        if word.text.startswith("-") and (
            found := re.fullmatch(f"(?:{options})(?:=(.*))?", word.text, re.DOTALL)
        ):
            yield Code(found[1] or following.text, is_sure=False)


def _standard_input(command: Command) -> Launched:
    """What a shell that is given no script will read."""
    inputs = [redirect for redirect in command.redirects if redirect.operator.startswith("<")]
    for operator, target in inputs:
        if operator in ("<<", "<<<"):
            yield Code(target.text)
        else:
            yield _UNSEEN if operator == "<&" else _script((target,))
    if command.is_fed and not (inputs and len(command.redirects) == 1):
        yield from _printed_by(command.feeder)


def _printed_by(command: Command | None) -> Launched:
    words = command.words[1:] if command and not command.redirects else ()
    if not command or not words or any(word.text.startswith("-") or word.is_glob for word in words):
        yield _UNSEEN
    elif command.family == "echo" and "\\" not in joined(words):
        yield Code(joined(words))
    elif command.family == "cat":
        yield from (_script((word,)) for word in words)
    else:
        yield _UNSEEN


def _script(words: Words) -> Code | Call:
    return _UNSEEN if words[0].text.startswith(("/dev/", "/proc/")) else Call(words)


def _shell(command: Command) -> Launched:
    arguments, position = command.words[1:], 0
    letters: list[str] = []
    while position < len(arguments) and (option := arguments[position].text).startswith(("-", "+")):
        if option.startswith("--"):
            letters += "c" * (option == "--command") + ANYTHING * (ANYTHING in option)
            position += 1 + (option in ("--rcfile", "--init-file"))
        else:
            letters += option
            position += 1 + option.lower().count("o")
    rest = arguments[position:]
    if ANYTHING in letters:
        yield _UNSEEN
    elif "c" in letters:
        yield from (Code(word.text) for word in rest[:1])
    elif rest and "s" not in letters:
        yield _script(rest)
    elif Word("--version") not in arguments:
        yield from _standard_input(command)


def _source(command: Command) -> Launched:
    if command.words[1:]:
        yield _script(command.words[1:])


def _interpreter(command: Command) -> Launched:
    if command.family in _PYTHONS:
        yield from _python_program(command.words[1:])
    for code in filter(_STARTS_PROCESSES.search, inline_code(command)):
        yield from (
            Code(string, is_sure=False, is_guess=True)
            for string in string_literals(code, command.family)
            if _is_command_like(string)
        )
        for listing in _LIST_OF_STRINGS.findall(code):
            yield Call(tuple(map(Word, quoted_strings(listing))), is_sure=False)


def _is_command_like(string: str) -> bool:
    """A string such as "*.py" or "${total}" would read as a command of unknown name."""
    return re.match(r"\s*[\w./-]+(?:[\s=;]|$)", string) is not None


def _python_program(arguments: Words) -> Launched:
    for position, word in enumerate(arguments):
        if found := re.fullmatch(r"-[A-Za-bd-ln-z]*m(.*)", word.text):
            yield Call((word._replace(text=found[1]),) * bool(found[1]) + arguments[position + 1 :])
            return
        if word.text in ("-c", "-"):
            return
        if not word.text.startswith("-") and arguments[position - 1].text not in ("-W", "-X"):
            yield from [] if word.is_dynamic or word.is_glob else [Call(arguments[position:])]
            return


def _find(command: Command) -> Launched:
    action: list[Word] | None = None
    for word in (*command.words, Word(";")):
        if action is None:
            action = [] if word.text in _FIND_ACTIONS else None
        elif word.text == ";" or (word.text == "+" and action[-1:] == [Word("{}")]):
            yield Call(filled(tuple(action), "{}", FOUND_FILE), is_sure=False)
            action = None
        else:
            action.append(word)


def _with_any_arguments(code: str) -> Code:
    return Code(code.rstrip("; ") + ' "$@"', is_sure=False)


def _alias(command: Command) -> Launched:
    return (_with_any_arguments(word.text.partition("=")[2]) for word in command.words if "=" in word.text)


def _trap(command: Command) -> Launched:
    yield from [Code(word.text, is_sure=False) for word in command.words[1:] if word.text[:1] != "-"][:1]


def _settings(command: Command) -> Launched:
    for word in command.words[1:]:
        if found := _CODE_SETTING.match(word.text):
            yield Code(word.text[found.end() :], is_sure=False)


def _git(command: Command) -> Launched:
    yield from _settings(command)
    texts = [word.text for word in command.words]
    for position, text in enumerate(texts[1:], 1):
        if text[:6].lower() == "alias." and ("config" in texts[:4] or texts[position - 1] == "-c"):
            value = text.partition("=")[2] or "".join(texts[position + 1 : position + 2])
            yield from (
                [_with_any_arguments(value[1:] if value[0] == "!" else f"git {value}")] if value else []
            )
        elif (texts[position - 1], text) in (("submodule", "foreach"), ("bisect", "run")):
            yield from after_prefix(command.words[position + 1 :], Prefix("", joins=True))
    if "rebase" in texts:
        yield from _option_code(command.words, "-i?x")


def _other_shell(command: Command) -> Launched:
    """PowerShell, cmd and tmux have grammars of their own, but simple commands read alike."""
    for position, word in enumerate(command.words[1:9], 1):
        if command.family != "tmux" and re.fullmatch(r"(?i)-e(?:c|n\w*)?", word.text):  # an encoded command
            yield _UNSEEN
        elif not word.text.startswith(("-", "/")):
            yield Code(joined(command.words[position:]), is_sure=False, is_guess=True)


def _hash(command: Command) -> Launched:
    if Word("-p") in command.words:  # it gives a program another name
        yield _UNSEEN


_LAUNCHERS: dict[str, Callable[[Command], Launched]] = {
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
