"""One walk over each function, which gives every test, statement and use its path condition."""

import ast
from collections import Counter
from collections.abc import Container, Iterator, Sequence

from guardagent.logic.formula import FALSE, TRUE, Formula, all_of, any_of, negate
from guardagent.review import syntax
from guardagent.review.conditions import Conditions, called_name, is_pure
from guardagent.review.flow import Branch, Flow
from guardagent.review.patterns import captures, pattern_test
from guardagent.review.source import Source
from guardagent.review.state import UNASSIGNED, State, Step, join
from guardagent.review.syntax import Function, Scope, dotted

_HARMLESS_CALLS = {"print", "debug", "info", "warning", "format", "sum", "min", "max"}
_SWALLOWING_CONTEXTS = ("suppress", "raises", "ignore")
_USES = frozenset({ast.Attribute, ast.Subscript, ast.BinOp, ast.Compare, ast.Starred, ast.Dict})


def flows(source: Source, trusted: Container[str] = frozenset()) -> Iterator[Flow]:
    """The flow of the module, and of each class and function in it."""
    pending: list[tuple[Scope, str]] = [(source.tree, "")]
    for scope, name in pending:
        flow = Flow(source, scope, name, Conditions(trusted))
        walker = _Walker(flow)
        walker.block(scope.body, State((), dict.fromkeys(flow.parameters, UNASSIGNED), {}))
        pending += [(inner, f"{name}.{inner.name}".lstrip(".")) for inner in walker.inner_scopes]
        yield flow


class _Walker:
    """Each method takes the state before a node and gives the one after: None if control never gets there."""

    def __init__(self, flow: Flow) -> None:
        self.flow = flow
        self.conditions = flow.conditions
        self.conditions.closed_over = not isinstance(flow.scope, Function)
        self.inner_scopes: list[Function | ast.ClassDef] = []
        self.breaks: list[State] = []
        self.departures = 0  # how many paths have left so far
        self.choices: Counter[str] = Counter()

    def block(self, body: Sequence[ast.stmt], state: State | None) -> State | None:
        for index, statement in enumerate(body):
            if state is None:
                self.inner_scopes += [
                    s for s in syntax.statements(body[index:]) if isinstance(s, Function | ast.ClassDef)
                ]
                break
            self.flow.statements.append((statement, state))
            if isinstance(statement, ast.If):
                state = self.fork(statement, state, body[index + 1 :])
            else:
                state = self.statement(statement, state)
        return state

    def statement(self, node: ast.stmt, state: State) -> State | None:
        match node:
            case ast.Expr(value):
                state = self.expression(value, state)
                if isinstance(value, ast.Call) and self.flow.source.never_returns(value):
                    return self.leave()
                return state
            case ast.Assign(_, value) | ast.AnnAssign(_, _, ast.expr() as value):
                evaluated = state = self.expression(value, state)
                for target in syntax.targets(node):
                    state = self.assign(target, state, value, evaluated)
                return state
            case ast.Return() | ast.Raise() | ast.Continue():
                self.parts(node, state)
                return self.leave()
            case ast.Break():
                self.breaks.append(state)
                return self.leave()
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                return self.definition(node, state)
            case ast.For() | ast.AsyncFor() | ast.While():
                return self.loop(node, state)
            case ast.Try() | ast.TryStar():
                return self.attempt(node, state)
            case ast.With() | ast.AsyncWith():
                return self.context(node, state)
            case ast.Assert(test, message):
                holds, fails = self.branch(node, test, state)
                if message and fails:
                    self.expression(message, fails)
                self.leave()
                return holds
            case ast.Match(subject, cases):
                return self.cases(subject, cases, self.expression(subject, state))
            case ast.AugAssign(target, _, value):
                self.flow.uses.append((node, state))
                return self.assign(target, self.expression(value, state))
            case ast.Delete(deleted):
                for target in deleted:
                    state = self.assign(target, state)
            case ast.Global(names) | ast.Nonlocal(names):
                self.conditions.shared.update(names)
            case ast.Import() | ast.ImportFrom() if isinstance(self.flow.scope, Function):
                for name in self.flow.bound_by(node):
                    state = state.binding(name)
        return state

    def leave(self) -> State | None:
        self.departures += 1
        return None

    def definition(self, node: Function | ast.ClassDef, state: State) -> State:
        self.inner_scopes.append(node)
        if isinstance(node, ast.ClassDef):
            header = [*node.bases, *(keyword.value for keyword in node.keywords)]
        else:
            header = [*node.args.defaults, *filter(None, node.args.kw_defaults)]
        for part in node.decorator_list + header:
            state = self.expression(part, state)
        if not isinstance(self.flow.scope, Function):
            return state
        self.conditions.closed_over = True
        for statement in syntax.statements(node.body, into_scopes=True):
            if isinstance(statement, ast.Nonlocal):
                self.conditions.shared.update(statement.names)
        return state.binding(node.name)

    def branch(
        self, node: ast.AST, test: ast.expr, state: State, following: Sequence[ast.stmt] = ()
    ) -> tuple[State | None, State | None]:
        """The states in which a test holds and fails."""
        formula, after = self.test(test, state)
        self.flow.branches.append(Branch(node, test, formula, state, following))
        literal = isinstance(test, ast.Constant) and isinstance(node, ast.While | ast.Assert | ast.match_case)
        return (
            None if literal and formula == FALSE else after.assuming(Step(formula, test, True, node)),
            None if literal and formula == TRUE else after.assuming(Step(negate(formula), test, False, node)),
        )

    def fork(self, node: ast.If, state: State, following: Sequence[ast.stmt]) -> State | None:
        holds, fails = self.branch(node, node.test, state, following)
        departures = self.departures
        ends = [self.block(node.body, holds), self.block(node.orelse, fails)]
        return join(state, ends, complete=departures == self.departures)

    def choose(self, what: str, node: ast.expr, state: State) -> tuple[State, State]:
        self.choices[what] += 1
        choice = self.conditions.choice(f"{what} {self.choices[what]}", node)
        return state.assuming(Step(choice)), state.assuming(Step(negate(choice)))

    def loop(self, node: ast.For | ast.AsyncFor | ast.While, state: State) -> State | None:
        if not isinstance(node, ast.While):
            self.flow.uses.append((node, state))
            state = self.expression(node.iter, state)
        head = self.forget([node], state)
        if isinstance(node, ast.While):
            enters, ends = self.branch(node, node.test, head)
        else:
            entering, ends = self.choose("loop", node.iter, head)
            enters = self.assign(node.target, entering)
        outer_breaks, self.breaks = self.breaks, []
        self.block(node.body, enters)
        breaks, self.breaks = self.breaks, outer_breaks
        self.leave()
        plain = not breaks and not node.orelse and not isinstance(node, ast.While)
        return head if plain else join(head, [self.block(node.orelse, ends), *breaks])

    def attempt(self, node: ast.Try | ast.TryStar, state: State) -> State | None:
        departures, breaks = self.departures, len(self.breaks)
        ends, rest = [], state
        for handler in node.handlers:
            caught, rest = self.choose("except", handler.type or ast.Name("BaseException"), rest)
            caught = self.forget(node.body, caught)
            caught = self.expression(handler.type, caught) if handler.type else caught
            ends.append(self.block(handler.body, caught.binding(handler.name) if handler.name else caught))
        ends.append(self.block(node.orelse, self.block(node.body, rest)))
        after = join(state, ends, complete=departures == self.departures)
        if not node.finalbody:
            return after
        self.breaks[breaks:] = [self.forget(node.finalbody, broken) for broken in self.breaks[breaks:]]
        finished = self.block(node.finalbody, self.forget([node], state))
        return self.forget(node.finalbody, after) if after and finished else None

    def context(self, node: ast.With | ast.AsyncWith, state: State) -> State | None:
        self.flow.uses.append((node, state))
        swallows = None
        for item in node.items:
            state = self.expression(item.context_expr, state)
            state = self.assign(item.optional_vars, state) if item.optional_vars else state
            if any(word in syntax.last_name(item.context_expr).lower() for word in _SWALLOWING_CONTEXTS):
                swallows = item.context_expr
        if swallows is None:
            # A test is repeated under a lock because another thread may have changed its answer.
            locks = any("lock" in syntax.last_name(item.context_expr).lower() for item in node.items)
            after = self.block(node.body, state.disturbed(list(state.names) if locks else ()))
            return after and after.disturbed()
        swallowed, completed = self.choose("except", swallows, state)
        return join(state, [self.forget(node.body, swallowed), self.block(node.body, completed)])

    def cases(self, subject: ast.expr, cases: Sequence[ast.match_case], state: State) -> State | None:
        departures, ends = self.departures, []
        rest: State | None = state
        for case in cases:
            if rest is None:
                break
            for name in captures(case.pattern):
                rest = rest.binding(name)
            test = pattern_test(subject, case.pattern)
            test = ast.BoolOp(ast.And(), [test, case.guard]) if case.guard else test
            holds, rest = self.branch(
                case, ast.fix_missing_locations(ast.copy_location(test, case.pattern)), rest
            )
            ends.append(self.block(case.body, holds))
        return join(state, [*ends, rest], complete=departures == self.departures)

    def forget(self, body: Sequence[ast.stmt], state: State) -> State:
        """The state after any part of a block has run, any number of times."""
        for name in {name for statement in syntax.statements(body) for name in self.flow.bound_by(statement)}:
            state = state.binding(name)
        return state.disturbed(list(state.names))

    def assign(
        self, target: ast.expr, state: State, value: ast.expr | None = None, at: State | None = None
    ) -> State:
        if isinstance(target, ast.Name):
            return state.binding(target.id, value, at)
        if isinstance(target, ast.Attribute | ast.Subscript):
            state = self.expression(target, state).disturbed([dotted(target.value).partition(".")[0]])
            return state.binding(syntax.spelling(target)) if self.conditions.trusting else state
        if value:
            self.flow.uses.append((ast.copy_location(ast.Assign([target], value), target), state))
        for part in syntax.unpacked(target):
            state = self.assign(part, state)
        return state

    def test(self, node: ast.expr, state: State) -> tuple[Formula, State]:
        """Evaluates a condition part by part, since each part may change what the next one sees."""
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            formula, state = self.test(node.operand, state)
            return negate(formula), state
        if not isinstance(node, ast.BoolOp):
            state = self.expression(node, state)
            return self.conditions.formula(node, state), state
        before, parts, goes_on = state, [], isinstance(node.op, ast.And)
        for value in node.values:
            formula, state = self.test(value, state)
            parts.append(formula)
            state = state.assuming(Step(formula if goes_on else negate(formula), value, goes_on, node))
        formula = all_of(parts) if goes_on else any_of(parts)
        self.flow.connectives.append((node, formula, before))
        return formula, state.on(before.path)

    def expression(self, node: ast.AST, state: State) -> State:
        kind = type(node)
        if kind is ast.Name or kind is ast.Constant:
            return state
        if kind in _USES:
            self.flow.uses.append((node, state))
            return (
                self.expression(node.value, state) if type(node) is ast.Attribute else self.parts(node, state)
            )
        match node:
            case ast.Call():
                return self.call(node, state)
            case ast.BoolOp():
                return self.test(node, state)[1]
            case ast.IfExp(test, body, orelse):
                holds, fails = self.branch(node, test, state)
                ends = [end and self.expression(side, end) for side, end in ((body, holds), (orelse, fails))]
                return join(state, ends, complete=True) or state
            case ast.NamedExpr(target, value):
                state = self.expression(value, state)
                return state.binding(target.id, value, state)
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp() | ast.DictComp():
                return self.comprehension(node, state)
            case ast.Lambda():
                self.conditions.closed_over = True
                later = state.on(())  # it runs at another time, when the path's conditions may no longer hold
                for name in [*state.names, *syntax.parameters(node)]:
                    later = later.binding(name)
                self.expression(node.body, self.parts(node.args, later))
                return state
            case ast.Await() | ast.Yield() | ast.YieldFrom():
                return self.parts(node, state).disturbed()
        return self.parts(node, state)

    def parts(self, node: ast.AST, state: State) -> State:
        for child in syntax.children(node):
            state = self.expression(child, state)
        return state

    def call(self, node: ast.Call, state: State) -> State:
        arguments = node.args + [keyword.value for keyword in node.keywords]
        state = self.expression(node.func, state)
        for argument in arguments:
            state = self.expression(argument, state)
        self.flow.uses.append((node, state))
        if is_pure(node) or called_name(node) in _HARMLESS_CALLS:
            return state
        touched = [argument.id for argument in arguments if type(argument) is ast.Name]
        if type(node.func) is ast.Attribute and type(node.func.value) is ast.Name:
            touched.append(node.func.value.id)
        return state.disturbed(touched)

    def comprehension(
        self, node: ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp, state: State
    ) -> State:
        inner = state
        for clause in node.generators:
            self.flow.uses.append((clause, inner))
            inner = self.assign(clause.target, self.expression(clause.iter, inner))
            for test in clause.ifs:
                inner = self.branch(clause, test, inner)[0] or inner
        for part in (node.key, node.value) if isinstance(node, ast.DictComp) else (node.elt,):
            inner = self.expression(part, inner)
        for name in self.flow.bound_by(ast.copy_location(ast.Expr(node), node)):
            state = state.binding(name)
        return State(state.path, state.names, inner.touches, inner.epoch)
