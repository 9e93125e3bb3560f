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

from guardagent.kinds.listing import word_set
from guardagent.review.claims import Claim, claim_of
from guardagent.review.conditions import constant
from guardagent.review.english import code, describe
from guardagent.review.finding import Finding
from guardagent.review.fixes import other_connective
from guardagent.review.flow import Flow, Side
from guardagent.review.polarity import NEGATORS, concepts, is_predicate, sense, words
from guardagent.review.prose import DEMANDS, all_words, text_in
from guardagent.review.reporting import wrong_block, wrong_side
from guardagent.review.state import UNASSIGNED, State
from guardagent.review.syntax import (
    Function,
    Leaf,
    call_in,
    descend,
    dotted,
    is_constant,
    last_name,
    leaves,
    spelling,
    text_of,
)

RULE = "permission-side"

_TRUSTED = re.compile(
    r"\b(is (\w+ )?(admin|administrator|superuser|staff|owner|moderator|allowed|permitted)"
    r"|^(admin|superuser|allowed|permitted)|authenticated|authori[sz]ed|logged in"
    r"|has (\w+ )?(perms?|permissions?|access|role|privileges?)"
    r"|can (edit|delete|view|read|write|access|manage|modify|change|create|update|publish|approve)"
    r"|(check|verify) (password|token|signature|permissions?|access)|compare digest"
    r"|(password|token|signature) (is )?(valid|ok|matches))\b"
)
_FOR_ANYONE = word_set("guest guests read readonly limited basic public anonymous restricted trial")
_DISTRUSTED = re.compile(
    r"\b(banned|blocked|suspended|anonymous|unauthori[sz]ed|unauthenticated|blacklisted|revoked)\b"
)
_ROLES = ("admin", "administrator", "superuser", "owner", "staff")
_GRANTS = re.compile(
    r"^((grant|allow|give|permit)( \w+)* (access|permissions?|entry|admin|privileges?|rights)"
    r"|grant|authori[sz]e|login user|unlock( \w+)*|(show|open|render) admin( \w+)*)$"
)
_DENIED = re.compile(
    "(access|permission) denied|(invalid|wrong|incorrect) (password|credentials|signature|token)"
)
_DENIALS = re.compile(
    r"permission (error|denied)|forbidden|unauthori[sz]ed|access denied|not (authori[sz]ed|authenticated)"
    r"|authentication (failed|error)|^deny( access)?$|no permission"
)


def check(flows: Sequence[Flow]) -> Iterator[Finding]:
    for flow in flows:
        for side in flow.sides:
            trust = [_trust(claim) for _, claim in side.parts]
            if trust.count(None) < len(trust):
                yield from _refusal(flow, side, trust)
        yield from _ungranted(flow)
        if isinstance(flow.scope, Function) and _trusts(flow.scope.name):
            yield from _approval(flow)


def _refusal(flow: Flow, side: Side, trust: list[bool | None]) -> Iterator[Finding]:
    denial = next(filter(_denies, side.opening[: 1 if side.implicit else 3]), None)
    test = side.node.test
    if denial and False not in trust:
        leaf, claim = side.parts[trust.index(True)]
        # Telling a known user "forbidden", and sending a stranger to log in, is a common way to refuse both.
        sufficient = None not in trust or (not leaf.certain and "authenticated" not in claim.name)
        if sufficient and not _is_about_another(side, claim, denial):
            problem = f"Access is refused when {describe(leaf.node, leaf.truth)}."
            yield wrong_block(flow, RULE, side, leaf, problem)
    elif denial and trust == [False, False] and isinstance(test, ast.BoolOp) and _needs_both(flow, side):
        problem = "Access is refused only when both checks fail, so passing one of them is enough."
        leaf = side.parts[0][0]._replace(written=test)
        yield wrong_block(flow, RULE, side, leaf, problem, other_connective(test, flow.source))


def _ungranted(flow: Flow) -> Iterator[Finding]:
    """A grant after a failed test of trust, in a function that grants nothing after a passed one."""
    grants = [
        (
            node,
            state,
            [part for step in state.path if step.test for part in _parts(step.test, step.truth, state)],
        )
        for node, state in flow.uses
        if type(node) is ast.Call and state.path and _grants(last_name(node.func))
    ]
    if any(leaf.certain and _trust(claim) for _, _, parts in grants for leaf, claim in parts):
        return
    for call, state, parts in grants:
        failed = [leaf for leaf, claim in parts if _trust(claim) is False and not _supplies(call, claim)]
        if failed and _FOR_ANYONE.isdisjoint(words(spelling(call))) and not _checks_by_call(flow, call):
            problem = f"{code(call.func)} is called when {describe(failed[0].node, failed[0].truth)}."
            yield wrong_side(flow, RULE, failed[0], state, f"Line {call.lineno} runs", problem)


def _parts(test: ast.expr, truth: bool, state: State) -> Iterator[tuple[Leaf, Claim]]:
    """The parts of a test, each with what it claims. A flag claims what it was assigned."""
    for leaf in leaves(test, truth):
        claim, value = claim_of(leaf), state.names.get(dotted(leaf.node), UNASSIGNED).node
        inner = leaves(value, leaf.truth) if value and _trust(claim) is None else []
        yield from [
            (leaf._replace(certain=leaf.certain and part.certain), claim_of(part)) for part in inner
        ] or [(leaf, claim)]


def _checks_by_call(flow: Flow, grant: ast.Call) -> bool:
    """Whether a helper or a decorator checks the caller, so that the test is about someone else."""
    earlier = [
        call
        for statement, _ in flow.statements
        if isinstance(statement, ast.Expr) and (call := call_in(statement)) and call.lineno < grant.lineno
    ]
    guards = [*earlier, *getattr(flow.scope, "decorator_list", ())]
    return any(
        re.search("(require|ensure|check|assert).*(admin|perm)|(admin|permission)_required", last_name(guard))
        for guard in guards
    )


def _approval(flow: Flow) -> Iterator[Finding]:
    """A function such as `can_edit` that returns True for someone who lacks a role."""
    for side in flow.sides:
        (leaf, claim), *more = side.parts
        approves = isinstance(side.block[0], ast.Return) and is_constant(side.block[0].value, True)
        if approves and side.truth and not more and _trust(claim) is False and is_predicate(claim.name):
            problem = f"`{flow.name}` returns True when {describe(leaf.node, leaf.truth)}."
            yield wrong_block(flow, RULE, side, leaf, problem)


def _trust(claim: Claim) -> bool | None:
    """Whether a claim makes its subject trusted, distrusted or neither."""
    if claim.kind == "is" and claim.other_name.lower() in _ROLES:
        return claim.holds
    if claim.kind == "equal" and "owner" in words(f"{claim.name} {claim.other_name}"):
        return claim.holds
    if claim.kind == "member" and (
        text_of(claim.subject).lower() in _ROLES or "admins" in words(claim.other_name)
    ):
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
    text = " ".join(words(" ".join(map(text_in, arguments))))
    sent_away = last_name(named) == "redirect" and text.endswith("login")
    return (
        status
        or sent_away
        or bool(_DENIED.match(text))
        or bool(_DENIALS.search(" ".join(words(last_name(named)))))
    )


@lru_cache(maxsize=10_000)
def _grants(name: str) -> bool:
    return bool(_GRANTS.match(" ".join(words(name))))


def _supplies(grant: ast.Call, claim: Claim) -> bool:
    """`if not has_permission(x): grant_permission(x)` gives what was found missing."""
    lacking = concepts(claim.name)
    if lacking & {sense("authenticated").concept, sense("logged").concept}:
        return last_name(grant) in ("login_user", "authorize")
    return bool(lacking & concepts(last_name(grant)))


def _is_about_another(side: Side, claim: Claim, denial: ast.stmt) -> bool:
    """Whether the privileged one is being protected or told so, as in "admins cannot be expelled"."""
    said = all_words(" ".join(map(text_in, descend(denial))))
    named = not concepts(claim.name).isdisjoint(sense(word).concept for word in said)
    protects = named and said[0] != "not" and not NEGATORS.isdisjoint(said) and DEMANDS.isdisjoint(said)
    third_party = not {"target", "other", "victim"}.isdisjoint(words(spelling(claim.subject)))
    tests = descend([step.test for step in side.branch.state.path if step.test])
    return protects or third_party or "already" in said or claim.name in map(last_name, tests)


def _needs_both(flow: Flow, side: Side) -> bool:
    """Whether the checks are steps and not alternatives: a login is no substitute for a permission."""
    if not side.parts[0][0].certain:
        return False
    said = set(all_words(f"{flow.docstring} {flow.source.comment_above(side.node)}"))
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
