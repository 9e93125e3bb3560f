"""The evidence by which words name an argument, an enum's value, a fact or a tool's object."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import product
from typing import TypeVar, cast

from guardagent.acts.conventions import keys_listing, listed, synonyms, table
from guardagent.acts.describe import Description
from guardagent.acts.lemmas import Lemmas, is_participle, lemmas_of, verbs_behind
from guardagent.acts.slots import Slot
from guardagent.language import lexicon
from guardagent.language.resolve.scope import Scope
from guardagent.language.tokens import LITERALS, Token, Tokens, lemmas_in
from guardagent.language.vocabulary import Vocabulary, key_of
from guardagent.logic import formula as f

_T = TypeVar("_T")


def _remembered(vocabulary: Vocabulary, key: object, find: Callable[[], _T]) -> _T:
    if key not in vocabulary.memo:
        vocabulary.memo[key] = find()
    return cast(_T, vocabulary.memo[key])


def spellings(words: Lemmas, vocabulary: Vocabulary, in_any_case: bool = False) -> list[Lemmas]:
    """The words, or if no tool has their last one, the published other words for it."""
    if not words or (words[-1] in vocabulary.words and not in_any_case):
        return [words]
    return [
        words,
        *(
            (*words[:-1], other)
            for other in sorted(synonyms("nouns", words[-1]))
            if other in vocabulary.words
        ),
    ]


def slots_named(tokens: Sequence[Token], scope: Scope) -> list[Slot]:
    """The arguments named on the strongest evidence. Several are of one kind, or else in doubt."""
    if not tokens or any(each.kind in ("QUOTE", "NUMBER") for each in tokens[:1]):
        return []
    key = (scope.tool.name, "slots", bool(scope.topic), *((each.kind, each.text) for each in tokens))
    return _remembered(scope.vocabulary, key, lambda: _slots_named(tuple(tokens), scope))


def _slots_named(tokens: Tokens, scope: Scope) -> list[Slot]:
    slots, name = scope.tool.slots, "_".join(each.text for each in tokens)
    if others := scope.vocabulary.nouns.get(key_of(tokens)):
        scope.vocabulary.used.add(key_of(tokens))
        if found := [slot for each in others for slot in _exactly(each.text, slots)]:
            return found
    if any(each.kind in LITERALS for each in tokens):
        return _exactly(name, slots) if len(tokens) == 1 else []
    words = tuple(word for word in lemmas_in(tokens) if word not in ("the", "a", "an", "s"))
    if (
        words[-1:] in (("recipient",), ("address",))
        and words[:-1] in ((), ("email",))
        and (found := recipients(scope))
    ):
        return found
    # Once the rule has said which tool it means, another tool's argument does not claim the word.
    is_free = (
        bool(scope.topic and words)
        and words[-1] not in scope.vocabulary.tool_words | scope.vocabulary.value_words
    )
    own, *respelt = (
        [_by_words(each, scope.tool) for each in spellings(words, scope.vocabulary, is_free)]
        if words
        else [[]]
    )
    outer = [slot for each in respelt for slot in each if slot.parent is None]
    if found := own or (outer if words[-1:] == ("body",) else outer[:1]) or next(filter(None, respelt), []):
        return found
    if (
        len(words) > 1
        and words[-1] in listed("nouns.labels")
        and (found := _by_words(words[:-1], scope.tool))
    ):
        return found  # "the subject line"
    kinds = {kind for word in words for kind in keys_listing("kinds", word)[:1] or ("",)}
    return (
        scope.of_kind(*kinds)
        if len(kinds) == 1
        and kinds <= {"path", "shell", "sql", "url"}
        and words[-1] not in listed("nouns.labels")
        else []
    )


def _exactly(name: str, slots: Sequence[Slot]) -> list[Slot]:
    return [each for each in slots if each.path == name] or [each for each in slots if each.name == name]


def _by_words(words: Lemmas, tool: Description) -> list[Slot]:
    joined, silent = "".join(words), listed("arguments.silent")
    bare = tuple(word for word in words if word not in ("of", "the", "to"))

    def with_parents(slot: Slot) -> Lemmas:
        return (*(with_parents(slot.parent) if slot.parent else ()), *slot.words)

    tests: tuple[Callable[[Slot], bool], ...] = (
        lambda slot: "".join(slot.words) == joined,
        lambda slot: slot.core == words or (len(words) > 1 and sorted(slot.words) == sorted(bare)),
        lambda slot: (
            len(words) > 1
            and words[0] not in silent - {"total", "number"}
            and slot.core == tuple(word for word in words if word not in silent) != ()
            and (
                words[-1] in slot.words
                or (slot.core == slot.words and words[-1] in ("name", "id", "count", "number"))
            )
        ),
        lambda slot: (
            len(words) > 1
            and slot.parent is not None
            and words[-1] in slot.words
            and set(words) <= set(with_parents(slot))
        ),
        lambda slot: (
            not slot.is_flag
            and words in (slot.words[-len(words) :], slot.core[-len(words) :])
            and words[-1] not in silent - {"name"}
        ),
        lambda slot: (
            slot.words[:-1] == words
            and (
                slot.kind in ("path", "url")
                or bool(slot.choices)
                or (slot.is_identifier and slot.is_required)
            )
            and words[-1] not in tool.words
        ),
        lambda slot: (
            slot.kind == "path"
            and words[-1:] == ("name",)
            and len(words) == 2
            and words[0] in listed("kinds.path")
            and words[0] in tool.words
            and slot.is_required
        ),
        lambda slot: (
            slot.words == (*words, "email")
            or (
                slot.kind == "email"
                and words[-1] == "address"
                and slot.words[-len(words) + 1 :] == words[:-1]
            )
        ),
    )
    for test, is_nested in product(tests, (False, True)):
        if found := [slot for slot in tool.slots if (slot.parent is not None) == is_nested and test(slot)]:
            # "The project" is the required `project_id` sooner than the optional `projects`.
            is_spare = all(each.is_list and not each.is_required for each in found)
            return [
                slot for slot in tool.slots if is_spare and slot.core == words and slot.is_required
            ] or found
    is_own = words[0] in tool.words or is_action(words[:1], tool)
    return _by_words(words[1:], tool) if len(words) > 1 and is_own else []


def is_one_kind(slots: Sequence[Slot]) -> bool:
    return (
        len(slots) == 1
        or (len({each.kind for each in slots}) == 1 and slots[0].kind in ("path", "url", "email"))
        or len({each.name for each in slots}) == 1
        or all(each.is_called("main_text") for each in slots)
    )


def recipients(scope: Scope) -> list[Slot]:
    def is_a_sender(slot: Slot | None) -> bool:
        return slot is not None and (
            not listed("arguments.sender").isdisjoint(slot.words) or is_a_sender(slot.parent)
        )

    return [each for each in scope.of_kind("email") if not is_a_sender(each)]


def called(words: Iterable[str], scope: Scope) -> list[Slot]:
    """The text arguments whose name ends in one of the words."""
    wanted = set(words)
    return [
        each
        for each in scope.tool.slots
        if each.is_text and not wanted.isdisjoint(each.core[-1:] or each.words[:1])
    ]


def pointed_to(preposition: str, scope: Scope) -> list[Slot]:
    """The arguments that a preposition points to, by their own names or by convention."""
    if own := [
        each
        for each in scope.tool.slots
        if each.is_text and each.words[:1] == (preposition,) and preposition in ("to", "from")
    ]:
        return own
    tiers = (table("prepositions").get(preposition) or "").split("|")
    return next((found for tier in tiers if (found := called(tier.split(), scope))), [])


def choices_named(text: str, choices: Sequence[str]) -> list[str]:
    words = "".join(lemmas_of(text))
    exact = [each for each in choices if each.casefold() == text.casefold()]
    return exact or [each for each in choices if "".join(lemmas_of(each)) == words != ""]


def choices_in(text: str, scope: Scope) -> list[tuple[Slot, list[str]]]:
    def find() -> list[tuple[Slot, list[str]]]:
        return [
            (slot, found)
            for slot in scope.tool.slots
            if slot.choices and (found := choices_named(text, slot.choices))
        ]

    return _remembered(scope.vocabulary, (scope.tool.name, "choices", text), find)


def polarities(words: Lemmas, raw: str) -> Iterator[tuple[Lemmas, bool]]:
    """The words, and the words that they could be the opposite of."""
    yield words, False
    if words[:1] in (("non",), ("not",), ("no",)):
        yield words[1:], True
    if words and (opposite := table("opposites").get(words[0])):
        yield (opposite, *words[1:]), True
    for prefix in sorted(listed("modifiers.negative")):
        if raw.startswith(prefix) and len(raw) > len(prefix) + 3 and raw not in listed("modifiers.positive"):
            yield (*lemmas_of(raw.removeprefix(prefix)), *words[1:]), True


def flags_named(words: Lemmas, tool: Description) -> list[Slot]:
    including, joined = listed("arguments.including") | {"use", "allow"}, "".join(words).removesuffix("ly")
    flags = [each for each in tool.slots if each.is_flag]
    tests: tuple[Callable[[Slot], bool], ...] = (
        lambda slot: (
            joined
            in (
                "".join(slot.words).removesuffix("ly"),
                "".join(slot.core),
                "".join(lexicon.without_empty(slot.words)),
            )
        ),
        lambda slot: (
            words
            == tuple(
                word for word in lexicon.without_empty(slot.words) if word not in including and word != "to"
            )
        ),
        lambda slot: words == tuple(word for word in slot.words if word not in tool.words),
    )
    return next((found for test in tests if (found := list(filter(test, flags)))), []) if words else []


def facts_named(words: Lemmas, vocabulary: Vocabulary, about: Iterable[str] = ()) -> list[str]:
    """The boolean facts with these words, leaving aside those in `about`, which say whom a fact is about."""
    idle, wanted = (
        (listed("modifiers.on") - {"on"}) | listed("modifiers.in_force"),
        lexicon.without_empty(words),
    )
    for ignored in (frozenset(), idle, idle | set(about)):
        index = _remembered(
            vocabulary,
            ("facts", ignored, len(vocabulary.facts)),
            partial(_facts_by_words, ignored, vocabulary),
        )
        if (left := tuple(sorted(word for word in wanted if word not in ignored))) and left in index:
            return list(index[left])
    return []


def _facts_by_words(ignored: frozenset[str], vocabulary: Vocabulary) -> dict[Lemmas, list[str]]:
    index: dict[Lemmas, list[str]] = {}
    for name, words in vocabulary.fact_words.items():
        if vocabulary.facts[name] is f.Sort.BOOLEAN:
            index.setdefault(tuple(sorted(word for word in words if word not in ignored)), []).append(name)
    return index


def is_action(words: Lemmas, tool: Description) -> bool:
    """Whether the last word is a noun for what the tool does, as "refund" and "deletion" are."""
    verbs = {act.verb for act in tool.acts if act.slot is None and act.source != "shape"}
    return bool(words) and not verbs.isdisjoint(verbs_behind(words[-1])) and set(words[:-1]) <= tool.words


def could_speak_of(word: str, tool: Description, vocabulary: Vocabulary) -> bool:
    """False only where no evidence could link the word to the tool."""

    def find() -> bool:
        alike = {word, *synonyms("nouns", word), *verbs_behind(word)}
        return (
            not alike.isdisjoint((*tool.words, *tool.argument_words, *(act.verb for act in tool.acts)))
            or not any(act.noun for act in tool.acts)
            or any(each.kind not in ("", "words") or each.is_called("sort") for each in tool.slots)
            or any(word in act.noun for act in tool.acts)
        )

    return _remembered(vocabulary, (tool.name, "trace", word), find)


def noun_strength(words: Lemmas, scope: Scope) -> int:
    """2 if the words say what the tool acts on, 1 if they are elsewhere in its name, and else 0."""

    def find() -> int:
        return max(_strength(each, scope.tool) for each in spellings(words, scope.vocabulary))

    return _remembered(scope.vocabulary, (scope.tool.name, "noun", words), find) if words else 0


def _strength(words: Lemmas, tool: Description) -> int:
    if not set(words[:-1]) <= tool.words and not any("".join(words) == word for word in tool.words):
        return 0
    for act in tool.acts:
        heads = act.noun[-2:] if not listed("nouns.parts").isdisjoint(act.noun[-1:]) else act.noun[-1:]
        if act.source != "noun" and (words[-1] in heads or "".join(words) in heads) and act.slot is None:
            return 2
    is_its_kind = words == ("query",) and any(slot.kind == "sql" for slot in tool.slots)
    return 2 if is_its_kind else int(words[-1] in tool.words)


def identifiers(tokens: Sequence[Token], scope: Scope) -> list[Slot]:
    """The argument that says which one of these a call is about: `user_id` or `username` for "a user"."""
    words = lemmas_in(tokens)

    def usable(slots: Iterable[Slot]) -> list[Slot]:
        return [
            each
            for each in slots
            if not (
                each.is_list
                or each.is_flag
                or each.has_fields
                or (each.is_number and "number" not in each.words)
            )
        ]

    if found := usable(slots_named(tokens, scope)) or (
        len(tokens) > 1 and is_participle(tokens[0].word) and usable(slots_named(tokens[1:], scope))
    ):
        return found
    if not words:
        return []
    if words[-1] in listed("nouns.anyone") | {"user", "recipient"} and (
        found := usable(called(listed("arguments.recipient") - {"owner"}, scope))
    ):
        return [each for each in found if each.is_required]
    required = usable(each for each in scope.tool.slots if each.is_required)
    if found := [
        each for each in required if each.core and each.core == words[: len(each.core)] and each.is_identifier
    ]:
        return found
    has_no_noun = not any(act.noun for act in scope.tool.acts if act.slot is None)
    return own_identifiers(scope) if noun_strength(words, scope) or has_no_noun else []


def own_identifiers(scope: Scope) -> list[Slot]:
    """The argument that says which thing the tool acts on, though it does not say what sort."""
    slots = [each for each in scope.tool.slots if each.parent is None and not each.is_list]
    bare = [each for each in slots if each.words in (("id",), ("name",), ("key",), ("number",))]
    return [each for each in bare if each.is_identifier] or bare
