"""Accounts for every word of a noun phrase: a tool's word, a quality, an argument, or a thing to look for."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from guardagent.kinds.inflection import is_word, split_name
from guardagent.kinds.sql import is_sql_keyword
from guardagent.language import lexicon
from guardagent.language.arguments import stems
from guardagent.language.binding import matching, names, qualities
from guardagent.language.binding.context import Context
from guardagent.language.binding.matching import Named
from guardagent.language.lexicon import stem
from guardagent.language.phrase import Phrase
from guardagent.language.tokens import Refusal, Token, written
from guardagent.language.vocabulary import stems_of, unknown
from guardagent.logic.formula import REPLY

Tokens = tuple[Token, ...]
_LITERALS = ("CODE", "QUOTE", "RAW")


@dataclass
class Noun:
    tools: frozenset[str] | None = None  # the tools that it narrows the verb's to
    qualities: list[Tokens] = field(default_factory=list)
    choices: list[Named] = field(default_factory=list)  # enum values that modify another word
    argument: Tokens = ()
    kind: str = ""
    things: list[Named] = field(default_factory=list)
    states: list[Tokens] = field(default_factory=list)  # of a looked-up record: "pending orders"
    topic: tuple[str, ...] = ()

    @property
    def is_bare(self) -> bool:
        return not (self.qualities or self.choices or self.things or self.states)

    def narrow(self, tools: frozenset[str]) -> None:
        self.tools = tools if self.tools is None else self.tools & tools


def analyse(thing: Phrase, context: Context, as_content: bool = False) -> Noun:
    """`as_content` is for what a text contains, where a tool's word is just a word."""
    if thing.kind != "thing":
        return Noun(topic=context.topic)
    key = (
        thing,
        as_content,
        context.verb,
        context.peers,
        context.positive,
        context.topic,
        context.tool == REPLY,
    )
    if key not in context.notes.nouns:
        context.notes.nouns[key] = _analysed(thing, context, as_content)
    return context.notes.nouns[key]


def _analysed(thing: Phrase, context: Context, as_content: bool) -> Noun:
    tokens = thing.one("noun").tokens
    owner = thing.find("owner")
    if owner and not (
        stem(owner.word) in lexicon.PRINCIPALS | {"child"} or stem(owner.word) in _tool_words(context)
    ):
        raise Refusal(f"no argument says what is the {owner.text}'s", owner.tokens, "name the argument")
    if whole := _whole(tokens, context, as_content):
        return Noun(things=whole, topic=stems_of(tokens))
    if as_content:
        return _content(tokens, context)
    noun, loose, at = Noun(), [], 0
    while at < len(tokens):
        length = next(
            (
                length
                for length in range(min(4, len(tokens) - at), 0, -1)
                if _take(tokens[at : at + length], noun, context)
            ),
            0,
        )
        loose += [] if length else [at]
        at += length or 1
    if loose:
        _place_loose_words(thing, tokens, loose, noun, context)
    if noun.choices and not (noun.things or noun.qualities) and len(noun.choices) == 1:
        noun.things, noun.choices = noun.choices, []
    noun.things = [replace(each, kind=each.kind or _stated_kind(noun, each, context)) for each in noun.things]
    noun.topic = noun.topic or stems_of(tokens[-1:])
    return noun


def _whole(tokens: Tokens, context: Context, as_content: bool) -> list[Named]:
    """The things meant, if the phrase is one unit that must not be taken apart."""
    words, vocabulary = stems_of(tokens), context.vocabulary
    if tokens[0].kind == "WORD" and (members := _members(words, context)):
        return [] if all(vocabulary.tool_named(each.tokens[0]) for each in members) else members
    if tokens[0].kind == "WORD" and words in vocabulary.known_phrases:
        return [Named.of(tokens)]
    if (
        tokens[0].kind == "WORD"
        and words in lexicon.SECRET_NOUNS
        and (as_content or words[-1] not in _tool_words(context))
    ):
        return [Named("secrets", "SECRET", tokens)]
    if mark := lexicon.PUNCTUATION.get(" ".join(words)):
        return [Named(mark, "QUOTE", tokens)]
    shell = context.verb in lexicon.CALL_VERBS and any(
        each.kind == "shell" for each in context.peer_arguments
    )
    command = tokens[:-1] if len(tokens) > 1 and words[-1] == "command" else tokens
    bare = all(token.kind in ("WORD", "RAW", "NUMBER") for token in command) and not vocabulary.tool_named(
        tokens[0]
    )
    if shell and bare and matching.is_program(written(command)) and not as_content:
        if english := [
            token for token in command[2:] if token.kind == "WORD" and lexicon.is_plural(token.word)
        ]:
            raise Refusal(
                f"it is not clear whether '{english[0].text}' is part of the command",
                english,
                "put the command in backticks",
            )
        return [Named.of(command)]
    return []


def _members(
    words: tuple[str, ...], context: Context, seen: frozenset[tuple[str, ...]] = frozenset()
) -> list[Named]:
    """What a defined name stands for, where that is not a matter of words: paths, commands, hosts or tools."""
    vocabulary = context.vocabulary
    members = [] if words in seen else vocabulary.members.get(words, [])
    found = [
        each
        for tokens in members
        for each in _members(stems_of(tokens), context, seen | {words}) or [Named.of(tokens)]
    ]
    kind = lexicon.KIND_NOUNS.get(words[-1], "") if words else ""
    if not (kind or any(each.style != "WORD" or vocabulary.tool_named(each.tokens[0]) for each in found)):
        return []
    vocabulary.used.update([words] * bool(found))
    return [
        replace(each, kind=each.kind or (kind if kind in ("path", "shell", "table") else ""))
        for each in found
    ]


def _tool_words(context: Context) -> frozenset[str]:
    return frozenset(word for peer in context.peers for word in context.vocabulary.tool_words[peer])


def _take(tokens: Tokens, noun: Noun, context: Context) -> bool:
    """Records what these words are, if they are anything known."""
    vocabulary, words, first = context.vocabulary, stems_of(tokens), tokens[0]
    plain = all(token.kind in ("WORD", "NUMBER") for token in tokens)
    if (
        all(token.text.isupper() for token in tokens)
        and is_sql_keyword(first.text)
        and _has_kind("sql", context)
    ):
        noun.things.append(Named.of(tokens))
        return True
    if len(tokens) == 1 and _take_tool_name(first, noun, context):
        return True
    if plain and (members := _members(words, context)):
        tools = [vocabulary.tool_named(each.tokens[0]) for each in members]
        if all(tools):
            noun.narrow(frozenset(filter(None, tools)))
        else:
            noun.things += members
        return True
    if plain and any(stems(choice) == words for each in context.peer_arguments for choice in each.choices):
        noun.choices.append(Named.of(tokens))
        return True
    tools = _tools_with(words, first, context) if plain and len(tokens) == 1 else frozenset()
    if (
        not tools
        and (plain or len(tokens) == 1)
        and any(
            qualities.is_quality(tokens, replace(context, tool=peer)) for peer in context.peers[:50] or ("",)
        )
    ):
        noun.qualities.append(tokens)
        return True
    if not plain:
        noun.things += [Named.of(tokens)] * (len(tokens) == 1)
        return len(tokens) == 1
    kind = lexicon.KIND_NOUNS.get(words[-1], "") if len(words) == 1 else ""
    kind = "" if kind not in ("words", "text") and not _has_kind(kind, context) else kind
    is_argument = (
        first.kind == "WORD"
        and (len(tokens) == 1 or not _tools_with(words[:1], first, context) or len(words) > 1)
        and names.some_peer_has(tokens, context)
    )
    is_argument = is_argument and (
        len(tokens) == 1
        or any(
            each.stems[-len(words) :] == words or each.stems[: len(words)] == words
            for each in context.peer_arguments
        )
    )
    generic = len(words) == 1 and (
        first.word in lexicon.TOTALS
        or (first.word in ("prior", "successful") and not context.positive)
        or words[0] in lexicon.GENERIC
        or words[0] in lexicon.MONEY_NOUNS
        or words[0] in lexicon.ANYONE
    )
    if tools:
        noun.narrow(tools)
    noun.kind = kind or noun.kind
    noun.argument = tokens if is_argument else noun.argument
    known = bool(tools or kind or is_argument or generic or (len(words) == 1 and words in vocabulary.values))
    noun.topic = words if known and first.word not in lexicon.TOTALS else noun.topic
    return known


def _take_tool_name(token: Token, noun: Noun, context: Context) -> bool:
    name = context.vocabulary.tool_named(token)
    calling = context.verb in lexicon.CALL_VERBS or not context.verb
    if (
        name is None
        or not calling
        or (token.kind == "WORD" and "_" not in name and name not in context.peers)
    ):
        return False
    noun.narrow(frozenset((name,)))
    return True


def _has_kind(kind: str, context: Context) -> bool:
    kinds = {"table": ("sql",), "domain": ("url", "email")}.get(kind, (kind,))
    return bool(kind) and any(each.kind in kinds for each in context.peer_arguments)


def _tools_with(words: tuple[str, ...], token: Token, context: Context) -> frozenset[str]:
    """The tools that a word of their names narrows to. "Refunds" are the tools that refund, not those that list them."""
    vocabulary = context.vocabulary
    having = frozenset(peer for peer in context.peers if words and set(words) <= vocabulary.tool_words[peer])
    verb = (
        vocabulary.action_named(token.word)
        if not context.verb or context.verb in lexicon.CALL_VERBS
        else None
    )
    acting = frozenset(vocabulary.verbs.get(verb or "", ())) & set(context.peers)
    if context.verb in lexicon.CALL_VERBS:
        return (having & set(vocabulary.verbs.get(context.verb, ()))) or acting or having
    if not context.verb and not acting:
        # "Orders over $100" are not the reading of an order.
        return (
            frozenset(name for name in having if split_name(name)[0] not in ("get", "list", "search", "find"))
            or having
        )
    return acting or having


def _stated_kind(noun: Noun, thing: Named, context: Context) -> str:
    if noun.kind == "words" and thing.style == "QUOTE" and not all(map(str.isalpha, thing.text.split())):
        return "text"
    if noun.kind == "sql" and not is_sql_keyword(thing.text.split()[0]):
        return ""
    return noun.kind


def _content(tokens: Tokens, context: Context) -> Noun:
    literals = [token for token in tokens if token.kind in _LITERALS]
    kinds = [lexicon.KIND_NOUNS.get(stem(token.word), "") for token in tokens if token.kind not in _LITERALS]
    if len(literals) == 1 and all(kinds):
        noun = Noun(kind=kinds[-1] if kinds else "")
        return Noun(
            things=[replace(Named.of(literals), kind=_stated_kind(noun, Named.of(literals), context))]
        )
    if len(tokens) > 1 and kinds[0] == "words":
        return Noun(things=[Named.of(tokens[1:])])
    if len(tokens) == 1 and kinds[0] in ("url", "email", "path", "shell"):
        raise Refusal(
            f"a word search cannot tell what '{tokens[0].text}' are",
            tokens,
            'quote the text to look for, such as "https://"',
        )
    return Noun(things=[searchable(tokens, context)])


def _place_loose_words(
    thing: Phrase, tokens: Tokens, loose: Sequence[int], noun: Noun, context: Context
) -> None:
    """Words that are nothing known are looked for in the arguments, unless they modify something that is."""
    run = tokens[loose[0] : loose[-1] + 1]
    words, is_head = stems_of(run), loose[-1] == len(tokens) - 1
    frames = noun.tools is not None or noun.argument or noun.kind or len(run) < len(tokens) and noun.is_bare
    if (
        is_head
        and len(run) < len(tokens)
        and len(words) == 1
        and (frames or noun.choices)
        and words[0]
        in lexicon.RECORD_NOUNS | {"class", "type", "mode", "environment", "tier", "level", "priority"}
    ):
        return
    if (
        len(run) == 1
        and len(tokens) == 1
        and words[0] in lexicon.PRINCIPALS | {"child"}
        and thing.word == "the"
    ):
        return
    if (
        noun.topic in context.vocabulary.values
        and not is_head
        and all(tokens[at].word.removeprefix("non-") in lexicon.STATES for at in loose)
    ):
        noun.states += [(tokens[at],) for at in loose]
        return
    if (
        len(run) == 1
        and len(tokens) == 1
        and run[0].word.removeprefix("non-") in lexicon.STATES
        and context.vocabulary.values
    ):
        noun.states.append(run)  # "pending or processing orders"
        return
    if len(run) == len(loose) and not noun.things:
        if is_head and not frames:
            _check_not_a_recipient(thing, run, context)
            noun.things.append(searchable(run, context, as_object=True))
            return
        if _is_a_name(thing, run, is_head, noun):
            noun.things.append(Named.of(run))
            return
    culprit = [tokens[at] for at in loose]
    text = written(culprit)
    hint = f"say how to tell: 'A {tokens[-1].word or 'call'} is {text} if ...', or list them: '{written(tokens).capitalize()} means ...'"
    candidates = [
        *context.vocabulary.facts,
        *(each.name for each in context.peer_arguments),
        *context.vocabulary.tools,
    ]
    raise unknown(
        "is no argument, value, fact or defined word",
        culprit,
        [*candidates, *(c for each in context.peer_arguments for c in each.choices)],
        hint,
    )


def _is_a_name(thing: Phrase, run: Tokens, is_head: bool, noun: Noun) -> bool:
    """Whether loose words name the thing beside them: "order A1", "the main branch", "DROP statements"."""
    text, head = written(run), thing.tokens[-1].word
    if noun.kind == "sql":
        return is_sql_keyword(text.split()[0])
    if noun.kind == "shell":
        return matching.is_program(text)
    if len(run) > 1 and not text.istitle():
        return False
    if noun.kind in ("table", "words"):
        return is_head or not lexicon.is_plural(head)
    coined = not text.isalpha() or not is_word(text.lower()) or not text.islower()
    if is_head:
        common = lexicon.is_plural(run[-1].word) or stem(run[-1].word) in lexicon.CATEGORIES
        return any(map(str.isdigit, text)) or (
            bool(noun.argument) and not common and (coined or not noun.kind)
        )
    if thing.word != "the" or lexicon.is_plural(head) or lexicon.is_judgement(run[0].word):
        return False
    return head in ("directory", "folder") or (bool(noun.argument) and (coined or not noun.kind))


def _check_not_a_recipient(thing: Phrase, run: Tokens, context: Context) -> None:
    named = run[0].text.istitle() and run[-1].text.islower() and not _is_a_place_name(run[0].word)
    definite = thing.word in ("the", "my", "your", "our", "his", "her") and run[0] is not thing.tokens[0]
    if (
        len(run) > 1
        and context.verb in lexicon.DATIVE_VERBS
        and (named or definite or stem(run[0].word) in lexicon.PERSONS - {"baby"})
    ):
        rest = written(run[1:])
        hint = f"write '{rest} to {run[0].text}', or put `{written(run)}` in backticks"
        raise Refusal(f"'{run[0].text}' could be who gets {rest}", run[:1], hint)


def _is_a_place_name(word: str) -> bool:
    return word in (
        "brazil",
        "french",
        "swiss",
        "greek",
        "thai",
        "brussels",
        "turkish",
        "belgian",
        "english",
        "pad",
    )


def searchable(tokens: Tokens, context: Context, as_object: bool = False) -> Named:
    """A phrase that a word search can catch."""
    vocabulary, words, text = context.vocabulary, stems_of(tokens), written(tokens)
    if words in vocabulary.known_phrases or (
        text.istitle() and len(tokens) > 1 and not any(lexicon.is_judgement(each.word) for each in tokens)
    ):
        return Named.of(tokens)
    define = f"list what counts: '{text.capitalize()} means ...', or put `{text}` in backticks to look for those very words"
    for token in tokens:
        last = token is tokens[-1]
        if token.kind in (*_LITERALS, "FACT"):
            raise Refusal(f"'{token.text}' does not fit with the words beside it", [token])
        if token.kind == "WORD" and lexicon.is_judgement(token.word) and not token.text.isupper():
            raise Refusal(f"a word search cannot tell what is '{token.text}'", [token], define)
        if not last and (
            lexicon.is_plural(token.word)
            or (token is tokens[0] and token.word in lexicon.STRONG_VERBS | set(vocabulary.verbs))
        ):
            raise Refusal(
                f"it is not clear how '{token.text}' goes with '{tokens[-1].text}'",
                tokens,
                f"join them with 'or', or put `{text}` in backticks",
            )
    if words and words[-1] in lexicon.TIME_WORDS and context.tool != REPLY:
        raise Refusal(
            f"no argument or fact says when it is '{text}'",
            tokens,
            "declare a fact, or a time zone and hours",
        )
    if words and words[-1] in lexicon.CATEGORIES:
        raise Refusal(f"a word search cannot tell what counts as '{text}'", tokens, define)
    if (
        as_object
        and len(tokens) == 1
        and "_" in text
        and (
            near := unknown("is not a tool or a fact", tokens, [*vocabulary.tools, *vocabulary.facts])
        ).replacements
    ):
        raise near
    if (
        as_object
        and words
        and words[-1] in vocabulary.all_tool_words
        and context.tool != REPLY
        and len(words) == 1
    ):
        others = [name for name in vocabulary.tools if words[-1] in vocabulary.tool_words[name]]
        raise Refusal(
            f"'{text}' belongs to `{others[0]}`, which this verb does not cover",
            tokens,
            f"write 'call `{others[0]}`', or put `{text}` in backticks",
        )
    return Named.of(tokens)


def expanded(thing: Named, context: Context) -> list[Named]:
    """A thing, or what it stands for if it is a defined name or "secrets"."""
    return (
        _whole(thing.tokens, context, as_content=True) if thing.style == "WORD" and not thing.kind else []
    ) or [thing]
