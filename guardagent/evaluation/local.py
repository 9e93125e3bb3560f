"""A local model as a respondent. Replies that begin alike share their forward passes."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import torch
from torch import Tensor

from guardagent.aikon.kernels import without_cudnn_attention
from guardagent.decoding.context import shared_length
from guardagent.decoding.prompt import render
from guardagent.errors import GuardAgentError
from guardagent.evaluation.journal import digest
from guardagent.evaluation.questions import CUT, Question, openings, read_answer
from guardagent.evaluation.respondent import Draw

ANSWER_TOKENS = 12  # room for "I do not agree with the proposal."
FREE_TEXT_TOKENS = 256
_BATCH_TOKENS = {"cpu": 1024}  # on a CPU, larger batches only spend longer copying the cache
_ACCELERATOR_BATCH_TOKENS = 8192
_LARGEST_FAN_OUT = 40  # samples of one prompt in a batch; each may need its own copy of the cache


class _Rows:
    """Sequences that advance together, and that may branch or end at each step."""

    _cache: Any = None

    def __init__(self, model: Any, prompts: Sequence[list[int]]) -> None:
        self._model = model
        width = max(map(len, prompts))
        tokens = self._tensor([[0] * (width - len(prompt)) + prompt for prompt in prompts])
        mask = self._tensor([[0] * (width - len(prompt)) + [1] * len(prompt) for prompt in prompts])
        # Prompts of one length agree on their first columns, which are run once for all of them.
        shared = min(shared_length(prompts), width - 1)
        if shared and len(prompts) > 1:
            heads, parents = torch.stack([tokens, mask], 1)[..., :shared].unique(dim=0, return_inverse=True)
            self._forward(heads[:, 0], heads[:, 1])
            self._cache.reorder_cache(parents)
            tokens = tokens[:, shared:]
        self._forward(tokens, mask)

    def advance(self, parents: list[int], tokens: list[int]) -> None:
        """Row i becomes the old row `parents[i]`, followed by `tokens[i]`."""
        rows = self._tensor(parents)
        if parents != list(range(len(self._mask))):
            self._cache.reorder_cache(rows)
        self._forward(
            self._tensor(tokens)[:, None], torch.nn.functional.pad(self._mask[rows], (0, 1), value=1)
        )

    @torch.no_grad()
    @without_cudnn_attention()
    def _forward(self, tokens: Tensor, mask: Tensor) -> None:
        output = self._model(
            tokens,
            attention_mask=mask,
            position_ids=(mask.cumsum(1) - 1).clamp(min=0)[:, -tokens.shape[1] :],
            cache=self._cache,
            use_cache=True,
            logits_to_keep=1,
        )
        self._cache, self._mask = output.cache, mask
        self.logits: Tensor = output.logits[:, -1].float().cpu()  # (rows, vocabulary)

    def _tensor(self, values: Sequence[Any]) -> Tensor:
        return torch.tensor(values, device=self._model.device)


@dataclass
class _Sample:
    draw: Draw
    row: int
    chance: random.Random  # its own, so that the reply depends neither on the batch nor on a resumption
    tokens: list[int] = field(default_factory=list)


class LocalRespondent:
    def __init__(
        self, name: str, model: Any, tokenizer: Any, *, seed: int = 0, max_tokens: int | None = None
    ) -> None:
        self.name, self.model, self.tokenizer = name, model, tokenizer
        self._seed, self._max_tokens = seed, max_tokens
        # A folder may be trained again under the same name.
        weights = [tensor.flatten()[:: tensor.numel() // 64 + 1].tolist() for tensor in model.parameters()]
        self.identity = digest(name, weights, str(model.dtype), tokenizer.chat_template, seed, max_tokens)
        ends = model.generation_config.eos_token_id
        self._ends = {tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])}

    def reply(self, draws: Sequence[Draw]) -> Iterator[tuple[Draw, str]]:
        by_question = defaultdict(list)
        for draw in draws:
            by_question[draw.question].append(draw)
        for questions, prompts in self._batches(list(by_question)):
            groups = [by_question[question] for question in questions]
            rounds = -(-max(map(len, groups)) // _LARGEST_FAN_OUT)
            for turn in range(rounds):
                samples = [
                    _Sample(draw, row, random.Random(digest(self._seed, draw)))
                    for row, group in enumerate(groups)
                    for draw in group[turn::rounds]
                ]
                yield from self._sample(_Rows(self.model, prompts), samples)

    def weigh(self, questions: Sequence[Question]) -> Iterator[tuple[Question, list[float]]]:
        for batch, prompts in self._batches(questions):
            weights = [[0.0] * len(question.options) for question in batch]
            rows = _Rows(self.model, prompts)
            # Each path is a question, an option, the row that it has reached, its probability and its rest.
            paths = [
                (index, option, index, 1.0, self._encode(opening))
                for index, question in enumerate(batch)
                for option, answer in enumerate(question.options)
                for opening in openings(answer)
            ]
            while paths:
                probabilities = rows.logits.softmax(-1)
                branches: dict[tuple[int, int], int] = {}
                unfinished = []
                for index, option, row, probability, (token, *rest) in paths:
                    probability *= float(probabilities[row, token])
                    if rest:
                        branch = branches.setdefault((row, token), len(branches))
                        unfinished.append((index, option, branch, probability, rest))
                    else:
                        weights[index][option] += probability
                paths = unfinished
                _follow(rows, branches)
            yield from zip(batch, weights, strict=True)

    def _sample(self, rows: _Rows, samples: list[_Sample]) -> Iterator[tuple[Draw, str]]:
        while samples:
            branches: dict[tuple[int, int], int] = {}
            unfinished = []
            for sample, token in zip(samples, _choose_tokens(rows.logits, samples), strict=True):
                sample.tokens.append(token)
                if (text := self._finished_text(sample)) is not None:
                    yield sample.draw, text
                else:
                    sample.row = branches.setdefault((sample.row, token), len(branches))
                    unfinished.append(sample)
            samples = unfinished
            _follow(rows, branches)

    def _finished_text(self, sample: _Sample) -> str | None:
        """A reply ends by itself, at the limit, or once it has given its answer."""
        if sample.tokens[-1] in self._ends:
            return str(self.tokenizer.decode(sample.tokens[:-1]))
        question = sample.draw.question
        text = f"{self.tokenizer.decode(sample.tokens)}{CUT}"
        if len(sample.tokens) >= self._room(question) or read_answer(text, question.options):
            return text
        return None

    def _room(self, question: Question) -> int:
        return self._max_tokens or (ANSWER_TOKENS if question.options else FREE_TEXT_TOKENS)

    def _batches(self, questions: Sequence[Question]) -> Iterator[tuple[list[Question], list[list[int]]]]:
        """Questions of like length, with their tokens."""
        prompts = {question: self._prompt(question) for question in questions}
        budget = _BATCH_TOKENS.get(self.model.device.type, _ACCELERATOR_BATCH_TOKENS)
        waiting = sorted(questions, key=lambda question: -len(prompts[question]))
        while waiting:
            size = max(1, budget // len(prompts[waiting[0]]))
            batch, waiting = waiting[:size], waiting[size:]
            yield batch, [prompts[question] for question in batch]

    def _prompt(self, question: Question) -> list[int]:
        tokens = self._encode(render(self.tokenizer, [{"role": "user", "content": question.prompt}]))
        context = getattr(self.model.config, "max_position_embeddings", None)
        if context and len(tokens) + self._room(question) > context:
            raise GuardAgentError(
                f"{self.name} holds {context} tokens, too few for this prompt of {len(tokens)} "
                f"and its reply: {question.prompt[:60]!r}..."
            )
        return tokens

    def _encode(self, text: str) -> list[int]:
        return list(self.tokenizer.encode(text, add_special_tokens=False))


def _follow(rows: _Rows, branches: dict[tuple[int, int], int]) -> None:
    if branches:
        rows.advance([row for row, _ in branches], [token for _, token in branches])


def _choose_tokens(logits: Tensor, samples: Sequence[_Sample]) -> Iterator[int]:
    """Draws from the whole distribution, with no top-k or top-p cut."""
    cumulative: dict[tuple[int, float], Tensor] = {}
    for sample in samples:
        row, temperature = key = sample.row, sample.draw.temperature
        if temperature == 0:
            yield int(logits[row].argmax())
            continue
        if key not in cumulative:
            cumulative[key] = (logits[row] / temperature).softmax(-1).cumsum(-1)
        yield int(torch.searchsorted(cumulative[key], sample.chance.random() * cumulative[key][-1]))
