"""Small questions about Python syntax trees."""

import ast
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

Function: TypeAlias = ast.FunctionDef | ast.AsyncFunctionDef
Scope: TypeAlias = Function | ast.ClassDef | ast.Module

NEGATIVE_OPERATORS = (ast.NotEq, ast.IsNot, ast.NotIn)
JUMPS = (ast.Return, ast.Raise, ast.Continue, ast.Break)


class Leaf(NamedTuple):
    """One part of a condition, with no `and`, `or` or `not` in it."""

    node: ast.expr
    truth: bool  # the value of `node` that pushes the condition the way that was asked for
    written: ast.expr  # `node` with the `not` directly before it: what a fix replaces
    certain: bool  # the condition goes that way only if `node` has that value
    condition: tuple[ast.expr, bool]  # the whole, and the way that was asked for


def leaves(test: ast.expr, outcome: bool = True) -> list[Leaf]:
    found = []
    pending = [(test, test, outcome, True)]
    while pending:
        node, written, truth, certain = pending.pop()
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            pending.append((node.operand, written, not truth, certain))
        elif isinstance(node, ast.Call) and dotted(node.func) == "bool" and len(node.args) == 1:
            pending.append((node.args[0], written, truth, certain))
        elif isinstance(node, ast.BoolOp):
            certain = certain and isinstance(node.op, ast.And) == truth
            pending += [(value, value, truth, certain) for value in reversed(node.values)]
        else:
            found.append(Leaf(node, truth, written, certain, (test, outcome)))
    return found


def is_not(node: ast.AST) -> bool:
    return isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)


def is_boolean(node: ast.AST) -> bool:
    """Whether an expression is plainly a condition, unlike `given or default`."""
    if isinstance(node, ast.BoolOp):
        return any(map(is_boolean, node.values))
    is_cast = isinstance(node, ast.Call) and dotted(node.func) == "bool"
    return is_cast or isinstance(node, ast.Compare) or is_not(node)


def is_constant(node: ast.AST | None, value: bool | None) -> bool:
    return isinstance(node, ast.Constant) and node.value is value


def dotted(node: ast.AST) -> str:
    """`a.b.c` for a chain of names, and "" for anything else."""
    if type(node) is ast.Name:
        return node.id
    if type(node) is ast.Attribute and (owner := dotted(node.value)):
        return f"{owner}.{node.attr}"
    return node.target.id if type(node) is ast.NamedExpr else ""


def counted_in(node: ast.AST) -> ast.expr | None:
    """The `items` of `len(items)`."""
    return node.args[0] if isinstance(node, ast.Call) and dotted(node.func) == "len" and node.args else None


def last_name(node: ast.AST) -> str:
    """What a value is called: `wet` in `bed.wet`, `bed.wet()`, `bed["wet"]` or `bed.get("wet")`."""
    if isinstance(node, ast.Name):
        return node.id
    if isinstance(node, ast.Attribute):
        return node.attr
    if isinstance(node, ast.Subscript):
        return text_of(node.slice)
    if isinstance(node, ast.Await | ast.NamedExpr):
        return last_name(node.value)
    if not isinstance(node, ast.Call):
        return ""
    name = last_name(node.func)
    if name == "getattr" and len(node.args) > 1:
        return text_of(node.args[1])
    if name in ("getboolean", "getbool", "get_option", "getoption") and node.args:
        return text_of(node.args[-1]) or text_of(node.args[0])
    if name == "get" and node.args:
        # ConfigParser takes a section and then an option, where a dictionary takes a key and a default.
        sectioned = len(node.args) > 1 and "conf" in dotted(node.func).lower()
        return (sectioned and text_of(node.args[1])) or text_of(node.args[0])
    return name


def text_of(node: ast.AST) -> str:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def mentions(tree: ast.AST | Sequence[ast.AST], target: ast.expr) -> list[ast.expr]:
    """Every place in a tree where the same expression as `target` stands."""
    kind, wanted = type(target), spelling(target)
    return [node for node in descend(tree) if type(node) is kind and spelling(node) == wanted]


def reads(tree: ast.AST | Sequence[ast.AST], target: ast.expr) -> list[ast.expr]:
    """The mentions that neither assign nor delete."""
    return [
        node
        for node in mentions(tree, target)
        if not isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
    ]


def is_conditional(tree: ast.AST | Sequence[ast.AST]) -> bool:
    """Whether some part of an expression may not be evaluated."""
    return any(isinstance(node, ast.IfExp | ast.BoolOp | ast.Lambda) for node in descend(tree))


def spelling(node: ast.AST) -> str:
    """An expression's text, whatever its layout."""
    return dotted(node) or ast.unparse(node)


def descend(tree: ast.AST | Sequence[ast.AST]) -> list[ast.AST]:
    """The nodes of `ast.walk` less the load and store markers, at twice its speed."""
    nodes = [tree] if isinstance(tree, ast.AST) else list(tree)
    for node in nodes:
        if type(node) is not ast.Name and type(node) is not ast.Constant:
            nodes += children(node)
    return nodes


def children(node: ast.AST) -> list[ast.AST]:
    found: list[ast.AST] = []
    for field in node._fields:
        value = getattr(node, field, None)
        if type(value) is list:
            found += [item for item in value if isinstance(item, ast.AST)]
        elif field != "ctx" and isinstance(value, ast.AST):
            found.append(value)
    return found


def statements(block: Sequence[ast.stmt], into_scopes: bool = False) -> Iterator[ast.stmt]:
    """The statements of a block and of the blocks inside it."""
    for statement in block:
        yield statement
        if into_scopes or not isinstance(statement, Function | ast.ClassDef):
            for inner in blocks(statement):
                yield from statements(inner, into_scopes)


def blocks(statement: ast.stmt) -> list[list[ast.stmt]]:
    if isinstance(statement, ast.Match):
        return [case.body for case in statement.cases]
    if not hasattr(statement, "body"):
        return []
    own = [getattr(statement, field, []) for field in ("body", "orelse", "finalbody")]
    return own + [handler.body for handler in getattr(statement, "handlers", ())]


def targets(statement: ast.stmt) -> list[ast.expr]:
    """What a statement itself assigns to or deletes."""
    if isinstance(statement, ast.Assign | ast.Delete):
        return statement.targets
    if isinstance(statement, ast.AugAssign | ast.AnnAssign | ast.For | ast.AsyncFor):
        return [statement.target]
    if isinstance(statement, ast.With | ast.AsyncWith):
        return [item.optional_vars for item in statement.items if item.optional_vars]
    return []


def unpacked(target: ast.expr) -> list[ast.expr]:
    if isinstance(target, ast.Tuple | ast.List):
        return [part for element in target.elts for part in unpacked(element)]
    return unpacked(target.value) if isinstance(target, ast.Starred) else [target]


def parameters(function: Function | ast.Lambda) -> list[str]:
    given = function.args
    every = [*given.posonlyargs, *given.args, *given.kwonlyargs, given.vararg, given.kwarg]
    return [parameter.arg for parameter in every if parameter]


def call_in(statement: ast.stmt) -> ast.Call | None:
    """The call that a statement makes, returns, raises or assigns."""
    value = statement.exc if isinstance(statement, ast.Raise) else getattr(statement, "value", None)
    if isinstance(value, ast.Await | ast.Yield):
        value = value.value
    return value if isinstance(value, ast.Call) else None


def is_skip(block: Sequence[ast.stmt]) -> bool:
    """Whether a block does nothing but leave."""
    if len(block) != 1:
        return False
    only = block[0]
    if isinstance(only, ast.Return):
        return only.value is None or is_constant(only.value, None)
    return isinstance(only, ast.Continue | ast.Pass)


def is_failure(statement: ast.stmt) -> bool:
    """Whether a statement raises or reports an error."""
    call = call_in(statement) if isinstance(statement, ast.Expr) else None
    verb = last_name(call).strip("_").partition("_")[0] if call else ""
    return isinstance(statement, ast.Raise) or verb in ("error", "fail", "die", "fatal", "abort", "critical")
