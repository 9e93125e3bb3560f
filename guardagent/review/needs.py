"""What each operation needs of the values that it is given."""

import ast
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from guardagent.kinds.listing import word_set
from guardagent.review.conditions import called_name, constant
from guardagent.review.syntax import counted_in, dotted

_REJECT_NONE = word_set(
    "len int float list tuple set frozenset dict sorted sum min max abs round enumerate zip reversed iter "
    "next any all open range os.path.join os.path.exists os.path.isfile os.path.isdir os.path.abspath "
    "os.path.dirname os.path.basename os.path.expanduser os.path.realpath os.makedirs os.chdir os.remove "
    "Path json.loads re.compile"
)
_NEED_ITEMS = word_set("min max random.choice statistics.mean")
_READ_CONTENTS = word_set("extend join write writelines update")
_PICK_APART = word_set("items values split splitlines strip lower upper startswith endswith")
_NEED_FILE = word_set(
    "os.remove os.unlink os.rmdir os.listdir os.scandir os.stat os.chdir os.chmod os.rename os.replace "
    "os.path.getsize os.path.getmtime shutil.rmtree shutil.copy shutil.copy2 "
    "shutil.copyfile shutil.copytree shutil.move"
)
_FOR_FOLDERS = word_set("rmtree rmdir listdir scandir iterdir chdir copytree")
_FOR_FILES = word_set("open read_text read_bytes copyfile")
_PATH_METHODS = word_set("read_text read_bytes unlink rmdir iterdir stat")


class Need(NamedTuple):
    # Every kind but "key" and "no file" also needs a value that is not None. Under "contents", an empty
    # value is no error, but makes the operation pointless.
    kind: Literal["value", "attribute", "callable", "items", "contents", "nonzero", "key", "file", "no file"]
    value: ast.expr
    action: str
    detail: Any = None  # the attribute, the key, or the least number of items


def needs_of(node: ast.AST) -> list[Need]:
    if type(node) is ast.Attribute:
        shared_by_all = node.attr.startswith("__") and hasattr(None, node.attr)
        if isinstance(node.ctx, ast.Store):
            return [Need("value", node.value, f"sets `.{node.attr}` of")]
        return [] if shared_by_all else [Need("attribute", node.value, f"reads `.{node.attr}` of", node.attr)]
    return list(_call(node) if type(node) is ast.Call else _operation(node))


def _operation(node: ast.AST) -> Iterator[Need]:
    match node:
        case ast.Subscript(value, ast.Slice(), _) | ast.Subscript(value, _, ast.Store()):
            yield Need("value", value, "indexes")
        case ast.Subscript(value, key):
            index = constant(key)
            yield Need("key", value, "indexes", key)
            if type(index) is int:
                yield Need("items", value, "indexes", index + 1 if index >= 0 else -index)
            else:
                yield Need("items", value, "indexes", 1)
        case ast.For(iter=value) | ast.AsyncFor(iter=value) | ast.comprehension(iter=value):
            yield Need("contents", value, "loops over")
        case ast.Starred(value, ast.Load()):
            yield Need("value", value, "unpacks")
        case ast.Assign([ast.Tuple(parts) | ast.List(parts)], value):
            yield Need("items", value, "unpacks", sum(not isinstance(part, ast.Starred) for part in parts))
        case ast.With(items):
            yield from (Need("value", item.context_expr, "enters") for item in items)
        case ast.Compare(left, [operator], [right]):
            if isinstance(operator, ast.In | ast.NotIn):
                yield Need("contents", right, "searches")
            elif isinstance(operator, ast.Lt | ast.LtE | ast.Gt | ast.GtE):
                yield from (Need("value", side, "compares") for side in (left, right))
                if counted := counted_in(left):
                    yield Need("contents", counted, "compares the length of")
        case ast.BinOp(left, operator, right) | ast.AugAssign(left, operator, right):
            if isinstance(node, ast.AugAssign) and isinstance(left, ast.Subscript):
                yield Need("key", left.value, "updates an entry of", left.slice)
            if isinstance(operator, ast.Div | ast.FloorDiv):
                counted = counted_in(right)
                yield Need(
                    "nonzero", counted or right, "divides by the length of" if counted else "divides by"
                )
            if isinstance(operator, ast.Add | ast.Sub | ast.Mult | ast.Div | ast.FloorDiv):
                yield from (Need("value", side, "computes with") for side in (left, right))


def _call(call: ast.Call) -> Iterator[Need]:
    function, name, full_name = call.func, called_name(call), dotted(call.func)
    first = call.args[0] if call.args else None
    entry = "dir" if name in _FOR_FOLDERS else "file" if name in _FOR_FILES else ""
    yield Need("callable", function, "calls")
    yield from (Need("value", keyword.value, "unpacks") for keyword in call.keywords if keyword.arg is None)
    alone = len(call.args) == 1 and not call.keywords
    if first and full_name in _NEED_ITEMS and alone:
        yield Need("items", first, f"takes the `{name}` of", 1)
    if (
        first
        and (full_name in _NEED_FILE or (full_name == "open" and _opens_to_read(call)))
        and not _tolerant(call)
    ):
        yield Need("file", first, f"calls `{name}` on", entry)
    if first and full_name in ("os.mkdir", "os.makedirs") and not _tolerant(call):
        yield Need("no file", first, "creates")
    if first and full_name in _REJECT_NONE:
        yield Need("value", first, f"calls `{name}` on")
    if not isinstance(function, ast.Attribute):
        return
    owner = function.value
    if first and alone and name in _READ_CONTENTS:
        yield Need("contents", first, f"calls `{name}` with")
    if first and alone and name in ("pop", "remove", "index", "discard"):
        yield Need("key", owner, f"calls `{name}` on", first)
    if not first and name in ("pop", "popleft", "popitem"):
        yield Need("items", owner, "pops from", 1)
    if name in _PICK_APART:
        yield Need("contents", owner, f"calls `{name}` on")
    if not first and name in (*_PATH_METHODS, "mkdir") and not _tolerant(call):
        yield Need("no file" if name == "mkdir" else "file", owner, f"calls `{name}` on", entry)


def _opens_to_read(call: ast.Call) -> bool:
    modes = call.args[1:2] + [keyword.value for keyword in call.keywords if keyword.arg == "mode"]
    return all(str(constant(mode)).startswith("r") for mode in modes)


def _tolerant(call: ast.Call) -> bool:
    return any(keyword.arg in ("exist_ok", "missing_ok", "ignore_errors") for keyword in call.keywords)
