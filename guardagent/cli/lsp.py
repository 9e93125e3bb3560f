"""guardagent lsp"""

from typing import Any

import click

from guardagent.cli._options import fact_option, fact_types
from guardagent.cli._policies import tools_option


@click.command()
@tools_option
@fact_option
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # some editors always pass it
def command(tools: str | None, facts: dict[str, Any]) -> None:
    """Run the language server for editors, on standard input and output."""
    from guardagent.lsp.server import create_server

    create_server(tools, fact_types(facts)).start_io()
