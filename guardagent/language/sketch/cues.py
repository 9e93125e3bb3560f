"""What the words of a sentence hint at, whatever its grammar."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import log

from guardagent.acts.conventions import classes_of, listed, synonyms
from guardagent.acts.describe import Description
from guardagent.acts.lemmas import Lemmas, lemmas_of, verbs_behind
from guardagent.language.lexicon import is_content, words
from guardagent.language.resolve.suggestions import likeness
from guardagent.language.resolve.texts import Text
from guardagent.language.tokens import LITERALS, Token, Tokens, lemmas_in
from guardagent.language.vocabulary import Vocabulary

_JOINERS = (",", "and", "or", "nor")


@dataclass(frozen=True)
class Cues:
    tokens: Tokens
    vocabulary: Vocabulary

    def has(self, name: str, among: Iterable[Token] | None = None) -> bool:
        """Whether there is a word of this class of the lexicon's."""
        return any(each.word in words(f"cues.{name}") for each in (self.tokens if among is None else among))

    def before(self, token: Token, count: int = 3) -> Tokens:
        at = self.tokens.index(token)
        return self.tokens[max(0, at - count) : at]

    def after(self, token: Token, count: int = 3) -> Tokens:
        return self.tokens[self.tokens.index(token) + 1 :][:count]

    @cached_property
    def content(self) -> Tokens:
        kept = (
            each for each in self.tokens if each.kind in ("WORD", "CODE", "RAW") and is_content(each.word)
        )
        return tuple(each for each in kept if not self.has("idle", [each]))

    @cached_property
    def lemmas(self) -> Lemmas:
        return tuple(dict.fromkeys(lemmas_in(self.content)))

    @cached_property
    def order_at(self) -> int | None:
        """Where a word puts one call before another. "Before 9am" does not."""
        found = (
            at
            for at, each in enumerate(self.tokens)
            if self.has("ordering", [each])
            and not any(other.kind in ("CLOCK", "DATE") for other in self.after(each, 1))
        )
        return next(found, None)

    @cached_property
    def requires(self) -> bool:
        """Whether it says what must be so, and not what must not."""
        return self.has("requiring") and not self.has("forbidding") and not self.has("approving")

    def is_turned(self, token: Token) -> bool:
        """Whether the calls to forbid are those of which this is not true."""
        is_last = not any(
            each.kind in LITERALS or each.number is not None for each in self.after(token, 99)[2:]
        )
        return (
            self.has("turning", self.before(token, 4))
            or (self.requires and is_last)
            or any(each.word == "other" for each in self.after(token, 99))
        )

    @cached_property
    def values(self) -> Sequence[tuple[float, Sequence[Text]]]:
        """The lists of texts that an argument could hold, each with how surely it is one."""
        lists: list[tuple[float, list[Text]]] = []
        for weight, text in self._texts():
            between = (
                self.tokens[
                    self.tokens.index(lists[-1][1][-1].tokens[-1]) + 1 : self.tokens.index(text.tokens[0])
                ]
                if lists
                else ()
            )
            if between and all(each.word in _JOINERS for each in between):
                lists[-1] = max(weight, lists[-1][0]), [*lists[-1][1], text]
            else:
                lists.append((weight, [text]))
        quotes = [text for _, texts in lists for text in texts if text.style == "QUOTE"]
        return (
            [*lists, (8, quotes)]
            if len(quotes) > max((len(texts) for _, texts in lists), default=0)
            else lists
        )

    def _texts(self) -> Iterator[tuple[float, Text]]:
        run: list[Token] = []
        for token, following in zip(self.tokens, (*self.tokens[1:], None), strict=True):
            text = Text.of([token])
            is_named = (
                self.vocabulary.tool_named(token)
                or token.text in self.vocabulary.facts
                or token.text in self.vocabulary.slot_names
            )
            is_known = set(lemmas_in([token])) <= self.vocabulary.tool_words | self.vocabulary.slot_words
            is_a_word = token in self.content and token.kind == "WORD" and not is_named
            if token.kind in LITERALS and not is_named:
                yield 6, text
            elif (
                token is not self.tokens[0]
                and token.kind == "WORD"
                and token.text[0].isupper()
                and "'" not in token.text.replace("’", "'")
                and not self.has("idle", [token])
                and not is_named
                and (run or not is_known or not token.text[1:].islower())
            ):
                run.append(token)
                if not (
                    following
                    and following.kind == "WORD"
                    and following.text[0].isupper()
                    and following.text.isupper() == token.text.isupper()
                    and following.span.line == token.span.line
                ):
                    yield 4.5, Text.of(run)
                    run = []
            elif (
                is_a_word
                and is_known
                and text.is_everyday
                and any(each.word == "the" for each in self.before(token, 1))
                and set(lemmas_in(self.after(token, 1))) & self.vocabulary.slot_words
            ):
                yield 3, text  # "the users collection"
            elif is_a_word and not is_known and not text.opens_its_sentence:
                yield (
                    (
                        1.2 + 1.5 * (following is not None and following.word in _JOINERS)
                        if text.is_everyday
                        else 4
                    ),
                    text,
                )
            elif is_a_word and not text.is_everyday and not is_known:
                yield 3, text
            elif (
                token.kind == "NUMBER"
                and token.text[0].isdigit()
                and any(each in self.content or each.word in _JOINERS for each in self.before(token, 1))
            ):
                yield 3, Text(token.text, "CODE", (token,))


def ranked_tools(tokens: Iterable[Token], vocabulary: Vocabulary) -> list[tuple[float, Description]]:
    """By the words that they share with the tokens. A word that many tools have counts for less."""
    tokens, tools = tuple(tokens), list(vocabulary.described.values())
    scores: Counter[Description] = Counter()
    for word in dict.fromkeys(lemmas_in(tokens)):
        fits = {tool: _fit(word, tool) for tool in tools}
        rarity = 0.5 + 0.5 * log(len(tools) / max(1, sum(each >= 1 for each in fits.values()))) / log(
            max(2, len(tools))
        )
        scores.update({tool: fit * rarity for tool, fit in fits.items()})
    said = set(lemmas_in(tokens))
    reads = any(classes_of(word) == {"read"} or classes_of(word, "general") == {"read"} for word in said)
    named = {
        vocabulary.tool_named(each)
        for each in tokens
        if each.kind != "WORD" or "_" in each.word or "-" in each.word
    }
    found = (
        (
            scores[tool]
            + 8 * (tool.name in named)
            - 0.25 * len(tool.words - said)
            - 1.2 * (tool.only_reads and not reads),
            tool,
        )
        for tool in tools
    )
    return sorted(found, key=lambda each: -each[0])


def _fit(word: str, tool: Description) -> float:
    verbs = {act.verb for act in tool.acts if act.source != "argument"}
    alike = {other for verb in verbs_behind(word) for other in (verb, *synonyms("verbs", verb))}
    is_of_its_class = not tool.classes.isdisjoint(classes_of(word, "general") | classes_of(word)) or (
        word in listed("nouns.money") and any(slot.is_called("money") for slot in tool.slots)
    )
    return max(
        3 * likeness([word], tool.words),
        2.6 * (not verbs.isdisjoint(alike)),
        1.8 * is_of_its_class,
        1.6 * likeness([word], tool.argument_words),
        1.2 * (word in tool.summary),
        0.6
        * (
            word in lemmas_of(tool.tool.description[:400])
            or any(word in lemmas_of(slot.parameter.description[:200]) for slot in tool.slots)
        ),
    )
