"""The edits that would mend a problem. Each answer costs a compile, so this runs only when an editor asks."""

from collections.abc import Iterator
from typing import NamedTuple

from guardagent.analysis.edits import Splice, splice
from guardagent.language.diagnostics import Answer, Change
from guardagent.lsp.draft import Draft, Problem


class Fix(NamedTuple):
    title: str
    path: str
    text: str  # of that file, before the edit
    splice: Splice


def fixes_for(draft: Draft, problem: Problem) -> Iterator[Fix]:
    found = problem.included or problem.diagnostic
    if trial := found.trial:
        for answer in found.question.answers:
            title = f"{answer.label} → {answer.read_back}" if answer.read_back else answer.label
            yield Fix(title, trial.path, trial.text, splice(trial.text, answer))
    for name in () if problem.included else found.replacements:  # for a misspelling in an example
        answer = Answer(f"Change to: {name}", (Change(found.span, name),))
        yield Fix(answer.label, draft.path, draft.text, splice(draft.text, answer))
