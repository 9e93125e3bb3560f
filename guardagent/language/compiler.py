"""Compiles gathered sentences into rules, permissions and knowledge."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path

from guardagent.acts.conventions import listed
from guardagent.acts.lemmas import verbs_behind
from guardagent.language import bindings as b
from guardagent.language import definitions, lexicon, rewrites
from guardagent.language import norms as n
from guardagent.language.definitions import Defined
from guardagent.language.doubts import Doubt, Edit
from guardagent.language.form.terms import noun_of
from guardagent.language.lower import Receipts, lower
from guardagent.language.readback import Speller
from guardagent.language.resolve import qualities, rules, suggestions
from guardagent.language.resolve.scope import Value
from guardagent.language.sentences import Said, SentenceReader, Understood
from guardagent.language.sketch import rules as sketches
from guardagent.language.sources import Entry, Sources
from guardagent.language.tokens import Token, lemmas_in, written
from guardagent.language.vocabulary import Definition, Lookup
from guardagent.logic import formula as f
from guardagent.logic.rule import Clause, Knowledge, Rule, Span

WAIVES_NOTHING = "this waives an approval, but the rule that it would lift asks for none"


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
    entry: Entry
    norm: n.Norm


class Compiler:
    def __init__(
        self, sources: Sources, next_label: Callable[[], str] | None = None, only: range | None = None
    ) -> None:
        """`next_label` is for sentences added to a finished policy, which have no line to be called after.

        With `only`, the rules at other places among the sentences are skipped, as when an answer is tried.
        """
        self.rules: dict[str, Rule] = {}
        self.permissions: list[Permission] = []
        self.knowledge: list[Knowledge] = []
        self.failure_tests: list[f.Formula] = []
        self.decorators: dict[str, f.Formula] = {}
        self.readings: list[Reading] = []
        self.sources = sources
        self._vocabulary = sources.vocabulary
        self._next_label = next_label
        self._reader = SentenceReader(self._vocabulary, told=next_label is not None)
        self._speller = Speller(self._vocabulary)
        # Where each label was written, and how many clauses share it.
        self._labels: dict[str, tuple[Span, int]] = {}
        self._previous: Rule | None = None
        for at, entry in enumerate(sources.entries):
            if entry.defined and not entry.doubts:
                self._definition(entry, entry.defined)
            elif not entry.doubts and (only is None or at in only):
                self._sentence(entry)
        if only is None and not self.doubts:
            self._check_the_whole()

    @property
    def doubts(self) -> list[tuple[int, Doubt]]:
        """The first of each sentence, with the sentence's place; -1 for those of no one sentence."""
        found = [(at, entry.doubts[0]) for at, entry in enumerate(self.sources.entries) if entry.doubts]
        return [*((-1, each) for each in self.sources.doubts), *found]

    def finished_rules(self) -> tuple[Rule, ...]:
        """The rules, each with the permissions that lift it."""
        found = dict(self.rules)
        for permission in self.permissions:
            for label in permission.lifts:
                if label in found:
                    found[label] = replace(
                        found[label], exceptions=(*found[label].exceptions, permission.clause)
                    )
        return tuple(found.values())

    def _check_the_whole(self) -> None:
        used = definitions.words_in_use(self._vocabulary)
        for entry in self.sources.entries:
            names = entry.defined.names if entry.defined else ()
            is_a_lookup = (
                bool(names) and isinstance(names[0], Definition) and isinstance(names[0].body, Lookup)
            )
            # A rule that was mistaken for a definition would otherwise be skipped in silence.
            if names and not is_a_lookup and used.isdisjoint(names):
                tokens = tuple(entry.tokens)
                entry.doubts.append(
                    Doubt(
                        "this reads as a definition, but no rule uses it",
                        tokens,
                        (rewrites.set_aside(tokens),),
                        "if it is a rule, write 'Never ...'",
                    )
                )
        for permission in self.permissions if self._next_label is None else ():
            permission.entry.doubts += self._doubts_of(permission)
        if not self.doubts and not self.rules and self._next_label is None:
            self.sources.doubts.append(Doubt("the policy has no rule", (), hint="add one: 'Never ...'"))

    def _doubts_of(self, permission: Permission) -> Iterator[Doubt]:
        norm, when = permission.norm, permission.clause.when
        for token in norm.despite:
            if token.text.strip() not in self.rules:
                edits = (
                    replace(each, by=f"[{each.by}]") for each in suggestions.respellings((token,), self.rules)
                )
                yield Doubt(f"[{token.text}] is the label of no rule", (token,), tuple(edits))
        lifted = [self.rules[label] for label in permission.lifts if label in self.rules]
        if norm.waives_approval and not all(map(asks_for_approval, lifted)):
            yield Doubt(WAIVES_NOTHING, norm.tokens)
        is_conditional = any(each != f.TRUE for each in when.values())
        if permission.lifts or not is_conditional:
            return
        tokens, touched = (
            tuple(permission.entry.tokens),
            [rule for rule in self.rules.values() if not rule.when.keys().isdisjoint(when)],
        )
        never = {tool: f.negate(each) for tool, each in when.items() if each != f.TRUE}
        only = Edit(
            "All else is forbidden",
            replaces=tokens,
            by=self._speller.sentence("rule", never).removesuffix("."),
        )
        nodes = [node for each in when.values() for node in f.walk(each)]
        if not touched and any(
            isinstance(node, f.Fact | f.Tally | f.Not)
            or (isinstance(node, f.Compare) and node.relation != "==")
            for node in nodes
        ):
            yield Doubt(
                "a permission forbids nothing, so this would allow everything",
                tokens,
                (only, rewrites.set_aside(tokens)),
            )
        elif any(isinstance(node, f.Tally) for node in nodes) and not any(
            isinstance(node, f.Tally)
            for rule in touched
            for each in rule.when.values()
            for node in f.walk(each)
        ):
            yield Doubt(
                "a prohibition beats a permission, so this count would never matter",
                tokens,
                hint="put it in the rule: 'Never ... more than twice without approval'",
            )

    def _definition(self, entry: Entry, defined: Defined) -> None:
        if entry.labels.label is not None:
            entry.doubts.append(Doubt("only a rule or a permission takes a label", (entry.labels.label,)))
        elif defined.condition is not None:
            scope = rules.scope_in(self._vocabulary)
            if defined.phrase.kind == "failure":
                scope = scope.but(
                    variables=(Value(f.Var(f.RESULT), names=("result",)), Value(names=("call",)))
                )
            formula = _settled(scope.said(defined.condition), entry)
            if defined.phrase.kind == "failure":
                self.failure_tests.append(formula)
            else:
                self.decorators[defined.phrase.tokens[2].text.lstrip("@")] = formula
        self._show(entry, entry.labels.set_aside, lambda: "" if defined.is_inlined else entry.text)

    def _sentence(self, entry: Entry) -> None:
        if sketches.opening(tuple(entry.tokens)):
            entry.doubts.append(sketches.question(tuple(entry.tokens), self._vocabulary, entry.context))
            return
        if (implication := self._implication(entry)) is not None:
            self._knowledge(entry, entry.labels.set_aside, implication)
            return
        found = self._reader.read(entry.sentence.tokens, entry.beside)
        entry.said = [each for each in found.said if each.when]
        entry.doubts += found.doubts[:1] or self._of_its_titles(entry, found) or _of_a_claim(entry, found)
        if entry.doubts:
            return
        if not found.said:
            self.readings[-1:] = [
                replace(each, set_aside=(*each.set_aside, *entry.sentence.set_aside, *found.set_aside))
                for each in self.readings[-1:]
            ]
        for index, said in enumerate(_merged(found.said)):
            set_aside = found.set_aside if index == 0 else []
            if said.role == "knowledge":
                self._knowledge(entry, set_aside, said.when[""])
            else:
                self._clause(entry, replace(found, set_aside=set_aside), said)

    def _implication(self, entry: Entry) -> f.Formula | None:
        """ "Owners are admins", where both are facts."""
        scope = rules.scope_in(self._vocabulary)
        for phrase in (
            each for each in entry.as_definition if each.kind == "category" and len(each.all("things")) == 2
        ):
            left, right = (part.items for part in phrase.all("things"))
            nouns = [
                noun_of(each)
                for each in (*left, *right)
                if each.kind == "thing" and each.word not in ("the", "no", "some")
            ]
            facts = [
                formula
                for noun in nouns
                if (found := qualities.quality(noun, scope)) and (formula := lower(found, True, Receipts()))
            ]
            if len(right) == 1 and len(facts) == len(left) + 1:
                return f.negate(f.all_of([f.any_of(facts[:-1]), f.negate(facts[-1])]))
        return None

    def _of_its_titles(self, entry: Entry, found: Understood) -> list[Doubt]:
        """A title that was set aside could say for whom or where a sentence holds."""
        vocabulary, own = self._vocabulary, set(lemmas_in(entry.tokens))
        lifts = any(
            each.role == "permission" and (each.norm.lifts or each.norm.despite) for each in found.said
        )
        first = next((each for each in self.sources.entries if not each.defined), entry) if lifts else entry
        for title in (*entry.sentence.titles, *found.titles):
            is_over_the_rule = first is not entry and any(title is each for each in first.sentence.titles)
            words = [
                word
                for word in lemmas_in(title)
                if lexicon.is_content(word) and word not in own and not word.isdigit()
            ]
            others = [
                word
                for word in words
                if word not in listed("nouns.topics") and vocabulary.tool_words.isdisjoint(verbs_behind(word))
            ]
            could_restrict = [
                word
                for word in others
                if word in vocabulary.value_words or word in listed("values.environment")
            ]
            is_of_the_policy = len(words) > len(others) and title[-1].word in lexicon.words(
                "outline.announcing"
            ) | {"policy", "assistant", "agent"}
            if (lifts and others and not is_of_the_policy and not is_over_the_rule) or (
                could_restrict and len(words) == 1
            ):
                scoping = (
                    Edit(
                        f"Only {word} {written(title)}",
                        replaces=tuple(title),
                        by=f"{word.title()} {written(title)}",
                    )
                    for word in ("in", "for", "during")
                )
                return [
                    Doubt(
                        f"does '{written(title)}' say when the rules below it hold?",
                        tuple(title),
                        (*scoping, rewrites.set_aside(title)),
                    )
                ]
        return []

    def _show(
        self, entry: Entry, set_aside: Sequence[str], spell: Callable[[], str], label: str = ""
    ) -> None:
        self.readings.append(
            Reading(entry.text, entry.sentence.span, spell, label, (*entry.sentence.set_aside, *set_aside))
        )

    def _knowledge(self, entry: Entry, set_aside: Sequence[str], formula: f.Formula) -> None:
        self.knowledge.append(Knowledge(entry.text, entry.sentence.span, formula))
        self._show(entry, set_aside, partial(self._speller.sentence, "knowledge", {"": formula}))

    def _clause(self, entry: Entry, found: Understood, said: Said) -> None:
        role, when, span = said.role, said.when, entry.sentence.span
        label = self._label(entry, found.label)
        lifts: tuple[str, ...] = ()
        if role == "permission":
            lifts = self._lifted_by(said, entry)
            self.permissions.append(
                Permission(Clause(label, entry.text, span, when), lifts, entry, said.norm)
            )
        elif said.norm.despite:
            entry.doubts.append(
                Doubt("a prohibition holds in any case, so it needs no 'despite'", said.norm.despite)
            )
        else:
            self.rules[label] = self._previous = Rule(label, entry.text, span, when)
        self._show(
            entry, found.set_aside, lambda: f"[{label}] {self._speller.sentence(role, when, lifts)}", label
        )

    def _lifted_by(self, said: Said, entry: Entry) -> tuple[str, ...]:
        norm, previous = said.norm, self._previous
        if norm.despite:
            return tuple(token.text.strip() for token in norm.despite)
        if norm.lifts and previous is not None and previous.span.path == entry.sentence.span.path:
            if norm.lifts == "exempting" and previous.when.keys().isdisjoint(said.when):
                entry.doubts.append(
                    Doubt("this is about none of the tools of the rule before it", tuple(entry.tokens))
                )
            return (previous.label,)
        if norm.lifts and self._next_label is None and not self.doubts:
            entry.doubts.append(
                Doubt(
                    "there is no rule before this to make an exception to",
                    tuple(entry.tokens[:1]),
                    hint="name the rule: 'Despite [label], ...'",
                )
            )
        return ()

    def _label(self, entry: Entry, token: Token | None) -> str:
        span = entry.sentence.span
        if token is not None:
            name, span = token.text.strip(), token.span
        elif self._next_label is not None:
            name = self._next_label()
        else:
            name = f"{Path(span.path).name} " * (span.path != self.sources.path) + f"line {span.line}"
        first, count = self._labels.get(name, (span, 0))
        if token is not None and first != span:
            entry.doubts.append(Doubt(f"the label [{name}] is already used on line {first.line}", (token,)))
        self._labels[name] = first, count + 1
        return f"{name}.{count + 1}" if count else name


def asks_for_approval(rule: Rule) -> bool:
    return any(isinstance(node, f.Approved) for each in rule.when.values() for node in f.walk(each))


def _settled(binding: b.Binding, entry: Entry) -> f.Formula:
    formula = lower(binding, True, receipts := Receipts())
    entry.doubts += receipts.doubts or [gap.doubt() for gap in receipts.gaps]
    return formula or f.FALSE


def _of_a_claim(entry: Entry, found: Understood) -> list[Doubt]:
    """ "The child is allergic" may be a rule or a remark. In the names of code it is a rule."""
    tokens = tuple(entry.tokens)
    if not found.is_claim or any(each.kind == "CODE" or "_" in each.word for each in tokens):
        return []
    verbs = tuple(each for each in tokens if each.word in ("is", "are"))[:1]
    edits = (
        rewrites.set_aside(tokens),
        *[Edit("It must be so at every call", replaces=verbs, by="must be")] * len(verbs),
    )
    return [Doubt("this could be a rule, or only a remark", tokens, edits)]


def _merged(said: Sequence[Said]) -> list[Said]:
    """Parts of one sentence that speak of different tools are one rule, or one permission."""
    merged = list(said[:1])
    for each in said[1:]:
        last = merged[-1]
        is_alike = last.role == each.role != "knowledge" and last.norm.despite == each.norm.despite
        if is_alike and last.when.keys().isdisjoint(each.when):
            merged[-1] = replace(last, when={**last.when, **each.when})
        else:
            merged.append(each)
    return [each for each in merged if each.when]
