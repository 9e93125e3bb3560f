"""Any multiple-choice file: CRASS, BRAINTEASER, E-KAR, BESSTIE or the user's own."""

from collections.abc import Sequence
from pathlib import Path
from string import ascii_uppercase
from typing import Any, ClassVar, Literal, TypeAlias

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, model_validator

from guardagent.errors import GuardAgentError
from guardagent.evaluation.choices import ChoiceSet
from guardagent.evaluation.public import list_literal, multiple_choice
from guardagent.evaluation.records import Text, read_records

AnswerForm: TypeAlias = Literal["text", "letter", "from-0", "from-1"]


class _Row(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)
    common_choices: ClassVar[Sequence[str]] = ()

    context: str = Field("", validation_alias=AliasChoices("context", "passage", "premise", "narrative"))
    question: Text = Field(validation_alias=AliasChoices("question", "input", "text"))
    choices: list[Text] = Field(min_length=2, max_length=len(ascii_uppercase))
    answer: Text = Field(validation_alias=AliasChoices("answer", "answerKey", "answer_index", "label"))
    group: str = ""

    @model_validator(mode="before")
    @classmethod
    def _gather_choices(cls, row: Any) -> Any:
        if not isinstance(row, dict):
            return row
        if isinstance(scores := row.get("target_scores"), dict):  # BIG-bench's layout
            right = [choice for choice, score in scores.items() if score in (1, "1")]
            if len(right) != 1:
                raise ValueError("target_scores must give exactly one choice the score 1")
            # Sorted, because the right one is often listed first.
            return {**row, "choices": sorted(scores), "answer": right[0]}
        choices = list_literal(row.get("choices", row.get("options", row.get("choice_list"))))
        if choices is None:
            columns = [row.get(letter, row.get(letter.lower())) for letter in ascii_uppercase]
            choices = columns[: len(columns) - columns.count(None)] or cls.common_choices
        elif isinstance(choices, dict):  # {"A": ...}, or {"label": ["A", ...], "text": [...]}
            labels, choices = choices.get("label", list(choices)), choices.get("text", list(choices.values()))
            if not isinstance(choices, list) or labels != list(ascii_uppercase[: len(choices)]):
                raise ValueError("labelled choices must run A, B, C in order")
        return {**row, "choices": choices}

    def index(self, form: AnswerForm) -> int | None:
        """Where the answer stands among the choices, if it can be read in this form."""
        places = range(len(self.choices))
        names = {
            "text": self.choices,
            "letter": ascii_uppercase[: len(places)],
            "from-0": [str(place) for place in places],
            "from-1": [str(place + 1) for place in places],
        }[form]
        answer = self.answer.removesuffix(".0") if form.startswith("from") else self.answer
        exact = [place for place in places if names[place] == answer]
        loose = [place for place in places if names[place].casefold() == answer.casefold()]
        return next(iter(exact or loose), None)


def load_choice_file(
    path: Path, form: AnswerForm | None = None, ask: str = "", choices: Sequence[str] = ()
) -> ChoiceSet:
    """With no `form`, the answers must allow just one reading across the whole file.

    `ask` follows each row's text, and `choices` serve the rows that have none, as in a classification set.
    """

    class Row(_Row):
        common_choices = choices

    rows = read_records(path, Row, "examples")
    forms: list[AnswerForm] = [form] if form else ["text", "letter", "from-0", "from-1"]
    readings = {each: [row.index(each) for row in rows] for each in forms}
    complete = {each: indexes for each, indexes in readings.items() if None not in indexes}
    if not complete:
        closest = min(readings.values(), key=lambda indexes: indexes.count(None))
        number = closest.index(None)
        raise GuardAgentError(
            f"{path}, question {number + 1}: the answer {rows[number].answer!r} names no choice"
        )
    first, *others = complete.values()
    if any(indexes != first for indexes in others):
        raise GuardAgentError(
            f"{path}: the answers could be {' or '.join(complete)}; say which with --answers"
        )
    questions = [
        multiple_choice(f"{row.context}\n{row.question}\n{ask}".strip(), row.choices, index or 0, row.group)
        for row, index in zip(rows, first, strict=True)
    ]
    return ChoiceSet(path.stem, questions)
