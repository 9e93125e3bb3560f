"""A comment or a docstring that says the opposite of the condition that it describes.

Wrong:
    # Skip the file if it is hidden.
    if not file.is_hidden:
        return
Right:
    # Skip the file if it is hidden.
    if file.is_hidden:
        return
"""

import ast
import re
from collections.abc import Iterator, Sequence

from guardagent.review import english
from guardagent.review.claims import Claim, claim_of
from guardagent.review.finding import Finding
from guardagent.review.flow import Flow, Side
from guardagent.review.polarity import NEGATORS, vocabulary, words
from guardagent.review.prose import DEMANDS, Mention, all_words, clauses
from guardagent.review.readings import readings
from guardagent.review.reporting import wrong_side
from guardagent.review.results import results
from guardagent.review.state import State
from guardagent.review.syntax import JUMPS, Function, Leaf, call_in, is_skip, last_name, leaves

RULE = "comment-contradicts"

_SKIPS = vocabulary("skip skipping ignore ignoring bail nothing abort")
_CONDITIONAL = ("if", "when", "unless")
_PROMISE = re.compile(
    r"(?i)\s*(?:returns?\W+(true|false)\W+(?:if and only if|iff?|when)|(true) if|(?:returns? |checks? |tests? |determines? )?whether(?: or not)?)\s(.*)"
)


def check(flows: Sequence[Flow]) -> Iterator[Finding]:
    for flow in flows:
        for side in flow.sides:
            if side.truth:
                yield from _comments(flow, side)
        yield from _docstring(flow)


def _comments(flow: Flow, side: Side) -> Iterator[Finding]:
    source = flow.source
    above = source.comment_above(side.node)
    inside = source.comment_after(side.node.test) or source.comment_above(side.block[0])
    for comment, read in ((above, _announced), (inside, _observed)):
        if comment:
            said = [
                (leaf, claim, {read(m, comment, side) for m in readings(claim, comment)} - {None})
                for leaf, claim in side.parts
            ]
            yield from _judge(
                flow,
                said,
                f"The comment {english.quoted(comment)}",
                side.branch.state,
                f"Line {side.block[0].lineno}",
            )


def _judge(
    flow: Flow, said: list[tuple[Leaf, Claim, set[bool | None]]], text: str, state: State, what: str
) -> Iterator[Finding]:
    if not any(claim.holds in values for _, claim, values in said):
        for leaf in [leaf for leaf, _, values in said if values][:1]:
            problem = (
                f"{text} says the opposite of the code, where {english.describe(leaf.node, leaf.truth)}."
            )
            yield wrong_side(flow, RULE, leaf, state, what, problem)


def _announced(mention: Mention, comment: str, side: Side) -> bool | None:
    """What a comment above an `if` says holds in its body."""
    clause = mention.clause
    if clause.sentence > 0 or side.node.orelse:
        return None
    sentence = [other for other in clauses(comment) if other.sentence == 0]
    rest = {word for other in sentence if other is not clause for word in other.words}
    leaves_early = is_skip(side.block) or isinstance(side.block[0], ast.Raise)
    if clause.opener in _CONDITIONAL and mention.stated and not (mention.demanded or mention.hedged):
        affirms = mention.affirms != (clause.opener == "unless")
        if {"otherwise", "else", "but", "except", "even", "check", "test", "means"} & set(all_words(comment)):
            return None
        if "only" in rest and rest.isdisjoint(NEGATORS | _SKIPS):
            return not affirms if is_skip(side.block) else None
        if not rest.isdisjoint(_SKIPS | NEGATORS):
            return affirms if is_skip(side.block) else None
        opens = (
            all_words(comment)[0] == "if"
            and rest.isdisjoint(NEGATORS | DEMANDS)
            and not isinstance(side.block[-1], JUMPS)
        )
        return affirms if opens or _carries_out(side, rest) else None
    opening = sentence[0].words
    unconditional = all(other.opener not in _CONDITIONAL for other in sentence)
    if clause is sentence[0] and unconditional and is_skip(side.block) and len(side.parts) == 1:
        if opening[:1] == ("only",) and mention.place <= 2:
            return not mention.affirms
        if opening[:1] in (("skip",), ("ignore",)) and mention.place <= 2:
            return mention.affirms
    if (
        leaves_early
        and (opening[:2] == ("make", "sure") or opening[:1] == ("ensure",))
        and mention.stated
        and not mention.hedged
    ):
        return not mention.affirms if clause is sentence[0] or clause.opener == "that" else None
    return None


def _carries_out(side: Side, instruction: set[str]) -> bool:
    """Whether a block does what the rest of the comment's sentence says: its first statement uses the verb."""
    first = side.block[0]
    call = call_in(first)
    deeds = {type(first).__name__.lower()} if isinstance(first, JUMPS) else set()
    deeds |= set(words(last_name(call))[:1]) if call and not isinstance(first, ast.Raise) else set()
    deeds |= {"fail", "error", "throw"} if isinstance(first, ast.Raise) else set()
    deeds |= {"exit", "stop"} if isinstance(first, ast.Return | ast.Break) else set()
    return not deeds.isdisjoint(instruction)


def _observed(mention: Mention, comment: str, side: Side) -> bool | None:
    """What a comment at the top of a block says is the case there."""
    clause = mention.clause
    possible = is_skip(side.block) and clause.words[: mention.place][-2:] in (
        ("can", "be"),
        ("may", "be"),
        ("might", "be"),
    )
    plain = possible or (mention.stated and not (mention.hedged or mention.demanded))
    if not plain or clause.sentence > 0 or len(side.parts) > 1:
        return None
    if is_skip(side.block):
        return mention.affirms if clause.opener in ("", ",", "if", "because", "since") else None
    brief = len(all_words(comment)) <= 8 and clause is clauses(comment)[0]
    return mention.affirms if brief and side.opening else None


def _docstring(flow: Flow) -> Iterator[Finding]:
    """Holds "Return True if ..." against what the function returns."""
    docstring = ast.get_docstring(flow.scope, clean=False) if isinstance(flow.scope, Function) else None
    promise = _PROMISE.match(" ".join(docstring.split("\n\n")[0].split())) if docstring else None
    if not promise:
        return
    text, outcome = promise[3], (promise[1] or "true").lower() == "true"
    for test, truth, state in results(flow):
        said: list[tuple[Leaf, Claim, set[bool | None]]] = []
        for leaf in leaves(test, truth == outcome):
            claim = claim_of(leaf)
            plain = [m for m in readings(claim, text) if m.stated and not (m.hedged or m.demanded)]
            said.append(
                (
                    leaf,
                    claim,
                    {
                        m.affirms
                        for m in plain
                        if m.clause.sentence == 0 and m.clause.opener in ("", "and", "or")
                    },
                )
            )
        yield from _judge(
            flow, said, f"The docstring {english.quoted(promise[0])}", state, f"The `return` of {outcome}"
        )
