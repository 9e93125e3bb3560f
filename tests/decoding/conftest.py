import pytest

from tests.decoding.models import Puppet


@pytest.fixture(scope="session")
def puppet():
    return Puppet()


@pytest.fixture(scope="session")
def vocabulary(puppet):
    return puppet.local.vocabulary
