"""An error or a log line that says the opposite of the condition under which it is written.

Wrong:
    if ferry in manifest:
        raise LookupError(f"{ferry} is not in the manifest")
Right:
    if ferry not in manifest:
        raise LookupError(f"{ferry} is not in the manifest")
"""

import ast
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from guardagent.review import english
from guardagent.review.claims import Claim, claim_of
from guardagent.review.finding import Finding
from guardagent.review.flow import Flow, Side
from guardagent.review.polarity import meaning, vocabulary, words
from guardagent.review.prose import DEMANDS, Clause, Mention, all_words, clauses, text_in
from guardagent.review.readings import readings
from guardagent.review.reporting import wrong_side
from guardagent.review.state import State
from guardagent.review.syntax import Leaf, call_in, dotted, is_failure, last_name, leaves, mentions

RULE = "message-contradicts"

_SPEAKS = vocabulary(
    "print debug info warning warn error critical exception log echo exit fail die fatal abort skip msg message"
)
_MESSAGE_KEYWORDS = ("msg", "message", "reason", "detail", "error")
_ABSENT = re.compile(
    r"\b(not (be )?found|no such|not exist|(cannot|could not|unable to|failed to) (find|locate)|unknown|unrecogni[sz]ed"
    r"|is missing|^missing|not (registered|defined|installed|present)|key error)\b"
)
_REJECTED = re.compile(r"\b(unsupported|invalid|not (a )?(valid|supported))\b")
_PRESENT = re.compile(
    r"\b(already (been )?(exists?|registered|defined|present|installed|in use|taken|added|running|started|connected)|^duplicate)\b"
)
_FORBIDDING = vocabulary(
    "reserved bad illegal forbidden banned blocked blacklist denylist deprecated removed deleted ignored invalid seen "
    "missing unsupported unknown error errors err exc exception"
)


class Message(NamedTuple):
    text: str
    node: ast.expr | ast.stmt
    is_error: bool


def check(flows: Sequence[Flow]) -> Iterator[Finding]:
    for flow in flows:
        for side in flow.sides:
            for message in _messages(side):
                yield from _judge(flow, side.parts, message, side.branch.state, side.truth)
        for branch in flow.branches:
            spoken: list[tuple[ast.expr | None, bool]] = []
            if isinstance(branch.node, ast.Assert):
                spoken = [(branch.node.msg, False)]
            elif isinstance(branch.node, ast.IfExp):
                spoken = [(branch.node.body, True), (branch.node.orelse, False)]
            for node, truth in spoken:
                if node and (text := text_in(node)):
                    parts = [(leaf, claim_of(leaf)) for leaf in leaves(branch.test, truth)]
                    is_assert = isinstance(branch.node, ast.Assert)
                    # An assertion's message may say what should hold, without a "should".
                    if is_assert and not {"must", "should", "expected"} & set(all_words(text)):
                        continue
                    yield from _judge(flow, parts, Message(text, node, is_assert), branch.state, truth)


def _messages(side: Side) -> Iterator[Message]:
    assigned: dict[str, ast.expr] = {}
    for statement in side.opening[: 1 if side.implicit else 3]:
        if isinstance(statement, ast.Assign) and text_in(statement.value):
            assigned[dotted(statement.targets[0])] = statement.value
            continue
        call = call_in(statement)
        failure = is_failure(statement)
        if call is None or (side.implicit and not failure):
            return
        speaks = failure or not _SPEAKS.isdisjoint(words(last_name(call)))
        said = [keyword.value for keyword in call.keywords if keyword.arg in _MESSAGE_KEYWORDS]
        said = [assigned.get(dotted(node), node) for node in said + (call.args[:2] if speaks else [])]
        text = next(filter(None, map(text_in, said)), "")
        if isinstance(statement, ast.Raise) and not text:
            text = " ".join(words(last_name(call)))
        if text:
            yield Message(text, ast.copy_location(ast.Tuple([call, *said]), statement), failure)
        elif not speaks:
            return  # what follows may speak of this call's outcome


def _judge(
    flow: Flow, parts: list[tuple[Leaf, Claim]], message: Message, state: State, direct: bool
) -> Iterator[Finding]:
    opposed = []
    for leaf, claim in parts:
        said = {_told(mention, message) for mention in readings(claim, message.text)} - {None}
        if (
            not said
            and claim.kind == "truthy"
            and len(clauses(message.text)[0].words) == 1
            and not message.is_error
        ):
            said = {
                mention.affirms
                for mention in readings(claim, message.text)
                if len(clauses(message.text)) == 1
            }
        if not said and len(parts) == 1 and direct:
            said = _general_sense(claim, message, state)
        if claim.holds in said:
            return
        # In `path and not exists(path)`, the first part only makes way for the second.
        makes_way = (
            leaf.certain
            and leaf is not parts[-1][0]
            and claim.kind in ("given", "truthy", "member", "instance")
        )
        if said and not (makes_way and claim.holds):
            opposed.append(leaf)
    for leaf in opposed[:1]:
        problem = (
            f"The message {english.quoted(message.text)} says the opposite of its condition: "
            f"here {english.describe(leaf.node, leaf.truth)}."
        )
        yield wrong_side(flow, RULE, leaf, state, f"Line {message.node.lineno}", problem)


def _told(mention: Mention, message: Message) -> bool | None:
    """What a mention says is the case, if it says so plainly."""
    clause = mention.clause
    if not mention.stated or mention.hedged or "deprecated" in clause.words:
        return None
    earlier = [other for other in clauses(message.text) if other.sentence == clause.sentence]
    earlier = earlier[: earlier.index(clause)]
    if clause.sentence > 0 or clause.opener not in ("", ":", ",", "because", "since", "but"):
        return None
    if any(other.opener in ("if", "when", "unless") or _wants(other) for other in earlier):
        return None
    if clause.opener == "," and clause.words[0] == "not":  # "wanted this, not that"
        return None
    if mention.demanded:
        return not mention.affirms if message.is_error else None
    return mention.affirms


def _wants(clause: Clause) -> bool:
    return not DEMANDS.isdisjoint(clause.words) or "cannot" in clause.words


def _general_sense(claim: Claim, message: Message, state: State) -> set[bool | None]:
    """Reads "not found" and "already exists" against a test of whether something is there."""
    text = " ".join(clauses(message.text)[0].words)
    names = {word for node in (claim.subject, claim.other) if node for word in words(last_name(node))}
    absent, present = bool(_ABSENT.search(text)), bool(_PRESENT.search(text))
    if not _FORBIDDING.isdisjoint(names) or not meaning(claim.other_name or claim.name).affirms:
        return set()
    if claim.kind == "member" and claim.other and not isinstance(claim.subject, ast.Constant):
        listed = isinstance(claim.other, ast.Tuple | ast.List | ast.Set)
        if mentions(message.node, claim.subject) and not listed and not isinstance(claim.other, ast.Call):
            return {present} if absent != present else set()
        if (
            message.is_error
            and mentions(message.node, claim.other)
            and not mentions(message.node, claim.subject)
        ):
            return (
                {False}
                if {"requires", "expected", "supported"} & set(text.split()) and "not" not in text
                else set()
            )
    if claim.kind in ("given", "truthy") and absent != present and _is_search(claim, state):
        return set() if mentions(message.node, claim.subject) and claim.holds else {present}
    return set()


def _is_search(claim: Claim, state: State) -> bool:
    bound = state.names.get(dotted(claim.subject))
    origin = bound.node if bound and bound.node else claim.subject
    if not isinstance(origin, ast.Call):
        return False
    verbs = words(last_name(origin.func))
    if origin is claim.subject and claim.kind == "truthy":
        return not {"exists", "isfile", "isdir", "which", "has"}.isdisjoint(verbs)
    return not {"get", "find", "lookup", "search", "match", "first", "which"}.isdisjoint(verbs[:1])
