import pytest

from tests.league.group import Group


@pytest.fixture
def group(assistant):
    return Group(assistant)
