"""Binds a whole command: what it forbids or permits of each tool."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from guardagent.language.binding import actions, forms, limits, only, quantities, statements, tails
from guardagent.language.binding.actions import Target
from guardagent.language.binding.acts import HEADS, Act
from guardagent.language.binding.command import Command, Meaning
from guardagent.language.binding.context import Absent, Context
from guardagent.language.binding.limits import Limited
from guardagent.language.binding.markers import Force, marker_of
from guardagent.language.binding.tails import Chain
from guardagent.language.phrase import Phrase
from guardagent.language.tokens import Refusal
from guardagent.logic import formula as f

KINDS = (*forms.READERS, "statement")
_Role = Literal["rule", "permission"]


def meaning(phrase: Phrase, openers: Sequence[Phrase], context: Context, is_exception: bool) -> Meaning:
    leads = [
        each
        for each in openers
        if each.kind not in ("however", "despite", "setting", "excepting", "seen_last")
    ]
    trailing = [tail for listed in phrase.all("tails") for tail in listed.but("seen_last")]
    as_last_seen = any(each.kind == "seen_last" for each in openers) or any(
        each.find("seen_last") for each in phrase.all("tails")
    )
    context = replace(context, as_last_seen=as_last_seen)
    command = Command(phrase, context, marker_of(phrase.find("marker")), is_exception, leads, trailing)
    setting = [part for each in openers if each.kind == "setting" for part in each.parts]
    setting += [replace(each, kind="exception") for each in openers if each.kind == "excepting"]
    if phrase.kind != "statement":
        forms.read(command)
    elif setting:
        statements.as_command(command)
    else:
        return statements.meaning(command)
    command.setting = setting
    if not _says_only(command) or (command.marker.force is Force.PERMITS and is_exception):
        command.take_setting()
    speaks_of_events = any(
        each.kind in ("events", "happened")
        for tail in (*command.leads, *command.tails)
        for each in tail.descendants()
    )
    if speaks_of_events and not command.restrictors("size", "frequency"):
        command.take_same()
    return _by_force(command)


def _says_only(command: Command) -> bool:
    return command.marker.only or any(act.has_only for act in command.acts)


def _by_force(command: Command) -> Meaning:
    force, chains = command.marker.force, tails.chains_in(command)
    says_only = _says_only(command)
    if force is Force.FORBIDS:
        if says_only or any(chain.required and not chain.excepted for chain in chains):
            raise Refusal(
                "this both forbids and restricts", command.phrase.tokens, "write 'never ...' or 'only ...'"
            )
        return _rule(command, chains)
    if force is Force.PERMITS and command.is_exception:
        return _permission(command, chains)
    if force is Force.PERMITS and _has_a_proviso(command):
        command.marker, says_only = replace(command.marker, only=True), True
    if says_only or any(chain.required and not chain.excepted for chain in chains):
        chains, states_a_limit = only.focused(command)
        command.take_setting()  # "in production, only deploy ..." says nothing of other places
        return _rule(command, chains, states_a_limit)
    excepted = [_excepted(act) for act in command.acts]
    if all(excepted) and not chains:
        command.acts = [act for act in excepted if act]
        return _rule(command, chains)
    if force is Force.PERMITS and not _states_a_limit(command):
        return _permission(command, chains)
    _check_sizes_are_limits(command)
    return _rule(command, chains, states_a_limit=True)


def _has_a_proviso(command: Command) -> bool:
    """What is allowed "as long as" something holds is not allowed otherwise."""
    openings = [tail.word for tail in command.tails]
    is_plain = not (command.context.told or command.conditions or command.restrictors("size", "frequency"))
    return (
        is_plain and openings in (["as"], ["so"], ["provided"], ["providing"]) and command.has_tail("if_tail")
    )


def _excepted(act: Act) -> Act | None:
    """ "Give anything but peanuts" forbids giving peanuts."""
    parts = act.items[0].parts if len(act.items) == 1 else ()
    if len(parts) != 2 or parts[0].word not in ("anything", "everything") or parts[1].kind != "exception":
        return None
    return replace(act, objects=parts[1].one("objects"))


def _states_a_limit(command: Command) -> bool:
    """ "You may refund at most $100" does. With a condition, "up to $100" lifts a limit instead."""
    sizes = command.restrictors("size", "frequency")
    if not sizes or not all(map(quantities.is_ceiling, sizes)):
        return False
    if any("up" not in size.words for size in sizes):
        return not command.has_tail("without_tail")
    return not (command.tails or command.leads or command.conditions or command.context.told)


def _check_sizes_are_limits(command: Command) -> None:
    """ "Refund $5" and "Refund orders over $5" ask for a call; they do not bound one."""
    if command.phrase.kind != "active" or command.restrictors("frequency"):
        return
    for item in (item for act in command.acts for item in act.items):
        for size in item.all("size"):
            words = set(size.words)
            is_range = {"least", "between", "exactly", "minimum", "under", "below", "less", "fewer"} & words
            if not quantities.is_ceiling(size) and (
                not is_range or (item.find(*HEADS) and size.word != "with")
            ):
                raise _forbids_nothing(command)


def _forbids_nothing(command: Command) -> Refusal:
    hint = "a guard can stop a call but cannot make one: write 'Never ...', 'Only ...' or 'Always A before B'"
    return Refusal(f"'{command.phrase.text}' forbids nothing", command.phrase.tokens, hint)


def _rule(command: Command, chains: Sequence[Chain], states_a_limit: bool = False) -> Meaning:
    return _bound(command, replace(command.context, prohibits=True), chains, "rule", states_a_limit)


def _permission(command: Command, chains: Sequence[Chain]) -> Meaning:
    command.acts = [act.without_only() for act in command.acts]
    restricts = chains or command.conditions or command.restrictors("size", "frequency", "exception")
    only_waives = command.has_tail("without_tail") and not command.restrictors("size", "frequency")
    found = _bound(command, command.context.flipped(), chains, "permission", True)
    return replace(found, restricts=bool(restricts), only_waives=only_waives)


def _bound(command: Command, context: Context, chains: Sequence[Chain], role: _Role, upper: bool) -> Meaning:
    """`upper` says that a bound states what is within the limit ("at most"), not what is past it."""
    groups = [(found, limits.limited(acts, found, upper)) for acts, found in _targets(command, context)]
    peers = tuple(dict.fromkeys(tool for _, limited in groups for tool in limited))
    keyed = any(head.word in ("it", "them", "that", "the") for head in command.heads)
    when: dict[str, list[f.Formula]] = defaultdict(list)
    absences = []
    for found, limited in groups:
        for tool, parts in limited.items():
            inner = replace(found[tool].context, peers=peers, prohibits=False, keyed=keyed)
            try:
                applies = [
                    tails.holds(chains, inner, role == "permission"),
                    *(each(inner) for each in command.conditions),
                ]
            except Absent as absence:
                if absence.strict and inner.names_its_tools and not inner.through_shell:
                    raise
                absences.append(absence)
            else:
                when[tool].append(_combined(parts, f.all_of(applies), role, upper, command))
    formulas = {
        tool: formula
        for tool, parts in when.items()
        if (formula := f.any_of(dict.fromkeys(parts))) != f.FALSE
    }
    if not formulas:
        hint = "name a tool, or use the words of its name"
        raise absences[0] if absences else Refusal("this applies to no call", command.phrase.tokens, hint)
    return Meaning(role, formulas)


def _targets(command: Command, context: Context) -> list[tuple[list[Act], dict[str, Target]]]:
    """Acts that share their objects go together, as they share one count or total."""
    groups: dict[object, list[Act]] = defaultdict(list)
    for act in command.acts:
        groups[act.items[-1].tokens if act.items else None].append(act)
    counts = command.restrictors("frequency")
    if counts and len(groups) > 1 and not all(act.restrictors("frequency", "size") for act in command.acts):
        message = f"it is not clear which actions '{counts[0].text}' counts"
        raise Refusal(message, counts[0].tokens, "write a sentence for each")
    results = []
    for acts in groups.values():
        found: dict[str, Target] = {}
        for act in acts:
            for tool, target in actions.targets(act, context, through_shell=context.prohibits).items():
                known = found[tool].picks if tool in found else []
                found[tool] = replace(
                    target, picks=[*known, *(pick for pick in target.picks if pick not in known)]
                )
        results.append((acts, found))
    return results


def _combined(
    parts: Sequence[Limited], applies: f.Formula, role: _Role, upper: bool, command: Command
) -> f.Formula:
    parts = [part for part in parts if part.scope != f.FALSE]
    breaks_bound = upper and role == "rule"
    if breaks_bound and any(part.bound is None for part in parts):
        raise _forbids_nothing(command)
    bounds = [f.negate(part.bound or f.TRUE) if breaks_bound else part.bound or f.TRUE for part in parts]
    formula = f.all_of(
        [f.any_of(f.all_of([part.scope, bound]) for part, bound in zip(parts, bounds, strict=True)), applies]
    )
    negative = f.any_of(f.all_of([part.scope, part.negative]) for part in parts)
    return f.any_of([formula, negative]) if role == "rule" else f.all_of([formula, f.negate(negative)])
