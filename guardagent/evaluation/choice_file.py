"""Any multiple-choice file: CRASS, BRAINTEASER, E-KAR, BESSTIE or the user's own."""

from pathlib import Path
from string import ascii_uppercase
from typing import Any, Literal, TypeAlias

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, model_validator

from guardagent.errors import GuardAgentError
from guardagent.evaluation.choices import ChoiceSet
from guardagent.evaluation.public import list_literal, multiple_choice
from guardagent.evaluation.records import Text, read_records

AnswerForm: TypeAlias = Literal["text", "letter", "from-0", "from-1"]


class _Row(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    context: str = Field("", validation_alias=AliasChoices("context", "passage", "premise", "narrative"))
    question: Text = Field(validation_alias=AliasChoices("question", "input"))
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
            return {
                **row,
                "choices": sorted(scores),
                "answer": right[0],
            }  # the right one is often listed first
        choices = list_literal(row.get("choices", row.get("options", row.get("choice_list"))))
        if choices is None:
            columns = [row.get(letter, row.get(letter.lower())) for letter in ascii_uppercase]
            choices = columns[: len(columns) - columns.count(None)]
        elif isinstance(choices, dict):
            if list(choices.get("label", choices)) != list(
                ascii_uppercase[: len(choices.get("text", choices))]
            ):
                raise ValueError("labelled choices must run A, B, C in order")
            choices = choices.get("text", list(choices.values()))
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
        exact = [place for place in places if names[place] == self.answer]
        loose = [place for place in places if names[place].casefold() == self.answer.casefold()]
        return next(iter(exact or loose), None)


def load_choice_file(path: Path, form: AnswerForm | None = None) -> ChoiceSet:
    """With no `form`, the answers must allow just one reading across the whole file."""
    rows = read_records(path, _Row, "examples")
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
        multiple_choice(f"{row.context}\n{row.question}".strip(), row.choices, index or 0, row.group)
        for row, index in zip(rows, first, strict=True)
    ]
    return ChoiceSet(path.stem, questions)
