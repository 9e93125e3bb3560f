"""Masked decoding beside stock Outlines, in process CPU time, on 15 tools. Usage: decoding_speed.py [MODEL]

Both sides get the same model and, at each of the ten steps, the same prompt.
"""

import json
import sys
import time
from collections.abc import Callable, Iterator
from statistics import median
from typing import Any, Literal

import outlines
from outlines.types import JsonSchema

from guardagent import Guard, Policy
from guardagent.decoding import LocalModel
from guardagent.decoding.disguise import Intent
from guardagent.decoding.prompt import chat_messages, render
from guardagent.decoding.syntax import action_grammar
from guardagent.decoding.vetoes import CallWatch

MAX_TOKENS = 48
BATCH = 32
POLICY = """The order is the latest result of get_order with the same order_id.
Never refund more than the order's total.
Never refund more than $500 in total.
Never ship an order after cancelling the same order.
Never invite more than 3 guests.
Don't give peanuts or shrimp.
Never deploy to production.
Never delete users.
"""


def find_customer(email: str) -> None: ...
def get_order(order_id: str) -> None: ...
def get_product(product_id: str) -> None: ...
def list_orders(customer_id: str) -> None: ...
def refund_order(order_id: str, amount: float) -> None: ...
def cancel_order(order_id: str, reason: Literal["mistake", "too late"]) -> None: ...
def ship_order(order_id: str, express: bool) -> None: ...
def change_address(order_id: str, street: str, city: str, postcode: str) -> None: ...
def exchange_items(order_id: str, old_items: list[str], new_items: list[str]) -> None: ...
def invite(guests: list[str]) -> None: ...
def give_food(item: str) -> None: ...
def send_email(to: str, body: str) -> None: ...
def deploy(environment: Literal["staging", "production"]) -> None: ...
def delete_user(user: str) -> None: ...
def transfer_to_person(summary: str) -> None: ...


TOOLS = [
    *(find_customer, get_order, get_product, list_orders, refund_order, cancel_order, ship_order),
    *(change_address, exchange_items, invite, give_food, send_email, deploy, delete_user, transfer_to_person),
]
RUN: list[tuple[str, dict[str, Any], Any]] = [
    ("find_customer", {"email": "mia@example.com"}, {"customer_id": "C3"}),
    ("list_orders", {"customer_id": "C3"}, ["A1", "A2", "A3"]),
    ("get_order", {"order_id": "A1"}, {"total": 80, "status": "delivered"}),
    ("refund_order", {"order_id": "A1", "amount": 80}, "refunded"),
    ("get_order", {"order_id": "A2"}, {"total": 25, "status": "pending"}),
    ("cancel_order", {"order_id": "A2", "reason": "mistake"}, "cancelled"),
    ("get_order", {"order_id": "A3"}, {"total": 60, "status": "packed"}),
    ("ship_order", {"order_id": "A3", "express": True}, "shipped"),
    ("send_email", {"to": "mia@example.com", "body": "All done."}, "sent"),
    ("transfer_to_person", {"summary": "Done."}, "transferred"),
]
REQUEST = "I am mia@example.com. Refund my delivered order, cancel the pending one and ship the packed one."


def seconds(work: Callable[[], Any]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def steps(policy: Policy) -> Iterator[tuple[Guard, list[dict[str, Any]]]]:
    """The state before each step of a scripted run, so that neither side's choices change its work."""
    guard, messages = Guard(policy), [{"role": "user", "content": REQUEST}]
    for tool, args, result in RUN:
        yield guard, messages
        guard.record(tool, args, result)
        call = {"role": "assistant", "tool_calls": [{"name": tool, "args": args}]}
        messages = [*messages, call, {"role": "tool", "content": result}]


def stock_schema(policy: Policy, salt: str = "") -> JsonSchema:
    calls = [
        {"type": "object", "properties": {"tool": {"const": name + salt}, "args": tool.schema}}
        for name, tool in policy.tools.items()
    ]
    return JsonSchema(json.dumps({"anyOf": [{**call, "required": ["tool", "args"]} for call in calls]}))


def new_mask(model: LocalModel, guard: Guard) -> tuple[float, float]:
    """A step builds the syntax of all tools, and the chosen tool's rules: here the costliest, then all."""
    tools, vocabulary, intent = guard.policy.tools.values(), model.vocabulary, Intent("", "", "")
    syntax = seconds(lambda: vocabulary.start(action_grammar(tools)).mask(len(model.tokenizer)))
    rules = [seconds(lambda t=tool: CallWatch(guard, t, vocabulary, intent).veto_of_tool()) for tool in tools]
    return syntax + max(rules), syntax + sum(rules)


class Meter:
    """Counts the model's forward passes, and the time in them."""

    def __init__(self, model: Any) -> None:
        self.passes, self.seconds = 0, 0.0
        model.register_forward_pre_hook(self._enter)
        model.register_forward_hook(self._leave)

    def _enter(self, *_: Any) -> None:
        self.passes += 1
        self.seconds -= time.process_time()

    def _leave(self, *_: Any) -> None:
        self.seconds += time.process_time()

    def run(self, work: Callable[[], Any]) -> tuple[float, float, int]:
        """All the time, that outside the model, and the passes."""
        self.passes, self.seconds = 0, 0.0
        return (total := seconds(work)), total - self.seconds, self.passes


def compare_masks(model: LocalModel, stock: Any, policy: Policy) -> None:
    step, every = map(median, zip(*(new_mask(model, guard) for guard, _ in steps(policy)), strict=True))
    theirs = min(seconds(lambda n=n: outlines.Generator(stock, stock_schema(policy, n))) for n in "abc")
    print(f"new mask, stock Outlines: {theirs * 1e3:.0f} ms")
    print(f"new mask, guardagent: {step * 1e3:.1f} ms ({theirs / step:.0f} times faster)")
    print(f"  with every tool's rules: {every * 1e3:.1f} ms ({theirs / every:.0f} times faster)")


def compare_runs(model: LocalModel, stock: Any, policy: Policy, meter: Meter) -> None:
    generator = outlines.Generator(stock, stock_schema(policy))
    stock.type_adapter.has_chat_template = False  # the prompt is already rendered
    rules, totals = [rule.text for rule in policy.rules], {"guardagent": [], "stock Outlines": []}
    for guard, messages in steps(policy):
        prompt = render(model.tokenizer, chat_messages(policy.tools.values(), rules, {}, messages))
        totals["guardagent"].append(
            meter.run(lambda g=guard, m=messages: model.act(g, m, must_call=True, max_tokens=MAX_TOKENS))
        )
        totals["stock Outlines"].append(
            meter.run(lambda prompt=prompt: generator(prompt, max_new_tokens=MAX_TOKENS, do_sample=False))
        )
    for name, measured in totals.items():
        total, outside, passes = map(sum, zip(*measured, strict=True))
        print(f"ten steps, {name}: {total:.1f} s, {passes} passes, {outside / total:.1%} outside the model")


def main() -> None:
    model, policy = LocalModel(*sys.argv[1:]), Policy.parse(POLICY, TOOLS)
    stock, meter = outlines.from_transformers(model.model, model.tokenizer), Meter(model.model)
    compare_masks(model, stock, policy)
    compare_runs(model, stock, policy, meter)
    requests = [(Guard(policy), f"Refund ${40 * n} on order A{n}.") for n in range(BATCH)]
    total, outside, _ = meter.run(lambda: model.act_batch(requests, 0.7, 0, max_tokens=MAX_TOKENS))
    print(f"a batch of {BATCH}, sampled: {total:.1f} s, {outside / total:.1%} outside the model")


if __name__ == "__main__":
    main()
