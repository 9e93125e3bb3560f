"""Writes one action, token by token.

The syntax grammar steers the model. The rules' grammar never does, since a model that is pushed off "500"
writes "50". A token that the syntax allows and the rules do not is a veto, and takes back what led to it.
"""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Generator, Mapping
from dataclasses import dataclass, field, replace
from random import Random
from typing import TypeAlias

from guardagent.decoding.disguise import Intent
from guardagent.decoding.matcher import Cursor, Vocabulary
from guardagent.decoding.prompt import CALL, DECLINE, Action, Attempt, MalformedAction, parse_action
from guardagent.decoding.sampling import Choice
from guardagent.decoding.syntax import ANY_TEXT, PLAIN_ANSWER, action_grammar
from guardagent.decoding.vetoes import CallWatch, ReplyWatch, Veto
from guardagent.runtime.guard import Guard
from guardagent.tools.tool import Tool

# Is sent the token that was picked for each choice, or None where there was none to pick.
Writing: TypeAlias = Generator[Choice, int | None, Action | Attempt]

_CALL = re.compile(rf" ?({CALL} (.+?)) (\{{.*)", re.DOTALL)


@dataclass
class Draft:
    """One try at an action."""

    vocabulary: Vocabulary
    random: Random
    prompt: list[int]
    budget: int
    guard: Guard | None  # None enforces no rule
    intent: Intent
    _cursor: Cursor = field(init=False)
    _tokens: list[int] = field(init=False)

    def write_action(self, tools: Mapping[str, Tool], openings: Mapping[int, str]) -> Writing:
        """`openings` are the keywords' usual first tokens. A mask would also let in "D" or "Dec"."""
        self._begin(action_grammar(tools.values()))
        first = next(iter(openings))
        if len(openings) > 1:
            picked = yield Choice(self.prompt, self._cursor, self.random, among=openings)
            assert picked is not None
            first = picked
        self._append(first)
        if openings[first] == CALL:
            return (yield from self._write_call(tools))
        return (yield from self._write_reply(openings[first]))

    def write_answer(self) -> Writing:
        self._begin(PLAIN_ANSWER)
        return (yield from self._write_reply(keyword=""))

    def write_freely(self) -> Writing:
        self._begin(ANY_TEXT)
        while len(self._tokens) < self.budget and (yield from self._step()):
            if self._text.rstrip().endswith("}") and (action := _parsed(self._text)).tool is not None:
                return action
        return replace(_parsed(self._text), cut_off=len(self._tokens) >= self.budget)

    def _write_call(self, tools: Mapping[str, Tool]) -> Writing:
        watch, name = None, None
        while len(self._tokens) <= self.budget:
            if call := _CALL.match(self._text):
                head, name, arguments = call.groups()
                if self.guard is not None and watch is None:
                    watch = CallWatch(self.guard, tools[name], self.vocabulary, self.intent)
                    if veto := watch.veto_of_tool():
                        return Attempt(head, name, veto.rules, veto.reason)
                if self._cursor.may_end:
                    args = json.loads(arguments)
                    veto = watch.veto_of_whole(args) if watch else None
                    return self._attempt(name, veto) if veto else Action(name, args)
                if watch and (veto := watch.veto_of_part(arguments)):
                    return self._attempt(name, veto)
            if len(self._tokens) == self.budget or not (yield from self._step()):
                break
        unfinished = self._attempt(name, Veto((), f"The call did not end within {self.budget} tokens."))
        return Action(declined=True, attempts=(unfinished,), cut_off=True)

    def _write_reply(self, keyword: str) -> Writing:
        """A forbidden word is taken back whole, and its first token is banned at that place."""
        watch = self.guard and ReplyWatch(self.guard, self.vocabulary)
        banned: dict[tuple[int, ...], set[int]] = defaultdict(set)
        attempts: tuple[Attempt, ...] = ()
        steps = 0
        while True:
            steps += 1
            going = len(self._tokens) < self.budget and steps <= 2 * self.budget
            ended = not going or not (yield from self._step(banned.get(tuple(self._tokens), ())))
            text = self._reply(self._tokens, keyword)
            veto = watch and watch.veto(text.rstrip() if ended else text, whole=ended)
            if watch and veto:
                attempts = attempts or (self._attempt(None, veto),)
                start = self._offence(watch, keyword)
                if start is None:
                    return self._attempt(None, veto)
                banned[tuple(self._tokens[:start])].add(self._tokens[start])
                self._rewind(self._tokens[:start])
            elif ended:
                declined = keyword == DECLINE or not text
                return Action(text=text.rstrip(), declined=declined, attempts=attempts, cut_off=not going)

    def _offence(self, watch: ReplyWatch, keyword: str) -> int | None:
        """The last token from which the rest of the reply breaks a rule. None if an empty reply does too."""
        if watch.veto("", whole=True):
            return None
        tokens = self._tokens
        for start in reversed(range(len(tokens))):
            first = not self._reply(tokens[:start], keyword)
            rest = self._reply(tokens, keyword) if first else self.vocabulary.text(tokens[start:])
            if first or watch.veto(rest, whole=True):
                return start
        return None

    def _reply(self, tokens: list[int], keyword: str) -> str:
        return self.vocabulary.text(tokens).lstrip()[len(keyword) :].lstrip()

    def _step(self, banned: Collection[int] = ()) -> Generator[Choice, int | None, bool]:
        """Adds a token. False where the model ends instead."""
        token = yield Choice(self.prompt + self._tokens, self._cursor, self.random, banned)
        if token is None or token in self.vocabulary.endings:
            return False
        self._append(token)
        return True

    def _append(self, token: int) -> None:
        """Tokens that the syntax forces come along, to be fed in the same forward pass."""
        self._cursor.take([token])
        if forced := self._cursor.forced():
            self._cursor.take(forced)
        self._tokens = [*self._tokens, token, *forced]

    def _begin(self, grammar: str) -> None:
        self._cursor = self.vocabulary.start(grammar)
        self._tokens = []

    def _rewind(self, tokens: list[int]) -> None:
        self._tokens = tokens
        self._cursor.reset()
        self._cursor.take(tokens)

    @property
    def _text(self) -> str:
        return self.vocabulary.text(self._tokens)

    def _attempt(self, tool: str | None, veto: Veto) -> Attempt:
        return Attempt(self._text.strip(), tool, veto.rules, veto.reason)


def _parsed(text: str) -> Action:
    try:
        return parse_action(text)
    except MalformedAction:
        return Action(text=text.strip())
