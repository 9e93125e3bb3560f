"""Whether a policy guarantees a claim that is written as further rules."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from guardagent.analysis.deadline import Deadline
from guardagent.analysis.inclusion import Inclusion, includes
from guardagent.analysis.induction import Invariant, Measure, arity
from guardagent.analysis.normal import NormalPolicy
from guardagent.analysis.search import DEPTH
from guardagent.analysis.usage import argument_names, indexes_in, nodes_in
from guardagent.errors import GuardAgentError
from guardagent.language.policy import Policy
from guardagent.logic import formula as f
from guardagent.logic.encoding import counts_calls


def prove(policy: Policy, claim: str, seconds: float = 30, depth: int = DEPTH) -> Inclusion:
    rules = tuple(
        replace(rule, when={tool: _as_claimed(formula) for tool, formula in rule.when.items()})
        for rule in policy.compile_rules(claim)
    )
    if not rules:  # a permission or a definition, which every policy would be proved to keep
        raise GuardAgentError("the claim forbids nothing: write it as a rule, 'Never ...'")
    return includes(
        NormalPolicy(replace(policy, rules=rules)), NormalPolicy(policy), Deadline(seconds), depth
    )


def _as_claimed(formula: f.Formula) -> f.Formula:
    """A rule on a total also denies negative amounts, to protect it. A claim does not say that."""
    amounts = [
        one.amount for index in indexes_in([formula]) if isinstance(index, f.Calls) for one in index.selectors
    ]
    if not isinstance(formula, f.Or):
        return formula
    kept = list(formula.operands)
    for negative in {f.Compare("<", amount, f.Const(0)) for amount in amounts}.intersection(kept):
        kept.remove(negative)
    return f.any_of(kept)


def caveats(policy: Policy, claim: str) -> Iterator[str]:
    """What a proof of this claim does not say."""
    formulas = [formula for rule in policy.compile_rules(claim) for formula in rule.forbids.values()]
    if any(isinstance(node, f.Matches) for node in nodes_in(formulas)):
        yield (
            "This is about text as the guard matches it. It is no proof about what a word means or what a "
            "command does: an unlisted synonym, or a script, is outside it."
        )


def invariant_text(invariant: Invariant) -> str:
    keyed = any(map(arity, invariant.measures))
    return "for each key, " * keyed + invariant.wording.format(*map(_measure_text, invariant.measures))


def _measure_text(measure: Measure) -> str:
    if isinstance(measure, f.Lookup):
        return f"the number of records seen from {_either(source.tool for source in measure.records.sources)}"
    calls = measure.calls
    kind = {"any": "", "unfailed": "unfailed ", "succeeded": "successful "}[calls.outcome]
    kind = "matching " * any(selector.where != f.TRUE for selector in calls.selectors) + kind
    what = f"{kind}{_either(selector.tool for selector in calls.selectors)} calls"
    if calls.window:
        what += (
            f" this {calls.window.calendar}"
            if calls.window.calendar
            else f" in the last {calls.window.seconds:,} s"
        )
    elif calls.across_conversations:
        what += " in all conversations"
    if isinstance(measure, f.Latest):
        return f"the place of the latest of the {what}"
    amount = _either(argument_names(selector.amount for selector in calls.selectors))
    return f"the number of {what}" if counts_calls(calls) else f"the total {amount} of {what}"


def _either(names: Iterable[str]) -> str:
    return " or ".join(dict.fromkeys(names))
