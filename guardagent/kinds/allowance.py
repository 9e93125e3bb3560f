"""Caps on the work of reading one text, which bound its time and memory."""

import re
from dataclasses import dataclass
from itertools import islice

from guardagent.kinds.pattern import Unreadable

_ROUGH_TOKEN = re.compile(r"""'[^']*'|"[^"]*"|[\w./-]+|\S""")


@dataclass(slots=True)
class Allowance:
    left: int
    refusal: str

    def spend(self, amount: int) -> None:
        self.left -= amount
        if self.left < 0:
            raise Unreadable(self.refusal)

    def foresee(self, text: str, readings: int = 1) -> None:
        """Refuses, before any parsing, a text whose words and marks would overspend."""
        most = max(self.left, 0) // readings
        if len(text) > most and next(islice(_ROUGH_TOKEN.finditer(text), most, None), None):
            self.spend(self.left + 1)
