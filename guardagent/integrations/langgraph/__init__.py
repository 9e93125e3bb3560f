"""`GuardMiddleware` for `create_agent`, and `guard_tools` for a hand-built `StateGraph`."""

from guardagent.extras import needing

with needing("langgraph"):
    from guardagent.integrations.langgraph.graphs import GuardedTools, guard_tools
    from guardagent.integrations.langgraph.middleware import GuardMiddleware
    from guardagent.integrations.langgraph.threads import HistoryNotFound

__all__ = ["GuardMiddleware", "GuardedTools", "HistoryNotFound", "guard_tools"]
