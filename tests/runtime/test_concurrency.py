import asyncio
import multiprocessing
import random
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from guardagent import Guard
from tests.runtime.shop import DAILY, TOTAL, Clock, policy, refund

forking = multiprocessing.get_context("fork")


@pytest.fixture
def frequent_thread_switches():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(interval)


@pytest.mark.parametrize("callers", [3, 32])
def test_threads_on_one_guard(ledger, callers, frequent_thread_switches):
    guard, together = Guard(policy(TOTAL), ledger=ledger), threading.Barrier(callers)

    def call(_):
        together.wait()
        with guard.attempt("refund_order", {"amount": 100}) as attempt:
            together.wait()  # all are judged before any ends
        return attempt.decision.verdict

    with ThreadPoolExecutor(callers) as pool:
        assert sorted(pool.map(call, range(callers))) == ["allow"] * 2 + ["deny"] * (callers - 2)


def test_tasks_on_one_guard(ledger):
    guard = Guard(policy(TOTAL), ledger=ledger)

    async def call():
        async with guard.attempt("refund_order", {"amount": 100}) as attempt:
            await asyncio.sleep(0.01)
        return attempt.decision.verdict

    async def everyone():
        return await asyncio.gather(*(call() for _ in range(32)))

    assert sorted(asyncio.run(everyone())) == ["allow"] * 2 + ["deny"] * 30


def test_a_cancelled_task_leaves_no_call_running(ledger):
    guard = Guard(policy(TOTAL), ledger=ledger)

    async def call():
        async with guard.attempt("refund_order", {"amount": 1}):
            await asyncio.sleep(10)

    async def cancel():
        task = asyncio.create_task(call())
        await asyncio.sleep(0)
        task.cancel()
        await asyncio.wait([task])

    asyncio.run(cancel())
    assert [event["kind"] for event in guard.state["events"]] == ["open", "attempt", "result"]


@pytest.mark.parametrize(("rules", "conversation"), [(TOTAL, "c"), (DAILY, None)])
def test_processes_on_one_new_database(database, rules, conversation):
    compiled, together, verdicts = policy(rules), forking.Barrier(4), forking.Queue()

    def work():
        together.wait()
        guard = Guard(compiled, ledger=database, conversation=conversation, clock=Clock())
        together.wait()
        verdicts.put([refund(guard, 5) for _ in range(25)])

    workers = [forking.Process(target=work, daemon=True) for _ in range(4)]
    for worker in workers:
        worker.start()
    assert sum(verdicts.get(timeout=60).count("allow") for _ in workers) == 40
    for worker in workers:
        worker.join()


def test_effects_stay_within_a_limit_over_200_kills(database, tmp_path):
    effects, chance = tmp_path / "effects", random.Random(1)
    guard = Guard(policy("[total] Never refund more than $500 in total."), ledger=database)
    refund(guard, 0)
    pointer = guard.pointer

    def work(calls, after_effect):
        resumed = Guard(guard.policy, ledger=guard.ledger, pointer=pointer)
        for _ in range(calls):
            with resumed.attempt("refund_order", {"amount": 1}, call_id="resumed") as call:
                if call.decision:
                    with effects.open("ab") as file:
                        file.write(b"$")
                    after_effect()
                    call.finish()

    def work_until_killed(delay):
        """A timer's signal kills it outright, so the moment does not hang on how busy the machine is."""
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        work(
            2, lambda: signal.getitimer(signal.ITIMER_REAL)[0] or signal.setitimer(signal.ITIMER_REAL, delay)
        )
        signal.pause()

    for _ in range(200):
        worker = forking.Process(target=work_until_killed, args=(chance.uniform(1e-5, 1e-3),), daemon=True)
        worker.start()
        worker.join(60)
        assert worker.exitcode == -signal.SIGALRM
    work(500, lambda: None)
    assert guard.check("refund_order", {"amount": 1}).rules == ("total",)
    assert 300 <= effects.stat().st_size <= 500  # each kill may waste one reservation
    assert any(event["data"].get("ok", True) is None for event in guard.state["events"])
