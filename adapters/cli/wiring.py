"""Building the objects that a command needs. Each is imported here, when asked for, so that commands start quickly."""

import os
from collections.abc import AsyncIterator, Sequence
from contextlib import aclosing, asynccontextmanager
from datetime import timedelta
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from bot.config.loading import Setup, read_setup
from bot.logs import start_logging
from kg.errors import KithError

if TYPE_CHECKING:
    from bot.access.viewpoint import Viewpoint
    from bot.app import Kith
    from bot.platform import Platform
    from kg.memory.memory import Memory
    from kg.model import LanguageModel
    from kg.search.embedders import Embedder
    from kg.types.audience import Audience

SCRUB_TRIES = 5

InChat = Annotated[str | None, typer.Option("--chat", help="See just what this chat may: its name, or platform:id.")]
AsPerson = Annotated[str | None, typer.Option("--as", help="Look as this person: a unique name, or platform:id.")]


def load(ctx: typer.Context) -> Setup:
    setup = read_setup(ctx.find_root().obj, os.environ)
    start_logging(setup)
    return setup


def embedder(setup: Setup) -> "Embedder | None":
    from kg.search.embedders import load_embedder

    return load_embedder(setup.config.embeddings.models, partial(_remote_embedder, setup))


def _remote_embedder(setup: Setup, name: str) -> "Embedder":
    from bot.providers.embeddings import GeminiEmbedder

    return GeminiEmbedder(name, setup.secrets, setup.config.models)


@asynccontextmanager
async def language_model(setup: Setup) -> AsyncIterator["LanguageModel"]:
    from bot.providers import Models
    from bot.providers.generator import Generator

    async with Models(setup.config.models, setup.secrets) as models:
        models.require()
        yield Generator(models)


@asynccontextmanager
async def open_memory(setup: Setup, *, vectors: bool = True) -> AsyncIterator["Memory"]:
    """Commands that neither store nor search messages pass `vectors=False`, and load no embedder."""
    from kg.language import load_languages
    from kg.memory.memory import Memory
    from kg.memory.recall import Recall, choose_embedder
    from kg.store.store import open_store

    config, languages = setup.config, load_languages()
    async with open_store(setup.database, setup.backup_folder) as store:
        remote = partial(_remote_embedder, setup)
        model = await choose_embedder(store, config.embeddings.models, remote) if vectors else None
        recall = Recall(store, languages, model, setup.clock, config.recall.fusion)
        yield Memory(store, recall, languages, setup.clock, config.policy_of, timedelta(days=config.memory.fade_days))


@asynccontextmanager
async def open_kith(
    setup: Setup, platforms: Sequence["Platform"] = (), *, vectors: bool = True
) -> AsyncIterator["Kith"]:
    from bot.app import assemble
    from bot.providers import Models

    async with open_memory(setup, vectors=vectors) as memory, Models(setup.config.models, setup.secrets) as models:
        kith = assemble(setup, memory, models, platforms)
        async with aclosing(kith.pipeline):
            yield kith


async def scrub(memory: "Memory") -> None:
    """A command does not exit until what it forgot is out of the files."""
    for _ in range(SCRUB_TRIES):
        if await memory.forgetting.scrub():
            return
    raise KithError(
        "It is forgotten, but another program is reading the database, so its files could not be cleared yet. "
        "Close that program and run `kith memory decay`."
    )


async def look(memory: "Memory", chat: str | None, person: str | None) -> tuple["Viewpoint", "Audience"]:
    """What `--chat` and `--as` mean. No platform is asked, so nothing is heard that one would have to confirm."""
    from bot.access.audiences import Audiences
    from bot.access.connections import Connections
    from bot.access.viewpoint import find_viewpoint

    viewpoint = await find_viewpoint(memory.store, chat, person)
    return viewpoint, await viewpoint.audience(Audiences(memory.store, Connections((), memory.clock), memory.clock))
