"""Every call to a model goes through here, to be counted, priced and kept within the caps."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import partial

from bot.config.schema import Config, Price
from bot.outbound.alerts import Alerts
from bot.providers import AttemptReport, Budget, Completion, Media, ModelError, Models, Request, ToolCall, Usage
from bot.providers.values import LASTING, usage_of
from kg.clock import Clock
from kg.store.db.database import StoreError
from kg.store.store import Store
from kg.store.turns.usage import Spent

WARN_AT = 0.8
# These run when nobody is asking, and have a share of each cap kept for them.
SCHEDULED = frozenset({"digest"})
# Claude's surcharge for writing to the prompt cache, and its discount for reading from it.
CACHE_WRITE, CACHE_READ = 1.25, 0.1


class CappedError(ModelError):
    """No model was asked, since a spending cap is reached."""

    def __init__(self) -> None:
        super().__init__("the spending cap has been reached", "quota")


@dataclass(frozen=True, slots=True)
class Spending:
    """What has been spent today and this month, and the share of each cap that it is."""

    today: Spent
    month: Spent
    of_daily_cap: float
    of_monthly_cap: float


def cost_of(usage: Usage, price: Price) -> float:
    plain = usage.input_tokens - usage.cache_read_tokens - usage.cache_write_tokens
    read = price.input * CACHE_READ if price.cache_read is None else price.cache_read
    write = price.input * CACHE_WRITE if price.cache_write is None else price.cache_write
    total = plain * price.input + usage.cache_read_tokens * read + usage.cache_write_tokens * write
    return (total + usage.output_tokens * price.output) / 1_000_000


class Meter:
    """Keeps the account of what models cost, and hands them out with a bill attached."""

    def __init__(self, models: Models, config: Config, store: Store, alerts: Alerts, clock: Clock) -> None:
        self.models = models
        self._settings = config.usage
        self._zone = config.defaults.zone
        self._store = store
        self._alerts = alerts
        self._clock = clock

    def today(self) -> date:
        return self._clock().astimezone(self._zone).date()

    def charging(self, purpose: str, chat: int | None = None, person: int | None = None) -> "MeteredModels":
        return MeteredModels(self, purpose, chat, person)

    def cost(self, model: str, usage: Usage) -> float | None:
        price = self._settings.price_of(model)
        return None if price is None else cost_of(usage, price)

    def priced(self, attempt: AttemptReport) -> AttemptReport:
        cost = self.cost(attempt.model, attempt.usage)
        return attempt if cost is None else replace(attempt, cost=cost + self._search_cost(attempt))

    def _search_cost(self, attempt: AttemptReport) -> float:
        return attempt.usage.searches * self.models.search_price(attempt.provider)

    async def spending(self) -> Spending:
        today, caps = self.today(), self._settings
        days = await self._store.usage.by("day", today.replace(day=1))
        day, month = days.get(today.isoformat(), Spent()), sum(days.values(), Spent())
        return Spending(
            day,
            month,
            _share(day, caps.daily_cost, caps.daily_tokens),
            _share(month, caps.monthly_cost, caps.monthly_tokens),
        )

    async def within_caps(self, purpose: str) -> bool:
        spending = await self.spending()
        allowed = 1 if purpose in SCHEDULED else 1 - self._settings.schedule_share
        return max(spending.of_daily_cap, spending.of_monthly_cap) < allowed

    async def asks_too_often(self, person: int) -> bool:
        limit = self._settings.answers_per_hour
        return bool(limit) and await self._store.turns.count_since(person, self._clock() - timedelta(hours=1)) >= limit

    async def record(self, charged: "MeteredModels", attempts: Sequence[AttemptReport]) -> None:
        """One call for each model that answered or used anything. Searches count even where tokens have no price."""
        by_model: dict[str, list[AttemptReport]] = {}
        for attempt in attempts:
            if attempt.cause is None or attempt.usage != Usage():
                by_model.setdefault(attempt.model, []).append(attempt)
        async with self._store.transaction():
            for model, tries in by_model.items():
                usage = usage_of(tries)
                cost, tokens = self.cost(model, usage), usage.input_tokens + usage.output_tokens
                known = (cost or 0) + sum(map(self._search_cost, tries))
                spent = Spent(1, usage.input_tokens, usage.output_tokens, known, tokens if cost is None else 0)
                await self._store.usage.add(self.today(), charged.chat, charged.person, charged.purpose, model, spent)
            for attempt in attempts:
                if attempt.cause in LASTING:
                    name = attempt.provider
                    await self._alerts.tell(f"provider {name}", "alert_provider", provider=name, cause=attempt.detail)
            spending = await self.spending()
            if spending.of_daily_cap >= WARN_AT:
                await self._alerts.tell("daily cap", "alert_daily_cap", share=f"{spending.of_daily_cap:.0%}")
            if spending.of_monthly_cap >= WARN_AT:
                share, month = f"{spending.of_monthly_cap:.0%}", f"{self.today():%Y-%m}"
                await self._alerts.tell("monthly cap", "alert_monthly_cap", once_in=month, share=share)


@dataclass(frozen=True, slots=True)
class MeteredModels:
    """The models, with the bill going to one purpose, chat and person."""

    meter: Meter
    purpose: str
    chat: int | None
    person: int | None

    async def complete(
        self,
        build: Callable[[Budget], Request],
        *,
        on_text: Callable[[str], None] | None = None,
        run_tool: Callable[[ToolCall], Awaitable[str]] | None = None,
        before_request: Callable[[], Awaitable[None]] | None = None,
        on_attempt: Callable[[AttemptReport], None] | None = None,
        prefer: str | None = None,
        cheap: bool = False,
    ) -> Completion:
        """As `Models.complete`, with each attempt priced."""
        ask = partial(self.meter.models.complete, on_text=on_text, run_tool=run_tool, before_request=before_request)
        return await self._metered(lambda note: ask(build, on_attempt=note, prefer=prefer, cheap=cheap), on_attempt)

    async def transcribe(self, media: Media) -> Completion:
        return await self._metered(lambda note: self.meter.models.transcribe(media, on_attempt=note), None)

    async def _metered(
        self,
        call: Callable[[Callable[[AttemptReport], None]], Awaitable[Completion]],
        on_attempt: Callable[[AttemptReport], None] | None,
    ) -> Completion:
        if not await self.meter.within_caps(self.purpose):
            raise CappedError
        attempts: list[AttemptReport] = []

        def note(attempt: AttemptReport) -> None:
            attempts.append(self.meter.priced(attempt))
            if on_attempt:
                on_attempt(attempts[-1])

        try:
            done = await call(note)
        except BaseException as error:
            if attempts and attempts[-1].cause == "stopped":
                # Whatever ended the turn must come out, and not a failure to record it.
                with suppress(StoreError):
                    await self.meter.record(self, attempts)
            elif isinstance(error, ModelError):
                error.attempts = tuple(attempts)
                await self.meter.record(self, attempts)
            raise
        await self.meter.record(self, attempts)
        return replace(done, attempts=tuple(attempts))


def _share(spent: Spent, cost_cap: float, token_cap: int) -> float:
    """A cap of 0 is none."""
    return max(spent.cost / cost_cap if cost_cap else 0, spent.unpriced_tokens / token_cap if token_cap else 0)
