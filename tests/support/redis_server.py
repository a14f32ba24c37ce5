"""A real redis-server on a free port: `with RedisServer() as redis:` gives url, kill, start, restart."""

from deploy.redis_server import RedisServer

__all__ = ["RedisServer"]
