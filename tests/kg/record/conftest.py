import pytest

from tests.kg.memory.conftest import talk
from tests.kg.record.secretary import Office

__all__ = ["talk"]


@pytest.fixture
def office(talk, clock):
    return Office(talk, clock)
