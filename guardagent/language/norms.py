"""What a sentence says, before any tool is known. Every leaf keeps its tokens."""

from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from guardagent.language.doubts import Doubt
from guardagent.language.tokens import Token, Tokens

Containment: TypeAlias = Literal["contains", "mentions", "starts", "ends", "matches", "uses"]


@dataclass(frozen=True)
class Worded:
    tokens: Tokens = field(default=(), kw_only=True, compare=False)  # all that it was written with


@dataclass(frozen=True)
class Thing(Worded):
    """A noun phrase. With no words it is a pronoun, which `determiner` spells, or only its `such_that`."""

    words: Tokens = ()
    determiner: str = ""
    mark: str = ""  # "same", "other" or "more"
    owner: "Term | None" = None
    such_that: tuple["Condition", ...] = ()


@dataclass(frozen=True)
class Amount(Worded):
    number: Token
    noun: Tokens = ()


@dataclass(frozen=True)
class Constant(Worded):
    token: Token  # a date, a time of day, "now", "true" and the like


@dataclass(frozen=True)
class Arithmetic(Worded):
    operator: str
    left: "Term"
    right: "Term"


@dataclass(frozen=True)
class Share(Worded):
    factor: Token
    whole: "Term"


@dataclass(frozen=True)
class Quantified(Worded):
    quantifier: str  # "any", "all", "none", or a relation to `count`
    over: "Term"
    count: Token | None = None
    noun: Tokens = ()  # "any item in the order"


@dataclass(frozen=True)
class Filtered(Worded):
    over: "Term"
    kept: "Condition"


@dataclass(frozen=True)
class Listing(Worded):
    value: "Term"
    variable: Token
    over: "Term"
    kept: "Condition | None"


@dataclass(frozen=True)
class Paired(Worded):
    function: Literal["pairs", "otherwise"]
    left: "Term"
    right: "Term"


@dataclass(frozen=True)
class Keyed(Worded):
    """A looked-up record under a key that is spelled out."""

    words: Tokens
    key: tuple["Term", ...] | None
    as_last_seen: bool


@dataclass(frozen=True)
class Window(Worded):
    seconds: int
    calendar: str = ""


@dataclass(frozen=True)
class Spread(Worded):
    """Which calls count together."""

    limit: Token | None = None  # the number that it belongs to
    is_total: bool = False
    per: tuple[Tokens, ...] = ()
    window: Window | None = None
    across_conversations: bool = False
    is_one_call: bool = False
    is_per_conversation: bool = False


@dataclass(frozen=True)
class EarlierCalls(Worded):
    """The exact form of a count, a total or a place in the history."""

    tools: Tokens
    outcome: Literal["any", "unfailed", "succeeded"]
    is_position: bool
    amount: "Term | None"
    where: "Condition | None"
    keys: tuple[tuple["Term", "Term"], ...]  # theirs and ours
    spread: Spread


@dataclass(frozen=True)
class OneOf(Worded):
    """The readings of a definition's value, of which those that bind must agree."""

    readings: tuple["Term", ...]


Term: TypeAlias = (
    Thing | Amount | Constant | Arithmetic | Share | Quantified | Filtered | Listing | Paired | Keyed
    | EarlierCalls | OneOf
)  # fmt: skip


@dataclass(frozen=True)
class Things(Worded):
    members: tuple[Term, ...]
    joiner: str = "or"  # "and", "or", or "both" where they are meant together


@dataclass(frozen=True)
class Event(Worded):
    verb: Tokens = ()  # with its particle
    objects: Things | None = None
    such_that: tuple["Condition", ...] = ()
    recipient: Thing | None = None
    shares_objects: bool = False  # they were written after a later verb


@dataclass(frozen=True)
class Not(Worded):
    operand: "Condition"


@dataclass(frozen=True)
class And(Worded):
    operands: tuple["Condition", ...]


@dataclass(frozen=True)
class Or(Worded):
    operands: tuple["Condition", ...]


@dataclass(frozen=True)
class Known(Worded):
    operand: "Condition"


@dataclass(frozen=True)
class About(Worded):
    """What is said of a subject. Any other condition is of the subject around it, or else of the call."""

    subject: Term
    said: "Condition"


@dataclass(frozen=True)
class Is(Worded):
    things: Things
    is_past: bool = False
    is_under_not: bool = False  # "is not A or B", where the "not" may stop at A
    fields: tuple[Tokens, ...] = ()  # by which records are compared
    is_whole: bool = False  # "is entirely"


@dataclass(frozen=True)
class Has(Worded):
    things: Things


@dataclass(frozen=True)
class Holds(Worded):
    relation: Containment
    things: Things
    inside: Tokens = ()  # "in the text"


@dataclass(frozen=True)
class Place(Worded):
    preposition: str
    things: Things


@dataclass(frozen=True)
class Compare(Worded):
    bounds: tuple[tuple[str, Term], ...]
    is_either: bool = False  # one bound is enough, as outside a range
    dimension: Tokens = ()  # "heavier", "more guests"
    counts_calls: bool = False
    counts_things: bool = False  # those of the noun phrase that it is said of


@dataclass(frozen=True)
class Timing(Worded):
    """A time against `anchor` or the present: on one `side` of it, and perhaps at some distance."""

    side: str  # "<", "<=", ">" or ">="
    anchor: Term | None = None
    distance: tuple[tuple[str, Term], ...] = ()
    is_two_sided: bool | None = None  # "within 3 days of" is, and "within the last 3 days" is not


@dataclass(frozen=True)
class Clock(Worded):
    opener: str
    times: Tokens


@dataclass(frozen=True)
class Manner(Worded):
    words: Tokens


@dataclass(frozen=True)
class LacksWhere(Worded):
    pass


@dataclass(frozen=True)
class Object(Worded):
    """What the call is done to is one of these, as after "only" or "except"."""

    things: Things
    is_exception: bool = False
    is_among: bool = False  # a list may hold others too: "always cc ..."


@dataclass(frozen=True)
class Who(Worded):
    things: Things


@dataclass(frozen=True)
class Does(Worded):
    """This very call is also such an event."""

    events: tuple[Event, ...]


@dataclass(frozen=True)
class Happened(Worded):
    events: tuple[Event, ...]
    joiner: str = "or"
    since: tuple[Event, ...] = ()
    spread: Spread = Spread()
    is_linked: bool = False  # a pronoun says that both are about one thing
    may_be_now: bool = False  # "without notifying", which a flag of this call can do
    tense: Literal["active", "passive", "past passive", "succeeded"] = "active"


@dataclass(frozen=True)
class Approved(Worded):
    by: str = ""


@dataclass(frozen=True)
class Witness(Worded):
    variable: Token
    over: Term
    body: "Condition"


@dataclass(frozen=True)
class Truth(Worded):
    value: bool


@dataclass(frozen=True)
class AsLastSeen(Worded):
    operand: "Condition"


@dataclass(frozen=True)
class Either(Worded):
    """The readings of a definition's condition, of which those that bind must agree."""

    readings: tuple["Condition", ...]


@dataclass(frozen=True)
class Unclear(Worded):
    doubt: Doubt


Condition: TypeAlias = (
    Not | And | Or | Known | About | Is | Has | Holds | Place | Compare | Timing | Clock | Manner | LacksWhere
    | Object | Who | Does | Happened | Approved | Witness | Truth | AsLastSeen | Either | Unclear
)  # fmt: skip

ALWAYS = Truth(True)


@dataclass(frozen=True)
class Norm(Worded):
    """Forbids or permits each of the events when the condition holds. With no event it is about any call."""

    permits: bool
    events: tuple[Event, ...]
    when: Condition = ALWAYS
    spread: Spread = Spread()
    as_last_seen: bool = False
    reach: Literal["named", "every", "changing"] = "named"  # which tools a noun without a verb stands for
    lifts: Literal["", "previous", "exempting"] = ""
    despite: Tokens = ()
    waives_approval: bool = False
    is_implication: bool = False  # "if A then B", which is knowledge if it is about facts alone
    is_claim: bool = False  # a statement with no "must", which beside a rule may be a reason


def negated(condition: Condition) -> Condition:
    match condition:
        case Not(operand):
            return operand
        case Truth(value):
            return Truth(not value)
        case Compare(bounds, is_either) if all(each != "==" for each, _ in bounds):
            opposite = {">": "<=", ">=": "<", "<": ">=", "<=": ">"}
            turned = tuple((opposite[relation], limit) for relation, limit in bounds)
            return replace(condition, bounds=turned, is_either=len(bounds) > 1 and not is_either)
    return Not(condition)


def all_of(conditions: "list[Condition] | tuple[Condition, ...]") -> Condition:
    kept = tuple(each for each in conditions if each != ALWAYS)
    return kept[0] if len(kept) == 1 else And(kept) if kept else ALWAYS
