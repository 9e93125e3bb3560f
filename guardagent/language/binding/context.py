"""What a phrase is bound in: one tool, a polarity, and the names in reach."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, TypeVar

from guardagent.language.arguments import Argument
from guardagent.language.lexicon import CALL_VERBS
from guardagent.language.phrase import Phrase
from guardagent.language.tokens import Refusal, Token
from guardagent.language.vocabulary import Definition, Stems, Vocabulary
from guardagent.logic import formula as f
from guardagent.tools.tool import Parameter

if TYPE_CHECKING:
    from guardagent.language.binding.reading import Noun

_MAX_EXPANSIONS = 2000  # definitions are inlined, which could otherwise double a formula at each level
_T = TypeVar("_T")


class Absent(Refusal):
    """This tool has nothing that the words could bind to. It is a refusal only if that goes for every tool.

    A `strict` absence refuses even then, where leaving the tool out would let calls go unjudged.
    """

    def __init__(self, message: str, tokens: Sequence[Token], hint: str = "", strict: bool = False) -> None:
        super().__init__(message, tokens, hint)
        self.strict = strict


@dataclass(frozen=True)
class Binder:
    """A quantifier inside a value ("any of the items"), which takes scope over the whole clause."""

    variable: str
    over: f.Term
    quantifier: str  # "any", "all", "none", or a relation to `count`
    count: int = 0


@dataclass(frozen=True)
class Value:
    term: f.Term
    sort: f.Sort = f.Sort.ANY
    parameter: Parameter | None = None  # its schema, where there is one
    kind: str = ""  # how its text is matched
    names: Stems = ()
    is_time: bool = False
    unit: str = ""
    binders: tuple[Binder, ...] = ()
    group: tuple["Value", ...] = ()  # where a word names several arguments: "the recipients"
    group_quantifier: str = ""
    owner: str = ""  # "their", where the subject was said to be somebody's
    unbound: Refusal | None = None  # for a subject such as "the child", which has qualities but no value

    @property
    def members(self) -> tuple["Value", ...]:
        return self.group or (self,)

    @property
    def may_be_left_out(self) -> bool:
        return self.parameter is not None and not self.parameter.required and self.sort is not f.Sort.LIST

    def required(self) -> "Value":
        if self.unbound is not None:
            raise self.unbound
        return self


@dataclass
class Notes:
    """What binding one sentence gathers on the side."""

    set_aside: list[str] = field(default_factory=list)
    words: tuple[str, ...] = ()  # the stems of the sentence, less its reason
    expansions: int = 0
    nouns: dict[object, "Noun"] = field(default_factory=dict)  # analysed once, however many tools there are

    def note(self, text: str) -> None:
        if text not in self.set_aside:
            self.set_aside.append(text)


@dataclass(frozen=True)
class Context:
    vocabulary: Vocabulary
    notes: Notes
    tool: str = ""
    peers: tuple[str, ...] = ()  # all the tools that the phrase is being bound for
    positive: bool = True  # whether the phrase's truth makes a call more forbidden
    prohibits: bool = False  # only a prohibition may be widened
    verb: str = ""
    topic: Stems = ()  # the object of the rule, which "it" refers to
    variables: tuple[Value, ...] = ()
    expanding: tuple[Definition, ...] = ()
    as_last_seen: bool = False
    keyed: bool = False  # the rule's object is "it", which an event's object then names
    told: bool = False  # said in a conversation, where "may ... up to" lifts a limit instead of setting one
    same: tuple[Phrase, ...] = ()  # what the rule's own call must share with an earlier one
    is_past: bool = False  # after "after", where "is cancelled" is an event
    any_one: tuple[Phrase, ...] = ()  # the rule's "an event", which a prerequisite may be about too
    bare: bool = False  # a bare condition, which holds only at calls that have its arguments
    through_shell: bool = False  # the tool is bound only because a shell command can name a path

    def flipped(self, times: int = 1) -> "Context":
        return replace(self, positive=not self.positive) if times % 2 else self

    def with_variable(self, value: Value) -> "Context":
        return replace(self, variables=(*self.variables, replace(value, binders=())))

    def inside(self, definition: Definition, use: Sequence[Token]) -> "Context":
        if definition in self.expanding:
            raise Refusal(f"'{definition.name}' is defined in terms of itself", use)
        self.notes.expansions += 1
        if self.notes.expansions > _MAX_EXPANSIONS * max(1, len(self.peers)):
            raise Refusal(f"this sentence is over the limit of {_MAX_EXPANSIONS:,} uses of definitions", use)
        self.vocabulary.used.add(definition)
        return replace(self, expanding=(*self.expanding, definition))

    @property
    def arguments(self) -> tuple[Argument, ...]:
        return self.vocabulary.arguments.get(self.tool, ())

    @property
    def peer_arguments(self) -> list[Argument]:
        return [argument for peer in self.peers for argument in self.vocabulary.arguments[peer]]

    @property
    def unlike_peers(self) -> list[str]:
        """One peer for each set of argument names, as the rest would bind a word alike."""
        tools = self.vocabulary.tools
        return [
            *{tuple(tools[peer].parameters) if peer in tools else (): peer for peer in self.peers}.values()
        ] or [""]

    @property
    def peer_words(self) -> frozenset[str]:
        return frozenset(word for peer in self.peers for word in self.vocabulary.tool_words[peer])

    @property
    def names_its_tools(self) -> bool:
        """Whether the author chose the peers, so that none of them may silently drop out."""
        return bool(self.verb) and (
            self.verb not in CALL_VERBS or len(self.peers) < len(self.vocabulary.tools)
        )

    @property
    def free_texts(self) -> list[Argument]:
        return [each for each in self.of_kind("words") if not (each.is_identifier or each.choices)]

    def of_kind(self, kind: str) -> list[Argument]:
        found = [argument for argument in self.arguments if argument.kind == kind]
        return [argument for argument in found if kind != "words" or not argument.nested]


def value_of(argument: Argument) -> Value:
    inner = f.Sort.LIST if argument.is_list else f.Sort.ANY
    sort = argument.term.sort if isinstance(argument.term, f.Arg) else inner
    return Value(argument.term, sort, argument.parameter, argument.kind, argument.stems, unit=argument.unit)


def value_of_all(values: Sequence[Value]) -> Value:
    """One value for the arguments that a word names together."""
    return replace(values[0], group=tuple(values) if len(values) > 1 else ())


def unbound(refusal: Refusal, names: Stems = ()) -> Value:
    return Value(f.Const(None), names=names, unbound=refusal)


def negated(formula: f.Formula, times: int = 1) -> f.Formula:
    return f.negate(formula) if times % 2 else formula


def junction(
    word: str, operands: Iterable[_T], bind: Callable[[_T], f.Formula], context: Context
) -> f.Formula:
    """Joins with "and" or "or". An operand that is absent from this tool is left out, if that is stricter."""
    formulas, absences = [], []
    for operand in operands:
        try:
            formulas.append(bind(operand))
        except Absent as absence:
            absences.append(absence)
    if absences and (
        not formulas
        or (word == "and" and context.positive)
        or (word == "or" and not context.positive and context.bare)
    ):
        raise absences[0]
    return f.all_of(formulas) if word == "and" else f.any_of(formulas)


def conjunction_of(phrase: Phrase, default: str = "or") -> str:
    """The one word that joins a list: "and", "or" or "nor". A mixture is refused, with both readings."""
    links = [link for link in phrase.all("conjunction", "link") if link.words[-1] != ","]
    words = {"and" if link.words[-1] == "but" else link.words[-1] for link in links}
    if "and" in words and len(words) > 1:
        operands = [part.text for part in phrase.but("conjunction", "link", "PAIRING")]
        turn = next(at for at, link in enumerate(links) if link.words[-1] != links[0].words[-1])
        one, two = links[turn - 1].words[-1], links[turn].words[-1]
        a, b, c = [*operands[max(0, turn - 1) : turn + 2], "", ""][:3]
        readings = (f"({a} {one} {b}) {two} {c}", f"{a} {one} ({b} {two} {c})")
        raise ambiguous(phrase.tokens, readings)
    return "nor" if "nor" in words else next(iter(words), default)


def ambiguous(tokens: Sequence[Token], readings: Sequence[str]) -> Refusal:
    offered = " or ".join(f"'{reading}'" for reading in readings)
    return Refusal("this can be read in two ways", tokens, f"write {offered}", readings).final()
