"""A parsed Python file. It is never imported or run."""

import ast
import io
import tokenize
import warnings
from collections import defaultdict
from functools import cached_property

from guardagent.review.syntax import Function, dotted, statements

_EXITS = frozenset({
    "sys.exit", "exit", "quit", "os._exit", "os.abort", "abort", "flask.abort", "quart.abort",
    "bottle.abort", "werkzeug.exceptions.abort", "pytest.fail", "pytest.skip", "self.fail", "self.skipTest",
    "parser.error", "module.fail_json", "module.exit_json", "typing.assert_never",
})  # fmt: skip


class Source:
    def __init__(self, text: str, path: str) -> None:
        self.path = path
        self.text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        self.lines = self.text.split("\n")
        with warnings.catch_warnings(action="ignore"):  # of bad escapes in the reviewed code
            self.tree = ast.parse(self.text, path)
        self._walrus_lines = [number for number, line in enumerate(self.lines, 1) if ":=" in line]
        self.imports: dict[str, set[str]] = defaultdict(set)
        self.functions: dict[str, list[Function]] = defaultdict(list)
        for statement in statements(self.tree.body, into_scopes=True):
            if isinstance(statement, Function):
                self.functions[statement.name].append(statement)
            elif isinstance(statement, ast.Import | ast.ImportFrom):
                module = getattr(statement, "module", None)
                for alias in statement.names:
                    self.imports[alias.asname or alias.name].add(
                        f"{module}.{alias.name}" if module else alias.name
                    )

    def resolve(self, name: str) -> set[str]:
        """What a dotted name may stand for, given the file's imports."""
        root, dot, rest = name.partition(".")
        if root in self.imports:
            return {origin + dot + rest for origin in self.imports[root]}
        return {name, *(origin.removesuffix("*") + name for origin in self.imports.get("*", ()))}

    def definitions(self, call: ast.Call) -> list[Function]:
        """The functions of this file that a call may reach."""
        name = dotted(call.func).removeprefix("self.").removeprefix("cls.")
        return self.functions.get(name, [])

    def never_returns(self, call: ast.Call) -> bool:
        if definitions := self.definitions(call):
            return all(map(_always_raises, definitions))
        return not _EXITS.isdisjoint(self.resolve(dotted(call.func)))

    def has_walrus(self, statement: ast.stmt) -> bool:
        return any(statement.lineno <= line <= (statement.end_lineno or 0) for line in self._walrus_lines)

    def column(self, line: int, byte_offset: int) -> int:
        return len(self.lines[line - 1].encode()[:byte_offset].decode(errors="ignore"))

    def start(self, node: ast.expr | ast.stmt) -> tuple[int, int]:
        return node.lineno, self.column(node.lineno, node.col_offset)

    def end(self, node: ast.expr | ast.stmt) -> tuple[int, int]:
        line = node.end_lineno or node.lineno
        return line, self.column(line, node.end_col_offset or 0)

    def between(self, start: tuple[int, int], end: tuple[int, int]) -> str:
        lines = self.lines[start[0] - 1 : end[0]]
        lines[-1] = lines[-1][: end[1]]
        return "\n".join(lines)[start[1] :]

    def segment(self, node: ast.expr | ast.stmt) -> str:
        return self.between(self.start(node), self.end(node))

    def comment_above(self, statement: ast.stmt) -> str:
        """The comment that ends directly above a statement, at its indentation."""
        found: list[str] = []
        indent = statement.col_offset
        for index in range(statement.lineno - 2, -1, -1):
            line = self.lines[index]
            if line[indent : indent + 1] != "#" or line[:indent].strip():
                break
            found.append(line.lstrip("# \t"))
        return " ".join(reversed(found))

    def comment_after(self, node: ast.expr | ast.stmt) -> str:
        line, column = self.end(node)
        code, _, comment = self.lines[line - 1][column:].partition("#")
        return "" if code.strip("): \t") else comment.strip()

    @cached_property
    def comments(self) -> dict[int, str]:
        """Every comment by its line. Tokenizing is slower than the whole review, so few files come to it."""
        tokens = tokenize.generate_tokens(io.StringIO(self.text).readline)
        return {token.start[0]: token.string for token in tokens if token.type == tokenize.COMMENT}


def _always_raises(function: Function) -> bool:
    if function.returns and dotted(function.returns).rpartition(".")[2] in ("NoReturn", "Never"):
        return True
    last = function.body[-1]
    return (
        isinstance(last, ast.Raise)
        and isinstance(function, ast.FunctionDef)
        and not function.decorator_list
        and "NotImplemented" not in ast.dump(last)  # a subclass supplies the real body
        and not any(isinstance(node, ast.Return | ast.Yield | ast.YieldFrom) for node in ast.walk(function))
    )
