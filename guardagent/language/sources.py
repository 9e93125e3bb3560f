"""Gathers the sentences of a policy and of the files that it includes, with their declarations."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from guardagent.errors import GuardAgentError
from guardagent.files import read_text
from guardagent.language import definitions
from guardagent.language.declarations import declare
from guardagent.language.definitions import Defined, Definer
from guardagent.language.diagnostics import Diagnostic, PolicyError
from guardagent.language.document import Document, ExampleBlock, Sentence
from guardagent.language.phrase import Phrase
from guardagent.language.sentences import Understood, without_labels
from guardagent.language.tokens import Refusal, Token, span_of, written
from guardagent.language.vocabulary import Vocabulary
from guardagent.logic.rule import Span
from guardagent.tools import Tool, load_tools

MAX_CHARACTERS = 4_000_000
MAX_FILES = 200


@dataclass
class Entry:
    sentence: Sentence
    tokens: list[Token]  # without its labels
    labels: Understood
    as_definition: list[Phrase] = field(default_factory=list)
    defined: Defined | None = None
    is_refused: bool = False

    @property
    def text(self) -> str:
        return f"{written(self.tokens)}."


class Sources:
    def __init__(self, text: str, path: str, vocabulary: Vocabulary, declares: bool = True) -> None:
        """Unless `declares` is off, this puts the declarations into the vocabulary and follows includes."""
        self.path = path
        self.vocabulary = vocabulary
        self.entries: list[Entry] = []
        self.examples: list[ExampleBlock] = []
        self.titles: list[list[Token]] = []  # the headings and labels that were set aside
        self.diagnostics: list[Diagnostic] = []
        self._declares = declares
        self._tools_files: list[tuple[Path, Token]] = []
        self._files: set[Path] = set()
        self._characters = 0
        self._read(text, path)

    def refuse(self, refusal: Refusal, sentence: Sequence[Token] = ()) -> None:
        tokens = refusal.tokens or sentence
        found = Diagnostic(
            refusal.message, span_of(tokens), tokens[0].line, refusal.hint, refusal.replacements
        )
        self.diagnostics.append(found)

    @contextmanager
    def gathering(self, entry: Entry) -> Iterator[None]:
        """Notes a refusal of the sentence and goes on, so that every bad one is reported at once."""
        try:
            yield
        except Refusal as refusal:
            self.refuse(refusal, entry.tokens)
            entry.is_refused = True

    def raise_refusals(self) -> None:
        if self.diagnostics:
            found = dict.fromkeys(self.diagnostics)
            raise PolicyError(
                sorted(found, key=lambda each: (each.span.path != self.path, each.span.path, each.span.line))
            )

    def error(self, message: str, hint: str = "") -> PolicyError:
        """A refusal of the text as a whole."""
        return PolicyError([Diagnostic(message, Span(self.path, 1), hint=hint)])

    def declared_tools(self) -> dict[str, Tool]:
        tools: dict[str, Tool] = {}
        for path, token in self._tools_files:
            try:
                tools |= load_tools(path)
            except GuardAgentError as error:
                self.refuse(Refusal(str(error), [token]))
        return tools

    def define(self) -> None:
        """Takes in the definitions, once the vocabulary has its tools."""
        definer = Definer(self.vocabulary)
        for entry in self.entries:
            if entry.defined is None and not entry.is_refused:
                with self.gathering(entry):
                    entry.defined = definer.define(entry.as_definition)

    def _read(self, text: str, path: str) -> None:
        self._files.add(Path(path).resolve())
        self._characters += len(text)
        if self._characters > MAX_CHARACTERS:
            raise self.error(f"the policy is over the limit of {MAX_CHARACTERS:,} characters")
        document = Document(text, path, len(self.entries))
        for refusal in document.refusals:
            self.refuse(refusal)
        self.examples += document.examples
        self.titles += document.titles
        for sentence in document.sentences:
            self.entries.append(entry := Entry(sentence, *without_labels(sentence.tokens)))
            self.titles += entry.labels.titles
            with self.gathering(entry):
                entry.as_definition = definitions.candidates(entry.tokens)
                declarations = [each for each in entry.as_definition if each.kind in definitions.DECLARATIONS]
                if declarations and self._declares:
                    entry.defined = Defined(declarations[0], is_inlined=declarations[0].kind == "include")
                    self._declare(declarations[0], Path(path).parent)

    def _declare(self, phrase: Phrase, folder: Path) -> None:
        last = phrase.tokens[-1]
        if phrase.kind not in ("tools_file", "root", "include"):
            declare(phrase, self.vocabulary)
            return
        if "\0" in last.text:
            raise Refusal("this is not a path", [last])
        if phrase.kind == "tools_file":
            self._tools_files.append((folder / last.text, last))
        elif phrase.kind == "root":
            self.vocabulary.root = str((folder / Path(last.text).expanduser()).resolve())
        elif (path := folder / last.text).resolve() not in self._files:
            if len(self._files) >= MAX_FILES:
                raise Refusal(f"the policy is over the limit of {MAX_FILES} files", [last])
            try:
                text = read_text(path)
            except GuardAgentError as error:
                raise Refusal(str(error), [last]) from error
            self._read(text, str(path))
