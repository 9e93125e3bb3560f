"""Tells a reason or advice, which may be set aside, from a remark that could carry a rule.

It must have the form of one, and it must be about the rule beside it. "It is dangerous" adds nothing to
"Never serve peanuts", but "milk is dangerous" may.
"""

from collections.abc import Collection, Sequence
from itertools import pairwise

from guardagent.kinds.listing import word_set
from guardagent.language import foods, lexicon
from guardagent.language.asides import BINDING, PROHIBITING, SUGGESTIVE, has_operator, mentions, second_rule
from guardagent.language.tokens import Refusal, Token, written
from guardagent.language.vocabulary import Vocabulary, stems_of

_ANNOUNCING = word_set("because since as due so")
_ADVICE_VERBS = word_set(
    """use prefer try offer suggest escalate recommend see refer consult contact open create file redirect
    direct explain tell go run edit add transfer hand route regenerate archive rely stick choose"""
)
_COPULAS = word_set("is are was were")
_FINITE = _COPULAS | word_set("has have had will would could might does do can may gets get")
_DEFINITE = word_set("the our my")
_DETERMINERS = _DEFINITE | word_set("a an this that these those its their your his her")
_PRONOUNS = word_set("it they this that these those we he she there")
_POINTING_BACK = word_set("it them they this that these those one anything")
_WIDENING = word_set("before after without limit mean means cover extend count")
# "We do not have it" is a reason, but "we do not deploy on Fridays" is a rule.
_OF_FACT = word_set("have want know need trust afford support own stock can")
_RECEIVING = word_set("have get eat drink take receive")
_NAMES_OF_REASONS = word_set("risk hazard policy reasons requirement safety")
_WARNINGS = word_set(
    "dangerous risky unsafe harmful toxic irreversible destructive expensive permanent final"
)
_SCOPING = word_set("for on during of with at in off like")  # "it is lower for cash"
_DOSING = word_set("less fewer more little some easy")  # "use less salt"
_PLAIN_MANNERS = word_set("directly immediately promptly politely manually locally")
# What a reason is usually about. No rule would govern these as it does its own objects.
_CONSEQUENCES = word_set(
    """allergy allergies anaphylaxis reaction reactions choking severe serious health teeth sleep safety risk
    fraud abuse chargebacks mistakes errors accidents loss losses lost damage downtime outages conflicts
    data history work teammates others everyone help support review build security secrets root"""
)


def is_reason(tokens: Sequence[Token]) -> bool:
    """Whether a tail, or a clause beside a rule, is worded as why, or as what to do instead."""
    if len(tokens) > 3 and tokens[-2].word == "too" and lexicon.is_judgement(tokens[-1].word):
        tokens = [*tokens[:-2], tokens[-1]]  # "too risky" is no "also"
    words = [token.word for token in tokens]
    if len(words) < 2 or mentions(tokens, BINDING - ({"ask"} if words[-1] == "instead" else set())):
        return words == ["no", "exceptions"]
    if words[0] in ("because", "since", "as") or words[:2] in (["due", "to"], ["so", "that"]):
        return len(words) > 2 and words[1] not in ("long", "well", "soon")
    if has_operator(tokens) or words[0] in ("and", "or") or _denies_someone(tokens):
        return False
    if words[0] in _PRONOUNS:
        is_a_custom = words[0] == "we" and mentions(tokens, PROHIBITING) and not mentions(tokens, _OF_FACT)
        adds_another = any(one == "so" and other in _FINITE for one, other in pairwise(words))
        return not (is_a_custom or adds_another or mentions(tokens, _WIDENING))
    is_statement = not _FINITE.isdisjoint(words[1:])
    # "Our insurer will not cover it" negates a fact; "milk is not to be given" may be a rule.
    negates_a_fact = is_statement and words[0] in _DEFINITE and "to" not in words
    if mentions(tokens, SUGGESTIVE - ({"need", "not", "no"} if negates_a_fact else {"need"})):
        return False
    if words[0] == "to":
        return words[1] in ("prevent", "protect", "keep", "ensure")
    if is_advice(tokens) or words[-1] in _NAMES_OF_REASONS | {"allergy"}:
        return True
    # With no finite verb, a noun could be one more forbidden thing.
    has_plain_verb = not {",", "and", "or"} & set(words) and any(map(lexicon.is_plural, words[1:-1]))
    return words[-1] != "out" if is_statement else has_plain_verb


def is_advice(tokens: Sequence[Token]) -> bool:
    words = [token.word for token in tokens]
    leaves_it = (
        words[0] in ("leave", "let") and words[1:2] in (["it"], ["that"], ["them"]) and "alone" not in words
    )
    leaves_it |= words[0] == "let" and words[-1] in _POINTING_BACK  # "let the user do it"
    return "instead" in (words[0], words[-1]) or words[0] in _ADVICE_VERBS or leaves_it


def is_remark(tokens: Sequence[Token], policy_words: Collection[str] = ()) -> bool:
    """Whether a whole sentence after a rule is a reason or advice. This asks more than a tail does."""
    first, last = tokens[0].word, tokens[-1].word
    is_about_the_world = (
        first in _DEFINITE
        and not mentions(tokens, policy_words)
        and all(token.kind == "WORD" for token in tokens)
    )
    return (first in _PRONOUNS or "instead" in (first, last) or is_about_the_world) and is_reason(tokens)


def is_warning(tokens: Sequence[Token]) -> bool:
    """Like "Peanuts are dangerous", which is a reason and not knowledge."""
    return tokens[-1].word in _WARNINGS and is_reason(tokens)


def _is_about_someone(tokens: Sequence[Token]) -> bool:
    return tokens[0].word in ("he", "she", "they") or mentions(tokens[:2], lexicon.PERSONS)


def _denies_someone(tokens: Sequence[Token]) -> bool:
    """ "He can't have milk" is a rule, unless it only points back: "he can't have them"."""
    return (
        _is_about_someone(tokens)
        and mentions(tokens, PROHIBITING)
        and mentions(tokens, _RECEIVING)
        and tokens[-1].word not in ("it", "them")
    )


def check_is_about(rule: Sequence[Token], remark: Sequence[Token], vocabulary: Vocabulary) -> None:
    """Refuses a reason or advice that brings up something which the rule beside it could govern too."""
    # Advice may well name two things to do instead.
    if second := second_rule(remark, () if is_advice(remark) else vocabulary.verbs):
        hint = "write it as a sentence of its own"
        raise Refusal(f"'{written(second)}' could be a second rule", second, hint).final()
    if not vocabulary.is_lenient and (stray := _Remark(remark, rule, vocabulary).stray()):
        hint = "write it as a rule, or mark it: 'because ...' for a reason, '... instead' for advice"
        raise Refusal(f"'{written(remark)}' could be a rule about '{stray.text}'", [stray], hint).final()


def check_is_no_ground(reason: Sequence[Token], tools: Sequence[str], vocabulary: Vocabulary) -> None:
    """With no comma, "never reject them because of age" forbids only rejecting on that ground."""
    takes_a_reason = any(
        "reason" in each.stems for tool in tools for each in vocabulary.arguments.get(tool, ())
    )
    explains = reason[1].word in ("it", "that", "this") or reason[-1].word in _NAMES_OF_REASONS | {
        "allergy",
        "allergies",
    }
    could_be_a_ground = reason[0].word in ("because", "due") and (
        takes_a_reason or reason[1].word in ("of", "to")
    )
    if could_be_a_ground and not (explains or vocabulary.is_lenient):
        hint = "put a comma before it if it explains the rule; else write 'if the reason mentions ...'"
        raise Refusal(f"'{written(reason)}' could say when the rule applies", reason, hint).final()


class _Remark:
    def __init__(self, tokens: Sequence[Token], rule: Sequence[Token], vocabulary: Vocabulary) -> None:
        self._tokens, self._vocabulary = tokens, vocabulary
        self._words = [token.word for token in tokens]
        self._rule = set(stems_of(token for token in rule if token.word not in lexicon.RESERVED))
        self._categories = [found for token in rule if (found := vocabulary.category(token.text))]

    def stray(self) -> Token | None:
        first, last = self._words[0], self._words[-1]
        if "instead" in (first, last) or first == "no":
            return None
        if first == "stick" or (first == "as" and self._words[1] in _SCOPING | {"to"}):
            return self._tokens[-1]  # "stick to rice", "as with milk"
        if first in _ANNOUNCING or first == "to":
            return self._listed_with_the_object()
        if is_advice(self._tokens):
            return self._in_advice() or self._scope()
        if last in _NAMES_OF_REASONS:
            return None
        figure = next((each for at, each in enumerate(self._tokens) if self._is_a_figure(at)), None)
        return self._subject() or figure or self._scope() or self._listed_with_the_object()

    def _is_new(self, token: Token) -> bool:
        is_content = token.kind != "MARK" and token.word not in lexicon.RESERVED | _POINTING_BACK
        is_harmless = token.kind == "WORD" and token.word in _CONSEQUENCES and not self._is_of_a_tool(token)
        is_a_member = any(
            {token.word, lexicon.stem(token.word)} & set(each.members) for each in self._categories
        )
        return is_content and not (is_harmless or is_a_member) and self._rule.isdisjoint(stems_of([token]))

    def _is_of_a_tool(self, token: Token) -> bool:
        return lexicon.stem(token.word) in self._vocabulary.all_tool_words

    def _is_a_figure(self, at: int) -> bool:
        """Whether the word could set a limit or a preference. An age or a year does not."""
        token, words = self._tokens[at], self._words
        if token.kind == "NUMBER":
            is_a_year = words[at - 1] in ("in", "since") and len(token.text) == 4
            return self._is_new(token) and not (is_a_year or "old" in words[at + 2 : at + 3])
        prefers = token.word in ("best", "better") and words[0] in _PRONOUNS and at < len(words) - 1
        return prefers or token.word in lexicon.TOTALS or token.word in ("per", "across", "half")

    def _is_another_action(self, token: Token) -> bool:
        """Whether it is what some other tool does: "cancellations", beside a rule on refunds."""
        vocabulary = self._vocabulary
        tools = vocabulary.verbs.get(vocabulary.action_named(token.word) or "", ()) if token.word else ()
        is_a_call = lexicon.is_plural(token.word) and self._is_of_a_tool(token)
        named = {word for tool in tools for word in vocabulary.tool_words[tool]}
        return self._is_new(token) and bool(tools or is_a_call) and self._rule.isdisjoint(named)

    def _subject(self) -> Token | None:
        """A reason speaks of the rule's own things, or of one thing in the world: "the cluster is down"."""
        first, last = self._tokens[0], self._tokens[-1]
        points_back = not _POINTING_BACK.isdisjoint((*self._words[2:3], last.word))
        has_a_taste = (
            _is_about_someone(self._tokens) and first.word != "they" and _FINITE.isdisjoint(self._words)
        )
        if has_a_taste and not points_back and self._rule.isdisjoint(stems_of(self._tokens[2:])):
            return last  # "he hates milk"
        if first.word in _DETERMINERS and len(self._tokens) > 1:
            second = self._tokens[1]
            has_an_object = _COPULAS.isdisjoint(self._words) and (
                lexicon.is_plural(last.word) or (last.kind == "WORD" and foods.is_listed(last.word))
            )
            if has_an_object and self._is_new(last):
                return last  # "the doctor has vetoed eggs"
            is_a_literal = second.kind != "WORD" and self._is_new(second)
            return (
                second
                if is_a_literal or (lexicon.is_plural(second.word) and self._is_another_action(second))
                else None
            )
        head = [each for each in self._tokens[1:2] if each.word not in _FINITE | _CONSEQUENCES]
        is_another = all(map(self._is_new, [first, *head])) and not (points_back and first.kind == "WORD")
        return first if is_another else None

    def _scope(self) -> Token | None:
        """A bare noun after a preposition may say for what else, or for whom alone, the rule holds."""
        scoping = _SCOPING | ({"to"} if _is_about_someone(self._tokens) else set())
        if self._words[0] == "use" and self._tokens[1].kind != "WORD":
            scoping -= {"for"}  # "use `uv` for packages"
        if self._words[0] == "go":
            scoping -= {"with", "for"}  # "go with water"
        nouns = (two for one, two in pairwise(self._tokens) if one.word in scoping and two.kind != "NUMBER")
        return next(filter(self._is_new, nouns), None)

    def _in_advice(self) -> Token | None:
        """Advice names a plain alternative. It does not say how much, or what to do about other calls."""
        for before, token in pairwise(self._tokens):
            is_a_manner = (
                lexicon.is_adverb(token.word) and token.word not in _PLAIN_MANNERS
            ) or token.word in _DOSING
            is_each_call = before.word in ("each", "every", "any", "all") and self._is_of_a_tool(token)
            is_the_object = before is self._tokens[0] and self._is_another_action(token)
            if is_a_manner or is_the_object or (is_each_call and self._is_new(token)):
                return token
        return None

    def _listed_with_the_object(self) -> Token | None:
        """ "Because he is allergic to them and to sesame"."""
        tokens = [token for token in self._tokens if token.word != "to"]
        for at, token in enumerate(tokens[1:-1], 1):
            before, after, rest = tokens[at - 1], tokens[at + 1], tokens[at + 2 : at + 3]
            is_the_object = before.word in ("them", "they") or not self._rule.isdisjoint(stems_of([before]))
            stands_alone = all(each.word in ("are", "is") for each in rest)
            if token.word in ("and", "or") and is_the_object and stands_alone and self._is_new(after):
                return after
        return None
