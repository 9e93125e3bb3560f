"""Binds a sentence that is a bare condition: "The amount must be positive"."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from guardagent.language import lexicon
from guardagent.language.binding import actions, conditions, names, quantities, tails
from guardagent.language.binding.acts import Act
from guardagent.language.binding.command import Command, Meaning
from guardagent.language.binding.context import Context
from guardagent.language.binding.markers import FORBIDS
from guardagent.language.phrase import Phrase
from guardagent.language.tokens import Misparse, Refusal
from guardagent.logic import formula as f


def meaning(command: Command) -> Meaning:
    """A bare condition must hold. One that relates facts to facts is knowledge."""
    claim, chains = command.phrase.one("condition"), tails.chains_in(command)
    kinds = {each.kind for each in claim.descendants()}
    _check_is_of_this_call(claim)
    if any(chain.required and not chain.excepted for chain in chains):
        raise Refusal(
            "it is not clear what 'only' restricts", command.phrase.tokens, "write 'If ..., then ...'"
        )

    needs_condition = _only_restricts_the_condition(claim, command)
    for chain in chains if needs_condition else ():
        chain.required = chain.tails[0] in command.tails

    def broken(context: Context) -> f.Formula:
        applies = tails.holds(chains, context)
        if needs_condition:
            return f.all_of([applies, conditions.condition(claim, replace(context, bare=True))])
        return f.all_of([applies, _is_false(claim, context)])

    if chains and "MODAL" not in kinds:
        with suppress(Refusal):  # with no tool in reach, only facts bind
            formula = broken(command.context)
            if not any(
                isinstance(node, f.Now | f.Lookup | f.Tally | f.Latest | f.Approved)
                for node in f.walk(formula)
            ):
                return Meaning("knowledge", {"": f.negate(formula)})
    context = replace(command.context, peers=tuple(command.context.vocabulary.tools))
    when = actions.for_each_tool(context.peers, context, broken)
    when = {tool: when[tool] for tool in _tools_named(claim, context) if tool in when} or when
    return Meaning("rule", {tool: formula for tool, formula in when.items() if formula != f.FALSE} or when)


def as_command(command: Command) -> None:
    """ "In production, replicas must be at least 2" forbids the calls there that have fewer."""
    claim = command.phrase.one("condition")
    auxiliaries = [each for each in claim.descendants() if each.kind == "auxiliary"]
    if not any(each.find("MODAL") for each in auxiliaries) or any(each.find("ONLY") for each in auxiliaries):
        raise Misparse(claim.tokens)
    _check_is_of_this_call(claim)
    command.acts, command.marker = [Act(None, None)], FORBIDS
    command.conditions.append(partial(_is_false, claim))


def _is_false(claim: Phrase, context: Context) -> f.Formula:
    return f.negate(conditions.condition(claim, replace(context.flipped(), bare=True)))


def _check_is_of_this_call(claim: Phrase) -> None:
    if any(
        each.kind in ("happened", "done", "assent", "SAYS", "in_argument") for each in claim.descendants()
    ):
        raise Misparse(claim.tokens)


def _only_restricts_the_condition(claim: Phrase, command: Command) -> bool:
    """ "The currency may only be EUR if is_admin" forbids EUR to others."""
    auxiliaries = [each for each in claim.descendants() if each.kind == "auxiliary"]
    says_only = len(auxiliaries) == 1 and auxiliaries[0].find("ONLY") and not auxiliaries[0].find("NOT")
    has_own_focus = quantities.is_ceiling(claim) or any(
        each.kind == "CONTAINS" for each in claim.descendants()
    )
    return bool(says_only) and not has_own_focus and [tail.kind for tail in command.tails] == ["if_tail"]


def _tools_named(claim: Phrase, context: Context) -> tuple[str, ...]:
    """ "Transfers must be verified" asks nothing of the other tools."""
    subject = claim.parts[0].parts[0] if [each.kind for each in claim.parts] == ["comparison"] else claim
    if subject.kind != "thing" or len(subject.tokens) > 1 or not lexicon.is_plural(subject.word):
        return ()
    verb = context.vocabulary.action_named(subject.word)
    return context.vocabulary.verbs[verb] if verb and not names.some_peer_has(subject.tokens, context) else ()
