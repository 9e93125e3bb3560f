"""The command line. Each public module here defines one `command`, and imports heavy code only when run."""

import io
import pkgutil
import sys
from importlib import import_module
from typing import Any

import click

from guardagent.errors import GuardAgentError
from guardagent.extras import advice
from guardagent.terminal import printable

_EXTRAS_OF_COMMAND = {
    **dict.fromkeys(["run", "geometry"], ("model",)),
    **dict.fromkeys(["audit", "eval"], ("eval",)),
    **dict.fromkeys(["prepare", "train", "study"], ("train",)),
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
        if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe on Windows cannot encode most scripts
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except ModuleNotFoundError as error:
            needed = _EXTRAS_OF_COMMAND.get(ctx.invoked_subcommand or "", ())
            raise UnusableInput(advice(error, *needed)) from error
        except BrokenPipeError:
            raise  # click ends quietly when the reader has gone
        except (GuardAgentError, OSError) as error:
            raise UnusableInput(printable(error, keep="\n\t")) from error


@click.group(cls=Commands)
@click.version_option(package_name="guardagent")
def main() -> None:
    """English prohibitions, compiled into constraints that an agent cannot break."""
