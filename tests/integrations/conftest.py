from functools import partial

import pytest

from tests.integrations.apps import ENTRY_POINTS, GRAPHS, open_app
from tests.integrations.shop import Shop
from tests.runtime.conftest import database, postgres  # noqa: F401


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    """The default ledger goes under the working folder."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def shop(tmp_path):
    return Shop(tmp_path)


@pytest.fixture(params=ENTRY_POINTS)
def start(request, tmp_path):
    return partial(open_app, request.param, tmp_path)


@pytest.fixture(params=[graph for graph in GRAPHS if not graph.endswith("stream")])
def start_graph(request, tmp_path):
    return partial(open_app, request.param, tmp_path)
