"""Tools for the tests of the analysis."""

from guardagent import Policy

TEXT, NUMBER = {"type": "string"}, {"type": "number"}


def tool(name, /, optional=(), **properties):
    required = [argument for argument in properties if argument not in optional]
    return {"name": name, "parameters": {"type": "object", "properties": properties, "required": required}}


SHOP = [
    tool("authenticate", email=TEXT),
    tool("get_order", order_id=TEXT),
    tool("refund_order", order_id=TEXT, amount=NUMBER),
    tool("cancel_order", order_id=TEXT),
    tool("ship_order", optional=["region"], order_id=TEXT, region=TEXT),
    tool("invite", guests={"type": "array", "items": TEXT}),
]
KITCHEN = [tool("give_food", item=TEXT), tool("serve_dessert", item=TEXT), tool("list_menu")]
CODING = [
    tool("run_command", command=TEXT),
    tool("read_file", path=TEXT),
    tool("write_file", path=TEXT, content=TEXT),
    tool("run_tests"),
    tool("deploy", environment={"type": "string", "enum": ["staging", "production"]}),
]
FACTS = {"is_vip": bool, "is_flagged": bool, "is_manager": bool}
ORDER = "The order is the latest result of get_order with the same order_id.\n"


def policy(text, tools=SHOP):
    return Policy.parse(text, tools=tools, facts=FACTS)
