"""Reads SQL with sqlglot.

Dialects disagree on where a string or a comment ends, so one may find a statement where another finds none.
The database is not known, so text with such marks is read in each dialect.
"""

import logging
import re
from collections.abc import Iterator
from contextvars import ContextVar
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from guardagent.kinds.allowance import Allowance
from guardagent.kinds.cache import remembered
from guardagent.kinds.listing import word_set
from guardagent.kinds.pattern import Unreadable

if TYPE_CHECKING:
    from sqlglot import Dialect, Parser, exp
    from sqlglot.tokenizer_core import Token
    from sqlglot.tokens import Tokenizer

VERBS = word_set(
    """SELECT INSERT UPDATE DELETE MERGE REPLACE UPSERT CREATE ALTER DROP TRUNCATE RENAME GRANT REVOKE
    DENY COMMENT BEGIN START COMMIT END ROLLBACK ABORT SAVEPOINT RELEASE SET RESET USE SHOW DESCRIBE
    DESC EXPLAIN ANALYZE VACUUM REINDEX CLUSTER REFRESH OPTIMIZE PRAGMA ATTACH DETACH COPY LOAD UNLOAD
    INSTALL EXPORT IMPORT BACKUP RESTORE CALL EXEC EXECUTE DO PREPARE DEALLOCATE DECLARE FETCH LOCK
    UNLOCK KILL SHUTDOWN FLUSH LISTEN NOTIFY CHECKPOINT DISCARD REASSIGN VALUES TABLE WITH FROM IF"""
)
DEEPEST = 100
_MOST_TOKENS = 2_000_000  # in all readings together; a tree takes about 700 bytes for each
_TOO_LONG = f"the SQL holds more than {_MOST_TOKENS:,} words and marks, in all the dialects that read it"
_TANGLED = "the SQL is too tangled to be read"
WRITES = word_set("INSERT UPDATE DELETE MERGE CREATE ALTER DROP TRUNCATE GRANT REVOKE EXEC EXECUTE")
_LEXICAL_DIALECTS = ("postgres", "mysql", "sqlite", "tsql")
_DIALECTS = (*_LEXICAL_DIALECTS, "bigquery", "snowflake", "duckdb", "oracle")
_is_disputed = re.compile(r"[\\#`\[\r]|\$\w*\$|/\*|--[^ \t\n]|//|'''|\"\"\"|\b[qQ]'").search
# sqlglot takes `{#` for a template's comment, and lets an operator swallow the start of a real one.
_BEFORE_COMMENT = re.compile(r"(?<=\{)(?=#)|(?<=[|#{%])(?=/\*|--)")
# To MySQL `#>` starts a comment, and `--` before a no-break space does not.
_WITHIN_MYSQL_COMMENT = re.compile(r"(?<=#)(?=>)|(?<=-)(?=-[^\x00-\x7f])")
_is_reading = ContextVar("is_reading", default=False)


class Lexeme(NamedTuple):
    kind: str  # "word", "name" (a quoted one), "string", "number" or "mark"
    text: str  # in upper case


Statement = list[Lexeme]


class Sql(NamedTuple):
    parsed: list[Statement]  # by each reading that has trees
    unparsed: list[Statement]  # by the other readings
    trees: list["exp.Expr"]

    @property
    def statements(self) -> list[Statement]:
        return self.parsed + self.unparsed


@cache
def _dialect(name: str) -> tuple["Dialect", type["Tokenizer"]]:
    """A dialect, and a tokenizer for it that does not take all that follows EXPLAIN for one string."""
    from sqlglot import Dialect

    dialect = Dialect.get_or_raise(name)
    return dialect, type("Tokenizer", (dialect.tokenizer_class,), {"COMMANDS": set()})


@cache
def _quieten() -> None:
    # sqlglot logs each statement that it only half knows, which would put users' text on standard error.
    logging.getLogger("sqlglot").addFilter(lambda _: not _is_reading.get())


def _as_seen_by(dialect: str, text: str) -> str:
    """Mends where sqlglot's tokenizer reads comments differently from the database."""
    if not _is_disputed(text):
        return text
    text = _BEFORE_COMMENT.sub(" ", text)
    if dialect in ("mysql", "bigquery"):
        text = _WITHIN_MYSQL_COMMENT.sub(" ", text)
    if dialect == "mysql":  # it runs what stands in `/*! ... */`
        text = re.sub(r"/\*M?!\d{0,6}((?:[^*/]|\*(?!/)|/(?!\*))*+)(?:\*/)?", r" \1 ", text)
    return text.replace("\r", "\n" if dialect in ("postgres", "tsql") else " ")


@cache
def _bounded_core() -> type:
    from sqlglot.tokenizer_core import TokenizerCore

    class Bounded(TokenizerCore):
        __slots__ = ()

        def _add(self, *token: Any, **options: Any) -> None:
            if len(self.tokens) > _MOST_TOKENS:
                raise Unreadable(_TOO_LONG)
            super()._add(*token, **options)

    return Bounded


def _tokens(dialect: str, text: str, allowance: Allowance) -> tuple[list["Token"], bool]:
    """The tokens, and whether they reach the end. A database may run those before a fault."""
    from sqlglot.errors import TokenError

    known, tokenizer_class = _dialect(dialect)
    tokenizer = tokenizer_class(known)
    if len(text) > _MOST_TOKENS:  # a quote in a comment can hide any number of words from `foresee`
        tokenizer._core.__class__ = _bounded_core()
    try:
        return tokenizer.tokenize(text), True
    except TokenError:
        tokens = list(tokenizer.tokens)
        while tokens and tokens[-1].token_type.name != "SEMICOLON":
            tokens.pop()
        return tokens, False
    finally:
        allowance.spend(len(tokenizer.tokens))


def _lexemes(kind: str, text: str) -> list[Lexeme]:
    if kind.endswith("STRING"):
        return [Lexeme("string", text)]
    if kind in ("IDENTIFIER", "NUMBER"):
        return [Lexeme("name" if kind == "IDENTIFIER" else "number", text)]
    if text[:1].isalnum() or text[:1] == "_":
        return [Lexeme("word", word) for word in text.split()]  # ORDER BY is one token
    return [Lexeme("mark", text)]


def _statements(tokens: list["Token"]) -> list[Statement]:
    statements: list[Statement] = [[]]
    depth = 0
    for token in tokens:
        kind = token.token_type.name
        depth += (kind == "L_PAREN") - (kind == "R_PAREN" and depth > 0)
        if depth > DEEPEST:
            raise Unreadable(f"the SQL nests more than {DEEPEST} deep")
        if kind == "SEMICOLON":
            statements.append([])
        else:
            statements[-1] += _lexemes(kind, token.text.upper())
    return [statement for statement in statements if statement]


def opening_word(statement: Statement) -> str:
    return next(
        (text if kind == "word" else "" for kind, text in statement if (kind, text) != ("mark", "(")), ""
    )


@cache
def _parser(dialect: str) -> type["Parser"]:
    """sqlglot backtracks, and some chains of joins or brackets would take it exponential time."""

    class Bounded(_dialect(dialect)[0].parser_class):  # type: ignore[misc]
        allowance: Allowance

        def _retreat(self, index: int) -> None:
            if index != self._index:
                self.allowance.spend(self._index - index)
                super()._retreat(index)

    return Bounded


def _check_chains(tokens: list["Token"]) -> None:
    """At each call of `a.f().g()`, sqlglot copies all that the chain holds so far."""
    copying = Allowance(len(tokens) + 500_000, _TANGLED)
    starts = [0]  # of the item at each depth
    for position, token in enumerate(tokens):
        kind = token.token_type.name
        if kind == "L_PAREN" and tokens[position - 2].token_type.name == "DOT":
            copying.spend(position - starts[-1])
        if kind in ("L_PAREN", "L_BRACKET", "L_BRACE"):
            starts.append(position)
        elif kind in ("R_PAREN", "R_BRACKET", "R_BRACE") and len(starts) > 1:
            starts.pop()
        elif kind in ("COMMA", "SEMICOLON", "OR"):
            starts[-1] = position


def _trees(dialect: str, text: str, tokens: list["Token"]) -> list["exp.Expr"] | None:
    if len(tokens) > 1000:
        _check_chains(tokens)
    known = _dialect(dialect)[0]
    parser = _parser(dialect)(dialect=known)
    backtracking = Allowance(10 * len(tokens) + 20_000, _TANGLED)
    parser.allowance = backtracking  # type: ignore[attr-defined]
    try:
        if any(token.token_type in known.tokenizer_class.COMMANDS for token in tokens):
            tokens = known.tokenize(text)
        return [tree for tree in parser.parse(tokens, text) if tree]
    except Unreadable:
        raise
    except Exception as error:  # besides its own errors, it trips in many ways on malformed SQL
        if isinstance(error.__cause__ or error, RecursionError):
            raise Unreadable("the SQL nests too deeply to be read") from None
        return None


def _runnable(dialect: str, statements: list[Statement]) -> Iterator[Statement]:
    """What a database may run of a reading that sqlglot cannot parse."""
    for statement in statements:
        if dialect in ("postgres", "tsql") and Lexeme("mark", "`") in statement:
            continue
        if opening_word(statement) == "SELECT" and dialect != "tsql":
            # Only SQL Server starts a statement with no semicolon, so here a stray verb is at most a name.
            yield statement[:1] + [
                lexeme._replace(kind="name")
                if lexeme.kind == "word" and lexeme.text in WRITES and before.text != "("
                else lexeme
                for before, lexeme in pairwise(statement)
            ]
        elif opening_word(statement) in VERBS:
            yield statement


def _read(text: str) -> Sql:
    # The first few dialects are all read. The others are tried only while none has parsed.
    needed = len(_LEXICAL_DIALECTS) + 2 * bool(re.search("//|'''|\"\"\"", text)) if _is_disputed(text) else 1
    allowance = Allowance(_MOST_TOKENS, _TOO_LONG)
    allowance.foresee(text, needed)
    trees: list[exp.Expr] = []
    parsed: list[list[Statement]] = []
    failed: dict[str, list[Statement]] = {}
    for position, dialect in enumerate(_DIALECTS):
        if position >= needed and parsed:
            break
        source = _as_seen_by(dialect, text)
        tokens, is_whole = _tokens(dialect, source, allowance)
        statements = _statements(tokens)
        if statements in parsed:
            continue
        is_sql = is_whole and all(opening_word(statement) in VERBS for statement in statements)
        if is_sql and (found := _trees(dialect, source, tokens)) is not None:
            parsed.append(statements)
            trees += found
        elif position < needed:
            failed[dialect] = statements
    if not any(parsed) and (failed or not parsed):
        raise Unreadable("it is not well-formed SQL")
    unparsed = [
        each
        for dialect, reading in failed.items()
        if reading not in parsed
        for each in _runnable(dialect, reading)
    ]
    return Sql([statement for reading in parsed for statement in reading], unparsed, trees)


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
