"""Prometheus metrics. No label names a room or a player."""

import os
from bisect import bisect_right

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest, multiprocess
from prometheus_client.process_collector import ProcessCollector

from fusefuda_protocol.messages import ERROR_CODES

registry = CollectorRegistry()
ProcessCollector(registry=registry)
_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5)


def _gauge(name: str, about: str) -> Gauge:
    return Gauge(f"fusefuda_{name}", about, registry=registry, multiprocess_mode="livesum")


class _Timing(Histogram):
    """Observations wait in a list and are counted in bulk, since two are made for every move.

    The public `observe` costs about twenty times as much. Counting in bulk needs three private attributes
    of Histogram, so pyproject.toml pins the library.
    """

    def __init__(self, name: str, about: str) -> None:
        super().__init__(f"fusefuda_{name}_seconds", about, registry=registry, buckets=_SECONDS)
        self._noted: list[float] = []
        self.note = self._noted.append

    def flush(self) -> int:
        noted, counted = sorted(self._noted), 0
        self._noted.clear()
        for bucket, bound in zip(self._buckets, self._upper_bounds, strict=True):
            if (within := bisect_right(noted, bound)) > counted:
                bucket.inc(within - counted)
                counted = within
        self._sum.inc(sum(noted))
        return counted


rooms = _gauge("rooms", "Rooms in memory")
sockets = _gauge("sockets", "Open WebSockets")
_actions = Counter("fusefuda_actions", "Acts acknowledged", registry=registry)
refusals = Counter("fusefuda_refusals", "Requests refused", ["code"], registry=registry)
# Prometheus sees no increase in a series that is born at one, so an alert would miss the first refusal.
for _code in ERROR_CODES:
    refusals.labels(_code)
slow_readers = Counter("fusefuda_slow_readers", "Sockets dropped for reading too slowly", registry=registry)
notices = Counter("fusefuda_notices", "Tries to send a notice", ["channel", "result"], registry=registry)
action_seconds = _Timing("action", "From reading an act to queueing its ack")
store_seconds = _Timing("store", "Time that the store took over an append")
loop_lag_seconds = _Timing("loop_lag", "How late the event loop woke from a sleep")


def flush() -> None:
    """Count what has been noted. The hub does so ten times a second."""
    _actions.inc(action_seconds.flush())
    store_seconds.flush()


def exposition() -> bytes:
    """This process's metrics; with `--workers`, the sum over all of them."""
    flush()
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(registry)
    workers = CollectorRegistry()
    multiprocess.MultiProcessCollector(workers)  # type: ignore[no-untyped-call]
    return generate_latest(workers)
