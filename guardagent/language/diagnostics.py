"""Why a policy was refused."""

from collections.abc import Iterable
from dataclasses import dataclass

from guardagent.errors import GuardAgentError
from guardagent.logic.rule import Span


@dataclass(frozen=True)
class Diagnostic:
    message: str
    span: Span
    source_line: str = ""
    hint: str = ""
    replacements: tuple[str, ...] = ()  # each could stand in place of the span

    def __str__(self) -> str:
        lines = [f"{self.span.path}:{self.span.line}:{self.span.column + 1}: {self.message}"]
        if self.source_line:
            start = max(0, self.span.column - 100)
            shown = self.source_line[start : self.span.column + 100].replace("\t", " ")
            underline = " " * (self.span.column - start) + "^" * min(max(1, self.span.length), 100)
            lines += [f"    {shown}", f"    {underline}"]
        if self.hint:
            lines.append(f"    hint: {self.hint}")
        return "\n".join(lines)


class PolicyError(GuardAgentError):
    """The policy was refused as a whole. There is a diagnostic for every bad sentence."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))
