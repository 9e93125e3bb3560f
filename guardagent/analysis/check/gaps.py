"""Tools that no rule covers, though they take the same kind of value as one that is guarded."""

from collections.abc import Iterator
from contextlib import suppress

from guardagent.analysis.check.finding import Finding, named
from guardagent.analysis.notation import read_story
from guardagent.analysis.usage import feeds, formulas_of, indexes_in, inspected_arguments, only_reads
from guardagent.kinds.detect import kind_of
from guardagent.language.diagnostics import PolicyError
from guardagent.language.policy import Policy
from guardagent.logic.rule import Rule
from guardagent.tools.tool import Parameter, Tool


def likely_gaps(policy: Policy) -> Iterator[Finding]:
    spoken_of = {tool for rule in policy.rules for tool in rule.when}
    spoken_of |= {tool for index in indexes_in(formulas_of(policy)) for tool, _ in feeds(index)}
    uncovered = [tool for tool in policy.tools.values() if tool.name not in spoken_of]
    guarded = _guarded(policy) if uncovered else {}
    gaps = [(tool, gap) for tool in uncovered if (gap := next(_gaps(tool, guarded), None))]
    allowed = _shown_to_be_allowed(policy) if gaps else set()
    for tool, (parameter, rule, other) in gaps:
        if tool.name not in allowed:
            message = (
                f"no rule covers {tool.name}, though its {parameter.name} is the kind of value that "
                f"{named([rule])} guards in {other.name}. If that is meant, add an example that allows it"
            )
            yield Finding("likely-gap", rule.span, message, (rule,))


def _kind(tool: Tool, parameter: Parameter) -> object:
    """Plain words and numbers are alike only under the same name."""
    kind = kind_of(tool, parameter)
    return (parameter.name, parameter.type.replace("integer", "number")) if kind == "words" else kind


def _guarded(policy: Policy) -> dict[tuple[object, bool], tuple[Rule, Tool]]:
    guarded: dict[tuple[object, bool], tuple[Rule, Tool]] = {}
    for rule in policy.rules:
        for tool in (policy.tools[name] for name in rule.when if name in policy.tools):
            for argument in inspected_arguments([rule.forbids[tool.name]]):
                guarded.setdefault(
                    (_kind(tool, tool.parameters[argument]), only_reads(tool.name)), (rule, tool)
                )
    return guarded


def _gaps(
    tool: Tool, guarded: dict[tuple[object, bool], tuple[Rule, Tool]]
) -> Iterator[tuple[Parameter, Rule, Tool]]:
    """A rule on changing something says nothing of reading it, nor the other way round."""
    for parameter in tool.parameters.values():
        if parameter.type != "boolean" and (
            found := guarded.get((_kind(tool, parameter), only_reads(tool.name)))
        ):
            yield parameter, *found


def _shown_to_be_allowed(policy: Policy) -> set[str]:
    tools = set()
    for block in policy.examples:
        with suppress(PolicyError):  # `test` reports it
            tools |= {
                turn.tool for turn in read_story(policy, block.text, block.span) if turn.verdict == "allow"
            }
    return tools
