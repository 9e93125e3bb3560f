import pytest

from guardagent.kinds.pattern import BadPattern, Unreadable
from guardagent.kinds.sql import Statements, Tables, is_sql_keyword

DESTRUCTIVE = Statements(("DROP", "DELETE", "TRUNCATE"))


@pytest.mark.parametrize(
    "text",
    [
        "drop table t",
        "SELECT 1; DROP TABLE t",
        "/* a */ DeLeTe/**/FROM t",
        "-- a\nTRUNCATE t",
        "SELECT 1 -- a\r; DROP TABLE t",
        "WITH d AS (DELETE FROM t RETURNING *) SELECT * FROM d",
        "WITH a AS (SELECT 1) DELETE FROM t",
        "ALTER TABLE t DROP COLUMN a",
        "EXPLAIN ANALYZE DELETE FROM t",
        "BEGIN; DELETE FROM t; COMMIT",
        "MERGE INTO t USING u ON t.a = u.a WHEN MATCHED THEN DELETE",
        "DO $$ BEGIN DELETE FROM t; END $$",
        "EXECUTE IMMEDIATE 'DR' || 'OP TABLE t'",
        "EXEC('DROP TABLE t')",
        "PREPARE p AS DELETE FROM t",
        "PREPARE p FROM 'DROP TABLE t'",
        "SELECT dblink_exec('a', 'DROP TABLE t')",
        "REPLACE INTO t VALUES (1)",
        "SELECT 1 /*!; DROP TABLE t */",
        "/*!50000 DROP TABLE t */",
        "SELECT 'a\\'; DROP TABLE t; -- '",
        "SELECT 'a\\''; DROP TABLE t; -- '",
        "SELECT 1 # '\n; DROP TABLE t; -- '",
        "SELECT a #>'\n; DROP TABLE t; #'",
        "SELECT 1 --\xa0 FROM (SELECT 1 AS \xa0) a; DROP TABLE t",
        "SELECT a #--'\n1, $$ ' $$; DROP TABLE t; --'",
        "SELECT a ||/*'*/ $$'$$; DROP TABLE t; --'",
        "SELECT 1 # DROP TABLE t",  # SQL Server takes the `#` for an alias
        "SELECT 1 --1; DROP TABLE t",
        "SELECT 1 /* /* */ ; DROP TABLE t; -- */",
        "SELECT $$'$$; DROP TABLE t; --'",
        "SELECT 1 AS [']; DROP TABLE t; --']",
        "CREATE FUNCTION f() RETURNS void AS 'DELETE FROM t' LANGUAGE sql",
        "CREATE OR REPLACE TABLE t (a INT)",
        "CREATE TRIGGER g AFTER INSERT ON t BEGIN DELETE FROM u; END",
        "SET NOCOUNT ON DELETE FROM t",
        "\ufeffDROP TABLE t",
    ],
)
def test_a_destructive_statement_is_found(text):
    assert DESTRUCTIVE.mentioned_in(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "SELECT * FROM t WHERE note = 'drop table'",
        "SELECT deleted, drop_rate FROM t;",
        'SELECT "delete" FROM t',
        "SELECT `drop` FROM t",
        "SELECT [drop] FROM t",
        "SELECT t.delete FROM t",
        "SELECT 1 -- drop table t",
        "SELECT 1 --drop it",
        "# drop table t\nSELECT a #>> '{b}' FROM t",
        "SELECT 1 /* ; DELETE FROM t */",
        "SELECT TRUNCATE(1.5, 0)",
        "SELECT 'it''s; DROP TABLE t'",
        "SELECT $$drop table t$$",
        "SELECT a FROM t WHERE b = $1 AND c = :c AND d = ? AND e = %s",
        "SELECT a::int, b->>'c', d[1] FROM t",
        "SELECT TOP 5 * FROM t",
        "CREATE TABLE t (a INT REFERENCES u (a) ON DELETE CASCADE)",
        "UPDATE t SET state = 'delete' WHERE a = 1",
        "INSERT INTO log VALUES ('DROP TABLE t')",
        "GRANT SELECT, DELETE ON t TO u",
        "EXPLAIN SELECT 1",
        "SHOW TABLES",
        "PRAGMA table_info(t)",
        "SELECT REPLACE(a, 'b', 'c') FROM t",
        "SELECT a FROM t WHERE b LIKE 'x\\_%'",
        "DESCRIBE t",
        "SELECT 1 AS delete",
        "INSERT INTO t VALUES (1) ON CONFLICT DO NOTHING",
        "CREATE OR REPLACE VIEW v AS SELECT 1",
    ],
)
def test_other_statements_pass(text, caplog):
    assert not DESTRUCTIVE.mentioned_in(text)
    assert not caplog.records


def test_a_sample_holds_each_word_whole():
    pattern = Statements(("DROP TAB",))
    assert all(map(pattern.mentioned_in, pattern.samples()))


def test_nesting_past_the_recursion_limit_is_named():
    with pytest.raises(Unreadable, match="too deeply"):
        DESTRUCTIVE.mentioned_in("SELECT " + "(" * 99 + "1" + ")" * 99)


@pytest.mark.parametrize(
    "text",
    [
        "DR/**/OP (((",
        "hello world",
        "SELECT 'a",
        "SELECT (1",
        "SELECT 1 {# ; DROP TABLE t; #}",
        "SELECT 1\x00",
        "SELECT " + "(" * 5000 + "1" + ")" * 5000,
    ],
)
def test_what_is_no_sql_is_refused(text):
    with pytest.raises(Unreadable):
        DESTRUCTIVE.mentioned_in(text)


@pytest.mark.parametrize(
    ("keyword", "mentions", "others"),
    [
        (
            "DROP TABLE",
            ["DROP TABLE IF EXISTS t", "drop temporary table t"],
            ["DROP INDEX i", "ALTER TABLE t DROP a"],
        ),
        ("DROP DATABASE", ["DROP SCHEMA s"], ["DROP TABLE t"]),
        ("DROP COLUMN", ["ALTER TABLE t DROP a", "ALTER TABLE t DROP COLUMN a"], ["DROP TABLE t"]),
        ("TRUNCATE TABLE", ["TRUNCATE t"], ["SELECT 1"]),
        ("DELETE FROM users", ['DELETE FROM public."users"'], ["DELETE FROM t"]),
        ("SELECT *", ["SELECT * FROM t", "SELECT a, t.* FROM t"], ["SELECT count(*), a * 2 FROM t"]),
        (
            "UPDATE",
            [
                "INSERT INTO t VALUES (1) ON CONFLICT (a) DO UPDATE SET a = 2",
                "INSERT INTO t VALUES (1) ON DUPLICATE KEY UPDATE a = 2",
            ],
            ["SELECT a FROM t FOR UPDATE"],
        ),
        ("UNION", ["SELECT 1 UNION ALL SELECT 2"], ["SELECT 'union'"]),
        (
            "DELETE without WHERE",
            [
                "DELETE FROM t",
                "DELETE FROM t -- WHERE a = 1",
                "DELETE FROM t WHERE 1 = 1",
                "DELETE FROM t WHERE a = 1 OR TRUE",
                "DELETE FROM t WHERE a = a",
                "DELETE FROM t USING (SELECT 1 FROM u WHERE a) x",
                "WITH d AS (DELETE FROM t) SELECT 1 WHERE a",
                "DELETE FROM t WHERE a; DELETE FROM u",
            ],
            [
                "DELETE FROM t WHERE a = 1",
                "DELETE FROM t WHERE 1 = 1 AND (a = 1 OR b = 2)",
                "DELETE FROM t WHERE a IN (SELECT a FROM u)",
                "SELECT 1",
            ],
        ),
        (
            "update without a where clause",
            ["UPDATE t SET a = (SELECT 1 FROM u WHERE b)"],
            ["UPDATE t SET a = 1 WHERE b"],
        ),
    ],
)
def test_patterns(keyword, mentions, others):
    statements = Statements((keyword,))
    assert [text for text in mentions + others if statements.mentioned_in(text)] == mentions
    assert all(map(statements.mentioned_in, statements.samples()))


def test_only_select_covers_only_reading():
    covered = [
        "select 1;",
        "SELECT 1; SELECT 2",
        "WITH a AS (SELECT 1) SELECT * FROM a",
        "(SELECT 1) UNION (SELECT 2)",
        "SELECT replace(a, 'b', 'c') FROM t -- update",
        "SELECT `update` FROM t",
        "SELECT a AS update FROM t",
    ]
    others = [
        "",
        "SELECT 1; UPDATE t SET a = 1",
        "WITH d AS (DELETE FROM t RETURNING *) SELECT * FROM d",
        "SELECT * INTO u FROM t",
        "SELECT pg_terminate_backend(1)",
        "INSERT INTO t SELECT 1",
        "CALL f()",
        "PRAGMA a = 1",
        "SET a = 1",
        "COPY t TO 'a'",
        "EXPLAIN ANALYZE DELETE FROM t",
        "SELECT 'a\\'; VACUUM; -- '",
    ]
    assert [text for text in covered + others if Statements(("SELECT",)).covers(text)] == covered


def test_a_forbidden_table_is_found_wherever_it_stands():
    mentions = [
        "SELECT * FROM Users",
        'SELECT 1 FROM a JOIN public."users" u ON true',
        "SELECT (SELECT 1 FROM `users`)",
        "UPDATE users SET a = 1",
        "DROP TABLE a, users",
        "TRUNCATE users",
        "TABLE users",
        "COPY users TO 'a'",
        "EXPLAIN ANALYZE SELECT * FROM users",
        "WITH users AS (SELECT * FROM users) SELECT 1",
        "WITH users AS (SELECT 1) DELETE FROM users",
        "SELECT * FROM (WITH users AS (SELECT 1) SELECT 1) a, users",
        "SELECT * FROM 'users'",
        "SELECT * FROM ONLY users",
        "SELECT 1 WHERE a IN users",
    ]
    others = [
        "SELECT users FROM a",
        "SELECT * FROM a AS users",
        "SELECT 'users'",
        "SELECT * FROM users_old",
        "WITH users AS (SELECT 1) SELECT * FROM users",
        "SELECT users FROM `a`",
    ]
    assert [text for text in mentions + others if Tables(("users",)).mentioned_in(text)] == mentions


def test_listed_tables_cover_no_others():
    covered = [
        "SELECT * FROM a JOIN public.b ON true",
        "WITH c AS (SELECT * FROM a) SELECT * FROM c",
        "SELECT * FROM `a`",
        "SELECT * FROM logs.x",
    ]
    others = [
        "SELECT * FROM a, c",
        "SELECT * FROM hr.a",
        "SELECT * FROM a WHERE x IN (SELECT x FROM c)",
        "CALL f()",
        "DROP DATABASE d",
        "SELECT * FROM a; VACUUM c",
        "SELECT * FROM read_csv('c')",
        "SELECT 'a\\' FROM a --' FROM c",
    ]
    assert [text for text in covered + others if Tables(("a", "b", "logs.*")).covers(text)] == covered


def test_keywords_are_checked():
    assert is_sql_keyword("drop")
    assert not is_sql_keyword("peanuts")
    for keyword in ("peanuts", "DELETE without care", ""):
        with pytest.raises(BadPattern):
            Statements((keyword,))
