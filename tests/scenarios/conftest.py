from contextlib import AsyncExitStack

import pytest

from tests.scenarios.scene import WORLDS, Scene
from tests.standins.claude import ClaudeStandIn


@pytest.fixture
def usual_database(request):
    chosen = request.node.callspec.params.get("platform", "") if hasattr(request.node, "callspec") else ""
    return request.getfixturevalue("postgres") if chosen.endswith("postgres") else None


@pytest.fixture
async def stage(usual_database, tmp_path):
    """Builds a scene that is not started yet: `await stage("slack", "discord", model=GeminiStandIn)`."""
    async with AsyncExitStack() as stack:

        async def build(*platforms, model=ClaudeStandIn, database=usual_database):
            worlds = [await stack.enter_async_context(WORLDS[platform]()) for platform in platforms]
            scene = Scene(worlds, await stack.enter_async_context(model()), tmp_path / "home", database)
            stack.callback(lambda: scene.model.rejected and pytest.fail(f"The model refused: {scene.model.rejected}"))
            stack.push_async_callback(scene.stop)
            return scene

        yield build


@pytest.fixture(params=[*WORLDS, "telegram-postgres"])
def platform(request):
    """Each platform on SQLite, and one of them on PostgreSQL as well."""
    return request.param.partition("-")[0]


@pytest.fixture
async def scene(stage, platform):
    """Kith is running, with the usual cast, on each platform in turn."""
    scene = await stage(platform)
    await scene.cast(topics=True)
    await scene.start()
    return scene


@pytest.fixture
async def slack(stage):
    """The same on one platform, for what has nothing to do with any."""
    scene = await stage("slack")
    await scene.cast()
    await scene.start()
    return scene
