"""A compiled policy."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from os import PathLike
from typing import Any, TypeAlias

from guardagent.errors import GuardAgentError
from guardagent.files import read_text
from guardagent.language.chat import Heard, hear
from guardagent.language.compiler import Compiler, Reading
from guardagent.language.diagnostics import Diagnostic, PolicyError
from guardagent.language.document import ExampleBlock
from guardagent.language.readback import spelled_categories
from guardagent.language.sources import Sources
from guardagent.language.told import compiled, tell
from guardagent.language.vocabulary import Vocabulary
from guardagent.logic.formula import FALSE, Formula, Sort, any_of
from guardagent.logic.rule import Clause, Knowledge, Rule, Span
from guardagent.tools import Tool, load_tools

__all__ = ["ExampleBlock", "Heard", "Policy", "Reading"]

Location: TypeAlias = str | PathLike[str]
Tools: TypeAlias = Iterable[Any] | Location
_SORTS: dict[type, Sort] = {bool: Sort.BOOLEAN, str: Sort.TEXT, list: Sort.LIST}
_SORTS |= {int: Sort.INTEGER, float: Sort.NUMBER, Decimal: Sort.NUMBER}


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
        folder is where included files are found. Paths in rules start from `root`, by default the working
        directory.
        """
        vocabulary = Vocabulary({}, _sorts_of(facts or {}), os.getcwd())
        sources = Sources(text, "<policy>" if path is None else os.fspath(path), vocabulary)
        if root is not None:
            vocabulary.root = os.path.abspath(root)
        vocabulary.tools = sources.declared_tools() if tools is None else load_tools(tools)
        if tools is None and not vocabulary.tools:
            sources.raise_refusals()
            hint = "pass them with tools= or --tools, or add 'The tools are in `tools.json`.'"
            raise sources.error("the policy has no tools to bind its rules to", hint)
        sources.define()
        compiler = Compiler(sources)
        rules = compiler.finished_rules()
        return cls(
            rules,
            vocabulary.tools,
            vocabulary.facts,
            tuple(compiler.knowledge),
            any_of(compiler.failure_tests),
            vocabulary.zone or "UTC",
            tuple(compiler.readings),
            tuple(each.clause for each in compiler.permissions if not each.lifts),
            tuple(sources.examples),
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
        """The same text, compiled again with further tools, which replace those of the same name."""
        origin = self._origin
        if origin is None:
            raise GuardAgentError("this policy was not compiled from text")
        merged = {**self.tools, **load_tools(tools)}
        return self.parse(origin.text, merged, origin.facts, path=origin.path, root=origin.vocabulary.root)

    @property
    def read_back(self) -> str:
        """The whole policy in unambiguous English, which compiles to the same meaning."""
        lines = [reading.reading for reading in self.readings if reading.reading]
        clauses = (clause for rule in self.rules for clause in (rule, *rule.exceptions))
        covered = spelled_categories(when for clause in clauses for when in clause.when.values())
        return "\n".join([*lines, *(f"<!-- {each} -->" for each in covered)])

    @property
    def vocabulary(self) -> Vocabulary:
        return (
            self._origin.vocabulary if self._origin else Vocabulary(self.tools, dict(self.facts), os.getcwd())
        )

    def tell(self, text: str, told: tuple[Rule, ...] = (), *, leniently: bool = False) -> tuple[Rule, ...]:
        """The told rules that stand once `text` is told after `told`. Raises PolicyError.

        `leniently` is for a stored text, which an earlier release may have accepted.
        """
        return tell(text, self.vocabulary.lenient if leniently else self.vocabulary, self.rules, told)

    def hear(self, text: str) -> Heard:
        """The prohibitions in a user's chat message. Never raises."""
        return hear(text, self.vocabulary)

    def compile_rules(self, text: str) -> tuple[Rule, ...]:
        """Further sentences, read in this policy's vocabulary but not added to it. Raises PolicyError."""
        return compiled(text, self.vocabulary, "claim").finished_rules()


def _sorts_of(facts: Mapping[str, type]) -> dict[str, Sort]:
    for name, kind in facts.items():
        if not isinstance(kind, type) or kind not in _SORTS:
            raise GuardAgentError(
                f"declare the fact {name!r} with bool, int, float, Decimal, str or list, not {kind!r}"
            )
    return {name: _SORTS[kind] for name, kind in facts.items()}
