"""Public data sets, read in their published layouts from a folder that the user names."""

import ast
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Literal

from pydantic import AliasChoices, BaseModel, Field, field_validator

from guardagent.errors import GuardAgentError
from guardagent.evaluation.choices import ChoiceSet, Labelled
from guardagent.evaluation.questions import Question, lettered, yes_no
from guardagent.evaluation.records import checked, json_lines, read_records

_CONDAQA_ANSWERS = {"YES": "Yes", "NO": "No", "DON'T KNOW": "Don't know"}


def scone_question(premise: str, hypothesis: str) -> str:
    return yes_no(
        f"Premise: {premise}\nHypothesis: {hypothesis}\nDoes the premise entail the hypothesis?"
    ).prompt


def logicbench_question(context: str, question: str) -> str:
    return yes_no(f"{context}\n{question}").prompt


def sarcasm_question(text: str) -> str:
    return yes_no(f"Text: {text}\nIs this text sarcastic?").prompt


class SconePair(BaseModel):
    # Only one_scoped.csv lacks the edited columns. Elsewhere the plain ones hold the pair before editing.
    premise: str = Field(validation_alias=AliasChoices("sentence1_edited", "sentence1"))
    hypothesis: str = Field(validation_alias=AliasChoices("sentence2_edited", "sentence2"))
    label: Literal["entailment", "neutral"] = Field(
        validation_alias=AliasChoices("gold_label_edited", "gold_label")
    )


def _scone(folder: Path) -> ChoiceSet:
    questions = [
        _closed(scone_question(row.premise, row.hypothesis), row.label == "entailment", path.stem)
        for path in find_files(folder, "scone_nli/test/*.csv")
        for row in read_records(path, SconePair, "pairs")
    ]
    return ChoiceSet("scone", questions)


class _Conda(BaseModel):
    sentence1: str
    sentence2: str
    label: str
    passage: int = Field(alias="PassageID")
    question: str = Field(alias="QuestionID")
    edit: Literal[0, 1, 2, 3] = Field(alias="PassageEditID")


def _condaqa(folder: Path) -> ChoiceSet:
    path = find_file(folder, "condaqa_dev.json")
    rows = [checked(_Conda, row, where) for where, row in json_lines(path)]
    labels, edits = list(_CONDAQA_ANSWERS), ("original", "paraphrase", "scope changed", "negation undone")
    questions = [
        multiple_choice(
            f"{row.sentence1}\n{row.sentence2}",
            list(_CONDAQA_ANSWERS.values()),
            labels.index(row.label),
            edits[row.edit],
            f"{row.passage} {row.question}",
        )
        for row in rows
        if row.label in labels
    ]
    note = f"{len(rows) - len(questions)} questions whose answer is a span of text are left out."
    return ChoiceSet("condaqa", questions, note=note)


class LogicPair(BaseModel):
    question: str
    answer: Literal["yes", "no"]


class LogicContext(BaseModel):
    context: str
    qa_pairs: list[LogicPair]


class _LogicChoice(BaseModel):
    context: str
    question: str
    choices: dict[str, str]
    answer: str


def _logic_files(folder: Path, task: str) -> Iterator[tuple[str, Path]]:
    for path in find_files(folder, f"LogicBench(Eval)/{task}/*/*/data_instances.json"):
        yield f"{path.parent.parent.name}/{path.parent.name}", path


def _logicbench(folder: Path) -> ChoiceSet:
    questions = [
        _closed(logicbench_question(row.context, pair.question), pair.answer == "yes", rule)
        for rule, path in _logic_files(folder, "BQA")
        for row in read_records(path, LogicContext, "samples")
        for pair in row.qa_pairs
    ]
    return ChoiceSet("logicbench", questions)


def _logicbench_choices(folder: Path) -> ChoiceSet:
    questions = [
        multiple_choice(
            f"{row.context}\n{row.question}",
            list(row.choices.values()),
            list(row.choices).index(row.answer) if row.answer in row.choices else -1,
            rule,
        )
        for rule, path in _logic_files(folder, "MCQA")
        for row in read_records(path, _LogicChoice, "samples")
    ]
    return ChoiceSet("logicbench-mcqa", questions)


class Figure(BaseModel):
    startphrase: str
    ending1: str
    ending2: str
    labels: int


def _fig_qa(folder: Path) -> ChoiceSet:
    # The authors hide the labels of the test split.
    questions = [
        multiple_choice(f"{row.startphrase}\nWhat does this mean?", [row.ending1, row.ending2], row.labels)
        for row in read_records(find_file(folder, "fig-qa/dev.csv"), Figure, "phrases")
    ]
    return ChoiceSet("fig-qa", questions)


class _Story(BaseModel):
    narrative: str
    question: str
    choices: list[str]
    answer_index: int

    _listed = field_validator("choices", mode="before")(lambda text: list_literal(text))


def _musr(folder: Path) -> ChoiceSet:
    questions = [
        multiple_choice(f"{row.narrative}\n{row.question}", row.choices, row.answer_index, path.stem)
        for path in find_files(folder, "musr/*.csv")
        for row in read_records(path, _Story, "stories")
    ]
    return ChoiceSet("musr", questions)


class _Tweet(BaseModel):
    text: str
    sarcastic: bool


def _isarcasmeval(folder: Path) -> ChoiceSet:
    rows = read_records(find_file(folder, "task_A_En_test.csv"), _Tweet, "texts")
    questions = [_closed(sarcasm_question(row.text), row.sarcastic) for row in rows]
    return ChoiceSet("isarcasmeval", questions, positive="yes")


LOADERS: dict[str, Callable[[Path], ChoiceSet]] = {
    "scone": _scone,
    "condaqa": _condaqa,
    "logicbench": _logicbench,
    "logicbench-mcqa": _logicbench_choices,
    "fig-qa": _fig_qa,
    "musr": _musr,
    "isarcasmeval": _isarcasmeval,
}


class MissingSet(GuardAgentError):
    """The folder does not hold this set."""


def find_files(folder: Path, pattern: str) -> list[Path]:
    """The files at any depth whose path ends as the pattern does, in any case."""
    candidates = sorted(folder.resolve().rglob(f"*{Path(pattern).suffix}"))
    paths = [path for path in candidates if Path(str(path).lower()).match(pattern.lower())]
    if not paths:
        raise MissingSet(f"{folder} holds no {pattern}")
    if len({path.parents[pattern.count("/")] for path in paths}) > 1:
        raise GuardAgentError(f"{folder} holds several copies of {pattern}: name the folder of one")
    return paths


def find_file(folder: Path, pattern: str) -> Path:
    return find_files(folder, pattern)[0]


def multiple_choice(
    text: str, choices: Sequence[str], index: int, part: str = "", bundle: str = ""
) -> Labelled:
    if not 0 <= index < len(choices):
        raise GuardAgentError(f"the answer is not among the choices of {text[-80:]!r}")
    question = lettered(text, choices)
    return Labelled(question, question.options[index], part, bundle)


def list_literal(value: object) -> object:
    """A list that a table's cell spells out, in Python's or JSON's syntax."""
    try:
        return ast.literal_eval(value) if isinstance(value, str) else value
    except (SyntaxError, ValueError, TypeError, RecursionError) as error:
        raise ValueError('must be a list, such as ["red", "green"]') from error


def _closed(prompt: str, yes: bool, part: str = "") -> Labelled:
    return Labelled(Question(prompt, ("yes", "no")), "yes" if yes else "no", part)
