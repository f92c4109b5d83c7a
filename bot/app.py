"""The parts that turns, commands and schedules share. They are built once, here, and passed in."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.access.audiences import Audiences
from bot.access.connections import Connections
from bot.access.rules import Access
from bot.actions.commitments import Commitments
from bot.actions.introduction import Introduction
from bot.actions.recording import Recording
from bot.config.loading import Instance
from bot.config.schema import Config
from bot.documents import Pipeline, library_of
from bot.graphs.attached import AttachedGraphs
from bot.locales.notices import Notices
from bot.outbound.alerts import Alerts
from bot.outbound.outbox import Outbox
from bot.outside.calls import OutsideTools
from bot.outside.selection import ToolRanking
from bot.platform import Platform
from bot.playbooks import Playbooks
from bot.providers import Models
from bot.providers.generator import Generator
from bot.providers.metering import Meter
from kg.clock import Clock
from kg.documents.library import Library
from kg.memory.memory import Memory
from kg.record.record import Record
from kg.store.store import Store


@dataclass(frozen=True)
class Kith:
    """The whole application. Only the runtime and the router hold it."""

    instance: Instance
    config: Config
    clock: Clock
    store: Store
    memory: Memory
    library: Library
    pipeline: Pipeline
    graphs: AttachedGraphs
    models: Models
    meter: Meter
    playbooks: Playbooks
    notices: Notices
    connections: Connections
    access: Access
    audiences: Audiences
    outbox: Outbox
    alerts: Alerts
    outside: OutsideTools
    commitments: Commitments
    introduction: Introduction
    record: Record
    recording: Recording
    writing: dict[asyncio.Event, tuple[int, int]] = field(default_factory=dict)
    """The replies that are being written: the event that stops each, with its chat and asker."""


def assemble(instance: Instance, memory: Memory, models: Models, platforms: Sequence[Platform] = ()) -> Kith:
    config, clock, store = instance.config, instance.clock, memory.store
    notices = Notices(config)
    connections = Connections(platforms)
    access = Access(config.access, store, connections)
    outbox = Outbox(store, connections, clock)
    alerts = Alerts(config, access, outbox, notices, clock)
    library, meter = library_of(memory, config), Meter(models, config, store, alerts, clock)
    audiences = Audiences(store, connections, clock)
    return Kith(
        instance=instance,
        config=config,
        clock=clock,
        store=store,
        memory=memory,
        library=library,
        pipeline=Pipeline(instance, library, Generator(meter.charging("documents")) if models.available else None),
        graphs=AttachedGraphs(instance, memory),
        models=models,
        meter=meter,
        playbooks=Playbooks(instance.playbook_folder),
        notices=notices,
        connections=connections,
        access=access,
        audiences=audiences,
        outbox=outbox,
        alerts=alerts,
        outside=OutsideTools(
            config.tools,
            instance.secrets,
            ToolRanking(memory.languages.get("en"), memory.recall.embedder),
            store,
            alerts,
            clock,
        ),
        commitments=Commitments(memory, outbox, clock),
        introduction=Introduction(config, store, models, notices, outbox, clock),
        record=Record(store, memory.languages, clock),
        recording=Recording(config, memory, meter, audiences),
    )
