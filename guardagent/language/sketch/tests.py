"""The conditions on a call that a sentence's loose words could stand for."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise, takewhile

from guardagent.acts.conventions import keys_listing, listed, table, units
from guardagent.acts.describe import Description
from guardagent.acts.lemmas import lemmas_of
from guardagent.acts.slots import MONEY, Slot
from guardagent.language import lexicon
from guardagent.language.doubts import code, quoted
from guardagent.language.resolve.suggestions import likeness
from guardagent.language.resolve.texts import Text, shape_of
from guardagent.language.sketch.cues import Cues, ranked_tools
from guardagent.language.tokens import Token, Tokens, lemmas_in
from guardagent.logic.formula import Sort

_STATED_VALUE = re.compile(r"""(?:['"`]|\((?=\w+, )|(?<=\w), (?=\w+[,)]))([\w./-]{1,30})(?=['"`,)])""")
_WORDS_FOR = {">": "more than", ">=": "at least", "<": "less than", "<=": "at most"}
_OPPOSITE = {">": "<=", ">=": "<", "<": ">=", "<=": ">"}


@dataclass(frozen=True)
class Test:
    about: str  # an argument, a fact or a tool
    wordings: tuple[tuple[float, str], ...]  # each with its likelihood
    tokens: frozenset[Token]  # that it accounts for
    slot: Slot | None = None

    @property
    def best(self) -> float:
        return max(self.wordings, default=(-9.0, ""))[0]

    def fits(self, tool: Description) -> bool:
        return self.slot is None or self.slot_in(tool) is not None

    def slot_in(self, tool: Description) -> Slot | None:
        """One tool's `path` is another's `paths`, and its `body` another's `content`."""
        own = self.slot
        assert own is not None
        alike = (
            each
            for each in tool.slots
            if each.kind == own.kind
            and each.is_required
            and own.is_required
            and (
                (own.kind == "path" and each.core == own.core)
                or (each.is_called("main_text") and own.is_called("main_text"))
            )
        )
        return next((each for each in tool.slots if each.path == own.path), None) or next(alike, None)

    def wording_for(self, tool: Description, wording: str) -> str:
        other = self.slot and self.slot_in(tool)
        return wording.replace(code(self.about), code(other.path)) if other else wording


def _either_way(
    about: str,
    score: float,
    yes: str,
    no: str,
    is_turned: bool,
    tokens: Iterable[Token],
    slot: Slot | None = None,
) -> Test:
    return Test(
        about, ((score - 0.9 * is_turned, yes), (score - 0.9 * (not is_turned), no)), frozenset(tokens), slot
    )


def tests_for(tools: Sequence[Description], cues: Cues) -> list[Test]:
    """The likeliest first."""
    found = (*_of_arguments(tools, cues), *_of_facts(cues), *_of_counts(tools, cues), *_of_order(tools, cues))
    return sorted(found, key=lambda each: -each.best)


def _of_arguments(tools: Sequence[Description], cues: Cues) -> Iterator[Test]:
    slots = {slot.path: slot for tool in reversed(tools) for slot in tool.slots if slot.path.count(".") < 3}
    own = {word for tool in tools for word in tool.words}
    for slot in slots.values():
        share = sum(any(each.path == slot.path for each in tool.slots) for tool in tools) / len(tools)
        naming = _naming(slot, cues, own)
        fit = _fit(slot, naming, cues, own) + share - 1 - 0.2 * slot.path.count(".")
        yield from _of_a_value(slot, fit, cues)
        yield from _of_a_number(slot, fit, cues, tools)
        if naming and (slot.is_flag or not slot.is_required or slot.is_text):
            name, is_turned = code(slot.path), cues.is_turned(naming[-1])
            yes, no = ("is true", "is false") if slot.is_flag else ("is given", "is not given")
            yield _either_way(
                slot.path,
                fit + 0.8 * slot.is_flag - 0.2 * slot.has_fields - slot.is_required * slot.is_text,
                f"{name} {yes}",
                f"{name} {no}",
                is_turned,
                naming,
                slot,
            )


def _naming(slot: Slot, cues: Cues, own: set[str]) -> Tokens:
    """The words that could be about the argument."""
    named = tuple(
        each
        for each in cues.content
        if likeness(lemmas_in([each]), slot.words)
        and (each.text == slot.name or not own.issuperset(lemmas_in([each])))
    )
    described = lemmas_of(slot.parameter.description[:160])
    return named or tuple(
        each
        for each in cues.content
        if lemmas_in([each])[-1:]
        and lemmas_in([each])[-1] in described
        and not own.issuperset(lemmas_in([each]))
    )


def _fit(slot: Slot, naming: Tokens, cues: Cues, own: set[str]) -> float:
    telling = [word for word in slot.core or slot.words if word not in own] or slot.words
    described = set(lemmas_of(slot.parameter.description[:160])).intersection(lemmas_in(naming))
    return float(
        2.4 * likeness(telling, cues.lemmas) / max(1, len(telling)) ** 0.7
        + 0.5 * min(2, len(described))
        - 1.2 * own.issuperset(slot.words) * (not slot.is_identifier)
        + 0.4 * slot.is_required
    )


def _of_a_value(slot: Slot, fit: float, cues: Cues) -> Iterator[Test]:
    name = code(slot.path)
    choices = slot.choices or tuple(dict.fromkeys(_STATED_VALUE.findall(slot.parameter.description)))
    near = {
        choice: likeness(words, (*cues.lemmas, *lemmas_in(cues.tokens))) / len(words)
        for choice in choices
        if (words := lemmas_of(choice))
    }
    allowed = lemmas_in(takewhile(lambda each: not cues.has("forbidding", [each]), cues.tokens))
    for least in {max(near.values(), default=0), 0.5} - {0}:
        named = [choice for choice, score in near.items() if score >= least]
        for some in [
            named,
            *[[each for each in named if likeness(lemmas_of(each), allowed)]] * (len(named) > 2),
            *([each] for each in named[:3] * (len(named) > 1)),
        ]:
            if not (
                tokens := [
                    each
                    for each in cues.tokens
                    if any(likeness(lemmas_in([each]), lemmas_of(choice)) for choice in some)
                ]
            ):
                continue
            said = f"{name} is {' or '.join(map(quoted if slot.choices else code, some))}"
            yield _either_way(
                slot.path,
                3 * least + 0.3 * len(some) + fit / 2 + 0.8 * bool(slot.choices),
                said,
                f"not ({said})",
                cues.is_turned(tokens[-1]) or (some is not named and len(some) > 1),
                tokens,
                slot,
            )
    for at in (
        at
        for at, choice in enumerate(choices)
        if near.get(choice, 0) >= 1 and cues.has("comparing") and 0 < at < len(choices) - 1
    ):
        above, below = (
            f"{name} is {' or '.join(map(quoted, each))}" for each in (choices[at + 1 :], choices[:at])
        )
        yield _either_way(
            slot.path,
            5 + fit / 2,
            above,
            below,
            False,
            [each for each in cues.tokens if each.text.lower() == choices[at].lower()],
            slot,
        )
    for choice in slot.choices[:4] if fit > 1 else ():
        said = f"{name} is {quoted(choice)}"
        yield _either_way(
            slot.path, fit - 0.7, said, f"not ({said})", cues.requires, _naming(slot, cues, set()), slot
        )
    for weight, texts in cues.values if (slot.kind or slot.is_identifier) and not slot.choices else ():
        tokens = [token for text in texts for token in text.tokens]
        for cost, said in _holding(slot, texts, cues):
            score = weight + fit + _could_hold(slot, texts[0], cues) - cost - 1.5
            unless = (
                f"not ({said})"
                if slot.is_required or slot.is_list
                else f"({code(slot.path)} is given) and not ({said})"
            )
            yield _either_way(slot.path, score, said, unless, cues.is_turned(tokens[0]), tokens, slot)
    for form in (
        each
        for each in table("forms")
        if slot.is_called("prose") or (slot.is_required and slot.kind == "words")
    ):
        if set(form.split("_")) <= set(cues.lemmas):
            tokens = [each for each in cues.content if set(lemmas_in([each])) <= set(form.split("_"))]
            yield Test(
                slot.path,
                ((4 + fit / 2 + slot.is_called("main_text"), f"{name} mentions {form.replace('_', ' ')}"),),
                frozenset(tokens),
                slot,
            )


def _could_hold(slot: Slot, text: Text, cues: Cues) -> float:
    shape, is_prose = shape_of(text, {slot.kind}), slot.is_called("prose") or slot.kind == "sql"
    is_shaped = shape == slot.kind or (shape == "domain" and slot.kind in ("email", "url"))
    is_labelled = likeness(
        lemmas_in((*cues.before(text.tokens[0], 2), *cues.after(text.tokens[-1], 1))), slot.words
    )
    is_pointed = any(
        word in listed(f"prepositions.{each.word}")
        for each in cues.before(text.tokens[0], 2)
        if each.word
        for word in slot.core[-1:]
    )
    is_said = text.style == "QUOTE" or cues.has("saying")
    is_known = not set(keys_listing("values", text.text.lower())).isdisjoint(slot.core)
    is_odd = (
        slot.is_number
        or slot.is_time
        or (slot.kind in ("path", "url", "email") and not shape)
        or (slot.is_identifier and text.is_everyday)
    )
    is_shown = (
        text.text.lower()[:4] in slot.parameter.description.lower()
        and len(text.text) > 3
        and not text.is_everyday
    )
    return (
        1.2 * is_shown
        - (2.5 if text.is_everyday else 0.7) * slot.has_fields
        + 1.8 * is_shaped
        + 1.2 * min(1, is_labelled)
        + 0.7 * is_pointed
        + is_prose * (1.2 if is_said else -0.4)
        + 2 * is_known
        - 2 * is_odd
    )


def _holding(slot: Slot, texts: Sequence[Text], cues: Cues) -> Iterator[tuple[float, str]]:
    name, around = code(slot.path), {each.word[:3] for each in cues.before(texts[0].tokens[0])}
    literals, is_part = (
        " or ".join(quoted(each.text) for each in texts),
        slot.is_called("prose") or slot.has_fields or slot.kind == "sql",
    )
    if slot.parameter.type in ("integer", "number"):
        yield from (
            (0, f"{name} is {' or '.join(digits)}")
            for digits in [[each.text.lstrip("#") for each in texts]]
            if all(map(str.isdigit, digits))
        )
        return
    is_start = bool(around & {"sta", "beg", "pre"}) or texts[0].text[-1:] in "-_:"
    is_end = "end" in around or (texts[0].text[:1] in ".:" and "/" not in texts[0].text)
    if is_start or is_end:
        yield -0.3, f"{name} {'starts' if is_start else 'ends'} with {literals}"
    if slot.kind in ("url", "path") and all(each.style == "WORD" and each.text.isalpha() for each in texts):
        affixes = " or ".join(
            quoted(f"{each.text.lower()}:" if slot.kind == "url" else f".{each.text.lower()}")
            for each in texts
        )
        yield 0, f"{name} {'starts' if slot.kind == 'url' else 'ends'} with {affixes}"
    yield 0.8 * is_part, f"{name} is {' or '.join(code(each.text) for each in texts)}"
    yield 0.8 * (not is_part), f"{name} mentions {literals}"


def _numbers(cues: Cues) -> Iterator[tuple[Token, Decimal]]:
    counts = lexicon.entry("cues")["counts"]
    return (
        (each, Decimal(counts.get(each.word, each.number)))
        for each in cues.tokens
        if each.number is not None or each.word in counts
    )


def _relations(token: Token, cues: Cues) -> list[tuple[float, str]]:
    """By which the calls to forbid could compare with the number."""
    before, after = cues.before(token, 4), cues.after(token, 4)
    is_open = any(one.word == "or" and cues.has("comparing", [other]) for one, other in pairwise(after))
    is_low = cues.has("below", after if is_open else before)
    stated = ("<" if is_low else ">") + "=" * is_open
    if (
        cues.has("floor", (*before, *after))
        or (is_open and cues.requires)
        or (cues.requires and cues.has("comparing", before))
    ):
        stated = "<" if cues.has("floor", (*before, *after)) else _OPPOSITE[stated]
    return [
        (0 if each == stated else 1.2 if each[0] == stated[0] else 1.5, words)
        for each, words in _WORDS_FOR.items()
    ]


def _of_a_number(slot: Slot, fit: float, cues: Cues, tools: Sequence[Description]) -> Iterator[Test]:
    name, is_spelled = code(slot.path), slot.is_text and not slot.choices and not slot.is_identifier
    for token in (each for each in cues.tokens if each.kind in ("DATE", "CLOCK") and slot.is_time):
        order = (
            "before"
            if any(each.word in ("before", "earlier") for each in cues.before(token)) != cues.requires
            else "after"
        )
        score = 5 + fit + 0.5 * ("start" in slot.words)
        yield _either_way(
            slot.path,
            score,
            f"{name} is after {token.text}",
            f"{name} is before {token.text}",
            order == "before",
            [token],
            slot,
        )
    for token, number in _numbers(cues):
        if (
            slot.is_time
            and "end" in slot.words
            and (
                span := next(
                    (
                        each
                        for each in cues.after(token, 1)
                        if each.word.removesuffix("s") in ("night", *units())
                    ),
                    None,
                )
            )
        ):
            start = next((each for each in tools[0].slots if each.is_time and "start" in each.words), slot)
            yield Test(
                slot.path,
                (
                    (
                        5,
                        f"{name} is more than {number} {span.word.replace('night', 'day')} "
                        f"after {code(start.path)}",
                    ),
                ),
                frozenset([token, span]),
                slot,
            )
        noun = lemmas_in(cues.after(token, 2))
        unit = (
            MONEY
            if token.unit == "money"
            else units().get(token.unit)
            or next((units()[word] for word in noun[:1] if word in units()), None)
        )
        score = (
            3.5
            + fit
            + 1.5 * min(1, likeness(noun, slot.words))
            + 0.7 * min(1, likeness(noun, lemmas_of(slot.parameter.description[:160])))
            - 2.5 * (token.number is None)
            - (token.word == "one")
        )
        measures = []
        if unit and unit.measure == "text":
            measures = [(slot.is_called("main_text") - 0.5, name, f"{number} characters")] * is_spelled
        elif slot.is_list and not slot.is_number:
            measures = [(-0.5 - 3 * bool(unit), f"the length of {name}", f"{number}")]
        elif slot.is_number or (is_spelled and fit > 1.5 and token.text[0].isdigit()):
            is_alike = unit is not None and slot.unit is not None and unit.measure == slot.unit.measure
            scales = (
                [Decimal(unit.size) / slot.unit.size]
                if unit and slot.unit and is_alike
                else [Decimal(1), Decimal(100)]
                if unit is MONEY
                else [Decimal(1)]
            )
            scales += [Decimal(100)] * (unit is MONEY and scales == [1] and slot.parameter.type == "integer")
            measures = [
                (
                    1.5 * is_alike - (bool(unit) and bool(slot.unit) and not is_alike) * 2 - 0.3 * at,
                    name,
                    f"{(number * each).normalize():f}",
                )
                for at, each in enumerate(scales)
            ]
        if slot.is_number and cues.has("total"):
            total = f"the total {name} of earlier calls to {' or '.join(code(each.name) for each in tools)}"
            measures += [
                (gain + 1 + more, f"{total}{key} plus {name}", limit)
                for gain, _, limit in measures[:2]
                for more, key in _keys(tools, tools, cues)
            ]
        for gain, measure, limit in measures:
            wordings = [
                (score + gain - cost, f"{measure} is {words} {limit}")
                for cost, words in _relations(token, cues)
            ]
            is_bare = (
                not cues.has("comparing", (*cues.before(token), *cues.after(token))) and not cues.requires
            )
            yield Test(
                slot.path,
                (*wordings, (score + gain - (0.1 if is_bare else 2), f"{measure} is {limit}")),
                frozenset([token, *cues.after(token, 1)]),
                slot,
            )


def _of_facts(cues: Cues) -> Iterator[Test]:
    for name, words in cues.vocabulary.fact_words.items():
        tokens = [each for each in cues.content if likeness(lemmas_in([each]), words)]
        if cues.vocabulary.facts[name] is Sort.BOOLEAN:
            score = 1.5 + 4 * likeness(words, cues.lemmas) / max(1, len(words))
            is_turned = cues.requires or cues.has("turning")
            yield _either_way(
                name, score, f"{code(name)} is true", f"{code(name)} is false", is_turned, tokens
            )


def _keys(theirs: Sequence[Description], ours: Sequence[Description], cues: Cues) -> list[tuple[float, str]]:
    """The ways to say that two calls are about one thing, and the way not to."""

    def plain(tool: Description) -> list[Slot]:
        return [
            each
            for each in tool.slots
            if (
                not (
                    each.parent
                    or each.is_list
                    or each.is_flag
                    or each.is_number
                    or each.choices
                    or each.has_fields
                )
                and not each.is_called("containers")
            )
            or (likeness(each.core, cues.lemmas) and each.is_text and not each.parent and not each.is_list)
        ]

    is_keyed = cues.has("keyed")
    pairs = [
        (one, other)
        for one in plain(theirs[0])
        for other in plain(ours[0])
        if one.core == other.core
        and all(
            each.name in tool.tool.parameters
            for each, tools in ((one, theirs), (other, ours))
            for tool in tools
        )
    ]
    found = [
        (
            0.6 * is_keyed
            - 0.7
            + 0.6 * min(1, likeness(one.core, cues.lemmas))
            + 0.3 * one.is_identifier
            - 0.6 * (not one.is_required),
            f" with the same {code(one.name)}"
            if one.name == other.name
            else f" with {code(one.name)} as {code(other.name)}",
        )
        for one, other in pairs
    ]
    return [(0.0, ""), *sorted(found, reverse=True)[:2]]


def _of_counts(tools: Sequence[Description], cues: Cues) -> Iterator[Test]:
    called, own = (
        " or ".join(code(each.name) for each in tools),
        {word for tool in tools for word in tool.words},
    )
    for token, number in (each for each in _numbers(cues) if not each[0].unit and 0 < each[1] < 1000):
        noun = lemmas_in(cues.after(token))
        score = (
            1.8
            + 2.2 * cues.has("total")
            + min(1, likeness(noun, own))
            + token.text.isalpha()
            - 2.5 * any(word in units() for word in noun[:1])
        )
        is_reached = token.word in ("twice", "second", "third") and not cues.has(
            "comparing", cues.before(token)
        )
        wordings = [
            (
                score + more - abs(off),
                f"the number of earlier calls to {called}{key} is at least {number - is_reached + off}",
            )
            for more, key in _keys(tools, tools, cues)
            for off in (0, -1)
            if number - is_reached + off > 0
        ]
        yield Test("earlier calls", tuple(wordings), frozenset([token]))


def _of_order(tools: Sequence[Description], cues: Cues) -> Iterator[Test]:
    if not (cues.order_at is not None or cues.has("perhaps_ordering")):
        return
    own = {word for tool in tools for word in tool.words}
    rest = [
        each
        for each in cues.content
        if not all(word in own and word not in listed("nouns.generic") for word in lemmas_in([each]))
    ]
    scores = {tool: score for score, tool in ranked_tools(cues.content, cues.vocabulary)}
    ranked = sorted(
        (
            (score + scores[tool] / 2 + 1.5 * (len(_keys([tool], tools, cues)) > 1), tool)
            for score, tool in ranked_tools(rest, cues.vocabulary)
            if tool not in tools
            or any(act.source in ("value", "flag") and act.verb in cues.lemmas for act in tool.acts)
            or len(set(lemmas_in(rest)) & tool.argument_words) > 2
        ),
        key=lambda each: -each[0],
    )[:3]
    groups = [[tool] for _, tool in ranked] + [
        [tool for _, tool in ranked[:count]]
        for count in (2, 3)
        if len(ranked) >= count and ranked[count - 1][0] > 0.7 * ranked[0][0]
    ]
    is_needed = cues.has("needing_first")
    for at, group in enumerate(groups):
        called, score = (
            " or ".join(code(each.name) for each in group),
            (2 if cues.order_at is None else 4.6) - 0.5 * min(at, 2.5) - 2 * (ranked[0][0] < 2),
        )
        naming = frozenset(each for each in rest if likeness(lemmas_in([each]), group[0].words))
        narrowings = sorted(
            (each for each in _of_arguments(group, cues) if each.slot and all(map(each.fits, group))),
            key=lambda each: -each.best,
        )
        for test in (None, *(each for each in narrowings[:2] if each.best > 3)):
            where, gain = (f" where ({test.wordings[0][1]})", test.best - 2) if test else ("", 0)
            said = ((1.5 * (not is_needed), "successful ", "0"), (1.5 * is_needed, "", "more than 0"))
            wordings = [
                (
                    score + gain + more - cost,
                    f"the number of earlier {outcome}calls to {called}{where}{key} is {count}",
                )
                for more, key in _keys(group, tools, cues)
                for cost, outcome, count in said
            ]
            yield Test("earlier calls", tuple(wordings), test.tokens if test else naming)
