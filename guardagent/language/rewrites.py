"""Questions about a sentence as a whole: one that does not parse, a remark, or a pronoun with no noun."""

from collections.abc import Iterator, Sequence

from guardagent.language import lexicon, titles
from guardagent.language import norms as n
from guardagent.language.asides import Segment
from guardagent.language.doubts import Doubt, Edit, comment
from guardagent.language.form.events import is_pronoun
from guardagent.language.parse import stumbling_block
from guardagent.language.tokens import Token, Tokens, written
from guardagent.language.vocabulary import Vocabulary


def set_aside(tokens: Sequence[Token], marks: Tokens = ()) -> Edit:
    whole = tuple(sorted((*marks, *tokens), key=lambda each: each.place))
    return Edit(f"'{written(tokens)}' is no rule: set it aside", replaces=whole, by=comment(written(tokens)))


def colon_in(tokens: Tokens) -> int:
    return next((at for at, token in enumerate(tokens[:-1]) if token.word == ":"), 0)


def of_a_remark(segment: Segment, stray: Token | None, doubts: Sequence[Doubt]) -> Doubt:
    text = written(segment.tokens)
    could_forbid = titles.mentions(segment.tokens, lexicon.words("outline.prohibiting", "outline.binding"))
    edits = [edit for doubt in doubts for edit in doubt.edits]
    edits.insert(min(2, len(edits)) if could_forbid else 0, set_aside(segment.tokens, segment.marks))
    message = f"'{text}' could be a rule, or only a remark" + (
        f" (it has '{stray.text}')" if stray and segment.mark != "clause" else ""
    )
    return Doubt(
        message,
        segment.tokens,
        tuple(dict.fromkeys(edits)),
        "if it is a rule, write it as a sentence of its own",
    )


def of_the_unreadable(tokens: Tokens, vocabulary: Vocabulary) -> Doubt:
    hints = {word: hint for listed, hint in lexicon.entry("hints").items() for word in listed.split()}
    at, edits = stumbling_block(tokens, "sentence"), of_the_whole(tokens, vocabulary).edits
    known = next((token for token in tokens if token.word in hints), None)
    if at >= len(tokens) and known is None:
        return Doubt(f"'{written(tokens)}' forbids no call as it stands", tokens, edits)
    token = known or tokens[at]
    if token.kind == "MARK" and any(map(str.isdigit, token.text)):
        return Doubt(
            f"'{token.text}' could be several numbers", (token,), hint="write it as 1234.50 or 1,234.50"
        )
    return Doubt(f"cannot read '{token.text}' here", (token,), edits, hints.get(token.word, ""))


def of_the_whole(tokens: Tokens, vocabulary: Vocabulary) -> Doubt:
    return Doubt("", tokens, tuple(_shorter(tokens)))


def _shorter(tokens: Tokens) -> Iterator[Edit]:
    """The sentence less a clause that may be only a remark."""
    said = [token.word for token in tokens]
    for at in (at for at, word in enumerate(said[:-1]) if word == "," and at):
        is_a_clause = said[at + 1] in lexicon.words("asides.subjects", "asides.glosses") or titles.mentions(
            tokens[at + 2 :], ("is", "are")
        )
        if is_a_clause and not titles.mentions(
            tokens[at:], lexicon.words("outline.binding", "outline.prohibiting")
        ):
            yield set_aside(tokens[at + 1 :], tokens[at : at + 1])
    if not titles.opens_prohibition(tokens) and not titles.mentions(tokens, ("only", "must")):
        yield set_aside(tokens)


def of_pronouns(norms: Sequence[n.Norm], tokens: Tokens, beside: Sequence[Token]) -> list[Doubt]:
    """An "it" that the sentence gives no noun for would otherwise stand for anything."""
    for event in (event for norm in norms for event in norm.events if is_pronoun(event.objects)):
        assert event.objects is not None
        pronoun = event.objects.members[0].tokens[:1]
        edits = [
            Edit(f"It is {written(noun)}", replaces=pronoun, by=written(noun))
            for noun in _subjects((*beside, *tokens), pronoun[0])
        ]
        return [
            Doubt(
                f"it is not clear what '{pronoun[0].text}' is",
                pronoun,
                (*edits, Edit("It is anything", replaces=pronoun, by="anything")),
            )
        ]
    return []


def _subjects(tokens: Sequence[Token], pronoun: Token) -> Iterator[Sequence[Token]]:
    earlier = [token for token in tokens if token.place < pronoun.place and token.kind != "COMMENT"]
    verb = next((at for at, token in enumerate(earlier) if token.word in ("is", "are", "has", "have")), 0)
    if verb:
        yield earlier[:verb]
    yield from ([token] for token in earlier if token.kind in ("CODE", "RAW", "QUOTE"))
