"""The bounded search for a sequence of calls that one policy allows and another does not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from guardagent.analysis.deadline import Deadline
from guardagent.analysis.normal import NormalPolicy, influences, is_intricate
from guardagent.analysis.runs import Run
from guardagent.analysis.steps import Step
from guardagent.analysis.story import count_calls
from guardagent.analysis.usage import only_reads
from guardagent.analysis.witnesses import Witness, confirmed, tidied
from guardagent.logic import formula as f
from guardagent.logic import smt
from guardagent.logic.smt import Expr, equals, every, negation, some
from guardagent.logic.solver import Session, session

DEPTH = 8
_REPEATING_DEPTHS = (2, 3, 4, 5)
_TRIES = 6  # at each length, when the guards do not confirm what Z3 found

Plan = Sequence[Sequence[str]]  # the tools that each step may call


@dataclass
class Search:
    allowing: NormalPolicy
    refusing: NormalPolicy
    last_tools: Sequence[str]  # on any other, the two are known to agree
    deadline: Deadline
    surely: bool = False  # the last call must break a rule outright, and not through a missing value
    searched: int = 0  # no witness has this many calls or fewer
    _whole: set[str] = field(default_factory=set)  # the tools whose intricate rules turned out to matter

    def find(self, depth: int = DEPTH) -> Witness | None:
        earlier = [
            tool
            for tool in influences([self.allowing, self.refusing], self.last_tools)
            if tool in self.allowing.tools
        ]
        for witness in self._attempts(earlier, depth):
            if witness:
                witness = tidied(witness, self.allowing.policy, self.refusing.policy, self.deadline.part(0.5))
                return replace(witness, shortest=count_calls(witness.story) <= self.searched + 1)
        return None

    def _attempts(self, earlier: Sequence[str], depth: int) -> Iterator[Witness | None]:
        """Every length in turn, then longer stories that are made of a few calls, each repeated."""
        limit = self.deadline.part(0.6 if earlier else 1)
        for length in range(1, (depth if earlier else 1) + 1):
            if not limit.passed() and self.searched >= length - 2:  # Z3 will do no better on a longer one
                yield self._of_length([*[earlier] * (length - 1), self.last_tools], limit, repeating=False)
        for length in _REPEATING_DEPTHS if earlier else ():
            if not self.deadline.passed():
                plan = [*[earlier] * (length - 1), self.last_tools]
                yield self._of_length(plan, self.deadline.part(0.5), repeating=True)

    def _of_length(self, plan: Plan, limit: Deadline, repeating: bool) -> Witness | None:
        """Z3 first picks the tools, under simpler rules. The values are then found for those tools alone."""
        failed: list[list[str]] = []
        while len(failed) < _TRIES and not limit.passed():
            run = self._run(plan, repeating, self.allowing.relaxed(self._whole))
            with session(run.encoding, limit.milliseconds) as solver:
                for tools in failed:
                    solver.require(negation(every(map(Step.calls, run.order, tools))))
                if (status := solver.check()) != "sat":
                    exhausted = status == "unsat" and not (failed or repeating)
                    self.searched += exhausted and self.searched == len(plan) - 1
                    return None
                simple = [negation(step.calls(tool)) for step in run.order for tool in self._intricate]
                simple += [some(map(step.calls, filter(only_reads, step.tools))) for step in run.order[:-1]]
                if not (model := solver.model(*_fewest_repeats(run, solver), wishes=simple, lifelike=False)):
                    return None
                tools = run.tools_in(model)
            if witness := self._with_tools(tools, repeating):
                return witness
            if left_out := set(tools).intersection(self._intricate) - self._whole:
                self._whole |= left_out
            else:
                failed.append(tools)
        return None

    @cached_property
    def _intricate(self) -> list[str]:
        return [tool for tool in self.allowing.tools if any(map(is_intricate, self.allowing.formulas(tool)))]

    def _with_tools(self, tools: Sequence[str], repeating: bool) -> Witness | None:
        run = self._run([[tool] for tool in tools], repeating, self.allowing)
        wishes = run.plainness()
        run.settle()
        with session(run.encoding, self.deadline.part(0.5).milliseconds) as solver:
            solver.require(*_fewest_repeats(run, solver))
            for _ in range(_TRIES * (8 if self._differ_in_knowledge() else 1)):
                if self.deadline.passed() or (model := solver.model(wishes=wishes)) is None:
                    break
                if witness := confirmed(run.story(model), self.allowing.policy, self.refusing.policy):
                    return witness
                kind = f.Fact if self._differ_in_knowledge() else f.Fact | f.Arg
                inputs = [read for read in run.order[-1].reads() if isinstance(read.leaf, kind)]
                solver.require(
                    some(
                        negation(equals(part, model.literal(part)))
                        for read in inputs
                        for part in (read.given, read.value)
                    )
                )
        return None

    def _differ_in_knowledge(self) -> bool:
        return self.allowing.knowledge != self.refusing.knowledge

    def _run(self, plan: Plan, repeating: bool, allowing: NormalPolicy) -> Run:
        run = Run(self.refusing)
        for place, names in enumerate(plan, 1):
            tools = {name: self.allowing.tools[name] for name in names}
            step = run.add_repeated(tools) if repeating and place < len(plan) else run.add(tools)
            if place < len(plan):
                run.require(step.surely_passes(allowing))
            elif self._differ_in_knowledge():
                # Only the guard can tell what follows from the knowledge, so it sifts these candidates.
                run.require(every([step.may_pass(allowing), step.parts(self.allowing, self.refusing)]))
            else:
                run.require(every([step.surely_passes(allowing), step.parts(self.allowing, self.refusing)]))
        if self.surely:
            run.require(run.order[-1].surely_breaks(self.refusing))
        run.settle()
        return run


def _fewest_repeats(run: Run, solver: Session) -> list[Expr]:
    """The tightest bound on the number of calls that Z3 can still meet."""
    if all(step.times == "1" for step in run.order):
        return []
    return [solver.tightest(smt.call("+", *(step.times for step in run.order)))]
