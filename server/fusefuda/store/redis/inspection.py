"""What a node checks about a Redis before it trusts it with journals."""

from fusefuda.store.interface import StoreDamaged, StoreError, StoreUnavailable
from fusefuda.store.redis import layout
from fusefuda.store.redis.address import Address
from fusefuda.store.redis.batching import BatchingConnection
from fusefuda.store.redis.shards import Shards

OLDEST_REDIS = 7


async def check_format(redis: Shards, address: Address, *, as_source: bool) -> None:
    try:
        found = await redis.ask(lambda reply: reply, "GET", layout.FORMAT_KEY)
    except StoreDamaged:
        found = b""
    if found is None:
        if as_source:
            raise StoreError(f"There is no store in Redis at {address}.")
    elif not found.isdigit():
        raise StoreError(f"Redis at {address} holds something else under {layout.FORMAT_KEY}.")
    elif int(found) > layout.FORMAT:
        raise StoreError(
            f"The store in Redis at {address} has format {int(found)}, newer than this version's "
            f"{layout.FORMAT}. Upgrade Fusefuda."
        )


async def warnings_about(redis: Shards, *, clustered: bool) -> list[str]:
    found = [await _warnings_about(primary, clustered) for primary in await redis.primaries()]
    return list(dict.fromkeys(warning for warnings in found for warning in warnings))


async def _warnings_about(redis: BatchingConnection, clustered: bool) -> list[str]:
    address = redis.address
    await redis.ask(bool, "PING")
    try:
        # INFO where it will do, since many hosted services forbid CONFIG.
        report = await redis.ask(bytes.decode, "INFO")
    except StoreUnavailable:
        return [
            "Redis will not tell its settings. Check that it is 7.0 or later, and that appendonly is yes "
            "and maxmemory-policy noeviction."
        ]
    facts = dict(row.split(":", 1) for row in report.splitlines() if ":" in row)
    version = facts.get("redis_version", "")
    if (major := version.partition(".")[0]).isdecimal() and int(major) < OLDEST_REDIS:
        raise StoreError(f"Redis at {address} is version {version}. Fusefuda needs 7.0 or later.")
    if facts.get("cluster_enabled") == "1" and not clustered:
        raise StoreError(
            f"Redis at {address} is part of a cluster. Begin its URL with redis+cluster:// or "
            "rediss+cluster://."
        )
    warnings = []
    if address.replicas and (count := int(facts.get("connected_slaves", 0))) <= address.replicas:
        warnings.append(
            f"Redis at {address} has {count} replica(s), and with replicas={address.replicas} play stops "
            f"while it has fewer than {address.replicas}. Give it one to spare."
        )
    if facts.get("aof_enabled") != "1":
        warnings.append("Redis keeps no append-only file, so its restart loses matches. Set appendonly yes.")
    elif await _fsync_policy(redis) == b"everysec":
        warnings.append(
            "With appendfsync everysec, Redis may answer before it writes, so its crash can lose the last "
            "two seconds of moves. Set appendfsync always."
        )
    if (policy := facts.get("maxmemory_policy", "unknown")) != "noeviction":
        warnings.append(
            f"Redis may evict matches under its policy {policy}. Set maxmemory-policy noeviction."
        )
    if facts.get("maxmemory") == "0":
        warnings.append(
            "Redis has no memory limit, so when memory runs out it is killed instead of refusing moves. "
            "Set maxmemory."
        )
    return warnings


async def _fsync_policy(redis: BatchingConnection) -> bytes | None:
    try:
        return await redis.ask(lambda reply: b"".join(reply[1:]), "CONFIG", "GET", "appendfsync")
    except StoreUnavailable:
        return None
