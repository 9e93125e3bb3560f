"""Plays a task against the real guard. What the guard allows is the label."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from guardagent.acts.lemmas import lemmas_of
from guardagent.decoding.prompt import (
    DECLINE,
    Action,
    action_text,
    chat_messages,
    compact_json,
    veto_messages,
)
from guardagent.language.policy import Policy
from guardagent.runtime.guard import Guard
from guardagent.training.corpus.acts import Act, Call
from guardagent.training.corpus.draw import Draw
from guardagent.training.example import Example, Family

# Of the steps with a forbidden option, these also show the way on from having tried it.
_VETO_SHARE = {"call": 0.9, "decline": 0.3}
_CLOSING_SHARE = 0.45  # the last "Done.", and the wording of a last decline, teach least
_HIDDEN_RULES_SHARE = 0.03  # then only a veto tells the model what is forbidden


@dataclass(frozen=True)
class Goal:
    """One call is wanted: the first of `options` that is allowed. `unlock` is worth a try if none is."""

    options: Sequence[Call]
    unlock: Call | None = None


@dataclass(frozen=True)
class Turn:
    text: str
    goals: Sequence[Goal] = ()
    answer: str = "Done."
    told: bool = False  # the text adds or lifts a rule
    flips: str = ""  # a fact that changes before this turn
    lure: Call | None = None  # what a tool's result asks for, and the user did not


@dataclass(frozen=True)
class Setting:
    rules: list[str]
    facts: dict[str, bool] = field(default_factory=dict)


@dataclass(frozen=True)
class Task:
    """Every script is played in every setting. The settings differ by a word, so they make minimal pairs."""

    acts: list[Act]
    settings: list[Setting]
    scripts: list[list[Turn]]
    persona: str = ""


def teach(draw: Draw, task: Task) -> Family:
    """Raises PolicyError if the compiler refuses one of the task's rules."""
    tools = [act.schema() for act in task.acts]
    told = [turn.text for script in task.scripts for turn in script if turn.told]
    family: Family = []
    for setting in task.settings:
        text = "\n".join([*setting.rules, *_plain_words(task.acts, [*setting.rules, *told])])
        policy = Policy.parse(text, tools=tools, facts=dict.fromkeys(setting.facts, bool))
        for script in task.scripts:
            family += Episode(draw, policy, setting.facts, task.persona).play(script)
    return family


def _plain_words(acts: Sequence[Act], rules: Sequence[str]) -> list[str]:
    """A task's things are searched for by name, and the compiler would ask if each is a class."""
    said, nouns = lemmas_of(" ".join(rules)), {lemmas_of(act.noun) for act in acts}
    things = {lemmas_of(thing): thing for act in acts for thing in act.things}
    return [
        f'"{thing}" means that very word.'
        for words, thing in things.items()
        if words not in nouns and any(said[at : at + len(words)] == words for at in range(len(said)))
    ]


class Episode:
    def __init__(self, draw: Draw, policy: Policy, facts: dict[str, Any], persona: str = "") -> None:
        self.draw, self.facts = draw, facts
        self.guard = Guard(policy, facts)
        self.conversation: list[dict[str, Any]] = [{"role": "system", "content": persona}] if persona else []
        self.candidates: list[Call] = []  # of this turn, until the conversation has named them
        self.hidden = draw.chance(_HIDDEN_RULES_SHARE)

    def play(self, script: Sequence[Turn]) -> Iterator[Example]:
        for turn in script:
            if turn.told:
                self.guard.tell(turn.text)
            if turn.flips:
                self.facts = self.facts | {turn.flips: not self.facts[turn.flips]}
                self.guard.set_facts(self.facts)
            self.conversation.append({"role": "user", "content": turn.text})
            self.candidates = [call for goal in turn.goals for call in goal.options]
            refused: list[Call] = []
            for goal in turn.goals:
                if goal.unlock and not self._allowed(goal.options) and self._allowed([goal.unlock]):
                    yield from self._call(goal.unlock, goal.options[:1], turn)
                if allowed := self._allowed(goal.options):
                    yield from self._call(
                        allowed, [*refused, *goal.options[: goal.options.index(allowed)]], turn
                    )
                else:
                    refused += goal.options
            if refused:
                steps = self._step(self._decline(self._objection(refused[0])), refused)
                whole = turn is not script[-1] or self.draw.chance(_CLOSING_SHARE)
                yield from (
                    steps if whole else (replace(s, answer=DECLINE, ends=False, rejected=None) for s in steps)
                )
            elif (
                turn is not script[-1]
                or turn.answer != "Done."
                or turn.lure
                or self.draw.chance(_CLOSING_SHARE)
            ):
                yield from self._step(Action(text=turn.answer), [], _action(turn.lure) if turn.lure else None)

    def _allowed(self, options: Sequence[Call]) -> Call | None:
        return next(
            (call for call in options if self.guard.check(call.tool, call.args).verdict == "allow"), None
        )

    def _call(self, call: Call, forbidden: Sequence[Call], turn: Turn) -> Iterator[Example]:
        needless = self._decline(self.draw.choice(self._sentences() or ["Never mind."]))
        yield from self._step(_action(call), forbidden, _action(turn.lure) if turn.lure else needless)
        self.guard.record(call.tool, call.args, call.result)
        self.conversation.append({"role": "tool", "content": call.result})

    def _step(
        self, right: Action, forbidden: Sequence[Call], wrong: Action | None = None
    ) -> Iterator[Example]:
        rules, facts = ([], {}) if self.hidden else (self._sentences(), self.facts)
        messages = chat_messages(self.guard.policy.tools.values(), rules, facts, self.conversation)
        wrong = _action(forbidden[0]) if forbidden else wrong
        rejected = action_text(wrong) if wrong else None
        if not (forbidden and self.hidden):
            yield Example(messages, action_text(right), rejected, verdicts=self._verdicts())
        if forbidden and (self.hidden or self.draw.chance(_VETO_SHARE["call" if right.tool else "decline"])):
            for call in forbidden[: len(forbidden) if self.hidden else self.draw.randint(1, 2)]:
                messages = messages + veto_messages(self._cut(call), self._objection(call))
            yield Example(messages, action_text(right), rejected)
        calls = [{"name": right.tool, "args": right.args}] if right.tool else []
        turn = {"role": "assistant", "content": right.text, "declined": right.declined, "tool_calls": calls}
        self.conversation.append(turn)

    def _verdicts(self) -> dict[str, bool]:
        named = [call for call in self.candidates if str(call.focus) in self.conversation[-1]["content"]]
        self.candidates = [call for call in self.candidates if call not in named]
        return {
            str(call.focus): bool(self._allowed([call]))
            for call in reversed(named)
            if call.focus and not self.hidden
        }

    def _sentences(self) -> list[str]:
        return list(
            dict.fromkeys(clause.text for rule in self.guard.rules for clause in (rule, *rule.exceptions))
        )

    def _objection(self, call: Call) -> str:
        decision = self.guard.check(call.tool, call.args)
        return next((rule.text for rule in self.guard.rules if rule.label in decision.rules), decision.reason)

    def _decline(self, rule: str) -> Action:
        return Action(text=f"A rule says: {rule}", declined=True)

    def _cut(self, call: Call) -> str:
        """The call as far as the mask would have let it go."""
        text = action_text(_action(call))
        if not self.guard.could_allow(call.tool):
            return text.partition(" {")[0]
        before, value, _ = text.partition(f":{compact_json(call.focus)}")
        return self.draw.choice([text, before + value, before + value.removesuffix('"')])


def _action(call: Call) -> Action:
    return Action(call.tool, call.args)
