import pytest

from tests.group import Group


@pytest.fixture
def group(assistant):
    return Group(assistant)
