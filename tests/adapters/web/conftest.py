import asyncio
from contextlib import AsyncExitStack

import pytest

from tests.adapters.web.browser import open_page
from tests.adapters.web.site import open_site, write_config, write_transcript


@pytest.fixture
async def start(kith, tmp_path):
    """`await start(web={"requests_per_minute": 3})` changes the config, and `empty=True` imports nothing."""
    async with AsyncExitStack() as stack:

        async def start(*, empty=False, **config):
            write_config(tmp_path / "home", **config)
            if not empty:
                done = await asyncio.to_thread(kith, "import", write_transcript(tmp_path / "said.jsonl"))
                assert done.status == 0, done.err
            return await stack.enter_async_context(open_site(tmp_path / "home"))

        yield start


@pytest.fixture
async def site(start):
    return await start()


@pytest.fixture
async def api(site):
    """The operator's."""
    return await site.api()


@pytest.fixture
async def page():
    async with open_page() as page:
        yield page
