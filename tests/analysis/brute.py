"""Random small policies, and the answers that come of trying every call on a real guard."""

from itertools import combinations_with_replacement, product

from guardagent import Guard, Policy
from tests.analysis.shop import tool

ORDER_IDS, AMOUNTS = ("A", "B"), (1, 2)
ORDER_ID = {"type": "string", "enum": list(ORDER_IDS)}
TOOLS = [
    tool("authenticate"),
    tool("cancel_order", order_id=ORDER_ID),
    tool("refund_order", order_id=ORDER_ID, amount={"type": "integer", "minimum": 1, "maximum": 2}),
]
CALLS = [
    ("authenticate", {}),
    *(("cancel_order", {"order_id": order}) for order in ORDER_IDS),
    *(("refund_order", {"order_id": order, "amount": amount}) for order in ORDER_IDS for amount in AMOUNTS),
]
EVENTS = list(product(CALLS, (True, False)))
RANK = {"deny": 0, "ask": 1, "allow": 2}
SENTENCES = [
    "Never refund more than ${0}{if_}.",
    "Never refund more than ${1} in total{if_}.",
    "Never refund more than ${1} in total per order.",
    "Never refund more than {times}{if_}.",
    "Never successfully refund more than {times}.",
    "Refund at most {times} per order.",
    "Never cancel more than {times}.",
    "Never refund before authenticating.",
    "Never cancel before authenticating.",
    "Never authenticate before refunding.",
    "Never refund after cancelling any order.",
    "Never refund an order after cancelling the same order.",
    "Never cancel an order after refunding the same order.",
    "Never cancel an order{if_}.",
    "Never refund{if_}.",
    "Never refund more than ${0} without approval.",
    "Never refund more than ${0}. However, you may refund if is_vip.",
]


def random_sentence(random):
    return random.choice(SENTENCES).format(
        random.randint(0, 2),
        random.randint(1, 3),
        times=random.choice(["once", "twice"]),
        if_=random.choice(["", "", " if is_vip", " unless is_vip"]),
    )


def parse(sentences):
    return Policy.parse("\n\n".join(sentences), tools=TOOLS, facts={"is_vip": bool})


def guard_after(policy, events):
    guard = Guard(policy)
    for (name, args), ok in events:
        guard.record(name, args, ok=ok)
    return guard


def decisions(guard, call, values=(True, False, None)):
    return [guard.check(*call, facts={"is_vip": value}) for value in values]


def histories(policy, most_calls):
    """Each collection of calls that the policy can allow, shortest first, with a guard that has seen it."""
    level = [()]
    for _ in range(most_calls + 1):
        following = set()
        for history in level:
            guard = guard_after(policy, [EVENTS[event] for event in history])
            yield history, guard
            allowed = [any(one.verdict != "deny" for one in decisions(guard, call)) for call in CALLS]
            # No sentence above depends on the order of earlier calls, only on which were made.
            following |= {
                tuple(sorted([*history, event])) for event in range(len(EVENTS)) if allowed[event // 2]
            }
        level = sorted(following)


def shortest_difference(allowing, refusing, most_calls):
    """The fewest calls after which `allowing` gives the kinder verdict; None if it takes more than that."""
    for history, guard in histories(allowing, most_calls - 1):
        other = guard_after(refusing, [EVENTS[event] for event in history])
        for call in CALLS:
            pairs = zip(decisions(guard, call), decisions(other, call), strict=True)
            if any(RANK[kind.verdict] > RANK[harsh.verdict] for kind, harsh in pairs):
                return len(history) + 1
    return None


def callable_tools(policy):
    return {
        call[0]
        for _, guard in histories(policy, 2)
        for call in CALLS
        if any(decision.verdict != "deny" for decision in decisions(guard, call))
    }


def blocking_sets(policy, most_calls):
    """Each set of rules that blocks some call, after any recorded calls, with or without approval."""
    found, waived = set(), {rule.label for rule in policy.rules if "without approval" in rule.text}
    for length in range(most_calls + 1):
        for events in combinations_with_replacement(EVENTS, length):
            guard = guard_after(policy, events)
            for call in CALLS:
                for decision in decisions(guard, call, (True, False)):
                    found |= {frozenset(decision.rules), frozenset(decision.rules) - waived}
    return found
