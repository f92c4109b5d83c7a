"""The settings. config.yaml in the repository explains each key."""

from collections.abc import Collection, Iterator, Mapping
from datetime import timedelta
from typing import Annotated, Any, ClassVar, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, Field, ValidationError, create_model, model_validator

from bot.config.backups import BackupSettings
from bot.config.digests import DigestSettings
from bot.config.documents import DocumentSettings
from bot.config.fields import ConfigPath, LanguageCode, PlatformId, Section, Zone
from bot.config.graphs import ExpertName, ExpertSettings, GraphName
from bot.config.models import ModelSettings, checked_url
from bot.config.tools import ToolSettings
from bot.config.web import WebSettings
from bot.platform import PlatformSpec
from kg.graphs.core.model import MEMORY
from kg.memory.policy import Policy
from kg.types.messages import Chat

Url = Annotated[str, AfterValidator(checked_url)]
# What is set in a chat alone, and never by the config, because the chat must be told.
WEB_SEARCH, HELP_DESK, SHARED_FILES = "web_search", "help_desk", "shared_files"


class AccessSettings(Section):
    """The config's `access`."""

    owners: tuple[PlatformId, ...] = ()
    people: tuple[PlatformId, ...] = ()
    groups: tuple[PlatformId, ...] = ()
    spaces: tuple[PlatformId, ...] = ()
    exclude: tuple[PlatformId, ...] = ()
    direct: Literal["allowed", "workspace", "members"] = "workspace"
    answer_bots: bool = False


class ChatSettings(Section):
    """The config's `defaults`, and each of its `chats`."""

    language: LanguageCode = "en"
    detect_language: bool | None = None
    timezone: Zone = "UTC"
    persona: str = ""
    model: str | None = None
    playbooks: tuple[str, ...] = ()
    listen: Literal["all", "addressed"] = "all"
    answer: bool = True
    personal_facts: bool | None = None
    record: bool | None = None
    retention_days: int | None = Field(None, ge=1, le=36_500)
    bots: tuple[str, ...] = ()
    graphs: tuple[str, ...] = ()
    expert: str | None = None
    tools: tuple[str, ...] = ()

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    def changed(self, changes: Mapping[str, object]) -> Self:
        return self.model_copy(update={k: v for k, v in changes.items() if k in ChatSettings.model_fields})


class EmbeddingSettings(Section):
    """The config's `embeddings`."""

    models: tuple[str, ...] = ("minishlab/potion-base-8M", "Xenova/all-MiniLM-L6-v2")


class RecallSettings(Section):
    """The config's `recall`."""

    fusion: Literal["weighted", "rrf"] = "weighted"
    tokens: int = Field(6_300, ge=100, le=100_000)
    results: int = Field(20, ge=1, le=200)
    nodes: int = Field(5, ge=0, le=50)

    @property
    def most_messages(self) -> int | None:
        """`kith init` of 1.0.0 wrote the default into every config, so only a lower number is an operator's wish."""
        return self.results if self.results < RecallSettings.model_fields["results"].default else None


class MemorySettings(Section):
    """The config's `memory`."""

    fade_days: int = Field(30, ge=1, le=36_500)
    delete_days: int = Field(90, ge=1, le=36_500)
    removed_chat_days: int = Field(30, ge=0, le=36_500)
    model_extraction: bool = False


class Price(Section):
    """For a million tokens."""

    input: float = Field(ge=0)
    output: float = Field(ge=0)
    cache_read: float | None = Field(None, ge=0)
    cache_write: float | None = Field(None, ge=0)


# In US dollars, as Anthropic listed them on 2026-12-25.
KNOWN_PRICES = {"claude-sonnet-5-6": Price(input=2, output=10), "claude-haiku-5-5": Price(input=0.1, output=0.5)}


class UsageSettings(Section):
    """The config's `usage`."""

    prices: dict[str, Price] = Field(default_factory=dict)
    daily_cost: float = Field(10, ge=0)
    monthly_cost: float = Field(100, ge=0)
    daily_tokens: int = Field(4_000_000, ge=0)
    monthly_tokens: int = Field(40_000_000, ge=0)
    schedule_share: float = Field(0.1, ge=0, lt=1)
    answers_per_hour: int = Field(60, ge=0)

    def price_of(self, model: str) -> Price | None:
        return self.prices.get(model) or KNOWN_PRICES.get(model)


class ReplySettings(Section):
    """The config's `replies`."""

    burst_seconds: float = Field(0.8, ge=0, le=30)
    shutdown_seconds: float = Field(6, ge=0)


class PlaybookSettings(Section):
    """The config's `playbooks`."""

    folder: ConfigPath | None = None


class Config(Section):
    """The whole of `config.yaml`."""

    name: str = Field("Kith", min_length=1)
    database: str | None = None
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    access: AccessSettings = AccessSettings()
    defaults: ChatSettings = ChatSettings()
    chats: dict[str, ChatSettings] = Field(default_factory=dict)
    models: ModelSettings = ModelSettings()
    usage: UsageSettings = UsageSettings()
    replies: ReplySettings = ReplySettings()
    embeddings: EmbeddingSettings = EmbeddingSettings()
    recall: RecallSettings = RecallSettings()
    memory: MemorySettings = MemorySettings()
    playbooks: PlaybookSettings = PlaybookSettings()
    documents: DocumentSettings = DocumentSettings()
    digests: tuple[DigestSettings, ...] = ()
    graphs: dict[GraphName, ConfigPath] = Field(default_factory=dict)
    experts: dict[ExpertName, ExpertSettings] = Field(default_factory=dict)
    tools: ToolSettings = ToolSettings()
    web: WebSettings = WebSettings()
    backups: BackupSettings = BackupSettings()

    platforms: ClassVar[Mapping[str, PlatformSpec]] = {}

    @classmethod
    def with_platforms(cls, specs: Collection[PlatformSpec]) -> type[Self]:
        """The schema with a section for each of them."""
        sections: dict[str, Any] = {spec.name: (spec.settings, spec.settings()) for spec in specs}
        schema = create_model(cls.__name__, __base__=cls, **sections)
        schema.platforms = {spec.name: spec for spec in specs}
        return schema

    @model_validator(mode="after")
    def _names_are_known(self) -> Self:
        for key, name, section, known in self._references():
            if name not in known:
                cause = ValueError(f"{name!r} is not under `{section}`, which has: {', '.join(known) or 'nothing'}")
                # Raised in this form, it keeps the key, by which its line is found.
                raise ValidationError.from_exception_data(
                    "Config", [{"type": "value_error", "loc": key, "input": name, "ctx": {"error": cause}}]
                )
        return self

    def _references(self) -> Iterator[tuple[tuple[str, ...], str, str, Collection[str]]]:
        """Each use of a graph, an expert or a tool server: its key, the name, its section, and the names there."""
        users: dict[tuple[str, ...], ChatSettings | ExpertSettings] = {("defaults",): self.defaults}
        users |= {("chats", name): chat for name, chat in self.chats.items()}
        users |= {("experts", name): expert for name, expert in self.experts.items()}
        for key, user in users.items():
            yield from (((*key, "graphs"), name, "graphs", self.graphs) for name in user.graphs if name != MEMORY)
            if isinstance(user, ChatSettings):
                yield from (((*key, "tools"), name, "tools.servers", self.tools.servers) for name in user.tools)
            if isinstance(user, ChatSettings) and user.expert:
                yield (*key, "expert"), user.expert, "experts", self.experts

    def of(self, chat: Chat) -> ChatSettings:
        """The defaults, then what the config says of its space and of the chat, then what was set in the chat.

        The chat's expert adds its persona, playbooks and graphs, and its model yields only to one set in the chat.
        """
        configured = self.configured(chat)
        own = {key: tuple(v) if isinstance(v, list) else v for key, v in chat.settings.items() if key != "graphs"}
        # The config may have changed since the expert was chosen.
        if "expert" in own and own["expert"] not in self.experts_for(chat):
            del own["expert"]
        if chat.language.code and not self.sets_language(chat):
            own["language"] = chat.language.code
        settings = configured.changed(own)
        if (expert := self.experts.get(settings.expert or "")) is None:
            return settings
        return settings.changed(
            {
                "persona": "\n\n".join(filter(None, (expert.persona, settings.persona))),
                "graphs": tuple(dict.fromkeys((*expert.graphs, *settings.graphs))),
                "playbooks": tuple(dict.fromkeys((*expert.playbooks, *settings.playbooks))),
                "model": own.get("model") or expert.model or settings.model,
            }
        )

    def sets_language(self, chat: Chat) -> bool:
        """Whether somebody chose the chat's language. If not, it has the one that its people write in."""
        return "language" in chat.settings or not self.detects_language(chat)

    def detects_language(self, chat: Chat) -> bool:
        """`kith init` writes English into every config's defaults, so only another language there is a choice."""
        if (wanted := self.configured(chat).detect_language) is not None:
            return wanted
        sections = (self.chats[name] for name in config_names(chat) if name in self.chats)
        return self.defaults.language == "en" and not any("language" in one.model_fields_set for one in sections)

    def experts_for(self, chat: Chat) -> dict[str, ExpertSettings]:
        """Those that may be chosen there. None of them opens a graph that the config did not mean for the chat."""
        settings = self.configured(chat)
        usual = self.experts.get(settings.expert or "")
        attached = {MEMORY, *settings.graphs, *(usual.graphs if usual else ())}

        def offered(expert: ExpertSettings) -> bool:
            if expert.chats is None:
                return attached.issuperset(expert.graphs)
            return not set(expert.chats).isdisjoint(config_names(chat))

        return {name: expert for name, expert in self.experts.items() if expert is usual or offered(expert)}

    def configured(self, chat: Chat) -> ChatSettings:
        """What the config alone says of the chat."""
        changes: dict[str, object] = {}
        for key in config_names(chat):
            if section := self.chats.get(key):
                changes |= section.model_dump(exclude_unset=True)
        return self.defaults.changed(changes)

    def keeps_record(self, chat: Chat) -> bool:
        chosen = self.of(chat).record
        return self.memory.model_extraction if chosen is None else chosen

    def policy_of(self, chat: Chat) -> Policy:
        settings, spec = self.of(chat), self.platforms.get(chat.place.platform)
        among_strangers = spec is not None and spec.among_strangers and not chat.place.direct
        return Policy(
            settings.zone,
            not among_strangers if settings.personal_facts is None else settings.personal_facts,
            timedelta(days=settings.retention_days) if settings.retention_days else None,
        )


def config_names(chat: Chat) -> list[str]:
    """The names under which the config can speak of a chat, the widest first.

    A live chat goes by its id alone, since its members could rename it to get at what belongs to another.
    """
    place = chat.place
    wider = [f"{place.platform}:{outer}" for outer in (place.space, place.parent) if outer and not place.direct]
    return [*wider, *([] if place.live else [chat.name]), chat.address]
