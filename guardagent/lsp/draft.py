"""What can be said of one version of a policy's text, right or wrong. Nothing here knows the protocol."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from guardagent.analysis.check import check
from guardagent.analysis.examples import run_examples, stories_of
from guardagent.analysis.readback import Entry, read_back
from guardagent.errors import GuardAgentError
from guardagent.language.diagnostics import Diagnostic, PolicyError
from guardagent.language.policy import Policy
from guardagent.logic.rule import Span

_ANALYSIS_SECONDS = 10
_SALVAGE_ROUNDS = 5
_ANY_RULE = '\n\n# Rules\n\nNever say "anything".\n'  # a policy with no rule is refused


class Problem(NamedTuple):
    severity: Literal["error", "warning"]
    code: str
    diagnostic: Diagnostic


@dataclass
class Draft:
    text: str
    path: str
    tools: str | None = None
    facts: Mapping[str, type] = field(default_factory=dict)

    @cached_property
    def lines(self) -> list[str]:
        """As the compiler counts them. `splitlines` would also break at a form feed."""
        return self.text.replace("\r\n", "\n").replace("\r", "\n").split("\n")

    def _compile(self, text: str) -> tuple[Policy | None, tuple[Diagnostic, ...]]:
        try:
            return Policy.parse(text, self.tools, self.facts, path=self.path), ()
        except PolicyError as error:
            return None, error.diagnostics
        except GuardAgentError as error:
            return None, (Diagnostic(str(error), Span(self.path, 1)),)

    @cached_property
    def _compiled(self) -> tuple[Policy | None, tuple[Diagnostic, ...]]:
        return self._compile(self.text)

    @cached_property
    def errors(self) -> list[Problem]:
        """Quick enough for every keystroke."""
        policy, refusals = self._compiled
        if policy is None:
            return [Problem("error", "refused", refusal) for refusal in refusals]
        try:
            stories_of(policy)
        except PolicyError as error:
            return [Problem("error", "bad-example", mistake) for mistake in error.diagnostics]
        return []

    def findings(self) -> Iterator[Problem]:
        """What `check` and `test` would say."""
        if (policy := self._compiled[0]) is None:
            return
        for finding in check(policy, seconds=_ANALYSIS_SECONDS):
            yield Problem("warning", finding.kind, Diagnostic(finding.message, finding.span))
        for failure in () if self.errors else run_examples(policy).failures:
            yield Problem("error", "failed-example", Diagnostic(failure.message, failure.span))

    @cached_property
    def sound_part(self) -> Policy | None:
        """The policy without its refused lines, so that help does not stop while a sentence is half typed."""
        (policy, refusals), lines = self._compiled, list(self.lines)
        for _ in range(_SALVAGE_ROUNDS):
            if policy:
                break
            refused = {refusal.span.line for refusal in refusals if refusal.span.length}
            lines = ["" if number in refused else line for number, line in enumerate(lines, 1)]
            policy, refusals = self._compile("\n".join(lines) + _ANY_RULE)
        return policy

    def entries_at(self, line: int, column: int) -> list[Entry]:
        """The read-back of the sentence at a place. Lines count from 1, and columns from 0."""
        if self.sound_part is None or any(problem.diagnostic.span.line == line for problem in self.errors):
            return []
        column = max(
            column,
            min((one.span.column for one in self.sound_part.readings if one.span.line == line), default=0)
            * self._starts_block(line),
        )
        begun = [
            entry
            for entry in read_back(self.sound_part)
            if (entry.span.line, entry.span.column) <= (line, column)
        ]
        if not begun:
            return []
        span = max((entry.span for entry in begun), key=lambda span: (span.line, span.column))
        if any(map(self._starts_block, range(span.line + 1, line + 1))):
            return []
        return [entry for entry in begun if entry.span == span]

    def _starts_block(self, line: int) -> bool:
        above, own = (["", *self.lines][line - 1 : line + 1] + ["", ""])[:2]
        return not (above.strip() and own.strip()) or own.lstrip().startswith(("#", "```", "- ", "* "))
