"""Access that is granted to those who lack a permission, or refused to those who have it.

Wrong:
    if not is_admin:
        grant_access()
Right:
    if is_admin:
        grant_access()
"""

import ast
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from guardagent.review.claims import Claim
from guardagent.review.conditions import constant
from guardagent.review.english import code, describe
from guardagent.review.finding import Finding
from guardagent.review.fixes import other_connective
from guardagent.review.flow import Flow, Side
from guardagent.review.polarity import NEGATORS, concepts, sense, words
from guardagent.review.prose import all_words, text_in
from guardagent.review.reporting import wrong_side
from guardagent.review.syntax import Function, call_in, descend, dotted, last_name

RULE = "permission-side"

_TRUSTED = re.compile(
    r"\b(is (\w+ )?(admin|administrator|superuser|staff|owner|moderator|allowed|permitted)|^(admin|superuser|allowed|permitted)"
    r"|authenticated|authori[sz]ed|logged in|has (\w+ )?(perms?|permissions?|access|role|privileges?)"
    r"|can (edit|delete|view|read|write|access|manage|modify|change|create|update|publish|approve)"
    r"|(check|verify) (password|token|signature|permissions?|access)|compare digest|(password|token|signature) (is )?(valid|ok|matches))\b"
)
_DISTRUSTED = re.compile(
    r"\b(banned|blocked|suspended|anonymous|unauthori[sz]ed|unauthenticated|blacklisted|revoked)\b"
)
_ROLES = ("admin", "administrator", "superuser", "owner", "staff")
_GRANTS = re.compile(
    r"^((grant|allow|give|permit)( \w+)* (access|permissions?|entry|admin|privileges?|rights)|grant|authori[sz]e|login user|unlock( \w+)*)$"
)
_DENIALS = re.compile(
    r"permission (error|denied)|forbidden|unauthori[sz]ed|access denied|not (authori[sz]ed|authenticated)"
    r"|authentication (failed|error)|^deny( access)?$|no permission"
)


def check(flows: Sequence[Flow]) -> Iterator[Finding]:
    for flow in flows:
        for side in flow.sides:
            trust = [_trust(claim) for _, claim in side.parts]
            if trust.count(None) < len(trust) and side.opening:
                yield from _judge(flow, side, trust)


def _judge(flow: Flow, side: Side, trust: list[bool | None]) -> Iterator[Finding]:
    state = side.branch.state
    denial = next(filter(_denies, side.opening[: 1 if side.implicit else 3]), None)
    if denial and False not in trust:
        leaf, claim = side.parts[trust.index(True)]
        # Telling a known user "forbidden", and sending a stranger to log in, is a common way to refuse both.
        sufficient = None not in trust or (not leaf.certain and "authenticated" not in claim.name)
        if sufficient and not _is_about_another(flow, side, claim, denial):
            problem = f"Access is refused when {describe(leaf.node, leaf.truth)}."
            yield wrong_side(flow, RULE, leaf, state, f"Line {denial.lineno}", problem)
    elif denial and side.truth and trust == [False, False] and isinstance(side.node.test, ast.BoolOp):
        if side.parts[0][0].certain and _needs_both(flow, side):
            problem = "Access is refused only when both checks fail, so passing one of them is enough."
            fix = other_connective(side.node.test, flow.source)
            yield wrong_side(
                flow,
                RULE,
                side.parts[0][0]._replace(written=side.node.test),
                state,
                f"Line {denial.lineno}",
                problem,
                fix,
            )
    elif False in trust and (True not in trust or not side.parts[0][0].certain):
        leaf, claim = side.parts[trust.index(False)]
        grant = next(filter(None, map(_grant, side.opening)), None)
        if grant and not _supplies(grant, claim) and not _checked_earlier(flow, side):
            problem = f"{code(grant.func)} is called when {describe(leaf.node, leaf.truth)}."
            yield wrong_side(flow, RULE, leaf, state, f"Line {grant.lineno}", problem)


def _trust(claim: Claim) -> bool | None:
    """Whether a claim makes its subject trusted, distrusted or neither."""
    if claim.kind == "is" and claim.other_name.lower() in _ROLES:
        return claim.holds
    trusted = _trusts(claim.name) if claim.kind == "truthy" else None
    return None if trusted is None else trusted == claim.holds


@lru_cache(maxsize=10_000)
def _trusts(name: str) -> bool | None:
    parts = words(name)
    text = " ".join(word for word in parts if word not in NEGATORS)
    if not {"require", "requires", "required", "only", "allow", "needs"}.isdisjoint(parts):
        return None
    trusted = False if _DISTRUSTED.search(text) else True if _TRUSTED.search(text) else None
    return None if trusted is None else trusted == NEGATORS.isdisjoint(parts)


def _denies(statement: ast.stmt) -> bool:
    call = call_in(statement)
    named = call.func if call else getattr(statement, "exc", None)
    if named is None or isinstance(statement, ast.Assign):
        return False
    arguments = [*call.args, *(keyword.value for keyword in call.keywords)] if call else []
    status = any(constant(node) in (401, 403) or "FORBIDDEN" in dotted(node) for node in arguments)
    return status or bool(_DENIALS.search(" ".join(words(last_name(named)))))


def _grant(statement: ast.stmt) -> ast.Call | None:
    call = call_in(statement)
    return call if call and _GRANTS.match(" ".join(words(last_name(call)))) else None


def _supplies(grant: ast.Call, claim: Claim) -> bool:
    """`if not has_permission(x): grant_permission(x)` gives what was found missing."""
    lacking = concepts(claim.name)
    if lacking & {sense("authenticated").concept, sense("logged").concept}:
        return last_name(grant) in ("login_user", "authorize")
    return bool(lacking & concepts(last_name(grant)))


def _checked_earlier(flow: Flow, side: Side) -> bool:
    """Whether an earlier test on the path has already let someone in, or this is one of several ways in."""
    tests = [step.test for step in side.branch.state.path if step.test]
    return any(_trusts(last_name(node)) for test in tests for node in descend(test))


def _is_about_another(flow: Flow, side: Side, claim: Claim, denial: ast.stmt) -> bool:
    """Whether the privileged one is being protected or told so, as in "admins cannot be expelled"."""
    text = " ".join(text_in(node) for node in descend(denial))
    said = all_words(text)
    named = concepts(claim.name) & {sense(word).concept for word in said}
    if "already" in said or (
        named
        and {"cannot", "not", "no"} & set(said)
        and not {"only", "must"} & set(said)
        and said[:1] != ["not"]
    ):
        return True
    if {"target", "other", "victim"} & set(words(ast.unparse(claim.subject))):
        return True
    tests = [step.test for step in side.branch.state.path if step.test]
    return any(last_name(node) == claim.name for test in tests for node in descend(test))


def _needs_both(flow: Flow, side: Side) -> bool:
    """Whether the checks are steps and not alternatives: a login is no substitute for a permission."""
    docstring = ast.get_docstring(flow.scope) if isinstance(flow.scope, Function) else ""
    said = set(all_words(f"{docstring or ''} {flow.source.comment_above(side.node)}"))
    if "both" in said and not {"or", "either"} & said:
        return True
    (_, login), (_, permission) = side.parts
    owners = {
        dotted(getattr(getattr(c.subject, "func", c.subject), "value", c.subject))
        for c in (login, permission)
    }
    return (
        "authenticated" in words(login.name)
        and "authenticated" not in words(permission.name)
        and len(owners) == 1
    )
