"""A proxy that puts an MCP server behind a policy."""

from guardagent.extras import needing

with needing("mcp"):
    from guardagent.integrations.mcp.proxy import Proxy

__all__ = ["Proxy"]
