"""The sources of a recipe's examples, and each one's share of a stage."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path

from guardagent.aikon.loading import load_model
from guardagent.errors import GuardAgentError
from guardagent.evaluation.records import json_lines
from guardagent.language.policy import Policy
from guardagent.training.corpus import own
from guardagent.training.corpus.draw import Draw, seeded
from guardagent.training.corpus.public import public_families
from guardagent.training.corpus.rehearsal import rehearsals
from guardagent.training.example import Example, Family
from guardagent.training.recipe import Recipe, StageName

_CHAT_SHARE = (0.005, 0.08)  # of the format stage's tokens, at its start and at its end
_REASONING_SHARE = 0.25  # of the passages, most negation first
_OWN_SHARE = 0.25  # for a source that the user brings and the recipe does not weigh
_REHEARSAL_WEIGHT = 0.25  # at full weight, the noise of sampled text drowns the few tokens that decide
_HELD_OUT_EVERY = 16


@dataclass(frozen=True)
class Sources:
    text: Path | None = None
    reasoning_text: Path | None = None
    public: Path | None = None
    examples: Path | None = None
    policy: Policy | None = None


class Library:
    """Reads the sources that are lists, once, so that workers need not. The others are generated."""

    def __init__(self, recipe: Recipe, sources: Sources, folder: Path) -> None:
        self.recipe, self.sources, self._folder = recipe, sources, folder
        needed = {name: stage for stage in reversed(recipe.stages) for name in self.shares(stage, 0)}
        for name, stage in needed.items():
            option = "text" if name == "reasoning_text" and not sources.reasoning_text else name
            if getattr(sources, option, True) is None:
                raise GuardAgentError(f"the {stage} stage needs guardagent prepare --{option}")
        readers = {
            "text": self._text,
            "reasoning_text": self._reasoning_text,
            "public": self._public,
            "examples": self._examples,
            "rehearsal": self._rehearsal,
        }
        self._lists = {name: read() for name, read in readers.items() if name in needed}

    def shares(self, stage: StageName, progress: float) -> dict[str, float]:
        if stage in ("foundation", "reasoning"):
            return {"text" if stage == "foundation" else "reasoning_text": 1.0}
        mix: dict[str, float] = {name: share for name, share in self.recipe.stages[stage].mix.items()}  # noqa: C416
        for name in ("public", "examples", "policy"):
            if getattr(self.sources, name):
                mix.setdefault(name, _OWN_SHARE * sum(self.recipe.stages[stage].mix.values()))
        chat = (
            _CHAT_SHARE[0] + min(progress, 1) * (_CHAT_SHARE[1] - _CHAT_SHARE[0]) if stage == "format" else 1
        )
        shares = {name: chat * share / sum(mix.values()) for name, share in mix.items()}
        return shares | ({"text": 1 - chat} if stage == "format" else {})

    def passes(self, name: str, draw: Draw) -> Iterator[Family]:
        """Shuffled passes over one side. The side follows from the content, so all the stages agree on it."""
        families = self._lists[name]
        side = [f for f in families if (zlib.crc32(repr(f).encode()) % _HELD_OUT_EVERY == 0) == draw.held_out]
        while True:
            yield from draw.shuffled(side or families)  # a handful cannot be split

    def _text(self) -> list[Family]:
        assert self.sources.text
        return [[Example([], passage, ends=False)] for passage in own.passages(self.sources.text)]

    def _reasoning_text(self) -> list[Family]:
        folder = self.sources.reasoning_text or self.sources.text
        assert folder
        ranked = sorted(own.passages(folder), key=own.negation_density, reverse=True)
        return [
            [Example([], passage, ends=False)]
            for passage in ranked[: int(len(ranked) * _REASONING_SHARE) + 1]
        ]

    def _public(self) -> list[Family]:
        assert self.sources.public
        return public_families(self.sources.public)

    def _examples(self) -> list[Family]:
        assert self.sources.examples
        return own.own_examples(self.sources.examples)

    def _rehearsal(self) -> list[Family]:
        """Sampling takes minutes on a CPU, so the passages are kept."""
        recipe = self.recipe
        path = self._folder / f"rehearsal-v1-{Path(recipe.base).name}-{recipe.seed}-{recipe.rehearsals}.jsonl"
        if not path.is_file():
            written = rehearsals(
                seeded(f"{recipe.seed} rehearsal"), *load_model(recipe.base, dtype=recipe.precision)
            )
            lines = [json.dumps(asdict(example)) for (example,) in islice(written, recipe.rehearsals)]
            self._folder.mkdir(parents=True, exist_ok=True)
            path.write_text("\n".join(lines), encoding="utf-8")
        return [[Example(**fields | {"weight": _REHEARSAL_WEIGHT})] for _, fields in json_lines(path)]
