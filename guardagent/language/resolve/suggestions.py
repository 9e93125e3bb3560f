"""Words the questions about what did not bind. Near spellings and descriptions are used only here."""

import difflib
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from guardagent.acts.conventions import classes_of, listed, synonyms, table
from guardagent.acts.describe import Act, Description
from guardagent.acts.lemmas import Lemmas, is_verb, lemma, lemmas_of
from guardagent.acts.slots import Slot
from guardagent.kinds.inflection import is_common_word
from guardagent.language import lexicon
from guardagent.language import norms as n
from guardagent.language.doubts import Doubt, Edit, code, quoted
from guardagent.language.resolve.scope import Scope
from guardagent.language.tokens import LITERALS, Token, Tokens, lemmas_in, written
from guardagent.logic import formula as f


def said(tokens: Sequence[Token]) -> str:
    return written(tokens).replace("`", "").replace('"', "")


def likeness(words: Iterable[str], others: Iterable[str]) -> float:
    """How much of the words the others have, counting near spellings and published synonyms for less."""
    pool, total = set(others), 0.0
    for word in words:
        related = synonyms("nouns", word) | synonyms("verbs", word)
        is_near = any(
            len(each) > 3 and len(word) > 3 and (each[:4] == word[:4] or each in word or word in each)
            for each in pool
        )
        total += 1 if word in pool else 0.7 if related & pool else 0.6 if is_near else 0
    return total


def _content(tokens: Iterable[Token]) -> Lemmas:
    return tuple(word for word in lemmas_in(tokens) if lexicon.is_content(word))


def respellings(tokens: Tokens, names: Iterable[str]) -> Iterator[Edit]:
    text = said(tokens).lower().replace(" ", "_")
    for name in difflib.get_close_matches(text, sorted(set(names) - {text}), n=2, cutoff=0.75):
        yield Edit(
            f"It is {code(name)}", replaces=tokens, by=code(name) if tokens[0].kind == "CODE" else name
        )


def ranked_slots(tokens: Sequence[Token], slots: Iterable[Slot], scope: Scope) -> list[Slot]:
    words, around = _content(tokens), _content(scope.event.tokens)

    def score(slot: Slot) -> float:
        described = lemmas_of(slot.parameter.description[:300])
        own = (
            3 * likeness(words, slot.words) + likeness(words, described) + 0.5 * likeness(around, slot.words)
        )
        return own + 0.4 * slot.is_required - 0.3 * (slot.parent is not None)

    return list({slot.path: slot for slot in sorted(slots, key=score, reverse=True)}.values())


def _slots_in_reach(scope: Scope) -> list[Slot]:
    return (
        list(scope.tool.slots)
        if len(scope.peers) > 4 and scope.verb and scope.act
        else [*scope.tool.slots, *scope.peer_slots]
    )


def literal_of(tokens: Sequence[Token]) -> str:
    text = tokens[0].text if len(tokens) == 1 else said(tokens)
    return quoted(text) if tokens[0].kind == "QUOTE" else code(text)


def meaning(tokens: Sequence[Token], condition: str) -> Edit:
    return Edit(f"It means that {condition}", adds=f"{quoted(said(tokens))} means that {condition}.")


def _conditions_like(tokens: Tokens, scope: Scope) -> list[tuple[float, str]]:
    """The flags, enum values and facts that the words could stand for."""
    words, found = _content(tokens), []
    is_denied = not {"not", "no", "never", "without"}.isdisjoint(each.word for each in tokens) or any(
        each.startswith(("un", "non")) for each in words
    )
    for slot in dict.fromkeys(_slots_in_reach(scope)):
        near = 3 * likeness(words, slot.words) + likeness(words, lemmas_of(slot.parameter.description[:300]))
        name = code(slot.path)
        if slot.is_flag and near:
            found += [
                (near + 0.6 - 0.2 * is_denied, f"{name} is true"),
                (near + 0.3 + 0.2 * is_denied, f"{name} is false"),
            ]
        elif not slot.is_required and near:
            found += [
                (near * 0.8 - 0.1 * is_denied, f"{name} is given"),
                (near * 0.8 - 0.2 + 0.3 * is_denied, f"{name} is not given"),
            ]
        found += [
            (3.5 * likeness(words, lemmas_of(each)) + near / 3 + 0.1, f"{name} is {quoted(each)}")
            for each in slot.choices[:30]
            if near or likeness(words, lemmas_of(each))
        ]
    for fact, sort in scope.vocabulary.facts.items():
        near = 3 * likeness(words, scope.vocabulary.fact_words[fact])
        found += [(near + 2, f"{code(fact)} is true"), (near + 1.5, f"{code(fact)} is false")] * (
            sort is f.Sort.BOOLEAN
        )
    return found


def unknown_words(tokens: Tokens, scope: Scope, value: Tokens = (), could_be_dropped: Tokens = ()) -> Doubt:
    """For words that narrow a rule. `value` is the part that could be what an argument holds."""
    options = [(score, meaning(tokens, condition)) for score, condition in _conditions_like(tokens, scope)]
    texts = [each for each in _slots_in_reach(scope) if each.is_text and not each.choices]
    is_a_name = any(
        each.kind in LITERALS
        or not each.text[1:].islower()
        or not each.text.isalpha()
        or not is_common_word(each.word)
        for each in value
    )
    for rank, slot in enumerate(
        ranked_slots(tokens, (each for each in texts if is_a_name or not each.is_identifier), scope)[
            : 5 if is_a_name else 1
        ]
        if value
        else ()
    ):
        relation = "mentions" if slot.is_called("prose") or slot.kind == "sql" else "is"
        score = (2.5 if is_a_name else 1.2) - 0.15 * rank - 0.7 * slot.is_called("prose")
        options.append((score, meaning(tokens, f"{code(slot.path)} {relation} {literal_of(value)}")))
    if could_be_dropped:
        options.append((1.9 - is_a_name, Edit("It narrows nothing: leave it out", replaces=could_be_dropped)))
    names = [
        *(each.name for each in _slots_in_reach(scope)),
        *scope.vocabulary.facts,
        *(choice for each in scope.peer_slots for choice in each.choices),
    ]
    fact = "_".join(
        lexicon.without_empty(
            each.word for each in tokens if each.kind == "WORD" and lexicon.is_content(each.word)
        )
    )
    declared = [
        Edit(f"The app will say, as the fact {code(fact)}", adds=f"Facts: {fact}.")
    ] * fact.isidentifier()
    edits = chain(
        respellings(value or tokens, names),
        (edit for _, edit in sorted(options, key=lambda each: -each[0])[:10]),
        declared,
    )
    return Doubt(f"nothing shows what '{written(tokens)}' stands for", tokens, tuple(dict.fromkeys(edits)))


def which_argument(tokens: Tokens, slots: Iterable[Slot], scope: Scope) -> Doubt:
    """For a noun that should name an argument."""
    ranked = ranked_slots(tokens, slots, scope)[:7]
    names = [
        *(each.name for each in ranked),
        *scope.vocabulary.facts,
        *(each.name for each in scope.vocabulary.values.values()),
    ]
    edits = (
        Edit(f"It is {code(each.path)}", adds=f"{quoted(said(tokens))} means {code(each.path)}.")
        for each in ranked
    )
    message = f"'{said(tokens)}' is not plainly one argument, fact or defined name"
    return Doubt(message, tokens, (*respellings(tokens, names), *edits))


def unknown_value(tokens: Tokens, scope: Scope) -> Doubt:
    return which_argument(tokens, _slots_in_reach(scope), scope)


def which_holder(value: Tokens, slots: Iterable[Slot], scope: Scope) -> Doubt:
    """For a value that several arguments could hold."""
    edits = (
        meaning(value, f"{code(each.path)} is {literal_of(value)}")
        for each in ranked_slots(value, slots, scope)[:6]
    )
    return Doubt(f"several arguments could hold '{said(value)}'", value, tuple(edits))


def could_be_a_class(tokens: Tokens) -> Doubt:
    text = said(tokens)
    hint = f"if it is a class of things, list them: '{text[0].upper()}{text[1:]} means ...'"
    edit = Edit("Only that very word counts", replaces=tokens, by=code(text), is_literal=True)
    return Doubt(
        f"a search finds the word '{text}', and not the things that it stands for", tokens, (edit,), hint
    )


def could_be_a_text(tokens: Tokens) -> Doubt:
    edit = Edit(
        "It is that very word, in any argument",
        replaces=tokens,
        by=f"the word {code(said(tokens))}",
        is_literal=True,
    )
    return Doubt("", tokens, (edit,))


def call_of(act: Act) -> str:
    if act.slot is None or act.source == "argument":
        return code(act.tool)
    value = (
        act.when.right.value
        if isinstance(act.when, f.Compare) and isinstance(act.when.right, f.Const)
        else None
    )
    return f"{code(act.tool)} with {code(act.slot.path)} {'true' if value is None else quoted(value)}"


def _base_form(verb: Token) -> str:
    return verb.word if is_verb(verb.word) else lemma(verb.word)


def opening(event: n.Event, noun: Tokens) -> str:
    """Of a sentence that says which tools an event is about."""
    if not event.verb:
        return f"{quoted(said(noun))} means"
    is_plain = all(each.kind == "WORD" and each.text.islower() for each in noun) and len(noun) == 1
    return " ".join(("To", *map(_base_form, event.verb), *[said(noun)] * is_plain, "means"))


def ranked_tools(
    verb: Lemmas, noun: Lemmas, tools: Iterable[Description], around: Lemmas = ()
) -> list[tuple[float, Act]]:
    wanted_classes = {name for word in verb for name in classes_of(word, "general") | classes_of(word)}
    scored = []
    for tool in tools:
        slots = [word for slot in tool.slots for word in slot.words]
        described = lemmas_of(tool.tool.description[:400])
        score = (
            3 * likeness(noun, tool.words)
            + 1.5 * likeness(noun, tool.summary)
            + likeness(noun, slots)
            + 0.5 * likeness(noun, described)
        )
        score += (
            3 * likeness(verb, tool.words)
            + 2 * likeness(verb, tool.summary)
            + 0.5 * likeness(verb, described)
        )
        score += 0.7 * likeness(around, [*slots, *tool.words]) + 1.2 * bool(wanted_classes & tool.classes)
        score -= 1.5 * (tool.only_reads != ("read" in wanted_classes)) + 0.05 * len(tool.words)
        scored.append((score, Act(tool.name, "")))
        own = (act for act in tool.acts if act.source in ("value", "flag"))
        scored += [(score + 5 * like, act) for act in own if (like := likeness((*verb, *noun), (act.verb,)))]
    return sorted(scored, key=lambda each: -each[0])


def tool_groups(ranked: Sequence[tuple[float, Act]]) -> Iterator[list[Act]]:
    """The likeliest tool, those nearly as likely together, and then the others singly."""
    acts = [act for _, act in ranked]
    yield acts[:1]
    for share in (0.8, 0.55):
        close = {act.tool: act for score, act in reversed(ranked[:8]) if score >= share * ranked[0][0] > 0}
        yield list(reversed(close.values()))
    yield from ([act] for act in acts[1:6])


def unknown_action(event: n.Event, noun: Tokens, scope: Scope, among: Sequence[Description] = ()) -> Doubt:
    """For a verb that no tool has, or an object that none of its tools acts on."""
    verb, vocabulary = lemmas_in(event.verb), scope.vocabulary
    around = tuple(word for word in _content(event.tokens) if word not in (*verb, *lemmas_in(noun)))
    ranked = ranked_tools(verb, _content(noun), dict.fromkeys(among) or vocabulary.described.values(), around)
    groups = [group for group in tool_groups(ranked) if group] if ranked else []
    is_plain = all(each.kind == "WORD" for each in noun)
    edits = list(respellings(event.verb[:1], vocabulary.acts)) if event.verb else []
    for group in groups:
        calls = " or ".join(map(call_of, group))
        if event.verb:
            named = " ".join((*map(_base_form, event.verb), *[said(noun)] * bool(noun and is_plain)))
            edits.append(Edit(f"It means {calls}", adds=f"To {named} means {calls}."))
        elif noun and all(act.slot is None for act in group):
            edits.append(Edit(f"It means calls of {calls}", adds=f"{quoted(said(noun))} means {calls}."))
    tokens = (*event.verb, *noun)
    return Doubt(
        f"'{said(tokens)}' is not plainly what any tool does", event.verb or noun, tuple(dict.fromkeys(edits))
    )


def together(*doubts: Doubt) -> Doubt:
    """One question with the answers of all, taken in turn."""
    longest = max(len(each.edits) for each in doubts)
    edits = (each.edits[at] for at in range(longest) for each in doubts if at < len(each.edits))
    return Doubt(doubts[0].message, doubts[0].tokens, tuple(islice(dict.fromkeys(edits), 16)), doubts[0].hint)


def units_like(measure: str) -> list[str]:
    return [words.split()[0] for words in table(f"units.{measure}")]


def is_person(words: Lemmas) -> bool:
    return not (listed("nouns.people") | listed("nouns.anyone")).isdisjoint(words[-1:])


def unknown_person(tokens: Tokens, scope: Scope) -> Doubt:
    facts = sorted(
        (name for name, sort in scope.vocabulary.facts.items() if sort is f.Sort.BOOLEAN),
        key=lambda name: -likeness(_content(tokens), scope.vocabulary.fact_words[name]),
    )
    own = "_".join(("is", *_content(tokens)))
    edits = [
        *(meaning(tokens, f"{code(name)} is true") for name in facts[:3]),
        Edit(f"The app will say, as the fact {code(own)}", adds=f"Facts: {own}."),
    ]
    edits.append(Edit("It is the agent itself", replaces=tokens, by="agent"))
    return Doubt(f"no fact says whether the user is one of '{written(tokens)}'", tokens, tuple(edits))
