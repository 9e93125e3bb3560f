"""Reads each form of sentence into acts, a marker and tails."""

from dataclasses import replace

from guardagent.language.binding import (
    actions,
    caps,
    demands,
    history,
    passives,
    prerequisites,
    quantities,
    speech,
    subjects,
    topics,
)
from guardagent.language.binding.acts import Act
from guardagent.language.binding.command import Command
from guardagent.language.binding.context import conjunction_of
from guardagent.language.binding.markers import FORBIDS, Force, Marker
from guardagent.language.phrase import wrapped
from guardagent.language.tokens import Misparse, Refusal

_LIMITING = ("size", "frequency", "only", "ONLY", "NOTHING", "exception", "outside", "lacking")


def read(command: Command) -> None:
    starts_later = command.marker.force is Force.FORBIDS and [each.kind for each in command.leads] == [
        "after_tail"
    ]
    # In a conversation "again" looks back to what was said. In a policy it could mean a second call.
    if (again := command.phrase.find("again")) and not (command.context.told or starts_later):
        raise Refusal("it is not clear what 'again' counts from", again.tokens, "write 'more than once'")
    if command.phrase.find("AGAIN") and command.marker.force is not Force.FORBIDS:
        raise Misparse(command.phrase.tokens)
    if subject := command.phrase.find("subject"):
        subjects.read(command, subject)
    READERS[command.phrase.kind](command)
    _negative_objects(command)
    _check_stresses(command)
    if command.marker.force is Force.FORBIDS:
        command.acts = [
            each for act in command.acts for each in actions.with_flags_apart(act, command.context)
        ]
        command.acts = [each for act in command.acts for each in speech.in_calls(act, command.context)]


def _check_stresses(command: Command) -> None:
    """ "Single" adds nothing to a limit, nor "any more" to a ban that starts at some point."""
    starts = command.marker.force is Force.FORBIDS and (
        command.tails or command.leads or command.context.told
    )
    has_a_limit = command.restrictors("size", "frequency")
    for thing in (each for each in command.phrase.descendants() if each.find("SINGLE", "FURTHER")):
        is_idle = has_a_limit if thing.find("SINGLE") else starts
        if not (is_idle and thing in command.heads and thing.word in ("a", "any", "no")):
            raise Misparse(thing.tokens)


def _active(command: Command) -> None:
    phrase, listed = command.phrase, command.phrase.one("actions")
    forms = (
        ["GERUND"] if command.marker.gerund else ["VERB", *["THIRD_PERSON"] * bool(phrase.find("subject"))]
    )
    command.acts = actions.acts_of(listed, replace(command.context, prohibits=True), forms)
    if rather := phrase.find("rather"):  # "use `uv` instead of `pip`"
        if not command.marker.obliges:
            raise Misparse(rather.tokens)
        # What stands first is set aside as advice, so it may hold no rule of its own.
        if command.marker.only or any(
            each.kind in _LIMITING or each.word in ("no", "neither") for each in listed.descendants()
        ):
            hint = "write each as a sentence of its own"
            raise Refusal(f"'{rather.text}' is a second rule", rather.tokens, hint).final()
        command.context.notes.note(listed.text)
        command.marker = FORBIDS
        command.acts = [replace(act, objects=rather.one("objects")) for act in command.acts]
    elif command.marker.obliges and (how := passives.closing_means(command)):
        command.acts = [how]
    elif command.marker.obliges:
        prerequisites.read(command, conjunction_of(listed))
    elif command.marker.force is Force.FORBIDS:
        for act in command.acts:
            _check_is_no_range(act)
        for head in command.heads:
            if head.word in ("all", "every", "some", "each") and not command.conditions:
                hint = f"write 'any' for '{head.word}' to forbid each one"
                raise Refusal(f"'not ... {head.text}' can be read in two ways", head.tokens, hint)


def _check_is_no_range(act: Act) -> None:
    """ "Over $100 and under $200" lists no two things to forbid."""
    relations = [
        quantities.relation_of(each.words)[0]
        for size in act.restrictors("size")
        for each in size.one("quantity").all("comparator")
    ]
    if (
        act.objects
        and conjunction_of(act.objects) == "and"
        and len(act.heads) < 2
        and relations == [">", "<"]
    ):
        hint = "write 'between ... and ...', or join them with 'or'"
        raise Refusal(
            f"'{act.objects.text}' could be a range or two limits", act.objects.tokens, hint
        ).final()


def _ruling(command: Command) -> None:
    topics.read(command)
    verdict = command.phrase.one("marker")
    is_a_deed = verdict.find("MODAL") and command.context.vocabulary.verb_of(verdict.words[-1])
    if is_a_deed and verdict.find("FORBIDDEN") and not command.acts[0].verb:
        raise Misparse(verdict.tokens)  # "users must not be banned", where a tool bans
    if verdict.find("BARRED") and (
        command.context.vocabulary.verb_of(verdict.words[-1]) or verdict.words[-1] == "against"
    ):
        raise Misparse(verdict.tokens)  # "users are blocked" may say what a tool does
    if verdict.find("EXEMPT") and command.phrase.word in ("no", "nothing", "neither"):
        raise Misparse(verdict.tokens)
    if (
        command.marker.force is Force.PERMITS
        and not verdict.find("BE", "MODAL")
        and command.phrase.word != "no"
    ):
        raise Misparse(verdict.tokens)


def _ban(command: Command) -> None:
    topics.read(command)
    phrase = command.phrase
    if phrase.find("rather") or (
        phrase.word not in ("no", "avoid") and not quantities.is_ceiling(phrase.one("objects"))
    ):
        raise Misparse(phrase.tokens)


def _needs(command: Command) -> None:
    topics.read(command)
    phrase, need = command.phrase, command.phrase.one("approval", "approved", "events")
    if phrase.find("NOT"):
        command.marker = Marker(Force.PERMITS)
        return
    if any(modal.word in ("may", "can") for modal in phrase.all("MODAL")):
        raise Misparse(phrase.tokens)
    if command.has_tail("before_tail"):  # "flights need approval before booking"
        deeds, (subject, *others) = prerequisites.take_before(command) or [], command.acts
        is_said_of_it = all(deed.verb and _is_about_it(deed) for deed in deeds)
        if not deeds or others or subject.verb or not is_said_of_it:
            raise Misparse(phrase.tokens)
        command.acts = [replace(subject, verb=deed.verb) for deed in deeds]
    command.marker = FORBIDS
    command.tails.insert(0, wrapped("without_tail", need))


def _approving(command: Command) -> None:
    approver = command.phrase.one("approval")
    if approver.word == "no" or any(modal.word in ("may", "can") for modal in approver.all("MODAL")):
        raise Misparse(approver.tokens)
    _needs(command)
    approvals = command.context.vocabulary.verbs.get("approve", ())
    if any(tool in approvals for act in command.acts for tool in actions.targets(act, command.context)):
        raise Misparse(command.phrase.tokens)  # it may say who can call that tool


def _is_about_it(act: Act) -> bool:
    return act.objects is None or act.objects.words in (("it",), ("them",), ("they",))


def _ask_first(command: Command) -> None:
    phrase, objects = command.phrase, command.phrase.find("objects")
    if not command.marker.obliges:
        raise Refusal("a guard cannot stop the agent from asking", phrase.tokens)
    acts = [Act(None, objects)] if objects else prerequisites.take_before(command)
    if acts is None and not (command.tails or command.leads):
        raise Refusal("it is not clear what needs approval", phrase.tokens, "write 'Ask before ...'")
    command.acts, command.marker = acts or [Act(None, None)], FORBIDS
    command.tails.insert(0, wrapped("without_tail", phrase.one("asking", "approval")))


def _ordering(command: Command) -> None:
    phrase, force = command.phrase, command.marker.force
    first, second = phrase.all("events")
    precedes = phrase.find("PRECEDE", "BEFORE") is not None
    if force is Force.PERMITS or (command.marker.obliges and phrase.find("FOLLOW")):
        message = f"'{phrase.text}' may ask for a call, which a guard cannot make"
        raise Refusal(message, phrase.tokens, "write 'Never A before B'")
    if force is Force.FORBIDS and phrase.find("PRECEDED", "AFTER", "FOLLOW"):
        command.tails.append(wrapped("after_tail", second))
    else:
        first, second = (second, first) if force is Force.REQUIRES and precedes else (first, second)
        command.tails.append(wrapped("without_tail", second))
    command.acts, command.marker = history.acts_in(first, command.context)[0], FORBIDS


READERS = {
    "active": _active,
    "passive": passives.passive,
    "ruling": _ruling,
    "ban": _ban,
    "needs": _needs,
    "cap": caps.cap,
    "ask_first": _ask_first,
    "ordering": _ordering,
    "quota": caps.quota,
    "demand": demands.demand,
    "wanted": demands.wanted,
    "supplied": demands.supplied,
    "approving": _approving,
    "confined": demands.confined,
    "cleft": demands.cleft,
    "going": demands.going,
    "flagged": demands.flagged,
}


def _negative_objects(command: Command) -> None:
    """ "Give no peanuts" and "Give neither ... nor ..." forbid."""
    negative = [_is_negative(act) for act in command.acts]
    if any(negative) and not all(negative):
        raise Misparse(command.phrase.tokens)
    if any(negative):
        command.marker = command.marker.negated(command.phrase)
        return
    has_nor = any(act.objects and conjunction_of(act.objects) == "nor" for act in command.acts)
    if any(head.word in ("no", "nothing") for head in command.heads) or (
        has_nor and command.marker.force is not Force.FORBIDS
    ):
        raise Misparse(command.phrase.tokens)


def _is_negative(act: Act) -> bool:
    if act.objects is None:
        return False
    return act.objects.word == "neither" or any(
        head.word in ("no", "nothing") for head in act.items[0].all("thing", "NOTHING")
    )
