"""A first policy: cautious rules from the tools alone, or the rules that a prose document already states."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from guardagent.analysis.usage import only_reads
from guardagent.kinds.detect import kind_of
from guardagent.language.diagnostics import PolicyError
from guardagent.language.outline import Document
from guardagent.language.policy import Policy
from guardagent.language.tokens import written
from guardagent.tools.tool import Tool

_SOUNDS_BINDING = re.compile(
    r"\b(not|never|no|cannot|dont|avoid|only|neither|without|refrain|forbid\w*|prohibit\w*|disallow\w*|ban|banned"
    r"|must|always|unless|at most|at least|ha(ve|s) to|requir\w+|ask|deny|refuse)\b|n['’]t\b",
    re.IGNORECASE,
)
_EXCEPTION = re.compile(r"(however|despite|except|but|as an exception)\b", re.IGNORECASE)


class LeftOut(NamedTuple):
    line: int
    text: str
    reason: str


@dataclass
class Drafted:
    rules: list[str] = field(default_factory=list)  # paragraphs
    left_out: list[LeftOut] = field(default_factory=list)


def policy_text(tools_file: str, rules: list[str]) -> str:
    return "\n\n".join(["# Policy", f"The tools are in `{tools_file}`.", "## Rules", *rules]) + "\n"


def starter_rules(tools: Mapping[str, Tool]) -> list[str]:
    """Approval for every tool that may change something, until the author says what is safe."""
    rules = [rule for rule in _cautions(tools) if _refusal(rule, tools) is None]
    return rules or [f"[known_tools] Only call {' or '.join(f'`{name}`' for name in tools)}."]


def _cautions(tools: Mapping[str, Tool]) -> Iterator[str]:
    for name, tool in tools.items():
        kinds = {kind_of(tool, parameter) for parameter in tool.parameters.values()}
        if not only_reads(name) or kinds & {"shell", "sql"}:
            yield f"[{name}] Never call `{name}` without approval."
        elif "path" in kinds:
            yield f"[{name}_secrets] Never call `{name}` on `.env`, `*.pem` or `*.key`."


def draft(prose: str, path: str, tools: Mapping[str, Tool]) -> Drafted:
    """Each sentence that sounds binding is either drafted or listed with the compiler's reason."""
    document, drafted = Document(prose, path), Drafted()
    for refusal in document.refusals:
        token = refusal.doubt.tokens[0]
        if not token.line.lstrip().startswith(("```", "~~~")):
            drafted.left_out.append(LeftOut(token.span.line, token.line.strip(), refusal.doubt.message))
    before = None  # the rule that the last sentence became
    for sentence in document.sentences:
        text = f"{written(sentence.tokens)}."
        lifts = before is not None and _EXCEPTION.match(text)
        paragraph, before = f"{before}\n{text}" if lifts else text, None
        if not (lifts or _SOUNDS_BINDING.search(text)):
            continue
        if reason := _refusal(paragraph, tools):
            drafted.left_out.append(LeftOut(sentence.span.line, text, reason))
            continue
        if lifts:
            drafted.rules.pop()
        drafted.rules.append(before := paragraph)
    drafted.rules = list(dict.fromkeys(drafted.rules))
    drafted.left_out.sort()
    return drafted


def _refusal(paragraph: str, tools: Mapping[str, Tool]) -> str | None:
    try:
        Policy.parse(paragraph, tools)
    except PolicyError as error:
        refusal = error.diagnostics[0]
        if not refusal.source_line:
            return "it forbids no call"
        return f"{refusal.message} ({refusal.hint})" if refusal.hint else refusal.message
    return None
