"""Keeps the journals of quiet rooms compressed, so that they do not fill Redis's memory."""

from fusefuda.store.redis.compaction.store import CompactingStore

__all__ = ["CompactingStore"]
