import asyncio
import inspect


async def eventually(condition, seconds=30):
    """Polls until the condition gives something true, and returns that."""
    async with asyncio.timeout(seconds):
        while True:
            result = condition()
            if inspect.isawaitable(result):
                result = await result
            if result:
                return result
            await asyncio.sleep(0.02)
