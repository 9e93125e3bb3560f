"""The smallest changes that would get a call allowed. Each is confirmed on a real guard."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Literal, TypeAlias

from guardagent.analysis.deadline import Deadline
from guardagent.analysis.normal import NormalPolicy, influences
from guardagent.analysis.runs import Run
from guardagent.analysis.steps import Step
from guardagent.analysis.story import Stage, Story, Turn
from guardagent.analysis.usage import feeds, indexes_in, inspected_arguments, only_reads
from guardagent.analysis.witnesses import simpler
from guardagent.logic import formula as f
from guardagent.logic import smt
from guardagent.logic.encoding import Read
from guardagent.logic.quantifiers import Quantifiers, ShortLists
from guardagent.logic.realism import real_clock
from guardagent.logic.smt import Expr, as_number, choice, equals, every, negation
from guardagent.logic.solver import Session, session
from guardagent.logic.values import number
from guardagent.runtime.results import parse

_MOST_CHANGES = 6
_MOST_NEW_CALLS = 4
_MOST_OFFERED = 3
_TRIES = 8

Change: TypeAlias = tuple[Literal["argument", "fact", "approval", "time"], str]


@dataclass(frozen=True)
class Remedy:
    first: tuple[Turn, ...]  # calls to make beforehand
    turn: Turn  # the call as it would be allowed
    changes: tuple[Change, ...]


def remedies(policy: NormalPolicy, earlier: Story, turn: Turn, deadline: Deadline) -> list[Remedy]:
    """A few that have the fewest changes, where an added call counts as one."""
    found = _smallest(policy, earlier, turn, deadline.part(0.5), ShortLists)
    # Short lists cost far less, but the call's own lists may hold anything.
    return found or _smallest(policy, earlier, turn, deadline, Quantifiers)


def _smallest(
    policy: NormalPolicy, earlier: Story, turn: Turn, deadline: Deadline, lists: type[Quantifiers]
) -> list[Remedy]:
    feeding, helpful = influences([policy], [turn.tool]), influences([policy], [turn.tool], _helpful)
    past = [one for one in earlier if one.tool in feeding]
    for size in range(1, _MOST_CHANGES + 1):
        found: list[Remedy] = []
        for calls in range(min(size, _MOST_NEW_CALLS if helpful else 0) + 1):
            if not deadline.passed() and len(found) < _MOST_OFFERED:
                attempt = _Attempt(policy, past, turn, [helpful] * calls, lists)
                found += islice(attempt.remedies(size - calls, deadline), _MOST_OFFERED - len(found))
        if found:
            # Asking again in the hope of another answer is the last resort.
            made = [(one.tool, one.args) for one in past]
            new = [one for one in found if all((call.tool, call.args) not in made for call in one.first)]
            return sorted(new or found, key=lambda remedy: (len(remedy.first), remedy.changes))
    return []


def _helpful(formulas: Iterable[f.Formula]) -> Iterator[str]:
    """Prerequisites and lookups. Changing a record merely to see it is no remedy, if it can be read."""
    for index in indexes_in(formulas):
        tools = [tool for tool, _ in feeds(index)]
        if isinstance(index, f.Records):
            yield from list(filter(only_reads, tools)) or tools
        elif index.outcome == "succeeded":
            yield from tools


class _Attempt(Run):
    """The calls that happened, then some that Z3 picks, then the call with whatever Z3 changes in it."""

    def __init__(
        self,
        policy: NormalPolicy,
        earlier: Story,
        turn: Turn,
        added: list[list[str]],
        lists: type[Quantifiers],
    ) -> None:
        super().__init__(lists=lists)
        self._policy, self._earlier = policy, earlier
        self._turn = replace(turn, args=policy.tools[turn.tool].validate(turn.args))
        self._past = {self._add_past(one): one for one in earlier}
        self._added = [self.add({name: policy.tools[name] for name in names}) for names in added]
        self._last = self.add({turn.tool: policy.tools[turn.tool]})
        self._changeable = inspected_arguments(policy.formulas(turn.tool))
        self._changed: dict[Change, Expr] = {}
        self._distances: dict[Change, Expr] = {}
        for step in (*self._added, self._last):
            self.require(
                every(
                    [step.surely_passes(policy), step.ok, equals(step.conversation, str(turn.conversation))]
                )
            )
        self.settle()
        calendars = self.real_calendars([*self._added, self._last], turn.time)
        self.require(every([*calendars, *real_clock(self.encoding, turn.time)]))

    def _add_past(self, turn: Turn) -> Step:
        step = self.add({turn.tool: self._policy.tools[turn.tool]})
        step.frame = step.frame.binding(f.RESULT, self.encoding.script.constant(parse(turn.result)))
        step.times = str(turn.times)
        self.require(
            every([equals(step.ok, smt.boolean(turn.ok)), equals(step.conversation, str(turn.conversation))])
        )
        return step

    def tie(self, read: Read) -> None:
        super().tie(read)
        step = self.steps[read.call]
        if step in self._past:
            past = self._past[step]
            self.require(self._is_as_in(read, replace(past, args=step.tools[past.tool].validate(past.args))))
        elif step is self._last:
            self._offer(read)
        elif isinstance(read.leaf, f.Fact | f.Now):
            last = self.encoding.read(read.leaf, self._last.frame)
            self.require(every([equals(read.given, last.given), equals(read.value, last.value)]))
        elif isinstance(read.leaf, f.Approved):
            self.require(negation(smt.as_truth(read.value)))

    def _is_as_in(self, read: Read, turn: Turn) -> Expr:
        if not isinstance(read.leaf, f.Arg | f.Fact | f.Approved | f.Now):
            return smt.TRUE
        if (value := _value_in(turn, read.leaf)) is None:
            return negation(read.given)
        return every([read.given, equals(read.value, self.encoding.script.constant(value))])

    def _offer(self, read: Read) -> None:
        """Lets Z3 change an input of the last call, at a price."""
        unchanged, leaf = self._is_as_in(read, self._turn), read.leaf
        match leaf:
            case f.Arg(name) if name in self._changeable:
                change: Change = "argument", name
            case f.Fact(name):
                change = "fact", name
            case f.Approved(by) if not _value_in(self._turn, leaf):
                change = "approval", by
            case f.Now():
                change = "time", ""
                self.require(f"(<= {smt.real(_value_in(self._turn, leaf))} {as_number(read.value)})")
            case _:
                return self.require(unchanged)
        self._changed[change] = negation(unchanged)
        value = _value_in(self._turn, leaf)
        if isinstance(value, list):
            self._distances[change] = f"(abs (- {self.encoding.script.size(read.value)} {len(value)}))"
        elif not isinstance(value, str) and (exact := number(value)) is not None:
            # In seconds or cents, rounded up.
            scale = "1.0" if change[0] == "time" else "100.0"
            self._distances[change] = (
                f"(- (to_int (- (abs (* {scale} (- {as_number(read.value)} {smt.real(exact)}))))))"
            )
        return None

    def remedies(self, most_changes: int, deadline: Deadline) -> Iterator[Remedy]:
        named = [changed for (kind, by), changed in self._changed.items() if kind == "approval" and by]
        prices = dict(self._changed)
        if ("approval", "") in prices:  # it comes free with anyone's in particular
            prices["approval", ""] = every([prices["approval", ""], negation(smt.some(named))])
        price = smt.total(choice(changed, "1.0", "0.0") for changed in prices.values())
        with session(self.encoding, deadline.milliseconds) as solver:
            solver.require(f"(<= {price} {most_changes}.0)")
            for _ in range(_TRIES):
                if (model := solver.model(lifelike=False)) is None:
                    return
                changes = [change for change, changed in prices.items() if model.holds(changed)]
                tools = self.tools_in(model)[len(self._past) : -1]
                made = [prices[change] for change in changes]
                unmade = [negation(changed) for change, changed in prices.items() if change not in changes]
                shape = every([*made, *unmade, *map(Step.calls, self._added, tools)])
                if remedy := self._nearest(solver, shape, changes):
                    yield remedy
                in_any_order = [smt.some(step.calls(tool) for step in self._added) for tool in tools]
                solver.require(negation(every([*made, *in_any_order])))

    def _nearest(self, solver: Session, shape: Expr, changes: list[Change]) -> Remedy | None:
        conditions = [shape]
        for change in changes:
            if change in self._distances:
                conditions.append(solver.tightest(self._distances[change], *conditions))
        if (model := solver.model(*conditions)) is None:
            return None
        *first, found = self.story(model)[len(self._past) :]
        for turn in _with_changes(self._turn, found, changes):
            added = [
                replace(one, facts=turn.facts, time=turn.time, conversation=turn.conversation)
                for one in first
            ]
            if self._allows([*added, turn]):
                return Remedy(tuple(self._plainer(added, turn)), turn, tuple(changes))
        return None

    def _allows(self, story: Story) -> bool:
        return Stage(self._policy.policy, self._earlier).allows(story)

    def _plainer(self, added: list[Turn], turn: Turn) -> list[Turn]:
        options = (
            [*added[:at], plain, *added[at + 1 :]] for at, one in enumerate(added) for plain in simpler(one)
        )
        better = next((option for option in options if self._allows([*option, turn])), None)
        return added if better is None else self._plainer(better, turn)


def _value_in(turn: Turn, leaf: f.Arg | f.Fact | f.Approved | f.Now) -> Any:
    match leaf:
        case f.Arg(name, sort):
            return [] if sort is f.Sort.LIST and turn.args.get(name) is None else turn.args.get(name)
        case f.Fact(name):
            return turn.facts.get(name)
        case f.Approved(by):
            return by in turn.approvals or (not by and bool(turn.approvals))
    return number(turn.time.timestamp())


def _with_changes(turn: Turn, found: Turn, changes: list[Change]) -> Iterator[Turn]:
    """The call with those parts of what Z3 found. At best, a list is merely cut short."""

    def merged(kind: str, old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
        values = {**old, **{name: new.get(name) for changed, name in changes if changed == kind}}
        return {
            name: value for name, value in values.items() if value is not None or (kind, name) not in changes
        }

    changed = replace(
        turn,
        args=merged("argument", turn.args, found.args),
        facts=merged("fact", turn.facts, found.facts),
        approvals=(*turn.approvals, *(by for kind, by in changes if kind == "approval")),
        time=found.time if ("time", "") in changes else turn.time,
    )
    shortened = {
        name: old[: len(changed.args[name])]
        for name, old in turn.args.items()
        if isinstance(old, list) and isinstance(changed.args.get(name), list)
    }
    yield from (replace(changed, args={**changed.args, **shortened}), changed)
