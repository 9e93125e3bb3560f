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
from guardagent.language.doubts import Doubt
from guardagent.language.outline import ExampleBlock
from guardagent.language.questions import raise_doubts
from guardagent.language.readback import spelled_categories
from guardagent.language.sources import Sources
from guardagent.language.told import added, clauses_of, tell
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
    texts: tuple[str, ...]  # its own, and those of the files that it includes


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
        name, sorts = "<policy>" if path is None else os.fspath(path), _sorts_of(facts or {})
        given = None if tools is None else load_tools(tools)
        descriptions: dict[object, Any] = {}

        def compiled(texts: Mapping[str, str], only: range | None = None) -> Compiler:
            sources = Sources(
                texts, name, Vocabulary({}, dict(sorts), os.getcwd(), descriptions=descriptions)
            )
            if root is not None:
                sources.vocabulary.root = os.path.abspath(root)
            sources.vocabulary.tools = sources.declared_tools() if given is None else given
            if given is None and not sources.vocabulary.tools:
                hint = "pass them with tools= or --tools, or add 'The tools are in `tools.json`.'"
                sources.doubts = sources.doubts or [
                    Doubt("the policy has no tools to bind its rules to", (), hint=hint)
                ]
                return Compiler(sources, only=range(0))
            sources.define()
            return Compiler(sources, only=only)

        compiler = compiled({name: text})
        raise_doubts(compiler, compiled)
        sources, vocabulary = compiler.sources, compiler.sources.vocabulary
        return cls(
            compiler.finished_rules(),
            vocabulary.tools,
            vocabulary.facts,
            tuple(compiler.knowledge),
            any_of(compiler.failure_tests),
            vocabulary.zone or "UTC",
            tuple(compiler.readings),
            tuple(each.clause for each in compiler.permissions if not each.lifts),
            tuple(sources.examples),
            _Origin(text, path, facts, vocabulary, tuple(sources.texts.values())),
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

    @property
    def texts(self) -> tuple[str, ...]:
        """What it was compiled from, included files too."""
        return self._origin.texts if self._origin else ()

    def tell(self, text: str, told: tuple[Rule, ...] = ()) -> tuple[Rule, ...]:
        """The told rules that stand once `text` is told after `told`. Raises PolicyError."""
        return tell(clauses_of(text, self.vocabulary, told), self.rules, told)

    def hear(self, text: str) -> Heard:
        """The prohibitions in a user's chat message. Never raises."""
        return hear(text, self.vocabulary)

    def compile_rules(self, text: str) -> tuple[Rule, ...]:
        """Further sentences, read in this policy's vocabulary but not added to it. Raises PolicyError."""
        return added(text, self.vocabulary, "claim").finished_rules()


def _sorts_of(facts: Mapping[str, type]) -> dict[str, Sort]:
    for name, kind in facts.items():
        if not isinstance(kind, type) or kind not in _SORTS:
            raise GuardAgentError(
                f"declare the fact {name!r} with bool, int, float, Decimal, str or list, not {kind!r}"
            )
    return {name: _SORTS[kind] for name, kind in facts.items()}
