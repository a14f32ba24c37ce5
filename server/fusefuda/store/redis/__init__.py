"""The shared store: any number of nodes on one Redis."""

from fusefuda.store.redis.address import Address
from fusefuda.store.redis.store import RedisStore

__all__ = ["Address", "RedisStore"]
