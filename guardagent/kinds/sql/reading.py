"""Reads SQL with sqlglot.

Dialects disagree on where a string or a comment ends, so one may find a statement where another finds none.
The database is not known, so text with such marks is read in each dialect.
"""

import logging
import re
from collections.abc import Iterator
from contextvars import ContextVar
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from guardagent.kinds.cache import remembered
from guardagent.kinds.pattern import Unreadable

if TYPE_CHECKING:
    from sqlglot import Dialect, exp
    from sqlglot.tokens import Token, Tokenizer

VERBS = frozenset(
    """SELECT INSERT UPDATE DELETE MERGE REPLACE UPSERT CREATE ALTER DROP TRUNCATE RENAME GRANT REVOKE DENY COMMENT
    BEGIN START COMMIT END ROLLBACK ABORT SAVEPOINT RELEASE SET RESET USE SHOW DESCRIBE DESC EXPLAIN ANALYZE VACUUM REINDEX
    CLUSTER REFRESH OPTIMIZE PRAGMA ATTACH DETACH COPY LOAD UNLOAD INSTALL EXPORT IMPORT BACKUP RESTORE CALL EXEC EXECUTE DO
    PREPARE DEALLOCATE DECLARE FETCH LOCK UNLOCK KILL SHUTDOWN FLUSH LISTEN NOTIFY CHECKPOINT DISCARD REASSIGN
    VALUES TABLE WITH FROM IF""".split()  # noqa: SIM905
)
_LEXICAL_DIALECTS = ("postgres", "mysql", "sqlite", "tsql")
_DIALECTS = (*_LEXICAL_DIALECTS, "bigquery", "snowflake", "duckdb", "oracle")
_is_disputed = re.compile(r"[\\#`\[\r]|\$\w*\$|/\*|--\S|//|'''|\"\"\"|\b[qQ]'").search
_is_reading = ContextVar("is_reading", default=False)


class Lexeme(NamedTuple):
    kind: str  # "word", "name" (a quoted one), "string", "number" or "mark"
    text: str  # in upper case


Statement = list[Lexeme]


class Sql(NamedTuple):
    statements: list[Statement]  # by every reading
    trees: list["exp.Expr"]
    unparsed: list[Statement]  # by the readings that have no tree


@cache
def _dialect(name: str) -> tuple["Dialect", type["Tokenizer"]]:
    """A dialect, and its tokenizer less the habit of taking all that follows EXPLAIN or CALL for one string."""
    from sqlglot import Dialect

    dialect = Dialect.get_or_raise(name)
    return dialect, type("Tokenizer", (dialect.tokenizer_class,), {"COMMANDS": set()})


@cache
def _quieten() -> None:
    # sqlglot logs each statement that it only half knows, which would put users' text on standard error.
    logging.getLogger("sqlglot").addFilter(lambda _: not _is_reading.get())


def _as_seen_by(dialect: str, text: str) -> str:
    """Mends where sqlglot's tokenizer reads comments differently from the database."""
    if dialect == "mysql":  # it runs what stands in `/*! ... */`
        text = re.sub(r"/\*M?!\d{0,6}((?:[^*/]|\*(?!/)|/(?!\*))*+)(?:\*/)?", r" \1 ", text)
    return text.replace("\r", "\n" if dialect in ("postgres", "tsql") else " ")


def _tokens(dialect: str, text: str) -> tuple[list["Token"], bool]:
    """The tokens, and whether they reach the end. A database may run those before a fault."""
    from sqlglot.errors import TokenError

    known, tokenizer_class = _dialect(dialect)
    tokenizer = tokenizer_class(known)
    try:
        return tokenizer.tokenize(text), True
    except TokenError:
        tokens = list(tokenizer.tokens)
        while tokens and tokens[-1].token_type.name != "SEMICOLON":
            tokens.pop()
        return tokens, False


def _lexemes(token: "Token") -> Iterator[Lexeme]:
    kind, text = token.token_type.name, token.text.upper()
    if kind.endswith("STRING"):
        yield Lexeme("string", text)
    elif kind == "IDENTIFIER":
        yield Lexeme("name", text)
    elif kind == "NUMBER":
        yield Lexeme("number", text)
    elif text[:1].isalnum() or text[:1] == "_":
        yield from (Lexeme("word", word) for word in text.split())
    else:
        yield Lexeme("mark", text)


def _statements(tokens: list["Token"]) -> list[Statement]:
    statements: list[Statement] = [[]]
    for token in tokens:
        if token.token_type.name == "SEMICOLON":
            statements.append([])
        else:
            statements[-1] += _lexemes(token)
    return [statement for statement in statements if statement]


def opening_word(statement: Statement) -> str:
    return next(
        (text if kind == "word" else "" for kind, text in statement if (kind, text) != ("mark", "(")), ""
    )


def _trees(dialect: str, text: str, tokens: list["Token"]) -> list["exp.Expr"] | None:
    from sqlglot.errors import SqlglotError

    known = _dialect(dialect)[0]
    try:
        if any(token.token_type in known.tokenizer_class.COMMANDS for token in tokens):
            tokens = known.tokenize(text)
        return [tree for tree in known.parser().parse(tokens, text) if tree]
    except RecursionError:
        raise Unreadable("the SQL is nested too deeply") from None
    except (
        SqlglotError,
        ValueError,
        LookupError,
        AttributeError,
        TypeError,
        AssertionError,
    ):  # its parser trips on some malformed SQL
        return None


def _read(text: str) -> Sql:
    sql, is_parsed = Sql([], [], []), False
    seen: list[list[Statement]] = []
    failed: list[list[Statement]] = []
    needed = (
        len(_LEXICAL_DIALECTS) + 2 * any(mark in text for mark in ("//", "'''", '"""'))
        if _is_disputed(text)
        else 1
    )
    for position, dialect in enumerate(_DIALECTS):
        if position >= needed and is_parsed:
            break
        source = _as_seen_by(dialect, text)
        tokens, is_whole = _tokens(dialect, source)
        statements = _statements(tokens)
        if statements in seen:
            continue
        is_sql = is_whole and all(opening_word(statement) in VERBS for statement in statements)
        trees = _trees(dialect, source, tokens) if is_sql else None
        if trees is None:
            failed += [statements] * (position < needed and statements not in failed)
        else:
            seen.append(statements)
            sql.trees.extend(trees)
            is_parsed = True
    if not is_parsed:
        raise Unreadable("it is not well-formed SQL")
    # A statement that opens with no verb runs in no database.
    sql.unparsed.extend(
        statement
        for reading in failed
        if reading not in seen
        for statement in reading
        if opening_word(statement) in VERBS
    )
    sql.statements.extend([statement for reading in seen for statement in reading] + sql.unparsed)
    return sql


@remembered
def read_sql(text: str) -> Sql:
    if "\x00" in text:
        raise Unreadable("SQL cannot hold a NUL character")
    _quieten()
    mark = _is_reading.set(True)
    try:
        return _read(text.removeprefix("\ufeff"))
    finally:
        _is_reading.reset(mark)
