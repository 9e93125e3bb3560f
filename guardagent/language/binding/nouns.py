"""Accounts for every word of a noun phrase: a tool's word, a quality, an argument, or a thing to look for."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from guardagent.kinds.inflection import is_word, split_name
from guardagent.kinds.listing import word_set
from guardagent.kinds.sql import is_sql_keyword
from guardagent.language import lexicon
from guardagent.language.arguments import Argument, stems
from guardagent.language.binding import enums, names, qualities
from guardagent.language.binding.context import Context
from guardagent.language.binding.reading import Noun, Tokens
from guardagent.language.binding.searches import searchable, searchable_object
from guardagent.language.binding.things import LITERALS, PLAIN_KINDS, Named, is_program, with_ending
from guardagent.language.lexicon import stem
from guardagent.language.phrase import Phrase
from guardagent.language.tokens import Refusal, Token, written
from guardagent.language.vocabulary import Stems, stems_of, unknown
from guardagent.logic.formula import REPLY

Role = Literal["object", "place", "content"]

_LONGEST_NAME = 4
_NO_ACTIONS = word_set("listing listings setting settings")
_ROLES_OF_DIRECTORIES = word_set("home root working current parent project temporary system repo repository")
_ONE_SERVED = lexicon.PRINCIPALS | {"child"}
_SAY_NOTHING = lexicon.GENERIC | lexicon.MONEY_NOUNS | lexicon.ANYONE
_EMPTY_HEADS = word_set(
    "account record entry class type mode environment tier level priority"
)  # "user accounts"


def analyse(thing: Phrase, context: Context, role: Role = "object") -> Noun:
    """A "place" follows a preposition. In what a text has for "content", a tool's word is just a word."""
    if thing.kind != "thing":
        return Noun(topic=context.topic)
    key = (thing, role, context.verb, context.peers, context.positive, context.topic, context.tool == REPLY)
    if key not in context.notes.nouns:
        context.notes.nouns[key] = _analysed(thing, context, role)
    return context.notes.nouns[key]


def expanded(thing: Named, context: Context) -> list[Named]:
    """A thing, or what it stands for if it is a defined name or "secrets"."""
    is_plain = thing.style == "WORD" and not thing.kind
    return (_as_one_unit(thing.tokens, context, as_content=True) if is_plain else []) or [thing]


def _analysed(thing: Phrase, context: Context, role: Role) -> Noun:
    tokens, owner, as_content = thing.noun, thing.find("owner"), role == "content"
    if owner and stem(owner.word) not in _ONE_SERVED | context.peer_words:
        raise Refusal(f"no argument says what is the {owner.text}'s", owner.tokens, "name the argument")
    if things := _as_one_unit(tokens, context, as_content):
        return Noun(things=things, topic=stems_of(tokens))
    if as_content:
        is_code = {each.kind for each in context.peer_arguments if each.kind} & {"shell", "sql"}
        if is_code and thing.word in ("a", "an") and all(token.kind == "WORD" for token in tokens):
            raise Refusal(
                f"a word search cannot tell what '{thing.text}' is", tokens, "put its text in backticks"
            )
        return Noun(things=[_content(tokens, context)])
    noun, loose, at = Noun(), [], 0
    while at < len(tokens):
        lengths = range(min(_LONGEST_NAME, len(tokens) - at), 0, -1)
        length = next((length for length in lengths if _take(tokens[at : at + length], noun, context)), 0)
        loose += [] if length else [at]
        at += length or 1
    if loose and not _place_loose_words(thing, loose, noun, context, role):
        raise _unknown_words([tokens[at] for at in loose], tokens, context)
    _follow_choice(tokens, noun, context)
    if len(noun.choices) == 1 and not (noun.things or noun.qualities):
        noun.things, noun.choices = noun.choices, []
    noun.things = [_of_kind(noun.kind, each) for each in noun.things]
    if tokens[-1].word == "files":
        noun.things = [each for thing in noun.things for each in with_ending(thing)]
    noun.topic = noun.topic or stems_of(tokens[-1:])
    if noun.tools is not None and stems_of(tokens[-2:]) in context.vocabulary.values:  # "a pull request"
        noun.topic = stems_of(tokens[-2:])
    return noun


def _follow_choice(tokens: Tokens, noun: Noun, context: Context) -> None:
    """ "Market orders" are the calls whose `order_type` is market, whatever tool has "order" in its name."""
    if noun.tools is None or not noun.choices:
        return
    holders = {
        peer: each
        for peer in context.peers
        for each in context.vocabulary.arguments[peer]
        if enums.named_by(each.choices, noun.choices[0])
    }
    if noun.tools.isdisjoint(holders):
        named = frozenset(peer for peer, each in holders.items() if stem(tokens[-1].word) in each.stems)
        noun.tools, noun.argument = (named, ()) if named else (noun.tools, noun.argument)


def _as_one_unit(tokens: Tokens, context: Context, as_content: bool) -> list[Named]:
    """The things meant, if the phrase must not be taken apart."""
    words, vocabulary = stems_of(tokens), context.vocabulary
    if tokens[0].kind == "WORD":
        if members := _members(words, context):
            return [] if _as_tools(members, context) else members
        if words in vocabulary.known_phrases:
            if len(words) == 1 and words[0] in context.peer_words and not as_content:
                hint = "call the defined things something else"
                raise Refusal(
                    f"'{written(tokens)}' is both defined and a word of a tool's name", tokens, hint
                )
            return [Named.of(tokens)]
        is_secret = words in lexicon.SECRET_NOUNS or (
            context.verb in lexicon.DISCLOSURE_VERBS and words in (("password",), ("token",))
        )
        if is_secret and (
            as_content or context.verb in lexicon.DISCLOSURE_VERBS or words[-1] not in context.peer_words
        ):
            return [Named("secrets", "SECRET", tokens)]
        if mark := lexicon.PUNCTUATION.get(" ".join(words)):
            return [Named(mark, "QUOTE", tokens)]
    return [] if as_content else _bare_command(tokens, context)


def _bare_command(tokens: Tokens, context: Context) -> list[Named]:
    """ "Never run git push --force", with no backticks."""
    command = tokens[:-1] if len(tokens) > 1 and stem(tokens[-1].word) == "command" else tokens
    is_bare = all(
        token.kind in ("WORD", "RAW", "NUMBER") for token in command
    ) and not context.vocabulary.tool_named(tokens[0])
    if not (
        context.verb in lexicon.CALL_VERBS
        and is_bare
        and is_program(written(command))
        and _has_kind("shell", context)
    ):
        return []
    for token in command[2:]:
        if token.kind == "WORD" and lexicon.is_plural(token.word):
            raise Refusal(
                f"it is not clear whether '{token.text}' is part of the command",
                [token],
                "put the command in backticks",
            )
    return [Named.of(command)]


def _members(words: Stems, context: Context) -> list[Named]:
    """The paths, commands, hosts or tools that a defined name stands for. Words go by the thesaurus."""
    vocabulary = context.vocabulary
    found, pending, seen = [], list(vocabulary.members.get(words, ())), {words}
    for tokens in pending:
        inner = stems_of(tokens)
        if tokens[0].kind != "WORD" or inner not in vocabulary.members:
            found.append(Named.of(tokens))
        elif inner not in seen:
            seen.add(inner)
            pending += vocabulary.members[inner]
    kind = lexicon.KIND_NOUNS.get(words[-1], "") if found else ""
    if not (kind or any(each.style != "WORD" or vocabulary.tool_named(each.tokens[0]) for each in found)):
        return []
    vocabulary.used.update(seen)
    return [replace(each, kind=kind) for each in found] if kind in ("path", "shell", "table") else found


def _as_tools(things: Sequence[Named], context: Context) -> frozenset[str]:
    tools = [context.vocabulary.tool_named(each.tokens[0]) for each in things]
    return frozenset(filter(None, tools)) if all(tools) else frozenset()


def _take(tokens: Tokens, noun: Noun, context: Context) -> bool:
    """Records what these words are, if they are anything known."""
    words, first = stems_of(tokens), tokens[0]
    if any(token.kind not in ("WORD", "NUMBER") for token in tokens):
        return len(tokens) == 1 and _take_literal(first, noun, context)
    if (
        all(token.text.isupper() for token in tokens)
        and is_sql_keyword(first.text)
        and _has_kind("sql", context)
    ):
        noun.things.append(Named.of(tokens))
    elif len(tokens) == 1 and (tool := _tool_name(first, context)):
        noun.narrow(frozenset((tool,)))
    elif members := _members(words, context):
        if tools := _as_tools(members, context):
            noun.narrow(tools)
        else:
            noun.things += members
    elif any(stems(choice) == words for each in context.peer_arguments for choice in each.choices):
        noun.choices.append(Named.of(tokens))
    elif len(tokens) == 1 and (choice := _hyphenated_choice(first, context)):
        noun.choices.append(Named(choice, "WORD", tokens))
    else:
        return _take_word(tokens, noun, context)
    return True


def _hyphenated_choice(token: Token, context: Context) -> str | None:
    """ "Low-priority", "first-class"."""
    value, _, name = token.word.rpartition("-")
    is_named = (each for each in context.peer_arguments if name in each.stems or name in _EMPTY_HEADS)
    return value if any(value in each.choices for each in is_named) else None


def _take_literal(token: Token, noun: Noun, context: Context) -> bool:
    if tool := _tool_name(token, context):
        noun.narrow(frozenset((tool,)))
    elif is_quality((token,), context):
        noun.qualities.append((token,))
    elif token.kind == "CODE" and any(
        each.name == token.text and (each.is_number or each.is_list) for each in context.peer_arguments
    ):
        noun.argument, noun.topic = (token,), stems(token.text)
    else:
        noun.things.append(Named.of((token,)))
    return True


def _take_word(tokens: Tokens, noun: Noun, context: Context) -> bool:
    """One word may be all of a tool's word, a kind and an argument, as "file" is."""
    words, word = stems_of(tokens), tokens[0].word
    tools = _tools_with(tokens[0], context) if len(tokens) == 1 else frozenset()
    if not tools and is_quality(tokens, context):
        noun.qualities.append(tokens)
        return True
    kind = lexicon.KIND_NOUNS.get(" ".join(words), "")
    kind = kind if kind in PLAIN_KINDS or _has_kind(kind, context) else ""
    is_spelled = len(tokens) == 1 or any(
        names.shortened(words) == each.stems or words in (each.stems[-len(words) :], each.stems[: len(words)])
        for each in context.peer_arguments
    )
    is_argument = tokens[0].kind == "WORD" and is_spelled and names.some_peer_has(tokens, context)
    if (
        len(tokens) == 1
        and not is_argument
        and (word in lexicon.TOTALS or (word in ("prior", "successful") and not context.positive))
    ):
        return True  # `limits` reads the first kind, and a prerequisite is of the second anyway
    # Any word can be the name of a package, "requests" too.
    says_nothing = " ".join(words) in _SAY_NOTHING and not (
        words[0] in lexicon.CALL_NOUNS
        and context.verb
        and context.peer_words & lexicon.SOFTWARE
        and context.verb not in lexicon.CALL_VERBS
        and not context.vocabulary.is_lenient
    )
    # What is bought may be tools, and what is given may be cash, where a call says so in words.
    if words == ("tool",) and context.verb and context.verb not in lexicon.CALL_VERBS:
        says_nothing = context.verb in lexicon.STRONG_VERBS - lexicon.SERVING_VERBS  # "the search tools"
    if words[-1:] and words[-1] in lexicon.MONEY_NOUNS:
        says_nothing &= any(
            each.is_number or each.is_called(lexicon.MONEY_ARGUMENTS) for each in context.peer_arguments
        )
    if not (
        tools
        or kind
        or is_argument
        or says_nothing
        or (len(tokens) == 1 and words in context.vocabulary.values)
    ):
        return False
    if tools:
        noun.narrow(tools)
    noun.kind, noun.argument, noun.topic = kind or noun.kind, tokens if is_argument else noun.argument, words
    return True


def is_quality(tokens: Tokens, context: Context) -> bool:
    return any(qualities.is_quality(tokens, replace(context, tool=peer)) for peer in context.unlike_peers)


def _tool_name(token: Token, context: Context) -> str | None:
    name = context.vocabulary.tool_named(token)
    is_called = context.verb in lexicon.CALL_VERBS or not context.verb
    return (
        name
        if name and is_called and (token.kind != "WORD" or "_" in name or name in context.peers)
        else None
    )


def _has_kind(kind: str, context: Context) -> bool:
    return bool(kind) and any(each.kind in names.kinds_meant_by(kind) for each in context.peer_arguments)


def _tools_with(token: Token, context: Context) -> frozenset[str]:
    """The tools that a word of their names narrows to."""
    vocabulary, words = context.vocabulary, set(stems_of([token]))
    spellings = (words, {stem(token.word.replace("-", ""))})  # "on-call" is in `page_oncall`
    having = frozenset(
        peer
        for peer in context.peers
        if any(each and each <= vocabulary.tool_words[peer] for each in spellings)
    )
    noun = token.word.removesuffix("s")
    if noun.endswith("ing") and stem(noun) in lexicon.STRONG_VERBS:  # listings are not what `list_users` does
        having = frozenset(name for name in having if {noun, f"{noun}s"} & set(split_name(name))) or having
    if (context.verb and context.verb not in lexicon.CALL_VERBS) or token.word in _NO_ACTIONS:
        return having
    # "Refunds" are the tools that refund, and "orders over $100" are not the reading of an order.
    acting = frozenset(vocabulary.verbs.get(vocabulary.action_named(token.word) or "", ())) & set(
        context.peers
    )
    if context.verb:
        return having.intersection(vocabulary.verbs.get(context.verb, ())) or acting or having
    return (
        acting
        or frozenset(name for name in having if split_name(name)[0] not in ("get", "list", "search", "find"))
        or having
    )


def _of_kind(kind: str, thing: Named) -> Named:
    """The thing as the noun beside it says: "the table `users`"."""
    if kind == "words" and thing.style == "QUOTE" and not all(map(str.isalpha, thing.text.split())):
        kind = "text"
    is_a_keyword = kind != "sql" or is_sql_keyword(thing.text.split()[0])
    return replace(thing, kind=thing.kind or kind * is_a_keyword)


def _content(tokens: Tokens, context: Context) -> Named:
    literals = [token for token in tokens if token.kind in LITERALS]
    kinds = [lexicon.KIND_NOUNS.get(stem(token.word), "") for token in tokens if token.kind not in LITERALS]
    if len(literals) == 1 and all(kinds):
        return _of_kind(kinds[-1] if kinds else "", Named.of(literals))
    if not literals and len(tokens) > 1 and kinds[0] == "words":
        return replace(Named.of(tokens[1:]), is_verbatim=True)
    if len(tokens) == 1 and kinds[0] in ("url", "email", "path", "shell"):
        hint = 'quote the text to look for, such as "https://"'
        raise Refusal(f"a word search cannot tell what '{tokens[0].text}' are", tokens, hint)
    return searchable(tokens, context, is_asked_for=True)


def _place_loose_words(thing: Phrase, loose: Sequence[int], noun: Noun, context: Context, role: Role) -> bool:
    """Words that are nothing known are looked for in the arguments, unless they modify something that is."""
    tokens, defined = thing.noun, context.vocabulary.values
    run, is_head = tokens[loose[0] : loose[-1] + 1], loose[-1] == len(tokens) - 1
    name, is_alone = " ".join(stems_of(run)), len(run) == len(tokens)
    is_framed = noun.tools is not None or bool(noun.argument or noun.kind) or (not is_alone and noun.is_bare)
    follows_a_choice = any(each.tokens[-1] is tokens[loose[0] - 1] for each in noun.choices)  # "first class"
    if (name in _EMPTY_HEADS and (follows_a_choice or (is_head and (is_framed or noun.choices)))) or (
        is_alone and name in _ONE_SERVED and thing.word == "the"
    ):
        return True
    are_states = all(tokens[at].word.removeprefix("non-") in lexicon.STATES for at in loose)
    if are_states and ((noun.topic in defined and not is_head) or (len(tokens) == 1 and defined)):
        noun.states += [(tokens[at],) for at in loose]
    elif len(run) > len(loose) or noun.things:
        return False
    elif is_head and not is_framed:
        noun.things.append(searchable_object(thing, run, context, is_a_place=role == "place"))
    elif _is_a_name(thing, run, is_head, noun, context, role == "place"):
        noun.things.append(Named.of(run))
    else:
        return False
    return True


def _is_a_name(
    thing: Phrase, run: Tokens, is_head: bool, noun: Noun, context: Context, is_a_place: bool
) -> bool:
    """Whether loose words name the thing beside them: "order A1", "the main branch", "drop statements"."""
    text, head = written(run), thing.words[-1]
    if noun.kind in ("sql", "shell"):
        return is_sql_keyword(text.split()[0]) if noun.kind == "sql" else is_program(text)
    if len(run) > 1 and not text.istitle():
        return False
    is_numbered = run[0].kind == "NUMBER" and noun.argument
    if is_numbered and all(each.is_number for each in _arguments_of_peers(noun.argument, context)):
        return False  # "table 7" compares the number, as a size
    if noun.kind in ("table", "words"):
        return is_head or not lexicon.is_plural(head)
    is_coined = not (text.isalpha() and text.islower() and is_word(text))
    is_lenient = context.vocabulary.is_lenient
    is_a_value = bool(noun.argument) and (
        is_coined or (not noun.kind and (is_lenient or not _is_an_id(noun.argument, context)))
    )
    if is_head:
        is_common = lexicon.is_plural(head) or stem(head) in lexicon.CATEGORIES
        is_one = not any(lexicon.is_plural(token.word) for token in noun.argument)
        return any(map(str.isdigit, text)) or (
            is_a_value
            and is_one
            and not is_common
            and not lexicon.is_judgement(head)
            and thing.word not in ("a", "an", "any")
        )
    is_the_one = thing.word == "the" and not lexicon.is_plural(head) and not lexicon.is_judgement(run[0].word)
    if is_a_value and text.istitle() and (thing.word == "the" or is_a_place):
        return True  # "for the Legal or Finance departments"
    return is_the_one and (
        is_a_value or (head in ("directory", "folder") and (is_lenient or text not in _ROLES_OF_DIRECTORIES))
    )


def _arguments_of_peers(tokens: Tokens, context: Context) -> list[Argument]:
    named = (names.arguments_named(tokens, replace(context, tool=peer)) for peer in context.unlike_peers)
    return [each for found in named for each in found]


def _is_an_id(tokens: Tokens, context: Context) -> bool:
    """No order's id says that it is "the original order", or that it is shipped "express"."""
    return all(each.is_identifier for each in _arguments_of_peers(tokens, context))


def _unknown_words(loose: Sequence[Token], tokens: Tokens, context: Context) -> Refusal:
    vocabulary, arguments = context.vocabulary, context.peer_arguments
    known = [
        *vocabulary.facts,
        *vocabulary.tools,
        *(name for each in arguments for name in (each.name, *each.choices)),
    ]
    hint = f"list what counts: '{written(tokens).capitalize()} means ...'"
    if loose[-1] is not tokens[-1]:
        head = stem(tokens[-1].word) or "call"
        hint += (
            f", or say how to tell: '{'An' if head[0] in 'aeio' else 'A'} {head} is {written(loose)} if ...'"
        )
    return unknown("is no argument, value, fact or defined word", loose, known, hint)
