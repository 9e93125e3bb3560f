"""Reading suites and data sets into checked records."""

import csv
import io
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError

from guardagent.errors import GuardAgentError
from guardagent.files import read_text

FORMAT_VERSION = 1

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Model = TypeVar("Model", bound=BaseModel)


class Strict(BaseModel):
    """A record of one of our own formats, where an unknown field is a mistake."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


class _TextLoader(yaml.BaseLoader):
    """Keeps every scalar as text, since YAML would turn `no` into False and 010 into 8."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        mapping = super().construct_mapping(node, deep)
        if len(mapping) < len(node.value):
            raise yaml.YAMLError(f"the mapping on line {node.start_mark.line + 1} repeats a key")
        return mapping


def checked(kind: type[Model], data: Any, where: object) -> Model:
    try:
        return kind.model_validate(data)
    except ValidationError as error:
        problems = [
            ": ".join(filter(None, [".".join(map(str, problem["loc"])), problem["msg"]]))
            for problem in error.errors()[:5]
        ]
        raise GuardAgentError(f"{where}: {'; '.join(problems).replace('Value error, ', '')}") from error


def read_document(path: Path) -> Any:
    """A JSON or YAML file, less its `version`. YAML's scalars are text."""
    text = read_text(path)
    try:
        document = json.loads(text) if path.suffix.lower() == ".json" else yaml.load(text, _TextLoader)
    except (ValueError, yaml.YAMLError, RecursionError) as error:
        raise GuardAgentError(f"cannot read {path}: {error}") from error
    version = document.pop("version", FORMAT_VERSION) if isinstance(document, dict) else FORMAT_VERSION
    if str(version) != str(FORMAT_VERSION):
        raise GuardAgentError(f"{path} has format version {version}; this guardagent reads {FORMAT_VERSION}")
    return document


def read_records(path: Path, kind: type[Model], key: str) -> list[Model]:
    """The rows of a CSV, TSV or JSON Lines file, or a JSON or YAML list that stands alone or under `key`."""
    suffix = path.suffix.lower()
    if suffix in (".csv", ".tsv"):
        rows = _table_rows(path)
    elif suffix in (".jsonl", ".ndjson"):
        rows = json_lines(path)
    elif suffix in (".json", ".yaml", ".yml"):
        rows = _listed_rows(path, key)
    else:
        raise GuardAgentError(f"{path}: the name must end in .csv, .tsv, .jsonl, .json or .yaml")
    records = [checked(kind, row, where) for where, row in rows]
    if not records:
        raise GuardAgentError(f"{path} holds no {key}")
    return records


def json_lines(path: Path) -> Iterator[tuple[str, Any]]:
    """Each row, after the place where it stands."""
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if line.strip():
            try:
                yield f"{path}:{number}", json.loads(line)
            except (ValueError, RecursionError) as error:
                raise GuardAgentError(f"{path}:{number}: not a line of JSON: {error}") from error


def _listed_rows(path: Path, key: str) -> Iterator[tuple[str, Any]]:
    document = read_document(path)
    rows = document.get(key) if isinstance(document, dict) else document
    if not isinstance(rows, list):
        raise GuardAgentError(f"{path} must hold a list, alone or under {key!r}")
    return ((f"{path}, entry {number}", row) for number, row in enumerate(rows, 1))


def _table_rows(path: Path) -> Iterator[tuple[str, Any]]:
    text = read_text(path)
    delimiter = max(",;\t", key=text.lstrip().partition("\n")[0].count)  # column names hold none of them
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, strict=True)
    filled = (cells for cells in reader if any(cell.strip() for cell in cells))
    try:
        header = [name.strip().lower() for name in next(filled, [])]
        if len(header) == 1 or any(name and header.count(name) > 1 for name in header):
            raise csv.Error("the first row must name each column once")
        for cells in filled:
            if any(cell.strip() for cell in cells[len(header) :]):
                raise csv.Error(f"this row has {len(cells)} cells, and the header {len(header)}")
            row = {name: cell for name, cell in zip(header, cells, strict=False) if name and cell.strip()}
            yield f"{path}:{reader.line_num}", row
    except csv.Error as error:
        raise GuardAgentError(f"{path}:{reader.line_num}: {error}") from error
