"""Asks a model for rewrites of a refused sentence. Its replies are only text until they have compiled."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from guardagent.analysis.glossary import glossary, glossary_lines
from guardagent.analysis.rewriting import BadRewrite, own_words, rewritten
from guardagent.language.diagnostics import Answer, Question, Trial
from guardagent.language.outline import lines_of
from guardagent.resources import shipped

MOST_REWRITES = 3
_ROUNDS = 3
_MOST_TRIED = 8  # of one reply
_NEARBY_LINES = 150
_REWRITE = re.compile(r"<rewrite>((?:(?!<rewrite>).)*?)</rewrite>", re.DOTALL | re.IGNORECASE)
_GUIDE_STARTS, _GUIDE_ENDS = "\n## Write the rules\n", "\n## Let the compiler judge\n"


@dataclass
class Suggestions:
    answers: list[Answer] = field(default_factory=list)
    refused: dict[str, str] = field(default_factory=dict)  # the reason for each text


def suggest(question: Question, trial: Trial, complete: Callable[[str], str]) -> Suggestions:
    """`complete` gives the model's reply to a prompt. It is shown its refusals until something compiles."""
    found = Suggestions()
    for _ in range(_ROUNDS):
        texts = _REWRITE.findall(complete(_prompt(question, trial, found.refused)))
        for words in texts[:_MOST_TRIED]:
            try:
                answer = rewritten(trial, words)
            except BadRewrite as error:
                found.refused[words.strip()[:300]] = str(error)
            else:
                if all(answer.read_back != other.read_back for other in found.answers):
                    found.answers.append(answer)
        if found.answers or not texts:
            break
    del found.answers[MOST_REWRITES:]
    return found


def guide() -> str:
    """The part of the page for models that is about the language."""
    page = shipped("docs", "prose-to-policy.md").read_text(encoding="utf-8")
    return page[page.index(_GUIDE_STARTS) : page.index(_GUIDE_ENDS)].strip()


def _prompt(question: Question, trial: Trial, refused: dict[str, str]) -> str:
    vocabulary = trial.compiler.sources.vocabulary
    nearby = lines_of(trial.text)[max(0, question.line - _NEARBY_LINES) : question.line + _NEARBY_LINES]
    parts = {
        "guide": guide(),
        "tools": "\n".join(glossary_lines(glossary(vocabulary))),
        "facts": "\n".join(f"{name} ({sort.value})" for name, sort in vocabulary.facts.items()),
        "policy": "\n".join(nearby),
        "sentence": own_words(trial),
        "question": question.text,
        "refused": "\n".join(f"{words}\n    {reason}" for words, reason in refused.items()),
    }
    shown = "\n\n".join(f"<{name}>\n{text}\n</{name}>" for name, text in parts.items() if text)
    return (
        f"A compiler turns English rules into guards on an agent's tool calls.\n\n{shown}\n\n"
        "The compiler could not read the sentence, and asked the question. Write up to "
        f"{MOST_REWRITES} rewrites that keep the author's meaning, the likeliest first. Each replaces "
        "just the sentence's words in the policy, so it must fit any lead-in above them. It may be several "
        "sentences. Put each between <rewrite> and </rewrite>. Write none if no guard on these tools could "
        "enforce the sentence."
    ) + " Your earlier rewrites are listed as refused, each with its reason." * bool(refused)
