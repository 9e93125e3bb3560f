"""The tools that a Python module defines. Importing it runs it."""

import inspect
import sys
from collections.abc import Mapping
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any

from guardagent.errors import GuardAgentError
from guardagent.tools import Tool, load_tools

_NAME = "_guardagent_tools"  # a file's own name could be that of a module that is loaded already


def module_tools(source: str) -> dict[str, Tool]:
    """`source` is a .py file or a module's name, and may end in `:name` to pick a list of tools in it."""
    location, colon, name = source.rpartition(":")
    if not (colon and name.isidentifier()):
        location, name = source, ""
    namespace = _run(location)
    if name and name not in namespace:
        raise GuardAgentError(f"{location} defines no {name}")
    listed = namespace[name] if name else namespace.get("tools", namespace.get("TOOLS"))
    if isinstance(listed, list | tuple | dict):
        return load_tools(listed)
    return load_tools([listed] if name else _defined(namespace))


def _run(location: str) -> dict[str, Any]:
    is_file = location.endswith(".py")
    sys.path.insert(0, folder := str(Path(location).parent if is_file else Path.cwd()))
    try:
        if not (is_file and (spec := spec_from_file_location(_NAME, location)) and spec.loader):
            return vars(import_module(location))
        module = sys.modules[_NAME] = module_from_spec(spec)
        spec.loader.exec_module(module)
        return vars(module)
    except (Exception, SystemExit) as error:
        raise GuardAgentError(f"cannot import {location}: {type(error).__name__}: {error}") from error
    finally:
        sys.path.remove(folder)


def _defined(namespace: Mapping[str, Any]) -> list[Any]:
    """Its LangChain tools or, where it has none, its public functions."""
    public = [value for name, value in namespace.items() if not name.startswith("_") and name != "main"]
    marked = [value for value in public if not inspect.isclass(value) and hasattr(value, "tool_call_schema")]
    return marked or [
        value for value in public if inspect.isfunction(value) and value.__module__ == namespace["__name__"]
    ]
