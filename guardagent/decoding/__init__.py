"""Local models that cannot write a forbidden call."""

from typing import TYPE_CHECKING, Any

from guardagent.decoding.prompt import Action, Attempt
from guardagent.extras import needing

if TYPE_CHECKING:
    from guardagent.decoding.model import LocalModel

__all__ = ["DEFAULT_MODEL", "Action", "Attempt", "LocalModel"]

DEFAULT_MODEL = "aikon"


def __getattr__(name: str) -> Any:
    """LocalModel is loaded on first use, so that the prompt format can be had without torch."""
    if name != "LocalModel":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    with needing("model"):
        from guardagent.decoding.model import LocalModel

    return LocalModel
