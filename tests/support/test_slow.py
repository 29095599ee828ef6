"""The guard that keeps real processes out of the quick suite."""

import pytest

from tests.support.postgres import Postgres


def test_a_quick_test_that_starts_a_real_process_fails():
    with pytest.raises(pytest.fail.Exception, match=r"needs @pytest\.mark\.slow"), Postgres():
        pass
