"""The parts that turns, commands and schedules share. They are built once, here, and passed in."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.access.audiences import Audiences
from bot.access.clearance import Clearance
from bot.access.connections import Connections
from bot.access.rules import Access
from bot.actions.actor import Actors
from bot.actions.commitments import Commitments
from bot.actions.documents import DocumentActions
from bot.actions.facts import FactActions
from bot.actions.feedback import FeedbackActions
from bot.actions.graphs import GraphActions
from bot.actions.introduction import Introduction
from bot.actions.learning import Learning
from bot.actions.messages import MessageActions
from bot.actions.record import RecordActions
from bot.actions.recording import Recording
from bot.actions.search import SearchActions
from bot.actions.status import StatusActions
from bot.actions.table import Actions
from bot.actions.tokens import TokenActions
from bot.actions.tools import ToolActions
from bot.actions.turns import TurnActions
from bot.config.loading import Instance
from bot.config.schema import Config
from bot.digests.digest import Digester
from bot.documents import Pipeline, library_of
from bot.files.shared import SharedFiles
from bot.graphs.attached import AttachedGraphs
from bot.helpdesk.desk import HelpDesk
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
from bot.record.lookup import Lookup
from bot.schedule.planning import Planner
from bot.schedule.routines import Routines
from bot.turn.context import RepliesUnderWay
from bot.turn.evidence import gatherer_of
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
    learning: Learning
    shared_files: SharedFiles
    actions: Actions
    commitments: Commitments
    introduction: Introduction
    record: Record
    recording: Recording
    digester: Digester
    planner: Planner
    routines: Routines
    help_desk: HelpDesk
    writing: RepliesUnderWay = field(default_factory=dict)


def assemble(instance: Instance, memory: Memory, models: Models, platforms: Sequence[Platform] = ()) -> Kith:
    config, clock, store = instance.config, instance.clock, memory.store
    notices, playbooks = Notices(config), Playbooks(instance.playbook_folder)
    connections = Connections(platforms)
    access = Access(config.access, store, connections)
    audiences = Audiences(store, connections, clock)
    outbox = Outbox(store, connections, Clearance(store, audiences), clock)
    alerts = Alerts(config, store, access, outbox, notices, clock)
    library, meter = library_of(memory, config), Meter(models, config, store, alerts, clock)
    pipeline = Pipeline(instance, library, Generator(meter.charging("documents")) if models.available else None)
    graphs, ranking = AttachedGraphs(instance, memory), ToolRanking(memory.languages.get("en"), memory.recall.embedder)
    outside = OutsideTools(config.tools, instance.secrets, ranking, store, alerts, clock)
    learning = Learning(config, store, library, pipeline, connections, meter, outbox, notices, clock)
    actors = Actors(config, store, access, audiences, connections)
    record = Record.of(memory)
    actions = Actions(
        actors=actors,
        facts=FactActions(memory, actors),
        record=RecordActions(memory, Lookup(memory, record), actors, notices),
        search=SearchActions(memory, library, graphs, gatherer_of(memory, config.recall)),
        graphs=GraphActions(memory, graphs),
        feedback=FeedbackActions(memory, actors),
        messages=MessageActions(memory, actors),
        documents=DocumentActions(config, store, library, pipeline, learning, actors, notices),
        turns=TurnActions(store, memory, library, outside),
        status=StatusActions(memory, library, meter, connections, outside),
        tokens=TokenActions(store, clock),
        tools=ToolActions(config, store, outside),
    )
    return Kith(
        instance=instance,
        config=config,
        clock=clock,
        store=store,
        memory=memory,
        library=library,
        pipeline=pipeline,
        graphs=graphs,
        models=models,
        meter=meter,
        playbooks=playbooks,
        notices=notices,
        connections=connections,
        access=access,
        audiences=audiences,
        outbox=outbox,
        alerts=alerts,
        outside=outside,
        learning=learning,
        shared_files=SharedFiles(config, store, library, pipeline, connections, meter),
        actions=actions,
        commitments=Commitments(memory, outbox, clock),
        introduction=Introduction(config, store, models, notices, outbox, clock),
        record=record,
        recording=Recording(config, memory, meter, audiences),
        digester=Digester(config, store, memory, access, models, meter, playbooks, notices, clock),
        planner=Planner(config, store, memory.forgetting, playbooks, notices, clock),
        routines=Routines(store, notices, clock),
        help_desk=HelpDesk(config, memory, library, audiences, connections, meter, notices, outbox),
    )
