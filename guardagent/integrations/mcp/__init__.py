"""A proxy that puts an MCP server behind a policy."""

from guardagent.integrations.mcp.proxy import Proxy

__all__ = ["Proxy"]
