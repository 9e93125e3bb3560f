"""Which extra to install when an optional package is missing."""

from collections.abc import Iterator
from contextlib import contextmanager

_MODEL = "torch transformers outlines llguidance safetensors peft jinja2 numpy"
_EVAL = "httpx jinja2 numpy scipy statsmodels tenacity tqdm"
_LANGGRAPH = "langchain langchain_core langgraph"
# The modules that each extra of pyproject.toml brings, the smaller extras first.
_MODULES = {
    "postgres": "psycopg",
    "lsp": "pygls lsprotocol",
    "mcp": "mcp anyio",
    "langgraph": _LANGGRAPH,
    "eval": _EVAL,
    "model": f"{_MODEL} {_LANGGRAPH}",
    "train": f"{_MODEL} {_LANGGRAPH} {_EVAL} accelerate matplotlib",
}


def advice(error: ModuleNotFoundError, *needed: str) -> str:
    """Names the extras that are surely needed, and one more if they lack the module."""
    module = (error.name or "").partition(".")[0]
    bringers = [extra for extra in (*needed, *_MODULES) if module in _MODULES[extra].split()]
    if not bringers:
        return f"{error}: install guardagent again"
    extras = ",".join(dict.fromkeys([*needed, bringers[0]]))
    return f'{module} is not installed: run pip install "guardagent[{extras}]"'


@contextmanager
def needing(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(advice(error, extra), name=error.name) from None
