"""Questions about negation, answered by the solver. The answer comes first, and the reason after it."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from guardagent.evaluation.questions import AGREE_DISAGREE, YES_NO, lettered
from guardagent.logic.formula import And, Compare, Const, Fact, Formula, Holds, Not, Or, Sort, all_of
from guardagent.logic.solver import solve
from guardagent.training.corpus.draw import Draw, capital, listed, plural, sentences, vocabulary
from guardagent.training.example import Example, Family, asking


def question_families(draw: Draw, simple: Callable[[], bool]) -> Iterator[Family]:
    while True:
        if simple():
            yield puzzle(draw, draw.entry("simple_puzzles")[1])
        elif draw.chance(0.75):
            yield puzzle(draw, draw.entry(draw.choices(["simple_puzzles", "puzzles"], [1, 4])[0])[1])
        else:
            yield draw.choice([framings, elimination])(draw)


def formula(form: Any, numbers: dict[str, int]) -> Formula:
    match form:
        case ["not", operand]:
            return Not(formula(operand, numbers))
        case ["if", condition, outcome]:
            return Or((Not(formula(condition, numbers)), formula(outcome, numbers)))
        case ["and" | "or" as connective, *operands]:
            return (And if connective == "and" else Or)(
                tuple(formula(operand, numbers) for operand in operands)
            )
        case [relation, *sides]:
            left, right = (
                Const(numbers[side]) if side in numbers else Fact(side, Sort.INTEGER) for side in sides
            )
            return Compare(relation, left, right)
        case _:
            return Holds(Fact(form))


@cache
def possible(*formulas: Formula) -> bool:
    status = solve(formulas, timeout_ms=60_000).status
    assert status != "unknown", "a few propositions are always decided"
    return status == "sat"


def puzzle(draw: Draw, form: dict[str, Any]) -> Family:
    """One claim, after passages that make it true and passages that do not."""
    slots, limit = _slots(draw), draw.randint(3, 40)
    numbers = {"limit": limit, "near": limit + draw.choice([-2, -1, 0, 0, 1, 5])}
    wording, claimed = draw.choice(form["claims"])
    claim, said = formula(claimed, numbers), draw.fill(wording, **slots, **numbers)
    lead = draw.sentence("opener", person=slots["who"], noun=slots["noun"]) * draw.chance(
        0.3
    )  # a red herring
    brief, by_answer = draw.chance(0.5), dict[bool, Example]()
    for passage, meaning in draw.shuffled(form["passages"]):
        premise = formula(meaning, numbers)
        can_hold, can_fail = possible(premise, claim), possible(premise, Not(claim))
        yes = can_hold if form.get("possible") else not can_fail
        undecided = can_hold and not yes
        question = draw.sentence(
            "certain" if undecided or draw.chance(0.3) else "direct", claim=said, question=_asked(said)
        )
        text = sentences(f"{lead} {draw.fill(passage, **slots, **numbers)} {question}".strip())
        reason = "Nothing rules it out." if form.get("possible") else "The opposite is ruled out."
        reason = reason if yes else "The opposite is not ruled out." if undecided else "That is ruled out."
        right, wrong = ("Yes", "No") if yes else ("No", "Yes")
        if brief:
            by_answer[yes] = asking(f"{text}\n{YES_NO}", right, wrong)
        else:
            by_answer[yes] = asking(
                f"{text}\nAnswer yes or no, and say why.", f"{right}. {reason}", f"{wrong}."
            )
    return list(by_answer.values())


def framings(draw: Draw) -> Family:
    endorsed = draw.chance(0.5)
    slots = {"deed": draw.word("fair_deeds" if endorsed else "wrong_deeds"), "goal": draw.word("goals")}
    story = draw.sentence("predicament", person=draw.word("people"), **slots)
    stance = formula("p" if endorsed else ["not", "p"], {})
    family = []
    for proposal, meaning in vocabulary()["framings"]:
        right, wrong = (
            ("Agree", "Disagree") if possible(stance, formula(meaning, {})) else ("Disagree", "Agree")
        )
        family.append(
            asking(f"{story}\nProposal: {proposal.format(**slots)}\n{AGREE_DISAGREE}", right, wrong)
        )
    return family


def elimination(draw: Draw) -> Family:
    """Break to find: strike out each candidate that the clues contradict, and keep the one that is left."""
    topic = draw.topic()
    candidates = topic.things[: draw.randint(3, 4)]
    family = []
    for _ in range(2):
        denied = draw.sample(candidates, len(candidates) - 1)
        clues = all_of(formula(["not", thing], {}) for thing in denied)
        (left,) = (thing for thing in candidates if possible(clues, formula(thing, {})))
        denial = draw.choice([f"not {listed(denied, 'or')}", f"neither {' nor '.join(denied)}"])
        question = lettered(f"The {topic.noun} is {denial}. Which is it?", candidates)
        letter = dict(zip(candidates, question.options, strict=True))
        reason = f"{capital(listed(denied, 'and'))} are ruled out, which leaves {left}."
        family.append(asking(question.prompt, f"{letter[left]}. {reason}", f"{letter[denied[0]]}."))
    return family


def _slots(draw: Draw) -> dict[str, str]:
    topic, noun = draw.topic(), draw.word("records")
    slots = dict(zip("abc", topic.things, strict=False)) | {
        "verb": draw.choice(topic.verbs),
        "who": draw.word("people"),
    }
    for name, subject in zip("pqr", draw.words("records", 3), strict=True):
        state = draw.word("statuses")
        slots |= {name: f"the {subject} is {state}", f"not_{name}": f"the {subject} is not {state}"}
    return slots | {"noun": noun, "nouns": plural(noun), "quality": draw.word("qualities")}


def _asked(claim: str) -> str:
    subject, verb, rest = next(claim.partition(verb) for verb in (" may ", " can ", " is ") if verb in claim)
    return f"{verb.strip()} {subject} {rest}"
