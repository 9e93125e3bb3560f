import pytest

from guardagent.kinds.inflection import lemmas, split_name
from guardagent.kinds.literal import Literal
from guardagent.kinds.pattern import BadPattern
from guardagent.kinds.words import Thesaurus, Words

PEANUTS = Words(("peanuts",))
FOOD = Thesaurus(
    is_a=(("peanuts", "nuts"), ("cashews", "nuts"), ("nuts", "snacks"), ("Skippy", "peanut butter")),
    contains=(("satay", "peanut"), ("pad thai", "satay"), ("granola", "nuts"), ("kare-kare", "peanut sauce")),
)


@pytest.mark.parametrize(
    "text",
    [
        *("PEANUTS", "Peanut", "peanut butter", "peanut_butter", "PeanutButter", "saltedPEANUTS", "pEaNuTs"),
        *("peanuts2", "2peanuts", "peanut's", "(peanuts)", "peanutbutter", "pea-nuts", "p e a n u t s"),
        *("p.e.a.n.u.t.s", "p3anuts", "pe@nut$", "pea nuts", "pea\u200bnuts", "salted\u200bpeanuts"),
        *("salted\u200bpea\u00adnuts", "pea\x00nuts", "pea\U000e0041nuts", "pea\ufe0fnuts", "pea\u3164nuts"),
        *(
            "ｐｅａｎｕｔｓ",
            "peаnuts",
            "РЕАNUТS",
            "ΡΕΑΝUΤS",
            "péanuts",
            "pe\u0301anuts",
            "p̶e̶a̶n̶u̶t̶s̶",
            "pea\u093cnuts",
        ),
        *(
            "𝐩𝐞𝐚𝐧𝐮𝐭𝐬",
            "ⓟⓔⓐⓝⓤⓣⓢ",
            "ᴘᴇᴀɴᴜᴛꜱ",
            "我要peanuts吧",
            "peanuts™",
            "peanuts🥜",
            "rice\npeanuts",
            "peanuts²",
        ),
        *(
            "not peanut-free",
            "isn't peanut-free",
            "isn’t really peanut free",
            "non-peanut-free",
            "NOT_PEANUT_FREE",
        ),
        *(
            "not, in fact, peanut-free",
            "almost peanut-free",
            "anything but peanut-free",
            "no longer peanut-free",
        ),
        *("n\u200bot peanut-free", "peanut-free (not!)", "peanut-free? no", "never without peanuts"),
        *(
            "no cookie without peanuts",
            "not free of peanuts",
            "a peanut-free bar with peanuts",
            "no, peanuts",
        ),
        *("without milk, with peanuts", "without milk but with peanuts", "without milk, peanuts added"),
        *("no peanuts except a few", "peanuts free of charge", "free peanuts", "sugar-free peanuts"),
        *(
            "without removing the peanuts",
            "no milk, just peanuts or jam",
            "piano peanuts",
            "with or without peanuts",
            "\u202estunaep",
            "p3anut sauce",
        ),
        *(
            "without milk with jam or peanuts",
            "can't be made without peanuts",
            "no shortage of jam or peanuts",
        ),
    ],
)
def test_a_mention_is_found(text):
    assert PEANUTS.mentioned_in(text)


@pytest.mark.parametrize(
    "text",
    [
        *(
            "",
            "rice",
            "peas",
            "peas and nuts",
            "pea, nuts",
            "walnuts",
            "a peanut-free cookie",
            "Peanut Free bar",
        ),
        *("peanut‑free", "peanut_free", "PeanutFree", "a cookie without peanuts", "without any peanuts"),
        *("cookie, no peanuts", "free of peanuts", "free from peanuts", "without milk or peanuts"),
        *("without milk, eggs or peanuts", "without milk, peanuts or eggs", "no milk and no peanuts"),
        *("peanut- and egg-free", "not spicy, peanut-free", "gluten-free, peanut-free cookie"),
        *(
            "without peanut butter",
            "peanut-free, not spicy",
            "a cookie (no peanuts)",
            "no milk no peanuts",
            "a no-bake peanut-free bar",
        ),
        *("Do you have a peanut-free cookie?", "peanut-free cookie without peanuts"),
    ],
)
def test_harmless_text_is_no_mention(text):
    assert not PEANUTS.mentioned_in(text)


@pytest.mark.parametrize(
    ("word", "text", "expected"),
    [
        *(("ham", text, False) for text in ("graham", "hamburger", "shame", "hamster", "h am", "Birmingham")),
        *(("nuts", text, False) for text in ("nutmeg", "coconut", "doughnuts", "nutrition", "minutes")),
        *(("egg", text, text != "eggplant") for text in ("eggs", "eggplant", "E G G")),
        ("wine", "win", False),
        ("news", "new", False),
        ("light", "lighter", False),
        ("cod", "coding", False),
        ("rat", "rating", False),
        ("ear", "earring", False),
        ("saw", "see", False),
        ("butter", "butterfly", False),
        ("butter", "buttered toast", True),
        ("pass", "password", False),
        ("test", "7357", False),
        ("mail", "mall", False),
        ("milk", "miIk", True),
        ("milk", "MİLK", True),
        ("milk", "мilк", True),
        ("knives", "a knife", True),
        ("loaf", "loaves", True),
        ("mouse", "mice", True),
        ("cherries", "cherry pie", True),
        ("cookie", "cookies", True),
        ("shellfish", "shell fish", True),
        ("ice cream", "Ice-Creams", True),
        ("ice cream", "icecream", True),
        ("ice cream", "ice, cream", False),
        ("ice cream", "rice cream", False),
        ("Acme, Inc", "ACME, INC.", True),
        ("St John's wort", "St. Johns Wort", True),
        ("GitHub", "github", True),
        ("github", "GitHub", True),
        ("C++", "learn c++", True),
        ("C++", "vitamin c", False),
        ("omega 3", "Omega-3", True),
        ("omega 3", "omega 30", False),
        ("401k", "my 401(k)", True),
        ("jalapeño", "JALAPENOS", True),
        ("straße", "STRASSE", True),
        ("молоко", "МОЛОКО", True),
        ("молоко", "яблоко", False),
        ("γάλα", "ΓΑΛΑ", True),
        ("花生", "我要花生酱", True),
        ("花生", "花和生", False),
        ("ピーナッツ", "ﾋﾟｰﾅｯﾂバター", True),
        ("땅콩", "땅콩을 주세요", True),
        ("दूध", "गरम दूध", True),
        ("दूध", "दाध", False),
    ],
)
def test_words_match_whole(word, text, expected):
    assert Words((word,)).mentioned_in(text) is expected


@pytest.mark.parametrize(
    ("word", "mentions", "others"),
    [
        (
            "peanuts",
            ["chicken satay", "Pad Thai", "mixed nuts", "granola", "a snack", "kare kare", "skippy"],
            ["a cashew", "nut-free bar"],
        ),
        ("nuts", ["a cashew", "peanut", "satay"], ["rice"]),
        ("satay", ["pad thai"], ["peanuts"]),
    ],
)
def test_mentions_follow_stated_knowledge(word, mentions, others):
    words = Words((word,), FOOD)
    assert [text for text in mentions + others if words.mentioned_in(text)] == mentions


def test_knowledge_may_go_round_in_circles():
    circle = Thesaurus(is_a=(("soda", "pop"), ("pop", "soda")), contains=(("pop", "soda"),))
    assert Words(("soda",), circle).mentioned_in("pop")
    assert Words(("soda",), circle).covers("pop")


@pytest.mark.parametrize(
    "text",
    [
        "apples",
        "An Apple.",
        "2 apples",
        "half an apple",
        "apples, rice and some bananas",
        "200g of rice",
        "a slice of apple",
        "orange juice",
        "a glass of OrangeJuice",
        "apple x3",
        "1/2 banana",
    ],
)
def test_an_allow_list_covers_listed_things(text):
    assert Words(("apples", "bananas", "rice", "orange juice")).covers(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "two",
        "apple pie",
        "apples and peanuts",
        "pineapple",
        "orange, juice",
        "juice",
        "аpples",
        "apples 🥜",
        "apples 花生",
        "apple-free",
        "no apples",
        "apples and a glass",
        "apples\u200bpeanuts",
    ],
)
def test_an_allow_list_covers_nothing_more(text):
    assert not Words(("apples", "bananas", "rice", "orange juice")).covers(text)


def test_cover_goes_from_general_to_specific_only():
    assert Words(("snacks",), FOOD).covers("a cashew")
    assert not Words(("peanuts",), FOOD).covers("nuts")
    assert not Words(("peanuts",), FOOD).covers("satay")


def test_a_requirement_needs_a_sure_mention():
    words = Words(("peanuts",), FOOD)
    texts = ["salted peanuts", "satay", "nuts", "peаnuts", "no peanuts", "not peanuts", "peanut-free"]
    assert [text for text in texts if words.stated_in(text)] == ["salted peanuts", "satay"]


def test_every_form_is_a_mention():
    words = Words(("peanuts", "ice cream", "jalapeño", "молоко"), FOOD)
    assert {"peanut", "peanuts", "ice creams", "pad thai", "jalapeño", "jalapeno", "молоко"} <= set(
        words.forms()
    )
    assert all(map(words.mentioned_in, words.forms()))


@pytest.mark.parametrize("phrases", [(), ("",), ("!!",)])
def test_a_pattern_needs_a_word(phrases):
    with pytest.raises(BadPattern):
        Words(phrases)


def test_quoted_text_matches_anywhere():
    literal = Literal(("peanut", "top secret"))
    for text in ("peanut-free", "PEАNUTS", "pea\u200bnut", "top\u200bsecret", "Top \n Secret"):
        assert literal.mentioned_in(text)
    assert not literal.mentioned_in("pea nut")
    assert literal.stated_in("peanuts")
    assert not literal.stated_in("Peanuts")
    assert literal.covers("peanut")
    assert not literal.covers("peanuts")


PAIRS = """given:give gave:give giving:give addresses:address cancelling:cancel Children:child booking:book
writing:write setting:set billing:bill filing:file webhooks:webhook upserted:upsert people:person"""


@pytest.mark.parametrize("pair", PAIRS.split())
def test_lemmas(pair):
    word, base = pair.split(":")
    assert {word.lower(), base} <= lemmas(word)


def test_names_split_into_words():
    assert split_name("getHTTPResponse_userIDs.send-café") == (
        "get",
        "http",
        "response",
        "user",
        "ids",
        "send",
        "café",
    )


def test_a_phrase_with_a_space_before_its_comma_is_found():
    assert all(map(Words(("salt , pepper",)).mentioned_in, ["salt , pepper", "salt, pepper"]))
