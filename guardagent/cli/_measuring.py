"""What `audit`, `eval` and `geometry` share: naming models, resuming, progress and output."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from guardagent.cli._endpoints import api_key_option, key_for, require_key, split_model
from guardagent.cli._options import NumberRange
from guardagent.errors import GuardAgentError
from guardagent.terminal import printable

if TYPE_CHECKING:
    from guardagent.evaluation.journal import Journal, Progress
    from guardagent.evaluation.local import LocalRespondent
    from guardagent.evaluation.respondent import Respondent
    from guardagent.evaluation.tables import Table

Command = TypeVar("Command", bound=Callable[..., Any])

COUNT = click.IntRange(min=1)
TEMPERATURE = NumberRange(0.01, 10)
OUTPUT_FILE = click.Path(dir_okay=False, writable=True, path_type=Path)

_NOT_PART_OF_A_RUN = ("api_key_env", "concurrency", "retries", "timeout", "output", "html")


format_option = click.option(
    "--format", "output", type=click.Choice(["table", "json"]), default="table", show_default=True
)


def model_options(command: Command) -> Command:
    """Adds the fields of `Models`, and `output`."""
    options = [
        click.option("--model", "names", metavar="MODEL", multiple=True, required=True,
                     help="A hub name, a folder, or NAME@URL for an OpenAI-style endpoint. Repeatable."),
        click.option("--base-url", metavar="URL", help="The endpoint of every model that names none."),
        api_key_option,
        click.option("--concurrency", type=click.IntRange(1, 512), default=8, show_default=True,
                     help="Requests in flight to an endpoint."),
        click.option("--retries", type=click.IntRange(min=0), default=5, show_default=True,
                     help="Further tries of a failed request."),
        click.option("--timeout", type=COUNT, default=120, show_default=True, help="Seconds for a request."),
        click.option("--max-tokens", type=COUNT, help="The longest reply."),
        click.option("--bf16", is_flag=True, help="Run local models in bfloat16."),
        click.option("--seed", type=int, default=0, show_default=True, help="For sampling and subsets."),
        click.option("--journal", "journal_path", type=OUTPUT_FILE,
                     help="Keep every reply in this file, and reuse those in it."),
        format_option,
    ]  # fmt: skip
    for option in reversed(options):
        command = option(command)
    return command


@dataclass(frozen=True)
class Models:
    names: tuple[str, ...]
    base_url: str | None
    api_key_env: str | None
    concurrency: int
    retries: int
    timeout: int
    max_tokens: int | None
    bf16: bool
    seed: int
    journal_path: Path | None

    def __post_init__(self) -> None:
        if len(set(self.labels())) < len(self.names):
            raise GuardAgentError("the same model is named twice")
        require_key(self.api_key_env)

    def labels(self) -> list[str]:
        """What reports call the models: their names, with host and path only where a name is shared."""
        places = [self._place(name) for name in self.names]
        names = [name for name, _ in places]
        return [
            f"{name}@{re.sub(r'^.*//(.*@)?|[?#].*', '', url)}" if url and names.count(name) > 1 else name
            for name, url in places
        ]

    def __iter__(self) -> Iterator["Respondent"]:
        """Local models are loaded one at a time."""
        for given, label in zip(self.names, self.labels(), strict=True):
            name, url = self._place(given)
            model = self._endpoint(name, url) if url else self._local(name)
            model.name = label
            yield model

    def local_only(self) -> Iterator["LocalRespondent"]:
        if any(url for _, url in map(self._place, self.names)):
            raise GuardAgentError("this suite masks the model's tokens, so it needs a local model")
        return map(self._local, self.names)

    @contextmanager
    def journal(self) -> Iterator["Journal"]:
        """With no --journal, the file goes once the run is complete, so no later run sees stale replies."""
        from guardagent.evaluation.journal import Journal, digest

        context = click.get_current_context()
        run = digest(sorted(item for item in context.params.items() if item[0] not in _NOT_PART_OF_A_RUN))
        path = self.journal_path or Path(".guardagent", f"{context.info_name}-{run[:12]}.journal")
        with _progress() as progress, closing(Journal(path, progress)) as journal:
            try:
                yield journal
            except BaseException:
                if len(journal):
                    click.echo(f"The replies so far are in {path}. Run the same command to resume.", err=True)
                elif not self.journal_path:
                    journal.discard()
                raise
            if not self.journal_path:
                journal.discard()

    def _place(self, given: str) -> tuple[str, str | None]:
        return split_model(given) or (given, self.base_url)

    def _local(self, name: str) -> "LocalRespondent":
        from guardagent.aikon import load_model
        from guardagent.evaluation.local import LocalRespondent

        model, tokenizer = load_model(name)
        if self.bf16:
            for parameter in model.parameters():  # not the buffers: rotary frequencies need their precision
                parameter.data = parameter.data.bfloat16()
        return LocalRespondent(name, model, tokenizer, seed=self.seed, max_tokens=self.max_tokens)

    def _endpoint(self, name: str, url: str) -> "Respondent":
        from guardagent.evaluation.endpoint import Endpoint

        return Endpoint(
            name,
            url,
            api_key=self._key(url),
            concurrency=self.concurrency,
            retries=self.retries,
            timeout=self.timeout,
            max_tokens=self.max_tokens,
        )

    def _key(self, url: str) -> str | None:
        return key_for(url, self.api_key_env)


@contextmanager
def _progress() -> Iterator["Progress"]:
    from tqdm import tqdm

    bars: dict[tuple[str, int], Any] = {}
    with ExitStack() as stack:

        def advance(title: str, done: int, total: int) -> None:
            if (title, total) not in bars:
                stack.close()
                bars.clear()
                pause = 0.2 if sys.stderr.isatty() else 30
                bar = tqdm(desc=title, initial=done, total=total, delay=pause, mininterval=pause, leave=False)
                bars[title, total] = stack.enter_context(bar)
            bars[title, total].update(done - bars[title, total].n)

        yield advance


def emit(output: str, result: Any, tables: Iterable["Table"]) -> None:
    """`result` is a dataclass, or JSON data that holds some."""
    if output == "json":
        document = json.loads(json.dumps(result, default=asdict))
        click.echo(json.dumps({"version": 1, **document}, indent=2))
        return
    from rich import box
    from rich.console import Console
    from rich.table import Column
    from rich.table import Table as Grid

    console = Console(markup=False, highlight=False, emoji=False)
    if not console.is_terminal:
        console.width = 200
    for table in tables:
        columns = [
            Column(printable(name), justify="right" if place else "left", overflow="fold")
            for place, name in enumerate(table.columns)
        ]
        grid = Grid(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        for row in table.rows:
            grid.add_row(*map(printable, row))
        console.print(printable(table.title), style="bold")
        console.print(grid)
        for note in table.notes:
            console.print(printable(note), style="dim")
        console.print()
