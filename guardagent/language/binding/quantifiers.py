"""Gives the quantifiers inside a value ("any of the items") their scope over a clause."""

from collections.abc import Callable
from dataclasses import replace

from guardagent.language.arguments import stems
from guardagent.language.binding import quantities
from guardagent.language.binding.context import Binder, Context, Value, negated
from guardagent.logic import formula as f

Body = Callable[[Value, Context], f.Formula]


def quantified(value: Value, context: Context, body: Body) -> f.Formula:
    """Wraps the body in the value's quantifiers, outermost first."""
    if value.group_quantifier:
        return _over_group(value, context, body)
    inner = context.flipped(sum(each.quantifier in ("none", "<", "<=") for each in value.binders))
    for binder in value.binders:
        variable = f.Var(binder.variable)
        inner = inner.with_variable(
            value if value.term == variable else Value(variable, names=stems(binder.variable))
        )
    formula = body(replace(value, binders=()), inner)
    for binder in reversed(value.binders):
        formula = _bound(binder, formula)
    return formula


def _over_group(value: Value, context: Context, body: Body) -> f.Formula:
    """ "Any recipient" ranges over several arguments, of which some are lists and some are not."""
    formulas = []
    for member in value.group:
        denies = value.group_quantifier == "none" and not member.binders
        formulas.append(negated(quantified(member, context.flipped(denies), body), denies))
    return f.any_of(formulas) if value.group_quantifier == "any" else f.all_of(formulas)


def _bound(binder: Binder, body: f.Formula) -> f.Formula:
    if binder.quantifier == "all":
        return f.for_all(binder.variable, binder.over, body)
    if binder.quantifier in ("any", "none"):
        return negated(f.Exists(binder.variable, binder.over, body), binder.quantifier == "none")
    count = f.Apply("length", (f.Each(binder.variable, binder.over, body, f.Var(binder.variable)),))
    return quantities.compared(binder.quantifier, count, f.Const(binder.count))
