"""A name that says the opposite of its value, or of the condition under which it is used.

Wrong:
    clock = Clock(chime=prefs.no_chime)
Right:
    clock = Clock(chime=not prefs.no_chime)
"""

import ast
import re
from collections.abc import Iterator, Sequence

from guardagent.review.claims import Claim, claim_of, success_in
from guardagent.review.conditions import called_name
from guardagent.review.english import code
from guardagent.review.finding import Finding
from guardagent.review.flow import Flow
from guardagent.review.polarity import concepts_of, is_predicate, is_switch, meaning, words
from guardagent.review.reporting import wrong_side
from guardagent.review.state import State
from guardagent.review.syntax import Function, Leaf, dotted, is_boolean, last_name, leaves, text_of

RULE = "name-contradicts"

# Names that mean another one.
_SYNONYMS = {
    "__eq__": "is_equal",
    "__ne__": "is_not_equal",
    "__contains__": "exists",
    "insecure": "no_verify",
    "ignore_case": "no_case_sensitive",
    "ignorecase": "no_case_sensitive",
    "quiet": "no_verbose",
    "descending": "no_ascending",
}
_NEEDS_A_VALUE = concepts_of("connected open running started loaded initialized configured bound exists")


def check(flows: Sequence[Flow]) -> Iterator[Finding]:
    for flow in flows:
        for name, value, truth, state in _bindings(flow):
            if type(value) is ast.Constant or not name:
                continue
            if (leaf := _opposed(name, value, truth)) and not _is_no_flag(flow, value, state):
                problem = f"The name `{name}` says the opposite of {code(leaf.written)}."
                yield wrong_side(flow, RULE, leaf, state, f"`{name}` is true", problem)
            elif leaf := _wrong_filter(name, value):
                problem = f"The name `{name}` says the opposite of its filter, {code(leaf.written)}."
                yield wrong_side(flow, RULE, leaf, state, "An item is kept", problem)
        yield from _toggles(flow)


def _bindings(flow: Flow) -> Iterator[tuple[str, ast.expr, bool, State]]:
    """Each name that is given a value, and the value's truth when the name is true."""
    for statement, state in flow.statements:
        if isinstance(statement, ast.Assign):
            yield last_name(statement.targets[0]), statement.value, True, state
        elif isinstance(statement, ast.AnnAssign) and statement.value:
            yield last_name(statement.target), statement.value, True, state
    for node, state in flow.uses:
        if type(node) is ast.Call and called_name(node) != "format":
            yield from ((keyword.arg or "", keyword.value, True, state) for keyword in node.keywords)
            if len(node.args) == 1 and words(name := last_name(node.func))[:1] == ("set",):
                yield name, node.args[0], True, state
        elif type(node) is ast.Dict:
            entries = zip(node.keys, node.values, strict=True)
            yield from ((text_of(key), value, True, state) for key, value in entries if key)
    name = flow.scope.name if isinstance(flow.scope, Function) and not is_switch(flow.scope.name) else ""
    if flow.result and (is_predicate(_SYNONYMS.get(name, name)) or isinstance(flow.result[0], ast.ListComp)):
        yield name, *flow.result


def _is_no_flag(flow: Flow, value: ast.expr, state: State) -> bool:
    """Whether a negative name is that of a function, a default or an option that the parser has inverted."""
    if isinstance(value, ast.Name):
        return value.id not in state.names or value.id in flow.source.functions
    inverted = re.search("[-_]".join(words(last_name(value))) + "[^)]*store_false", flow.source.text)
    return not is_boolean(value) and (isinstance(value, ast.BoolOp) or bool(inverted))


def _opposed(name: str, value: ast.expr, truth: bool) -> Leaf | None:
    # `no_errors` may be their number, and `if_exists` is rightly the opposite in a reverse operation.
    if last_name(value) == "len" or name.startswith("if_"):
        return None
    name, parts = _SYNONYMS.get(name, name), leaves(value, truth)
    verdicts = [_agrees(name, claim_of(leaf), is_boolean(value), len(parts) == 1) for leaf in parts]
    return parts[verdicts.index(False)] if False in verdicts and True not in verdicts else None


def _agrees(name: str, claim: Claim, boolean: bool, alone: bool) -> bool | None:
    """Whether a claim is what a name says, is its opposite, or neither."""
    named, other = meaning(name), _SYNONYMS.get(claim.name, claim.name)
    if claim.kind == "truthy" and named.is_about(meaning(other)):
        agrees = (named.affirms == meaning(other).affirms) == claim.holds
        return agrees if _are_flags(name, other, claim.subject, boolean, alone) else None
    implied = _implied(name, claim) if alone and boolean and is_predicate(name) else None
    return None if implied is None else implied == named.affirms


def _are_flags(name: str, other: str, value: ast.expr, boolean: bool, alone: bool) -> bool:
    """Whether two names for one concept are surely flags, and neither an object nor a toggle."""
    if meaning(name).affirms == meaning(other).affirms:
        said, tested = set(words(name)), set(words(other))
        return boolean and alone and is_predicate(name) and (said < tested or tested < said)
    if boolean or (is_predicate(name) and other.startswith("is_")):
        return True
    made = isinstance(value, ast.Call) and other == last_name(value.func)
    constant = bool(re.match("_*(NO_|No[A-Z]|SKIP_|SUPPRESS_)", other)) or name.strip("_").isupper()
    return (
        not made
        and not constant
        and (_turns_off(name) or _turns_off(other) or (is_switch(name) and is_switch(other)))
    )


def _turns_off(name: str) -> bool:
    """Whether a name is a flag, unlike `excluded_rows`, which may hold data."""
    flags = {"no", "not", "disable", "disabled", "dont", "without"}
    return not flags.isdisjoint(words(name)[:-1] or words(name))


def _implied(name: str, claim: Claim) -> bool | None:
    """Whether a claim makes a name's concept so."""
    named, tested, other = meaning(name), meaning(claim.name), meaning(claim.other_name)
    match claim.kind, named.concepts:
        case "truthy", ("empti",) if (
            tested.affirms and not is_predicate(claim.name) and dotted(claim.subject)
        ):
            return not claim.holds
        case "equal", ("equal" | "chang" as concept,) | (_, "equal" | "chang" as concept):
            return claim.holds == (concept == "equal")
        case "is", ("success",) if success_in(claim) is not None:
            return success_in(claim)
        case "is" | "instance", _ if named.is_about(other) or (
            named.concepts == other.concepts[1:] != () and claim.other_name.isupper()
        ):
            return other.affirms == claim.holds
        case "given", _ if named.is_about(tested):
            return tested.affirms == claim.holds
        case "given", (state,) if (
            state in _NEEDS_A_VALUE
            and tested.affirms
            and words(name)[0] in ("is", "connected", "exists", "found")
            and "code" not in claim.name
            and dotted(claim.subject).rpartition(".")[0] in ("", "self")
        ):
            return claim.holds
        case "member", ("exists",) if other.affirms:
            return claim.holds
    return None


def _wrong_filter(name: str, value: ast.expr) -> Leaf | None:
    """`active_users = [user for user in users if not user.active]`."""
    if not isinstance(value, ast.ListComp | ast.SetComp | ast.DictComp) or len(value.generators[-1].ifs) != 1:
        return None
    leaf, *more = leaves(value.generators[-1].ifs[0])
    claim, named = claim_of(leaf), meaning(name)
    tested = meaning(claim.name)
    about = (
        claim.kind == "truthy" and is_predicate(claim.name) and tested.concepts == named.concepts[:1] != ()
    )
    return leaf if about and not more and (named.affirms == tested.affirms) != claim.holds else None


def _toggles(flow: Flow) -> Iterator[Finding]:
    """`audio.set_muted(audio.is_muted())` changes nothing, for want of a `not`."""
    for node, state in flow.uses:
        match node:
            case ast.Call(
                ast.Attribute(owner, setter), [ast.Call(ast.Attribute(same, getter), []) as value, *_]
            ):
                paired = words(setter) == ("set", *words(getter)[1:]) and words(getter)[:1] == ("is",)
                if paired and dotted(owner) == dotted(same) != "":
                    problem = f"{code(node)} sets the state that it already has."
                    yield wrong_side(flow, RULE, leaves(value)[0], state, "It sets True", problem)
