"""A time limit that many questions to the solver share."""

from time import monotonic


class Deadline:
    def __init__(self, seconds: float) -> None:
        self._end = monotonic() + seconds

    def passed(self) -> bool:
        return monotonic() >= self._end

    def milliseconds(self) -> int:
        return max(1, int((self._end - monotonic()) * 1000))

    def part(self, share: float) -> "Deadline":
        """An earlier deadline, which leaves time for what comes after."""
        return Deadline(self.milliseconds() * share / 1000)
