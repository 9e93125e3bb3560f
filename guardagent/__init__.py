"""English prohibitions, compiled into constraints that an agent cannot break."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from guardagent.errors import GuardAgentError
from guardagent.language import diagnostics

if TYPE_CHECKING:
    from guardagent.language.diagnostics import PolicyError
    from guardagent.language.policy import Policy
    from guardagent.runtime.decision import Decision
    from guardagent.runtime.guard import Guard

__all__ = ["Decision", "Guard", "GuardAgentError", "Policy", "PolicyError"]

# Loaded on first use, so that `guardagent --help` pays for no parser.
_HOMES = {
    "Decision": "runtime.decision",
    "Guard": "runtime.guard",
    "Policy": "language.policy",
    "PolicyError": "language.diagnostics",
}


def _differing_calls(*given: Any) -> Any:
    return import_module("guardagent.analysis.contrasts").differing_calls(*given)


diagnostics.find_calls = _differing_calls


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'guardagent' has no attribute {name!r}")
    return getattr(import_module(f"guardagent.{_HOMES[name]}"), name)
