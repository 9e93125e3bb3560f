"""A decision with an unknown fact, the first time and repeated, beside the same one with the fact known."""

import time
from functools import partial
from statistics import median

from _calls import best_microseconds, schema

from guardagent import Guard, Policy

TOOLS = [schema("grant_access", user="string")]
CALL = "grant_access", {"user": "kim"}
RULE = "Never grant access unless is_admin_{n}."
CASES = {  # the text, is_owner, and the value of is_admin that gives the same verdict as not knowing it
    "denied": (RULE, None, False),
    "allowed by knowledge": ("If is_owner, then is_admin_{n}. " + RULE, True, True),
}


def first_microseconds(guard: Guard) -> float:
    started = time.process_time()
    guard.check(*CALL)
    return (time.process_time() - started) * 1e6


def main() -> None:
    print("µs                    first in the process  first of its kind  repeated  fact known")
    for name, (text, is_owner, is_admin) in CASES.items():
        # Each policy has a fact of its own, so that no answer is remembered from another.
        policies = [
            Policy.parse(text.format(n=n), tools=TOOLS, facts={"is_owner": bool, f"is_admin_{n}": bool})
            for n in range(30)
        ]
        guards = [Guard(policy, {"is_owner": is_owner}) for policy in policies]
        cold, *firsts = map(first_microseconds, guards)
        knowing = Guard(policies[1], {"is_owner": is_owner, "is_admin_1": is_admin})
        assert guards[0].check(*CALL).verdict == knowing.check(*CALL).verdict
        jobs = {"unknown": partial(guards[0].check, *CALL), "known": partial(knowing.check, *CALL)}
        repeated, known = best_microseconds(jobs).values()
        print(f"{name:20}  {cold:20,.0f}  {median(firsts):17.0f}  {repeated:8.1f}  {known:10.1f}")


if __name__ == "__main__":
    main()
