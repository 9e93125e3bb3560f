"""A sequence of steps from an empty ledger, in which each reads the history that those before it made."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from itertools import pairwise
from typing import Any, cast

from guardagent.analysis.effects import Entry, entries, outdates, same_key, share
from guardagent.analysis.fitting import belongs
from guardagent.analysis.normal import JudgedCalls, JudgedRecords, NormalPolicy
from guardagent.analysis.placeholders import fitted
from guardagent.analysis.steps import Scene, Step
from guardagent.analysis.story import MOST_REPEATS, START, Turn
from guardagent.analysis.windows import inside, real_calendar
from guardagent.logic import formula as f
from guardagent.logic import smt
from guardagent.logic.encoding import Encoding, Read, counts_calls
from guardagent.logic.models import Model
from guardagent.logic.quantifiers import Quantifiers, ShortLists
from guardagent.logic.realism import FIRST_MONDAY
from guardagent.logic.smt import FALSE, Expr, as_number, choice, equals, every, implies, negation, some
from guardagent.tools.plain import plain_data
from guardagent.tools.tool import Tool


class Run(Scene):
    def __init__(self, rival: NormalPolicy | None = None, lists: type[Quantifiers] = ShortLists) -> None:
        super().__init__(rival, Encoding(plain_text=True, lists=lists))
        self._windows: dict[f.Window, None] = {}

    @property
    def order(self) -> list[Step]:
        return list(self.steps.values())

    def add_repeated(self, tools: Mapping[str, Tool]) -> Step:
        """A step that stands for one call made many times over. Only the last of them is judged."""
        step = self.add(tools)
        step.times = step.symbol("times", "Int")
        self.require(f"(<= 1 {step.times} {MOST_REPEATS})")
        return step

    def settle(self) -> None:
        super().settle()
        if self._is_timed():
            for earlier, later in pairwise(self.order):
                self.require(f"(<= {earlier.now} {later.now})")

    def _is_timed(self) -> bool:
        return any(isinstance(read.leaf, f.Now) for read in self.encoding.reads.values())

    def tie(self, read: Read) -> None:
        super().tie(read)
        step = self.steps[read.call]
        match read.leaf:
            case f.Tally(calls) | f.Latest(calls):
                self._tie_calls(read, step, cast(JudgedCalls, calls))
            case f.Lookup(records, fresh=True):
                self._tie_staleness(read, step, cast(JudgedRecords, records))
            case f.Lookup(records):
                self._tie_record(read, step, cast(JudgedRecords, records))
            case f.AllRecords(records):
                self._tie_all_records(read, step, cast(JudgedRecords, records))

    def _before(self, step: Step) -> list[Step]:
        return self.order[: self.order.index(step)]

    def _tie_calls(self, read: Read, step: Step, calls: JudgedCalls) -> None:
        amounts, givens, latest = [], [], "0.0"
        repeats = [(earlier, earlier.times) for earlier in self._before(step)]
        repeats += [(step, f"(- {step.times} 1)")] * (step.times != "1")
        for place, (earlier, times) in enumerate(repeats, 1):
            counts, amount, given = share(earlier, calls, read.key)
            if counts == FALSE:
                continue
            seen = every([self._in_view(earlier, step, calls), f"(< 0 {times})"])
            many = f"(to_real {times})"
            amount = choice(counts, many, "0.0") if counts_calls(calls) else f"(* {many} {amount})"
            amounts.append(choice(seen, amount, "0.0"))
            givens.append(implies(seen, given))
            latest = choice(every([seen, counts]), f"{2 * place - (calls.outcome == 'succeeded')}.0", latest)
        if isinstance(read.leaf, f.Latest):
            self.require(every([read.given, equals(as_number(read.value), latest)]))
        else:
            self.require(equals(read.given, every(givens)))
            self.require(equals(as_number(read.value), smt.total(amounts)))

    def _in_view(self, earlier: Step, step: Step, calls: JudgedCalls) -> Expr:
        shared = smt.TRUE if calls.across_conversations else _together(earlier, step)
        if calls.window is None:
            return shared
        self._windows[calls.window] = None
        return every([shared, inside(self.encoding, calls.window, earlier.now, step.now)])

    def _entries(self, step: Step, records: JudgedRecords) -> Iterator[tuple[Step, Entry]]:
        for earlier in self._before(step):
            for entry in entries(earlier, records):
                yield earlier, entry._replace(yielded=every([entry.yielded, _together(earlier, step)]))

    def _hits(self, read: Read, step: Step, records: JudgedRecords) -> list[tuple[Step, Expr, Expr]]:
        return [
            (
                earlier,
                self._named(every([entry.yielded, same_key(self.encoding, entry.key, read.key)])),
                entry.value,
            )
            for earlier, entry in self._entries(step, records)
        ]

    def _named(self, condition: Expr) -> Expr:
        name = self.encoding.script.symbol(("named", condition), "Bool")
        self.require(equals(name, condition))
        return name

    def _tie_record(self, read: Read, step: Step, records: JudgedRecords) -> None:
        hits = [(hit, value) for _, hit, value in self._hits(read, step, records)]
        self.require(equals(read.given, some(hit for hit, _ in hits)))
        if records.keep == "all":
            self.require(implies(read.given, self._lists(read.value, hits)))
            return
        kept = read.value
        for hit, value in reversed(hits) if records.keep == "first" else hits:
            kept = choice(hit, value, kept)
        self.require(equals(read.value, kept))

    def _tie_staleness(self, read: Read, step: Step, records: JudgedRecords) -> None:
        hits, current = self._hits(read, step, records.as_last_seen), FALSE
        for earlier in self._before(step):
            written = some(outdates(earlier, writer, read.key) for writer in sorted(records.writers, key=str))
            untouched = every([current, negation(every([written, _together(earlier, step)]))])
            current = some([untouched, *(hit for origin, hit, _ in hits if origin is earlier)])
        self.require(equals(read.given, current))

    def _tie_all_records(self, read: Read, step: Step, records: JudgedRecords) -> None:
        found = [entry for _, entry in self._entries(step, records)]
        found = found[::-1] if records.keep == "first" else found
        standing = []
        for place, entry in enumerate(found):
            replaced = (
                every([later.yielded, same_key(self.encoding, later.key, entry.key)])
                for later in found[place + 1 :]
            )
            standing.append((self._named(every([entry.yielded, negation(some(replaced))])), entry.value))
        self.require(self._lists(read.value, standing))

    def _lists(self, value: Expr, items: Sequence[tuple[Expr, Expr]]) -> Expr:
        """The value is the list of those items whose conditions hold."""
        parts, count = [smt.is_kind("list", value)], "0"
        for there, item in items:
            parts.append(implies(there, f"(= (item {value} {count}) {item})"))
            count = f"(+ {count} {choice(there, '1', '0')})"
        return every([*parts, equals(self.encoding.script.size(value), count)])

    def real_calendars(self, steps: Sequence[Step], since: datetime) -> list[Expr]:
        return [
            real_calendar(self.encoding, window, step.now, since)
            for window in self._windows
            for step in steps
        ]

    def plainness(self) -> list[Expr]:
        """Wishes for a story that has nothing in it but what it needs."""
        steps, wishes = self.order, self.real_calendars(self.order, FIRST_MONDAY)
        if self._is_timed():
            wishes += [f"(is_int (/ {step.now} 60.0))" for step in steps]
            wishes += [equals(step.now, smt.real(int(START.timestamp()))) for step in steps[:1]]
            wishes += [equals(earlier.now, later.now) for earlier, later in pairwise(steps)]
        wishes += [_together(earlier, later) for earlier, later in pairwise(steps)]
        wishes += [step.ok for step in steps]
        for read in list(self.encoding.reads.values()):
            if isinstance(read.leaf, f.Approved):
                wishes.append(negation(smt.as_truth(read.value)))
            elif isinstance(read.leaf, f.Fact):
                wishes.append(equals(read.value, self.encoding.value(read.leaf, steps[-1].frame)))
        return wishes

    def tools_in(self, model: Model) -> list[str]:
        return [list(step.tools)[int(model.number(step.choice))] for step in self.order]

    def story(self, model: Model) -> list[Turn]:
        conversations: dict[Any, int] = {}
        turns = []
        for step, name in zip(self.order, self.tools_in(model), strict=True):
            given = [
                (read.leaf, model.of(read.value))
                for read in step.reads()
                if _is_input(read) and model.holds(read.given)
            ]
            tool = step.tools[name]
            args = {
                leaf.name: value for leaf, value in given if isinstance(leaf, f.Arg) and belongs(leaf, tool)
            }
            times = [value for leaf, value in given if isinstance(leaf, f.Now) and 0 <= value < 2**37]
            turn = Turn(
                name,
                fitted(args, {"type": "object", **tool.schema}),
                facts={leaf.name: plain_data(value) for leaf, value in given if isinstance(leaf, f.Fact)},
                approvals=tuple(leaf.by for leaf, value in given if isinstance(leaf, f.Approved) and value),
                result=next((plain_data(value) for leaf, value in given if leaf == f.Var(f.RESULT)), None),
                ok=model.holds(step.ok),
                time=datetime.fromtimestamp(float(times[0]), UTC) if times else START,
                conversation=conversations.setdefault(model.number(step.conversation), len(conversations)),
                times=int(model.number(step.times)),
            )
            turns.append(turn)
        return turns


def _together(one: Step, other: Step) -> Expr:
    return equals(one.conversation, other.conversation)


def _is_input(read: Read) -> bool:
    return isinstance(read.leaf, f.Arg | f.Fact | f.Approved | f.Now | f.Var)
