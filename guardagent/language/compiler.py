"""Compiles gathered sentences into rules, permissions and knowledge."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import pairwise
from pathlib import Path

from guardagent.language import asides, definitions, reasons
from guardagent.language.binding import conditions
from guardagent.language.binding.context import Context, Notes
from guardagent.language.definitions import Defined
from guardagent.language.document import Sentence
from guardagent.language.readback import Speller
from guardagent.language.sentences import Said, SentenceReader, Understood
from guardagent.language.sources import Entry, Sources
from guardagent.language.tokens import Refusal, Token, span_of, written
from guardagent.language.vocabulary import unknown
from guardagent.logic import formula as f
from guardagent.logic.rule import Clause, Knowledge, Rule, Span


@dataclass(frozen=True)
class Reading:
    """How one sentence was understood."""

    text: str
    span: Span
    spell: Callable[[], str] = field(repr=False, compare=False)
    label: str = ""  # of a rule or a permission
    set_aside: tuple[str, ...] = ()

    @cached_property
    def reading(self) -> str:
        """Unambiguous English that compiles to the same meaning. Empty for what rules spell out in place."""
        return self.spell()


@dataclass(frozen=True)
class Permission:
    clause: Clause
    lifts: tuple[str, ...]  # labels
    tokens: tuple[Token, ...]
    only_waives: bool = False
    titles: tuple[list[Token], ...] = ()

    def can_lift(self, rule: Rule) -> bool:
        """To waive an approval or a prerequisite is not to lift a rule that asks for neither."""
        nodes = (node for when in rule.when.values() for node in f.walk(when))
        return not self.only_waives or any(
            isinstance(node, f.Approved | f.Tally | f.Latest) for node in nodes
        )


class Compiler:
    def __init__(self, sources: Sources, next_label: Callable[[], str] | None = None) -> None:
        """`next_label` is for sentences added to a finished policy, which have no line to be called after."""
        self.rules: dict[str, Rule] = {}
        self.permissions: list[Permission] = []
        self.knowledge: list[Knowledge] = []
        self.failure_tests: list[f.Formula] = []
        self.decorators: dict[str, f.Formula] = {}
        self.readings: list[Reading] = []
        self._sources = sources
        self._vocabulary = sources.vocabulary
        self._next_label = next_label
        self._reader = SentenceReader(self._vocabulary, told=next_label is not None)
        self._speller = Speller(self._vocabulary)
        # Where each label was written, and how many clauses share it.
        self._labels: dict[str, tuple[Span, int]] = {}
        self._beside: list[Token] = []  # the sentence that a remark would be about
        self._previous: Rule | None = None
        self._bound_tools: set[str] = set()
        self._compiled_titles: set[str] = set()
        self._titles: dict[str, tuple[list[Token], ...]] = {}  # over each rule, which may be one itself
        titles = {title[0].span: title for title in sources.titles}
        for entry in sources.entries:
            # In their place, since an exception lifts the rule before it.
            self._rules_in(titles.pop(each[0].span, []) for each in reversed(entry.sentence.titles))
            if not entry.is_refused:
                with sources.gathering(entry):
                    self._definition(entry, entry.defined) if entry.defined else self._sentence(entry)
            self._rules_in(titles.pop(each[0].span, []) for each in entry.labels.titles)
        self._rules_in(titles.values())
        for at, each in enumerate(self.readings if self._compiled_titles else ()):
            kept = (text for text in each.set_aside if text.rstrip(" :—-") not in self._compiled_titles)
            self.readings[at] = replace(each, set_aside=tuple(kept))

    def finished_rules(self) -> tuple[Rule, ...]:
        """The rules, each with the permissions that lift it. Raises PolicyError with every refusal."""
        sources = self._sources
        sources.raise_refusals()  # what follows would only repeat them
        used = definitions.words_in_use(self._vocabulary)
        for before, entry in pairwise([None, *sources.entries]):
            if entry is not None and entry.defined is not None:
                beside = before.tokens if before and entry.sentence.follows else []
                with sources.gathering(entry):
                    definitions.check_is_used(entry.defined, used, beside, self._vocabulary)
        rules = dict(self.rules)
        for permission in self.permissions:
            for label in permission.lifts:
                if label in rules:
                    self._check_lifts(permission, rules[label])
                    rules[label] = replace(
                        rules[label], exceptions=(*rules[label].exceptions, permission.clause)
                    )
                else:
                    written_at = [
                        each
                        for each in permission.tokens
                        if each.kind == "LABEL" and each.text.strip() == label
                    ]
                    sources.refuse(
                        unknown("is the label of no rule", written_at[:1], (f"[{each}]" for each in rules))
                    )
        sources.raise_refusals()
        if not rules:
            raise sources.error("the policy has no rule", "add one: 'Never ...'")
        return tuple(rules.values())

    def _check_lifts(self, permission: Permission, rule: Rule) -> None:
        if not permission.can_lift(rule):
            message = f"this waives something that [{rule.label}] does not ask for"
            hint = "say how much is allowed, or name the rule that it lifts: 'Despite [label], ...'"
            self._sources.refuse(Refusal(message, permission.tokens, hint))
        for title in permission.titles:  # one that the rule is not under may say when the permission holds
            is_shared = any(title[0].span == each[0].span for each in self._titles[rule.label])
            if not (is_shared or asides.is_plain_title(title, self._vocabulary.all_tool_words)):
                self._sources.refuse(_could_limit(title))

    def _definition(self, entry: Entry, defined: Defined) -> None:
        phrase = defined.phrase
        if entry.labels.label is not None:
            raise Refusal("only a rule or a permission takes a label", [entry.labels.label])
        if phrase.kind == "failure":
            self.failure_tests.append(definitions.failure_test(phrase, self._vocabulary))
        elif phrase.kind == "decorator":
            name = phrase.tokens[2].text.lstrip("@")
            self.decorators[name] = conditions.body(phrase.one("body"), Context(self._vocabulary, Notes()))
        self._show(entry, entry.labels.set_aside, lambda: "" if defined.is_inlined else entry.text)

    def _sentence(self, entry: Entry) -> None:
        if (implication := definitions.fact_implication(entry.as_definition, self._vocabulary)) is not None:
            self._knowledge(entry, entry.labels.set_aside, implication)
            return
        try:
            understood = self._reader.read(entry.sentence.tokens)
        except Refusal:
            if not self._is_remark(entry):
                raise
            understood = Understood()
        if not understood.said or (
            understood.is_bare_claim and entry.tokens[0].word != "the" and self._is_remark(entry)
        ):
            reasons.check_is_about(self._beside, entry.tokens, self._vocabulary)
            last, remark = self.readings[-1], written(entry.sentence.tokens)
            self.readings[-1] = replace(last, set_aside=(*last.set_aside, *entry.sentence.set_aside, remark))
            return
        self._beside = entry.tokens
        for index, said in enumerate(_merged(understood.said)):
            set_aside = understood.set_aside if index == 0 else []
            if said.meaning.role == "knowledge":
                self._knowledge(entry, set_aside, said.meaning.when[""])
            else:
                self._clause(entry, replace(understood, set_aside=set_aside), said)

    def _rules_in(self, titles: Iterable[list[Token]]) -> None:
        """A title that compiles to a rule is one. One that says what something needs must compile."""
        for title in filter(None, titles):
            with suppress(Refusal):
                found = self._reader.read(title)
                if not found.is_bare_claim and all(each.meaning.role == "rule" for each in found.said):
                    self._compiled_titles.add(written(title))
                    for said in _merged(found.said):
                        self._clause(Entry(Sentence(title, span_of(title)), title, found), found, said)
            if asides.states_a_need(title) and written(title) not in self._compiled_titles:
                message = f"'{written(title)}' could be a rule, but does not compile as one"
                self._sources.refuse(Refusal(message, title, "write it as a sentence, or reword the title"))

    def _is_remark(self, entry: Entry) -> bool:
        """Whether a sentence is a reason or advice beside the rule before it."""
        follows_a_rule = entry.sentence.follows and bool(self.readings and self.readings[-1].label)
        policy_words = self._vocabulary.all_tool_words | self._vocabulary.argument_words
        return follows_a_rule and entry.labels.label is None and reasons.is_remark(entry.tokens, policy_words)

    def _show(
        self, entry: Entry, set_aside: Sequence[str], spell: Callable[[], str], label: str = ""
    ) -> None:
        self.readings.append(
            Reading(entry.text, entry.sentence.span, spell, label, (*entry.sentence.set_aside, *set_aside))
        )

    def _knowledge(self, entry: Entry, set_aside: Sequence[str], formula: f.Formula) -> None:
        self.knowledge.append(Knowledge(entry.text, entry.sentence.span, formula))
        self._show(entry, set_aside, partial(self._speller.sentence, "knowledge", {"": formula}))

    def _clause(self, entry: Entry, understood: Understood, said: Said) -> None:
        role, when, span = said.meaning.role, said.meaning.when, entry.sentence.span
        label = self._label(understood.label, span)
        lifts: tuple[str, ...] = ()
        if role == "permission":
            titles = (*entry.sentence.titles, *understood.titles)
            self._check_titles(titles)
            lifts, clause = self._lifted_by(said, entry), Clause(label, entry.text, span, when)
            self.permissions.append(
                Permission(clause, lifts, tuple(entry.tokens), said.meaning.only_waives, titles)
            )
        elif said.despite:
            raise Refusal("a prohibition holds in any case, so it needs no 'despite'", said.despite)
        else:
            self.rules[label] = self._previous = Rule(label, entry.text, span, when)
            self._bound_tools.update(when)
            self._titles[label] = (*entry.sentence.titles, *understood.titles, entry.tokens)
        self._show(
            entry,
            understood.set_aside,
            lambda: f"[{label}] {self._speller.sentence(role, when, lifts)}",
            label,
        )

    def _check_titles(self, titles: Sequence[list[Token]]) -> None:
        """A title that was set aside could be whom a permission is for."""
        for title in titles:
            if asides.could_restrict(title, self._vocabulary.restricting_words):
                raise _could_limit(title)

    def _lifted_by(self, said: Said, entry: Entry) -> tuple[str, ...]:
        if said.despite:
            return tuple(token.text.strip() for token in said.despite)
        if (
            said.however
            and self._previous is not None
            and self._previous.span.path == entry.sentence.span.path
        ):
            if said.exempts and self._previous.when.keys().isdisjoint(said.meaning.when):
                hint = "write 'However, you may ... if ...'"
                raise Refusal("this is about none of the tools of the rule before it", entry.tokens, hint)
            return (self._previous.label,)
        if self._next_label is not None or self._sources.diagnostics:
            return ()
        if said.however:
            hint = "name the rule: 'Despite [label], ...'"
            raise Refusal("there is no rule before this to make an exception to", entry.tokens[:1], hint)
        if said.meaning.restricts and self._bound_tools.isdisjoint(said.meaning.when):
            hint = "write 'Only ...' or 'Never ... unless ...'"
            raise Refusal("a permission forbids nothing, so this would allow everything", entry.tokens, hint)
        return ()

    def _label(self, token: Token | None, span: Span) -> str:
        if token is not None:
            name, span = token.text.strip(), token.span
        elif self._next_label is not None:
            name = self._next_label()
        else:
            name = f"{Path(span.path).name} " * (span.path != self._sources.path) + f"line {span.line}"
        first, count = self._labels.get(name, (span, 0))
        if token is not None and first != span:
            raise Refusal(f"the label [{name}] is already used on line {first.line}", [token])
        self._labels[name] = first, count + 1
        return f"{name}.{count + 1}" if count else name


def _could_limit(title: Sequence[Token]) -> Refusal:
    hint = "put the condition in the sentence, and reword the title"
    return Refusal(f"'{written(title)}' could limit this permission", title, hint)


def _merged(said: Sequence[Said]) -> list[Said]:
    """Parts of one sentence that speak of different tools are one rule, or one permission."""
    merged = list(said[:1])
    for each in said[1:]:
        last, when = merged[-1], each.meaning.when
        is_alike = last.meaning.role == each.meaning.role != "knowledge" and last.despite == each.despite
        if is_alike and last.meaning.when.keys().isdisjoint(when):
            merged[-1] = replace(last, meaning=replace(last.meaning, when={**last.meaning.when, **when}))
        else:
            merged.append(each)
    return merged
