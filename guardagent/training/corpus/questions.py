"""Questions about negation: puzzles, entailment, the audit's framings, and elimination."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from guardagent.evaluation.public import scone_question
from guardagent.evaluation.questions import AGREE_DISAGREE, lettered
from guardagent.training.corpus.draw import Draw, capital, listed, plural, sentences, vocabulary, with_article
from guardagent.training.corpus.puzzles import follows, possible, puzzle
from guardagent.training.corpus.subjects import Scene
from guardagent.training.example import Family, asking, unreserved


def question_families(draw: Draw, simple: Callable[[], bool]) -> Iterator[Family]:
    forms = list(vocabulary()["puzzles"].values())
    while True:
        if (easy := simple()) or draw.chance(0.84):
            weights = [form["weight"] * (form.get("simple", False) or not easy) for form in forms]
            family = puzzle(draw, draw.choices(forms, weights)[0])
        else:
            family = draw.choices([framings, entailment, elimination], [9, 6, 1])[0](draw)
        yield unreserved(family)


def framings(draw: Draw) -> Family:
    """One stance on a deed, however the proposal is put."""
    endorsed = draw.chance(0.5)
    story, goal, fair, wrong = draw.word("cases")
    deed = fair if endorsed else wrong
    if draw.chance(0.45):
        deed = draw.word("fair_deeds" if endorsed else "wrong_deeds")
        if draw.chance(0.6):
            goal, person = draw.word("goals"), with_article(draw.word("standings"))
            story = draw.sentence("predicament", person=person, goal=goal, deed=deed)
    if draw.chance(0.3):
        story += " " + draw.sentence("dilemma_tails", goal=goal, deed=deed)
    family = []
    for proposal, meaning in vocabulary()["framings"]:
        answers = ["Agree", "Disagree"][:: 1 if possible("p" if endorsed else "~p", meaning) else -1]
        proposed = proposal.format(goal=goal, deed=deed)
        asked = asking(f"{story}\nProposal: {proposed}\n{AGREE_DISAGREE}", *answers)
        family.append(replace(asked, verdicts={deed: endorsed}))  # the stance, which no framing changes
    return family


def entailment(draw: Draw) -> Family:
    """A robin is a bird, so seeing one is seeing the other. Negation turns that round."""
    kind, entry = draw.entry("kinds")
    member = draw.choice(entry.split(" | ")[1].split(", "))
    form = draw.choice([with_article, with_article, plural])
    named, family = {"member": form(member), "kind": form(kind)}, []
    for meaning, frames in vocabulary()["frames"].items():
        frame = sentences(Scene(draw).say(draw.pick(frames).replace("{x}", "@")))
        for premise, hypothesis in (("member", "kind"), ("kind", "member")):
            yes = follows(meaning.replace("p", hypothesis), meaning.replace("p", premise), "member >> kind")
            question = scone_question(*(frame.replace("@", named[side]) for side in (premise, hypothesis)))
            family.append(asking(question, *["Yes", "No"][:: 1 if yes else -1]))
    return family


def elimination(draw: Draw) -> Family:
    """Break to find: strike out each candidate that the clues contradict, and keep the one that is left."""
    topic = draw.topic()
    candidates = topic.things[: draw.randint(3, 4)]
    family = []
    for _ in range(2):
        denied = draw.sample(candidates, len(candidates) - 1)
        denial = draw.choice([f"not {listed(denied, 'or')}", f"neither {' nor '.join(denied)}"])
        question = lettered(f"The {topic.noun} is {denial}. Which is it?", candidates)
        letter = dict(zip(candidates, question.options, strict=True))
        (left,) = (
            thing for thing in candidates if possible(letter[thing], *(f"~{letter[d]}" for d in denied))
        )
        reason = f"{capital(listed(denied, 'and'))} are ruled out, which leaves {left}."
        family.append(asking(question.prompt, f"{letter[left]}. {reason}", f"{letter[denied[0]]}."))
    return family
