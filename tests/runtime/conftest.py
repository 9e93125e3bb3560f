import os
from secrets import token_hex

import pytest
import sqlalchemy

from guardagent.runtime.database import database_url
from guardagent.runtime.ledger import MemoryLedger, open_ledger


@pytest.fixture
def postgres():
    """The URL of an empty schema on the test server."""
    server = os.environ.get("GUARDAGENT_TEST_POSTGRES")
    if not server:
        pytest.skip("needs a PostgreSQL server: run the tests through .ci/postgres")
    schema = f"test_{token_hex(8)}"
    engine = sqlalchemy.create_engine(database_url(server), isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE SCHEMA {schema}")
        options = {"options": f"-csearch_path={schema}", "application_name": schema}
        yield engine.url.update_query_dict(options).render_as_string(hide_password=False)
        connection.exec_driver_sql(f"DROP SCHEMA {schema} CASCADE")
    engine.dispose()


def _location(request):
    if request.param == "postgres":
        return request.getfixturevalue("postgres")
    return str(request.getfixturevalue("tmp_path") / "ledger.db")


@pytest.fixture(params=["sqlite", "postgres"])
def database(request):
    return _location(request)


@pytest.fixture(params=["memory", "sqlite", "postgres"])
def ledger(request):
    with MemoryLedger() if request.param == "memory" else open_ledger(_location(request)) as opened:
        yield opened
