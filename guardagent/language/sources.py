"""Gathers the sentences of a policy and of the files that it includes, with their declarations."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from guardagent.errors import GuardAgentError
from guardagent.files import read_text
from guardagent.language import definitions, lexicon, titles
from guardagent.language.declarations import declare
from guardagent.language.definitions import Defined, Definer
from guardagent.language.doubts import Doubt, Refusal
from guardagent.language.outline import Document, ExampleBlock, Sentence
from guardagent.language.phrase import Phrase
from guardagent.language.sentences import Said, Understood, without_labels
from guardagent.language.tokens import Token, Tokens, tokenize, written
from guardagent.language.vocabulary import Vocabulary
from guardagent.tools import Tool, load_tools

MAX_CHARACTERS = 4_000_000
MAX_FILES = 200


@dataclass
class Entry:
    sentence: Sentence
    tokens: list[Token]  # without its labels
    labels: Understood
    beside: Sequence[Token] = ()  # the sentence before it in its paragraph
    as_definition: list[Phrase] = field(default_factory=list)
    defined: Defined | None = None
    said: Sequence[Said] = ()  # by those of its parts that compiled
    doubts: list[Doubt] = field(default_factory=list)

    @property
    def context(self) -> Tokens:
        """The words right before it, if it points back to them."""
        if not titles.mentions(self.tokens, lexicon.words("cues.pointing")):
            return ()
        remarks = [each[4:-3] for each in self.sentence.set_aside[-1:] if each.startswith("<!--")]
        return tuple(token for text in remarks for token in tokenize(text, "", 0, text)) or tuple(self.beside)

    @property
    def text(self) -> str:
        return f"{written(self.tokens)}."


@contextmanager
def gathering(doubts: list[Doubt]) -> Iterator[None]:
    """Notes a refusal and goes on, so that every bad sentence is reported at once."""
    try:
        yield
    except Refusal as refusal:
        doubts.append(refusal.doubt)


class Sources:
    def __init__(
        self, texts: Mapping[str, str], path: str, vocabulary: Vocabulary, declares: bool = True
    ) -> None:
        """`texts` has the text at `path`, and any that stand in for included files.

        Unless `declares` is off, this puts the declarations into the vocabulary and follows includes.
        """
        self.texts = dict(texts)
        self.path = path
        self.vocabulary = vocabulary
        self.entries: list[Entry] = []
        self.examples: list[ExampleBlock] = []
        self.doubts: list[Doubt] = []  # about no one sentence
        self._declares = declares
        self._tools_files: list[tuple[Path, Token]] = []
        self._files: set[Path] = set()
        self._characters = 0
        self._read(path)

    def declared_tools(self) -> dict[str, Tool]:
        tools: dict[str, Tool] = {}
        for path, token in self._tools_files:
            try:
                tools |= load_tools(path)
            except GuardAgentError as error:
                self.doubts.append(Doubt(str(error), (token,)))
        return tools

    def define(self) -> None:
        """Takes in the definitions, once the vocabulary has its tools."""
        definer = Definer(self.vocabulary)
        for entry in self.entries:
            if entry.defined is None and not entry.doubts:
                with gathering(entry.doubts):
                    entry.defined = definer.define(entry.as_definition)

    def _read(self, path: str) -> None:
        self._files.add(Path(path).resolve())
        self._characters += len(self.texts[path])
        if self._characters > MAX_CHARACTERS:
            self.doubts.append(Doubt(f"the policy is over the limit of {MAX_CHARACTERS:,} characters", ()))
            return
        document = Document(self.texts[path], path, len(self.entries))
        self.doubts += [refusal.doubt for refusal in document.refusals]
        self.examples += document.examples
        for sentence in document.sentences:
            self.entries.append(
                entry := Entry(
                    sentence,
                    *without_labels(sentence.tokens),
                    self.entries[-1].tokens if sentence.follows and self.entries else (),
                )
            )
            with gathering(entry.doubts):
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
                if str(path) not in self.texts:
                    self.texts[str(path)] = read_text(path)
            except GuardAgentError as error:
                raise Refusal(str(error), [last]) from error
            self._read(str(path))
