"""What a statement does, at any depth. It is read from words, as trees omit what sqlglot half knows."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from guardagent.kinds.cache import remembered
from guardagent.kinds.listing import word_set
from guardagent.kinds.sql.reading import WRITES, Lexeme, Statement, opening_word, read_sql

UNSEEN = "*"  # the verb of code that cannot be read, which may do anything
SIDE_EFFECT = "?"  # that of a function which does more than compute

# These act wherever they stand: in a CTE, after EXPLAIN ANALYZE, or with no semicolon before them.
_NESTED = WRITES | {"SELECT"}
_QUERIES = ("VALUES", "TABLE", "FROM")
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
_NOT_COLUMNS = word_set("TRUE FALSE NULL NOT IS AND OR IN LIKE BETWEEN SELECT EXISTS")
_NOTHING = Lexeme("mark", "")


class Effect(NamedTuple):
    verb: str
    statement: Statement
    position: int
    is_nested: bool = True


def _effects(statement: Statement) -> Iterator[Effect]:
    opening = opening_word(statement)
    if opening in _QUERIES:
        yield Effect("SELECT", statement, 0, is_nested=False)
    elif opening not in _NESTED and opening != "WITH":
        yield Effect(SYNONYMS.get(opening, opening), statement, 0, is_nested=False)
    if _runs_text(statement, opening):
        yield Effect(UNSEEN, statement, 0)
    yield from _nested_effects(statement, opening)


def _runs_text(statement: Statement, opening: str) -> bool:
    is_routine = opening in ("CREATE", "ALTER") and any(text in _ROUTINES for _, text in statement[:12])
    if opening == "PREPARE":
        return Lexeme("word", "FROM") in statement[:3]
    return opening in _RUNS_CODE or (is_routine and any(kind == "string" for kind, _ in statement))


def _nested_effects(statement: Statement, opening: str) -> Iterator[Effect]:
    depth, governing = 0, opening  # the latest verb
    awaits_main = opening in _NESTED or opening == "WITH"
    lists_privileges = opening in ("GRANT", "REVOKE", "DENY", "SHOW")
    padded = [_NOTHING, *statement, _NOTHING]
    for position, (before, (kind, text), after) in enumerate(
        zip(padded, statement, padded[2:], strict=False)
    ):
        if kind == "mark":
            depth += (text == "(") - (text == ")")
        elif kind == "word" and text in _NESTED:
            if not position or not (lists_privileges or _is_only_named(text, before, after)):
                is_main = awaits_main and (opening != "WITH" or not depth)
                yield Effect(SYNONYMS.get(text, text), statement, position, is_nested=not is_main)
                awaits_main, governing = awaits_main and not is_main, text
                if text in _RUNS_CODE and after.text not in _ROUTINES:
                    yield Effect(UNSEEN, statement, position)
        elif kind in ("word", "name"):
            lists_privileges = lists_privileges and (opening == "SHOW" or text not in ("TO", "FROM"))
            if after == ("mark", "(") or (kind == "word" and text in ("REPLACE", "OVERWRITE", "INTO")):
                yield from (
                    Effect(verb, statement, position) for verb in _implied(text, before, after, governing)
                )


def _implied(word: str, before: Lexeme, after: Lexeme, governing: str) -> list[str]:
    """The verbs that a function or a modifier amounts to."""
    if word == "INTO":  # SELECT ... INTO makes a table or a file
        return ["CREATE", "INSERT"] if governing == "SELECT" and before.text != "REPLACE" else []
    if after.text == "(":
        return (
            [UNSEEN]
            if _FUNCTIONS_THAT_RUN_SQL.fullmatch(word)
            else [SIDE_EFFECT] * bool(_FUNCTIONS_THAT_ACT.fullmatch(word))
        )
    if word == "OVERWRITE":
        return ["DELETE"] * (before.text == "INSERT")
    if governing == "CREATE":
        return ["DROP"] * (after.text == "TABLE")
    return ["INSERT", "DELETE"] * (before == _NOTHING or before.text == "OR" or after.text == "INTO")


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
    if before == ("word", "AS") and after == _NOTHING:
        return True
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


def _own_level(statement: Statement, start: int) -> Iterator[tuple[int, Lexeme]]:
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
    rest = _own_level(effect.statement, effect.position)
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
