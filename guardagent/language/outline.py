"""Turns Markdown into sentences. A lead-in or a heading that governs a list is joined to its items."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from guardagent.language import titles
from guardagent.language.doubts import Refusal
from guardagent.language.lexicon import is_content, words
from guardagent.language.tokens import (
    MAX_NESTING,
    Token,
    inserted,
    merged,
    respelled,
    span_of,
    tokenize,
    without_emphasis,
    written,
)
from guardagent.logic.rule import Span

MAX_SENTENCES = 25_000

# Whatever would make the parser swallow text is off: `[cap]: ...` is no link, and an indent is no code.
_MARKDOWN = MarkdownIt("commonmark", {"maxNesting": 4 * MAX_NESTING}).disable(
    ["reference", "code", "html_block", "inline"]
)
_FULL_STOP = re.compile(r"[.!](?:\s|$)|^[ \t]*[-*+] [^.\n]*$", re.MULTILINE)
# In text copied from a web page, the space after "##" or "-" may be one that Markdown does not count.
_SPACE_AFTER_MARK = re.compile(r"^([ \t]*(?:#{1,6}|[-*+]|\d{1,9}[.)]))\u00a0", re.MULTILINE)
_DONTS = re.compile("don['’]?t['’]?s:?", re.IGNORECASE)


@dataclass(frozen=True)
class ExampleBlock:
    """The body of a fenced `example` block. The span is that of its first line."""

    text: str
    span: Span


@dataclass
class Sentence:
    tokens: list[Token]
    span: Span  # of its own words, without a lead-in's
    set_aside: list[str] = field(default_factory=list)
    follows: bool = False  # it is not the first of its paragraph
    titles: tuple[list[Token], ...] = ()  # the headings and labels above it, which were set aside


@dataclass
class _Heading:
    level: int
    tokens: list[Token]
    place: int  # among the sentences
    shown: bool = False


class Document:
    def __init__(self, text: str, path: str, sentences_so_far: int = 0) -> None:
        room = MAX_SENTENCES - sentences_so_far
        self.path = path
        self.lines = lines_of(_SPACE_AFTER_MARK.sub(r"\1 ", text.removeprefix("\ufeff")))
        self.sentences: list[Sentence] = []
        self.examples: list[ExampleBlock] = []
        self.set_aside_titles: list[list[Token]] = []  # all that were set aside
        self.refusals: list[Refusal] = []
        self._headings: list[_Heading] = []
        self._pending: list[str] = []  # set aside, and shown with the next sentence
        if len(_FULL_STOP.findall(text)) > room or len(self.lines) > 8 * room + 1000:
            self.refusals.append(
                Refusal(f"the policy is over the limit of {MAX_SENTENCES:,} sentences", [self._line_token(0)])
            )
            return
        blocks = _MARKDOWN.parse("\n".join(self.lines))
        deep = next((block for block in blocks if block.level > 2 * MAX_NESTING and block.map), None)
        if deep and deep.map:
            message = f"this list is over the limit of {MAX_NESTING} levels of nesting"
            self.refusals.append(Refusal(message, [self._line_token(deep.map[0])]))
            return
        self._read(SyntaxTreeNode(blocks).children, [])
        self._close_headings(0)
        if self.sentences:
            self.sentences[-1].set_aside += self._pending

    def _read(self, blocks: Sequence[SyntaxTreeNode], stem: list[Token]) -> None:
        """Reads blocks whose first sentence completes `stem`."""
        skipped = None
        for block, following in zip(blocks, [*blocks[1:], None], strict=False):
            if block is skipped:
                continue
            try:
                if block.type == "heading":
                    self._heading(block)
                elif block.type == "paragraph":
                    skipped = following if self._paragraph(block, following, stem) else None
                    stem = []
                elif block.type == "fence":
                    self._fence(block)
                elif _is_list(block):
                    for item in block.children:
                        self._read(item.children, stem)
                else:
                    self._read(block.children, stem)
            except Refusal as refusal:
                self.refusals.append(refusal)

    def _heading(self, block: SyntaxTreeNode) -> None:
        level = int(block.tag[1])
        self._close_headings(level)
        tokens = titles.without_decoration([token for part in self._sentences_of(block) for token in part])
        if _DONTS.fullmatch(written(tokens)):
            tokens = respelled(merged(tokens, "WORD"), "never")
        if tokens:
            self._headings.append(_Heading(level, _trimmed(tokens), len(self.sentences)))

    def _close_headings(self, level: int) -> None:
        while self._headings and self._headings[-1].level >= level:
            heading = self._headings.pop()
            if not heading.shown:
                if titles.could_carry_rule(heading.tokens):
                    self.sentences.insert(heading.place, Sentence(heading.tokens, span_of(heading.tokens)))
                else:
                    self._set_aside(heading)

    def _set_aside(self, heading: _Heading) -> None:
        self._pending.append(written(heading.tokens))
        self.set_aside_titles.append(heading.tokens)

    def _paragraph(self, block: SyntaxTreeNode, following: SyntaxTreeNode | None, stem: list[Token]) -> bool:
        """Whether the paragraph took the following block as its list."""
        sentences = self._sentences_of(block)
        if not sentences:
            return False
        if len(sentences) > 1 and not stem and titles.is_run_in_title(sentences[0]):
            self._pending.append(written(sentences.pop(0)))
        spans = [span_of(tokens) for tokens in sentences]
        if stem:
            sentences[0] = _completed(stem, sentences[0])
        if following is not None and _is_list(following) and len(sentences) == 1 and not stem:
            if _DONTS.fullmatch(written(sentences[0])):
                sentences[0] = [
                    *respelled(merged(sentences[0], "WORD"), "never"),
                    *inserted(":", sentences[0][-1]),
                ]
            sentences[0] += inserted(":", sentences[0][-1]) * titles.is_emphasised_title(sentences[0])
        leads_in = following is not None and _has_items(following) and sentences[-1][-1].word == ":"
        for index, tokens in enumerate(sentences[: len(sentences) - leads_in]):
            self._add(tokens, spans[index], follows=index > 0)
        if following is not None and leads_in:
            self._lead_in(sentences[-1][:-1], following)
        return leads_in

    def _lead_in(self, stem: list[Token], items: SyntaxTreeNode) -> None:
        said = {token.word for token in stem}
        if (
            titles.only_announces_prohibitions(stem) and stem[-1].word == "do" and len(stem) > 3
        ):  # "Things you must not do"
            stem = respelled(merged(stem, "WORD"), "never")
        if titles.announces_approval(stem) and _is_list(items):
            has_a_slot = not said.isdisjoint(words("outline.pointers"))
            self._read([items], stem if has_a_slot else [*inserted("these", stem[0]), *stem])
        elif titles.is_title(stem):
            self._headings.append(_Heading(7, stem, len(self.sentences)))
            self._read([items], [])
            self._close_headings(7)
        elif (
            _choice_at(stem) is not None
            or items.type == "fence"
            or not said.isdisjoint(words("outline.whole_list"))
        ):
            self._add(self._joined(stem, items), span_of(stem))
        else:
            self._read([items], stem)

    def _joined(self, stem: list[Token], items: SyntaxTreeNode) -> list[Token]:
        """One sentence from a lead-in and all of its items."""
        parts = list(self._items(items))
        if not parts:
            raise Refusal("this list is empty", stem)
        stated = {part.pop().word for part in parts[:-1] if len(part) > 1 and part[-1].word in ("and", "or")}
        parts = [_trimmed(part) for part in parts]
        at = _choice_at(stem)
        conditional = at is not None or stem[-1].word in ("if", "unless", "when")
        if at is not None:
            stated.add("or" if stem[at].word in words("outline.any") else "and")
        if len(stated) > 1 or (conditional and not stated and len(parts) > 1):
            hint = "end the lead-in with 'any of the following holds:' or 'all of the following hold:'"
            raise Refusal("it is not clear whether any or all of this list is meant", stem, hint)
        body: list[Token] = []
        for part in parts:
            body += inserted(next(iter(stated), "or"), part[0]) if body else []
            body += [*inserted("(", part[0]), *part, *inserted(")", part[-1])] if conditional else part
        if at is None:
            return _filled(stem, body)
        opening = inserted("not (" if stem[at].word == "none" else "(", stem[at])
        at -= 2 * ([token.word for token in stem[max(0, at - 2) : at]] == ["at", "least"])
        return [*stem[:at], *opening, *body, *inserted(")", body[-1])]

    def _items(self, items: SyntaxTreeNode) -> Iterator[list[Token]]:
        if items.type == "fence" and items.map:
            for offset, text in enumerate(items.content.split("\n"), items.map[0] + 1):
                if text.strip():
                    token = self._line_token(offset)
                    yield [Token("CODE", text.strip(), "", token.span, token.line)]
        for item in items.children:
            blocks = item.children
            sentences = self._sentences_of(blocks[0]) if blocks and blocks[0].type == "paragraph" else []
            if len(sentences) == 1 and len(blocks) == 1:
                yield sentences[0]
            elif len(sentences) == 1 and len(blocks) == 2 and _is_list(blocks[1]):
                yield self._joined(_trimmed(sentences[0]), blocks[1])
            else:
                token = self._line_token((item.map or (0,))[0])
                raise Refusal(
                    "an item of this list must be one phrase", [token], "move the rest out of the list"
                )

    def _fence(self, block: SyntaxTreeNode) -> None:
        line = (block.map or (0,))[0]
        if block.info.strip().lower() not in ("example", "examples"):
            hint = "write its content as sentences, or mark it as ```example"
            raise Refusal(
                "a code block could hold a rule, so it is not skipped", [self._line_token(line)], hint
            )
        if self.lines[(block.map or (0, 0))[1] - 1].strip(" \t>")[:3] != block.markup[:3]:
            raise Refusal(
                "this block is never closed", [self._line_token(line)], f"end it with {block.markup}"
            )
        self.examples.append(ExampleBlock(block.content, Span(self.path, line + 2)))

    def _add(self, tokens: list[Token], span: Span, follows: bool = False) -> None:
        """Adds a sentence, under whatever its headings say."""
        tokens, above = _with_list_in_place(_trimmed(tokens)), []
        for heading in reversed(self._headings if not titles.is_a_definition(tokens) else []):
            if titles.is_condition(heading.tokens):
                tokens = _completed([*heading.tokens, *inserted(",", heading.tokens[-1])], tokens)
            elif titles.is_stem(heading.tokens):
                if not follows and not titles.opens_prohibition(tokens):
                    slot = inserted("these", heading.tokens[0]) * titles.announces_approval(heading.tokens)
                    tokens = _completed([*slot, *heading.tokens], tokens)
            elif titles.is_title(heading.tokens) or (
                titles.only_announces_prohibitions(heading.tokens) and titles.opens_prohibition(tokens)
            ):
                above.append(heading.tokens)
                if not heading.shown:
                    self._set_aside(heading)
            else:
                continue  # left unshown, so it is compiled as a sentence of its own when it closes
            heading.shown = True
        if tokens:
            self.sentences.append(Sentence(tokens, span, self._pending, follows, tuple(above)))
            self._pending = []

    def _sentences_of(self, block: SyntaxTreeNode) -> list[list[Token]]:
        content = block.children[0].content
        tokens: list[Token] = []
        lines = zip(content.split("\n"), without_emphasis(content).split("\n"), strict=True)
        for index, (plain, text) in enumerate(lines, (block.map or (0,))[0]):
            line = self.lines[index]
            offset = max(0, line.rfind(plain.strip()) - (len(plain) - len(plain.lstrip())))
            tokens += tokenize(text, self.path, index + 1, line, offset)
        self._pending += [token.text for token in tokens if token.kind == "COMMENT"]
        return split_sentences([token for token in tokens if token.kind != "COMMENT"])

    def _line_token(self, index: int) -> Token:
        line = self.lines[index]
        return Token(
            "MARK",
            line,
            "",
            Span(self.path, index + 1, len(line) - len(line.lstrip()), len(line.strip())),
            line,
        )


def lines_of(text: str) -> list[str]:
    """As editors count them. `splitlines` would also break at a form feed."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def split_sentences(tokens: Sequence[Token]) -> list[list[Token]]:
    sentences: list[list[Token]] = [[]]
    depth = 0
    for before, token in zip((None, *tokens), tokens, strict=False):
        if before is not None and depth <= 0 and _breaks_between(before, token):
            sentences.append([])
        depth += (token.word == "(") - (token.word == ")")
        sentences[-1].append(token)
    return [sentence for sentence in sentences if _trimmed(sentence)]


def _breaks_between(before: Token, token: Token) -> bool:
    if before.word in (".", "!", "?"):
        return token.word not in (".", "!", "?")
    if before.kind == "QUOTE" and before.text.endswith(".") and token.text[:1].isupper():
        return token.word in words("outline.sentence_openers")
    # A line break ends a sentence with no full stop, unless the line was merely wrapped.
    wrapped = not is_content(before.word) or before.word in (",", ";", ":", "—") or before.kind == "LABEL"
    opens = (
        token.kind == "LABEL"
        or token.word in words("outline.sentence_openers") - {"only", "no"}
        or (token.word and token.text.istitle())
    )
    return before.span.line != token.span.line and not wrapped and bool(opens)


def _trimmed(tokens: list[Token]) -> list[Token]:
    end = len(tokens)
    while end and tokens[end - 1].word in (".", "!", ",", ";", ":"):
        end -= 1
    return tokens[:end]


def _completed(stem: list[Token], rest: list[Token]) -> list[Token]:
    labelled = int(rest[0].kind == "LABEL")
    if len(rest) > 2 and rest[-1].word in ("and", "or") and rest[-2].word in (",", ";"):
        rest = rest[:-2]
    if titles.opens_prohibition(stem) and titles.opens_prohibition(rest):
        return rest if titles.is_stem(stem) else [*stem, *inserted(":", stem[-1]), *rest]
    if titles.announces_approval(stem) and (
        titles.opens_prohibition(rest) or titles.mentions(rest, words("outline.approving"))
    ):
        return rest  # it is a whole rule already
    body = rest[labelled:]
    if len(body) > 1 and body[-1].word == ":":
        return [*rest[:labelled], *_filled(stem, body[:-1]), body[-1]]
    return [*rest[:labelled], *_filled(stem, _trimmed(body) or body)]


def _choice_at(stem: Sequence[Token]) -> int | None:
    """Where 'any of the following holds' begins in a conditional lead-in."""
    said = [token.word for token in stem]
    for at, word in enumerate(said):
        opens = at == 0 or said[at - 1] in ("if", "unless", "when", "least", "until", "and", "or")
        if (
            word in words("outline.any", "outline.all")
            and opens
            and set(said[at + 1 :]) <= words("outline.choice_filler")
        ):
            return at
    return None


def _slot(stem: Sequence[Token]) -> tuple[int, int]:
    """What the items stand in for: 'do any of the following', or the 'these' of 'these commands'."""
    at = next((at for at, token in enumerate(stem) if token.word in words("outline.pointers")), None)
    if at is None:
        return len(stem), len(stem)
    start, end = at, at + 1
    while (
        start and stem[start - 1].word in ("the", "of", "any", "do") and (start > 1 or stem[0].word != "do")
    ):
        start -= 1
    while end < len(stem) and stem[end].kind == "WORD" and is_content(stem[end].word):
        end += 1
    return start, end if end == at + 2 and stem[at + 1].word in words("outline.list_nouns") else at + 1


def _filled(stem: list[Token], items: list[Token]) -> list[Token]:
    start, end = _slot(stem)
    noun_end = end
    while noun_end < len(stem) and stem[noun_end].kind == "WORD" and is_content(stem[noun_end].word):
        noun_end += 1
    noun = stem[end:noun_end]
    if len(noun) == 1 and items[0].kind == "WORD":
        noun = []  # 'these foods' adds nothing to 'peanuts'
    scope = stem[noun_end:]
    is_a_place = scope and scope[0].word in ("to", "for")
    if (
        is_a_place
        and any(each.word == "only" for each in stem[:start])
        and words("outline.clauses").isdisjoint(each.word for each in scope)
    ):
        # "Only deploy the following to production" restricts the list, and not the place.
        named = [*stem[end:noun_end], *inserted("named", items[0])] if noun_end > end and not noun else noun
        return [*scope, *inserted(",", scope[-1]), *stem[:start], *named, *items]
    reason = next((at for at, token in enumerate(items) if token.word in ("—", "-", ";", "(")), len(items))
    reason = reason if stem[noun_end:] else len(items)
    return [*stem[:start], *noun, *items[:reason], *stem[noun_end:], *items[reason:]]


def _with_list_in_place(tokens: list[Token]) -> list[Token]:
    """ "Never ship to the following countries: Cuba, Iran" is "Never ship to Cuba or Iran"."""
    said = [token.word for token in tokens]
    colon = said.index(":") if ":" in said else 0
    stem, items = tokens[:colon], tokens[colon + 1 :]
    joins = {",", "and", "or"}
    if "following" not in said[:colon] and "these" not in said[1:colon]:
        return tokens
    if not items or titles.is_title(stem) or not all(map(is_content, set(said[colon + 1 :]) - joins)):
        return tokens
    if "," in said[colon:] and {"and", "or"}.isdisjoint(said[colon:]):
        items = [
            each for token in items for each in (inserted("or", token) if token.word == "," else [token])
        ]
    return _filled(stem, items)


def _is_list(block: SyntaxTreeNode) -> bool:
    return block.type in ("bullet_list", "ordered_list")


def _has_items(block: SyntaxTreeNode) -> bool:
    return _is_list(block) or (block.type == "fence" and not block.info.strip().lower().startswith("example"))
