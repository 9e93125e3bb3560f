"""What can be said of one version of a policy's text, right or wrong. Nothing here knows the protocol."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import attrgetter
from typing import Literal, NamedTuple, TypeAlias

from guardagent.analysis.check import check
from guardagent.analysis.examples import run_examples, stories_of
from guardagent.analysis.readback import Entry, read_back
from guardagent.errors import GuardAgentError
from guardagent.language.diagnostics import Diagnostic, PolicyError
from guardagent.language.outline import lines_of
from guardagent.language.policy import Policy
from guardagent.logic.rule import Span

_ANALYSIS_SECONDS = 10
_SALVAGE_ROUNDS = 5
_ANY_RULE = '\n\n# Rules\n\nNever say "anything".\n'  # a policy with no rule is refused

Severity: TypeAlias = Literal["error", "warning"]


class Problem(NamedTuple):
    severity: Severity
    code: str
    diagnostic: Diagnostic
    included: Diagnostic | None = None  # as it stands in another file


@dataclass
class Draft:
    text: str
    path: str
    tools: str | None = None
    facts: Mapping[str, type] = field(default_factory=dict)

    @cached_property
    def lines(self) -> list[str]:
        return lines_of(self.text)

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
            return [self._problem("error", "refused", refusal) for refusal in refusals]
        try:
            stories_of(policy)
        except PolicyError as error:
            return [self._problem("error", "bad-example", mistake) for mistake in error.diagnostics]
        return []

    def findings(self) -> Iterator[Problem]:
        """What `check` and `test` would say."""
        if (policy := self._compiled[0]) is None:
            return
        for finding in check(policy, seconds=_ANALYSIS_SECONDS):
            yield self._problem("warning", finding.kind, Diagnostic(finding.message, finding.span))
        for failure in () if self.errors else run_examples(policy).failures:
            yield self._problem("error", "failed-example", Diagnostic(failure.message, failure.span))

    @cached_property
    def sound_part(self) -> Policy | None:
        """The policy without its refused lines, so that help does not stop while a sentence is half typed."""
        (policy, refusals), lines = self._compiled, list(self.lines)
        for _ in range(_SALVAGE_ROUNDS):
            if policy:
                break
            refused = {
                refusal.span.line
                for refusal in refusals
                if refusal.source_line and refusal.span.path == self.path
            }
            lines = ["" if number in refused else line for number, line in enumerate(lines, 1)]
            policy, refusals = self._compile("\n".join(lines) + _ANY_RULE)
        return policy

    def entries_at(self, line: int, column: int) -> list[Entry]:
        """The read-back of the sentence at a place. Lines count from 1, and columns from 0."""
        if self.sound_part is None or any(one.span.line == line for one in self._compiled[1]):
            return []
        first = line
        while first > 1 and self._continues(first):
            first -= 1
        readings = self.sound_part.readings
        nearby = sorted(
            {one.span for one in readings if one.span.path == self.path and first <= one.span.line <= line},
            key=attrgetter("line", "column"),
        )
        spans = [span for span in nearby if (span.line, span.column) <= (line, column)][-1:] or nearby[:1]
        return list(read_back(self.sound_part, [one for one in readings if one.span in spans]))

    def _continues(self, line: int) -> bool:
        """Whether a line goes on with the paragraph above it."""
        pair = self.lines[line - 2 : line]
        return len(pair) == 2 and all(map(str.strip, pair)) and not pair[1].lstrip().startswith(("#", "```"))

    def _problem(self, severity: Severity, code: str, found: Diagnostic) -> Problem:
        """One in an included file is shown on the first line, with its own place."""
        if found.span.path != self.path:
            message = f"{found.span.path}:{found.span.line}: {found.message}"
            return Problem(severity, code, Diagnostic(message, Span(self.path, 1), hint=found.hint), found)
        if code == "bad-example":  # its block was read without the indent of a list around it
            indent = max(0, self.lines[found.span.line - 1].rfind(found.source_line)) * bool(
                found.source_line
            )
            found = replace(found, span=replace(found.span, column=found.span.column + indent))
        return Problem(severity, code, found)
