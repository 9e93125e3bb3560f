"""A verb with its objects, and the ways in which a sentence's form rewrites one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from guardagent.language.phrase import Phrase, wrapped
from guardagent.language.tokens import respelled

FORMS = ("VERB", "GERUND", "PARTICIPLE", "THIRD_PERSON")
HEADS = ("thing", "PRONOUN", "NOTHING")
SPREADS = ("total", "per", "window", "across", "each_call", "frequency")  # read by `limits`


@dataclass(frozen=True)
class Act:
    """With no verb it covers every tool."""

    verb: Phrase | None
    objects: Phrase | None
    recipient: Phrase | None = None

    @property
    def items(self) -> list[Phrase]:
        return self.objects.all("object") if self.objects else []

    @property
    def phrase(self) -> Phrase:
        """Where to point when the act is refused."""
        return wrapped("act", *filter(None, (self.verb, self.objects)))

    def restrictors(self, *kinds: str) -> list[Phrase]:
        return [part for each in self.items for part in each.all(*kinds)]

    @property
    def heads(self) -> list[Phrase]:
        return self.restrictors(*HEADS)

    @property
    def things(self) -> list[Phrase]:
        """The objects, and those of their prepositions."""
        places = (_sharing_same(place.one("things").items) for place in self.restrictors("place"))
        return [*_sharing_same(self.heads), *chain(*places)]

    @property
    def addressees(self) -> list[Phrase]:
        """Whom or what it is done to or for, besides its objects."""
        places = [place for place in self.restrictors("place") if place.word in ("to", "for", "from", "on")]
        named = [each for place in places for each in place.one("things").all("thing")]
        return [
            *named,
            *([as_thing(self.recipient)] if self.recipient and self.recipient.find("PERSON") else []),
        ]

    @property
    def is_successful(self) -> bool:
        """Whether it says "successfully"."""
        return any("successfully" in each.words for each in (self.verb, *self.restrictors("manner")) if each)

    @property
    def has_only(self) -> bool:
        return bool(self.restrictors("only") or (self.objects and self.objects.find("ONLY")))

    def restricted(self, restrictors: Sequence[Phrase]) -> "Act":
        if restrictors and self.objects is None:
            return replace(self, objects=objects_of(*restrictors))
        return self._rewritten(lambda parts: [*parts, *restrictors])

    def without_same(self) -> "Act":
        def stripped(phrase: Phrase) -> Phrase:
            return phrase.with_parts([stripped(part) for part in phrase.but("SAME")])

        return self._rewritten(lambda parts: list(map(stripped, parts)))

    def without_only(self) -> "Act":
        act = self._rewritten(
            lambda parts: [part.parts[-1] if part.kind == "only" else part for part in parts]
        )
        return replace(act, objects=act.objects and act.objects.with_parts(act.objects.but("ONLY")))

    def _rewritten(self, rewrite: Callable[[Sequence[Phrase]], list[Phrase]]) -> "Act":
        if self.objects is None:
            return self
        parts = [
            each.with_parts(rewrite(each.parts)) if each.kind == "object" else each
            for each in self.objects.parts
        ]
        return replace(self, objects=self.objects.with_parts(parts))


def objects_of(*parts: Phrase) -> Phrase:
    """A list of one object."""
    return wrapped("objects", wrapped("object", *parts))


def having(things: Phrase) -> Phrase:
    """The restrictor "with ..."."""
    return wrapped("place", Phrase("PREPOSITION", (), tuple(respelled(things.tokens[0], "with"))), things)


def as_thing(recipient: Phrase) -> Phrase:
    return Phrase("thing", (*recipient.parts[:-1], wrapped("noun", recipient.parts[-1])), recipient.tokens)


def _sharing_same(things: Sequence[Phrase]) -> list[Phrase]:
    """In "the same traveller and destination", the destination is the same too."""
    shared: list[Phrase] = []
    for thing in things:
        same = shared[-1].find("SAME") if shared else None
        is_bare = thing.kind == "thing" and len(thing.parts) == 1 and thing.tokens[0].kind == "WORD"
        is_bare &= thing.text.islower()
        shared.append(thing.with_parts([same, *thing.parts]) if same and is_bare else thing)
    return shared
