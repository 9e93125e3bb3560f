"""An analysed noun, and the state of an object as it is read from left to right."""

from dataclasses import dataclass, field, replace

from guardagent.language.binding.context import Context, Value
from guardagent.language.binding.things import Named
from guardagent.language.tokens import Token
from guardagent.language.vocabulary import Stems

Tokens = tuple[Token, ...]


@dataclass
class Noun:
    tools: frozenset[str] | None = None  # the tools that it narrows the verb's to
    qualities: list[Tokens] = field(default_factory=list)
    states: list[Tokens] = field(default_factory=list)  # of a looked-up record: "pending orders"
    choices: list[Named] = field(default_factory=list)  # enum values that modify another word
    things: list[Named] = field(default_factory=list)
    argument: Tokens = ()
    kind: str = ""
    topic: Stems = ()

    @property
    def is_bare(self) -> bool:
        return not (self.qualities or self.choices or self.things or self.states)

    def narrow(self, tools: frozenset[str]) -> None:
        self.tools = tools if self.tools is None else self.tools & tools


@dataclass
class Reading:
    noun: Noun
    context: Context
    focus: list[Value] = field(default_factory=list)  # the arguments that the last noun named
    preposition: str = ""
    has_content: bool = False

    def flipped(self) -> "Reading":
        return replace(self, context=replace(self.context.flipped(), prohibits=False))
