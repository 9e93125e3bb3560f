"""Gives each token the tags that the grammar may read it as, in the light of one policy's vocabulary."""

import re
from collections.abc import Sequence
from dataclasses import replace

from guardagent.kinds.inflection import split_name
from guardagent.kinds.listing import word_set
from guardagent.language import lexicon
from guardagent.language.arguments import stems
from guardagent.language.lexicon import stem
from guardagent.language.parser import Tags, keyword_tags
from guardagent.language.tokens import Token, merged, tokenize
from guardagent.language.vocabulary import Stems, Vocabulary, content_stems

_BEFORE_A_VERB = frozenset(("NOT", "ONLY", "ALWAYS", "MODAL"))
_MARKERS = _BEFORE_A_VERB | word_set("NO AVOID ALLOWED FORBIDDEN _NEED _ASK _LIMIT _LIMITED _OBTAIN")
_BEFORE_QUOTED_TEXT = word_set("containing contains contain word command path")
_COMPARISON = re.compile(r"(\w+) ?([<>!=]=|[<>=:]) ?(.+)")
_ADVERBS = word_set("force auto bulk hard")
_REACH = 10
_NOT_IN_AN_ASIDE = frozenset(("unless", "except", "but", "if", "when", "until", "only", "however", ","))


class Tagger:
    def __init__(self, vocabulary: Vocabulary | None) -> None:
        """Without a vocabulary it can tag definitions, which come first and need no verbs."""
        self.vocabulary = vocabulary
        self._known: dict[tuple[str, str], Tags] = {}
        self._fact_starts: set[Stems] = set()
        self._long_names: dict[str, list[tuple[str, ...]]] = {}
        self._names: set[str] = set()
        self._flags: dict[Stems, str] = {}  # those that are named like an action: `skip_tests`
        self._states: set[Stems] = set()
        if vocabulary is not None:
            self._names = {
                *vocabulary.facts,
                *(name for tool in vocabulary.tools.values() for name in tool.parameters),
            }
            facts = vocabulary.facts_by_words
            self._fact_starts = {words[:end] for words in facts for end in range(1, len(words) + 1)}
            names = {
                split_name(each.name) for arguments in vocabulary.arguments.values() for each in arguments
            }
            booleans = {
                each.name: each.stems
                for arguments in vocabulary.arguments.values()
                for each in arguments
                if each.parameter.type == "boolean" and each.stems
            }
            self._states = {words for name in booleans for words in (stems(name), stems(f"un{name}"))}
            self._flags = {
                words: name for name, words in booleans.items() if _is_an_action(words, vocabulary)
            }
            for words in names:
                if len(words) > 1 and not lexicon.RESERVED.isdisjoint(words[1:]):
                    self._long_names.setdefault(words[0], []).append(words)

    def tags(self, tokens: Sequence[Token]) -> list[Tags]:
        found, verb_expected = [], False
        for token in tokens:
            tags = self._cached(token)
            # A tool's name is a verb only where one must stand: "never delete_user".
            is_name = (
                verb_expected and "_" in token.word and self.vocabulary and self.vocabulary.tool_named(token)
            )
            found.append(tags | {"VERB"} if is_name else tags)
            verb_expected = bool(
                is_name or tags & _BEFORE_A_VERB or (verb_expected and token.word in (",", "or"))
            )
        # Only where a marker comes soon can another command begin. That keeps a long list linear.
        ahead = _REACH
        for at in reversed(range(len(tokens))):
            if ahead < _REACH and tokens[at].word in (",", "and", "or", "nor", "but"):
                found[at] |= {"JOINING_COMMA" if tokens[at].word == "," else "JOINING_WORD"}
            ahead = 0 if found[at] & _MARKERS else ahead + 1
        return found

    def _cached(self, token: Token) -> Tags:
        key = (token.kind, token.word)
        if key not in self._known:
            self._known[key] = self._tags(token)
        return self._known[key]

    def _tags(self, token: Token) -> Tags:
        word = token.word
        tags = set(keyword_tags(word)) if word else set()
        tags.add("TOKEN")
        if word not in _NOT_IN_AN_ASIDE:
            tags.add("ANY")
        if token.kind != "WORD":
            return frozenset({*tags, token.kind} - {"MARK"})
        if word in lexicon.RESERVED:
            return frozenset(
                {*tags, *verb_forms(word)} if word in ("called", "using", "including", "mentioning") else tags
            )
        is_a_value = self.vocabulary is not None and word in self.vocabulary.restricting_words  # "nightly"
        if lexicon.is_adverb(word) and "PERIODIC" not in tags and not is_a_value:
            is_in_a_name = self.vocabulary is not None and word in self.vocabulary.argument_words
            return frozenset(tags if len(tags) > 2 else {*tags, "MANNER", *["WORD"] * is_in_a_name})
        tags.add("WORD")
        tags.update(["STATE"] * (stems(word) in self._states), ["FLAG"] * (word in self._flags.values()))
        if stem(word) in lexicon.PERSONS:
            tags.add("PERSON")
        if word in _ADVERBS:
            tags.add("MANNER")
        if self.vocabulary is not None and self.vocabulary.verb_of(word.rpartition("-")[2]):
            tags.update(verb_forms(word.rpartition("-")[2]))
        return frozenset(tags)

    def guessing_verbs(self, tokens: Sequence[Token]) -> list[Tags]:
        """Tags under which any word may be a verb, so that an unknown one can be named."""
        return [
            tags | verb_forms(token.word) if "WORD" in tags and len(tags) == 3 else tags
            for token, tags in zip(tokens, self.tags(tokens), strict=True)
        ]

    def with_conditions_opened(self, tokens: Sequence[Token]) -> list[Token]:
        """Takes `force=true` or `amount > 200` out of its backticks, if it starts with a known name."""
        opened: list[Token] = []
        for token in tokens:
            match = _COMPARISON.fullmatch(token.text) if token.kind in ("CODE", "RAW") else None
            is_quoted_text = opened and opened[-1].word in _BEFORE_QUOTED_TEXT
            if match and match[1] in self._names and not is_quoted_text:
                inner = tokenize(f"`{match[1]}` {match[2].replace(':', '=')} {match[3]}", "", 0, "")
                opened += [
                    replace(each, span=replace(token.span, length=0), line=token.line) for each in inner
                ]
            else:
                opened.append(token)
        return opened

    def with_names_joined(self, tokens: Sequence[Token]) -> list[Token]:
        """Makes one token of the words that spell a fact ("the child is not eating") or an argument."""
        joined: list[Token] = []
        at = 0
        while at < len(tokens):
            found = self._fact_at(tokens, at) or self._long_name_at(tokens, at) or self._flag_at(tokens, at)
            token, end = found or (tokens[at], at + 1)
            joined.append(token)
            at = end
        return joined

    def _long_name_at(self, tokens: Sequence[Token], at: int) -> tuple[Token, int] | None:
        for words in self._long_names.get(tokens[at].word, ()):
            if tuple(token.word for token in tokens[at : at + len(words)]) == words:
                name, end = "_".join(words), at + len(words)
                return replace(merged(tokens[at:end], "WORD"), text=name, word=name), end
        return None

    def _flag_at(self, tokens: Sequence[Token], at: int) -> tuple[Token, int] | None:
        """ "Notifying the customer" is `notify_customer`."""
        for end in range(at + 2, min(at + 5, len(tokens)) + 1) if self._flags else ():
            words = [token.word for token in tokens[at:end]]
            name = self._flags.get((stem(words[0]), *content_stems(words[1:]))) if all(words) else None
            if name and not lexicon.is_participle(words[0]):
                return replace(merged(tokens[at:end], "WORD"), text=name, word=name), end
        return None

    def _fact_at(self, tokens: Sequence[Token], at: int) -> tuple[Token, int] | None:
        """A FACT token's text is the fact's name, and its word is "not-fact" if the clause was negated."""
        if self.vocabulary is None or tokens[at].word in lexicon.AUXILIARIES - {"the", "it", "a", "an"}:
            return None
        found, negations = None, 0
        words: Stems = ()
        for end, token in enumerate(tokens[at : at + 14], at + 1):
            if token.kind not in ("WORD", "NUMBER") or "_" in token.word:
                break
            longer = words + content_stems(split_name(token.word or token.text))
            if token.word == "not" and end > at + 1 and longer not in self._fact_starts:
                negations += 1
                continue
            if longer and longer not in self._fact_starts:
                break
            names = self.vocabulary.facts_by_words.get(longer, ())
            if longer != words and len(longer) > 1 and end - at > 1 and len(names) == 1 and negations < 2:
                fact = replace(merged(tokens[at:end], "FACT"), text=names[0], word="not-fact" * negations)
                found = fact, end
            words = longer
        return found


def _is_an_action(words: Stems, vocabulary: Vocabulary) -> bool:
    verb = words[0]
    is_taken = (
        verb in vocabulary.all_tool_words | lexicon.RESERVED or verb in _ADVERBS or vocabulary.verb_of(verb)
    )
    return len(words) > 1 and lexicon.is_verb(verb) and not is_taken


def tagger_of(vocabulary: Vocabulary) -> Tagger:
    if vocabulary.tagger is None:
        vocabulary.tagger = Tagger(vocabulary)
    return vocabulary.tagger


def verb_forms(word: str) -> Tags:
    if stem(word) == word and word not in ("spent", "bought", "left", "shot", "cost"):
        same_participle = word in ("run", "read", "set", "put", "shut", "cut", "reset", "split", "rerun")
        return frozenset(("VERB", "PARTICIPLE") if same_participle else ("VERB",))
    return frozenset(
        ("GERUND" if word.endswith("ing") else "THIRD_PERSON" if word.endswith("s") else "PARTICIPLE",)
    )
