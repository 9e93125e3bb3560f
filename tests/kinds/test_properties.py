"""What holds for every kind, on any text."""

import pickle
from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from guardagent.kinds.email import Addresses
from guardagent.kinds.keys import canonical_key
from guardagent.kinds.literal import Literal
from guardagent.kinds.path import Paths
from guardagent.kinds.pattern import BadPattern, Unreadable
from guardagent.kinds.secrets import Secrets
from guardagent.kinds.shell import Commands, ShellWords, syntax
from guardagent.kinds.sql import Statements, Tables, reading
from guardagent.kinds.url import Hosts
from guardagent.kinds.words import Thesaurus, Words

PATHS = Paths((".env", "src/**/*.py"), "/nowhere")
PATTERNS = [
    Words(("Nuts", "ice cream"), Thesaurus(is_a=(("peanuts", "nuts"),))),
    Literal(("a b", "nut")),
    Secrets(),
    Commands(("rm -rf /*", "curl | sh", "--no-verify")),
    PATHS,
    ShellWords(PATHS),
    Statements(("DROP", "DELETE without WHERE")),
    Tables(("t", "a.*")),
    Addresses(("example.com", "a@*.example.org")),
    Hosts(("example.com", "http://", "example.net/a%3Fb")),
]
WORDS = "peanut free ice cream rm -rf curl sh .env src/ a.py DROP DELETE FROM t a example.com http:// <<E E"
PIECES = [*WORDS.split(), *" \n\\'\"`$(){}[]|&;<>*#@:/.,-=\x00\u200bé花"]
TEXTS = st.lists(st.sampled_from(PIECES) | st.just(" "), max_size=12).map("".join)


@pytest.mark.parametrize("pattern", PATTERNS, ids=lambda pattern: type(pattern).__name__)
@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(text=TEXTS)
@example(text="--no-verify")
@example(text="echo --no-verify")
@example(text="ls /****")
@example(text="ice, cream")
@example(text="peanut\udce2free")
@example(text="b@e.xn--bhe\udc91mp")
def test_what_is_stated_is_mentioned_in_some_alternative(pattern, text):
    with suppress(Unreadable):
        is_mentioned = pattern.mentioned_in(text)
        assert is_mentioned == any(alternative.mentioned_in(text) for alternative in pattern.alternatives())
        assert is_mentioned or not pattern.stated_in(text)
        assert isinstance(pattern.covers(text), bool)


@pytest.mark.parametrize("pattern", PATTERNS, ids=lambda pattern: type(pattern).__name__)
def test_a_pattern_is_a_value_with_samples(pattern):
    assert pattern.samples()
    assert all(pattern.mentioned_in(sample) and pattern.covers(sample) for sample in pattern.samples())
    assert {pattern} == {pickle.loads(pickle.dumps(pattern))}


def test_alternatives_do_not_depend_on_spelling():
    assert set(Words(("Peanuts", "milk")).alternatives()) == set(Words(("milk", "peanut")).alternatives())


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(text=TEXTS, kind=st.sampled_from(["text", "path", "email", "url"]))
def test_every_text_has_a_key(text, kind):
    assert isinstance(canonical_key(text, kind, "/nowhere"), str)


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        (Words, "ʡ"),
        (Statements, "SELECT 1"),
        (Addresses, '"a"@example.com'),
        (Addresses, "a。@example.com"),
        (Addresses, "1p*.2*.2.."),
        (Hosts, "example.com:0"),
        (Hosts, "example.com/?a=*"),
    ],
)
def test_a_pattern_that_could_never_match_is_refused(kind, text):
    with pytest.raises(BadPattern):
        kind((text,))


@pytest.mark.parametrize(
    ("pattern", "text"),
    [
        (Statements(("DROP",)), "SELECT * FROM a" + " JOIN a" * 60),
        (Statements(("DROP",)), "SELECT 1" + ",1" * 1_000_000),
        (Statements(("DROP",)), "SELECT `a`" + ",1" * 250_000),
        (Statements(("DROP",)), "SELECT a" + ".f(1, 2)" * 2000),
        (Commands(("rm",)), "a;" * 2_000_000),
        (ShellWords(PATHS), "cd a; cd b; cd c; cd d; cd e; ls " + " ".join(map(str, range(20_000)))),
        (Words(("nuts",)), "\ufdfa" * 1_000_000),
        (Commands(("rm",)), "a|" * 100_000),
        (Commands(("rm",)), "nohup " + "--a b " * 5000),
        (Commands(("rm",)), "echo" + " {a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}" * 200),
    ],
    ids=[
        "joins",
        "tokens",
        "dialects",
        "chained calls",
        "commands",
        "paths",
        "ligatures",
        "pipeline",
        "wrapper options",
        "braces",
    ],
)
def test_text_that_would_take_too_long_is_refused(pattern, text):
    with pytest.raises(Unreadable):
        pattern.mentioned_in(text)


@pytest.mark.parametrize(
    "text",
    ["a;" * 300, "bash -c '{0}'; eval '{0}'".format("a;" * 150), 'ls "' + "\\a" * 999 + '"'],
    ids=range(3),
)
def test_one_allowance_covers_a_command_line_and_all_that_is_in_it(monkeypatch, text):
    monkeypatch.setattr(syntax, "_MOST_NODES", 1000)
    with pytest.raises(Unreadable, match="too many"):
        Commands(("rm",)).mentioned_in(text)


def test_the_shell_parser_is_not_left_to_scan_again_and_again():
    with pytest.raises(Unreadable, match="tangled"):
        Commands(("rm",)).mentioned_in("ls " + "a)" * 100_000)


def test_words_behind_a_quote_in_a_comment_are_counted(monkeypatch):
    monkeypatch.setattr(reading, "_MOST_TOKENS", 100)
    with pytest.raises(Unreadable, match="words and marks"):
        Statements(("DROP",)).mentioned_in("SELECT 1 /*'*/" + ",1" * 100 + "/*'*/")


def test_the_shell_parser_starts_afresh_after_giving_up(monkeypatch):
    monkeypatch.setattr(syntax, "_MOST_REPORTS", 1)
    with pytest.raises(Unreadable, match="too many"):
        Commands(("rm",)).mentioned_in("ls; " * 1000)
    assert Commands(("rm",)).mentioned_in("'rm' afresh")
