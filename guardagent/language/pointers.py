"""Answers for words that point back to a remark ("so she may only ...") or to a rule ("after that, ask")."""

from collections.abc import Iterator, Sequence

from guardagent.language import titles
from guardagent.language.doubts import Edit, code, comment
from guardagent.language.lexicon import words
from guardagent.language.readback import Speller
from guardagent.language.sentences import Said
from guardagent.language.tokens import Tokens, written
from guardagent.language.vocabulary import Vocabulary
from guardagent.logic import formula as f


def with_its_subject(tokens: Tokens, context: Tokens) -> Iterator[Edit]:
    """The rule alone, with the subject of the remark before it in place of its pronoun."""
    said = [token.word for token in tokens]
    verb = _verb_of(tokens)
    cut = (
        next(
            (
                at
                for at in range(verb + 1, len(said) - 1)
                if said[at] in (";", ":", "so", "and") and _could_be_a_rule(tokens[at + 1 :])
            ),
            0,
        )
        if verb
        else 0
    )
    remark, rule = (tokens[:cut], tokens[cut + 1 :]) if cut else (context, tokens)
    subject = written(remark[: _verb_of(remark)])
    pronoun = next((at for at, each in enumerate(rule) if each.word in words("cues.pronouns")), None)
    if cut and rule[0].word in words("cues.modals"):  # "X is locked and must not be ..."
        texts = [f"{subject} {written(rule)}"]
    elif pronoun is not None and subject:
        named = (
            subject[0].lower() + subject[1:]
            if remark[0].word in ("the", "our", "my") or remark[0].word.endswith("s")
            else subject
        )
        spellings = (f"to {named}", f"in {named}") if rule[pronoun].word == "there" else (named,)
        texts = [
            " ".join(filter(None, (written(rule[:pronoun]), each, written(rule[pronoun + 1 :]))))
            for each in spellings
        ]
    else:
        texts = [written(rule)] * bool(cut)
    for text in (each[0].upper() + each[1:] if each.split()[0].isalpha() else each for each in texts):
        yield Edit(
            f"{text}.", replaces=tokens, by=f"{comment(written(remark).rstrip(','))} {text}" if cut else text
        )


def _verb_of(tokens: Tokens) -> int:
    """Where the verb of an opening remark stands; 0 if the words open no remark."""
    at = next((at for at, each in enumerate(tokens) if each.word in words("cues.stating")), 0)
    return 0 if titles.mentions(tokens[:at], words("markers", "outline.conditions")) else at


def _could_be_a_rule(tokens: Tokens) -> bool:
    return titles.mentions(tokens[:6], words("markers") - {"have", "has", "get"})


def for_the_rest(tokens: Tokens, before: Sequence[Said], vocabulary: Vocabulary) -> Iterator[Edit]:
    """What the clause before it leaves over is forbidden, or needs approval."""
    if not before or not titles.mentions(tokens, words("cues.remaining")):
        return
    last, asks = before[-1], titles.mentions(tokens, words("cues.approving", "cues.perhaps_approving"))
    if last.role == "rule":
        texts = [f"However, you may call {' or '.join(map(code, last.when))} with approval."] * asks
    else:
        lacking = f.Not(f.Approved("")) if asks else f.TRUE
        rests = (
            {tool: f.all_of([f.negate(last.when.get(tool, f.FALSE)), lacking]) for tool in tools}
            for tools in (last.when, vocabulary.tools)
        )
        kept = ({tool: each for tool, each in rest.items() if each != f.FALSE} for rest in rests)
        texts = [Speller(vocabulary).sentence("rule", each) for each in kept if each]
    yield from (Edit(text, replaces=tokens, by=text.removesuffix(".")) for text in texts)
