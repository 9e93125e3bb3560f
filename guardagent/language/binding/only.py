"""Rewrites a sentence with "only" as a prohibition of all but its focus."""

from dataclasses import replace

from guardagent.language.binding import actions, quantities, tails
from guardagent.language.binding.acts import SPREADS, Act, objects_of
from guardagent.language.binding.command import Command
from guardagent.language.binding.tails import Chain
from guardagent.language.phrase import Phrase, wrapped
from guardagent.language.tokens import Refusal

_ADDRESSING = ("to", "for", "from", "on", "via", "by", "during", "at")


def focused(command: Command) -> tuple[list[Chain], bool]:
    """The focus is a condition if there is one, else a limit, a closing place, or the objects.

    Rewrites the acts, and gives the conditions and whether the sentence turned out to state a limit.
    """
    leads, trailing = tails.chains_of(command.leads), tails.chains_of(command.tails)
    chains = [*leads, *trailing]
    if not any(act.has_only for act in command.acts):
        if not any(chain.required for chain in chains):
            _require_conditions(trailing)
        if any(chain.required for chain in chains):
            _check_has_no_limit(command)
            return chains, False
    plain = [act.without_only() for act in command.acts]
    if all(act.restrictors(*SPREADS) or (act.restrictors("size") and not act.heads) for act in plain):
        command.acts = plain
        return chains, True
    command.acts = [_all_but(act, command) for act in command.acts]
    return chains, False


def _require_conditions(chains: list[Chain]) -> None:
    """In "only refund with approval if the amount is over 100", the "if" says when the rule applies."""
    focusable = [
        chain for chain in chains if chain.tails[0].kind not in ("unless_tail", "regardless", "during")
    ]
    for chain in focusable:
        chain.required = chain.tails[0].kind != "if_tail" or focusable[0].tails[0].kind == "if_tail"


def _check_has_no_limit(command: Command) -> None:
    for size in command.restrictors("size", "frequency"):
        if quantities.is_ceiling(size):
            hint = "write the limit and the condition as two rules"
            raise Refusal(f"'only' could restrict '{size.text}' or the condition", size.tokens, hint)


def _all_but(act: Act, command: Command) -> Act:
    """ "Only V O" is "Never V anything except O", and "Only V O to P" is "Never V O except to P"."""
    if act.objects is None:
        hint = "write 'Only use TOOL and TOOL', or add a condition"
        raise Refusal("it is not clear what 'only' restricts", command.phrase.tokens, hint)
    if scope := _said_after_the_verb(act, command) or _kind_of_call(act, command):
        items = [
            each.with_parts([part for part in each.parts if part not in scope])
            if each.kind == "object"
            else each
            for each in act.objects.but("ONLY")
        ]
        return replace(act, objects=objects_of(*scope, wrapped("exception", act.objects.with_parts(items))))
    at, act = _start_of_focus(act, command), act.without_only()
    assert act.objects is not None
    if at is None:
        return replace(act, objects=objects_of(wrapped("exception", act.objects)))
    focus = act.items[-1].parts[at:]
    exception = wrapped("exception", objects_of(*focus))
    # What is said after a passive verb stands behind each member of its subject.
    parts = [
        each.with_parts([*each.parts[: -len(focus)], exception])
        if each.parts[-len(focus) :] == focus
        else each
        for each in act.objects.parts
    ]
    return replace(act, objects=act.objects.with_parts(parts))


def _said_after_the_verb(act: Act, command: Command) -> list[Phrase]:
    """ "Only VIPs may be refunded over $100" says nothing about smaller refunds."""
    if command.phrase.kind not in ("passive", "ruling") or not (act.objects and act.objects.find("ONLY")):
        return []
    return [part for part in act.items[-1].parts if part in command.phrase.parts]


def _kind_of_call(act: Act, command: Command) -> list[Phrase]:
    """ "Only small refunds are allowed" speaks of refunds, not of every tool."""
    is_one_noun = len(act.items) == 1 and act.heads and act.heads[0].kind == "thing"
    if act.verb is not None or not (is_one_noun and act.objects and act.objects.find("ONLY")):
        return []
    words = act.heads[0].one("noun").parts
    is_narrowed = len(words) > 1 or len(act.items[0].parts) > 1
    kind = wrapped("thing", wrapped("noun", words[-1]))
    names_tools = words[-1].tokens[0].kind == "WORD" and actions.names_tools(
        Act(None, objects_of(kind)), command.context
    )
    return [kind] if is_narrowed and names_tools else []


def _start_of_focus(act: Act, command: Command) -> int | None:
    """Where among the last object's parts the focus begins; None if it is all of the objects."""
    *others, last = act.items
    if marked := last.find("only"):
        return last.parts.index(marked)
    if (
        act.objects
        and act.objects.parts[-1].kind == "ONLY"
        and not others
        and last.parts[1:]
        and last.parts[-1].kind == "place"
    ):
        return len(last.parts) - 1  # "run queries in dev only"
    if (act.objects and act.objects.find("ONLY")) or len(last.parts) == 1:
        return None
    said_after = [at for at, part in enumerate(last.parts) if part in command.phrase.parts]
    if command.phrase.kind == "passive" and said_after:  # "emails from X may only be sent to Y"
        return said_after[0]
    places = [at for at, part in enumerate(last.parts) if at and _is_addressing(part)]
    if places and all(len(each.parts) == 1 for each in others):
        return places[0]
    # In "emails may only be sent to X" and "refunds are allowed only under $5" the subject is not restricted.
    return (
        1
        if command.phrase.kind == "passive" or (command.phrase.kind == "ruling" and act.verb is None)
        else None
    )


def _is_addressing(part: Phrase) -> bool:
    return part.kind == "place" and part.word in _ADDRESSING
