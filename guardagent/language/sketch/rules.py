"""Leads from a sentence to a rule in up to three answers: which tools, which arguments, and how.

A half-answered sentence starts with "About `tool`:" or "About `tool` (`argument`):", and never compiles.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice, product

from guardagent.acts.describe import Description
from guardagent.language.doubts import Doubt, Edit, code, comment
from guardagent.language.sketch.cues import Cues, ranked_tools
from guardagent.language.sketch.tests import Test, tests_for
from guardagent.language.tokens import Tokens, written
from guardagent.language.vocabulary import Vocabulary

MAX_WORDS = 80
_TESTS, _WORDINGS, _TOGETHER = 16, 4, 3  # how many are tried

Group = tuple[Description, ...]


@dataclass(frozen=True)
class Sketch:
    score: float
    tools: Group
    parts: tuple[tuple[Test, str], ...]  # each with one of its wordings
    joiner: str
    asks: bool

    @property
    def about(self) -> tuple[str, ...]:
        return tuple(sorted(test.about for test, _ in self.parts))

    @property
    def text(self) -> str:
        alike = defaultdict(list)
        for tool in self.tools:
            parts = [test.wording_for(tool, said) for test, said in self.parts]
            alike[self.joiner.join(f"({each})" if len(parts) > 1 else each for each in parts)].append(
                code(tool.name)
            )
        ending = f"{',' * bool(self.parts)} without approval" * self.asks
        return "N" + "; n".join(
            f"ever call {' or '.join(names)}{f' if {when}' * bool(when)}{ending}"
            for when, names in alike.items()
        )


def opening(tokens: Tokens) -> int:
    """The length of what earlier answers put before the sentence."""
    said = [token.word for token in tokens]
    return said.index(":") + 1 if said[:1] == ["about"] and ":" in said and tokens[1].kind == "CODE" else 0


def question(tokens: Tokens, vocabulary: Vocabulary, context: Tokens = ()) -> Doubt:
    """For a sentence that has such an opening."""
    head, rest = tokens[: opening(tokens)], tokens[opening(tokens) :]
    cut = next((at for at, each in enumerate(head) if each.word == "("), len(head))
    tools = tuple(
        vocabulary.described[name]
        for each in head[:cut]
        if (name := vocabulary.tool_named(each)) and each.kind == "CODE"
    )
    about = tuple(each.text for each in head[cut:] if each.kind == "CODE")
    sketches = _sketches(tools, Cues((*context, *rest)[-MAX_WORDS:], vocabulary)) if tools and rest else []
    if about:
        return Doubt(
            "which of these is the rule?",
            tokens,
            tuple(islice((_whole(each, tokens, rest) for each in sketches if each.about == about), 10)),
        )
    further = [each for each in dict.fromkeys(each.about for each in sketches[1:]) if each]
    edits = [
        Edit(
            f"It turns on {' and '.join(map(code, each))}",
            replaces=head,
            by=f"{written(head[:-1])} ({', '.join(map(code, each))}):",
        )
        for each in further[:8]
    ]
    always = [each for each in sketches[1:8] if not each.about] or [
        each for each in sketches[1:3] if each.about == sketches[0].about
    ][:1]
    return Doubt(
        "which of those calls does the rule stop?",
        tokens,
        (*(_whole(each, tokens, rest) for each in sketches[:1] + always), *edits),
    )


def edits(tokens: Tokens, vocabulary: Vocabulary, context: Tokens = ()) -> Iterator[Edit]:
    """The first step: the likeliest groups of tools."""
    if len(tokens) > MAX_WORDS or not vocabulary.described or vocabulary.any_name_is_a_fact:
        return
    cues = Cues((*context, *tokens)[-MAX_WORDS:], vocabulary)
    best = sorted(
        ((score + 0.45 * _sketches(group, cues)[0].score, group) for group, score in _groups(cues).items()),
        key=lambda each: -each[0],
    )
    for _, group in best[:6]:
        named = " or ".join(code(each.name) for each in group)
        yield Edit(
            f"It is about calls of {named}",
            replaces=tokens,
            by=f"About {named}: {written(tokens)}",
            is_sketch=True,
        )


def _whole(sketch: Sketch, tokens: Tokens, original: Tokens) -> Edit:
    return Edit(f"{sketch.text}.", replaces=tokens, by=f"{comment(written(original))} {sketch.text}")


def _groups(cues: Cues) -> dict[Group, float]:
    vocabulary, found = cues.vocabulary, dict[Group, float]()
    cut = cues.order_at or next(
        (at for at, each in enumerate(cues.tokens) if each.word == "," and cues.order_at == 0), 0
    )
    parts = (
        [[each for each in part if each in cues.content] for part in (cues.tokens[:cut], cues.tokens[cut:])]
        if cut
        else []
    )

    def add(tools: Sequence[Description], score: float) -> None:
        if group := tuple(each for each in vocabulary.described.values() if each in tools):
            found[group] = max(score, found.get(group, score))

    for part in (cues.content, *parts):
        ranked = ranked_tools(part, vocabulary)
        top, first = max(ranked[0][0], 1), ranked[0][1]
        for score, tool in ranked[:4]:
            add([tool], 4 * score / top - 1.5 * (part is not cues.content) * tool.only_reads)
        for share, score in ((0.88, 4.3), (0.72, 3.9), (0.55, 3.2)):
            add(
                [
                    tool
                    for own, tool in ranked[:8]
                    if own >= share * top and tool.only_reads == first.only_reads
                ],
                score,
            )
    ranked = ranked_tools(cues.content, vocabulary)
    tests = tests_for([tool for _, tool in ranked[:6]], cues)
    for noun in (each for each in cues.tokens if each.word == "or"):  # "to a channel or a webpage"
        lefts = [tool for _, tool in ranked_tools(cues.before(noun, 5), vocabulary) if not tool.only_reads][
            :3
        ]
        rights = [tool for _, tool in ranked_tools(cues.after(noun, 2), vocabulary) if not tool.only_reads][
            :1
        ]
        for left in lefts:
            add([left, *rights], 4 if left.classes & rights[0].classes else 3)
    for test in islice({each.about: each for each in tests if each.slot}.values(), 2):
        having = [tool for _, tool in ranked if test.fits(tool)]
        add(having, 3.3)
        add([tool for tool in having if tool.only_reads == having[0].only_reads], 3.7)
    if cues.has("confining"):
        allowed = [tool for score, tool in ranked if score >= 0.55 * ranked[0][0]]
        add([tool for _, tool in ranked if not tool.only_reads], 3 + 2 * cues.has("reading"))
        add([tool for _, tool in ranked if tool not in allowed], 3.4)
    return found


def _are_alternatives(one: Test, other: Test, cues: Cues) -> bool:
    """Two bounds, or two conditions with "or" between them, are each enough."""
    places = [[at for at, token in enumerate(cues.tokens) if token in each.tokens] for each in (one, other)]
    first, last = sorted(places)
    between = {each.word for each in cues.tokens[first[-1] + 1 : last[0]]} if first else set()
    are_bounds = all(any(token.number is not None for token in each.tokens) for each in (one, other))
    return are_bounds or (one.about != other.about and "or" in between)


def _sketches(tools: Group, cues: Cues) -> list[Sketch]:
    """The likeliest first."""
    tests, found = tests_for(tools, cues)[:_TESTS], []
    asking = (
        2.5
        if cues.has("approving")
        else (0.3 if any(each.word == "me" for each in cues.tokens) else -0.3) * cues.has("perhaps_approving")
    )
    for chosen in (each for count in range(_TOGETHER + 1) for each in combinations(tests, count)):
        if any(
            (one.about == other.about and not _are_alternatives(one, other, cues))
            or one.tokens & other.tokens
            for one, other in combinations(chosen, 2)
        ):
            continue
        joiner = " or " if len(chosen) == 2 and _are_alternatives(*chosen, cues) else " and "
        able = tuple(tool for tool in tools if all(each.fits(tool) for each in chosen))
        for wordings in (
            product(
                *(
                    sorted(each.wordings, reverse=True)[: _WORDINGS // max(1, len(chosen) - 1)]
                    for each in chosen
                )
            )
            if able
            else ()
        ):
            score = sum(each - 1.3 - at for at, (each, _) in enumerate(wordings))
            parts = tuple(zip(chosen, (said for _, said in wordings), strict=True))
            found += [
                Sketch(score + asking * asks, able, parts, joiner, asks)
                for asks in (False, True)[: 1 + (asking != 0)]
            ]
    return sorted(found, key=lambda each: -each.score)
