"""A name that says the opposite of its value, or of the condition under which it is used.

Wrong:
    clock = Clock(chime=prefs.no_chime)
Right:
    clock = Clock(chime=not prefs.no_chime)
"""

import ast
import re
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
    descend,
    dotted,
    is_boolean,
    is_failure,
    last_name,
    leaves,
    spelling,
    text_of,
)

RULE = "name-contradicts"

_GOOD = {sense(word).concept for word in ("success", "valid", "supported", "compatible")}
_ALLOW_LISTS = vocabulary("allowed whitelist allowlist valid supported permitted accepted limit wanted")
_DENY_LISTS = vocabulary(
    "blacklist denylist blocklist forbidden banned excluded exclude excludes ignored ignore skip"
)
_PROBLEMS = ("errors", "failures")
_DIFFERENCES = vocabulary("diff diffs difference differences changes")
_OUTPUT = ("print", "echo", "info", "debug")
# The calls that a well-known option rules out, by the option's value.
_GOVERNED = {
    ("quiet", True): _OUTPUT,
    ("silent", True): _OUTPUT,
    ("debug", False): ("debug",),
    ("dry_run", True): ("remove", "unlink", "rmtree", "delete", "commit", "save", "makedirs", "rename"),
}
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
    if isinstance(flow.scope, Function) and _asks(flow.scope.name):
        yield from ((flow.scope.name, *result) for result in results(flow))


def _asks(function: str) -> bool:
    return function in ("__eq__", "__ne__") or (is_predicate(function) and not is_switch(function))


def _opposed(name: str, value: ast.expr, truth: bool) -> Leaf | None:
    if type(value) is ast.Constant or not name or last_name(value) == "len":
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
    constant = bool(re.match("_*(NO_|No[A-Z])", claim.name)) or name.strip("_").isupper()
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
    for statement in side.opening if claim.kind == "truthy" and len(side.parts) == 1 else ():
        match statement:
            case ast.Assign([target], ast.Constant(True)) if _denies(claim, target):
                return f"{code(target)} is set when {code(claim.subject)} says the opposite."
    return ""


def _denies(claim: Claim, flag: ast.expr) -> bool:
    named, tested = meaning(last_name(flag)), meaning(claim.name)
    if isinstance(claim.subject, ast.Call):
        patterns = {meaning(last_name(node)) for node in descend(claim.subject)} - {tested}
        return claim.name.endswith("match") and not claim.holds and named in patterns
    if claim.name in _DIFFERENCES:
        return named.concepts == ("chang",) and claim.holds != named.affirms
    # An object that moves to its next state is not passing an option on.
    own_state = spelling(flag) == spelling(claim.subject) or (
        isinstance(flag, ast.Attribute) and dotted(claim.subject).startswith("self.")
    )
    return _same(named, tested) and not own_state and (named.affirms == tested.affirms) != claim.holds


def _switch_ignored(side: Side, claim: Claim) -> str:
    """`if not show_contours: canvas.show_contours()`."""
    if claim.kind != "truthy" or len(side.parts) > 1 or side.node.orelse:
        return ""
    switch, verb = meaning(claim.name), words(claim.name)[:1]
    match side.block[0]:
        case ast.Expr(ast.Call(action)):
            name = last_name(action)
            done = meaning(name)
            obeys = words(name)[:1] == verb or (done.affirms and not switch.affirms)
            related = is_switch(claim.name) and _same(switch, done) and obeys
            ruled_out = len(side.block) == 1 and name in _GOVERNED.get(
                (claim.name.strip("_").lower(), claim.holds), ()
            )
        case ast.AugAssign(_, ast.BitOr(), action):
            done, ruled_out = meaning(last_name(action)), False
            related = (
                is_switch(claim.name) and done.affirms and set() < set(switch.concepts) <= set(done.concepts)
            )
        case _:
            return ""
    if ruled_out or (related and (switch.affirms == claim.holds) != done.affirms):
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
        asks = (is_predicate(claim.name) or claim.name in _PROBLEMS) and not (
            is_switch(claim.name) or rethrown or claim.name.endswith("_ok")
        )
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
