"""What a statement does, at any depth. It is read from the words, as a tree leaves out what sqlglot half knows."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from guardagent.kinds.cache import remembered
from guardagent.kinds.sql.reading import Lexeme, Statement, opening_word, read_sql

UNSEEN = "*"  # the verb of code that cannot be read, which may do anything
SIDE_EFFECT = "?"  # that of a function which does more than compute

# These act wherever they stand: in a CTE, after EXPLAIN ANALYZE, or with no semicolon before them.
_NESTED = frozenset(
    {
        "SELECT",
        "INSERT",
        "UPDATE",
        "DELETE",
        "MERGE",
        "CREATE",
        "ALTER",
        "DROP",
        "TRUNCATE",
        "GRANT",
        "REVOKE",
        "EXEC",
        "EXECUTE",
    }
)
_QUERIES = ("WITH", "VALUES", "TABLE", "FROM")
_RUNS_CODE = ("DO", "EXEC", "EXECUTE", "CALL")
SYNONYMS = {"DESC": "DESCRIBE", "EXEC": "EXECUTE", "SCHEMA": "DATABASE", "START": "BEGIN"}
_ROUTINES = {"FUNCTION", "PROCEDURE", "PROC"}
_FUNCTIONS_THAT_RUN_SQL = re.compile(
    r"DBLINK\w*|QUERY_TO_XML\w*|OPENQUERY|OPENROWSET|SP_EXECUTESQL|XP_CMDSHELL|TS_STAT|CROSSTAB"
)
_FUNCTIONS_THAT_ACT = re.compile(
    r"SETVAL|NEXTVAL|SET_CONFIG|LO_\w+|LOAD_FILE|LOAD_EXTENSION|WRITEFILE|READFILE|SYS_EXEC|SYS_EVAL"
    r"|PG_(?:TERMINATE|CANCEL|RELOAD|READ|LS|FILE|DROP|CREATE|PROMOTE|SWITCH|STAT_RESET|ADVISORY)\w*"
)
_CLAUSE_ENDS = frozenset({"ORDER", "GROUP", "LIMIT", "RETURNING", "UNION", "HAVING", "OPTION"}) | _NESTED
_NOT_COLUMNS = frozenset(
    {"TRUE", "FALSE", "NULL", "NOT", "IS", "AND", "OR", "IN", "LIKE", "BETWEEN", "SELECT", "EXISTS"}
)
_NOTHING = Lexeme("mark", "")


class Effect(NamedTuple):
    verb: str
    statement: Statement
    position: int
    is_nested: bool = True


def _effects(statement: Statement) -> Iterator[Effect]:
    opening = opening_word(statement)
    if opening not in _QUERIES and opening not in _NESTED or opening == "TRUNCATE":
        yield Effect(SYNONYMS.get(opening, opening), statement, 0, is_nested=False)
    elif opening in _QUERIES[1:]:
        yield Effect("SELECT", statement, 0, is_nested=False)
    words = {text for kind, text in statement[:8] if kind == "word"}
    has_text = any(kind == "string" for kind, _ in statement)
    if (
        opening in _RUNS_CODE
        or (has_text and (opening == "PREPARE" or words & _ROUTINES))
        or (opening == "PREPARE" and Lexeme("mark", "@") in statement)
    ):
        yield Effect(UNSEEN, statement, 0)
    is_first = opening in _NESTED or opening == "WITH"
    depth, has_into = 0, opening in ("INSERT", "MERGE", "REPLACE")
    # The privileges that GRANT names, and the events that a trigger names, are not carried out.
    names_verbs = opening in ("GRANT", "REVOKE", "DENY", "SHOW")
    for position, (kind, text) in enumerate(statement):
        if kind == "mark":
            depth += (text == "(") - (text == ")")
        if kind in ("mark", "string", "number"):
            continue
        before = statement[position - 1] if position else _NOTHING
        after = statement[position + 1] if position + 1 < len(statement) else _NOTHING
        if after == ("mark", "("):
            if _FUNCTIONS_THAT_RUN_SQL.fullmatch(text):
                yield Effect(UNSEEN, statement, position)
            elif _FUNCTIONS_THAT_ACT.fullmatch(text):
                yield Effect(SIDE_EFFECT, statement, position)
        if kind != "word":
            continue
        if text in _NESTED and not (names_verbs and position) and not _is_only_named(text, before, after):
            is_main = is_first and (opening != "WITH" or not depth)
            yield Effect(SYNONYMS.get(text, text), statement, position, is_nested=not is_main)
            if text in _RUNS_CODE and after.text not in _ROUTINES:
                yield Effect(UNSEEN, statement, position)
            is_first, has_into = (
                is_first and not is_main,
                text in ("INSERT", "MERGE") or (has_into and text != "SELECT"),
            )
        elif text == "REPLACE" and after.text != "(" and (not position or before.text in ("OR", ")")):
            is_table = "CREATE" in words
            verbs = ["DROP"] * (after.text == "TABLE") if is_table else ["INSERT", "DELETE"]
            yield from (Effect(verb, statement, position) for verb in verbs)
            has_into = True
        elif text == "OVERWRITE" and before.text == "INSERT":
            yield Effect("DELETE", statement, position)
        elif text == "INTO" and not has_into:  # SELECT ... INTO makes a table or a file
            yield from (Effect(verb, statement, position) for verb in ("CREATE", "INSERT"))
        elif text in ("TO", "FROM") and names_verbs:
            names_verbs = opening == "SHOW"


def _is_only_named(verb: str, before: Lexeme, after: Lexeme) -> bool:
    """As in `t.delete`, `ON DELETE CASCADE`, `FOR UPDATE` and `TRUNCATE(x, 2)`."""
    if before in (("mark", "."), ("mark", "@")) or after == ("mark", "."):
        return True
    if verb in ("TRUNCATE", "INSERT") and after == ("mark", "("):
        return before != ("word", "THEN")
    if after in (("mark", ","), ("mark", "="), ("mark", ")")) or (
        after == ("word", "FROM") and verb not in ("DELETE", "SELECT")
    ):
        return before != ("word", "THEN")
    if before.kind != "word" or verb not in ("DELETE", "UPDATE", "INSERT", "SELECT", "DROP"):
        return False
    if before.text == "ON":
        return after.text in ("CASCADE", "SET", "RESTRICT", "NO", "TO") or after.text.startswith(
            ("CURRENT_", "NOW")
        )
    if before.text == "KEY":  # FOR NO KEY UPDATE is a lock, but ON DUPLICATE KEY UPDATE goes on to a column
        return after.text in ("", "OF", "NOWAIT", "SKIP")
    return before.text in ("FOR", "BEFORE", "AFTER", "OF", "OR") and verb != "DROP" and after.text != "FROM"


@remembered
def effects_of(text: str) -> dict[str, list[Effect]]:
    """The effects of all of the text's statements, by verb."""
    by_verb: dict[str, list[Effect]] = {}
    for statement in read_sql(text).statements:
        for effect in _effects(statement):
            by_verb.setdefault(effect.verb, []).append(effect)
    return by_verb


def own_level(statement: Statement, start: int) -> Iterator[tuple[int, Lexeme]]:
    """The lexemes after a verb, up to where its parentheses close, each with its depth below the verb."""
    depth = 0
    for position in range(start + 1, len(statement)):
        lexeme = statement[position]
        depth -= lexeme == ("mark", ")")
        if depth < 0:
            return
        yield depth, lexeme
        depth += lexeme == ("mark", "(")


def has_clause(effect: Effect, clause: str) -> bool:
    """Whether the verb surely has the clause. `WHERE 1 = 1` is as good as none."""
    rest = own_level(effect.statement, effect.position)
    for depth, (kind, text) in rest:
        if not depth and kind == "word" and text in (clause, *_NESTED):
            return text == clause and (clause != "WHERE" or _selects_rows(rest))
    return False


def _selects_rows(condition: Iterator[tuple[int, Lexeme]]) -> bool:
    branches: list[list[Lexeme]] = [[]]
    for depth, lexeme in condition:
        if not depth and lexeme.kind == "word" and lexeme.text in _CLAUSE_ENDS:
            break
        if lexeme == ("word", "OR"):
            branches.append([])
        elif lexeme.text not in ("(", ")"):
            branches[-1].append(lexeme)
    return all(map(_tests_a_column, branches))


def _tests_a_column(branch: list[Lexeme]) -> bool:
    middle = len(branch) // 2
    if branch[:middle] == branch[middle + 1 :] and middle:  # id = id
        return False
    return any(kind == "name" or (kind == "word" and text not in _NOT_COLUMNS) for kind, text in branch)
