"""One call whose tool, arguments, facts, time and result are all for Z3 to choose."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cached_property
from typing import cast

from guardagent.analysis.doubt import broken_in_doubt
from guardagent.analysis.fitting import always_given, belongs, fits
from guardagent.analysis.normal import JudgedRecords, NormalPolicy
from guardagent.analysis.patterns import relate_patterns
from guardagent.logic import formula as f
from guardagent.logic import smt
from guardagent.logic.encoding import Doubt, Encoding, Frame, Read
from guardagent.logic.smt import TRUE, Expr, as_number, every, implies, negation, some
from guardagent.tools.tool import Tool


class Step:
    def __init__(self, encoding: Encoding, name: Hashable, tools: Mapping[str, Tool]) -> None:
        self.encoding, self.tools, self.frame = encoding, tools, Frame(name)
        self.choice = self.symbol("tool", "Int")
        self.conversation = self.symbol("conversation", "Int")
        self.ok = self.symbol("ok", "Bool")
        self.times = "1"
        self._places = {tool: place for place, tool in enumerate(tools)}
        encoding.script.require(f"(< (- 1) {self.choice} {len(tools)})")

    def symbol(self, name: Hashable, sort: str) -> Expr:
        return self.encoding.script.symbol((name, self.frame.call), sort)

    @cached_property
    def now(self) -> Expr:
        return as_number(self.encoding.value(f.Now(), self.frame))

    def calls(self, tool: str) -> Expr:
        if tool not in self.tools:
            return smt.FALSE
        return TRUE if len(self.tools) == 1 else f"(= {self.choice} {self._places[tool]})"

    def test(self, formula: f.Formula, doubt: Doubt = None) -> Expr:
        return self.encoding.test(formula, self.frame, doubt)

    def succeeds(self, fails: f.Formula) -> Expr:
        return every([self.ok, negation(self.test(fails, doubt=False))])

    def reads(self) -> list[Read]:
        return [read for read in self.encoding.reads.values() if read.call == self.frame.call]

    def keeps(self, policy: NormalPolicy, tool: str, formula: f.Formula) -> Expr:
        """Holds whenever the guard finds this rule unbroken, for missing values that fit the knowledge."""
        schema = policy.tools[tool].schema
        given = frozenset(name for name in policy.tools[tool].parameters if always_given(name, schema))
        doubtful = broken_in_doubt(formula, given, policy.related_facts)
        return negation(some([self.test(formula), self.test(doubtful, doubt=True)]))

    def may_pass(self, policy: NormalPolicy) -> Expr:
        """Holds of every call that the guard allows. A proof assumes this."""
        kept = self._by_tool(policy, lambda tool, formula: self.keeps(policy, tool, formula))
        possible = self.test(policy.knowledge, doubt=True)
        return every([self._is_known(policy), possible, implies(self.test(policy.knowledge), kept)])

    def surely_passes(self, policy: NormalPolicy) -> Expr:
        """Holds only of calls that the guard allows. A search for a witness asks for this."""
        kept = self._by_tool(policy, lambda _, formula: negation(self.test(formula, doubt=True)))
        return every([self._is_known(policy), self.test(policy.knowledge), kept])

    def surely_breaks(self, policy: NormalPolicy) -> Expr:
        return negation(self._by_tool(policy, lambda _, formula: negation(self.test(formula, doubt=False))))

    def parts(self, allowing: NormalPolicy, refusing: NormalPolicy) -> Expr:
        """For some missing values, this holds of each call that `allowing` allows and `refusing` does not."""
        theirs, own = self.test(refusing.knowledge), self.test(allowing.knowledge)
        shared = {tool: set(allowing.formulas(tool) if theirs == own else ()) for tool in self.tools}
        kept = self._by_tool(
            refusing, lambda tool, rule: TRUE if rule in shared[tool] else negation(self.test(rule))
        )
        contradicted = smt.FALSE if theirs == own else every([own, negation(theirs)])
        return some([negation(self._is_known(refusing)), contradicted, every([theirs, negation(kept)])])

    def _is_known(self, policy: NormalPolicy) -> Expr:
        return every(negation(self.calls(tool)) for tool in self.tools if tool not in policy.tools)

    def _by_tool(self, policy: NormalPolicy, kept: Callable[[str, f.Formula], Expr]) -> Expr:
        return every(
            implies(self.calls(tool), every([kept(tool, formula) for formula in policy.formulas(tool)]))
            for tool in self.tools
        )


class Scene:
    """Steps in one encoding, with the axioms that hold of what they read. Call `settle` before asking Z3.

    A call that is allowed on a missing record is allowed whatever the record is. So where two policies differ
    on when a record goes stale, the other may be taken to miss the very value that the `rival` goes by.
    """

    def __init__(self, rival: NormalPolicy | None = None, encoding: Encoding | None = None) -> None:
        self.encoding = encoding or Encoding()
        self.require = self.encoding.script.require
        self.steps: dict[Hashable, Step] = {}
        self._rival = rival
        self._tied = 0

    def add(self, tools: Mapping[str, Tool]) -> Step:
        step = self.steps[len(self.steps)] = Step(self.encoding, len(self.steps), tools)
        return step

    def settle(self) -> None:
        """Tying one read down can bring in others, so this goes on until there are no more."""
        encoding, extent = self.encoding, None
        while extent != (extent := (len(encoding.render()), len(encoding.reads))):
            reads = list(encoding.reads.values())
            new, self._tied = reads[self._tied :], len(reads)
            for read in new:
                self.tie(read)
            self._fit_schemas(read for read in reads if isinstance(read.leaf, f.Arg))
        relate_patterns(encoding)

    def tie(self, read: Read) -> None:
        match read.leaf:
            case f.Approved(by) if by:
                anyone = self.encoding.read_under(f.Approved(), (), read.call)
                self.require(implies(smt.as_truth(read.value), smt.as_truth(anyone.value)))
            case f.Tally():
                self.require(f"(<= 0.0 {as_number(read.value)})")  # a negative amount counts as nothing
            case f.Lookup(records, fresh=True):
                self._tie_fresh(read, cast(JudgedRecords, records))

    def last_seen(self, records: JudgedRecords, read: Read) -> Read:
        return self.encoding.read_under(f.Lookup(records.as_last_seen, (), False), read.key, read.call)

    def _tie_fresh(self, read: Read, records: JudgedRecords) -> None:
        seen = self.last_seen(records, read)
        self.require(implies(read.given, every([seen.given, smt.equals(read.value, seen.value)])))
        if self._rival is None or (theirs := self._rival.fresh_view(records)) == records:
            return
        other = (
            self.encoding.read_under(f.Lookup(theirs, ()), read.key, read.call) if theirs.writers else seen
        )
        self.require(some([read.given, smt.equals(read.value, other.value)]))
        if theirs.writers <= records.writers:
            self.require(implies(read.given, other.given))
        if records.writers <= theirs.writers:
            self.require(implies(other.given, read.given))

    def _fit_schemas(self, reads: Iterable[Read]) -> None:
        fields = {name for _, name in self.encoding.script.fields}
        for read in reads:
            argument, step = cast(f.Arg, read.leaf), self.steps[read.call]
            for name, tool in step.tools.items():
                if belongs(argument, tool):
                    self.require(implies(step.calls(name), step.test(fits(argument, tool, fields))))
