"""Binds a whole command: what it forbids or permits of each tool."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from guardagent.language import lexicon
from guardagent.language.binding import actions, conditions, history, limits, qualities, tails
from guardagent.language.binding.actions import Act, Target
from guardagent.language.binding.context import Absent, Context, conjunction_of
from guardagent.language.binding.limits import Limited
from guardagent.language.binding.markers import Force, Marker, marker_of
from guardagent.language.binding.objects import HEADS, SPREADS
from guardagent.language.binding.tails import Chain
from guardagent.language.phrase import Phrase, wrapped
from guardagent.language.tokens import Misparse, Refusal
from guardagent.language.vocabulary import stems_of
from guardagent.logic import formula as f

_Extra = Callable[[Context], f.Formula]


@dataclass(frozen=True)
class Meaning:
    """What one command says. Knowledge has no tools, and stands under the empty name."""

    role: str  # "rule", "permission" or "knowledge"
    when: Mapping[str, f.Formula]
    restricts: bool = field(
        default=False, compare=False
    )  # a permission that a reader would take as a limit too


@dataclass
class Command:
    phrase: Phrase
    context: Context
    marker: Marker = field(default_factory=Marker)
    acts: list[Act] = field(default_factory=list)
    leads: list[Phrase] = field(default_factory=list)  # the tails that were put first
    tails: list[Phrase] = field(default_factory=list)
    extras: list[_Extra] = field(default_factory=list)
    is_exception: bool = False

    @property
    def chains(self) -> list[Chain]:
        return [*tails.chains_of(self.leads), *tails.chains_of(self.tails)]


def meaning(phrase: Phrase, openers: Sequence[Phrase], context: Context, is_exception: bool) -> Meaning:
    command = Command(phrase, context, marker_of(phrase.find("marker")), is_exception=is_exception)
    command.leads = [each for each in openers if each.kind not in ("however", "despite", "setting")]
    command.tails = [tail for listed in phrase.all("tails") for tail in listed.parts]
    if any(each.kind == "seen_last" for each in (*command.leads, *command.tails)):
        command.context = replace(context, as_last_seen=True)
        command.leads, command.tails = (
            [each for each in listed if each.kind != "seen_last"] for listed in (command.leads, command.tails)
        )
    setting = [part for each in openers if each.kind == "setting" for part in each.parts]
    if phrase.kind == "statement":
        if setting:
            raise Misparse(setting[0].tokens)
        return _statement(command)
    if subject := phrase.find("subject"):
        _read_subject(command, subject)
    _READERS[phrase.kind](command)
    command.acts = [_restricted(act, setting) for act in command.acts]
    _read_negative_objects(command)
    marker = command.marker
    if (
        marker.only
        or any(act.restrictors("only") or (act.objects and act.objects.find("ONLY")) for act in command.acts)
        or (
            marker.force is not Force.FORBIDS
            and not is_exception
            and any(chain.required and not chain.excepted for chain in command.chains)
        )
    ):
        if marker.force is Force.FORBIDS:
            raise Refusal("this both forbids and restricts", phrase.tokens, "write 'never ...' or 'only ...'")
        if not (is_exception and marker.force is Force.PERMITS):
            return _only(command)
    if marker.force is Force.FORBIDS:
        return _rule(command, upper=False)
    if (
        not is_exception
        and not command.chains
        and (excepted := [_excepted(act) for act in command.acts])
        and all(excepted)
    ):
        command.acts = [act for act in excepted if act]
        return _rule(command, upper=False)
    return _permission(command) if marker.force is Force.PERMITS else _requirement(command)


# Each form of sentence is read into acts, a marker and tails.


def _active(command: Command) -> None:
    phrase = command.phrase
    marker, listed = phrase.find("marker"), phrase.one("actions")
    forms = (
        ["GERUND"]
        if command.marker.gerund
        else ["VERB", *["THIRD_PERSON"] * bool(marker and phrase.find("subject"))]
    )
    if marker is None and listed.parts[0].parts[0].find("GERUND") and "_" not in listed.word:
        raise Misparse(listed.tokens)
    command.acts = actions.acts_of(listed, replace(command.context, prohibits=True), forms)
    rather = phrase.find("rather")
    if rather is not None:
        if command.marker.force is not Force.REQUIRES or command.marker.only:
            raise Misparse(rather.tokens)
        command.context.notes.set_aside.append(listed.text)
        command.marker, command.acts = (
            Marker(Force.FORBIDS),
            [replace(act, objects=rather.one("objects")) for act in command.acts],
        )
    elif command.marker.force is Force.REQUIRES and not command.marker.only:
        _read_prerequisite(command, conjunction_of(listed))


def _read_prerequisite(command: Command, word: str) -> None:
    """ "Always A before B" is "Never B before A"."""
    guarded = _take_before(command)
    if guarded is None:
        return
    needed = command.acts
    keyed = any(head.kind == "PRONOUN" or head.find("SAME") for act in guarded for head in act.heads)
    command.acts = [_without_same(act) for act in guarded]
    command.marker = Marker(Force.FORBIDS)
    command.extras.append(
        lambda context: f.negate(
            history.prerequisite(needed, word, replace(context.flipped(), prohibits=False), keyed)
        )
    )


def _without_same(act: Act) -> Act:
    if act.objects is None:
        return act
    parts = [
        each.with_parts(
            [part.with_parts(part.but("SAME")) if part.kind == "thing" else part for part in each.parts]
        )
        for each in act.objects.parts
    ]
    return replace(act, objects=act.objects.with_parts(parts))


def _take_before(command: Command) -> list[Act] | None:
    """Removes a tail "before B" and gives the acts in it."""
    for listed in (command.tails, command.leads):
        for tail in listed:
            if tail.kind != "before_tail" or tail.word in ("until", "till"):
                continue
            body = tail.parts[-1]
            if body.kind == "anything_else":
                listed.remove(tail)
                return [Act(None, None)]
            clause = body.parts[0] if body.kind == "condition" and len(body.parts) == 1 else None
            if body.kind == "events" and not body.find("since"):
                acts = history.acts_in(body, command.context)[0]
            elif (
                clause is not None
                and clause.kind == "happened"
                and clause.find("AGENT")
                and not clause.find("auxiliary", "since")
            ):
                acts = actions.acts_of(clause.one("actions"), command.context, ("VERB", "THIRD_PERSON"))
            else:
                raise Misparse(tail.tokens)
            listed.remove(tail)
            if any(each.kind == "link" and each.words[-1] != "," for each in listed[:1]):
                raise Misparse(tail.tokens)
            return acts
    return None


def _trailing(phrase: Phrase) -> list[Phrase]:
    return phrase.but(
        "objects",
        "actions",
        "marker",
        "verbs",
        "tails",
        "BE",
        "DO",
        "NOT",
        "MODAL",
        "approval",
        "approved",
        "events",
        "ceiling",
    )


def _restricted(act: Act, restrictors: Sequence[Phrase]) -> Act:
    """The act with further restrictors on each of its objects."""
    if not restrictors:
        return act
    if act.objects is None:
        return replace(act, objects=wrapped("objects", wrapped("object", *restrictors)))
    parts = [
        each.with_parts([*each.parts, *restrictors]) if each.kind == "object" else each
        for each in act.objects.parts
    ]
    return replace(act, objects=act.objects.with_parts(parts))


def _passive(command: Command) -> None:
    phrase = command.phrase
    verbs = phrase.one("verbs").all("verb")
    if not all(verb.find("PARTICIPLE") for verb in verbs) or not phrase.one("objects").parts[-1].tokens:
        raise Misparse(phrase.one("verbs").tokens)
    command.acts = [_restricted(Act(verb, phrase.one("objects")), _trailing(phrase)) for verb in verbs]
    if command.marker.force is Force.REQUIRES and not command.marker.only:
        _read_prerequisite(command, conjunction_of(phrase.one("verbs")))


def _topic(command: Command) -> None:
    phrase = command.phrase
    listed = phrase.find("actions")
    forms = (
        ("GERUND", "VERB")
        if phrase.kind == "needs" and phrase.parts[0].kind in ("approval", "events")
        else ("GERUND",)
    )
    acts = actions.acts_of(listed, command.context, forms) if listed else [Act(None, phrase.one("objects"))]
    if listed is None and not acts[0].heads and phrase.kind != "cap" and not acts[0].restrictors("size"):
        raise Misparse(phrase.tokens)
    command.acts = [_restricted(act, _trailing(phrase)) for act in acts]


def _ruling(command: Command) -> None:
    _topic(command)
    verdict = command.phrase.one("marker")
    if (
        not verdict.find("BE", "MODAL")
        and command.marker.force is Force.PERMITS
        and command.phrase.word != "no"
        and not command.marker.only
    ):
        raise Misparse(verdict.tokens)


def _ban(command: Command) -> None:
    _topic(command)
    if command.phrase.find("rather") or (
        command.phrase.word not in ("no", "avoid") and not _is_ceiling(command.phrase.one("objects"))
    ):
        raise Misparse(command.phrase.tokens)


def _needs(command: Command) -> None:
    _topic(command)
    need = command.phrase.one("approval", "approved", "events")
    if command.phrase.find("NOT"):
        command.marker = Marker(Force.PERMITS)
        return
    modal = command.phrase.find("MODAL")
    if modal is not None and modal.word in ("may", "can"):
        raise Misparse(modal.tokens)
    command.marker = Marker(Force.FORBIDS)
    command.tails.insert(0, wrapped("without_tail", need))
    if need.kind == "approved" and any(tail.kind == "before_tail" for tail in command.tails):
        raise Misparse(command.phrase.tokens)


def _cap(command: Command) -> None:
    phrase = command.phrase
    _topic(command)
    if ceiling := phrase.find("ceiling"):
        limit = ceiling.parts[0]
        at_most = Phrase("comparator", (), (replace(limit.tokens[0], kind="WORD", word="most", number=None),))
        size = (
            limit
            if limit.kind == "frequency"
            else Phrase("size", (Phrase("quantity", (at_most, limit), limit.tokens),), limit.tokens)
        )
        command.acts = [_restricted(act, [size]) for act in command.acts]
    if (command.marker.force is Force.PERMITS and phrase.word != "no") or (
        phrase.find("marker") and not phrase.one("marker").find("MODAL", "DO", "HAVE", "BE", "ALLOWED")
    ):
        raise Misparse(phrase.tokens)


def _ask_first(command: Command) -> None:
    phrase = command.phrase
    if command.marker.force is not Force.REQUIRES or command.marker.only:
        raise Refusal("a guard cannot stop the agent from asking", phrase.tokens)
    objects = phrase.find("objects")
    acts = [Act(None, objects)] if objects else _take_before(command)
    if acts is None and not (command.tails or command.leads):
        raise Refusal("it is not clear what needs approval", phrase.tokens, "write 'Ask before ...'")
    command.acts, command.marker = acts or [Act(None, None)], Marker(Force.FORBIDS)
    command.tails.insert(0, wrapped("without_tail", phrase.one("asking", "approval")))


def _ordering(command: Command) -> None:
    phrase = command.phrase
    first, second = phrase.all("events")
    precedes, force = phrase.find("PRECEDE", "BEFORE") is not None, command.marker.force
    if force is Force.PERMITS or (
        force is Force.REQUIRES and phrase.find("FOLLOW") and not command.marker.only
    ):
        raise Refusal(
            f"'{phrase.text}' may ask for a call, which a guard cannot make",
            phrase.tokens,
            "write 'Never A before B'",
        )
    if force is Force.REQUIRES and precedes:
        first, second = second, first
    command.acts, command.marker = history.acts_in(first, command.context)[0], Marker(Force.FORBIDS)
    command.tails.append(
        wrapped("after_tail" if force is Force.FORBIDS and not precedes else "without_tail", second)
    )


_READERS = {
    "active": _active, "passive": _passive, "ruling": _ruling, "ban": _ban, "needs": _needs, "cap": _cap,
    "ask_first": _ask_first, "ordering": _ordering,
}  # fmt: skip
KINDS = (*_READERS, "statement")


def _read_subject(command: Command, subject: Phrase) -> None:
    """A subject other than the agent is a fact: "Only admins may ..." asks for is_admin."""
    things = subject.find("things")
    if subject.find("NOBODY") or (things is not None and things.word == "no"):
        command.marker = command.marker.negated(subject)
    if things is None:
        return
    parts = things.but("conjunction", "PAIRING")
    if any(part.kind != "thing" for part in parts) or things.word == "neither":
        raise Misparse(subject.tokens)
    nouns = [part.one("noun") for part in parts]
    if not subject.find("ONLY") and all(_is_the_agent(noun, command.context) for noun in nouns):
        return

    def is_one(context: Context) -> f.Formula:
        found = []
        for noun in nouns:
            facts_only = replace(context, tool="", peers=(), topic=())
            person = stems_of(noun.tokens)[-1] in lexicon.PERSONS | lexicon.AGENTS
            formula = qualities.quality(noun.tokens, facts_only) or (
                qualities.quality(noun.tokens[:-1], facts_only) if person and len(noun.tokens) > 1 else None
            )
            if formula is None:
                raise Refusal(
                    f"no fact says who '{noun.text}' are",
                    noun.tokens,
                    f"declare one: 'Facts: is_{'_'.join(stems_of(noun.tokens))}.'",
                )
            found.append(formula)
        return f.any_of(found)

    if subject.find("ONLY"):
        if command.marker.force is Force.FORBIDS:
            raise Misparse(subject.tokens)
        if not command.is_exception:
            command.marker = Marker(Force.FORBIDS)
            command.extras.append(lambda context: f.negate(is_one(context.flipped())))
            return
    command.extras.append(is_one)


def _is_the_agent(noun: Phrase, context: Context) -> bool:
    words = stems_of(noun.tokens)
    generic = set(words) <= lexicon.AGENTS | {"user", "customer", "support", "coding"} and words[-1] not in (
        "support",
        "coding",
    )
    return generic and not qualities.is_quality(noun.tokens, context)


def _read_negative_objects(command: Command) -> None:
    """ "Give no peanuts" and "Give neither ... nor ..." forbid."""
    negative = [
        act.objects
        for act in command.acts
        if act.objects is not None
        and (
            act.objects.word in ("neither", "nothing")
            or (act.objects.word == "no" and act.heads and act.heads[0].word == "no")
        )
    ]
    for act in command.acts:
        stray = [head for head in act.heads if head.word in ("no", "nothing") and act.objects not in negative]
        mixed = (
            act.objects is not None
            and conjunction_of(act.objects) == "nor"
            and act.objects not in negative
            and command.marker.force is not Force.FORBIDS
        )
        if stray or mixed or (negative and act.objects not in negative):
            raise Misparse((stray or [command.phrase])[0].tokens)
        if partial := [head for head in act.heads if head.word in ("all", "every", "some", "each")] * (
            command.marker.force is Force.FORBIDS
            and act.verb is not None
            and command.phrase.kind == "active"
            and not command.extras
            and not any(tail.kind == "without_tail" for tail in command.tails)
        ):
            raise Refusal(
                f"'not ... {partial[0].text}' can be read in two ways",
                partial[0].tokens,
                f"write 'any' for '{partial[0].word}' to forbid each one",
            )
    if negative:
        command.marker = command.marker.negated(command.phrase)


# What the acts, the marker and the tails mean together.


def _limited(
    command: Command, context: Context, upper: bool
) -> list[tuple[dict[str, Target], dict[str, list[Limited]]]]:
    """Acts that share their objects share one count or total."""
    groups: dict[object, list[Act]] = defaultdict(list)
    for act in command.acts:
        groups[act.objects.parts[-1].tokens if act.objects else None].append(act)
    counts = [each for act in command.acts for each in act.restrictors("frequency")]
    if counts and len(groups) > 1 and not all(act.restrictors("frequency", "size") for act in command.acts):
        raise Refusal(
            f"it is not clear which actions '{counts[0].text}' counts",
            counts[0].tokens,
            "write a sentence for each",
        )
    results = []
    for acts in groups.values():
        found: dict[str, Target] = {}
        for act in acts:
            for tool, target in actions.targets(act, context, through_shell=context.prohibits).items():
                known = found[tool].picks if tool in found else []
                found[tool] = replace(
                    target, picks=[*known, *(pick for pick in target.picks if pick not in known)]
                )
        results.append((found, limits.limited(acts, found, upper)))
    return results


def _bound(command: Command, context: Context, upper: bool, role: str, chains: Sequence[Chain]) -> Meaning:
    when: dict[str, list[f.Formula]] = defaultdict(list)
    absences = []
    results = _limited(command, context, upper)
    peers = tuple(dict.fromkeys(tool for _, limited in results for tool in limited))
    for found, limited in results:
        for tool, parts in limited.items():
            inner = replace(
                found[tool].context,
                peers=peers,
                prohibits=False,
                keyed=any(head.word in ("it", "them") for act in command.acts for head in act.heads),
            )
            try:
                applies = f.all_of(
                    [
                        tails.holds(chains, inner, role == "permission"),
                        *(extra(inner) for extra in command.extras),
                    ]
                )
            except Absent as absence:
                if (
                    absence.strict
                    and inner.verb
                    and not inner.through_shell
                    and len(peers) < len(inner.vocabulary.tools) + (inner.verb not in lexicon.CALL_VERBS)
                ):
                    raise
                absences.append(absence)
                continue
            when[tool].append(_combined(parts, applies, upper, role, command))
    if absences and not when:
        raise absences[0]
    formulas = {
        tool: formula
        for tool, parts in when.items()
        if (formula := f.any_of(dict.fromkeys(parts))) != f.FALSE
    }
    if not formulas:
        raise Refusal(
            "this applies to no call", command.phrase.tokens, "name a tool, or use the words of its name"
        )
    return Meaning(role, formulas)


def _combined(
    parts: Sequence[Limited], applies: f.Formula, upper: bool, role: str, command: Command
) -> f.Formula:
    alternatives, negatives = [], []
    for part in parts:
        bound = part.bound or f.TRUE
        if upper and role == "rule" and part.scope != f.FALSE:
            if part.bound is None:
                hint = "a guard can stop a call but cannot make one: write 'Never ...', 'Only ...' or 'Always A before B'"
                raise Refusal(f"'{command.phrase.text}' forbids nothing", command.phrase.tokens, hint)
            bound = f.negate(bound)
        alternatives.append(f.all_of([part.scope, bound]))
        negatives.append(f.all_of([part.scope, part.negative]))
    formula, negative = f.all_of([f.any_of(alternatives), applies]), f.any_of(negatives)
    return f.any_of([formula, negative]) if role == "rule" else f.all_of([formula, f.negate(negative)])


def _rule(command: Command, upper: bool, chains: Sequence[Chain] | None = None) -> Meaning:
    context = replace(command.context, prohibits=True)
    return _bound(command, context, upper, "rule", command.chains if chains is None else chains)


def _requirement(command: Command) -> Meaning:
    for act in command.acts:
        for size in act.restrictors("size"):
            own_object = (
                act.verb is not None
                and any(
                    each.find(*HEADS) and size in each.parts and size.tokens[0] is size.parts[0].tokens[0]
                    for each in act.objects.all("object")
                )
                if act.objects
                else False
            )
            exact = not size.one("quantity").find("comparator", "or_more", "EXCEEDS") and size.one(
                "quantity"
            ).word not in ("between", "exactly")
            if (
                command.phrase.kind == "active"
                and not act.restrictors("frequency")
                and (
                    exact
                    or (own_object and not _is_ceiling(size))
                    or (not _is_ceiling(size) and _is_strictly_more(size))
                )
            ):
                raise Refusal(
                    f"'{command.phrase.text}' forbids nothing", size.tokens, "write 'Never ...' or 'Only ...'"
                )
    return _rule(command, upper=True)


def _is_ceiling(size: Phrase) -> bool:
    return bool({"most", "maximum", "max", "up", "no", "not"} & set(size.words)) or size.words[-2:] in (
        ("or", "less"),
        ("or", "fewer"),
    )


def _is_strictly_more(size: Phrase) -> bool:
    return bool({"more", "over", "above", "exceeding"} & set(size.words))


def _permission(command: Command) -> Meaning:
    sizes = [each for act in command.acts for each in act.restrictors("size", "frequency")]
    if (
        not command.is_exception
        and sizes
        and all(each.kind == "frequency" or _is_ceiling(each) for each in sizes)
    ):
        strict = any(each.kind == "frequency" or "up" not in each.words for each in sizes)
        if not (command.tails or command.leads or command.extras or command.context.told) or (
            strict and not any(tail.kind == "without_tail" for tail in command.tails)
        ):
            return _rule(command, upper=True)
    chains = command.chains
    command.acts = [_without_only(act) for act in command.acts]
    found = _bound(command, command.context.flipped(), True, "permission", chains)
    return replace(
        found,
        restricts=bool(
            sizes or chains or command.extras or any(act.restrictors("exception") for act in command.acts)
        ),
    )


def _excepted(act: Act) -> Act | None:
    """ "Give anything but peanuts" forbids giving peanuts."""
    parts = act.objects.parts[0].parts if act.objects is not None and len(act.objects.parts) == 1 else ()
    if len(parts) != 2 or parts[0].word not in ("anything", "everything") or parts[1].kind != "exception":
        return None
    return replace(act, objects=parts[1].one("objects"))


def _without_only(act: Act) -> Act:
    if act.objects is None:
        return act
    parts = [
        each.with_parts([part.parts[-1] if part.kind == "only" else part for part in each.parts])
        for each in act.objects.but("ONLY")
    ]
    return replace(act, objects=act.objects.with_parts(parts))


def _only(command: Command) -> Meaning:
    """ "Only" forbids all but its focus: a condition if there is one, else a place, else the objects."""
    chains, trailing = tails.chains_of(command.leads), tails.chains_of(command.tails)
    marked = any(
        act.restrictors("only") or (act.objects and act.objects.find("ONLY")) for act in command.acts
    )
    focusable = [chain for chain in trailing if chain.tails[0].kind not in ("unless_tail", "regardless")]
    if not marked and focusable and not any(chain.required for chain in (*chains, *trailing)):
        first = focusable[0]
        for chain in focusable:
            chain.required = (
                chain is first or chain.tails[0].kind != "if_tail" or first.tails[0].kind == "if_tail"
            )
    if not marked and any(chain.required for chain in (*chains, *trailing)):
        if ceilings := [
            each
            for act in command.acts
            for each in act.restrictors("size", "frequency")
            if each.kind == "frequency" or _is_ceiling(each)
        ]:
            hint = "write the limit and the condition as two rules"
            raise Refusal(
                f"'only' could restrict '{ceilings[0].text}' or the condition", ceilings[0].tokens, hint
            )
        return _rule(command, upper=False, chains=[*chains, *trailing])
    plain = [_without_only(act) for act in command.acts]
    if all(act.restrictors(*SPREADS) or (act.restrictors("size") and not act.heads) for act in plain):
        command.acts = plain
        return _rule(command, upper=True)
    command.acts = [_all_but(act, command) for act in command.acts]
    return _rule(command, upper=False)


def _all_but(act: Act, command: Command) -> Act:
    """ "Only V O" is "Never V anything except O", and "Only V O to P" is "Never V O except to P"."""
    if act.objects is None:
        if act.verb is None or len(command.acts) == 0:
            raise Misparse(command.phrase.tokens)
        raise Refusal(
            "it is not clear what 'only' restricts",
            command.phrase.tokens,
            "write 'Only use TOOL and TOOL', or add a condition",
        )
    items = act.objects.all("object")
    last = items[-1]
    marked = next((at for at, part in enumerate(last.parts) if part.kind == "only"), None)
    addressed = next(
        (
            at
            for at, part in enumerate(last.parts)
            if at
            and part.kind == "place"
            and part.word in ("to", "for", "from", "on", "via", "by", "during", "at")
        ),
        None,
    )
    at = (
        marked
        if marked is not None
        else addressed
        if not act.objects.find("ONLY") and all(len(each.parts) == 1 for each in items[:-1])
        else None
    )
    if at is None and command.phrase.kind == "passive" and len(last.parts) > 1 and command.marker.only:
        at = 1
    if at is None:
        if (
            command.phrase.kind == "ruling"
            and act.verb is None
            and not act.objects.find("ONLY")
            and len(last.parts) > 1
        ):
            at = 1
        else:
            exception = wrapped("exception", act.objects.with_parts(act.objects.but("ONLY")))
            return replace(act, objects=wrapped("objects", wrapped("object", exception)))
    focus = [part.parts[-1] if part.kind == "only" else part for part in last.parts[at:]]
    exception = wrapped("exception", wrapped("objects", wrapped("object", *focus)))
    rewritten = Phrase("object", (*last.parts[:at], exception), last.tokens)
    return replace(
        act,
        objects=act.objects.with_parts([rewritten if each is last else each for each in act.objects.parts]),
    )


def _statement(command: Command) -> Meaning:
    """A bare condition must hold. One that relates facts to facts is knowledge."""
    claim, chains = command.phrase.one("condition"), command.chains
    context = replace(command.context, bare=True, peers=tuple(command.context.vocabulary.tools))
    if any(each.kind in ("happened", "done", "assent") for each in claim.descendants()):
        raise Misparse(claim.tokens)
    if any(chain.required for chain in chains):
        raise Refusal(
            "it is not clear what 'only' restricts", command.phrase.tokens, "write 'If ..., then ...'"
        )

    def broken(inner: Context) -> f.Formula:
        applies = tails.holds(chains, replace(inner, bare=False))
        return f.all_of([applies, f.negate(conditions.condition(claim, inner.flipped()))])

    if chains and not any(each.kind == "MODAL" for each in claim.descendants()):
        with suppress(Refusal):
            formula = broken(replace(context, peers=()))
            if not any(
                isinstance(node, f.Now | f.Lookup | f.Tally | f.Latest | f.Approved)
                for node in f.walk(formula)
            ):
                return Meaning("knowledge", {"": f.negate(formula)})
    return Meaning("rule", actions.for_each_tool(context.peers, context, broken))
