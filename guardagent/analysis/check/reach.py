"""Tools that no sequence of allowed calls can reach.

History starts empty. An index fills once some call that feeds it can be allowed, which may let more calls in.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

from guardagent.analysis.check.dead_text import knowledge_at
from guardagent.analysis.check.finding import Finding, Sentence, in_order, listed, named
from guardagent.analysis.deadline import Deadline
from guardagent.analysis.normal import JudgedRecords, NormalPolicy, is_intricate
from guardagent.analysis.steps import Scene
from guardagent.analysis.usage import Index, indexes_in
from guardagent.logic import formula as f
from guardagent.logic.encoding import Encoding, Read
from guardagent.logic.quantifiers import Quantifiers, ShortLists
from guardagent.logic.rule import Span
from guardagent.logic.smt import Expr, as_number, equals, every, negation
from guardagent.logic.solver import Session, session


class _Goal(NamedTuple):
    """Some allowed call of the tool that meets `where`."""

    tool: str
    where: f.Formula = f.TRUE


def _goals_of(index: Index) -> list[_Goal]:
    if isinstance(index, f.Calls):
        return [_Goal(selector.tool, selector.where) for selector in index.selectors]
    return [_Goal(source.tool) for source in index.sources]


def _plain(index: Index) -> Index:
    return index.as_last_seen if isinstance(index, JudgedRecords) else index


def _is_empty(encoding: Encoding, read: Read) -> Expr:
    if isinstance(read.leaf, f.Lookup):
        return negation(read.given)
    if isinstance(read.leaf, f.AllRecords):
        return equals(encoding.script.size(read.value), "0")
    return every([read.given, equals(as_number(read.value), "0.0")])


class _Reach:
    def __init__(self, policy: NormalPolicy, deadline: Deadline) -> None:
        self._policy, self._deadline = policy, deadline
        self._readers: dict[Index, dict[str, None]] = defaultdict(dict)
        for tool in policy.rules:
            for index in indexes_in(policy.formulas(tool)):
                self._readers[_plain(index)][tool] = None
        self._empty = set(self._readers)
        self.unmet: dict[str, dict[_Goal, list[Index]]] = {tool: {_Goal(tool): []} for tool in policy.rules}
        for index in self._readers:
            for goal in _goals_of(index):
                self.unmet[goal.tool].setdefault(goal, []).append(index)

    def explore(self) -> None:
        pending = dict.fromkeys(sorted(self.unmet, key=lambda tool: len(self._policy.rules[tool])))
        while pending:
            del pending[tool := next(iter(pending))]
            for goal in self._met(tool):
                for index in self._empty.intersection(self.unmet[tool].pop(goal)):
                    self._empty.remove(index)
                    pending |= self._readers[index]

    def _met(self, tool: str) -> list[_Goal]:
        goals = list(self.unmet[tool])
        if not (goals and self._policy.rules[tool]):
            return goals
        # Short lists are enough to reach most tools, and cost far less.
        if any(map(is_intricate, self._policy.formulas(tool))) and self._reached(tool, ShortLists) == goals:
            return goals
        return self._reached(tool, Quantifiers)

    def _reached(self, tool: str, lists: type[Quantifiers]) -> list[_Goal]:
        with self._obstacles(tool, lists) as (solver, obstacles, goals):
            cleared = [test for _, test in obstacles]
            return [goal for goal, test in goals.items() if solver.check(test, *cleared) != "unsat"]

    @contextmanager
    def _obstacles(
        self, tool: str, lists: type[Quantifiers] = Quantifiers
    ) -> Iterator[tuple[Session, list[tuple[Sentence | Index, Expr]], dict[_Goal, Expr]]]:
        scene, policy = Scene(encoding=Encoding(lists=lists)), self._policy
        step = scene.add({tool: policy.tools[tool]})
        obstacles: list[tuple[Sentence | Index, Expr]] = [*knowledge_at(step, policy)]
        obstacles += [(rule, step.keeps(policy, tool, formula)) for rule, formula in policy.rules[tool]]
        goals = {goal: step.test(goal.where, doubt=True) for goal in self.unmet[tool]}
        scene.settle()
        empty: dict[Index, list[Expr]] = defaultdict(list)
        for read in step.reads():
            for index in map(_plain, indexes_in([read.leaf])[:1]):
                empty[index] += [_is_empty(scene.encoding, read)] * (index in self._empty)
        obstacles += [(index, every(tests)) for index, tests in empty.items() if tests]
        with session(scene.encoding, self._deadline.milliseconds) as solver:
            yield solver, obstacles, goals

    def causes(self, goal: _Goal) -> tuple[list[Sentence], list[_Goal]]:
        """The sentences that stand in the goal's way, and the other unmet goals that it waits on."""
        with self._obstacles(goal.tool) as (solver, obstacles, goals):
            places = solver.conflict([test for _, test in obstacles], goals[goal]) or []
        blamed = [obstacles[place][0] for place in places]
        waits = [other for cause in blamed if isinstance(cause, Index) for other in _goals_of(cause)]
        return [cause for cause in blamed if not isinstance(cause, Index)], waits


def uncallable_tools(policy: NormalPolicy, deadline: Deadline) -> Iterator[Finding]:
    reach = _Reach(policy, deadline)
    reach.explore()
    causes_of = cache(reach.causes)
    stuck: dict[tuple[Span, ...], tuple[tuple[Sentence, ...], list[str], list[str]]] = {}
    for tool, unmet in reach.unmet.items():
        is_banned = f.TRUE in policy.formulas(tool)  # outright, and so on purpose
        if _Goal(tool) not in unmet or is_banned or deadline.passed():
            continue
        sentences, awaited = _closure(_Goal(tool), causes_of)
        if causes := in_order(sentences):
            key = tuple(cause.span for cause in causes)
            stuck.setdefault(key, (causes, [], [goal.tool for goal in awaited]))[1].append(tool)
    for causes, tools, waits in stuck.values():
        if set(tools) & set(waits):
            why = f"the prerequisites in {named(causes)} go round in a circle"
        elif waits:
            why = f"by {named(causes)}, it needs an earlier call of {listed(waits)} that is never allowed"
        else:
            why = f"no call gets past {named(causes)}"
        yield Finding(
            "uncallable-tool", causes[-1].span, f"{listed(tools)} can never be called: {why}", causes
        )


def _closure(
    goal: _Goal, causes_of: Callable[[_Goal], tuple[list[Sentence], list[_Goal]]]
) -> tuple[list[Sentence], list[_Goal]]:
    sentences, pending, awaited = list[Sentence](), [goal], dict[_Goal, None]()
    while pending:
        blamed, waits = causes_of(pending.pop())
        sentences += blamed
        pending += [other for other in waits if other not in awaited]
        awaited |= dict.fromkeys(waits)
    return sentences, list(awaited)
