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
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from guardagent.kinds.listing import word_set
from guardagent.review import english
from guardagent.review.claims import Claim, claim_of
from guardagent.review.finding import Finding
from guardagent.review.flow import Flow, Side
from guardagent.review.polarity import NEGATORS, concepts, sense, words
from guardagent.review.prose import DEMANDS, Mention, all_words, clauses, mentions_of
from guardagent.review.readings import readings
from guardagent.review.reporting import wrong_side
from guardagent.review.state import State
from guardagent.review.syntax import JUMPS, Leaf, descend, is_skip, last_name, leaves

RULE = "comment-contradicts"

_SKIPS = word_set("skip skipping ignore ignoring bail nothing abort")
_CONDITIONAL = ("if", "when", "unless")
_DIGRESSIONS = word_set("otherwise else but except even check test see determine means")
_LEAVING = {
    ast.Raise: word_set("raise fail error throw"),
    ast.Return: word_set("return exit stop"),
    ast.Break: word_set("break exit stop"),
    ast.Continue: word_set("continue"),
}
_RETURNS = re.compile(
    r"(?i)(?:returns?\W+(true|false)\W+(?:if and only if|iff?|when)|true if"
    r"|(?:returns? |checks? |tests? |determines? )?whether(?: or not)?)\s(.*)"
)
_RAISES = re.compile(r"(?i)\braises?:? (?:an? )?\S+ (?:if|when) ([^.]*)")


def check(flows: Sequence[Flow]) -> Iterator[Finding]:
    for flow in flows:
        for side in flow.sides:
            if side.truth:
                yield from _comments(flow, side)
        if flow.docstring:
            yield from _docstring(flow)


def _comments(flow: Flow, side: Side) -> Iterator[Finding]:
    source = flow.source
    above = source.comment_above(side.node)
    inside = source.comment_after(side.node.test) or source.comment_above(side.block[0])
    for comment, read in ((above, _announced), (inside, _observed)):
        if comment and (leaf := _opposed(side.parts, comment, partial(read, side, comment))):
            yield _finding(
                flow, leaf, side.branch.state, "comment", comment, f"Line {side.block[0].lineno} runs"
            )


def _docstring(flow: Flow) -> Iterator[Finding]:
    """Holds "Return True if ..." and "Raise an error if ..." against the function."""

    def plain(mention: Mention) -> bool | None:
        direct = mention.clause.sentence == 0 and mention.clause.opener in ("", "and", "or")
        return mention.affirms if direct and mention.is_plain else None

    summary = " ".join(flow.docstring.split("\n\n")[0].split())
    if (promise := _RETURNS.match(summary)) and flow.result:
        test, truth, state = flow.result
        outcome = (promise[1] or "true").lower() == "true"
        parts = [(leaf, claim_of(leaf)) for leaf in leaves(test, truth == outcome)]
        if leaf := _opposed(parts, promise[2], plain):
            yield _finding(flow, leaf, state, "docstring", promise[0], f"It returns {outcome}")
    raising = [side for side in flow.sides if isinstance(side.block[0], ast.Raise)]
    promise = _RAISES.search(summary) if len(raising) == 1 else None
    if promise and (leaf := _opposed(raising[0].parts, promise[1], plain)):
        yield _finding(flow, leaf, raising[0].branch.state, "docstring", promise[0], "It raises")


def _opposed(
    parts: list[tuple[Leaf, Claim]], text: str, read: Callable[[Mention], bool | None]
) -> Leaf | None:
    """A part that the text denies, unless it bears out another."""
    said = [{read(mention) for mention in _mentions(claim, text)} - {None} for _, claim in parts]
    if any(claim.holds in values for (_, claim), values in zip(parts, said, strict=True)):
        return None
    return next((leaf for (leaf, _), values in zip(parts, said, strict=True) if values), None)


def _mentions(claim: Claim, text: str) -> list[Mention]:
    """A flag with no verb in its name, such as `author.bot`, is also read where the text merely names it."""
    found, about = list(readings(claim, text)), concepts(claim.name)
    if found or claim.kind != "truthy" or len(about) != 1 or not isinstance(claim.subject, ast.Attribute):
        return found
    named = mentions_of(min(about), text)
    return [
        each._replace(stated=False)
        for each in named
        if each.place == len(each.clause.words) - 1 and sense(claim.name).affirms
    ]


def _finding(flow: Flow, leaf: Leaf, state: State, kind: str, text: str, what: str) -> Finding:
    held = english.describe(leaf.node, leaf.truth)
    problem = f"The {kind} {english.quoted(text)} says the opposite of the code, where {held}."
    return wrong_side(flow, RULE, leaf, state, what, problem)


def _announced(side: Side, comment: str, mention: Mention) -> bool | None:
    """What a comment above an `if` says holds in its body."""
    clause = mention.clause
    if clause.sentence > 0 or side.node.orelse:
        return None
    sentence = [other for other in clauses(comment) if other.sentence == 0]
    if clause.opener in _CONDITIONAL:
        taken = _is_taken(side, [word for other in sentence if other is not clause for word in other.words])
        known = taken is not None and mention.is_plain and _DIGRESSIONS.isdisjoint(all_words(comment))
        return (mention.affirms != (clause.opener == "unless")) == taken if known else None
    opening, skips = " ".join(sentence[0].words), is_skip(side.block)
    if re.match("make sure|ensure", opening) and (skips or isinstance(side.block[0], ast.Raise)):
        wanted = mention.stated and not mention.hedged and (clause is sentence[0] or clause.opener == "that")
        return not mention.affirms if wanted else None
    if (
        clause is not sentence[0]
        or not skips
        or len(side.parts) > 1
        or any(other.opener in _CONDITIONAL for other in sentence)
    ):
        return None
    if mention.place <= 3 and (found := re.match(r"(only|skip|ignore|do not \w+) ", opening)):
        between = clause.words[len(found[1].split()) : mention.place]
        return (
            mention.affirms != (found[1] == "only")
            if not {"without", "with", "for"} & set(between) and mention.place >= len(found[1].split())
            else None
        )
    return None


def _is_taken(side: Side, instruction: list[str]) -> bool | None:
    """Whether the body is for the case that a comment's "if" names, judging by the rest of its sentence."""
    declines, only = not (_SKIPS | NEGATORS).isdisjoint(instruction), "only" in instruction
    if is_skip(side.block) and declines != only:
        return declines
    if declines or not (DEMANDS - {"only"}).isdisjoint(instruction) or len(side.parts) > 2:
        return None
    if isinstance(last := side.block[-1], JUMPS):
        return True if not (_LEAVING[type(last)].isdisjoint(instruction) or only) else None
    # A comment may as well describe the other case, so the body must be seen to follow the instruction.
    verb = next((word for word in instruction if word not in ("only", "we", "then", "just")), "")
    done = {sense(word).concept for node in descend(side.opening) for word in words(last_name(node))}
    assigns = verb in ("use", "set", "default", "create", "assume") and isinstance(side.block[0], ast.Assign)
    return True if assigns or sense(verb).concept in done else None


def _observed(side: Side, comment: str, mention: Mention) -> bool | None:
    """What a comment at the top of a block says is the case there."""
    clause = mention.clause
    if clause.sentence > 0 or len(side.parts) > 1:
        return None
    if is_skip(side.block):
        possible = " ".join(clause.words[: mention.place]).endswith(("can be", "may be", "might be"))
        direct = clause.opener in ("", ",", "if", "because", "since")
        return mention.affirms if direct and (mention.is_plain or possible) else None
    brief = len(all_words(comment)) <= 8 and clause is clauses(comment)[0]
    return mention.affirms if brief and mention.is_plain and side.opening else None
