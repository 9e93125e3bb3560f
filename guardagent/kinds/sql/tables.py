"""The tables that SQL touches."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from guardagent.kinds.cache import remembered
from guardagent.kinds.globs import name_fits
from guardagent.kinds.listing import either, require_some, word_set
from guardagent.kinds.pattern import BadPattern, Pattern
from guardagent.kinds.sql.effects import SIDE_EFFECT, UNSEEN, effects_of
from guardagent.kinds.sql.reading import Statement, opening_word, read_sql

if TYPE_CHECKING:
    from sqlglot import exp

Ctes = frozenset[tuple[str, bool]]

_MOST_CTES = 200  # any further one is taken for a table
_DEFAULT_SCHEMAS = ("", "public", "main", "dbo")
# Of these statements, the tree shows every table.
_WELL_KNOWN = word_set("SELECT WITH INSERT UPDATE DELETE MERGE BEGIN COMMIT ROLLBACK")
_BEFORE_TABLE = word_set("FROM JOIN INTO UPDATE TABLE USING ONLY IN , . (")


class _Name(NamedTuple):
    schema: str
    table: str


class _Touched(NamedTuple):
    tables: set[_Name]
    words: set[str]  # of the statements whose tables are not all known, so that any word could be one
    is_complete: bool


def _alias(identifier: "exp.Expr") -> tuple[str, bool]:
    """Quoted and bare names may differ in case, so one never hides the other."""
    is_quoted = bool(identifier.args.get("quoted"))
    return identifier.name if is_quoted else identifier.name.lower(), is_quoted


def _with_ctes(tree: "exp.Expr") -> Iterator[tuple["exp.Expr", Ctes]]:
    """Each node, with the WITH queries in its scope. Inside its own definition, a name is still the table."""
    pending: list[tuple[exp.Expr, Ctes]] = [(tree, frozenset())]
    while pending:
        node, ctes = pending.pop()
        yield node, ctes
        clause = node.args.get("with_")
        for cte in clause.expressions if clause else ():
            later = ctes | {_alias(cte.args["alias"].this or cte)} if len(ctes) < _MOST_CTES else ctes
            pending.append((cte, later if clause and clause.args.get("recursive") else ctes))
            ctes = later
        for child in node.iter_expressions():
            is_target = child.arg_key == "this" and node.key in (
                "insert",
                "update",
                "delete",
                "merge",
                "into",
            )
            if child is not clause:
                pending.append((child, frozenset() if is_target else ctes))


def _tables(tree: "exp.Expr") -> Iterator[_Name | None]:
    """The tables of a statement, with None for each source of rows that is not known."""
    from sqlglot import exp

    for node, ctes in _with_ctes(tree):
        if isinstance(node, exp.In) and node.args.get("field"):  # SQLite's `a IN t`
            yield _Name("", node.args["field"].name.lower())
        elif isinstance(node, exp.Command):
            yield None
        elif isinstance(node, exp.Table) and isinstance(node.this, exp.Func):
            yield from [] if "series" in node.this.key else [None]
        elif isinstance(node, exp.Table) and node.name and (node.db or _alias(node.this) not in ctes):
            yield _Name(*f"{node.db}.{node.name}".lower().split(".")[-2:])


def _words(statements: Iterable[Statement]) -> set[str]:
    return {text.lower() for statement in statements for kind, text in statement if kind in ("word", "name")}


@remembered
def _touched(text: str) -> _Touched:
    sql = read_sql(text)
    found = {table for tree in sql.trees for table in _tables(tree)}
    vague = [
        each
        for each in sql.parsed
        if None in found or opening_word(each) not in _WELL_KNOWN or ("word", "TABLE") in each
    ]
    tables = set(filter(None, found))
    # Another dialect may find a table where the parsed readings find a string or a comment.
    hidden = _words(
        [after] for each in sql.unparsed for before, after in pairwise(each) if before.text in _BEFORE_TABLE
    )
    is_complete = None not in found and hidden <= _words(sql.parsed)
    return _Touched(tables, _words(vague + sql.unparsed), is_complete)


def _is_unseen(text: str) -> bool:
    """Code in a string can touch any table, and so can a name in PostgreSQL's escapes."""
    return UNSEEN in effects_of(text) or 'u&"' in text.lower()


def _may_touch(touched: _Touched, name: _Name) -> bool:
    """A table with no schema may be in any, unless the whole schema is what is forbidden."""
    is_whole_schema = name.table == "*" and bool(name.schema)
    for schema, table in touched.tables:
        in_schema = not name.schema or name_fits(name.schema, schema) or not (schema or is_whole_schema)
        if in_schema and name_fits(name.table, table):
            return True
    return any(name_fits(name.schema if is_whole_schema else name.table, word) for word in touched.words)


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
        return _is_unseen(text) or any(_may_touch(touched, name) for name in self._names)

    def _lists(self, found: _Name) -> bool:
        return any(
            name_fits(table, found.table)
            and (name_fits(schema, found.schema) or {schema, found.schema} <= set(_DEFAULT_SCHEMAS))
            for schema, table in self._names
        )

    def covers(self, text: str) -> bool:
        touched = _touched(text)
        is_seen = touched.is_complete and not _is_unseen(text) and SIDE_EFFECT not in effects_of(text)
        # A statement such as DROP DATABASE names no table, and is covered by none.
        names_tables = all(
            opening_word(each) in _WELL_KNOWN or ("word", "TABLE") in each
            for each in read_sql(text).statements
        )
        return is_seen and names_tables and all(map(self._lists, touched.tables))

    def stated_in(self, text: str) -> bool:
        return any(map(self._lists, _touched(text).tables))

    def alternatives(self) -> tuple[Pattern, ...]:
        return tuple(Tables((name.lower(),)) for name in self.names)

    def describe(self) -> str:
        return f"the table{'s' * (len(self.names) > 1)} {either(self.names)}"

    def samples(self) -> tuple[str, ...]:
        spelled = (".".join(f'"{part}"' for part in name if part).replace("*", "t") for name in self._names)
        return tuple(f"SELECT * FROM {name}" for name in spelled)
