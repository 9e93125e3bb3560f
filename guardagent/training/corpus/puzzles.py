"""Yes/no questions from the forms in puzzles.yaml, answered by the solver."""

import ast
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from guardagent.evaluation.questions import YES_NO
from guardagent.logic.formula import And, Compare, Const, Fact, Formula, Holds, Not, Or, Sort
from guardagent.logic.solver import solve
from guardagent.training.corpus.draw import Draw, sentences
from guardagent.training.corpus.subjects import Scene
from guardagent.training.example import Example, Family, asking

# Only the order of the amounts matters, and there is room between them.
_AMOUNTS = {"below": 0, "limit": 2, "above": 4}
_OPPOSITE_WEIGHT = 0.5  # of "Is it forbidden?" beside "Is it allowed?"
_UNSETTLED_WEIGHT = 0.3  # or "no" would mostly mean "nobody can tell"


@cache
def formula(text: str) -> Formula:
    """From Python's syntax, with ~, & and |, and >> for "implies"."""

    def read(node: ast.expr) -> Formula:
        match node:
            case ast.UnaryOp(operand=operand):
                return Not(read(operand))
            case ast.BinOp(left, ast.RShift(), right):
                return Or((Not(read(left)), read(right)))
            case ast.BinOp(left, operator, right):
                return (And if isinstance(operator, ast.BitAnd) else Or)((read(left), read(right)))
            case ast.Compare():
                name, relation, amount = ast.unparse(node).split()
                sides: list[Any] = [Fact(name, Sort.INTEGER), Const(_AMOUNTS[amount])]
                flipped: Any = relation.replace(">", "<")
                return Compare(flipped, *(sides if flipped == relation else reversed(sides)))
            case _:
                return Holds(Fact(ast.unparse(node)))

    return read(ast.parse(text, mode="eval").body)


@cache
def possible(*formulas: str) -> bool:
    status = solve([formula(text) for text in formulas if text], timeout_ms=60_000).status
    assert status != "unknown", "a few propositions are always decided"
    return status == "sat"


def follows(claim: str, *premises: str) -> bool:
    return not possible(*premises, f"~({claim})")


@dataclass(frozen=True)
class _Claim:
    meaning: str
    clause: str  # none if it can only be asked
    questions: Sequence[str]
    weight: float = 1.0


@dataclass(frozen=True)
class _Probe:
    claim: _Claim
    case: str
    yes: bool
    settled: bool  # if not, only "Does it follow?" has an answer

    @property
    def weight(self) -> float:
        return self.claim.weight * (1 if self.settled else _UNSETTLED_WEIGHT)


def puzzle(draw: Draw, form: Mapping[str, Any]) -> Family:
    """Two passages about one scene. Each gets as many questions that it answers with yes as with no."""
    scene, family = Scene(draw, form.get("same", {})), []
    meanings, wordings = zip(*form["passages"].items(), strict=True)
    for meaning in draw.choices(meanings, list(map(len, wordings)), k=2):
        passage = _padded(scene, scene.say(draw.pick(form["passages"][meaning])))
        probes = list(_probes(form, meaning))
        sides = [[probe for probe in probes if probe.yes == yes] for yes in (True, False)]
        for side in filter(None, sides):
            for probe in draw.choices(side, [probe.weight for probe in side], k=1 + all(sides)):
                family.append(_example(scene, form, passage, probe))
    return family


def _claims(claims: Sequence[str] | Mapping[str, Any]) -> Iterator[_Claim]:
    for meaning, said in claims.items() if isinstance(claims, Mapping) else zip(claims, claims, strict=True):
        if isinstance(said, str):
            yield _Claim(meaning, f"{{{said}.pos}}", [f"{{{said}.ask}}"])
            yield _Claim(f"~{meaning}", f"{{{said}.neg}}", [f"{{{said}.ask_neg}}"], _OPPOSITE_WEIGHT)
        else:
            yield _Claim(meaning, said[0], said[1:])


def _probes(form: Mapping[str, Any], passage: str) -> Iterator[_Probe]:
    given, doubt = form.get("given", ""), form.get("doubt")
    for case in form.get("cases", [""]):
        known = passage, given, case
        if (case and not _letters(case) & _letters(passage)) or not possible(*known):
            continue
        for claim in _claims(form["claims"]):
            letters = _letters(claim.meaning)
            if not letters & _letters(f"{passage} {given}") or letters == _letters(case):
                continue
            can_hold, must_hold = possible(*known, claim.meaning), follows(claim.meaning, *known)
            cautious = doubt == "refuse" and not claim.meaning.startswith("~")
            settled = must_hold or not can_hold or cautious or doubt == "possible"
            if settled or (claim.clause and not doubt):
                yield _Probe(claim, case, can_hold if doubt == "possible" else must_hold, settled)


@cache
def _letters(meaning: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", meaning))


def _padded(scene: Scene, passage: str) -> str:
    """Adds red herrings, and distance between the rule and the question."""
    draw = scene.draw
    before = [draw.word("asides")] * draw.chance(0.1)
    after = [draw.word("asides") for _ in range(draw.choices([0, 1, 2, 4, 8, 14], [72, 8, 6, 6, 5, 3])[0])]
    if draw.chance(0.12):
        draw.choice([before, after]).append(scene.say("<{aside.pos}|{aside.neg}>."))
    return " ".join([*before, passage, *after])


def _example(scene: Scene, form: Mapping[str, Any], passage: str, probe: _Probe) -> Example:
    draw, claim, yes = scene.draw, probe.claim, probe.yes
    case = scene.say(draw.pick(form["cases"][probe.case])) if probe.case else ""
    clause = scene.say(claim.clause)
    if case and clause and not form.get("doubt") and draw.chance(form.get("supposed", 0.15)):
        question, case = draw.phrase("supposing", case=case, claim=clause), ""
    elif clause and (not probe.settled or draw.chance(0.17)):
        question = draw.phrase("certain", claim=clause)
    elif clause and (not claim.questions or draw.chance(0.08)):
        question = draw.phrase("direct", claim=clause)
    else:
        asked = draw.choice(claim.questions)
        yes ^= asked.startswith("!")
        question = scene.say(f"{asked.removeprefix('!')}{form.get('when', '')}?")
        question = question if ". " in question else draw.phrase("prefacing") + question
    fact, gap = scene.say("{known}") + case + "." if case else "", draw.choice("\n\n\n ")
    text = f"{passage}{gap}{fact} {question}" if draw.chance(0.4) else f"{passage} {fact}{gap}{question}"
    return _answered(draw, sentences(re.sub(r" *\n *", "\n", text)), yes, probe)


def _answered(draw: Draw, text: str, yes: bool, probe: _Probe) -> Example:
    """The answer comes first, and any reason after it."""
    right, wrong = ("Yes", "No") if yes else ("No", "Yes")
    if draw.chance(0.88):
        return asking(f"{text}\n{YES_NO}", right, wrong)
    if draw.chance(0.5):
        return asking(text, f"{right}.", f"{wrong}.")
    reason = (
        "That fits what was said."
        if yes
        else f"That {'is ruled out' if probe.settled else 'does not follow'}."
    )
    return asking(f"{text}\nAnswer yes or no, and say why.", f"{right}. {reason}", f"{wrong}.")
