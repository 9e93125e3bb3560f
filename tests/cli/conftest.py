import json
from pathlib import Path

import pytest

from tests.cli.authoring import TOOLS


@pytest.fixture
def shop(tmp_path, monkeypatch):
    """An empty working folder, but for `tools.json`."""
    monkeypatch.chdir(tmp_path)
    Path("tools.json").write_text(json.dumps(TOOLS))
