"""Policies for code review: the same language, with functions for tools and any name for a fact."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike

from guardagent.acts.conventions import listed
from guardagent.acts.lemmas import lemma
from guardagent.files import read_text
from guardagent.language import lexicon
from guardagent.language.compiler import Compiler
from guardagent.language.questions import raise_doubts
from guardagent.language.sources import Sources
from guardagent.language.tokens import Token
from guardagent.language.vocabulary import Vocabulary
from guardagent.logic.formula import Formula
from guardagent.logic.rule import Knowledge, Rule
from guardagent.tools.tool import Tool


@dataclass(frozen=True)
class CodePolicy:
    rules: tuple[Rule, ...]  # by the name of the called function, as written
    knowledge: tuple[Knowledge, ...]
    decorators: Mapping[str, Formula]  # what holds inside a function that has each


def load_code_policy(path: str | PathLike[str]) -> CodePolicy:
    name = os.fspath(path)

    def compiled(texts: Mapping[str, str], only: range | None = None) -> Compiler:
        sources = Sources(texts, name, Vocabulary({}, {}, os.getcwd(), any_name_is_a_fact=True))
        callees = [callee for entry in sources.entries for callee in _callees(entry.tokens)]
        sources.vocabulary.tools = {callee: Tool(callee, "", {}, {}, dict) for callee in callees}
        sources.define()
        return Compiler(sources, only=only)

    compiler = compiled({name: read_text(path)})
    raise_doubts(compiler, compiled)
    return CodePolicy(compiler.finished_rules(), tuple(compiler.knowledge), compiler.decorators)


def _callees(tokens: list[Token]) -> list[str]:
    """The names listed after "call", or before "must not be called"."""
    names = []
    listing = tokens[-1].word == "called" or "be called" in " ".join(token.word for token in tokens)
    for token in tokens:
        if token.kind == "WORD" and lemma(token.word) in listed("verbs.calling"):
            listing = token.word != "called"
        elif listing and (
            token.kind in ("CODE", "RAW") or (token.kind == "WORD" and lexicon.is_content(token.word))
        ):
            names.append(token.text.removesuffix("()"))
        elif token.word not in (",", "or", "and", "nor", "neither"):
            listing = False
    return names
