"""History's indexes, on formulas that are built by hand so that each option is reached."""

import json
import random
from decimal import Decimal

import pytest

from guardagent import Guard, Policy
from guardagent.logic import formula as f
from guardagent.logic.rule import Rule, Span
from guardagent.runtime.gate import LOST_AFTER
from tests.runtime.shop import TOOLS, Clock, refund, run

RESULT, ORDER_ID = f.Var(f.RESULT), f.Arg("order_id")
FAILS = f.Compare("starts", RESULT, f.Const("Error"))
RETURNED = [f.Source(tool, (f.Field(RESULT, "id"),), RESULT) for tool in ("get_order", "cancel_order")]
ORDERS = f.Records("order", tuple(RETURNED))
CUSTOMERS = f.Records("customer", (f.Source("get_customer", (f.Arg("customer"),), RESULT),))
REFUNDS = f.Selector("refund_order", f.TRUE, (f.Arg("customer"),), f.Arg("amount"))


def forbidding(**when):
    return Policy((Rule("rule", "A rule.", Span("", 1), when),), TOOLS, fails=FAILS)


def closed(records, key, fresh=True):
    return f.Compare("==", f.Field(f.Lookup(records, (key,), fresh), "status"), f.Const("closed"))


def order(name="A1", status="open", **fields):
    return json.dumps({"id": name, "status": status, **fields})


def history(guard):
    return guard.scope({}).history


NOTHING = forbidding()
OPEN_ONLY = forbidding(cancel_order=closed(ORDERS, ORDER_ID))


def can_cancel(guard, name="A1"):
    return bool(guard.check("cancel_order", {"order_id": name}))


def test_a_write_makes_its_record_unknown_until_it_is_read_again():
    guard = Guard(OPEN_ONLY)
    decision = guard.check("cancel_order", {"order_id": "A1"})
    assert (decision.verdict, decision.missing) == ("deny", ("order",))
    assert "Call get_order first" in decision.reason
    for name in ("A1", "B2"):
        run(guard, "get_order", order(name), order_id=name)
    with guard.attempt("cancel_order", {"order_id": "A1"}) as call:
        assert (can_cancel(guard), can_cancel(guard, "B2")) == (False, True)
        call.finish("Error: try again")
    assert not can_cancel(guard)
    assert history(guard).lookup(ORDERS, ("A1",), False)["status"] == "open"
    run(guard, "get_order", order(), order_id="A1")
    assert can_cancel(guard)


def test_a_write_that_returns_the_record_refreshes_it():
    guard = Guard(OPEN_ONLY)
    run(guard, "get_order", order(), order_id="A1")
    run(guard, "cancel_order", order(), order_id="A1")
    assert can_cancel(guard)


@pytest.mark.parametrize("read_ends_first", [True, False])
@pytest.mark.parametrize(("written", "seen"), [("done", None), (order(status="closed"), "closed")])
def test_a_read_that_overlaps_a_write_refreshes_nothing(read_ends_first, written, seen):
    guard = Guard(OPEN_ONLY)
    run(guard, "get_order", order(), order_id="A1")
    with (
        guard.attempt("cancel_order", {"order_id": "A1"}) as write,
        guard.attempt("get_order", {"order_id": "A1"}) as read,
    ):
        for call, result in [(read, order()), (write, written)][:: 1 if read_ends_first else -1]:
            call.finish(result)
    assert (history(guard).lookup(ORDERS, ("A1",), True) or {}).get("status") == seen


def test_staleness_follows_lists_and_hops_whichever_way_the_rule_branches():
    owner = f.Field(f.Lookup(ORDERS, (f.Var("id"),)), "owner")
    never = f.Compare("==", f.Const(1), f.Const(2))
    reads = f.Exists("id", f.Arg("order_ids", f.Sort.LIST), closed(CUSTOMERS, owner))
    guard = Guard(forbidding(merge_orders=f.And((never, reads))))
    for name, customer in (("A1", "kim"), ("B2", "lee")):
        run(guard, "get_order", order(name, owner=customer), order_id=name)
        run(guard, "get_customer", {"status": "open"}, customer=customer)
    run(guard, "merge_orders", order_ids=["A1"])
    run(guard, "get_order", order("A1", owner="lee"), order_id="A1")  # the hop is that of the call's time
    fresh = [history(guard).lookup(CUSTOMERS, (name,), True) is not None for name in ("kim", "lee")]
    assert fresh == [False, True]


@pytest.mark.parametrize(("keep", "kept"), [("first", 1), ("latest", 3), ("all", [1, 3])])
def test_nested_records(keep, kept):
    entry = f.Var(f.ENTRY)
    source = f.Source("get_order", (f.Field(entry, "id"),), f.Field(entry, "price"), f.Field(RESULT, "items"))
    guard = Guard(NOTHING)
    run(guard, "get_order", {"items": [{"id": 7, "price": 1}, {"price": 2}]})
    run(guard, "get_order", {"items": {"7": {"id": "7", "price": 3}}})
    run(guard, "get_order", {"items": [{"id": 7, "price": 4}]}, ok=False)
    assert history(guard).records(f.Records("price", (source,), keep)) == {("7",): kept}


def test_the_first_record_never_goes_stale():
    first = f.Records("order", tuple(RETURNED), "first")
    guard = Guard(forbidding(cancel_order=closed(first, ORDER_ID)))
    run(guard, "get_order", order(), order_id="A1")
    assert [run(guard, "cancel_order", order_id="A1") for _ in range(2)] == ["allow", "allow"]


@pytest.mark.parametrize("resumed_by", ["the same call", "time"])
def test_a_call_that_died_stops_blocking_but_still_counts(ledger, resumed_by):
    clock = Clock()
    dead = Guard(OPEN_ONLY, ledger=ledger, conversation="c", clock=clock)
    run(dead, "get_order", order(), order_id="A1")
    write = dead.attempt("cancel_order", {"order_id": "A1"}, call_id="1").__enter__()
    guard = Guard(OPEN_ONLY, ledger=ledger, conversation="c", clock=clock)
    run(guard, "get_order", order(), order_id="A1")
    assert not can_cancel(guard)
    if resumed_by == "time":
        clock.advance(seconds=LOST_AFTER + 1)
    else:
        assert run(guard, "cancel_order", call_id="1", order_id="A1") == "deny"
    run(guard, "get_order", order(), order_id="A1")
    assert can_cancel(guard)
    assert history(guard).tally(f.Calls((f.Selector("cancel_order", f.TRUE),), "unfailed"), ()) == 1
    write.finish("done")  # it was only slow
    assert not can_cancel(guard)


def test_money_is_exact_and_a_negative_amount_lowers_nothing():
    guard = Guard(NOTHING)
    for amount in (0.1, 0.2, -1000, 10**30):
        refund(guard, amount)
    assert history(guard).tally(f.Calls((REFUNDS,)), ("kim",)) == Decimal(f"{10**30}.3")


def test_doubt_counts_for_a_limit_and_not_for_a_prerequisite():
    guard = Guard(NOTHING)
    run(guard, "refund_order", amount=5)
    tallies = [history(guard).tally(f.Calls((REFUNDS,), kind), ("kim",)) for kind in ("any", "succeeded")]
    assert tallies == [5, 0]
    guard.record("refund_order", {"customer": "lee", "amount": "$5,000"})
    assert [history(guard).tally(f.Calls((REFUNDS,)), (name,)) for name in ("kim", "lee")] == [5, None]


def test_overlapping_calls_are_ordered_safely():
    guard = Guard(NOTHING)
    reads = f.Calls((f.Selector("get_order", f.TRUE),), "succeeded")
    writes = f.Calls((f.Selector("cancel_order", f.TRUE),))
    with guard.attempt("cancel_order", {}) as write:
        run(guard, "get_order")
        assert history(guard).latest(writes, ()) > history(guard).latest(reads, ()) > 0
        write.finish()
    assert history(guard).latest(writes, ()) > history(guard).latest(reads, ())
    run(guard, "get_order")
    assert history(guard).latest(writes, ()) < history(guard).latest(reads, ())


@pytest.mark.parametrize(
    ("window", "inside", "outside"),
    [
        (f.Window(3600), "2024-05-15T15:59:59", "2024-05-15T16:00"),
        (f.Window(0, "day", "America/New_York"), "2024-05-16T03:59", "2024-05-16T04:00"),
        (f.Window(0, "week"), "2024-05-19T23:59", "2024-05-20T00:00"),
        (f.Window(0, "month"), "2024-05-31T23:59", "2024-06-01T00:00"),
        (f.Window(0, "year"), "2024-12-31T23:59", "2025-01-01T00:00"),
    ],
)
def test_windows(window, inside, outside):
    clock = Clock("2024-05-15T15:00")
    guard = Guard(NOTHING, clock=clock)
    refund(guard, 5)
    for time, total in ((outside, 0), (inside, 5), (outside, 0)):
        clock.time = Clock(time).time
        assert history(guard).tally(f.Calls((REFUNDS,), window=window), ("kim",)) == total


def test_a_window_spans_conversations_for_a_limit_but_not_for_a_prerequisite(ledger):
    refund(Guard(NOTHING, ledger=ledger), 5)
    seen = history(Guard(NOTHING, ledger=ledger))
    tallies = [seen.tally(f.Calls((REFUNDS,), kind, f.Window(60)), ("kim",)) for kind in ("any", "succeeded")]
    assert tallies == [5, 0]


def test_tallies_agree_with_counting_from_scratch(ledger):
    chance, clock = random.Random(1), Clock()
    guards = [Guard(NOTHING, ledger=ledger, clock=clock) for _ in range(3)]
    calls, running = [], []
    counted = {"any": (None, True, False), "unfailed": (None, True), "succeeded": (True,)}
    for _ in range(300):
        clock.advance(seconds=chance.randint(-20, 30))
        guard = chance.choice(guards)
        if running and chance.random() < 0.5:
            attempt, call = running.pop(chance.randrange(len(running)))
            call["ok"] = chance.random() < 0.6
            attempt.finish("done" if call["ok"] else "Error")
        else:
            args = {"customer": chance.choice("ab"), "amount": chance.randint(0, 9)}
            calls.append({**args, "guard": guard, "time": clock.time, "ok": None})
            running.append((guard.attempt("refund_order", args).__enter__(), calls[-1]))
        outcome, window = chance.choice(list(counted)), chance.choice([None, f.Window(100)])
        across = window is not None or chance.random() < 0.5
        expected = sum(
            call["amount"]
            for call in calls
            if call["customer"] == "a"
            and call["ok"] in counted[outcome]
            and (across or call["guard"] is guard)
            and (window is None or (clock.time - call["time"]).total_seconds() < 100)
        )
        assert history(guard).tally(f.Calls((REFUNDS,), outcome, window, across), ("a",)) == expected
