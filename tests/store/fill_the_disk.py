"""Run as a process of its own, since it limits the size of every file that the process writes."""

import asyncio
import json
import resource
import sys

from fusefuda.store import StoreUnavailable, store_at
from tests.store.journals import CODE, extend, write


async def main(url: str) -> None:
    store = store_at(url)
    await store.open()
    await write(store, 0)
    roomy = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, roomy[1]))
    acknowledged = 0
    try:
        while acknowledged < 1000 and await extend(store, acknowledged + 1, size=1000):
            acknowledged += 1
    except StoreUnavailable as error:
        report = {"refusal": str(error), "acknowledged": acknowledged}
    report["readable"] = len(await store.read_all(CODE)) - 1
    report["status"] = (await store.status(CODE)).head.number
    resource.setrlimit(resource.RLIMIT_FSIZE, roomy)
    report["resumed"] = await extend(store, acknowledged + 1, size=1000)
    print(json.dumps(report))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
