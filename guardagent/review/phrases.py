"""The stock phrases of errors, such as "not found", which bear on a test without naming it."""

import ast
import re
from typing import NamedTuple

from guardagent.kinds.listing import word_set
from guardagent.review.claims import Claim, success_in
from guardagent.review.conditions import constant
from guardagent.review.polarity import NEGATORS, concepts, meaning, sense, words
from guardagent.review.prose import DEMANDS, HOLE, all_words, clauses, mentions_of
from guardagent.review.readings import readings
from guardagent.review.state import UNASSIGNED, State
from guardagent.review.syntax import children, dotted, last_name, mentions, text_of

_ABSENT = re.compile(
    r"\b(not (be )?found|no such|not exist|(cannot|could not|unable to|failed to) (find|locate)|unknown"
    r"|unrecogni[sz]ed|is missing|^missing|not (registered|defined|installed|present)"
    r"|^no .* (found|specified|given|provided|named)|(need to|please|must) install)\b"
)
_PRESENT = re.compile(
    r"\b(already (been )?(exists?|registered|defined|present|installed|in use|taken|added|running|started"
    r"|connected)|^duplicate)\b"
)
_REJECTED = re.compile(rf"^(unsupported|invalid)\b|\bnot (a )?valid\b|\b{HOLE} (is )?not (a )?supported")
_UNWANTED = re.compile(
    r"\b(is|are) (not (yet )?(supported|implemented|allowed)|unsupported|deprecated|ignored)\b"
)
_FAILED = re.compile("^(could not|unable to|cannot) ")
_UNEQUAL = re.compile(r"^(incompatible|inconsistent|incorrect|wrong)\b")
_TOO_OLD = re.compile(r"\b(or (later|newer|higher|above|greater)|and above|too old|at least)\b")
_NUMERALS = ("zero", "one", "two", "three", "four", "five")
_SEARCHES = word_set("get find lookup search match first which")
_EXISTENCE = word_set("exists isfile isdir file dir which has")
# To be in one of these, or to have one, is itself the fault.
_FAULTS = word_set(
    "reserved bad illegal forbidden banned blocked blacklist denylist deprecated removed deleted ignored "
    "invalid seen missing unsupported unknown error errors err exc exception extra unexpected"
)


class Message(NamedTuple):
    text: str
    node: ast.expr  # holds whatever the text interpolates
    is_error: bool

    @property
    def opening(self) -> str:
        return " ".join(clauses(self.text)[0].words)

    @property
    def is_demand(self) -> bool:
        """Whether it is an error that says only what is wanted."""
        said = set(all_words(self.text))
        wants = not (DEMANDS | {"takes", "exactly"}).isdisjoint(self.opening.split())
        reports = "has only" in self.opening
        return (
            self.is_error
            and wants
            and not reports
            and said.isdisjoint(NEGATORS | {"if", "when", "unless", "for", "with"})
        )


def implied(claim: Claim, message: Message, state: State) -> bool | None:
    """Whether a message implies that a claim holds or that it does not."""
    names = {word for node in (claim.subject, claim.other) if node for word in words(last_name(node))}
    if not _FAULTS.isdisjoint(names) or not meaning(claim.other_name or claim.name).affirms:
        return None
    if success_in(claim) is not None and not re.search("non-?zero|xpected", message.text):
        outcome = {mention.affirms for mention in mentions_of("success", message.opening)}
        outcome |= {False} if _FAILED.search(message.opening) else set()
        return outcome.pop() if len(outcome) == 1 else None
    match claim.kind:
        case "member" if claim.other and not isinstance(claim.subject, ast.Constant):
            return _membership(claim.subject, claim.other, message)
        case "given" | "truthy":
            return _presence(claim, message, state)
        case "equal":
            return False if message.is_error and _UNEQUAL.search(message.opening) else None
        case "instance":
            wanted = (
                message.is_demand and len(clauses(message.text)) == 1 and "of" not in message.opening.split()
            )
            return False if wanted and any(readings(claim, message.text)) else None
        case "is":
            exact = not {"least", "most", "than"} & set(all_words(message.text))
            return False if exact and message.is_demand and _names_count(claim, message) else None
        case "above":
            minimum = message.is_error and _TOO_OLD.search(" ".join(all_words(message.text)))
            versioned = "version" in names and "please" not in message.opening
            return (
                False
                if minimum and message.is_demand and (versioned or _names_count(claim, message))
                else None
            )
    return None


def _is_there(message: Message) -> bool | None:
    absent, present = bool(_ABSENT.search(message.opening)), bool(_PRESENT.search(message.opening))
    return present if absent != present else None


def _membership(item: ast.expr, container: ast.expr, message: Message) -> bool | None:
    options = children(container) if isinstance(container, ast.Tuple | ast.List | ast.Set) else None
    if isinstance(container, ast.Call) or (options is not None and len(options) < 2):
        return None
    if options and not _FAULTS.isdisjoint(map(text_of, options)):
        return None
    if (
        message.is_demand
        and options
        and all(text_of(option) and text_of(option) in message.text for option in options)
    ):
        return False
    if not mentions(message.node, item):
        return False if message.is_demand and mentions(message.node, container) else None
    fixed = options or last_name(container).isupper()
    return False if fixed and message.is_error and _REJECTED.search(message.opening) else _is_there(message)


def _presence(claim: Claim, message: Message, state: State) -> bool | None:
    about = concepts(claim.name)
    opening = [sense(word).concept for word in message.opening.split()[: len(about) + 2]]
    variable = (
        dotted(claim.subject).partition(".")[0] in state.names
    )  # and not a module that failed to import
    if (
        claim.kind == "given"
        and variable
        and about
        and about <= set(opening)
        and _UNWANTED.search(message.opening)
    ):
        return True if "none" not in all_words(message.text) and len(clauses(message.text)) <= 2 else None
    if claim.holds and mentions(message.node, claim.subject):
        return None  # it is the name of what is missing
    origin = state.names.get(dotted(claim.subject), UNASSIGNED).node or claim.subject
    verbs = words(last_name(origin.func)) if isinstance(origin, ast.Call) else ()
    if origin is claim.subject and claim.kind == "truthy":
        return None if _EXISTENCE.isdisjoint(verbs[-1:] + verbs[:1]) else _is_there(message)
    searched = not _SEARCHES.isdisjoint(verbs[:1])
    there = _is_there(message)
    return there if (searched and not there) or (claim.kind == "given" and message.is_error) else None


def _names_count(claim: Claim, message: Message) -> bool:
    """Whether a message gives the number that a length is compared with."""
    count = constant(claim.other) if claim.other else None
    if type(count) is not int or count < 1 or not isinstance(claim.subject, ast.Call):
        return False
    return not {str(count), *_NUMERALS[count : count + 1]}.isdisjoint(message.opening.split())
