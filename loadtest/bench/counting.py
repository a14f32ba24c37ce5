"""The `fusefuda` command, which also counts the views that it builds and the frames that it encodes.

The counts are served with its metrics.
"""

from collections.abc import Callable
from typing import Any

from prometheus_client import Counter

from fusefuda import metrics
from fusefuda.command import main
from fusefuda.rooms.runtime import broadcaster
from loadtest.bench.skirmish import Skirmish


def _count_calls(owner: object, attribute: str, name: str) -> None:
    counter = Counter(f"bench_{name}", name, registry=metrics.registry)
    original: Callable[..., Any] = getattr(owner, attribute)

    def counted(*arguments: Any) -> Any:
        counter.inc()
        return original(*arguments)

    setattr(owner, attribute, counted)


if __name__ == "__main__":
    _count_calls(Skirmish, "view", "views")
    _count_calls(broadcaster, "encode", "encodings")
    main()
