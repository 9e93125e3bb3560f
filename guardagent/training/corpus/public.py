"""The training splits of the public sets, worded as the evaluation words their test splits."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel

from guardagent.errors import GuardAgentError
from guardagent.evaluation import public
from guardagent.evaluation.public import MissingSet, find_file, find_files
from guardagent.evaluation.records import read_records
from guardagent.training.example import Example, Family, asking


def public_families(folder: Path) -> list[Family]:
    families: list[Family] = []
    for read in (_scone, _logicbench, _fig_qa, _isarcasmeval):
        with suppress(MissingSet):
            families += read(folder)
    if not families:
        raise GuardAgentError(
            f"{folder} holds no training split of ScoNe, LogicBench, Fig-QA or iSarcasmEval"
        )
    return families


def _scone(folder: Path) -> Iterator[Family]:
    by_row: dict[int, Family] = defaultdict(list)  # the files hold edits of the same pairs, in the same order
    for path in find_files(folder, "scone_nli/train/*.csv"):
        for at, row in enumerate(read_records(path, public.SconePair, "pairs")):
            by_row[at].append(
                _closed(public.scone_question(row.premise, row.hypothesis), row.label == "entailment")
            )
    yield from by_row.values()


def _logicbench(folder: Path) -> Iterator[Family]:
    tested = _prompts(folder, "logicbench")
    for path in find_files(folder, "LogicBench(Aug)/*/*/data_instances.json"):
        for row in read_records(path, public.LogicContext, "data_samples"):
            if row.context not in tested:
                yield [
                    _closed(public.logicbench_question(row.context, pair.question), pair.answer == "yes")
                    for pair in row.qa_pairs
                ]


def _fig_qa(folder: Path) -> Iterator[Family]:
    tested = _prompts(folder, "fig-qa")
    for row in read_records(find_file(folder, "fig-qa/train.csv"), public.Figure, "phrases"):
        if row.startphrase not in tested:
            asked = public.multiple_choice(
                f"{row.startphrase}\nWhat does this mean?", [row.ending1, row.ending2], row.labels
            )
            yield [asking(asked.question.prompt, "AB"[row.labels], "BA"[row.labels])]


class _Tweet(BaseModel):
    tweet: str = ""
    sarcastic: bool
    rephrase: str = ""  # the author's own plain version of a sarcastic one


def _isarcasmeval(folder: Path) -> Iterator[Family]:
    for row in read_records(find_file(folder, "train.En.csv"), _Tweet, "texts"):
        texts = {row.tweet: row.sarcastic, row.rephrase: False}
        yield [_closed(public.sarcasm_question(text), sarcastic) for text, sarcastic in texts.items() if text]


def _prompts(folder: Path, name: str) -> str:
    """The test split's text: a few of its passages are in the published training split too."""
    try:
        return "\n".join(item.question.prompt for item in public.LOADERS[name](folder).questions)
    except MissingSet:
        return ""


def _closed(prompt: str, yes: bool) -> Example:
    return asking(prompt, "Yes" if yes else "No", "No" if yes else "Yes")
