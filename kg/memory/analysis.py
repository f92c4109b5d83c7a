"""Reading messages for their facts and words, which is most of an import's work and needs no database."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Mapping, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import cache

from kg.language import Languages, load_languages
from kg.memory.derivation import derive
from kg.memory.policy import Policy
from kg.memory.recall.entries import entry_of
from kg.search.blocks import IndexEntry
from kg.types.extraction import Extraction
from kg.types.messages import NewMessage

# One would stand idle while its answer waits to be read.
PROCESSES = 2

Policies = Mapping[int, Policy]
"""By chat."""
Analysis = tuple[list[Extraction], list[IndexEntry]]


def analyse(messages: Sequence[NewMessage], policies: Policies, languages: Languages) -> Analysis:
    extractions = [derive(message, policies[message.chat.id], languages) for message in messages]
    return extractions, [entry_of(*pair, languages) for pair in zip(messages, extractions, strict=True)]


class Analyst:
    """Analyses in other processes while this one stores, since Python gives a process only one core."""

    def __init__(self) -> None:
        self._processes = ProcessPoolExecutor(PROCESSES, multiprocessing.get_context("spawn"), _serve_parent)

    async def analyse(self, messages: Sequence[NewMessage], policies: Policies) -> Analysis | None:
        """None if one of them has died."""
        try:
            return await asyncio.get_running_loop().run_in_executor(self._processes, _analyse, messages, policies)
        except BrokenExecutor:
            return None

    def close(self) -> None:
        self._processes.shutdown(cancel_futures=True)


_languages = cache(load_languages)


def _analyse(messages: Sequence[NewMessage], policies: Policies) -> Analysis:
    return analyse(messages, policies, _languages())


def _serve_parent() -> None:
    """Leaves Ctrl-C to the parent, and ends with it even if that is killed."""

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()
