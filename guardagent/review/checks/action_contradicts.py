"""Code that does the opposite of what the name in its condition asks for or reports.

Wrong:
    if not show_contours:
        canvas.show_contours()
Right:
    if show_contours:
        canvas.show_contours()
"""

import ast
from collections.abc import Iterator, Sequence

from guardagent.kinds.listing import word_set
from guardagent.review.claims import Claim, success_in
from guardagent.review.english import code
from guardagent.review.finding import Finding
from guardagent.review.flow import Flow, Side
from guardagent.review.polarity import (
    NEGATORS,
    concepts_of,
    is_predicate,
    is_switch,
    meaning,
    words,
)
from guardagent.review.reporting import wrong_block
from guardagent.review.syntax import descend, dotted, is_failure, is_skip, last_name, spelling

RULE = "action-contradicts"

_GOOD = concepts_of("success valid supported compatible")
_PLAIN_VERBS = concepts_of("run load perform write print send build install generate apply")
_ALLOW_LISTS = word_set("allowed whitelist allowlist valid supported permitted accepted trusted limit wanted")
_DENY_LISTS = word_set(
    "blacklist denylist blocklist forbidden banned excluded exclude excludes ignored ignore skip"
)
_DIFFERENCES = word_set("diff diffs difference differences changes")
_OUTPUT = ("print", "echo", "info", "debug")
# The calls that a well-known option rules out, by the option's value.
_RULED_OUT = {
    ("quiet", True): _OUTPUT,
    ("silent", True): _OUTPUT,
    ("debug", False): ("debug",),
    ("dry_run", True): ("remove", "unlink", "rmtree", "delete", "commit", "save", "makedirs", "rename"),
}


def check(flows: Sequence[Flow]) -> Iterator[Finding]:
    for flow in flows:
        for side in flow.sides:
            leaf, claim = side.parts[-1]
            tests = (_flag_set, _switch_ignored, _success_refused) if len(side.parts) == 1 else ()
            for test in (*tests, _list_misread):
                if problem := test(side, claim):
                    yield wrong_block(flow, RULE, side, leaf, problem)


def _flag_set(side: Side, claim: Claim) -> str:
    """`if not fnmatch(path, exclude): excluded = True`."""
    for statement in side.opening if claim.kind == "truthy" and side.truth else ():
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
    own_state = isinstance(flag, ast.Attribute) and dotted(claim.subject).startswith("self.")
    passed_on = named.is_about(tested) and not own_state and spelling(flag) != spelling(claim.subject)
    return passed_on and (named.affirms == tested.affirms) != claim.holds


def _switch_ignored(side: Side, claim: Claim) -> str:
    if claim.kind != "truthy" or side.node.orelse or not (side.truth or is_skip(side.node.body)):
        return ""
    switch, verb = meaning(claim.name), words(claim.name)[:1]
    match side.block[0]:
        case ast.Expr(ast.Call(action)):
            name = last_name(action)
            done = meaning(name)
            if len(side.block) == 1 and name in _RULED_OUT.get(
                (claim.name.strip("_").lower(), claim.holds), ()
            ):
                return f"{code(action)} is called only when {code(claim.subject)} rules it out."
            obeys = words(name)[:1] == verb or (
                done.affirms and (not switch.affirms or verb in (("should",), ("needs",)))
            )
            plain = done.concepts[1:] == switch.concepts != () and done.concepts[0] in _PLAIN_VERBS
            related = done.affirms if plain else obeys and switch.is_about(done)
        case ast.AugAssign(_, ast.BitOr(), action):
            done = meaning(last_name(action))
            related = done.affirms and set() < set(switch.concepts) <= set(done.concepts)
        case _:
            return ""
    wrong = related and is_switch(claim.name) and (switch.affirms == claim.holds) != done.affirms
    return f"{code(action)} takes effect when {code(claim.subject)} asks for the opposite." if wrong else ""


def _success_refused(side: Side, claim: Claim) -> str:
    """`if is_valid(form): raise ...`, and `if ignore_errors: raise`."""
    first, parts = side.block[0], words(claim.name)
    if len(side.block) > 1 or not is_failure(first) or not parts or "xpected" in spelling(first):
        return ""
    rethrown = isinstance(first, ast.Raise) and first.exc is None
    if claim.kind == "truthy" and parts[0] in ("raise", "fail", "ignore", "suppress") and len(parts) > 1:
        about_errors = not {"error", "errors", "exception", "exceptions", "failure"}.isdisjoint(parts)
        unwanted = (
            about_errors
            and claim.holds != (parts[0] in ("raise", "fail"))
            and (rethrown or (side.truth and not claim.holds))
        )
        return f"An error is raised when {code(claim.subject)} asks for none." if unwanted else ""
    named = meaning(claim.name)
    asks = (is_predicate(claim.name) or parts in (("errors",), ("failures",))) and not is_switch(claim.name)
    good = (
        asks
        and claim.kind == "truthy"
        and len(named.concepts) <= 2
        and "equal" not in named.concepts
        and not _GOOD.isdisjoint(named.concepts)
    )
    if (
        side.truth
        and not rethrown
        and ((good and named.affirms == claim.holds and parts[1:] != ("ok",)) or success_in(claim))
    ):
        return f"An error is raised when {code(claim.subject)} says that all is well."
    return ""


def _list_misread(side: Side, claim: Claim) -> str:
    """`if name in allowed: continue`."""
    first = side.block[0]
    turned_away = isinstance(first, ast.Continue) or (is_failure(first) and len(side.block) == 1)
    if claim.kind != "member" or not (
        claim.other and turned_away and side.truth and side.parts[-1][0].certain
    ):
        return ""
    listed = set(words(claim.other_name))
    allows, denies = not _ALLOW_LISTS.isdisjoint(listed), not _DENY_LISTS.isdisjoint(listed)
    if denies and not isinstance(first, ast.Continue):  # what is not ignored may well be raised
        return ""
    if allows == denies or claim.holds != allows or not NEGATORS.isdisjoint(listed) or len(side.parts) > 2:
        return ""
    return f"What {'is' if allows else 'is not'} in {code(claim.other)} is turned away, against its name."
