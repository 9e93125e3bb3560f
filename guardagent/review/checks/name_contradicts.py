"""A name that says the opposite of its value, or of the condition under which it is used.

Wrong:
    clock = Clock(chime=prefs.no_chime)
Right:
    clock = Clock(chime=not prefs.no_chime)
"""

import ast
from collections.abc import Iterator, Sequence

from guardagent.review.claims import Claim, claim_of
from guardagent.review.english import code, describe
from guardagent.review.finding import Finding
from guardagent.review.flow import Flow, Side
from guardagent.review.polarity import (
    NEGATORS,
    Meaning,
    is_predicate,
    is_switch,
    meaning,
    sense,
    vocabulary,
    words,
)
from guardagent.review.reporting import wrong_side
from guardagent.review.results import results
from guardagent.review.state import State
from guardagent.review.syntax import (
    Function,
    Leaf,
    call_in,
    descend,
    dotted,
    is_boolean,
    is_failure,
    last_name,
    leaves,
    text_of,
)

RULE = "name-contradicts"

_GOOD = {sense(word).concept for word in ("success", "valid", "supported", "compatible")}
_ALLOW_LISTS = vocabulary("allowed whitelist allowlist valid supported permitted accepted limit wanted")
_DENY_LISTS = vocabulary(
    "blacklist denylist blocklist forbidden banned excluded exclude excludes ignored ignore skip"
)
_DIFFERENCES = vocabulary("diff diffs difference differences changes")
_EXIT_CODES = ("rc", "returncode", "retcode", "exit_code", "exitcode", "exit_status")


def check(flows: Sequence[Flow]) -> Iterator[Finding]:
    for flow in flows:
        for name, value, truth, state in _bindings(flow):
            if leaf := _opposed(name, value, truth):
                problem = f"`{name}` is true when {describe(leaf.node, leaf.truth)}, which is the opposite of its name."
                yield wrong_side(flow, RULE, leaf, state, "The case in which it is true", problem)
        for side in flow.sides:
            if side.truth and len(side.parts) <= 2:
                leaf, claim = side.parts[-1]
                if problem := _flag_set(side, claim) or _switch_ignored(side, claim) or _refused(side, claim):
                    yield wrong_side(
                        flow, RULE, leaf, side.branch.state, f"Line {side.block[0].lineno}", problem
                    )
        yield from _toggles(flow)


def _bindings(flow: Flow) -> Iterator[tuple[str, ast.expr, bool, State]]:
    """Each name that is given a value, and the value's truth when the name is true."""
    for statement, state in flow.statements:
        if isinstance(statement, ast.Assign):
            yield last_name(statement.targets[0]), statement.value, True, state
        elif isinstance(statement, ast.AnnAssign) and statement.value:
            yield last_name(statement.target), statement.value, True, state
    for node, state in flow.uses:
        if type(node) is ast.Call:
            yield from ((keyword.arg, keyword.value, True, state) for keyword in node.keywords if keyword.arg)
            if len(node.args) == 1 and words(name := last_name(node.func))[:1] == ("set",):
                yield name, node.args[0], True, state
        elif type(node) is ast.Dict:
            yield from (
                (text_of(key), value, True, state)
                for key, value in zip(node.keys, node.values, strict=True)
                if key
            )
    if isinstance(flow.scope, Function) and (
        is_predicate(flow.scope.name) or flow.scope.name in ("__eq__", "__ne__")
    ):
        yield from ((flow.scope.name, *result) for result in results(flow))


def _opposed(name: str, value: ast.expr, truth: bool) -> Leaf | None:
    if type(value) is ast.Constant or not name:
        return None
    parts = leaves(value, truth)
    verdicts = [_agrees(name, claim_of(leaf), is_boolean(value), len(parts) == 1) for leaf in parts]
    return parts[verdicts.index(False)] if False in verdicts and True not in verdicts else None


def _agrees(name: str, claim: Claim, boolean: bool, alone: bool) -> bool | None:
    """Whether a claim is what a name says, is its opposite, or neither."""
    named = meaning({"__eq__": "equal", "__ne__": "not_equal"}.get(name, name))
    if not named.concepts:
        return None
    if claim.kind == "truthy":
        tested = meaning(claim.name)
        if _same(named, tested) and _are_flags(name, claim, boolean, alone):
            return (named.affirms == tested.affirms) == claim.holds
    if not alone or not boolean or not (is_predicate(name) or name.startswith("__")):
        return None
    implied = _implied(named, claim)
    return None if implied is None else implied == named.affirms


def _are_flags(name: str, claim: Claim, boolean: bool, alone: bool) -> bool:
    """Whether two names for one concept are surely flags, and neither an object nor a toggle."""
    if meaning(name).affirms == meaning(claim.name).affirms:
        said, tested = set(words(name)), set(words(claim.name))
        return boolean and alone and is_predicate(name) and (said < tested or tested < said)
    if boolean:
        return True
    made = isinstance(claim.subject, ast.Call) and claim.name == last_name(claim.subject.func)
    constant = claim.name.startswith("NO_") or name.strip("_").isupper()
    return not made and not constant and _is_negated(name) != _is_negated(claim.name)


def _same(one: Meaning, other: Meaning) -> bool:
    return bool(one.concepts) and "".join(one.concepts) == "".join(other.concepts)


def _is_negated(name: str) -> bool:
    """Whether a name is a flag that turns something off, unlike `excluded_rows`, which may hold data."""
    return not {"no", "not", "disable", "disabled", "dont", "without"}.isdisjoint(
        words(name)[:-1] or words(name)
    )


def _implied(named: Meaning, claim: Claim) -> bool | None:
    """Whether a claim makes a name's concept so."""
    match claim.kind, named.concepts:
        case "truthy", ("empti",) if (
            meaning(claim.name).affirms and not is_predicate(claim.name) and dotted(claim.subject)
        ):
            return not claim.holds
        case "equal", ("equal",) | (_, "equal"):
            return claim.holds
        case "equal", ("chang",) | (_, "chang"):
            return not claim.holds
        case "is", ("success",) if (
            claim.name in _EXIT_CODES and ast.unparse(claim.other or claim.subject) == "0"
        ):
            return claim.holds
        case "is" | "instance", _ if _same(named, other := meaning(claim.other_name)):
            return other.affirms == claim.holds
        case "given" | "truthy", _ if _same(named, other := meaning(claim.name)):
            return other.affirms == claim.holds if claim.kind == "given" else None
        case "given" | "member", ("exists",) if meaning(claim.other_name or claim.name).affirms:
            return claim.holds
    return None


def _flag_set(side: Side, claim: Claim) -> str:
    """`if not fnmatch(path, exclude): excluded = True`."""
    for statement in side.opening:
        match statement:
            case ast.Assign([target], ast.Constant(True)) if len(side.parts) == 1:
                named = meaning(last_name(target))
                differs = claim.kind == "truthy" and claim.name in _DIFFERENCES
                if named.concepts == ("chang",) and differs and claim.holds != named.affirms:
                    return f"{code(target)} is set when there is no difference."
                matching = isinstance(claim.subject, ast.Call) and claim.name.endswith("match")
                patterns = (
                    {meaning(last_name(node)) for node in descend(claim.subject)} if matching else set()
                )
                if not claim.holds and named in patterns - {meaning(claim.name)}:
                    return f"{code(target)} is set for what does not match."
    return ""


def _switch_ignored(side: Side, claim: Claim) -> str:
    """`if not show_contours: canvas.show_contours()`."""
    if claim.kind != "truthy" or not is_switch(claim.name) or len(side.parts) > 1 or side.node.orelse:
        return ""
    switch = meaning(claim.name)
    for statement in side.opening[:1]:
        call = call_in(statement) if isinstance(statement, ast.Expr) else None
        added = (
            statement.value
            if isinstance(statement, ast.AugAssign) and isinstance(statement.op, ast.BitOr)
            else None
        )
        if action := call or added:
            done = meaning(last_name(action))
            verb = words(last_name(action))[:1]
            exact = _same(switch, done) and (switch.affirms != done.affirms or verb == words(claim.name)[:1])
            related = (
                added is not None and bool(switch.concepts) and set(switch.concepts) <= set(done.concepts)
            )
            if (
                (exact or related)
                and (switch.affirms == claim.holds) != done.affirms
                and (done.affirms or verb == words(claim.name)[:1])
            ):
                return f"{code(action)} takes effect when {code(claim.subject)} asks for the opposite."
    return ""


def _refused(side: Side, claim: Claim) -> str:
    """`if is_valid(form): raise ...`, and `if name in allowed: continue`."""
    fails = is_failure(side.block[0]) and len(side.block) == 1
    if claim.kind == "member" and (fails or isinstance(side.block[0], ast.Continue)):
        listed = set(words(claim.other_name))
        allows, denies = not _ALLOW_LISTS.isdisjoint(listed), not _DENY_LISTS.isdisjoint(listed)
        if (
            allows != denies
            and side.parts[-1][0].certain
            and claim.holds == allows
            and NEGATORS.isdisjoint(listed)
            and claim.other
        ):
            return f"What {'is' if allows else 'is not'} in {code(claim.other)} is turned away, against that list's name."
    if not fails or len(side.parts) > 1:
        return ""
    if claim.kind == "truthy" and words(claim.name)[:1] not in (
        ("raise",),
        ("fail",),
        ("ignore",),
        ("allow",),
        ("skip",),
    ):
        named = meaning(claim.name)
        rethrown = isinstance(side.block[0], ast.Raise) and side.block[0].exc is None
        asks = is_predicate(claim.name) and not is_switch(claim.name) and not rethrown
        if (
            asks
            and len(named.concepts) <= 2
            and not _GOOD.isdisjoint(named.concepts)
            and named.affirms == claim.holds
        ):
            return f"An error is raised when {code(claim.subject)} says that all is well."
    if claim.kind == "is" and claim.holds and claim.other:
        if (claim.name, ast.unparse(claim.other)) in [
            ("status_code", "200"),
            *((name, "0") for name in _EXIT_CODES),
        ]:
            return f"An error is raised when {code(claim.subject)} reports success."
    return ""


def _toggles(flow: Flow) -> Iterator[Finding]:
    """`audio.set_muted(audio.is_muted())` changes nothing, for want of a `not`."""
    for node, state in flow.uses:
        match node:
            case ast.Call(
                ast.Attribute(owner, setter), [ast.Call(ast.Attribute(same, getter), []) as value, *_]
            ):
                pair = (
                    words(setter)[:1] + words(getter)[:1] == ("set", "is")
                    and words(setter)[1:] == words(getter)[1:]
                )
                if pair and dotted(owner) and dotted(owner) == dotted(same):
                    problem = f"{code(node)} sets the state that it already has."
                    yield wrong_side(flow, RULE, leaves(value)[0], state, "The call with True", problem)
