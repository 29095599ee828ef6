"""Which tests are slow: those that start real processes or wait on real time."""

import pytest

FIXTURES = {"postgres"}
quick_test_is_running = False


def by_fixture(item):
    """Return whether a test is slow because of a fixture, so that it needs no mark of its own."""
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    return bool(FIXTURES & set(item.fixturenames)) or parameters.get("address") == "postgres"


def require_mark(program):
    """Fail a test that is about to start a real process and is not marked as slow."""
    if quick_test_is_running:
        pytest.fail(f"This test starts {program}, so it needs @pytest.mark.slow.")
