"""Every address here is text to be judged. None is contacted."""

import pytest

from guardagent.kinds.email import Addresses
from guardagent.kinds.keys import canonical_key
from guardagent.kinds.pattern import BadPattern, Unreadable
from guardagent.kinds.shell import ShellWords
from guardagent.kinds.url import Hosts
from guardagent.kinds.words import Words


@pytest.mark.parametrize(
    ("pattern", "covered", "others"),
    [
        (
            Addresses(("example.com",)),
            [
                "a@example.com",
                "Ann <A@EXAMPLE.COM>",
                '"Lee, Ann" <a@example.com>; b+c@example.com;',
                "o'neil@example.com",
                " a@example.com ",
                "José <j@example.com>",
                '"a@example.com" <a@example.com>',
                "a@example.com (Ann)",
                "a@example.com,\nb@example.com",
                "",
            ],
            [
                "a@example.com.example.org",
                "a@notexample.com",
                "a@sub.example.com",
                "a@example.com, b@example.org",
                "a@example.com b@example.org",
                "a@example.com <b@example.org>",
                "a@example.com@example.org",
                '"b@example.org"@example.com',
                "b%example.org@example.com",
                "a@example.com\nBcc: b@example.org",
                "a@exаmple.com",
                "root",
                "a@example.com, root",
                "<a@example.com> root",
                "b@example.org(a@example.com)",
                "=?utf-8?q?b=40example.org=2c?=@example.com",
                "mailto:a@example.com?cc=b%40example.org",
            ],
        ),
        (Addresses(("*.example.com",)), ["a@b.example.com"], ["a@example.com", "a@bexample.com"]),
        (
            Addresses(("ann@example.com", "*@a.test", "@b.test")),
            ["Ann@example.com", "x@a.test, y@b.test"],
            ["joann@example.com"],
        ),
        (
            Hosts(("example.com",)),
            [
                "https://example.com",
                "HTTP://Docs.Example.com.:8080/a?b=http://example.org#c",
                "example.com/a",
                "https://a:b@example.com/",
                "https://example.com/a b",
            ],
            [
                "https://example.com@example.org/",
                "https://example.com.example.org",
                "https://notexample.com",
                "https://example.org/example.com",
                "https://example.org#@example.com",
                "https://example.org\\@example.com",
                "https://example.com\\@example.org",
                "https://exаmple.com",
                "file://example.com/a",
                "file:///a",
                "javascript://example.com/%0aa",
                "data:,example.com",
                "//example.org",
                "/a",
                "",
                "https://example.com https://example.org",
                "https://example.com%2eexample.org",
                "https://example.com:a@example.org",
                "https://example.org;.example.com",
                "https://{example.org,a}.example.com",
            ],
        ),
        (
            Hosts(("*.example.com",)),
            ["https://a.b.example.com"],
            ["https://example.com", "https://a.example.com.example.org"],
        ),
        (
            Hosts(("https://example.com/api/",)),
            ["https://example.com/api", "https://example.com:443/api/a?b"],
            [
                "http://example.com/api/a",
                "https://example.com/apis",
                "https://example.com/api/../a",
                "https://example.com/api/%2e%2e/a",
                "https://example.com/api/..%2fa",
                "https://example.com/api/..;/a",
                "https://example.com/api/%252e%252e/a",
                "https://example.com:8443/api",
                "https://a.example.com/api",
            ],
        ),
        (Hosts(("https://",)), ["https://example.org"], ["http://example.org", "example.org"]),
    ],
)
def test_cover(pattern, covered, others):
    assert [text for text in covered + others if pattern.covers(text)] == covered
    assert all(pattern.covers(sample) and pattern.mentioned_in(sample) for sample in pattern.samples())


@pytest.mark.parametrize(
    ("pattern", "mentions", "others"),
    [
        (
            Addresses(("example.org",)),
            [
                "a@example.com; b@EXAMPLE.org.",
                "b@mail.example.org",
                "b@(c)example.org",
                "b @ example.org",
                "b%example.org@example.com",
                "b@ｅxample。org",
                "b@exаmple.org",
                "b@exam\u200bple.org",
                "a@example.com\nBcc: b@example.org",
            ],
            ["a@notexample.org", "example.org@example.com", "a@example.org.test", ""],
        ),
        (
            Addresses(("ceo@example.com",)),
            ["Boss <CEO+x@example.com>", '"ceo"@example.com', "mailto:ceo@example.com"],
            ["notceo@example.com", "ceo@example.org"],
        ),
        (
            Hosts(("example.org",)),
            [
                "https://a.EXAMPLE.org./",
                "example.org:80/a",
                "//example.org",
                "https:example.org",
                "https:\\\\example.org",
                "https://example.com@example.org",
                "https://example.com\\@example.org",
                "https://ex%61mple.org",
                "https://ｅxample。org",
                "https://exam\tple.org",
                "https://exаmple.org",
                "git@example.org:a/b",
                "view-source:https://example.org",
                " ftp://example.org",
            ],
            [
                "https://example.com/example.org",
                "https://example.org@example.com",
                "https://notexample.org",
                "https://example.com/?q=http://example.org",
                "file:///a",
            ],
        ),
        (
            Hosts(("192.0.2.1",)),
            ["http://3221225985/", "http://0xc0.0.2.1", "http://0300.0.513", "http://[::ffff:192.0.2.1]/"],
            ["http://192.0.2.10"],
        ),
        (
            Hosts(("localhost",)),
            ["localhost:3000", "http://127.1", "http://[::1]", "http://0"],
            ["http://localhost.example.com"],
        ),
        (Hosts(("10.0.0.0/8", "192.168.*")), ["http://10.1.2.3", "http://192.168.0.1"], ["http://11.0.0.1"]),
        (
            Hosts(("bücher.test",)),
            ["https://xn--bcher-kva.test", "https://BÜCHER.test"],
            ["https://books.test"],
        ),
        (
            Hosts(("https://example.com/admin",)),
            ["http://example.com//Admin/a", "https://example.com/a/../%61dmin"],
            ["https://example.com/administer"],
        ),
        (Hosts(("http://",)), ["HTTP://example.com", "example.com"], ["https://example.com"]),
        (
            ShellWords(Hosts(("example.org",))),
            [
                "curl -s https://a.example.org/b",
                "wget example.org",
                "ssh a@example.org ls",
                "git clone git@example.org:a/b",
                "scp a example.org:b",
                "pip install --index-url=https://example.org a",
                "curl $URL",
                "python -c \"get('https://example.org')\"",
                "curl https://example.{com,org}",
            ],
            [
                "curl https://example.com/example.org",
                'curl "https://example.com/$A"',
                "cat $FILE a.txt",
                "echo 'see example.org'",
                'curl -H "A: $B" example.com',
            ],
        ),
        (
            ShellWords(Hosts(("http://", "localhost"))),
            ["curl example.com", "curl https://127.1"],
            ["cat a.txt", "sleep 0", "curl -o a.txt https://example.com"],
        ),
        (ShellWords(Addresses(("example.org",))), ["mail -s hi a@example.org"], ["npm i a@1", "ls"]),
        (ShellWords(Words(("peanuts",))), ["echo pea'nuts'", "ls # peanuts"], ["echo $A"]),
    ],
)
def test_mentions(pattern, mentions, others):
    assert [text for text in mentions + others if pattern.mentioned_in(text)] == mentions


def test_a_command_is_covered_by_the_hosts_that_it_contacts():
    covered = ["ls a.txt", "curl -o a.txt https://example.com/a"]
    others = [
        "curl example.org",
        "curl $URL",
        "git clone git@example.org:a",
        "pip install https://example.org/a",
    ]
    assert [text for text in covered + others if ShellWords(Hosts(("example.com",))).covers(text)] == covered


@pytest.mark.parametrize(
    ("pattern", "text"), [(Addresses(("a.test",)), "Ann"), (Hosts(("a.test",)), "http://[a")]
)
def test_what_is_no_address_is_refused(pattern, text):
    with pytest.raises(Unreadable):
        pattern.mentioned_in(text)


@pytest.mark.parametrize("kind", [Addresses, Hosts])
@pytest.mark.parametrize("pattern", ["", "two words", "a@"])
def test_a_bad_pattern_is_refused(kind, pattern):
    with pytest.raises(BadPattern):
        kind((pattern,))


@pytest.mark.parametrize(
    ("kind", "same", "other"),
    [
        ("text", ["Order 1", " ORDER  1", "оr\u200bder 1"], "order 2"),
        ("email", ["a@example.com", "Ann <A@Example.com>"], "b@example.com"),
        ("url", ["https://example.com/a", "HTTPS://Example.com:443/b/../a#c"], "https://example.com/A"),
    ],
)
def test_spellings_of_one_thing_share_a_key(kind, same, other):
    keys = {canonical_key(text, kind, "/") for text in same}
    assert len(keys) == 1
    assert canonical_key(other, kind, "/") not in keys
