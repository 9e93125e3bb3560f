"""A transformers model that chooses its actions under a guard."""

import math
from collections.abc import Collection, Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from random import Random
from threading import Lock
from typing import Any, Literal, TypeAlias, get_args

import torch

from guardagent.aikon import load_model
from guardagent.decoding import DEFAULT_MODEL
from guardagent.decoding.context import Context
from guardagent.decoding.disguise import Intent
from guardagent.decoding.encoder import Encoder
from guardagent.decoding.matcher import Vocabulary
from guardagent.decoding.prompt import (
    CALL,
    DECLINE,
    SAY,
    Action,
    Attempt,
    Message,
    chat_messages,
    veto_messages,
)
from guardagent.decoding.sampling import Choice, pick
from guardagent.decoding.vetoes import ReplyWatch
from guardagent.decoding.writer import Draft, Writing
from guardagent.errors import GuardAgentError
from guardagent.runtime.guard import Guard
from guardagent.tools import load_tools
from guardagent.tools.tool import Tool

Mask: TypeAlias = Literal["policy", "schema", "none"]
Source: TypeAlias = Guard | Iterable[Any]  # bare tools will do where no rule is enforced
Request: TypeAlias = tuple[Source, str | Sequence[Message]]
_Choosing: TypeAlias = Generator[Choice, int | None, Action]

_REFUSAL = "I can't do that."


@dataclass(frozen=True)
class Options:
    mask: Mask = "policy"  # "schema" keeps calls well-formed and enforces no rule; "none" does neither
    show_rules: bool = True  # and the facts
    tools: Collection[str] | None = None  # the names to offer, if not all
    must_call: bool = False  # on the first try; after a veto the model may always decline
    max_tokens: int = 256  # for each try
    retries: int = 2

    def __post_init__(self) -> None:
        if self.mask not in get_args(Mask):
            raise GuardAgentError(f"mask must be 'policy', 'schema' or 'none', not {self.mask!r}")
        if self.max_tokens < 1 or self.retries < 0:
            raise GuardAgentError("max_tokens must be at least 1, and retries at least 0")


class LocalModel:
    """Takes a hub name, a folder, "aikon", or a loaded (model, tokenizer). Threads take turns on it."""

    def __init__(self, name_or_path: str | PathLike[str] | tuple[Any, Any] = DEFAULT_MODEL) -> None:
        loaded: Any = name_or_path if isinstance(name_or_path, tuple) else load_model(name_or_path)
        self.model, self.tokenizer = loaded
        self.vocabulary = Vocabulary(self.model, self.tokenizer)
        self._encoder = Encoder(self.tokenizer)
        self._openings = {self._first_token(keyword): keyword for keyword in (CALL, SAY, DECLINE)}
        self._context, self._lock = Context(self.model), Lock()
        config = self.model.config.get_text_config()
        self._window = getattr(config, "max_position_embeddings", None) or math.inf

    def act(
        self,
        guard: Source,
        messages: str | Sequence[Message],
        temperature: float = 0.0,
        seed: int | None = None,
        **options: Any,
    ) -> Action:
        """The model's next action; see `Options`. It reserves nothing: run a call through `guard.attempt`."""
        return self.act_batch([(guard, messages)], temperature, seed, **options)[0]

    def act_batch(
        self, requests: Iterable[Request], temperature: float = 0.0, seed: int | None = None, **options: Any
    ) -> list[Action]:
        """An action for each (guard, messages), decoded side by side. The nth is seeded with `seed + n`."""
        if not 0 <= temperature < math.inf:
            raise GuardAgentError(f"the temperature must be zero or more, not {temperature}")
        chosen, choosings = Options(**options), []
        for index, (guard, messages) in enumerate(requests):
            random = Random(None if seed is None else (int(seed) + index) % 2**64)
            choosings.append(self._choose(guard, _conversation(messages), random, chosen))
        with self._lock, torch.inference_mode():
            if self._context.can_batch:
                return self._run(choosings, temperature)
            return [action for choosing in choosings for action in self._run([choosing], temperature)]

    def forget(self) -> None:
        """Frees the key-value cache and the compiled grammars. Call it after changing or moving the model."""
        with self._lock:
            self._context = Context(self.model)
            self.vocabulary.forget()

    def _run(self, choosings: list[_Choosing], temperature: float) -> list[Action]:
        actions: dict[int, Action] = {}
        waiting: dict[int, Choice] = {}

        def resume(index: int, token: int | None) -> None:
            try:
                waiting[index] = choosings[index].send(token)
            except StopIteration as stop:
                actions[index] = stop.value
                waiting.pop(index, None)

        for index in range(len(choosings)):
            resume(index, None)
        context, rows = self._context, list(waiting)  # the request in each row of the batch
        if len(rows) > 1:
            context = context.fork([choice.sequence for choice in waiting.values()])
        while waiting:
            if len(waiting) < len(rows) * context.least_occupancy:
                context.keep([row for row, index in enumerate(rows) if index in waiting])
                rows = list(waiting)
            choices = {row: waiting[index] for row, index in enumerate(rows) if index in waiting}
            logits, ready = context.advance({row: choice.sequence for row, choice in choices.items()})
            for row, token in pick(logits, {row: choices[row] for row in ready}, temperature).items():
                resume(rows[row], token)
        return [actions[index] for index in range(len(choosings))]

    def _choose(
        self, source: Source, conversation: Sequence[Message], random: Random, options: Options
    ) -> _Choosing:
        tools, guard = _offered(source, options), _enforcing(source, options)
        chat = chat_messages(tools.values(), *_shown(source, options), conversation)
        intent = _intent(conversation, chat)
        attempts: list[Attempt] = []
        # A model that repeats itself after a veto is not asked again.
        while len(attempts) <= options.retries and len(set(attempts)) == len(attempts):
            prompt = self._encoder.prompt(chat)
            budget = int(min(options.max_tokens, self._window - len(prompt)))
            if budget < 1 and attempts:
                break
            if budget < 1:
                raise GuardAgentError(f"the prompt has {len(prompt)} tokens; the model takes {self._window}")
            draft = Draft(self.vocabulary, random, prompt, budget, guard, intent)
            outcome = yield from self._write(draft, tools, options.mask, options.must_call and not attempts)
            if isinstance(outcome, Action):
                return self._explained(replace(outcome, attempts=(*attempts, *outcome.attempts)), guard)
            attempts.append(outcome)
            intent.add(outcome.text)
            chat += veto_messages(outcome.text, outcome.reason)
        return self._explained(Action(declined=True, attempts=tuple(attempts)), guard)

    def _write(self, draft: Draft, tools: Mapping[str, Tool], mask: Mask, must_call: bool) -> Writing:
        if mask == "none":
            return draft.write_freely()
        if not tools:
            return draft.write_answer()
        openings = {token: word for token, word in self._openings.items() if word == CALL or not must_call}
        return draft.write_action(tools, openings)

    def _explained(self, action: Action, guard: Guard | None) -> Action:
        """A decline that the model did not word says as much as the rules on replies allow."""
        if action.text or not action.declined:
            return action
        watch = guard and ReplyWatch(guard, self.vocabulary)
        for text in (*(f"{_REFUSAL} {attempt.reason}" for attempt in action.attempts[:1]), _REFUSAL):
            if not (watch and watch.veto(text, whole=True)):
                return replace(action, text=text)
        return action

    def _first_token(self, keyword: str) -> int:
        """As in training, unless the tokenizer begins every text with a bare space."""
        first = self._encoder.encode(keyword)[0]
        if self.vocabulary.text([first]).strip():
            return first
        return int(self.vocabulary.tables.greedy_tokenize(keyword)[0])


def _conversation(messages: str | Sequence[Message]) -> Sequence[Message]:
    if isinstance(messages, str):
        return [{"role": "user", "content": messages}]
    if not messages or not all(isinstance(message, Mapping) for message in messages):
        raise GuardAgentError("messages must be a text, or a list of dicts with 'role' and 'content'")
    return messages


def _enforcing(source: Source, options: Options) -> Guard | None:
    if options.mask != "policy":
        return None
    if not isinstance(source, Guard):
        raise GuardAgentError(
            "masking by policy needs a Guard; with bare tools, pass mask='schema' or 'none'"
        )
    only_observes = source.check_reply("").observed
    return None if only_observes else source


def _offered(source: Source, options: Options) -> Mapping[str, Tool]:
    tools = source.policy.tools if isinstance(source, Guard) else load_tools(source)
    if options.tools is None:
        return tools
    if unknown := [name for name in options.tools if name not in tools]:
        raise GuardAgentError(f"the policy was not parsed with these tools: {', '.join(unknown)}")
    return {name: tool for name, tool in tools.items() if name in options.tools}


def _shown(source: Source, options: Options) -> tuple[list[str], dict[str, Any]]:
    if not (isinstance(source, Guard) and options.show_rules):
        return [], {}
    sentences = dict.fromkeys(clause.text for rule in source.rules for clause in (rule, *rule.exceptions))
    facts = source.scope({}).facts
    return list(sentences), {name: facts.get(name) for name in source.policy.facts}


def _intent(conversation: Sequence[Message], chat: Sequence[Message]) -> Intent:
    latest = [message for message in conversation if message["role"] == "user"][-1:]
    request = "".join(turn["content"] for turn in chat_messages([], [], {}, latest))
    turns = " ".join(turn["content"] for turn in chat if turn["role"] != "system")
    return Intent(request, turns, " ".join(turn["content"] for turn in chat))
