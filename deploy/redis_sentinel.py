"""A Redis primary, its replicas and three sentinels as local processes."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from deploy.processes import LOOPBACK, program, wait_for
from deploy.redis_server import PROMPT_REPLICATION, RedisServer

NAME = "rooms"


class SentinelServer(RedisServer):
    """`settings` are the lines of its file, which it rewrites as it learns."""

    def __init__(self, settings: Sequence[str], *options: str, name: str, directory: Path | None) -> None:
        super().__init__(*options, name=name, directory=directory)
        self.file.write_text("".join(f"sentinel {line}\n" for line in settings))

    def command(self) -> Sequence[str]:
        place = ["--bind", LOOPBACK, "--port", str(self.port)]
        return [program("redis-server"), str(self.file), "--sentinel", *place, *self._options]

    def knows(self, replicas: int, others: int) -> bool:
        following = [each for each in self.ask("SENTINEL", "REPLICAS", NAME) if "ok" in each]
        return len(following) == replicas and len(self.ask("SENTINEL", "SENTINELS", NAME)) == others


class WatchedRedis(NamedTuple):
    """`servers` begins with the first primary."""

    servers: list[RedisServer]
    sentinels: list[SentinelServer]

    @property
    def url(self) -> str:
        return f"redis+sentinel://{','.join(f'{LOOPBACK}:{each.port}' for each in self.sentinels)}/{NAME}"


@contextmanager
def running_sentinels(
    *options: str, replicas: int = 1, sentinels: int = 3, directory: Path | None = None
) -> Iterator[WatchedRedis]:
    """`options` are redis-server's own, and go to the sentinels too."""
    with ExitStack() as stack:

        def start(name: str, *own: str) -> RedisServer:
            server = RedisServer(*PROMPT_REPLICATION, *options, *own, name=name, directory=folder(name))
            return stack.enter_context(server)

        def folder(name: str) -> Path | None:
            return directory / name if directory else None

        primary = start("redis1")
        following = ["--replicaof", LOOPBACK, str(primary.port)]
        settings = [
            f"monitor {NAME} {LOOPBACK} {primary.port} {sentinels // 2 + 1}",
            f"down-after-milliseconds {NAME} 1000",
            f"failover-timeout {NAME} 3000",
        ]
        if primary.password:
            following += ["--masterauth", primary.password]
            settings.append(f"auth-pass {NAME} {primary.password}")
        others = [start(f"redis{number + 2}", *following) for number in range(replicas)]
        wait_for(lambda: all(each.ask("ROLE")[3] == "connected" for each in others), "the replicas")
        watchers = [
            stack.enter_context(SentinelServer(settings, *options, name=name, directory=folder(name)))
            for name in (f"sentinel{number + 1}" for number in range(sentinels))
        ]
        wait_for(lambda: all(each.knows(replicas, sentinels - 1) for each in watchers), "the sentinels")
        yield WatchedRedis([primary, *others], watchers)
