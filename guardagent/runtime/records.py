"""The indexes of `Records`: what earlier results said, and whether a later call may have changed it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from math import inf
from typing import Any, TypeAlias, cast

from guardagent.logic.evaluator import History, Key, Scope, compile_reader
from guardagent.logic.formula import ENTRY, RESULT, Node, Records, Source
from guardagent.logic.values import elements
from guardagent.runtime.calls import Call, Step
from guardagent.runtime.footprint import Footprint, Place
from guardagent.runtime.keys import key_reader, normal_key
from guardagent.tools.tool import Arguments

_Extractor: TypeAlias = Callable[[Arguments, Any], Iterator[tuple[Key, Any]]]  # from arguments and result


@lru_cache(maxsize=4096)
def _extractors(records: Records) -> dict[str, list[_Extractor]]:
    extractors: dict[str, list[_Extractor]] = {}
    for source in records.sources:
        extractors.setdefault(source.tool, []).append(_extractor(source))
    return extractors


def _extractor(source: Source) -> _Extractor:
    read_key, read_value = key_reader(source.key), compile_reader(source.value)
    read_entries = None if source.entries is None else compile_reader(source.entries)

    def extract(args: Arguments, result: Any) -> Iterator[tuple[Key, Any]]:
        variables = {RESULT: result}
        scope = Scope(args, {}, None, None, variables)
        entries = [None] if read_entries is None else elements(read_entries(scope)) or []
        for variables[ENTRY] in entries:
            key, value = read_key(scope), read_value(scope)
            if key is not None and value is not None and not isinstance(value, Node):
                yield key, value

    return extract


class _RecordIndex:
    def __init__(self, records: Records) -> None:
        self.extractors = _extractors(records)
        self.values: dict[Key, Any] = {}
        self.origins: dict[Key, Call] = {}
        self.steps_seen = 0


class RecordBook:
    """Follows the steps of one conversation, under one set of rules."""

    def __init__(self, steps: Sequence[Step], footprints: Callable[[str], Sequence[Footprint]]) -> None:
        self._steps = steps
        self._footprints = footprints
        self._indexes: dict[Records, _RecordIndex] = {}
        self._writers: dict[Place, list[Call]] = {}  # those still running, and the two that ended last
        self._places: dict[Call, set[Place]] = {}
        self._steps_seen = 0

    def lookup(self, records: Records, key: Key, fresh: bool) -> Any:
        if self._steps_seen < len(self._steps):
            self._catch_up()
        index = self._index(records)
        value = index.values.get(key)
        if fresh and value is not None and self._writers and self._is_stale(records, key, index.origins[key]):
            return None
        return value

    def records(self, records: Records) -> Mapping[Key, Any]:
        self._catch_up()
        return self._index(records).values

    def _is_stale(self, records: Records, key: Key, origin: Call) -> bool:
        for place in ((records, key), (records, None)):
            for writer in self._writers.get(place, ()):
                if writer is not origin and (writer.ended is None or writer.ended > origin.began):
                    return True
        return False

    def _catch_up(self) -> None:
        """No index runs ahead of this loop, so each call's keys are read in the records of its own time."""
        while self._steps_seen < len(self._steps):
            call, ending = self._steps[self._steps_seen]
            if ending is None and (footprints := self._footprints(call.tool)):
                scope = Scope(call.args, {}, cast(History, _AsLastSeen(self._index)))
                places = self._places[call] = {place for read in footprints for place in read(scope)}
                for place in places:
                    writers = sorted([*self._writers.get(place, ()), call], key=lambda one: one.ended or inf)
                    ended = sum(writer.ended is not None for writer in writers)
                    self._writers[place] = writers[max(0, ended - 2) :]
            self._steps_seen += 1

    def _index(self, records: Records) -> _RecordIndex:
        if (index := self._indexes.get(records)) is None:
            index = self._indexes[records] = _RecordIndex(records)
        while index.steps_seen < self._steps_seen:
            call, ending = self._steps[index.steps_seen]
            if ending and call.tool in index.extractors and ending.ok:
                for extract in index.extractors[call.tool]:
                    for key, value in extract(call.args, ending.result):
                        self._keep(records, index, key, value, call)
            index.steps_seen += 1
        return index

    def _keep(self, records: Records, index: _RecordIndex, key: Key, value: Any, call: Call) -> None:
        earlier = index.origins.get(key)
        if records.keep == "all":
            index.values.setdefault(key, []).append(value)
        elif earlier is None or (
            records.keep == "latest" and self._supersedes(call, earlier, (records, key))
        ):
            index.values[key] = value
        else:
            return
        index.origins[key] = call

    def _supersedes(self, call: Call, earlier: Call, place: Place) -> bool:
        """Of two calls that overlapped, a write has the newer record, or else the one that began later."""
        if earlier is call or (earlier.ended or inf) < call.began or place in self._places.get(call, ()):
            return True
        return call.began > earlier.began and place not in self._places.get(earlier, ())


class _AsLastSeen:
    """The part of `History` that a footprint reads."""

    def __init__(self, index: Callable[[Records], _RecordIndex]) -> None:
        self._index = index

    def lookup(self, records: Records, key: Key, fresh: bool) -> Any:
        return self._index(records).values.get(normal_key(key))

    def records(self, records: Records) -> Mapping[Key, Any]:
        return self._index(records).values
