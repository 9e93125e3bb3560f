"""Tool schemas from every source, and the validation of arguments."""

from guardagent.tools.sources import load_tools
from guardagent.tools.tool import InvalidArguments, Parameter, Tool, ToolError

__all__ = ["InvalidArguments", "Parameter", "Tool", "ToolError", "load_tools"]
