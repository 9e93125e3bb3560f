"""What stays true of history, call after call.

Guesses such as "the total is at most 100 times the count" are tried together on one arbitrary step, and
those that it can break are dropped until the rest preserve each other (Flanagan and Leino's Houdini).
They are followed for one arbitrary key, conversation and final moment, and so hold for all.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, permutations
from typing import TypeAlias, cast

from guardagent.analysis.deadline import Deadline
from guardagent.analysis.effects import entries, same_key, share
from guardagent.analysis.normal import JudgedCalls, JudgedRecords, NormalPolicy
from guardagent.analysis.steps import Scene, Step
from guardagent.analysis.usage import nodes_in
from guardagent.analysis.windows import inside
from guardagent.logic import formula as f
from guardagent.logic import smt
from guardagent.logic.encoding import Encoding, Frame, Read, counts_calls
from guardagent.logic.evaluator import Scope, Test, compile_test
from guardagent.logic.smt import TRUE, Expr, as_number, choice, equals, every, implies, some
from guardagent.logic.solver import session
from guardagent.logic.values import Number, number
from guardagent.tools.tool import Tool

# A number that history holds under each key, with its key left out. A Lookup counts 1 once it is seen.
Measure: TypeAlias = f.Tally | f.Latest | f.Lookup

_MOST_MEASURES = 10
_MOST_BOUNDS = 10
_FOLLOWED = "followed"  # stands for a call in the keys of the encoding


@dataclass(frozen=True)
class Invariant:
    measures: tuple[Measure, ...]
    formula: f.Formula  # over Var("0"), Var("1") ..., which stand for the measures
    wording: str  # with {} for each

    @cached_property
    def test(self) -> Test:
        return compile_test(self.formula)

    def on(self, encoding: Encoding, values: Mapping[Measure, Expr]) -> Expr:
        frame = Frame()
        for place, measure in enumerate(self.measures):
            frame = frame.binding(str(place), f"(num {values[measure]})")
        return encoding.test(self.formula, frame)

    def holds(self, values: Mapping[Measure, Number]) -> bool:
        variables = {str(place): values[measure] for place, measure in enumerate(self.measures)}
        return self.test(Scope({}, {}, variables=variables)) is True


def measures_in(formulas: Iterable[f.Formula]) -> list[Measure]:
    found: dict[Measure, None] = {}
    for node in nodes_in(formulas):
        if isinstance(node, f.Tally | f.Latest):
            found[type(node)(node.calls)] = None
        elif isinstance(node, f.Lookup):
            found[f.Lookup(cast(JudgedRecords, node.records).as_last_seen, (), False)] = None
    return list(found)


def bounds_in(formulas: Iterable[f.Formula]) -> list[Number]:
    constants = (node.value for node in nodes_in(formulas) if isinstance(node, f.Const))
    numbers = (number(value) for value in constants if not isinstance(value, str))
    return list(dict.fromkeys(bound for bound in numbers if bound is not None and bound > 0))[:_MOST_BOUNDS]


def arity(measure: Measure) -> int:
    return len((measure.records.sources if isinstance(measure, f.Lookup) else measure.calls.selectors)[0].key)


def _guesses(measures: Sequence[Measure], bounds: Sequence[Number]) -> Iterator[Invariant]:
    x, y, z = map(f.Var, "012")
    no_x, no_y = (f.Compare("<=", measure, f.Const(0)) for measure in (x, y))
    tallies = [measure for measure in measures if isinstance(measure, f.Tally)]
    for measure in measures:
        yield Invariant((measure,), no_x, "{} is 0")
    for tally in tallies:
        steps = (-1, 0, 1) if counts_calls(tally.calls) else (0,)
        for limit in sorted({bound + step for bound in (1, *bounds) for step in steps} - {0}):
            yield Invariant(
                (tally,), f.Compare("<=", x, f.Const(abs(limit))), f"{{}} is at most {abs(limit)}"
            )
    for pair in permutations(measures, 2):
        yield Invariant(pair, f.Or((no_x, f.Not(no_y))), "{} is 0 unless {} is above 0")
        if type(pair[0]) is type(pair[1]) is not f.Lookup:
            yield Invariant(pair, f.Compare("<=", x, y), "{} is at most {}")
    for pair in combinations(measures, 2):
        yield Invariant(pair, f.Or((no_x, no_y)), "either {} or {} is 0")
    for whole, part in permutations(tallies, 2):
        for bound in bounds if counts_calls(part.calls) and not counts_calls(whole.calls) else ():
            scaled = f.Compare("<=", x, f.Apply("*", (f.Const(bound), y)))
            yield Invariant((whole, part), scaled, f"{{}} is at most {bound} times {{}}")
        for other in tallies[tallies.index(part) + 1 :]:
            if len(whole.calls.selectors) > 1 and other != whole:
                added = f.Compare("<=", x, f.Apply("+", (y, z)))
                yield Invariant((whole, part, other), added, "{} is at most {} plus {}")


def _measured(read: Read) -> Expr:
    return choice(read.given, "1.0", "0.0") if isinstance(read.leaf, f.Lookup) else as_number(read.value)


def instances(invariants: Sequence[Invariant], step: Step) -> list[Expr]:
    """Each invariant, under every key that the step reads history with."""
    keys = dict.fromkeys([(), *(read.key for read in step.reads())])
    return [
        every(
            _instance(invariant, step, key) for key in keys if len(key) == max(map(arity, invariant.measures))
        )
        for invariant in invariants
    ]


def _instance(invariant: Invariant, step: Step, key: tuple[Expr, ...]) -> Expr:
    reads = {
        one: step.encoding.read_under(one, key[: arity(one)], step.frame.call) for one in invariant.measures
    }
    return invariant.on(step.encoding, {measure: _measured(read) for measure, read in reads.items()})


def find_invariants(
    measures: Sequence[Measure],
    bounds: Sequence[Number],
    tools: Mapping[str, Tool],
    assume: Callable[[Step], Expr],
    deadline: Deadline,
    rival: NormalPolicy | None = None,
) -> list[Invariant]:
    """What holds after any sequence of steps that meet `assume`. `tools` has all that feed the measures."""
    measures = measures[:_MOST_MEASURES]
    alive = [guess for guess in _guesses(measures, bounds) if len({0, *map(arity, guess.measures)}) <= 2]
    if not (alive and tools):
        return []
    scene = Scene(rival)
    step = scene.add(tools)
    scene.require(assume(step))
    scene.settle()
    transition = _Transition(scene, step, measures)
    own = instances(alive, step)
    before = [
        every([guess.on(scene.encoding, transition.before), also])
        for guess, also in zip(alive, own, strict=True)
    ]
    after = [guess.on(scene.encoding, transition.after) for guess in alive]
    scene.settle()
    transition.link()
    places = list(range(len(alive)))
    with session(scene.encoding, deadline.milliseconds) as solver:
        while places and not deadline.passed():
            conditions = [
                *(before[place] for place in places),
                smt.negation(every(after[place] for place in places)),
            ]
            if (model := solver.model(*conditions, lifelike=False)) is None:
                return [alive[place] for place in places] if solver.check(*conditions) == "unsat" else []
            values = {measure: model.number(value) for measure, value in transition.after.items()}
            kept = [place for place in places if alive[place].holds(values)]
            # Rounding can hide from the evaluator what Z3 found.
            places = kept if kept != places else [place for place in places if model.holds(after[place])]
    return []


class _Transition:
    """The followed value of each measure, before and after one step."""

    def __init__(self, scene: Scene, step: Step, measures: Sequence[Measure]) -> None:
        self._scene, self._step, script = scene, step, scene.encoding.script
        self._key = [script.symbol((_FOLLOWED, part), "Value") for part in range(max(map(arity, measures)))]
        self._together = script.symbol(_FOLLOWED, "Bool")  # the step is in the followed conversation
        self._end = script.symbol(_FOLLOWED, "Real")
        self._place = step.symbol("place", "Real")
        scene.require(f"(< 0.0 {self._place})")
        self.before = {measure: self._free(measure) for measure in measures}
        self.after = {measure: self._advanced(measure, value) for measure, value in self.before.items()}

    def _free(self, measure: Measure) -> Expr:
        script = self._scene.encoding.script
        whole = not isinstance(measure, f.Tally) or counts_calls(measure.calls)
        value = script.symbol((_FOLLOWED, measure), "Int" if whole else "Real")
        value = f"(to_real {value})" if whole else value
        script.require(f"(<= 0.0 {value} 1.0)" if isinstance(measure, f.Lookup) else f"(<= 0.0 {value})")
        if isinstance(measure, f.Latest):
            script.require(f"(< {value} {self._place})")
        return value

    def _advanced(self, measure: Measure, value: Expr) -> Expr:
        step, encoding, key = self._step, self._scene.encoding, self._key[: arity(measure)]
        if isinstance(measure, f.Lookup):
            records = cast(JudgedRecords, measure.records)
            hits = [
                every([entry.yielded, same_key(encoding, entry.key, key)]) for entry in entries(step, records)
            ]
            listing = some(step.calls(source.tool) for source in records.sources if source.entries)
            hits.append(every([listing, step.succeeds(records.fails), step.symbol(measure, "Bool")]))
            return choice(every([self._together, some(hits)]), "1.0", value)
        calls = cast(JudgedCalls, measure.calls)
        counts, amount, _ = share(step, calls, key)
        seen = TRUE if calls.across_conversations else self._together
        if calls.window is not None:
            self._scene.require(f"(<= {step.now} {self._end})")
            seen = every([seen, inside(encoding, calls.window, step.now, self._end)])
        if isinstance(measure, f.Tally):
            return f"(+ {value} {choice(seen, amount, '0.0')})"
        return choice(
            every([seen, counts]), f"(+ {self._place} {int(calls.outcome != 'succeeded')}.0)", value
        )

    def link(self) -> None:
        """What the step reads under the followed key is the followed value. Its window starts no later."""
        for read in self._step.reads():
            if not isinstance(read.leaf, Measure) or getattr(read.leaf, "fresh", False):
                continue
            measure = measures_in([f.Present(read.leaf)])[0]
            if measure not in self.before:
                continue
            calls = None if isinstance(measure, f.Lookup) else measure.calls
            shared = TRUE if calls and calls.across_conversations else self._together
            same = every([shared, same_key(self._scene.encoding, read.key, self._key[: len(read.key)])])
            own, followed = _measured(read), self.before[measure]
            self._scene.require(
                implies(same, f"(<= {followed} {own})" if calls and calls.window else equals(followed, own))
            )
