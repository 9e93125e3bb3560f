"""Reads each form of sentence into acts, a marker and tails."""

from dataclasses import replace

from guardagent.language import lexicon
from guardagent.language.binding import (
    actions,
    caps,
    demands,
    history,
    quantities,
    speech,
    subjects,
    tails,
    topics,
)
from guardagent.language.binding.acts import Act, objects_of
from guardagent.language.binding.command import Command
from guardagent.language.binding.context import Context, conjunction_of
from guardagent.language.binding.markers import Force, Marker
from guardagent.language.binding.objects import picked
from guardagent.language.phrase import Phrase, wrapped
from guardagent.language.tokens import Misparse, Refusal
from guardagent.logic import formula as f

_FORBIDS = Marker(Force.FORBIDS)
_MEANS = ("as", "via", "through", "using", "in", "by")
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
        command.marker = _FORBIDS
        command.acts = [replace(act, objects=rather.one("objects")) for act in command.acts]
    elif command.marker.obliges and (how := _closing_means(command)):
        command.acts = [how]
    elif command.marker.obliges:
        _prerequisite(command, conjunction_of(listed))
    elif command.marker.force is Force.FORBIDS:
        for act in command.acts:
            _check_is_no_range(act)
        for head in command.heads:
            if head.word in ("all", "every", "some", "each") and not command.conditions:
                hint = f"write 'any' for '{head.word}' to forbid each one"
                raise Refusal(f"'not ... {head.text}' can be read in two ways", head.tokens, hint)


def _closing_means(command: Command) -> Act | None:
    """ "Always open pull requests as drafts" says how, if at all."""
    act, marker = command.acts[0], command.phrase.find("marker")
    if (
        not (marker and marker.find("ALWAYS"))
        or len(command.acts) + len(act.items) != 2
        or _speaks_of_order(command)
    ):
        return None
    *rest, last = act.items[0].parts
    if len(rest) != 1 or not act.heads or not _says_how(last):
        return None
    return replace(act, objects=objects_of(*rest, wrapped("only", last)))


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


def _passive(command: Command) -> None:
    phrase, verbs = command.phrase, command.phrase.one("verbs")
    if not all(verb.find("PARTICIPLE") for verb in verbs.items):
        raise Misparse(verbs.tokens)
    objects, recipient = phrase.all("objects")[-1], None
    first, trailing = phrase.one("objects"), topics.trailing(phrase)
    is_a_person = len(first.tokens) <= 2 and lexicon.stem(first.words[-1]) in lexicon.PERSONS
    as_recipient = Phrase("recipient", (Phrase("PERSON", (), first.tokens[-1:]),), first.tokens)
    if objects is not first:  # "the child must not be given peanuts"
        if not is_a_person:
            raise Misparse(objects.tokens)
        recipient = as_recipient
    elif (
        is_a_person and first.word != "no" and trailing and _counts_gifts(trailing[0], verbs, command.context)
    ):
        objects, recipient, trailing = objects_of(*trailing), as_recipient, []
    if either := phrase.find("either_size"):
        if command.marker.force is not Force.FORBIDS:
            raise Misparse(either.tokens)
        command.acts = [
            Act(verb, objects).restricted([size]) for verb in verbs.items for size in either.parts
        ]
        return
    if phrase.find("LAST_ONLY"):
        trailing = [wrapped("only", *trailing)]
    command.acts = [Act(verb, objects, recipient).restricted(trailing) for verb in verbs.items]
    if not command.marker.obliges:
        return
    is_sized = any(item.find("thing") and item.find("size") for item in first.all("object"))
    if is_sized and objects is first and _asks_of_some(command, verbs, trailing):
        return
    how = list(filter(_says_how, trailing))
    if len(how) == len(trailing) == 1 and not recipient and not _speaks_of_order(command):
        # "Must be created as drafts" says how, if at all.
        command.acts = [Act(verb, objects).restricted([wrapped("only", *how)]) for verb in verbs.items]
    else:
        _prerequisite(command, conjunction_of(verbs))


def _asks_of_some(command: Command, verbs: Phrase, trailing: list[Phrase]) -> bool:
    """In "payments over $100 must be issued by wire", the size picks the calls and sets no limit."""
    needs = [tail for tail in command.tails if tail.kind in ("after_tail", "with_tail", "time_tail")]
    is_plain = all(each.kind == "place" or _says_how(each) for each in trailing)
    if not (is_plain and (trailing or needs)) or command.has_tail("before_tail") or command.has_tail("link"):
        return False

    def falls_short(context: Context) -> f.Formula:
        inner = context.flipped()
        how = picked(objects_of(*trailing), inner)[0].whole if trailing else f.TRUE
        return f.negate(f.all_of([how, tails.holds(tails.chains_of(needs), inner)]))

    command.acts, command.marker = (
        [Act(verb, command.phrase.one("objects")) for verb in verbs.items],
        _FORBIDS,
    )
    command.tails = [tail for tail in command.tails if tail not in needs]
    command.conditions.append(falls_short)
    return True


def _says_how(phrase: Phrase) -> bool:
    return phrase.find("STATE") is not None or (phrase.kind == "place" and phrase.word in _MEANS)


def _speaks_of_order(command: Command) -> bool:
    return any(tail.kind not in ("if_tail", "unless_tail") for tail in (*command.leads, *command.tails))


def _counts_gifts(size: Phrase, verbs: Phrase, context: Context) -> bool:
    """ "An employee may be awarded at most two bonuses", where bonuses are calls."""
    size = size.parts[-1] if size.kind == "only" else size
    is_given = all(context.vocabulary.verb_of(verb.words[-1]) in lexicon.DATIVE_VERBS for verb in verbs.items)
    is_a_call = lexicon.stem(size.words[-1]) in context.vocabulary.all_tool_words
    return size.kind == "size" and is_given and is_a_call and size.tokens == size.one("quantity").tokens


def _prerequisite(command: Command, word: str) -> None:
    """ "Always A before B" is "Never B before A"."""
    needed, guarded = command.acts, _take_before(command)
    if guarded is None:
        return
    keyed = any(head.word in ("it", "them", "that") for act in guarded for head in act.things)

    def is_lacking(context: Context) -> f.Formula:
        return f.negate(history.took_place(needed, word, context.flipped(), keyed=keyed))

    command.acts, command.marker = guarded, _FORBIDS
    command.take_same()
    command.conditions.append(is_lacking)


def _take_before(command: Command) -> list[Act] | None:
    """Removes a tail "before B" and gives the acts in it."""
    for listed in (command.tails, command.leads):
        for tail in listed:
            if tail.kind == "before_tail" and not tail.find("UNTIL"):
                listed.remove(tail)
                if any(each.kind == "link" and each.words[-1] != "," for each in listed):
                    raise Misparse(tail.tokens)
                return _acts_to_come(tail.parts[-1], command.context)
    return None


def _acts_to_come(body: Phrase, context: Context) -> list[Act]:
    """ "Refunding", "you refund", "an order is refunded", "doing anything else"."""
    if body.kind == "anything_else":
        return [Act(None, None)]
    if body.kind == "events" and not body.find("since"):
        return history.acts_in(body, context)[0]
    clause = body.parts[0] if body.kind == "condition" and len(body.parts) == 1 else body
    if (
        clause.kind == "happened"
        and not clause.find("things", "since")
        and {"have", "not"}.isdisjoint(clause.words[1:2])
    ):
        return actions.acts_of(clause.one("actions"), context, ("VERB", "THIRD_PERSON"))
    said = clause.one("predicates").parts if clause.kind == "comparison" and clause.find("predicates") else ()
    if (
        len(said) == 1
        and said[0].find("done")
        and not any(each.kind in ("NOT", "since") for each in clause.descendants())
    ):
        done = said[0].one("done")
        if clause.parts[0].kind in ("thing", "PRONOUN") and done.one("verb").find("PARTICIPLE"):
            return [Act(done.one("verb"), objects_of(clause.parts[0], *done.all("place")))]
    raise Misparse(body.tokens)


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
        deeds, (subject, *others) = _take_before(command) or [], command.acts
        is_said_of_it = all(deed.verb and _is_about_it(deed) for deed in deeds)
        if not deeds or others or subject.verb or not is_said_of_it:
            raise Misparse(phrase.tokens)
        command.acts = [replace(subject, verb=deed.verb) for deed in deeds]
    command.marker = _FORBIDS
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
    acts = [Act(None, objects)] if objects else _take_before(command)
    if acts is None and not (command.tails or command.leads):
        raise Refusal("it is not clear what needs approval", phrase.tokens, "write 'Ask before ...'")
    command.acts, command.marker = acts or [Act(None, None)], _FORBIDS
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
    command.acts, command.marker = history.acts_in(first, command.context)[0], _FORBIDS


READERS = {
    "active": _active,
    "passive": _passive,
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
