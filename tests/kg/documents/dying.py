"""`python -m tests.kg.ingest.dying MODULE:CLASS.METHOD N ARGUMENTS…` is `kith`, killed after the method's Nth call."""

import inspect
import os
import signal
import sys
from importlib import import_module
from itertools import count

from adapters.cli.main import main

if __name__ == "__main__":
    module, _, name = sys.argv[1].partition(":")
    holder, name = getattr(import_module(module), name.split(".")[0]), name.split(".")[1]
    method, calls = getattr(holder, name), count(1)

    def survived(result):
        if next(calls) == int(sys.argv[2]):
            os.kill(os.getpid(), signal.SIGKILL)
        return result

    async def waited_for(*arguments, **keywords):
        return survived(await method(*arguments, **keywords))

    setattr(holder, name, waited_for if inspect.iscoroutinefunction(method) else lambda *a: survived(method(*a)))
    sys.exit(main(sys.argv[3:]))
