"""Prometheus metrics. No label names a room or a player."""

import os
from bisect import bisect_left

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest, multiprocess
from prometheus_client.process_collector import ProcessCollector

_registry = CollectorRegistry()
ProcessCollector(registry=_registry)
_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5)


def _gauge(name: str, about: str) -> Gauge:
    return Gauge(f"fusefuda_{name}", about, registry=_registry, multiprocess_mode="livesum")


class _Timing(Histogram):
    def observe(self, amount: float, exemplar: dict[str, str] | None = None) -> None:
        """The library's, without its checks for labels and exemplars: this runs twice for every move."""
        self._sum.inc(amount)
        self._buckets[bisect_left(_SECONDS, amount)].inc(1)


def _timing(name: str, about: str) -> Histogram:
    return _Timing(f"fusefuda_{name}_seconds", about, registry=_registry, buckets=_SECONDS)


rooms = _gauge("rooms", "Rooms in memory")
sockets = _gauge("sockets", "Open WebSockets")
actions = Counter("fusefuda_actions", "Acts acknowledged", registry=_registry)
refusals = Counter("fusefuda_refusals", "Requests refused", ["code"], registry=_registry)
slow_readers = Counter("fusefuda_slow_readers", "Sockets dropped for reading too slowly", registry=_registry)
action_seconds = _timing("action", "From reading an act to queueing its ack")
store_seconds = _timing("store", "Time that the store took over an append")
loop_lag_seconds = _timing("loop_lag", "How late the event loop woke from a sleep")


def exposition() -> bytes:
    """This process's metrics; with `--workers`, the sum over all of them."""
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(_registry)
    workers = CollectorRegistry()
    multiprocess.MultiProcessCollector(workers)  # type: ignore[no-untyped-call]
    return generate_latest(workers)
