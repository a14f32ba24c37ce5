"""A full disk, as some processes see it: a limit on the size of files makes all their writes fail."""

import resource
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from deploy.processes import Service
from deploy.redis_server import RedisServer


class FillableRedis(RedisServer):
    """Ignores the signal that comes with the limit, as Python does, so that it sees its write fail."""

    def command(self) -> Sequence[str]:
        return ["sh", "-c", 'trap "" XFSZ; exec "$@"', "sh", *super().command()]


@contextmanager
def full_disk(writers: Sequence[Service]) -> Iterator[None]:
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    for writer in writers:
        resource.prlimit(writer.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
    try:
        yield
    finally:
        for writer in writers:
            if writer.is_running:
                resource.prlimit(writer.pid, resource.RLIMIT_FSIZE, usual)
