"""Marks the tests that are worth running again on PostgreSQL: `pytest -m each_database`."""

import pytest


def _depends_on_the_database(test):
    """It uses the tests' database. A browser's behaviour is the same on either, and a test with a
    PostgreSQL of its own has chosen already."""
    fixtures = set(test.fixturenames)
    uses_it = fixtures & {"db", "transactional_db"} or test.get_closest_marker("django_db")
    is_exempt = fixtures & {"browser", "postgres"} or test.get_closest_marker("one_database")
    return bool(uses_it and not is_exempt) and not test.nodeid.startswith("tests/tarazu_core/")


def pytest_configure(config):
    config.addinivalue_line("markers", "each_database: its result can depend on the database")
    config.addinivalue_line("markers", "one_database: it uses a database, but tests something else")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for test in filter(_depends_on_the_database, items):
        test.add_marker("each_database")
