"""Ties a required option to its command: another one's `--dry-run` does not excuse `git push`."""

from collections.abc import Mapping
from dataclasses import replace

from guardagent.kinds.shell import Commands
from guardagent.logic import formula as f

_EVERY_COMMAND = ("*",)


def tied(formula: f.Formula, forbidden: Mapping[f.Term, tuple[str, ...]] = {}) -> f.Formula:
    """`forbidden` has the commands that the formula around this one looks for in each argument."""
    match formula:
        case f.And(operands):
            found = dict(forbidden)
            for each in operands:
                if (
                    isinstance(each, f.Matches)
                    and isinstance(each.pattern, Commands)
                    and each.mode == "mentions"
                ):
                    found[each.term] = (*found.get(each.term, ()), *each.pattern.commands)
            return f.And(tuple(tied(each, found) for each in operands))
        case f.Or(operands):
            return f.Or(tuple(tied(each, forbidden) for each in operands))
        case f.Not(operand):
            return f.Not(tied(operand, forbidden))
        case f.Matches(term, Commands(commands) as pattern, "states") if any(
            each.startswith("-") for each in commands
        ):
            return replace(formula, pattern=replace(pattern, needed_on=forbidden.get(term, _EVERY_COMMAND)))
    return formula
