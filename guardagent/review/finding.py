"""What a review reports."""

from dataclasses import dataclass
from typing import Literal

NOT_REVIEWED = "not-reviewed"
VIOLATION = "policy-violation"
NOT_PROVED = "policy-not-proved"
INVERTED = "inverted-condition"


@dataclass(frozen=True)
class Edit:
    """A replacement for whole lines."""

    first_line: int
    last_line: int
    text: str


@dataclass(frozen=True)
class Finding:
    path: str
    line: int
    column: int  # from 1, in characters
    rule: str
    problem: str
    when: str = ""  # in which circumstances the code runs
    example: str = ""
    suggestion: str = ""
    edit: Edit | None = None
    level: Literal["error", "note"] = "error"
    scope: str = ""  # the qualified name of the enclosing function
    identity: str = ""  # survives moving and reformatting the code
    last_line: int = 0  # of the condition or call
    end_column: int = 0  # just past it

    @property
    def details(self) -> list[str]:
        labelled = (("", self.when), ("Example: ", self.example), ("Fix: ", self.suggestion))
        return [label + text for label, text in labelled if text]

    @property
    def message(self) -> str:
        return " ".join([self.problem, *self.details])
