"""Building the objects that a command needs. Each is imported here, when asked for, so that commands start quickly."""

import os
from collections.abc import AsyncIterator, Sequence
from contextlib import aclosing, asynccontextmanager
from datetime import timedelta
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from adapters.cli.platforms import SPECS
from bot.config.loading import Instance, load_instance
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


def load(ctx: typer.Context) -> Instance:
    instance = load_instance(ctx.find_root().obj, os.environ, SPECS)
    start_logging(instance)
    return instance


def embedder(instance: Instance) -> "Embedder | None":
    from kg.search.embedders import load_embedder

    return load_embedder(instance.config.embeddings.models, partial(_remote_embedder, instance))


def _remote_embedder(instance: Instance, name: str) -> "Embedder":
    from bot.providers.embeddings import GeminiEmbedder

    return GeminiEmbedder(name, instance.secrets, instance.config.models)


@asynccontextmanager
async def language_model(instance: Instance) -> AsyncIterator["LanguageModel"]:
    """Metered, like every model that is handed out."""
    from bot.providers.generator import Generator

    async with open_kith(instance, vectors=False) as kith:
        kith.models.require()
        yield Generator(kith.meter.charging("graphs"))


@asynccontextmanager
async def open_memory(instance: Instance, *, vectors: bool = True) -> AsyncIterator["Memory"]:
    """Commands that neither store nor search messages pass `vectors=False`, and load no embedder."""
    from kg.language import load_languages
    from kg.memory.memory import Memory
    from kg.memory.recall import Recall, choose_embedder
    from kg.store.store import open_store

    config, languages = instance.config, load_languages()
    async with open_store(instance.database, instance.backup_folder) as store:
        remote = partial(_remote_embedder, instance)
        model = await choose_embedder(store, config.embeddings.models, remote) if vectors else None
        recall = Recall(store, languages, model, instance.clock, config.recall.fusion)
        yield Memory(
            store, recall, languages, instance.clock, config.policy_of, timedelta(days=config.memory.fade_days)
        )


@asynccontextmanager
async def open_kith(
    instance: Instance, platforms: Sequence["Platform"] = (), *, vectors: bool = True
) -> AsyncIterator["Kith"]:
    from bot.app import assemble
    from bot.providers import Models

    async with (
        open_memory(instance, vectors=vectors) as memory,
        Models(instance.config.models, instance.secrets) as models,
    ):
        kith = assemble(instance, memory, models, platforms)
        async with aclosing(kith.pipeline), aclosing(kith.outside):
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
    """What `--chat` and `--as` mean."""
    from bot.actions.directory import Directory

    return await Directory(memory).look(chat, person)
