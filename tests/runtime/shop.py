"""A shop's tools, and ways to drive a guard over them."""

from datetime import datetime, timedelta
from functools import cache

from guardagent import Policy
from guardagent.tools import load_tools


def tool(name, **properties):
    typed = {key: {"type": kind} if isinstance(kind, str) else kind for key, kind in properties.items()}
    return {"name": name, "parameters": {"properties": typed}}


SCHEMAS = [
    tool("authenticate", email="string"),
    tool("get_order", order_id="string"),
    tool("get_customer", customer="string"),
    tool("refund_order", order_id="string", customer="string", amount="number", note="string"),
    tool("cancel_order", order_id="string"),
    tool("merge_orders", order_ids={"type": "array", "items": {"type": "string"}}),
    tool("give_food", item="string"),
    tool("run_command", command="string"),
]
TOOLS = load_tools(SCHEMAS)

TOTAL = "[total] Never refund more than $200 in total."
DAILY = "[daily] Never refund more than $200 in total per customer per day."


@cache
def policy(text, **facts):
    return Policy.parse(text, tools=TOOLS, facts=facts)


def run(guard, tool, result="done", ok=True, call_id=None, **args):
    """Attempts a call, finishes it if it is allowed, and gives its verdict."""
    with guard.attempt(tool, args, call_id=call_id) as call:
        if call.decision.verdict == "allow":
            call.finish(result, ok=ok)
    return call.decision.verdict


def refund(guard, amount, customer="kim", **options):
    return run(guard, "refund_order", order_id="A1", customer=customer, amount=amount, **options)


class Clock:
    def __init__(self, time="2024-05-15T15:00"):
        self.time = datetime.fromisoformat(time)

    def __call__(self):
        return self.time

    def advance(self, **span):
        self.time += timedelta(**span)
