"""`guardagent proxy`"""

from typing import Any

import click

from guardagent.cli._options import fact_option


@click.command()
@click.argument("policy_path", metavar="POLICY")
@click.argument("server", metavar="-- COMMAND...", nargs=-1, required=True)
@fact_option
@click.option(
    "--ledger", metavar="PATH_OR_URL", help="Keep history in this SQLite file or PostgreSQL database."
)
@click.option(
    "--conversation", metavar="NAME", help="Carry this conversation on. By default each start is new."
)
@click.option("--observe", is_flag=True, help="Report each verdict, but block nothing.")
def command(policy_path: str, server: tuple[str, ...], **options: Any) -> None:
    """Put an MCP server behind a policy.

    Give this command to your MCP client in place of COMMAND, which starts the server. Both speak over stdio.
    """
    from pathlib import Path

    import anyio

    from guardagent.integrations.mcp import Proxy

    anyio.run(Proxy(Path(policy_path), **options).serve, server)
