"""Matches what a rule spells out ("peanuts", `git push`, `vendor/`) against the values that hold it."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from guardagent.acts.conventions import listed, table, things
from guardagent.acts.lemmas import is_participle, is_plural, lemma, lemmas_of
from guardagent.kinds.email import Addresses
from guardagent.kinds.expression import Expressions
from guardagent.kinds.inflection import is_common_word, is_word, split_name
from guardagent.kinds.literal import Literal
from guardagent.kinds.names import Names
from guardagent.kinds.path import Paths
from guardagent.kinds.pattern import BadPattern, Pattern
from guardagent.kinds.secrets import Secrets
from guardagent.kinds.shell import Commands, ShellWords
from guardagent.kinds.sql import Statements, Tables, is_sql_keyword
from guardagent.kinds.url import Hosts
from guardagent.kinds.words import Words
from guardagent.language import bindings as b
from guardagent.language import foods
from guardagent.language.doubts import Doubt
from guardagent.language.resolve import names, suggestions
from guardagent.language.resolve.scope import Scope, Value, on_each
from guardagent.language.tokens import LITERALS, Token, Tokens, written
from guardagent.logic import formula as f

_HOST = re.compile(
    r"(\*\.)?([\w-]+\.)+(?P<ending>[a-z]{2,}|\d+)(:\d+)?(/\S*)?|localhost(:\d+)?", re.IGNORECASE
)
_ANCHOR = re.compile(r"(?<![\[\\])[\^$]|\\[Az]")
_SENTENCE_START = re.compile(r"(^|[.:\]])[\W\d_]*$")
_PATTERNS: dict[str, Callable[[tuple[str, ...]], Pattern]] = {
    "shell": Commands, "sql": Statements, "table": Tables, "email": Addresses, "url": Hosts, "name": Names,
    "text": Literal, "expression": Expressions,
}  # fmt: skip


@dataclass(frozen=True)
class Text:
    text: str
    style: str  # how it was written: "WORD", or one of LITERALS
    tokens: Tokens
    kind: str = ""  # where the sentence says what it is: "the table `users`"
    is_named: bool = False  # the sentence shows that it is a name: "the finance channel"
    is_indefinite: bool = False

    @classmethod
    def of(cls, tokens: Sequence[Token]) -> "Text":
        if len(tokens) == 1 and tokens[0].kind in LITERALS:
            return cls(tokens[0].text, tokens[0].kind, tuple(tokens))
        return cls(written(tokens), "WORD", tuple(tokens))

    @property
    def opens_its_sentence(self) -> bool:
        """Then its capital letter shows nothing."""
        first = self.tokens[0]
        return (
            self.style == "WORD"
            and self.text[1:].islower()
            and bool(_SENTENCE_START.search(first.line[: first.span.column][-20:]))
        )

    @property
    def is_everyday(self) -> bool:
        """Whether it is ordinary English, as opposed to a name such as "Acme" or "lodash"."""
        first, head = self.tokens[0], self.tokens[-1].word
        if self.style != "WORD" or re.search(r"[\d_]", self.text):
            return False
        if re.fullmatch(r"[A-Z]{3,}s", self.tokens[-1].text):
            return True
        if (
            "-" in head
            and len(self.tokens) == 1
            and not any(
                is_participle(each)
                or each.endswith("ing")
                or (is_plural(each) and len(each) < 5)
                or each in listed("modifiers.compounding")
                for each in head.split("-")
            )
        ):
            return False  # "team-eng"
        is_small = (
            self.text.islower()
            or (self.opens_its_sentence and all(map(is_common_word, first.word.split("-"))))
            or first.line.isupper()
        )
        return is_small and (
            all(map(is_word, head.split("-")))
            or (len(head) > 9 and head.endswith("s"))
            or head.endswith(("ed", "ies", "ing", "able", "ful", "ous", "ive"))
        )

    @property
    def is_a_name(self) -> bool:
        """Whether no word of it is everyday English."""
        return not any(Text.of([each]).is_everyday for each in self.tokens) and (
            len(self.tokens) == 1 or all(each.kind in ("WORD", "NUMBER") for each in self.tokens)
        )


def is_program(text: str) -> bool:
    first = next(iter(text.split()), "")
    return (
        first in listed("values.shell")
        or (first.startswith(("-", "./")) and not text.endswith("/"))
        or " -" in text
    )


def shape_of(text: Text, kinds: set[str]) -> str:
    """The kind that a spelling gives away, where the tools have arguments of these kinds."""
    spelled = text.text
    if text.style == "WORD" and spelled != "localhost":
        return ""
    if re.fullmatch(r"[0.:]+/0", spelled):  # as a network it would hold every host
        return ""
    if "://" in spelled:
        return "url"
    if re.fullmatch(r"[^\s@]*@[^\s@]+\.\w+", spelled):
        return "email"
    host = _HOST.fullmatch(spelled)
    if host or (re.fullmatch(r"\*?\.[a-z]{2,}", spelled) and kinds & {"url", "email"}):
        ending = (host["ending"] or "local") if host else spelled.rpartition(".")[2]
        is_plain = ending.lower() in listed("values.domain") or ending.isdigit()
        if (is_plain and (kinds & {"url", "email"} or "path" not in kinds)) or (
            "path" not in kinds and kinds & {"url", "email"}
        ):
            return "domain"
    return "path" if re.search(r"[/\\*.~]", spelled) and (" " not in spelled or "shell" not in kinds) else ""


def is_sql(text: Text, kinds: set[str]) -> bool:
    first = next(iter(text.text.split()), "")
    return (
        "sql" in kinds
        and is_sql_keyword(first)
        and (first.isupper() or ("shell" not in kinds and text.style != "WORD"))
    )


def phrase_of(text: Text) -> str:
    if text.style != "WORD" or text.kind or "_" in text.text:
        return ""
    return text.text.lower() if text.text.lower() in table("forms") else "_".join(lemmas_of(text.text))


def is_a_thing(text: Text) -> bool:
    """Whether it is a listed food or thing, which a search can find by its name."""
    return bool(text.text.strip()) and (
        foods.is_listed(text.text) or not things().isdisjoint(("_".join(lemmas_of(text.text)), text.text))
    )


def is_a_secret(text: Text) -> bool:
    return phrase_of(text) in listed("nouns.secrets") and not text.is_named


def kind_in(text: Text, value: Value, is_part: bool = False) -> str:
    """How the text is read where this value holds it. With `is_part` it need only occur there."""
    if text.kind == "domain":
        return (
            value.kind
            if value.kind in ("url", "email")
            else "text"
            if is_part
            else "url"
            if "@" not in text.text and value.slot and not value.slot.is_called("recipient")
            else "email"
        )
    if text.kind == "table" and value.kind != "sql":
        return "name"
    if text.kind and (
        text.kind != "name" or not is_part or (value.slot and not value.slot.is_called("prose"))
    ):
        return text.kind
    if is_a_secret(text):
        return "secret"
    if phrase_of(text) in table("forms") and (
        is_part
        or (value.kind == "url" and phrase_of(text).startswith("http"))
        or (value.slot and value.slot.is_called("prose"))
    ):
        return "form"
    shape, is_wordy = (
        shape_of(text, {value.kind}),
        text.style == "WORD" or (text.style != "QUOTE" and re.fullmatch(r"[^\W_][\w' -]*", text.text)),
    )
    plain = "words" if is_wordy else "text"
    if value.kind == "sql":
        return (
            "sql"
            if is_sql(text, {"sql"}) and "*" not in text.text and (not is_part or text.style != "QUOTE")
            else plain
            if is_part or not re.fullmatch(r"[\w.]+", text.text)
            else "table"
        )
    if is_part:
        is_parsed = (value.kind == "shell" and is_program(text.text)) or (
            value.kind in ("url", "email") and shape in (value.kind, "domain")
        )
        return value.kind if is_parsed and text.style != "QUOTE" else plain
    if value.kind in ("path", "shell", "url", "email"):
        return (
            value.kind
            if value.kind in ("path", "shell") or shape in (value.kind, "domain") or "*" in text.text
            else plain
        )
    if (
        shape in ("url", "domain", "email")
        and value.slot
        and not value.slot.is_called("prose")
        and not re.fullmatch(r"[\d.]+", text.text)
    ):
        return (
            "email"
            if shape == "email" or (shape == "domain" and value.slot.is_called("recipient"))
            else "url"
            if "/" in text.text or value.slot.is_called("exact")
            else "text"
        )
    is_exact = (
        value.slot is not None
        and (value.slot.is_called("exact") or value.slot.is_identifier)
        and not value.slot.is_called("prose")
    )
    return "name" if is_exact or ("*" in text.text and text.style != "QUOTE") else plain


def _pattern(kind: str, texts: Sequence[Text], value: Value, scope: Scope, forbids: bool) -> Pattern:
    spelled = tuple(dict.fromkeys(each.text for each in texts))
    match kind:
        case "words":
            is_widened = forbids and scope.verb not in listed("verbs.quoting")
            kinds = {
                each.text: found
                for each in texts
                if is_widened
                and phrase_of(each)
                and lemmas_of(each.text) not in scope.vocabulary.plain_words
                and (found := scope.vocabulary.category(each.text))
            }
            return Words(spelled, scope.vocabulary.thesaurus, scope.tool.name == f.REPLY, kinds)
        case "secret":
            return Secrets()
        case "form":
            return Expressions(tuple(dict.fromkeys(table("forms")[phrase_of(each)] for each in texts)))
        case "path":
            sweeps = forbids and not listed("verbs.sweeping").isdisjoint(split_name(scope.tool.name))
            pattern: Pattern = Paths(spelled, scope.vocabulary.root, reach=sweeps)
        case _:
            pattern = _PATTERNS[kind](spelled)
    return ShellWords(pattern) if value.kind == "shell" and kind in ("path", "url") else pattern


def _could_be_missed(text: Text, value: Value, scope: Scope, is_part: bool, relation: str) -> bool:
    """Whether the word may be a class of things, whose members do not have it in their names."""
    words, head = lemmas_of(text.text), text.tokens[-1].word
    if value.kind == "shell" and text.style == "WORD" and text.is_indefinite and not text.kind:
        return True  # a command has "|" for a pipe
    if text.kind or text.style != "WORD" or words in scope.vocabulary.known_phrases or is_a_thing(text):
        return False
    if all(foods.is_listed(each.text) for each in text.tokens):  # "coconut milk"
        return False
    if value.slot and value.slot.is_time and not is_part and scope.verb:
        return True  # a date does not say "Sunday"
    if (
        value.slot
        and value.slot.words[-1:] == ("id",)
        and not is_part
        and not re.search(r"[\d_-]|^[A-Z]+$", text.text)
    ):
        return True  # an id does not spell what it stands for
    if value.slot and value.slot.is_called("coded") and not (text.text.isupper() or text.text.islower()):
        return True  # Tesla is not TSLA
    if not text.is_everyday:
        if text.is_indefinite and not (is_part or text.is_named):
            return True  # "a PR" is one of a class
        is_served = (
            value.slot is not None and value.slot.is_called("naming") and value.slot.words[-1:] != ("name",)
        )
        return (not text.is_a_name and not is_part and not text.is_named) or (
            is_served and text.text.islower() and foods.is_nearly_listed(text.text)
        )
    if scope.verb in listed("verbs.quoting") or text.is_named or phrase_of(text) in listed("searched.words"):
        return False
    if is_part or scope.tool.name == f.REPLY:
        if scope.verb in listed("verbs.disclosing") or is_participle(text.tokens[0].word):
            return True
        is_people = is_plural(head) and (
            suggestions.is_person(words) or lemma(head).endswith(("er", "or", "ee"))
        )
        is_asked_for = relation == "mentions" or scope.tool.name == f.REPLY
        return not is_asked_for or is_people or len(words) > 2
    if value.slot is None:
        return False
    if text.text.lower() in {
        word for key in ("branch", "remote", "environment", "namespace") for word in listed(f"values.{key}")
    }:
        return False
    is_of_a_thing = (
        value.slot.core != ()
        and names.is_action(value.slot.core, scope.tool)
        and not value.slot.is_called("prose")
    )
    is_a_person = value.slot.is_called("recipient") and not is_common_word(text.text)
    is_one_name = is_of_a_thing or is_a_person or any(map(value.slot.is_called, ("named", "sort")))
    return (
        not is_one_name
        or (is_participle(head) and not value.slot.is_called("acting"))
        or (not value.slot.is_called("sort") and (is_plural(head) or text.is_indefinite))
    )


def matched(subject: Value, texts: Sequence[Text], scope: Scope, relation: str = "is") -> b.Binding:
    """Whether the subject is one of the texts or, for another `relation`, has one of them in it."""
    scope.vocabulary.used.update(lemmas_of(each.text) for each in texts)
    if empty := [each for each in texts if not each.text.strip()]:
        return b.unsure("there is nothing between these marks", empty[0].tokens)
    is_part = relation != "is"

    def test(value: Value) -> b.Binding:
        if value.choices and not (
            is_part
            and subject.tokens
            and subject.tokens[-1].kind == "CODE"
            and all(each.kind or is_a_secret(each) for each in texts)
        ):
            return (
                on_each(
                    value,
                    scope.but(is_exact=True, verb=""),
                    lambda one: b.Sided(lambda forbids: _chosen(one, texts, scope, forbids)),
                )
                if not is_part
                else b.Sided(lambda forbids: _chosen_somewhere(value, texts, scope))
            )
        return b.Sided(lambda forbids: _searched(value, texts, scope, forbids, relation))

    if is_part and subject.others:
        return b.some(on_each(each, scope, test, opens_lists=False) for each in subject.members)
    return on_each(subject, scope, test, opens_lists=False)


def _searched(value: Value, texts: Sequence[Text], scope: Scope, forbids: bool, relation: str) -> b.Binding:
    assert value.term is not None
    groups, found, is_part = defaultdict(list), [], relation != "is"
    for text in texts:
        groups[kind := kind_in(text, value, is_part)].append(text)
        if kind == "secret" and (
            len(lemmas_of(text.text)) > 1 or phrase_of(text) in listed("searched.words")
        ):
            groups["words"].append(replace(text, kind="words"))  # it may be called one and not look like one
    for kind, group in groups.items():
        tokens = tuple(token for each in group for token in each.tokens)
        doubtful = [
            each
            for each in group
            if kind in ("words", "name")
            and (forbids or not is_part)
            and _could_be_missed(each, value, scope, is_part, relation)
        ]
        doubtful += [
            each
            for each in group
            if kind in ("path", "url", "email", "shell", "table")
            and each.is_everyday
            and (
                each.text in listed("nouns.places")
                or not (
                    ((each.kind or each.is_named) and kind not in ("url", "email"))
                    or each.text in listed(f"values.{kind}")
                )
            )
        ]
        doubtful += [
            each
            for each in group
            if kind in ("url", "email")
            and each.style == "WORD"
            and each.text != "localhost"
            and each not in doubtful
        ]
        if doubtful:
            found.append(
                b.every([b.spent(tokens), b.Unsure(suggestions.could_be_a_class(doubtful[0].tokens))])
            )
        elif value.kind == "shell" and kind in ("path", "url") and not forbids:
            found.append(
                b.Atom(f.FALSE, tokens)
            )  # a command line can mention a path, but is never covered by one
        else:
            # A value that must match an expression with no anchor of its own must do so as a whole.
            is_whole = relation == "matches" and not any(_ANCHOR.search(each.text) for each in group)
            is_within = (is_part and not is_whole) or kind == "form"
            mode: f.Mode = "mentions" if forbids else "states" if is_within else "covers"
            try:
                found.append(
                    b.Atom(f.Matches(value.term, _pattern(kind, group, value, scope, forbids), mode), tokens)
                )
            except BadPattern as error:
                found.append(b.every([b.spent(tokens), b.unsure(str(error), tokens)]))
    return b.some(found)


def _values_for(text: Text, value: Value, scope: Scope, forbids: bool) -> list[str]:
    """The enum's values that are the text, or that hold it as peanut_butter does peanuts."""
    if (named := names.choices_named(text.text, value.choices)) or not split_name(text.text):
        return named
    category = scope.vocabulary.category(text.text) if forbids else None
    words = Words(
        (text.text,), scope.vocabulary.thesaurus, categories={text.text: category} if category else {}
    )
    test = words.mentioned_in if forbids else words.covers
    return [each for each in value.choices if test(each) and split_name(each)[:1] not in (("non",), ("not",))]


def _chosen(value: Value, texts: Sequence[Text], scope: Scope, forbids: bool) -> b.Binding:
    def one(text: Text) -> b.Binding:
        assert value.term is not None
        if found := _values_for(text, value, scope, forbids):
            return b.Atom(f.any_of(f.Compare("==", value.term, f.Const(each)) for each in found), text.tokens)
        return b.some([b.Gap(text.tokens, lambda: _no_such_value(text, value, scope), excuses=True), b.NO])

    return b.some(map(one, texts))


def _chosen_somewhere(value: Value, texts: Sequence[Text], scope: Scope) -> b.Binding:
    assert value.term is not None
    over = value.term
    if value.sort is not f.Sort.LIST:
        return _chosen(value, texts, scope, True)
    return b.Wrapped(
        lambda inner: f.Exists("each", over, inner),
        _chosen(replace(value, term=f.Var("each")), texts, scope, True),
    )


def _no_such_value(text: Text, value: Value, scope: Scope) -> Doubt:
    found = suggestions.unknown_words(text.tokens, scope)
    return replace(
        found,
        message=f"'{text.text}' is not a value that the argument takes",
        hint=f"it takes {', '.join(value.choices[:12])}",
    )


def affixed(subject: Value, relation: f.Relation, texts: Sequence[Text], scope: Scope) -> b.Binding:
    """ "Starts with" and "ends with", by the argument's kind where plain text would be easy to get around."""
    patterns = [_as_pattern(subject.kind, relation, each.text) for each in texts]
    if all(patterns):
        return matched(
            subject,
            [
                replace(each, text=pattern, kind=subject.kind)
                for each, pattern in zip(texts, patterns, strict=True)
            ],
            scope,
        )

    def test(value: Value) -> b.Binding:
        assert value.term is not None
        return b.some(
            b.Atom(f.Compare(relation, value.term, f.Const(each.text)), each.tokens) for each in texts
        )

    return on_each(subject, scope, test)


def _as_pattern(kind: str, relation: f.Relation, text: str) -> str:
    match kind, relation:
        case "path", "ends":
            return f"*{text}"
        case "path", "starts":
            return text if text.endswith("/") else f"{text}*"
        case "shell", "starts":
            return text
        case "url", "starts" if re.search(r"://\w", text):
            return text
        case "email", "ends" if "." in text:
            return f"*{text}" if text.startswith(".") else text
    return ""
