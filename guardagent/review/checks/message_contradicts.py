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

from guardagent.kinds.listing import word_set
from guardagent.review import english
from guardagent.review.claims import Claim, claim_of
from guardagent.review.finding import Finding
from guardagent.review.flow import Flow, Side
from guardagent.review.phrases import Message, implied
from guardagent.review.polarity import is_adjective, words
from guardagent.review.prose import DEMANDS, Clause, Mention, all_words, clauses, text_in
from guardagent.review.readings import readings
from guardagent.review.reporting import wrong_side
from guardagent.review.state import State
from guardagent.review.syntax import Leaf, call_in, dotted, is_failure, last_name, leaves, targets

RULE = "message-contradicts"

_SPEAKS = word_set(
    "print debug info warning warn error critical exception log echo write "
    "exit fail die fatal abort skip msg message"
)
# Without such a word, an assertion's message may describe either the failure or the expectation.
_EXPECTS = re.compile("must|should|xpected")
_MESSAGE_NAMES = ("msg", "message", "reason", "detail", "error", "comment")


def check(flows: Sequence[Flow]) -> Iterator[Finding]:
    for flow in flows:
        for side in flow.sides:
            for message in _messages(side):
                if message.is_error or not _changes_its_subject(side):
                    yield from _judge(flow, side.parts, message, side.branch.state, direct=side.truth)
        for branch in flow.branches:
            for truth, message in _inline_messages(branch.node):
                parts = [(leaf, claim_of(leaf)) for leaf in leaves(branch.test, truth)]
                yield from _judge(flow, parts, message, branch.state, direct=False)


def _changes_its_subject(side: Side) -> bool:
    """A log line in such a block may announce the new state."""
    subjects = {dotted(claim.subject) for _, claim in side.parts}
    return any(dotted(target) in subjects - {""} for statement in side.block for target in targets(statement))


def _inline_messages(node: ast.AST) -> Iterator[tuple[bool, Message]]:
    if isinstance(node, ast.IfExp):
        for truth, arm in ((True, node.body), (False, node.orelse)):
            if (text := text_in(arm)) and "_" not in text:
                yield truth, Message(text, arm, is_error=False)

    elif isinstance(node, ast.Assert) and node.msg and _EXPECTS.search(text := text_in(node.msg)):
        yield False, Message(text, node.msg, is_error=True)


def _messages(side: Side) -> Iterator[Message]:
    assigned: dict[str, ast.expr] = {}
    for statement in side.opening[: 1 if side.implicit else 3]:
        if isinstance(statement, ast.Assign) and text_in(statement.value):
            assigned[dotted(statement.targets[0])] = statement.value
            if last_name(statement.targets[0]) in _MESSAGE_NAMES and side.truth:
                yield Message(text_in(statement.value), statement.value, is_error=False)
            continue
        match statement:
            case ast.Return(ast.Tuple([ast.Constant(False), reason])) if text_in(reason) and side.truth:
                yield Message(text_in(reason), reason, is_error=True)
        call = call_in(statement)
        failure = is_failure(statement)
        if call is None or (side.implicit and not failure):
            return
        speaks = failure or not _SPEAKS.isdisjoint(words(last_name(call)))
        said = [keyword.value for keyword in call.keywords if keyword.arg in _MESSAGE_NAMES]
        said = [assigned.get(dotted(node), node) for node in said + (call.args[:2] if speaks else [])]
        text = next(filter(None, map(text_in, said)), "")
        if last_name(call) == "AssertionError" and not _EXPECTS.search(text):
            return
        if isinstance(statement, ast.Raise) and not text and last_name(call)[:1].isupper():
            text = _meaning_of_error(last_name(call))
        if text:
            yield Message(text, ast.copy_location(ast.Tuple([call, *said]), statement), failure)
        elif not speaks:
            return  # what follows may speak of this call's outcome


def _meaning_of_error(name: str) -> str:
    """`NotFoundError` says what is so. `HashableError` only names its topic."""
    said = words(name.removesuffix("Error"))
    return "key not found" if said == ("key",) else " ".join(said) if len(said) > 1 else ""


def _judge(
    flow: Flow, parts: list[tuple[Leaf, Claim]], message: Message, state: State, direct: bool
) -> Iterator[Finding]:
    """`direct` is false where other tests may share the blame, as in the last `else` of a chain."""
    opposed = []
    for leaf, claim in parts:
        said = {_told(mention, message) for mention in readings(claim, message.text)} - {None}
        if not said and direct and len(parts) == 1:
            said = {implied(claim, message, state)} - {None}
        if claim.kind == "equal" and not direct:
            continue
        if claim.holds in said:
            return
        # In `path and not exists(path)`, the first part only makes way for the second.
        guards = claim.holds and claim.kind in ("given", "truthy", "member", "instance", "is")
        if said and not (guards and leaf.certain and leaf is not parts[-1][0]):
            opposed.append(leaf)
    for leaf in opposed[:1]:
        problem = (
            f"The message {english.quoted(message.text)} says the opposite of its condition: "
            f"here {english.describe(leaf.node, leaf.truth)}."
        )
        yield wrong_side(flow, RULE, leaf, state, f"Line {message.node.lineno} runs", problem)


def _told(mention: Mention, message: Message) -> bool | None:
    """What a mention says is the case, if it says so plainly."""
    clause = mention.clause
    if len(clause.words) == len(all_words(message.text)) == 1 and is_adjective(clause.words[0]):
        return mention.affirms  # a label, such as "enabled"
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
    later = clauses(message.text)[clauses(message.text).index(clause) + 1 :]
    if mention.demanded or (later and later[0].opener == "," and later[0].words[:1] == ("not",)):
        return not mention.affirms if message.is_error else None
    return mention.affirms


def _wants(clause: Clause) -> bool:
    return not DEMANDS.isdisjoint(clause.words) or "cannot" in clause.words
