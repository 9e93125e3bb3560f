"""The read-back that the ledger keeps with a told or heard text, so that no later compiler changes it."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from hashlib import sha256
from typing import Any, TypeAlias

from guardagent.kinds.words import Thesaurus
from guardagent.language.diagnostics import PolicyError
from guardagent.language.doubts import code
from guardagent.language.policy import Policy
from guardagent.language.readback import Speller
from guardagent.language.told import Permit, clauses_of
from guardagent.language.vocabulary import Vocabulary
from guardagent.logic.formula import REPLY, Formula
from guardagent.logic.rule import Rule, Span

Told: TypeAlias = Rule | Permit
Stored: TypeAlias = Mapping[str, Any]  # see stored.py

_TOOLS_AT_ONCE = 20  # in one sentence, whose length is limited


class ReadBacks:
    """Writes and reads them in the words of one policy."""

    def __init__(self, policy: Policy) -> None:
        self._policy = policy
        self._compiled = lru_cache(maxsize=512)(self._compile)
        self._vocabulary = lru_cache(maxsize=4)(self._knowing)

    @cached_property
    def fingerprint(self) -> str:
        """Of what the author gave, not of what it compiles to, so it tells an edit from an upgrade."""
        policy = self._policy
        tools = {name: (one.description, one.schema, one.read_only) for name, one in policy.tools.items()}
        facts = {name: sort.value for name, sort in policy.facts.items()}
        given = json.dumps([policy.texts, sorted(tools.items()), sorted(facts.items())], default=str)
        return sha256(given.encode()).hexdigest()[:32]

    def stored(self, clauses: Sequence[Told], standing: Iterable[Rule] = ()) -> dict[str, Any]:
        """The event's part. `standing` has the rules that a permission may name."""
        named = {each.label: each for each in (*standing, *clauses)}
        kept = [self._stored_clause(clause, named) for clause in clauses]
        known = self._policy.vocabulary.thesaurus
        read_again = [self._when(each, known) for each in kept]
        if not all(is_whole for _, is_whole in read_again):
            return {}  # it is past a limit on sentences, so the text must do alone
        # A read-back that compiles to another formula must not decide alone, so it then fits no policy.
        is_exact = [when for when, _ in read_again] == [each.when for each in clauses]
        read = {
            "policy": self.fingerprint if is_exact else "",
            "tools": sorted(self._policy.tools),
            # A read-back says "snacks", and leaves it to the policy to say what those are.
            "is_a": [*map(list, known.is_a)],
            "contains": [*map(list, known.contains)],
            "clauses": kept,
        }
        return {"read": read}

    def _stored_clause(self, clause: Told, named: Mapping[str, Told]) -> dict[str, Any]:
        alike: dict[tuple[Formula, bool], list[str]] = {}
        for tool, formula in clause.when.items():
            alike.setdefault((formula, tool == REPLY), []).append(tool)
        role, lifts = ("permission", clause.lifts) if isinstance(clause, Permit) else ("rule", ())
        spell = Speller(self._policy.vocabulary).sentence
        return {
            "label": clause.label,
            "text": clause.text,
            "span": [clause.span.line, clause.span.column, clause.span.length],
            "permits": role == "permission",
            "lifts": [{"label": label, "text": named[label].text} for label in lifts],
            "read_back": [
                {"tools": tools, "text": spell(role, dict.fromkeys(tools, formula))}
                for (formula, _), names in alike.items()
                for tools in (names[at : at + _TOOLS_AT_ONCE] for at in range(0, len(names), _TOOLS_AT_ONCE))
            ],
        }

    def _when(self, clause: Stored, known: Thesaurus) -> tuple[dict[str, Formula], bool]:
        """What a stored clause says of the tools that are left, and whether all of that could be read."""
        when: dict[str, Formula] = {}
        is_whole = True
        for part in clause["read_back"]:
            if tools := [tool for tool in part["tools"] if tool in self._policy.tools or tool == REPLY]:
                then, now = (" or ".join(map(code, names)) for names in (part["tools"], tools))
                found = self._compiled(part["text"].replace(then, now, 1), known)
                if found and isinstance(found, Permit) == clause["permits"] and found.when.keys() == {*tools}:
                    when |= found.when
                else:
                    is_whole = False
        return when, is_whole and bool(when)

    def _compile(self, sentence: str, known: Thesaurus) -> Told | None:
        try:
            clauses = clauses_of(sentence, self._vocabulary(known))
        except PolicyError:
            return None
        return clauses[0] if len(clauses) == 1 else None

    def _knowing(self, known: Thesaurus) -> Vocabulary:
        present = self._policy.vocabulary
        if known == present.thesaurus:
            return present
        return replace(present, is_a=[*known.is_a], contains=[*known.contains], members={})

    def restored(self, read: Stored, path: str) -> list[tuple[Told, bool]]:
        """Each clause, and whether it could be read whole."""
        known = Thesaurus(tuple(map(tuple, read["is_a"])), tuple(map(tuple, read["contains"])))
        return [self._restored_clause(clause, known, path) for clause in read["clauses"]]

    def _restored_clause(self, clause: Stored, known: Thesaurus, path: str) -> tuple[Told, bool]:
        when, is_whole = self._when(clause, known)
        label, text, span = clause["label"], clause["text"], Span(path, *clause["span"])
        if clause["permits"]:
            return Permit(label, text, span, when, tuple(each["label"] for each in clause["lifts"])), is_whole
        return Rule(label, text, span, when), is_whole
