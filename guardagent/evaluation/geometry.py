"""Two ways to take one word's meaning out of another's vector: subtraction and orthogonal rejection."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import cosine_similarity, normalize
from transformers import AutoModel

from guardagent.aikon.loading import load_tokenizer
from guardagent.aikon.rejection import reject
from guardagent.errors import GuardAgentError
from guardagent.evaluation.records import Strict, checked, read_document
from guardagent.evaluation.tables import Table
from guardagent.resources import shipped

_SLOT = "{word}"


class _Contexts(Strict):
    contexts: list[str]


@dataclass(frozen=True)
class Cosine:
    mean: float
    deviation: float  # the standard deviation over the contexts


@dataclass(frozen=True)
class Outcome:
    centring: str
    operation: str
    identity: Cosine  # with the word's own vector
    removed: Cosine  # with the word that was taken out
    cluster: Cosine


@dataclass(frozen=True)
class Geometry:
    model: str
    layer: int
    word: str
    without: str
    cluster: list[str]
    contexts: int
    outcomes: list[Outcome]


def load_contexts() -> list[str]:
    path = shipped("scenarios", "geometry", "contexts.yaml")
    return checked(_Contexts, read_document(path), path).contexts


def compare(centring: str, word: Tensor, without: Tensor, cluster: Tensor) -> list[Outcome]:
    """`word` and `without` are (contexts, width), and `cluster` is (words, contexts, width)."""
    word, without = normalize(word, dim=-1), normalize(without, dim=-1)
    centroid = normalize(cluster, dim=-1).mean(0)
    rejected = reject(word, without, gate=word.new_ones(()))
    results = {"none": word, "subtraction": word - without, "rejection": rejected}
    return [
        Outcome(centring, operation, *(_cosine(result, other) for other in (word, without, centroid)))
        for operation, result in results.items()
    ]


def run_geometry(
    model_name: str, word: str, without: str, cluster: Sequence[str], layer: int = -1
) -> Geometry:
    words = [word, without, *cluster]
    if word == without or not all(each.strip() for each in words):
        raise GuardAgentError("the words must not be empty, and a word cannot be taken out of itself")
    try:
        model, tokenizer = (
            AutoModel.from_pretrained(model_name, use_kernels=False),
            load_tokenizer(model_name),
        )
    except (OSError, ValueError) as error:
        raise GuardAgentError(f"cannot load the model {model_name!r}: {error}") from error
    layers = model.config.num_hidden_layers
    if not -layers - 1 <= layer <= layers:
        raise GuardAgentError(f"{model_name} has layers 0 (the embeddings) to {layers}, not {layer}")
    contexts = load_contexts()
    encoded = [_encode(model, tokenizer, contexts, each, layer) for each in words]
    vectors = torch.stack([slot for slot, _ in encoded])  # (words, contexts, width)
    centres = {
        "none": torch.zeros(()),
        "all tokens": torch.cat([tokens for _, tokens in encoded]).mean(0),
        "the words": vectors.mean((0, 1)),
    }
    outcomes = [
        outcome
        for centring, centre in centres.items()
        for outcome in compare(centring, vectors[0] - centre, vectors[1] - centre, vectors[2:] - centre)
    ]
    return Geometry(model_name, layer % (layers + 1), word, without, list(cluster), len(contexts), outcomes)


@torch.no_grad()
def _encode(
    model: Any, tokenizer: Any, contexts: Sequence[str], word: str, layer: int
) -> tuple[Tensor, Tensor]:
    """The word's vector in each context, as the mean of its pieces; and every ordinary token's vector."""
    tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
    sentences = [context.replace(_SLOT, word) for context in contexts]
    batch = tokenizer(
        sentences, padding=True, padding_side="right", return_offsets_mapping=True, return_tensors="pt"
    )
    starts, ends = batch.pop("offset_mapping").unbind(-1)  # (contexts, tokens); both 0 for special tokens
    states = model(**batch, output_hidden_states=True).hidden_states[layer].float()
    place = torch.tensor([context.index(_SLOT) for context in contexts])[:, None]
    pieces = ((ends > place) & (starts < place + len(word)))[..., None]
    return (states * pieces).sum(1) / pieces.sum(1), states[ends > starts]


def _cosine(first: Tensor, second: Tensor) -> Cosine:
    values = cosine_similarity(first, second, dim=-1).tolist()
    return Cosine(fmean(values), stdev(values))


def geometry_table(result: Geometry) -> Table:
    rows = [
        [
            o.centring,
            o.operation,
            *(f"{c.mean:z.2f} ± {c.deviation:.2f}" for c in (o.identity, o.removed, o.cluster)),
        ]
        for o in result.outcomes
    ]
    notes = [
        f"Cosines: mean ± standard deviation over {result.contexts} contexts, at layer {result.layer}.",
        "Vectors are centred, then scaled to length 1. The centre is nothing, the mean of all tokens in the "
        "sentences, or the mean of the words being compared.",
        f"The cluster: {', '.join(result.cluster)}.",
    ]
    columns = ["Centred on", "Operation", "Identity kept", f'To "{result.without}"', "To the cluster"]
    return Table(f'"{result.word}" without "{result.without}": {result.model}', columns, rows, notes)
