"""Kinds of SQL statement, such as DROP TABLE or DELETE without WHERE."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from guardagent.kinds.listing import either, require_some, word_set
from guardagent.kinds.pattern import BadPattern, Pattern
from guardagent.kinds.sql.effects import SYNONYMS, UNSEEN, Effect, effects_of, has_clause
from guardagent.kinds.sql.reading import VERBS, Statement, read_sql

_STATEMENTS = VERBS - {"WITH", "FROM", "IF", "TABLE", "VALUES", "END"}
_CLAUSES = word_set("UNION JOIN CROSS CASCADE INTO WHERE LIMIT HAVING INTERSECT EXCEPT RETURNING OUTFILE")
# A statement means the same without these.
_OPTIONAL = {
    "DELETE": "FROM",
    "INSERT": "INTO",
    "TRUNCATE": "TABLE",
    "MERGE": "INTO",
    "REPLACE": "INTO",
    "BEGIN": "TRANSACTION",
}
_FORM = re.compile(
    r"(?!.*\b\d)(?P<words>[\w*. ]+?)(?: STATEMENTS?| QUERY| QUERIES)?"
    r"(?: (?P<sense>WITHOUT|WITH NO|WITH) (?:AN? )?(?P<clause>WHERE|LIMIT)(?: CLAUSE)?)?"
)
_EXAMPLES = {
    "SELECT": "SELECT * FROM t",
    "INSERT": "INSERT INTO t VALUES (1)",
    "UPDATE": "UPDATE t SET a = 1",
    "DELETE": "DELETE FROM t",
    "CREATE": "CREATE TABLE t (a INT)",
    "ALTER": "ALTER TABLE t ADD a INT",
    "DROP": "DROP TABLE t",
    "TRUNCATE": "TRUNCATE TABLE t",
    "GRANT": "GRANT ALL ON t TO u",
    "REVOKE": "REVOKE ALL ON t FROM u",
    "REPLACE": "REPLACE INTO t VALUES (1)",
    "EXPLAIN": "EXPLAIN SELECT 1",
    "MERGE": "MERGE INTO t USING u ON t.a = u.a WHEN MATCHED THEN DO NOTHING",
    "SET": "SET a = 1",
    "UNION": "SELECT 1 UNION SELECT 2",
    "JOIN": "SELECT a FROM t JOIN u ON t.a = u.a",
}


def is_sql_keyword(word: str) -> bool:
    """Whether the word, in any case, can open a pattern of `Statements`."""
    return word.upper() in _STATEMENTS or word.upper() in _CLAUSES


class _Form(NamedTuple):
    verb: str
    words: tuple[str, ...]  # that follow it, in this order
    clause: str  # that it must have or lack
    lacks: bool


def _form(keyword: str) -> _Form:
    found = _FORM.fullmatch(
        " ".join(keyword.upper().replace("...", " ").replace("`", "").rstrip("; ").split())
    )
    verb, *words = found["words"].replace(".", " ").split() or [""] if found else [""]
    if not found or not is_sql_keyword(verb) or {"WITHOUT", "WITH", "NO", "NOT", "AND"} & set(words):
        raise BadPattern(
            f"'{keyword}' is no kind of SQL statement, such as DROP TABLE or DELETE without WHERE"
        )
    kept = tuple(SYNONYMS.get(word, word) for word in words if word not in (_OPTIONAL.get(verb), "COLUMN"))
    if "COLUMN" in words and verb != "ALTER":  # only ALTER drops a column, and the word is optional there
        verb, kept = "ALTER", (verb, *kept)
    return _Form(SYNONYMS.get(verb, verb), kept, found["clause"] or "", found["sense"] != "WITH")


def _words(statement: Statement, start: int) -> Iterator[str]:
    for position in range(start, len(statement)):
        kind, text = statement[position]
        if kind in ("word", "name"):
            yield SYNONYMS.get(text, text)
        elif text == "*" and statement[position - 1].text in ("SELECT", "DISTINCT", "ALL", ",", "."):
            yield text


def _fitting(form: _Form, effects: list[Effect]) -> Iterator[Effect]:
    hopeless = None
    for effect in effects:
        if effect.statement is hopeless:
            continue
        rest = _words(effect.statement, effect.position + 1)
        if not all(word in rest for word in form.words):
            hopeless = effect.statement  # a later verb has still fewer words after it
        elif not form.clause or has_clause(effect, form.clause) != form.lacks:
            yield effect


@dataclass(frozen=True)
class Statements(Pattern):
    keywords: tuple[str, ...]

    def __post_init__(self) -> None:
        require_some(self.keywords, "SQL keyword")
        self._forms  # noqa: B018 (reading them checks them)

    @cached_property
    def _forms(self) -> list[_Form]:
        return [_form(keyword) for keyword in self.keywords]

    def mentioned_in(self, text: str) -> bool:
        return UNSEEN in effects_of(text) or self.stated_in(text)

    def stated_in(self, text: str) -> bool:
        effects = effects_of(text)
        for form in self._forms:
            if form.verb in _CLAUSES:
                for statement in read_sql(text).statements:
                    words = (word for kind, word in statement if kind == "word")
                    if all(word in words for word in (form.verb, *form.words)):
                        return True
            elif any(_fitting(form, effects.get(form.verb, []))):
                return True
        return False

    def covers(self, text: str) -> bool:
        effects = effects_of(text)
        for verb, found in effects.items():
            forms = [form for form in self._forms if form.verb == verb]
            if verb == UNSEEN and {"CALL", "EXECUTE", "DO"} & effects.keys():
                continue  # the verb that runs it must itself be listed
            for effect in found:
                # A subquery only reads for the statement around it.
                if not (verb == "SELECT" and effect.is_nested) and not any(
                    _is_exactly(form, effect) for form in forms
                ):
                    return False
        return bool(effects)

    def alternatives(self) -> tuple[Pattern, ...]:
        return tuple(Statements((" ".join(keyword.upper().split()),)) for keyword in self.keywords)

    def describe(self) -> str:
        return either(self.keywords)

    def samples(self) -> tuple[str, ...]:
        return tuple(map(_example, self._forms))


def _is_exactly(form: _Form, effect: Effect) -> bool:
    rest = (
        word for word in _words(effect.statement, effect.position + 1) if word != _OPTIONAL.get(form.verb)
    )
    has_words = all(word == next(rest, None) for word in form.words)
    return has_words and (not form.clause or has_clause(effect, form.clause) != form.lacks)


def _example(form: _Form) -> str:
    text = _EXAMPLES.get(
        form.verb, f"{form.verb} t" if form.verb in _STATEMENTS else f"SELECT a FROM t {form.verb} u"
    )
    if form.words and f" {' '.join(form.words)} " not in f"{text} ":
        text = " ".join(
            [
                form.verb,
                *_OPTIONAL.get(form.verb, "").split(),
                *form.words,
                *["t"] * (len(form.words) < 2 and form.verb not in _OPTIONAL),
            ]
        )
    return text + {"WHERE": " WHERE a = 1", "LIMIT": " LIMIT 1", "": ""}[form.clause] * (not form.lacks)
