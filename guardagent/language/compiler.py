"""Compiles the sentences of a policy, and of the files that it includes, gathering every refusal."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from guardagent.errors import GuardAgentError
from guardagent.files import read_text
from guardagent.language import asides, definitions
from guardagent.language.binding import conditions
from guardagent.language.binding.context import Context, Notes
from guardagent.language.definitions import Defined, Definer
from guardagent.language.diagnostics import Diagnostic, PolicyError
from guardagent.language.document import Document, ExampleBlock, Sentence
from guardagent.language.lexicon import KIND_NOUNS
from guardagent.language.phrase import Phrase
from guardagent.language.readback import Speller
from guardagent.language.sentences import Said, SentenceReader, Understood, without_labels
from guardagent.language.tokens import Refusal, Token, span_of, written
from guardagent.language.vocabulary import Vocabulary, stems_of, unknown
from guardagent.logic import formula as f
from guardagent.logic.rule import Clause, Knowledge, Rule, Span
from guardagent.tools import load_tools

MAX_CHARACTERS = 4_000_000
MAX_SENTENCES = 25_000
MAX_INCLUDES = 200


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
        """Unambiguous English that compiles to the same meaning."""
        return self.spell()


@dataclass(frozen=True)
class Permission:
    clause: Clause
    lifts: tuple[str, ...]  # labels
    tokens: tuple[Token, ...]


@dataclass
class _Entry:
    sentence: Sentence
    tokens: list[Token]  # without labels
    labels: Understood
    readings: list[Phrase]  # as a definition
    defined: Defined | None = None
    refused: bool = False


class Compiler:
    def __init__(self, vocabulary: Vocabulary, name_of_place: Callable[[Span], str] | None = None) -> None:
        self.vocabulary = vocabulary
        self.rules: dict[str, Rule] = {}
        self.permissions: list[Permission] = []
        self.knowledge: list[Knowledge] = []
        self.failure_tests: list[f.Formula] = []
        self.decorators: dict[str, f.Formula] = {}
        self.readings: list[Reading] = []
        self.examples: list[ExampleBlock] = []
        self.tools_files: list[tuple[Path, Token]] = []
        self.entries: list[_Entry] = []
        self.refusals: list[tuple[Refusal, Sequence[Token]]] = []
        self._is_a_policy = name_of_place is None  # as opposed to sentences told later
        self._name_of_place = name_of_place or self._line_name
        self._files: list[Path] = []
        self._main = ""
        self._labels: dict[str, tuple[Span, list[str]]] = {}
        self._characters = 0
        self._previous: Rule | None = None
        self._despite_tokens: list[Token] = []

    @contextmanager
    def _gathering(self, tokens: Sequence[Token], entry: _Entry | None = None) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.refusals.append((refusal, tokens))
            if entry is not None:
                entry.refused = True

    def read(self, text: str, path: str, declares: bool = True) -> None:
        """Takes in the sentences of a text, with its declarations and the files that it includes."""
        self._main = self._main or path
        self._files.append(Path(path).resolve())
        self._characters += len(text)
        if self._characters > MAX_CHARACTERS:
            raise PolicyError(
                [Diagnostic(f"the policy is over the limit of {MAX_CHARACTERS:,} characters", Span(path, 1))]
            )
        document = Document(text, path, MAX_SENTENCES - len(self.entries))
        self.refusals += [(refusal, refusal.tokens) for refusal in document.refusals]
        self.examples += document.examples
        for sentence in document.sentences:
            tokens, labels = without_labels(sentence.tokens)
            entry = _Entry(sentence, tokens, labels, [])
            self.entries.append(entry)
            with self._gathering(tokens, entry):
                entry.readings = definitions.candidates(tokens)
                declaration = next(
                    (each for each in entry.readings if each.kind in definitions.DECLARATIONS), None
                )
                if declaration is not None and declares:
                    entry.defined = Defined(declaration)
                    self._declare(declaration, Path(path).parent)

    def _declare(self, phrase: Phrase, folder: Path) -> None:
        last = phrase.tokens[-1]
        definitions.declare(phrase, self.vocabulary)
        if phrase.kind == "tools_file":
            self.tools_files.append((folder / last.text, last))
        elif phrase.kind == "root":
            self.vocabulary.root = str((folder / Path(last.text).expanduser()).resolve())
        elif phrase.kind == "include" and (path := folder / last.text).resolve() not in self._files:
            if len(self._files) > MAX_INCLUDES:
                raise Refusal(f"the policy is over the limit of {MAX_INCLUDES} included files", [last])
            try:
                text = read_text(path)
            except GuardAgentError as error:
                raise Refusal(str(error), [last]) from error
            self.read(text, str(path))

    def declared_tools(self) -> Mapping[str, object]:
        tools: dict[str, object] = {}
        for path, token in self.tools_files:
            with self._gathering([token]):
                try:
                    tools |= load_tools(path)
                except GuardAgentError as error:
                    raise Refusal(str(error), [token]) from error
        return tools

    def define(self) -> None:
        definer = Definer(self.vocabulary)
        for entry in self.entries:
            if entry.defined is None and not entry.refused:
                with self._gathering(entry.tokens, entry):
                    entry.defined = definer.define(entry.readings)

    def compile(self) -> None:
        reader, self._speller = (
            SentenceReader(self.vocabulary, told=not self._is_a_policy),
            Speller(self.vocabulary),
        )
        for entry in self.entries:
            if self._previous is not None and self._previous.span.path != entry.tokens[0].span.path:
                self._previous = None
            if not entry.refused:
                with self._gathering(entry.tokens, entry):
                    if entry.defined is not None:
                        self._definition(entry, entry.defined.phrase)
                    else:
                        self._sentence(entry, reader)
        if not self.refusals:
            self._check_definitions_are_used()

    def _definition(self, entry: _Entry, phrase: Phrase) -> None:
        if entry.labels.label is not None:
            raise Refusal("only a rule or a permission takes a label", [entry.labels.label])
        if phrase.kind == "failure":
            self.failure_tests.append(definitions.failure_test(phrase, self.vocabulary))
        elif phrase.kind == "decorator":
            formula = conditions.body(phrase.one("body"), Context(self.vocabulary, Notes()))
            self.decorators[phrase.tokens[2].text.lstrip("@")] = formula
        # The read-back spells these out where they are used.
        inlined = phrase.kind in ("include", "value_definition", "condition_definition") or (
            phrase.kind in ("category", "ingredient")
            and (
                any(token.kind in ("CODE", "RAW", "QUOTE") or "_" in token.word for token in phrase.tokens)
                or not KIND_NOUNS.keys().isdisjoint(stems_of(phrase.tokens))
            )
        )
        self._show(entry, entry.labels, lambda: "" if inlined else _text_of(entry))

    def _sentence(self, entry: _Entry, reader: SentenceReader) -> None:
        for phrase in entry.readings:
            for formula in (
                definitions.fact_implications(phrase, self.vocabulary) if phrase.kind == "category" else ()
            ):
                self._knowledge(entry, entry.labels, formula)
                return
        try:
            understood = reader.read(entry.sentence.tokens)
        except Refusal:
            if not self._is_remark(entry):
                raise
            self._set_aside(entry)
            return
        if (
            all(said.is_bare_claim for said in understood.said)
            and self._is_remark(entry)
            and entry.tokens[0].word != "the"
        ):
            self._set_aside(entry)
            return
        for index, said in enumerate(_merged(understood.said)):
            shown = understood if index == 0 else replace(understood, set_aside=[])
            if said.meaning.role == "knowledge":
                self._knowledge(entry, shown, said.meaning.when[""])
            else:
                self._clause(entry, shown, said)

    def _is_remark(self, entry: _Entry) -> bool:
        beside_a_rule = entry.sentence.follows and bool(self.readings) and bool(self.readings[-1].label)
        return (
            beside_a_rule
            and entry.labels.label is None
            and asides.is_remark(
                entry.tokens, self.vocabulary.all_tool_words | self.vocabulary.argument_words
            )
        )

    def _set_aside(self, entry: _Entry) -> None:
        last = self.readings[-1]
        self.readings[-1] = replace(
            last, set_aside=(*last.set_aside, *entry.sentence.set_aside, written(entry.sentence.tokens))
        )

    def _show(self, entry: _Entry, understood: Understood, spell: Callable[[], str], label: str = "") -> None:
        set_aside = (*entry.sentence.set_aside, *understood.set_aside)
        self.readings.append(Reading(_text_of(entry), entry.sentence.span, spell, label, set_aside))

    def _knowledge(self, entry: _Entry, understood: Understood, formula: f.Formula) -> None:
        self.knowledge.append(Knowledge(_text_of(entry), entry.sentence.span, formula))
        self._show(entry, understood, lambda: self._speller.sentence("knowledge", {"": formula}))

    def _clause(self, entry: _Entry, understood: Understood, said: Said) -> None:
        meaning, span = said.meaning, entry.sentence.span
        label = self._label(understood.label, span)
        lifts: tuple[str, ...] = ()
        if meaning.role == "rule":
            if said.despite:
                raise Refusal("a prohibition holds in any case, so it needs no 'despite'", said.despite)
            self.rules[label] = self._previous = Rule(label, _text_of(entry), span, meaning.when)
        else:
            lifts = self._lifted_by(said, entry, understood)
            self.permissions.append(
                Permission(Clause(label, _text_of(entry), span, meaning.when), lifts, tuple(entry.tokens))
            )
        self._show(
            entry,
            understood,
            lambda: f"[{label}] {self._speller.sentence(meaning.role, meaning.when, lifts)}",
            label,
        )

    def _lifted_by(self, said: Said, entry: _Entry, understood: Understood) -> tuple[str, ...]:
        # A title that was set aside could be whom the permission is for.
        for title in (*entry.sentence.titles, *understood.titles):
            if asides.could_restrict(title, self.vocabulary.restricting_words):
                raise Refusal(
                    f"'{written(title)}' could limit this permission",
                    title,
                    "put the condition in the sentence, and reword the title",
                )
        if said.despite:
            self._despite_tokens += said.despite
            return tuple(token.text.strip() for token in said.despite)
        if said.however and self._previous is not None:
            return (self._previous.label,)
        if said.however and not self.refusals and self._is_a_policy:
            raise Refusal(
                "there is no rule before this to make an exception to",
                entry.tokens[:1],
                "name the rule: 'Despite [label], ...'",
            )
        bound = any(tool in rule.when for rule in self.rules.values() for tool in said.meaning.when)
        if said.meaning.restricts and not bound and self._is_a_policy:
            raise Refusal(
                "a permission forbids nothing, so this would allow everything",
                entry.tokens,
                "write 'Only ...' or 'Never ... unless ...'",
            )
        return ()

    def _line_name(self, span: Span) -> str:
        return f"line {span.line}" if span.path == self._main else f"{Path(span.path).name} line {span.line}"

    def _label(self, token: Token | None, span: Span) -> str:
        name = token.text.strip() if token else self._name_of_place(span)
        place, labels = self._labels.setdefault(name, (token.span if token else span, []))
        if token is not None and place != token.span:
            raise Refusal(f"the label [{name}] is already used on line {place.line}", [token])
        labels.append(f"{name}.{len(labels) + 1}" if labels else name)
        return labels[-1]

    def lifted_rules(self) -> tuple[Rule, ...]:
        """The rules, each with the permissions that lift it."""
        for token in self._despite_tokens:
            if token.text.strip() not in self.rules and not self.refusals:
                self.refusals.append(
                    (
                        unknown("is the label of no rule", [token], (f"[{label}]" for label in self.rules)),
                        [token],
                    )
                )
        rules = dict(self.rules)
        for permission in self.permissions:
            for label in permission.lifts:
                if label in rules:
                    rules[label] = replace(
                        rules[label], exceptions=(*rules[label].exceptions, permission.clause)
                    )
        return tuple(rules.values())

    def _check_definitions_are_used(self) -> None:
        """A rule that was mistaken for a definition would otherwise be skipped in silence."""
        used = definitions.words_in_use(self.vocabulary)
        for entry in self.entries:
            if entry.defined is None:
                continue
            with self._gathering(entry.tokens):
                if entry.defined.phrase.kind == "lookup_definition":
                    definitions.check_lookup(entry.defined.phrase, self.vocabulary)
                elif (
                    entry.defined.names
                    and used.isdisjoint(entry.defined.names)
                    and not (
                        entry.sentence.follows
                        and asides.is_reason(entry.tokens)
                        and entry.defined.phrase.kind == "category"
                        and asides.is_warning(entry.tokens)
                    )
                ):
                    hint = "if it is meant as a rule, write 'Never ...'; if it is a reason, put it after a dash in the rule"
                    raise Refusal("this reads as a definition, but no rule uses it", entry.tokens, hint)

    def raise_refusals(self) -> None:
        if self.refusals:
            found = dict.fromkeys(_diagnostic(refusal, tokens) for refusal, tokens in self.refusals)
            raise PolicyError(
                sorted(found, key=lambda each: (each.span.path != self._main, each.span.path, each.span.line))
            )


def _text_of(entry: _Entry) -> str:
    return f"{written(entry.tokens)}."


def _merged(said: Sequence[Said]) -> list[Said]:
    """Parts of one sentence that speak of different tools are one rule, or one permission."""
    merged: list[Said] = []
    for each in said:
        last = merged[-1] if merged else None
        if (
            last
            and last.meaning.role == each.meaning.role != "knowledge"
            and last.despite == each.despite
            and last.meaning.when.keys().isdisjoint(each.meaning.when)
        ):
            merged[-1] = replace(
                last, meaning=replace(last.meaning, when={**last.meaning.when, **each.meaning.when})
            )
        else:
            merged.append(each)
    return merged


def _diagnostic(refusal: Refusal, sentence: Sequence[Token]) -> Diagnostic:
    tokens = refusal.tokens or sentence
    return Diagnostic(refusal.message, span_of(tokens), tokens[0].line, refusal.hint, refusal.replacements)
