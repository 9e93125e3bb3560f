"""A compiled policy."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from os import PathLike
from typing import Any, TypeAlias

from guardagent.errors import GuardAgentError
from guardagent.files import read_text
from guardagent.language import told as conversation
from guardagent.language.compiler import Compiler, Reading
from guardagent.language.diagnostics import Diagnostic, PolicyError
from guardagent.language.document import ExampleBlock
from guardagent.language.told import Heard
from guardagent.language.vocabulary import Vocabulary
from guardagent.logic.formula import FALSE, Formula, Sort, any_of
from guardagent.logic.rule import Clause, Knowledge, Rule, Span
from guardagent.tools import Tool, load_tools

__all__ = ["ExampleBlock", "Heard", "Policy", "Reading"]

Location: TypeAlias = str | PathLike[str]
Tools: TypeAlias = Iterable[Any] | Location
_SORTS: Mapping[object, Sort] = {
    bool: Sort.BOOLEAN, int: Sort.INTEGER, float: Sort.NUMBER, Decimal: Sort.NUMBER, str: Sort.TEXT, list: Sort.LIST,
}  # fmt: skip


@dataclass(frozen=True)
class _Origin:
    text: str
    path: Location | None
    facts: Mapping[str, type] | None
    vocabulary: Vocabulary


@dataclass(frozen=True, eq=False)
class Policy:
    rules: tuple[Rule, ...]
    tools: Mapping[str, Tool]
    facts: Mapping[str, Sort] = field(default_factory=dict)
    knowledge: tuple[Knowledge, ...] = ()
    fails: Formula = FALSE  # true of Var(RESULT) when a call failed
    zone: str = "UTC"
    readings: tuple[Reading, ...] = ()
    idle_permissions: tuple[Clause, ...] = ()  # those that are attached to no rule
    examples: tuple[ExampleBlock, ...] = ()
    _origin: _Origin | None = field(default=None, repr=False)

    @classmethod
    def parse(
        cls,
        text: str,
        tools: Tools | None = None,
        facts: Mapping[str, type] | None = None,
        *,
        path: Location | None = None,
        root: Location | None = None,
    ) -> "Policy":
        """Compiles a policy, or raises PolicyError with every bad sentence.

        `tools` stands in for a tools file that the policy points to. `path` names the text in errors, and its
        folder is where included files are found. Paths in rules start from `root`, by default the working directory.
        """
        name = "<policy>" if path is None else os.fspath(path)
        vocabulary = Vocabulary({}, _sorts_of(facts or {}), os.getcwd())
        compiler = Compiler(vocabulary)
        compiler.read(text, name)
        if root is not None:
            vocabulary.root = os.path.abspath(root)
        vocabulary.tools = (
            load_tools(compiler.declared_tools() if tools is None else tools)
            if tools is not None or compiler.tools_files
            else {}
        )
        if tools is None and not vocabulary.tools:
            compiler.raise_refusals()
            hint = "pass them with tools= or --tools, or add 'The tools are in `tools.json`.'"
            raise PolicyError(
                [Diagnostic("the policy has no tools to bind its rules to", Span(name, 1), hint=hint)]
            )
        compiler.define()
        compiler.compile()
        rules = compiler.lifted_rules()
        compiler.raise_refusals()
        if not rules:
            raise PolicyError(
                [Diagnostic("the policy has no rule", Span(name, 1), hint="add one: 'Never ...'")]
            )
        return cls(
            rules,
            vocabulary.tools,
            vocabulary.facts,
            tuple(compiler.knowledge),
            any_of(compiler.failure_tests),
            vocabulary.zone or "UTC",
            tuple(compiler.readings),
            tuple(each.clause for each in compiler.permissions if not each.lifts),
            tuple(compiler.examples),
            _Origin(text, path, facts, vocabulary),
        )

    @classmethod
    def load(
        cls,
        path: Location,
        tools: Tools | None = None,
        facts: Mapping[str, type] | None = None,
        *,
        root: Location | None = None,
    ) -> "Policy":
        try:
            text = read_text(path)
        except GuardAgentError as error:
            raise PolicyError([Diagnostic(str(error), Span(os.fspath(path), 1))]) from error
        return cls.parse(text, tools, facts, path=path, root=root)

    def with_tools(self, tools: Tools) -> "Policy":
        """The same text, compiled again with further tools. One of the same name takes the old one's place."""
        origin = self._origin
        if origin is None:
            raise GuardAgentError("this policy was not compiled from text")
        merged = {**self.tools, **load_tools(tools)}
        return self.parse(origin.text, merged, origin.facts, path=origin.path, root=origin.vocabulary.root)

    @property
    def read_back(self) -> str:
        """The whole policy in unambiguous English, which compiles to the same meaning."""
        return "\n".join(reading.reading for reading in self.readings if reading.reading)

    @property
    def vocabulary(self) -> Vocabulary:
        return (
            self._origin.vocabulary if self._origin else Vocabulary(self.tools, dict(self.facts), os.getcwd())
        )

    def tell(self, text: str, told: tuple[Rule, ...] = ()) -> tuple[Rule, ...]:
        """The told rules that stand once `text` is told after `told`. Raises PolicyError."""
        return conversation.tell(text, self.vocabulary, self.rules, told)

    def hear(self, text: str) -> Heard:
        """The prohibitions in a user's chat message. Never raises."""
        return conversation.hear(text, self.vocabulary)

    def compile_rules(self, text: str) -> tuple[Rule, ...]:
        """Further sentences, read in this policy's vocabulary but not added to it. Raises PolicyError."""
        compiler = conversation.compiled(text, self.vocabulary, "claim")
        rules = compiler.lifted_rules()
        compiler.raise_refusals()
        return rules


def _sorts_of(facts: Mapping[str, type]) -> dict[str, Sort]:
    for name, kind in facts.items():
        if not isinstance(kind, type) or kind not in _SORTS:
            raise GuardAgentError(
                f"declare the fact {name!r} with bool, int, float, Decimal, str or list, not {kind!r}"
            )
    return {name: _SORTS[kind] for name, kind in facts.items()}
