"""The ledger on SQLite and PostgreSQL.

Writers take turns on one lock. Positions therefore commit in order, so a reader that has seen one position
has seen all before it.
"""

import json
import os
import weakref
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any, NoReturn

import sqlalchemy as sql
from sqlalchemy.exc import SQLAlchemyError

from guardagent.runtime.database import Connection, database_url, require_private_file
from guardagent.runtime.ledger import Event, Ledger, LedgerError
from guardagent.runtime.stored import FIRST_VERSION, checked_event, require_version, version_of

_PAGE = 1000  # events read at a time

_TABLES = sql.MetaData()
_FORMAT = sql.Table("guardagent_ledger", _TABLES, sql.Column("version", sql.Integer, nullable=False))
_EVENTS = sql.Table(
    "guardagent_events",
    _TABLES,
    sql.Column(
        "position",
        sql.BigInteger().with_variant(sql.Integer, "sqlite"),
        primary_key=True,
        autoincrement=False,
    ),
    sql.Column("conversation", sql.Text, nullable=False),
    sql.Column("number", sql.BigInteger, nullable=False),
    sql.Column("time", sql.Double, nullable=False),
    sql.Column("kind", sql.Text, nullable=False),
    sql.Column("tool", sql.Text, nullable=False),
    sql.Column("data", sql.Text, nullable=False),
    sql.Index("guardagent_events_by_conversation", "conversation", "position"),
)
_HEAD = sql.select(sql.func.max(_EVENTS.c.position))  # never falls, since a deletion adds an event
_INSERT = sql.insert(_EVENTS)
_ERASE = sql.delete(_EVENTS).where(_EVENTS.c.conversation == sql.bindparam("name"))
_NEEDED: sql.BindParameter[int] = sql.bindparam("needed", FIRST_VERSION)
_UPGRADE = sql.update(_FORMAT).where(_FORMAT.c.version < _NEEDED).values(version=_NEEDED)
_EMPTY_LOG = sql.text("PRAGMA wal_checkpoint(TRUNCATE)")
_LOCK = {
    "sqlite": sql.text("BEGIN IMMEDIATE"),
    "postgresql": sql.text(f"LOCK TABLE {_FORMAT.name} IN EXCLUSIVE MODE"),
}
_LOCK_SCHEMA = _LOCK | {"postgresql": sql.text("SELECT pg_advisory_xact_lock(hashtext('guardagent'))")}


class SqlLedger(Ledger):
    external = True

    def __init__(self, location: str | PathLike[str], *, create: bool = True) -> None:
        super().__init__()
        self._url = database_url(location)
        self._dialect = self._url.get_backend_name()
        self.name = str(self._url.database if self._dialect == "sqlite" else self._url.set(query={}))
        self._open: Connection | None = None
        self._create = create
        self._writing = False
        self._version = FIRST_VERSION  # the database has at least this
        _ledgers.add(self)
        try:
            if self._dialect == "sqlite":
                require_private_file(Path(self.name), create)
            self._prepare()
        except BaseException as error:
            self._fail(error)

    def refresh(self) -> None:
        if not self._writing:
            try:
                self.head = self._begin(_HEAD)[0][0] or 0
                self._connection.commit()
            except BaseException as error:
                self._fail(error)

    def append(self, compose: Callable[[], Sequence[Event]], erasing: str | None = None) -> Sequence[Event]:
        try:
            self._begin(_LOCK[self._dialect])
            connection = self._connection
            self.head, self._writing = connection.run(_HEAD)[0][0] or 0, True
            try:
                events = compose()
            finally:
                self._writing = False
            if erasing is not None:
                connection.run(_ERASE, {"name": erasing})
            for event in events:
                connection.run(_INSERT, _row(event))
            if (version := max(self._version, version_of(events))) > self._version:
                connection.run(_UPGRADE, {"needed": version})
            connection.commit()
            self._version = version
            if events:
                self.head = events[-1].position
            if erasing is not None and self._dialect == "sqlite":
                connection.run(_EMPTY_LOG)  # it holds copies of what was erased
        except BaseException as error:
            self._fail(error)
        return events

    def read(
        self,
        after: int = 0,
        *,
        conversation: str | None = None,
        tools: Collection[str] | None = None,
        since: float | None = None,
    ) -> Iterator[Event]:
        query = _query(conversation is not None, None if tools is None else tuple(tools), since is not None)
        while True:
            try:
                bounds = {"after": after, "head": self.head, "name": conversation, "since": since}
                rows = self._connection.run(query, bounds)
                if not self._writing:
                    self._connection.commit()
            except BaseException as error:
                self._fail(error)
            yield from map(_event, rows)
            if len(rows) < _PAGE:
                return
            after = rows[-1][0]

    def close(self) -> None:
        with self.lock:
            if self._open is not None:
                self._open.close()
                self._open = None

    @property
    def _connection(self) -> Connection:
        """One is enough, since writers take turns anyway."""
        if self._open is None:
            self._open = Connection(self._url, self._create)
        return self._open

    def _begin(self, statement: sql.ClauseElement) -> list[Any]:
        """A transaction's first statement can be tried again, if the server has dropped the connection."""
        connection = self._connection
        try:
            return connection.run(statement)
        except connection.error:
            if not connection.dropped:
                raise
        self.close()
        return self._connection.run(statement)

    def _prepare(self) -> None:
        connection = self._connection.managed
        if self._create:
            connection.execute(_LOCK_SCHEMA[self._dialect])
        if not any(map(sql.inspect(connection).has_table, _TABLES.tables)):
            if not self._create:
                raise LedgerError(f"{self.name} holds no ledger")
            _TABLES.create_all(connection)
            connection.execute(sql.insert(_FORMAT), {"version": FIRST_VERSION})
        require_version(connection.scalar(sql.select(_FORMAT)), f"the ledger {self.name}")
        connection.commit()

    def _fail(self, error: BaseException) -> NoReturn:
        """Ends the transaction, unless an `append` further out will, and words the database's errors."""
        from_driver = self._open is not None and isinstance(error, self._open.error)
        if not self._writing:
            self.close()
        if not (from_driver or isinstance(error, SQLAlchemyError | OSError)):
            raise error
        cause = str(getattr(error, "orig", error)).strip().partition("\n")[0]
        raise LedgerError(f"the ledger {self.name} cannot be used: {cause}") from error


# A connection must not cross a fork: SQLite's child would think that it held its parent's file locks.
_ledgers: weakref.WeakSet[SqlLedger] = weakref.WeakSet()
_held: list[SqlLedger] = []


def _before_fork() -> None:
    for ledger in list(_ledgers):
        ledger.lock.acquire()
        _held.append(ledger)
        ledger.close()


def _after_fork() -> None:
    while _held:
        _held.pop().lock.release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before_fork, after_in_parent=_after_fork, after_in_child=_after_fork)


@lru_cache(maxsize=256)  # building a query takes longer than running it
def _query(by_conversation: bool, tools: tuple[str, ...] | None, by_time: bool) -> sql.ClauseElement:
    column = _EVENTS.c
    conditions = [column.position > sql.bindparam("after"), column.position <= sql.bindparam("head")]
    if by_conversation:
        conditions.append(column.conversation == sql.bindparam("name"))
    if tools is not None:
        conditions.append(column.tool.in_([sql.literal(tool) for tool in tools]))
    if by_time:
        conditions.append(column.time >= sql.bindparam("since"))
    return sql.select(_EVENTS).where(*conditions).order_by(column.position).limit(_PAGE)


def _row(event: Event) -> dict[str, Any]:
    return {
        "position": event.position,
        "conversation": event.conversation,
        "number": event.number,
        "time": event.time,
        "kind": event.kind,
        "tool": event.tool,
        "data": json.dumps(event.data),
    }


def _event(row: Any) -> Event:
    position, conversation, number, time, kind, tool, text = row
    try:
        data = json.loads(text)
    except (TypeError, ValueError, RecursionError) as error:
        raise LedgerError(f"event {position} of the ledger is corrupt: it is not JSON") from error
    return checked_event(Event(position, conversation, number, time, kind, tool, data))
