"""The ledger on SQLite and PostgreSQL.

Every write begins by advancing the one head row. That shuts out other writers on either database, and makes
positions commit in order, so a reader that has seen one position has seen all before it.
"""

import json
import os
import weakref
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any

import sqlalchemy as sql
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from guardagent.runtime.database import connect, database_url, require_private_file
from guardagent.runtime.ledger import VERSION, Event, Ledger, LedgerError
from guardagent.runtime.stored import checked_event, require_version

_PAGE = 1000  # events read at a time

_TABLES = sql.MetaData()
_HEAD = sql.Table(
    "guardagent_ledger",
    _TABLES,
    sql.Column("version", sql.Integer, nullable=False),
    sql.Column("head", sql.BigInteger, nullable=False),
)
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
_READ_HEAD = sql.select(_HEAD.c.head)
_ADVANCE = sql.update(_HEAD).values(head=_HEAD.c.head + 1).returning(_HEAD.c.head)
_SET_HEAD = sql.update(_HEAD)
_INSERT = sql.insert(_EVENTS)
_LOCK_SCHEMA = {
    "sqlite": "BEGIN IMMEDIATE",
    "postgresql": "SELECT pg_advisory_xact_lock(hashtext('guardagent'))",
}


class SqlLedger(Ledger):
    external = True

    def __init__(self, location: str | PathLike[str], *, create: bool = True) -> None:
        super().__init__()
        self._url = database_url(location)
        self._dialect = self._url.get_backend_name()
        self.name = str(self._url.database if self._dialect == "sqlite" else self._url.set(query={}))
        self._open: sql.Connection | None = None
        self._create = create
        self._writing = False
        _ledgers.add(self)
        with self._errors():
            if self._dialect == "sqlite":
                require_private_file(Path(self.name), create)
            self._prepare()

    def refresh(self) -> None:
        if not self._writing:
            with self._errors():
                self.head = self._head_from(_READ_HEAD)
                self._connection.commit()

    def append(self, compose: Callable[[], Sequence[Event]], erasing: str | None = None) -> Sequence[Event]:
        with self._errors():
            reserved = self._head_from(_ADVANCE)
            self.head, self._writing, connection = reserved - 1, True, self._connection
            try:
                events = compose()
            finally:
                self._writing = False
            head = events[-1].position if events else self.head
            if head != reserved:
                connection.execute(_SET_HEAD, {"head": head})
            if erasing is not None:
                connection.execute(sql.delete(_EVENTS).where(_EVENTS.c.conversation == erasing))
            if events:
                connection.execute(_INSERT, [_row(event) for event in events])
            connection.commit()
            self.head = head
            if erasing is not None and self._dialect == "sqlite":
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").close()  # the log has copies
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
            with self._errors():
                bounds = {"after": after, "head": self.head, "name": conversation, "since": since}
                rows = self._connection.execute(query, bounds).all()
                if not self._writing:
                    self._connection.commit()
            yield from map(_event, rows)
            if len(rows) < _PAGE:
                return
            after = rows[-1].position

    def close(self) -> None:
        with self.lock:
            if self._open is not None:
                self._close()
                self._open = None

    @property
    def _connection(self) -> sql.Connection:
        """One is enough, since writers take turns anyway."""
        if self._open is None:
            self._open = connect(self._url, self._create)
            self._close = weakref.finalize(self, self._open.close)
        return self._open

    def _head_from(self, statement: sql.Executable) -> int:
        """This is a transaction's first statement, so it can be tried again on a new connection."""
        try:
            head = self._connection.execute(statement).scalar_one()
        except DBAPIError as error:
            if not error.connection_invalidated:
                raise
            self.close()
            head = self._connection.execute(statement).scalar_one()
        if type(head) is not int:
            raise LedgerError(f"the ledger {self.name} is corrupt: its head is not a number")
        return head

    def _prepare(self) -> None:
        connection = self._connection
        if self._create:
            connection.exec_driver_sql(_LOCK_SCHEMA[self._dialect])
        present = [sql.inspect(connection).has_table(name) for name in _TABLES.tables]
        if not any(present):
            if not self._create:
                raise LedgerError(f"{self.name} holds no ledger")
            _TABLES.create_all(connection)
            connection.execute(sql.insert(_HEAD), {"version": VERSION, "head": 0})
        require_version(connection.scalar(sql.select(_HEAD.c.version)), f"the ledger {self.name}")
        connection.commit()

    @contextmanager
    def _errors(self) -> Iterator[None]:
        """Ends the transaction on any error, and words the database's own without the values sent to it."""
        try:
            yield
        except BaseException as error:
            if self._open is not None and not self._writing:
                with suppress(SQLAlchemyError):
                    self._open.rollback()
            if not isinstance(error, SQLAlchemyError | OSError):
                raise
            if not self._writing:
                self.close()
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
def _query(by_conversation: bool, tools: tuple[str, ...] | None, by_time: bool) -> sql.Executable:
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
