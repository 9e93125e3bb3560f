"""Replaces a pronoun in one command of a sentence by the words that it stands for in the one before."""

from collections.abc import Sequence

from guardagent.language.phrase import Phrase
from guardagent.language.tokens import Misparse


def resolved(commands: Sequence[Phrase]) -> list[Phrase]:
    done: list[Phrase] = []
    for command in commands:
        earlier = done[-1] if done else None
        done.append(_with_object(_with_subject(command, earlier), earlier))
    return done


def _with_subject(command: Phrase, earlier: Phrase | None) -> Phrase:
    """ "Interns may not launch, but they may publish"."""
    subject = command.find("subject")
    if not (subject and subject.find("THEY")):
        return command
    named = earlier.find("subject") if earlier else None
    if named is None or [each.kind for each in named.parts] != ["things"] or named.word == "no":
        raise Misparse(subject.tokens)
    return _replaced(command, subject, named)


def _with_object(command: Phrase, earlier: Phrase | None) -> Phrase:
    """ "You may sell TSLA, but never buy it". With a condition, "it" is a key, which history reads."""
    pronoun, named = _sole_objects(command), _sole_objects(earlier) if earlier else None
    if not (pronoun and named) or pronoun.words not in (("it",), ("them",)) or command.find("tails"):
        return command
    is_plain = all([part.kind for part in each.parts] == ["thing"] for each in named.items)
    return _replaced(command, pronoun, named) if is_plain and named.word not in ("no", "only") else command


def _sole_objects(command: Phrase) -> Phrase | None:
    actions = command.find("actions")
    return actions.parts[0].find("objects") if actions and len(actions.parts) == 1 else None


def _replaced(phrase: Phrase, old: Phrase, new: Phrase) -> Phrase:
    return new if phrase is old else phrase.with_parts([_replaced(part, old, new) for part in phrase.parts])
