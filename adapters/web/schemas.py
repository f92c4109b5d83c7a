"""What the routes answer, for the OpenAPI document. Times are ISO 8601 with their offset."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field


class Shape(BaseModel):
    """The base of every response body."""

    model_config = ConfigDict(extra="allow")


class Cause(Shape):
    """Why a request failed."""

    code: str
    message: str


class Error(Shape):
    """The body of every failure."""

    error: Cause


class Paged(Shape):
    """One page of a longer list."""

    total: int
    next_offset: int | None = Field(description="The `offset` of the next page, or null on the last.")


class Session(Shape):
    """Who is signed in."""

    name: str
    operator: bool
    chat: str | None
    person: str | None


class Result(Shape):
    """One find of a search."""

    kind: Literal["message", "fact", "passage", "node"]
    id: str | int
    chat: str | None
    speaker: str | None
    time: str | None
    text: str
    score: float
    relevant: bool = Field(description="False for the best of what has nothing to do with the query.")
    past: bool = Field(description="What it states no longer holds: all of it, or the part that was asked about.")
    outdated: list[str] = Field(default_factory=list, description="Each thing in a message that no longer holds.")
    link: str | None
    groups: dict[str, float] = Field(description="The keyword, vector, graph and context shares of the score.")
    signals: dict[str, float]


class Results(Shape):
    """The finds of a search."""

    results: list[Result]
    ms: float


class PastPart(Shape):
    """One thing that a message states and that no longer holds."""

    text: str
    until: str


class Quotation(Shape):
    """A message in an excerpt."""

    id: str
    speaker: str
    time: str
    text: str
    number: int = Field(description="Its rank: 1 is the likeliest to be needed.")
    cited: bool
    after_gap: bool = Field(description="Messages are left out before it.")
    past: list[PastPart]
    reactions: dict[str, list[str]]
    notes: list[str]


class Excerpt(Shape):
    """Messages of one chat and one sitting."""

    chat: str
    time: str
    messages: list[Quotation]


class ReadThrough(Shape):
    """How much is shown of the chat, period or person that the question names."""

    shown: int
    total: int


class Evidence(Shape):
    """What the model would be shown of people's talk."""

    excerpts: list[Excerpt]
    read_through: ReadThrough | None
    ms: float


class Fact(Shape):
    """A fact, with its speaker and source."""

    id: int
    kind: str
    subject: str
    text: str
    chat: str
    speaker: str
    source: str
    sources: list[str]
    valid_from: str
    valid_to: str | None
    due: str | None
    pinned: bool


class Facts(Shape):
    """A list of facts."""

    facts: list[Fact]


class FactPage(Facts):
    """One page of facts."""

    total: int | None
    next_offset: int | None = Field(description="The `offset` of the next page, or null on the last.")
    kinds: dict[str, int] | None = Field(description="How many there are of each kind, whatever `kind` asks for.")


class Message(Shape):
    """A stored message."""

    id: str
    chat: str
    speaker: str
    time: str
    text: str


class Messages(Shape):
    """A list of messages."""

    messages: list[Message]


class MessagePage(Paged, Messages):
    """One page of messages."""


class FactInFull(Fact):
    """A fact with its history and the talk around it."""

    history: list[Fact]
    messages: list[Message] = Field(description="Those that state it.")
    context: list[Message] = Field(description="The latest of them among its neighbours.")
    allowed: list[Literal["pin", "correct", "undo", "forget"]] = Field(description="What the caller can do to it.")


class FactPreview(Shape):
    """A fact that is not stored yet."""

    kind: str
    subject: str = Field(description="Empty for a decision.")
    text: str


class CorrectionPreview(Shape):
    """What a correction would state, and the chats that would be told."""

    facts: list[FactPreview]
    chats: list[str]


class Forgotten(Shape):
    """What was forgotten."""

    forgotten: dict[str, int]


class Judged(Shape):
    """How many messages some feedback bears on."""

    messages: int = Field(description="How many it bears on. An answer that cites none has none.")


class Stored(Shape):
    """How many messages were stored, and how many skipped."""

    stored: int
    skipped: int = Field(description="Known already, forgotten, or from someone who has opted out.")


class Chat(Shape):
    """A chat."""

    id: str
    name: str
    direct: bool


class Consequences(Shape):
    """What forgetting a fact would do."""

    messages: list[Message]
    also: list[Fact] = Field(description="The other facts that only those messages state.")
    stays_in: list[Chat] = Field(description="For the operator: chats outside this view that were told the same.")


class Chats(Paged):
    """One page of chats."""

    chats: list[Chat]


class Person(Shape):
    """A person."""

    id: str
    name: str


class People(Paged):
    """One page of people."""

    people: list[Person]


class Source(Shape):
    """Something that an answer drew on."""

    number: int
    cited: bool
    shown_as: int | None = Field(description="The number that the reply gives it.")
    kind: str
    text: str
    label: str
    link: str | None


class Answer(Shape):
    """Kith's reply, with its sources."""

    answer_id: int | None = Field(description="For feedback. Null for a notice or the output of a command.")
    text: str
    intent: str
    sources: list[Source]
    playbooks: list[str]
    provider: str | None
    model: str | None
    usage: dict[str, Any] | None
    failure: str | None


class StoredAnswer(Shape):
    """A reply as it was kept."""

    text: str
    tree: list[Any]
    sources: list[Source]
    failure: str | None


class Exchange(Shape):
    """A question with its reply."""

    question: str
    time: str
    answer: StoredAnswer | None


class Exchanges(Shape):
    """The end of a conversation."""

    exchanges: list[Exchange]


class Attempt(Shape):
    """One try at an answer from one model."""

    provider: str
    model: str
    cause: str | None = Field(description="Null for the one that answered.")
    usage: dict[str, int]
    cost: float | None


class Turn(Shape):
    """A question and its answer, with what they cost."""

    id: int
    chat: str
    person: str
    time: str
    question: str | None = Field(description="Null once it has been forgotten, as is `reply`.")
    reply: str | None
    intent: str
    playbooks: list[str]
    tools: list[str]
    budget: dict[str, int] = Field(default_factory=dict, description="Tokens for each part of the prompt.")
    ms: int
    cost: float | None
    attempts: list[Attempt] = Field(default_factory=list)


class Turns(Paged):
    """One page of turns."""

    turns: list[Turn]


class TurnInFull(Turn):
    """A turn with its evidence."""

    sources: list[Source]
    excerpts: list[Excerpt] = Field(description="The messages among the sources, as the model read them.")
    tree: list[Any] = Field(description="The reply, as `/chat` gives it with `tree`.")


class Node(Shape):
    """A node of a graph."""

    id: str
    name: str
    type: str


class Edge(Shape):
    """An edge of a graph."""

    source: str
    target: str
    type: str
    directed: bool = Field(True, description="If false, it means nothing which end is the source.")


class Drawing(Shape):
    """The part of a graph to draw."""

    nodes: list[Node]
    edges: list[Edge]
    matches: list[str] = Field(description="The ids of the nodes that the query found, best first.")
    directed: bool
    truncated: bool = Field(description="There are more nodes than `limit` let in.")


class Nodes(Paged):
    """One page of nodes."""

    nodes: list[Node]


class Edges(Shape):
    """One page of edges."""

    total: int | None
    next_offset: int | None
    edges: list[Edge]


class Database(Shape):
    """A graph that can be queried."""

    name: str


class Databases(Paged):
    """One page of graphs."""

    databases: list[Database]


class Finding(Shape):
    """The result of a query to a graph."""

    summary: str


class Operation(Shape):
    """A query that graphs offer."""

    name: str
    group: str
    description: str
    parameters: dict[str, Any] = Field(description="A JSON schema.")


class Operations(Shape):
    """The queries that graphs offer."""

    operations: list[Operation]


class Document(Shape):
    """A learned document."""

    id: int
    title: str
    source: str
    link: str | None
    chat: str | None
    time: str
    state: str
    reason: str | None
    can_retry: bool
    chunks: int
    entities: int


class Documents(Paged):
    """One page of documents."""

    documents: list[Document]


class Taken(Shape):
    """What became of a page that was to be learned."""

    outcome: Literal["added", "replaced", "unchanged"]
    document: Document


class Queue(Shape):
    """How many documents are in each state."""

    pending: int
    processing: int
    completed: int
    failed: int
    skipped: int


class Platform(Shape):
    """Whether a platform is connected."""

    name: str
    connected: bool
    cause: str | None


class Lane(Shape):
    """What waits, and what has failed, in the inbox or outbox."""

    waiting: int
    failed: int
    failures: list[dict[str, str | None]]


class Status(Shape):
    """How Kith is doing."""

    platforms: list[Platform]
    models: list[str]
    embedder: str | None
    messages: int
    queues: dict[str, Lane]
    tools: list[dict[str, str | None]]


class Spent(Shape):
    """Tokens and cost, for one day, chat, person or model."""

    name: str
    calls: int
    input_tokens: int
    output_tokens: int
    cost: float | None = Field(description="Null if any model's price is unknown.")
    known_cost: float


class Usage(Paged):
    """One page of spending."""

    since: str
    usage: list[Spent]


class Schedule(Shape):
    """A digest or reminder that is to come."""

    id: int
    kind: Literal["digest", "reminder", "routine"]
    chat: str
    when: str = Field(description="How it repeats, in the chat's language. Empty for a single reminder.")
    cron: str | None
    timezone: str
    next: str
    outcome: str | None = Field(description="Of its last run: `delivered`, `quiet`, `missed`, `failed` and so on.")
    last: str | None = Field(description="When its last run was due.")
    cause: str | None = Field(description="Why that failed or was skipped.")
    can_retry: bool


class Schedules(Paged):
    """One page of schedules."""

    schedules: list[Schedule]


class RecordEntry(Shape):
    """One sentence of the record, with the messages that it rests on."""

    id: int
    kind: str
    text: str
    subject: str = Field(description="For an item, the name of its list.")
    people: list[str]
    date: str | None = Field(description="The day on which it is due or happens.")
    status: Literal["current", "replaced", "done", "answered", "dropped", "lapsed"]
    closed_by: int | None
    replaces: list[int]
    topic: int
    chat: str
    time: str
    by_hand: bool
    awaits_consent: bool = Field(description="A task that was entered for someone who has not accepted it.")
    sources: list[Message]


class EntryPage(Shape):
    """Some entries of the record."""

    entries: list[RecordEntry]
    next_offset: int | None


class Topic(Shape):
    """Linked entries, oldest first."""

    id: int
    title: str
    updated: str
    partial: bool = Field(description="It has more entries than these.")
    entries: list[RecordEntry]


class TopicPage(Shape):
    """Some topics of the record."""

    topics: list[Topic]
    next_offset: int | None


class Task(Shape):
    """Something that is still to be done."""

    entry: int | None = Field(description="Its id in the record.")
    fact: int | None = Field(description="Or its id among the facts, if a pattern found it.")
    text: str
    owners: list[str]
    due: str | None
    awaits_consent: bool
    source: Message


class TaskPage(Paged):
    """Some open tasks."""

    tasks: list[Task]
