"""How the adapters say no."""

from guardagent.errors import GuardAgentError
from guardagent.runtime.decision import Decision


class Unenforceable(GuardAgentError):
    """The app is set up in a way that would let a call past a rule."""


class Denied(GuardAgentError):
    """A guarded function was not run."""

    def __init__(self, decision: Decision) -> None:
        super().__init__(decision)
        self.decision = decision

    def __str__(self) -> str:
        return denial_text(self.decision)


def denial_text(decision: Decision) -> str:
    ending = " It has not been approved." if decision.verdict == "ask" else ""
    return f"Blocked: {decision.tool} did not run. {decision.reason}{ending}"
