"""An MCP server over stdio. It notes its effects in the working folder."""

import os
from typing import Annotated

from mcp.server.mcpserver import Context, Elicit, MCPServer, Resolve
from pydantic import BaseModel

server = MCPServer("shop", log_level="CRITICAL")


def note(effect):
    with open("effects.txt", "a") as file:
        print(effect, file=file)
    return "Done."


class Card(BaseModel):
    card: str


def which_card() -> Elicit[Card]:
    return Elicit("Which card?", Card)


@server.tool()
def refund_order(amount: int, card: Annotated[Card, Resolve(which_card)]) -> str:
    return note(f"{amount} {card.card}")


@server.tool()
async def give_food(item: str, context: Context) -> str:
    await context.report_progress(1, 2)
    return note(item)


@server.tool()
def open_bar() -> str:
    server.add_tool(lambda item: note(item), name="give_drink")
    return "Open."


@server.tool()
def close_shop() -> str:
    os._exit(0)


@server.resource("menu://today")
def menu() -> str:
    return os.environ.get("MENU", "")


if __name__ == "__main__":
    server.run()
