"""Giving one run in the terminal an expert or graphs. Nothing is stored: the run gets a config of its own."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from bot.config.schema import ChatSettings
from bot.graphs.attached import AttachedGraphs
from bot.runtime.session import Session
from kg.errors import InputError, NotFoundError
from kg.graphs.core.model import MEMORY
from kg.graphs.loader import locate


def as_expert(session: Session, name: str, *, any_expert: bool) -> Session:
    """The operator's own chat may have `any_expert`. Another chat has only those that it could choose itself."""
    config = session.kith.config
    offered = config.experts if any_expert else config.experts_for(session.chat)
    if name not in offered:
        raise NotFoundError(
            f"There is no expert {name!r} for {session.chat.name}. "
            + (f"Choose from: {', '.join(offered)}." if offered else "Add one under `experts` in the config.")
        )
    # With no other left, one that was chosen in the chat cannot take its place.
    return _reconfigured(session, {"experts": {name: offered[name]}}, {"expert": name})


async def with_graphs(session: Session, sources: Sequence[str]) -> Session:
    """Each is a name in the config, or what `kith kg` takes. One that cannot be opened is refused now."""
    kith = session.kith
    paths, added = dict(kith.config.graphs), []
    for source in sources:
        if source == MEMORY or source in paths:
            added.append(source)
        else:
            path = locate(source, kith.instance.home / "graphs").resolve()
            added.append(_unused_name(path, paths))
            paths[added[-1]] = path
    attached = tuple(dict.fromkeys((*kith.config.configured(session.chat).graphs, *added)))
    session = _reconfigured(session, {"graphs": paths}, {"graphs": attached})
    for name in added:
        if name != MEMORY and (problem := await session.kith.graphs.problem(name)):
            raise InputError(problem)
    return session


def _unused_name(path: Path, taken: dict[str, Path]) -> str:
    stem = re.sub(r"[^\w-]+", "-", path.name if path.is_dir() else path.stem).strip("-") or "graph"
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(name for name in names if name not in taken and name.casefold() != MEMORY)


def _reconfigured(session: Session, changes: dict[str, object], of_chat: dict[str, object]) -> Session:
    kith, address = session.kith, session.chat.address
    chats = kith.config.chats | {address: kith.config.chats.get(address, ChatSettings()).changed(of_chat)}
    instance = replace(kith.instance, config=kith.config.model_copy(update=changes | {"chats": chats}))
    return replace(
        session,
        kith=replace(kith, instance=instance, config=instance.config, graphs=AttachedGraphs(instance, kith.memory)),
    )
