"""All that a stored text could mean, where it now raises a question and nobody is there to answer."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from guardagent.acts.lemmas import lemmas_of
from guardagent.language.chat import sounds_like_a_rule, stretches
from guardagent.language.diagnostics import Answer, PolicyError, Question
from guardagent.language.doubts import code
from guardagent.language.questions import MAX_ANSWERS
from guardagent.language.told import clauses_of
from guardagent.language.vocabulary import Vocabulary
from guardagent.logic import formula as f
from guardagent.logic.rule import Rule, Span

MAX_ROUNDS = 3  # of questions, where an answer leads to another


def forbidden_by_any(text: str, vocabulary: Vocabulary, standing: Sequence[Rule] = ()) -> list[Rule]:
    """The union of the prohibitions of each reading. A text in doubt permits nothing."""
    lines = len(text.splitlines())

    def rules(answered: str, rounds: int) -> Iterator[Rule]:
        try:
            clauses = clauses_of(answered, vocabulary, standing, defines_after=lines)
        except PolicyError as error:
            for answer in _answers(error, text, vocabulary) if rounds else ():
                yield from rules(answer.apply(answered), rounds - 1)
        else:
            yield from (each for each in clauses if isinstance(each, Rule))

    return joined(replace(rule, text=" ".join(text.split())) for rule in rules(text, MAX_ROUNDS))


def forbidden_in_chat(sentence: str, vocabulary: Vocabulary) -> list[Rule]:
    """The same for a sentence of a chat message, of which only a part may be the rule."""
    for part in stretches(sentence):
        if rules := forbidden_by_any(part, vocabulary):
            return joined(Rule(f"user: {part}", f"{part}.", Span("<chat>", 1), rule.when) for rule in rules)
    return []


def _answers(error: PolicyError, text: str, vocabulary: Vocabulary) -> Iterator[Answer]:
    """Each answers all the questions. They are about different sentences, so they need not be multiplied."""
    choices = [_readings(question, text, vocabulary) for question in error.questions]
    for place in range(max(map(len, choices)) if all(choices) else 0):
        picked = [answers[min(place, len(answers) - 1)] for answers in choices]
        changes = dict.fromkeys(change for each in picked for change in each.changes)
        yield Answer(
            "", tuple(changes), "\n\n".join(dict.fromkeys(each.adds for each in picked if each.adds))
        )


def _readings(question: Question, text: str, vocabulary: Vocabulary) -> list[Answer]:
    """The answers that the text could have meant.

    "Which tool is it?" lists tools that nothing points to, for an author to pick from. They count only if
    there is no other answer, and none was left off the list.
    """
    said = {*lemmas_of(text), *lemmas_of(question.text)}

    def is_a_guess(answer: Answer) -> bool:
        named = [tool for tool in vocabulary.tools if code(tool) in answer.adds]
        is_of_a_verb = bool(named) and answer.adds.startswith("To ")
        return is_of_a_verb and all(said.isdisjoint(lemmas_of(tool)) for tool in named)

    answers = [each for each in question.answers if not (each.is_sketch or _drops_a_rule(each))]
    founded = [each for each in answers if not is_a_guess(each)]
    return founded if founded or len(question.answers) == MAX_ANSWERS else answers


def _drops_a_rule(answer: Answer) -> bool:
    """What is left would compile, and pass for a reading of the whole."""
    return any(each.text.startswith("<!--") and sounds_like_a_rule(each.text) for each in answer.changes)


def joined(rules: Iterable[Rule]) -> list[Rule]:
    """One rule for each label."""
    found: dict[str, Rule] = {}
    for rule in rules:
        found[rule.label] = either(found[rule.label], rule) if rule.label in found else rule
    return list(found.values())


def either(rule: Rule, other: Rule) -> Rule:
    """The first rule, which now also forbids what the other does."""
    when = dict(rule.when)
    for tool, formula in other.when.items():
        if (own := when.get(tool, f.FALSE)) != formula:
            when[tool] = f.any_of(dict.fromkeys([*_alternatives(own), *_alternatives(formula)]))
    return replace(rule, when=when)


def _alternatives(formula: f.Formula) -> Sequence[f.Formula]:
    return formula.operands if isinstance(formula, f.Or) else [formula]
