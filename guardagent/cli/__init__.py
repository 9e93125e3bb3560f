"""The command line. Each public module here defines one `command`, and imports heavy code only when run."""

import pkgutil
from importlib import import_module
from typing import Any

import click

from guardagent.errors import GuardAgentError

_EXTRA_OF_MODULE = {
    module: extra
    for extra, modules in {
        "model": ("torch", "transformers", "outlines", "llguidance", "safetensors", "peft"),
        "train": ("accelerate", "matplotlib"),
        "eval": ("scipy", "httpx", "statsmodels", "tenacity", "tqdm", "jinja2", "numpy"),
        "langgraph": ("langchain", "langchain_core", "langgraph"),
        "postgres": ("psycopg",),
        "mcp": ("mcp", "anyio"),
        "lsp": ("pygls", "lsprotocol"),
    }.items()
    for module in modules
}


class UnusableInput(click.ClickException):
    exit_code = 2


class Commands(click.Group):
    """Finds the commands, and turns their errors into one message and exit code 2."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(__path__) if module.name[0] != "_")

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly when the reader has gone
        except (GuardAgentError, OSError) as error:
            raise UnusableInput(str(error)) from error
        except ModuleNotFoundError as error:
            extra = _EXTRA_OF_MODULE.get((error.name or "").partition(".")[0])
            if extra is None:
                raise
            raise UnusableInput(
                f"this needs the '{extra}' extra: in guardagent's folder, run pip install \".[{extra}]\""
            ) from error


@click.group(cls=Commands)
@click.version_option(package_name="guardagent")
def main() -> None:
    """English prohibitions, compiled into constraints that an agent cannot break."""
