"""The tables that SQL touches."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from guardagent.kinds.cache import remembered
from guardagent.kinds.globs import name_fits
from guardagent.kinds.pattern import BadPattern, Pattern
from guardagent.kinds.sql.effects import SIDE_EFFECT, UNSEEN, effects_of
from guardagent.kinds.sql.reading import opening_word, read_sql
from guardagent.kinds.wording import either, require_some

if TYPE_CHECKING:
    from sqlglot import exp

_DEFAULT_SCHEMAS = ("", "public", "main", "dbo")
# Of these statements, the tree shows every table.
_WELL_KNOWN = frozenset(
    {"SELECT", "WITH", "INSERT", "UPDATE", "DELETE", "MERGE", "BEGIN", "COMMIT", "ROLLBACK"}
)


class _Name(NamedTuple):
    schema: str
    table: str


class _Touched(NamedTuple):
    tables: set[_Name]
    words: set[str]  # of the statements whose tables are not all known, so that any word could be one
    is_complete: bool


def _is_cte(table: "exp.Table") -> bool:
    """Whether the name is that of a WITH query in scope. Inside its own definition it is still the table."""
    node: exp.Expr = table
    while not table.db and node.parent is not None:
        parent = node.parent
        if parent.key == "with":
            visible = parent.expressions[: (node.index or 0) + bool(parent.args.get("recursive"))]
        else:
            clause = parent.args.get("with_")
            is_target = node.arg_key == "this" and parent.key in ("insert", "update", "delete", "merge")
            if is_target:
                return False
            visible = clause.expressions if clause and clause is not node else []
        if any(
            cte.alias.lower() == table.name.lower() and cte.args["alias"].this.quoted == table.this.quoted
            for cte in visible[:100]
        ):
            return True
        node = parent
    return False


@remembered
def _touched(text: str) -> _Touched:
    from sqlglot import exp

    sql, tables, is_complete = read_sql(text), set(), True
    for tree in sql.trees:
        nodes = list(tree.find_all(exp.Table, exp.Command, exp.With))
        has_ctes = any(isinstance(node, exp.With) for node in nodes)
        is_complete &= not any(isinstance(node, exp.Command) for node in nodes)
        for node in nodes:
            if isinstance(node, exp.Table) and node.name:
                is_named = isinstance(node.this, exp.Identifier)
                if not (has_ctes and is_named and _is_cte(node)):
                    *schema, table = f"{node.db}.{node.name}".lower().split(".")
                    tables.add(_Name(schema[-1], table))
    vague = [
        statement
        for statement in sql.statements
        if not is_complete or opening_word(statement) not in _WELL_KNOWN or ("word", "TABLE") in statement
    ]
    words = {
        word.lower()
        for statement in vague + sql.unparsed
        for kind, word in statement
        if kind in ("word", "name")
    }
    has_escapes = re.search(r'(?i)u&"', text) is not None
    return _Touched(
        tables,
        words | ({UNSEEN} if has_escapes else set()),
        is_complete and not has_escapes and len(sql.unparsed) <= len(sql.trees) * 3,
    )


@dataclass(frozen=True)
class Tables(Pattern):
    names: tuple[str, ...]

    def __post_init__(self) -> None:
        require_some(self.names, "table name")
        self._names  # noqa: B018 (reading them checks them)

    @cached_property
    def _names(self) -> list[_Name]:
        names = []
        for name in self.names:
            parts = re.sub(r'["`\[\]]', "", name).strip().lower().split(".")
            if not all(re.fullmatch(r"[\w*$ -]+", part) for part in parts):
                raise BadPattern(f"'{name}' is not the name of a table")
            names.append(_Name(*["", *parts][-2:]))
        return names

    def mentioned_in(self, text: str) -> bool:
        touched = _touched(text)
        if UNSEEN in effects_of(text) or UNSEEN in touched.words:
            return True
        for schema, table in self._names:
            # A name with no schema may be in any, unless the whole schema is what is forbidden.
            if any(
                name_fits(table, found.table)
                and (not schema or name_fits(schema, found.schema) or (not found.schema and table != "*"))
                for found in touched.tables
            ):
                return True
            if any(name_fits(schema if table == "*" and schema else table, word) for word in touched.words):
                return True
        return False

    def _lists(self, found: _Name) -> bool:
        return any(
            name_fits(table, found.table)
            and (name_fits(schema, found.schema) or {schema, found.schema} <= set(_DEFAULT_SCHEMAS))
            for schema, table in self._names
        )

    def covers(self, text: str) -> bool:
        touched, effects = _touched(text), effects_of(text)
        is_seen = touched.is_complete and UNSEEN not in effects and SIDE_EFFECT not in effects
        return (
            is_seen and (bool(touched.tables) or not touched.words) and all(map(self._lists, touched.tables))
        )

    def stated_in(self, text: str) -> bool:
        return any(map(self._lists, _touched(text).tables))

    def describe(self) -> str:
        return f"the table{'s' * (len(self.names) > 1)} {either(self.names)}"

    def samples(self) -> tuple[str, ...]:
        spelled = (".".join(f'"{part}"' for part in name if part).replace("*", "t") for name in self._names)
        return tuple(f"SELECT * FROM {name}" for name in spelled)
