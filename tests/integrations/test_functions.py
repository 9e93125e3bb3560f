import asyncio
import pickle
from datetime import date

import pytest

from guardagent.integrations.functions import Denied, FunctionGuard
from guardagent.integrations.refusals import Unenforceable


def test_positional_default_and_converted_arguments_are_judged_as_received():
    guarded = FunctionGuard("Never refund more than $50.")

    @guarded
    def refund(day: date, /, amount: int = 900):
        """Pay back."""
        return day, amount

    assert refund("2030-01-02", "50") == (date(2030, 1, 2), 50) and refund.__doc__ == "Pay back."
    with pytest.raises(Denied) as denied:
        refund(date(2030, 1, 2))
    assert pickle.loads(pickle.dumps(denied.value)).decision.args["amount"] == 900


def test_a_method_keeps_its_object():
    guarded = FunctionGuard("Don't give peanuts.")

    class Kitchen(list):
        @guarded
        def give_food(self, item: str):
            self.append(item)

    (kitchen := Kitchen()).give_food("rice")
    with pytest.raises(Denied):
        kitchen.give_food(item="peanuts")
    assert kitchen == ["rice"]


def test_a_function_that_raises_still_counts():
    @FunctionGuard("Refund at most once.")
    def refund(amount: int):
        raise TimeoutError

    for error in (TimeoutError, Denied):
        with pytest.raises(error):
            refund(1)


def test_a_function_decorated_later_joins_the_same_history():
    guarded = FunctionGuard("Give at most once.")

    @guarded
    def give_food(item: str): ...

    give_food("rice")

    @guarded
    def give_drink(item: str): ...

    with pytest.raises(Denied):
        give_drink("tea")


def test_concurrent_conversations_keep_their_own_facts():
    guarded = FunctionGuard("Facts: is_admin.\nNever refund unless is_admin.")

    @guarded
    async def refund(amount: int):
        return amount

    async def serve(name, is_admin):
        with guarded.conversation(name, {"is_admin": is_admin}):
            await asyncio.sleep(0)
            return await refund(1)

    async def both():
        return await asyncio.gather(serve("a", False), serve("b", True), return_exceptions=True)

    denied, allowed = asyncio.run(both())
    assert isinstance(denied, Denied) and allowed == 1


def test_only_true_approves():
    @FunctionGuard("Never refund without approval.", ask=lambda decision: "no")
    def refund(amount: int): ...

    with pytest.raises(Denied, match="not been approved"):
        refund(1)


def test_functions_that_cannot_be_guarded_are_refused():
    def give_many(*items): ...

    def give_slowly(item: str):
        yield item

    for function in (give_many, give_slowly):
        with pytest.raises(Unenforceable, match=function.__name__):
            FunctionGuard("Don't give peanuts.")(function)
