"""What one stored text means under the present policy and compiler."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from guardagent.language.diagnostics import PolicyError
from guardagent.language.policy import Heard, Policy
from guardagent.language.told import clauses_of
from guardagent.logic.formula import REPLY, all_of
from guardagent.logic.rule import Rule
from guardagent.runtime.ledger import Event
from guardagent.runtime.readback import ReadBacks, Stored, Told
from guardagent.runtime.readings import either, forbidden_by_any, forbidden_in_chat, joined


@dataclass(frozen=True)
class Meaning:
    clauses: Sequence[Told]
    problem: str = ""  # why the text itself is in doubt, if it is
    is_lost: bool = False  # a prohibition in it has no reading
    blocked: Collection[str] = ()  # the tools that it may cover, for all that is known


class Interpreter:
    def __init__(self, policy: Policy, hear: Callable[[str], Heard], read_backs: ReadBacks) -> None:
        self._policy = policy
        self._hear = hear
        self._read_backs = read_backs

    def meaning(self, event: Event, standing: Sequence[Rule]) -> Meaning:
        everything = [*self._policy.tools, REPLY]
        if (read := event.data.get("read")) is None:
            anew = self._anew(event, standing)
            return replace(anew, blocked=everything * anew.is_lost)
        path = "<chat>" if event.kind == "hear" else "<told>"
        restored = self._read_backs.restored(read, path)
        kept = [clause for clause, _ in restored]
        forbids_as_before = all(is_whole for clause, is_whole in restored if isinstance(clause, Rule))
        if forbids_as_before and read["policy"] == self._read_backs.fingerprint:
            return Meaning(kept)
        anew = self._anew(event, standing)
        blocked: Collection[str] = ()
        if anew.problem and any(isinstance(clause, Rule) for clause in kept):
            blocked = self._unaccounted(read, anew) if forbids_as_before else everything
        clauses = joined(_rules([*kept, *anew.clauses])) if event.kind == "hear" else _both(kept, anew)
        return replace(anew, clauses=clauses, blocked=blocked)

    def _unaccounted(self, read: Stored, anew: Meaning) -> list[str]:
        """The tools that were added since, and of which no reading says anything."""
        covered = {tool for clause in anew.clauses for tool in clause.when} if not anew.is_lost else set()
        return [tool for tool in self._policy.tools if tool not in covered and tool not in read["tools"]]

    def _anew(self, event: Event, standing: Sequence[Rule]) -> Meaning:
        text, adds = event.data["text"], event.data["adds"]
        if event.kind == "hear":
            return self._heard_anew(text, adds, is_pinned="read" in event.data)
        try:
            clauses = clauses_of(text, self._policy.vocabulary, standing)
        except PolicyError as error:
            rules = forbidden_by_any(text, self._policy.vocabulary, standing) if adds else []
            return Meaning(rules, error.diagnostics[0].message, is_lost=bool(adds and not rules))
        if adds and not _rules(clauses):
            return Meaning([], "it no longer reads as a prohibition", is_lost=True)
        return Meaning(clauses)

    def _heard_anew(self, text: str, adds: int, is_pinned: bool) -> Meaning:
        """A message may always have had sentences that were not understood, so only a shortfall is a loss."""
        heard = self._hear(text)
        is_short = len(heard.rules) < adds and bool(heard.not_understood or not heard.rules)
        if is_pinned and not is_short:
            return Meaning(joined(heard.rules))
        doubted = [forbidden_in_chat(sentence, self._policy.vocabulary) for sentence in heard.not_understood]
        rules = joined([*heard.rules, *(rule for found in doubted for rule in found)])
        is_lost = len(rules) < adds and not (rules and all(doubted))
        return Meaning(rules, "a part of it is no longer understood" * is_short, is_short and is_lost)


def _rules(clauses: Sequence[Told]) -> list[Rule]:
    return [clause for clause in clauses if isinstance(clause, Rule)]


def _both(kept: Sequence[Told], anew: Meaning) -> list[Told]:
    """Forbids what the read-back or the text forbids, and permits only what both permit."""
    if [*map(type, kept)] == [*map(type, anew.clauses)]:
        return [_stricter(*pair) for pair in zip(kept, anew.clauses, strict=True)]
    # The clauses cannot be paired, so no permission of this text is known to lift the new ones.
    return [*kept, *_rules(anew.clauses)]


def _stricter(kept: Told, anew: Told) -> Told:
    if isinstance(kept, Rule) and isinstance(anew, Rule):
        return either(kept, anew)
    shared = (tool for tool in kept.when if tool in anew.when)
    return replace(
        kept, when={tool: all_of(dict.fromkeys([kept.when[tool], anew.when[tool]])) for tool in shared}
    )
