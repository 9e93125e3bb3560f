"""Every rule that a finding can name, with what it means."""

from inspect import cleandoc

from guardagent.errors import GuardAgentError
from guardagent.review.checks import CHECKS
from guardagent.review.finding import INVERTED, NOT_PROVED, NOT_REVIEWED, VIOLATION

RULES: dict[str, str] = {
    **{check.RULE: cleandoc(check.__doc__ or check.RULE) for check in CHECKS},
    VIOLATION: "A path reaches a call that the policy forbids on it.",
    NOT_PROVED: "A use of a function that the policy names could be neither proved nor refuted.",
    INVERTED: "A change inverts a condition or one of its parts.",
    NOT_REVIEWED: "The file could not be read or parsed.",
}


def summary(rule: str) -> str:
    return " ".join(RULES[rule].partition("\n\n")[0].split())


def known_rules(names: list[str], where: str) -> frozenset[str]:
    for name in names:
        if name not in RULES:
            raise GuardAgentError(f"{where}: there is no rule {name!r}; the rules are {', '.join(RULES)}")
    return frozenset(names)
