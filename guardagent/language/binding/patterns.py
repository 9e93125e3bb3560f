"""Makes the pattern of each kind."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from guardagent.kinds.email import Addresses
from guardagent.kinds.inflection import is_word, split_name
from guardagent.kinds.literal import Literal
from guardagent.kinds.path import Paths
from guardagent.kinds.pattern import BadPattern, Pattern
from guardagent.kinds.secrets import Secrets
from guardagent.kinds.shell import Commands, ShellWords
from guardagent.kinds.sql import Statements, Tables
from guardagent.kinds.url import Hosts
from guardagent.kinds.words import Category, Words
from guardagent.language import lexicon
from guardagent.language.arguments import stems
from guardagent.language.binding.context import Context, Value
from guardagent.language.binding.things import Named, is_program
from guardagent.language.tokens import Refusal
from guardagent.language.vocabulary import unknown
from guardagent.logic.formula import REPLY

_PATTERNS: dict[str, Callable[[tuple[str, ...]], Pattern]] = {
    "shell": Commands,
    "sql": Statements,
    "table": Tables,
    "email": Addresses,
    "url": Hosts,
}
_COMMAND = re.compile(r"[\w./~*$-]+(\s.*)?|:\(\).*", re.DOTALL)


def pattern_of(kind: str, things: Sequence[Named], subject: Value, context: Context) -> Pattern:
    texts = tuple(dict.fromkeys(thing.text for thing in things))
    context.vocabulary.used.update(map(stems, texts))
    if kind == "shell":
        for thing in things:
            _check_is_a_command(thing, context)
    try:
        pattern = _pattern(subject.kind if kind == "domain" else kind, texts, context)
    except BadPattern as error:
        raise Refusal(str(error), [token for thing in things for token in thing.tokens]) from error
    if isinstance(pattern, Words) and (found := categories_in(things, context)):
        pattern = replace(pattern, categories=found)
    return ShellWords(pattern) if subject.kind == "shell" and kind in ("path", "url") else pattern


def categories_in(things: Sequence[Named], context: Context) -> dict[str, Category]:
    """Only a prohibition is widened. Backticks, "the word ..." and "say ..." ask for that very word."""
    if not context.positive or context.verb in lexicon.QUOTING_VERBS:
        return {}
    return {
        thing.text: category
        for thing in things
        if thing.style == "WORD" and not (thing.kind or thing.is_verbatim)
        if (category := context.vocabulary.category(thing.text))
    }


def _pattern(kind: str, texts: tuple[str, ...], context: Context) -> Pattern:
    match kind:
        case "words":
            return Words(texts, context.vocabulary.thesaurus, even_if_absent=context.tool == REPLY)
        case "secret":
            return Secrets()
        case "path":
            removes = context.positive and not lexicon.REMOVING_VERBS.isdisjoint(split_name(context.tool))
            return Paths(texts, context.vocabulary.root, reach=removes)
    return _PATTERNS.get(kind, Literal)(texts)


def _check_is_a_command(thing: Named, context: Context) -> None:
    """Refuses what is more likely a misspelt tool, a piece of code or a category."""
    if thing.kind or is_program(thing.text):
        return
    first, near = thing.text.split()[0], unknown("is not a tool", thing.tokens, context.vocabulary.tools)
    if "_" in first and ((near.replacements and first == thing.text) or context.verb in ("call", "invoke")):
        raise near
    is_english = thing.style == "WORD" and (is_word(first.lower()) or not first.islower())
    is_code = (
        context.verb == "use"
        and re.search(r"\w\.\w", first)
        and "/" not in first
        and not first.endswith(".sh")
    )
    if is_english or is_code or not _COMMAND.fullmatch(thing.text):
        hint = f"write 'the command `{thing.text}`', or for text in an argument 'containing \"{thing.text}\"'"
        raise Refusal(
            f"'{thing.text}' is neither a tool nor plainly a command", thing.tokens, hint, near.replacements
        )
