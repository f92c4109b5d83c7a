"""Prometheus metrics. No label holds a name or anything that people wrote."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from time import perf_counter

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bot.actions.status import StatusActions
from kg.types.documents import STATES

Table = dict[tuple[str, str, str], Mapping[str, float]]
"""By a metric's name, description and label: its value for each of that label's."""


class Metrics:
    """The counters of `/metrics`."""

    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.requests = Counter("kith_http_requests", "Requests admitted.", ["route", "status"], registry=registry)
        self.seconds = Histogram("kith_http_request_seconds", "Time to answer.", ["route"], registry=registry)

    async def text(self, status: StatusActions) -> bytes:
        return generate_latest(self._registry) + generate_latest(Readings(await _read(status)))


@dataclass(frozen=True, slots=True)
class Measured:
    """Middleware that counts each request under the name of its route."""

    app: ASGIApp
    metrics: Metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started, status = perf_counter(), 500

        async def noting(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self.app(scope, receive, noting)
        finally:
            route = getattr(scope.get("route"), "name", None) or "other"
            self.metrics.requests.labels(route, status).inc()
            self.metrics.seconds.labels(route).observe(perf_counter() - started)


@dataclass(frozen=True, slots=True)
class Readings:
    """Gauges that are read afresh for each scrape."""

    families: list[Metric]

    def collect(self) -> Iterable[Metric]:
        return self.families


async def _read(status: StatusActions) -> list[Metric]:
    """From the database, so that they count what every process did."""
    queues, totals = await status.queues(), await status.totals()
    spent, up = dict(totals.by_model), {platform.name: platform.connected for platform in status.platforms()}
    gauges: Table = {
        ("kith_platform_up", "Whether it is connected.", "platform"): up,
        ("kith_queue_waiting", "Jobs not finished.", "queue"): {name: n.waiting for name, n in queues.items()},
        ("kith_queue_failed", "Jobs given up lately.", "queue"): {name: n.failed for name, n in queues.items()},
        ("kith_documents", "Documents by state.", "state"): {state: totals.documents[state] for state in STATES},
    }
    counters: Table = {
        ("kith_model_calls", "Calls to models.", "model"): {name: s.calls for name, s in spent.items()},
        ("kith_model_input_tokens", "Tokens sent.", "model"): {name: s.input_tokens for name, s in spent.items()},
        ("kith_model_output_tokens", "Tokens written.", "model"): {name: s.output_tokens for name, s in spent.items()},
        ("kith_model_cost", "Cost of the calls with a price.", "model"): {name: s.cost for name, s in spent.items()},
    }
    return [
        GaugeMetricFamily("kith_messages", "Messages stored.", totals.messages),
        GaugeMetricFamily("kith_turns", "Answers on record.", totals.turns),
        *(_family(GaugeMetricFamily, *about, values) for about, values in gauges.items()),
        *(_family(CounterMetricFamily, *about, values) for about, values in counters.items()),
    ]


def _family(
    kind: type[GaugeMetricFamily | CounterMetricFamily], name: str, about: str, label: str, values: Mapping[str, float]
) -> Metric:
    family = kind(name, about, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family
