"""Finding a ledger's database and connecting to it."""

import sqlite3
import time
import weakref
from collections.abc import Mapping
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any, cast

import sqlalchemy as sql
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from guardagent.runtime.ledger import LedgerError

WAIT_SECONDS = 30  # for another writer, before the call is denied

_SESSION_SETTINGS = {
    # With a write-ahead log, a commit survives the death of the process without waiting for the disk.
    "sqlite": ["PRAGMA journal_mode = WAL", "PRAGMA synchronous = NORMAL", "PRAGMA secure_delete = ON"],
    "postgresql": [
        f"SET lock_timeout = '{WAIT_SECONDS}s'",
        f"SET idle_in_transaction_session_timeout = '{2 * WAIT_SECONDS}s'",  # a frozen worker frees the lock
    ],
}


def database_url(location: str | PathLike[str]) -> sql.URL:
    path: str | PathLike[str] | None = location
    if isinstance(location, str) and "://" in location:
        try:
            url = sql.make_url(location)
        except (SQLAlchemyError, ValueError) as error:
            raise LedgerError("the ledger's URL cannot be read") from error
        if url.get_backend_name() in ("postgresql", "postgres"):
            return url.set(drivername="postgresql+psycopg")
        path = url.database if url.get_backend_name() == "sqlite" else None
    if not path or path == ":memory:":
        raise LedgerError("a ledger is the path of a SQLite file, or a postgresql:// URL")
    return sql.URL.create("sqlite", database=str(Path(path).expanduser().absolute()))


def require_private_file(path: Path, create: bool) -> None:
    """SQLite gives its side files the same permissions."""
    if not create:
        if not path.is_file():
            raise LedgerError(f"there is no ledger at {path}")
        return
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with suppress(FileExistsError):  # merely opening it would drop this process's SQLite locks on it
        path.touch(mode=0o600, exist_ok=False)
    if path.is_file() and not path.stat().st_size:
        path.chmod(0o600)


class Connection:
    """SQLAlchemy writes each statement for the database, once. The driver runs it, in half the time."""

    def __init__(self, url: sql.URL, writing: bool) -> None:
        self.managed = _connect(url, writing)
        self.close = weakref.finalize(self, _close, self.managed)
        self.error: type[Exception] = self.managed.dialect.loaded_dbapi.Error
        self._driver = cast(Any, self.managed.connection.driver_connection)
        self._cursor = self._driver.cursor()
        self._written: dict[sql.ClauseElement, tuple[str, dict[str, Any]]] = {}
        self.commit = self._driver.commit

    @property
    def dropped(self) -> bool:
        return bool(getattr(self._driver, "broken", False))

    def run(self, statement: sql.ClauseElement, values: Mapping[str, Any] = {}) -> list[Any]:
        if statement not in self._written:
            compiled = statement.compile(self.managed)
            self._written[statement] = str(compiled), dict(compiled.params or {})
        text, constants = self._written[statement]
        self._cursor.execute(text, {**constants, **values})
        return self._cursor.fetchall() if self._cursor.description else []


def _close(connection: sql.Connection) -> None:
    connection.invalidate()  # which closes the driver's connection, and so rolls back, even if it is broken
    connection.close()


def _connect(url: sql.URL, writing: bool) -> sql.Connection:
    dialect = url.get_backend_name()
    options: dict[str, Any] = (
        {"creator": lambda: _open_existing(Path(url.database or "")), "paramstyle": "named"}
        if dialect == "sqlite"
        else {"connect_args": {"connect_timeout": WAIT_SECONDS}, "isolation_level": "READ COMMITTED"}
    )
    connection = sql.create_engine(url, poolclass=sql.NullPool, hide_parameters=True, **options).connect()
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            for setting in _SESSION_SETTINGS[dialect] if writing else ():
                connection.exec_driver_sql(setting).close()
            connection.commit()
            return connection
        except DBAPIError as error:  # SQLite does not wait for the lock that changes the journal's mode
            if getattr(error.orig, "sqlite_errorname", "") != "SQLITE_BUSY" or time.monotonic() > deadline:
                connection.close()
                raise
            time.sleep(0.01)


def _open_existing(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(
        f"{path.as_uri()}?mode=rw", uri=True, timeout=WAIT_SECONDS, check_same_thread=False
    )
