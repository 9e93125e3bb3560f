"""Replaces a pronoun in one command of a sentence by the words that it stands for in the one before."""

from collections.abc import Iterator, Sequence

from guardagent.language.phrase import Phrase
from guardagent.language.tokens import Misparse


def resolved(commands: Sequence[Phrase]) -> Iterator[tuple[Phrase, Phrase]]:
    """Each command, and the same with "it" left to mean anything, for where the words do not fit its verb."""
    earlier = None
    for command in commands:
        wider = _with_subject(command, earlier)
        earlier = _with_object(wider, earlier)
        yield earlier, wider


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
    own, named = _last_objects(command), _last_objects(earlier) if earlier else None
    pronoun = own.items[0].find("PRONOUN") if own and len(own.items) == 1 else None
    if not (own and named and pronoun) or pronoun.word not in ("it", "them") or command.find("tails"):
        return command
    kinds = {part.kind for each in named.items for part in each.parts}
    if named.word in ("no", "only") or "thing" not in kinds or not kinds <= {"thing", "place"}:
        return command
    if len(own.tokens) == 1:
        return _replaced(command, own, named)
    is_one_thing = len(named.items) == 1 and kinds == {"thing"}
    return _replaced(command, pronoun, named.items[0].parts[0]) if is_one_thing else command


def _last_objects(command: Phrase) -> Phrase | None:
    actions = command.find("actions")
    return actions.parts[-1].find("objects") if actions else None


def _replaced(phrase: Phrase, old: Phrase, new: Phrase) -> Phrase:
    return new if phrase is old else phrase.with_parts([_replaced(part, old, new) for part in phrase.parts])
