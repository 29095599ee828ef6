import pytest

from tests.support.fake import FakeDiscord


@pytest.fixture
async def fake(solved):
    async with FakeDiscord() as fake:
        yield fake
