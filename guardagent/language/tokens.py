"""Splits a line of a policy into tokens that remember where they stood."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache
from itertools import groupby

from text_to_num import text2num

from guardagent.acts.lemmas import Lemmas, lemmas_of
from guardagent.language import lexicon
from guardagent.logic.rule import Span


@dataclass(frozen=True, slots=True, eq=False)
class Token:
    kind: str  # WORD, CODE, QUOTE, RAW, LABEL, NUMBER, DATE, CLOCK, COMMENT or MARK
    text: str  # as written, without quotation marks
    word: str  # what the grammar matches: lower case, contractions spelled out; empty for literals
    span: Span
    line: str
    number: Decimal | None = None
    unit: str = ""  # "money" or "percent"

    @property
    def place(self) -> tuple[int, int]:
        """A word that a token implies stands where the token does."""
        return self.span.line, self.span.column


Tokens = tuple[Token, ...]

MAX_NESTING = 64
LITERALS = ("CODE", "QUOTE", "RAW")
_END = r"(?=[.,;:!?)\]]{0,9}(?:\s|$|[—–]))"
_MONTHS = "|".join(lexicon.entry("months").split())
_TOKEN = re.compile(
    rf"""
    (?P<COMMENT><!--.*?-->)
  | (?P<ticks>`{{1,8}})(?P<CODE>.+?)(?P=ticks)(?!`)
  | "(?P<QUOTE>[^"]*)" | [“„](?P<QUOTE_>[^”“]*)[”“] | (?<![\w`"”)])['‘](?P<QUOTE__>[^'’]+)['’](?!\w)
  | \[(?P<LABEL>[^\[\]]*)\](?!\()
  | (?P<DATE>\d{{4}}-\d\d-\d\d(?:[T\ ]\d\d:\d\d(?::\d\d)?(?:Z|[+-]\d\d:\d\d)?)?)
  | (?P<DATE_>(?:\d\d?(?:st|nd|rd|th)?\ (?:{_MONTHS})|(?:{_MONTHS})\ \d\d?(?:st|nd|rd|th)?,?)\ \d{{4}}\b)
  | (?P<CLOCK>\d\d?(?::\d\d)?\ ?[aApP][mM]\b|\d\d?:\d\d\b)
  | (?P<NUMBER>[$€£¥]\d+(?:\.\d\d?)?(?i:m|mm|b|bn)\b|-?[$€£¥]?-?(?:\d+(?:[.,]\d+)*|\.\d+)(?:%|[kK](?!\w))?)
    (?:(?=(?:mg|mcg|ml|kg|[kKMG]B)\b)|(?![\w/@-]|\.\w))
  | (?P<WORD>(?i:e\.g\.|and/or\b|off\ limits\b|(?<=is\ )read\ only\b|(?<=are\ )read\ only\b
    |no\ one\b|any\ more(?=[.,;]|$)|feel\ free\ to\b|by\ hand\b|w/o\b)|(?<=[\d%kKmM])\+(?=[\s.,;)]|$))
  | (?P<RAW>(?:--?[^\W\d]|[~*.\#@]*/|\.\w|\*\.|[\#@]\w|\$[^\W\d]|\w[\w+-]{{0,200}}(?:[/@\\]|[.:=][\w/*\\])
    |/(?=[\s,]|$)(?<=[a-z]\ /)(?![^.]*\d))
    [^\s,;()—–`"]{{0,2000}}?{_END})
  | (?P<RAW_><[@\#!][\w|-]{{1,100}}>|\w[\w-]{{0,200}}-(?=[.,;:)]|\s(?!\s*(?:and|or)\s\w+-\w)|$)
    |[a-z]{{1,20}}:(?=[,.]|\s(?:or|and)\s)|(?<=\s):\w[\w-]*:?|(?<=SELECT)\ \*)
  | (?P<WORD_>\w+(?:-\w+)*(?:['’](?:t|re|ve|ll|m)\b)?)
  | (?P<MARK>['’]s\b|(?<=s)['’]|[<>!=]=|--|\S)
    """,
    re.VERBOSE,
)
_EMPHASIS = re.compile(
    r"(`{1,8}).+?\1|\"[^\"]*\"|(?<![\w*/])(\*{1,3}|_{1,2})(?=[^\s*._])(.{1,1000}?)(?<=[^\s/])\2(?![\w*/]|\.\w)",
    re.DOTALL,
)
_NEGATED = re.compile(r"(do|does|did|is|are|was|were|has|have|had|should|must|need)n'?t")
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_SUFFIXES = {"": 1, "k": 10**3, "m": 10**6, "mm": 10**6, "b": 10**9, "bn": 10**9}
_DURATIONS = ("minute", "hour", "day", "week", "month", "year")
_HALVED = (["an", "hour"], ["a", "day"])
_CLITICS = {"re": "are", "ve": "have", "ll": "will", "m": "am"}
_GROUPED_NUMBER = re.compile(r"(\d+|\d{1,3}(,\d{3})+|)(\.\d+)?")


def without_emphasis(text: str) -> str:
    """The text with invisible characters in place of its paired emphasis marks, so that columns stay put."""

    def hidden(match: re.Match[str]) -> str:
        blank = "\u200b" * len(match[2] or "")
        return blank + without_emphasis(match[3]) + blank if blank else match[0]

    return _EMPHASIS.sub(hidden, text)


def tokenize(text: str, path: str, number: int, line: str, offset: int = 0) -> list[Token]:
    """The tokens of `text`, which stands at column `offset` of `line`."""
    tokens: list[Token] = []
    # Invisible characters inside a word would split it in two.
    kept = [at for at, character in enumerate(text) if unicodedata.category(character) not in ("Cf", "Mn")]
    visible = text if len(kept) == len(text) else "".join(text[at] for at in kept)
    for match in _TOKEN.finditer(visible):
        kind = (match.lastgroup or "").rstrip("_")
        start, end = kept[match.start()], kept[match.end() - 1] + 1
        span = Span(path, number, offset + start, end - start)
        if match.group() in ("US", "IT") and not text.isupper():  # names, not pronouns
            tokens.append(Token("RAW", match.group(), "", span, line))
        elif match.group() in ("To", "From") and tokens and tokens[-1].word == "the":  # of an email
            tokens.append(Token("CODE", match.group().lower(), "", span, line))
        elif kind == "LABEL" and _is_text_in_brackets(tokens):
            tokens.append(Token("QUOTE", match.group(), "", span, line))
        elif kind in ("WORD", "MARK"):
            tokens.extend(_words(Token(kind, match.group(), "", span, line), tokens))
        elif match.lastgroup == "DATE_":
            tokens.append(Token(kind, _iso_date(match.group()), "", span, line))
        elif kind == "NUMBER":
            tokens.append(_number(Token(kind, match.group(), "", span, line)))
        else:
            first, last = match.span(match.lastgroup or 0)
            inner = text[kept[first - 1] + 1 : kept[last]] if match.start() < first else match.group()
            tokens.append(Token(kind, inner.strip() if kind == "CODE" else inner, "", span, line))
    return list(_with_number_words(tokens if text.isupper() else list(_with_capitals_joined(tokens))))


def _iso_date(text: str) -> str:
    day, year = re.findall(r"\d+", text)
    month = next(at for at, name in enumerate(_MONTHS.split("|"), 1) if name in text)
    return f"{year}-{month:02}-{day:0>2}"


def _is_text_in_brackets(earlier: Sequence[Token]) -> bool:
    """A label opens its sentence or follows "despite"."""
    return (
        bool(earlier)
        and earlier[-1].kind == "WORD"
        and not any(each.word in lexicon.words("citing") for each in earlier)
    )


def _with_capitals_joined(tokens: Sequence[Token]) -> Iterator[Token]:
    """ "DROP TABLE" is one literal, unless the capitals are only emphasis."""
    for is_capital, group in groupby(
        tokens,
        lambda each: (
            each.text == " *" or (each.kind == "WORD" and each.text.isalpha() and each.text.isupper())
        ),
    ):
        run = list(group)
        is_literal = (
            is_capital
            and len(run) > 1
            and all(lexicon.is_content(each.word) for each in run)
            and run[0].word not in lexicon.words("markers", "outline.labels", "acronyms")
        )
        yield from [merged(run, "RAW")] if is_literal else run


def _words(token: Token, earlier: Sequence[Token]) -> Iterator[Token]:
    word = unicodedata.normalize("NFKC", token.text).lower().replace("’", "'")
    if negated := _NEGATED.fullmatch(word):
        word = f"{negated[1]} not"
    elif word == "'s" and earlier and earlier[-1].word in ("it", "that", "there", "he", "she"):
        word = "is"
    elif word == "+" and token.kind == "WORD":  # "1000+"
        word = "or more"
    elif (clitic := word.partition("'"))[2] in _CLITICS:
        word = f"{clitic[0]} {_CLITICS[clitic[2]]}"
    for part in lexicon.entry("spelled_out").get(word, word).split():
        yield replace(token, word=part, kind="WORD" if part[0].isalnum() else token.kind)


def _number(token: Token) -> Token:
    suffix = "".join(filter(str.isalpha, token.text))
    digits = token.text.removesuffix(suffix).strip("-$€£¥%")
    unit = "percent" if "%" in token.text else "money" if set("$€£¥") & set(token.text) else ""
    if not _GROUPED_NUMBER.fullmatch(digits) or (
        unit == "money" and re.fullmatch(r"[1-9]\d{,2}\.\d{3}", digits)
    ):
        # An address such as 10.0.0.1 is a name. Anything else stays a stray mark, which is refused.
        return replace(token, kind="RAW" if digits.count(".") > 1 and not unit else "MARK")
    value = Decimal(("-" if "-" in token.text else "") + digits.replace(",", ""))
    return replace(token, number=value * _SUFFIXES[suffix.lower()], unit=unit)


@lru_cache(maxsize=4096)
def _spelled_number(words: str) -> int | None:
    if words == "dozen":
        return 12
    try:
        return (
            None if words.endswith(("th", "first", "second", "third", "s", "and")) else text2num(words, "en")
        )
    except ValueError:
        return None


def _with_number_words(tokens: Sequence[Token]) -> Iterator[Token]:
    at = 0
    while at < len(tokens):
        token, end = tokens[at], at + 1
        first = at + (token.word == "a" and at + 1 < len(tokens))
        scale = tokens[first].word in _SCALES
        if (
            (first == at or scale)
            and len(tokens[first].word) > 2
            and _spelled_number(tokens[first].word) is not None
        ):
            for last in range(first + 1, min(len(tokens), first + 12) + 1):
                words = [part.word or "?" for part in tokens[first:last]]
                if (value := _spelled_number(" ".join(words))) is not None:
                    word = words[0] if last - at == 1 else ""
                    token = replace(merged(tokens[at:last], "NUMBER"), word=word, number=Decimal(value))
                    end = last
        elif token.number is not None and end < len(tokens) and tokens[end].word in _SCALES:
            scaled, end = token.number * _SCALES[tokens[end].word], end + 1
            token = replace(merged(tokens[at:end], "NUMBER"), number=scaled, unit=token.unit)
        elif token.word in ("a", "an") and _is_one_stretch(tokens, at):
            token = replace(token, kind="NUMBER", word="", number=Decimal(1))
        elif token.word == "half" and [each.word for each in tokens[end : end + 2]] in _HALVED:
            token, end = replace(merged(tokens[at : at + 2], "NUMBER"), number=Decimal("0.5")), at + 2
        yield token
        at = end


def _is_one_stretch(tokens: Sequence[Token], at: int) -> bool:
    """ "More than an hour" and "a year or less" are lengths of time, where "$5 a day" is a rate."""
    before, _, unit, *after = [each.word for each in tokens[at - 1 : at + 4]] + [""] * 3 if at else [""] * 3
    is_bounded = before in ("than", "least") or (before in ("is", "of", "for") and after[:1] == ["or"])
    return unit in _DURATIONS and is_bounded


def merged(tokens: Sequence[Token], kind: str) -> Token:
    return Token(kind, written(tokens), "", span_of(tokens), tokens[0].line)


def respelled(token: Token, *words: str) -> list[Token]:
    """Words that a sentence implies, standing where `token` does so that a refusal can point there."""
    return [replace(token, kind="WORD", text=word, word=word, number=None) for word in words]


def span_of(tokens: Sequence[Token]) -> Span:
    """The stretch of the first token's line that the tokens take."""
    first = tokens[0].span
    end = max(token.span.column + token.span.length for token in tokens if token.span.line == first.line)
    return replace(first, length=max(1, end - first.column))


def written(tokens: Sequence[Token]) -> str:
    """The tokens as their author wrote them, on one line and without emphasis marks."""
    text = ""
    for before, token in zip((None, *tokens), tokens, strict=False):
        span = token.span
        if before is not None and before.span == span and span.length:
            continue  # the second half of a contraction
        touching = before is not None and (before.span.line, before.span.column + before.span.length) == (
            span.line,
            span.column,
        )
        if before is not None and not touching and before.word != "(" and token.word not in (")", ",", "."):
            text += " "
        text += token.line[span.column : span.column + span.length] or token.text
    return text


def inserted(words: str, beside: Token) -> list[Token]:
    """Words that the layout of a list stands for."""
    span = replace(beside.span, length=0)
    return [
        Token("WORD" if word.isalpha() else "MARK", word, word, span, beside.line) for word in words.split()
    ]


def lemmas_in(tokens: Iterable[Token]) -> Lemmas:
    return tuple(word for token in tokens for word in lemmas_of(_spelling(token)))


def _spelling(token: Token) -> str:
    """As written where that has the capitals of a name, unless it is a contraction."""
    return (
        token.text
        if token.text.lower() == token.word and not token.text.isupper()
        else token.word or token.text
    )
