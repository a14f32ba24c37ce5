"""The real `fusefuda play`, driven through pipes."""

import asyncio
import json
import os
import re
import sys
from random import Random

from tests.support.player import PATIENCE

QUESTION = re.compile(r"(?:Choose|番号を選択) 1-(\d+)")
_OPTION = re.compile(r"(?:^|  )(\d+)\. (.+?)(?=  \d+\. |$)")


def client_environment(config, **more):
    """Keeps the client's seats, and a private server's store, in the folder `config`."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("FUSEFUDA_")}
    return kept | {
        "LC_ALL": "C.UTF-8",
        "FUSEFUDA_CONFIG_DIR": str(config / "fusefuda"),
        "FUSEFUDA_STORE": f"sqlite:///{config}/private.db",
        "FUSEFUDA_BOT_PAUSE": "0",
        "FUSEFUDA_MAX_LAG": "0",
        **more,
    }


class Piped:
    """`async with Piped(tmp_path, code, "--server", url, "--plain") as client: await client.play()`

    `lines` is all that has been read from it. `command` can name another installation's `fusefuda`.
    """

    def __init__(self, config, *arguments, command=(sys.executable, "-m", "fusefuda"), cwd=None, **env):
        self._argv = [*map(str, command), "play", *map(str, arguments)]
        self._env = client_environment(config, **env)
        self._cwd = cwd or config
        self.lines = []
        self.errors = ""

    async def __aenter__(self):
        pipe = asyncio.subprocess.PIPE
        self._cwd.mkdir(parents=True, exist_ok=True)
        self.process = await asyncio.create_subprocess_exec(
            *self._argv, stdin=pipe, stdout=pipe, stderr=pipe, env=self._env, cwd=self._cwd, limit=2**22
        )
        return self

    async def __aexit__(self, *_):
        if self.process.returncode is None:
            self.process.kill()
        await self.process.communicate()
        shipped = "plug-in (?!shell-game).* has failed.*|プラグイン (?!shell-game).* の盤面でエラー.*"
        assert not re.findall(shipped, self.output)

    @property
    def output(self):
        return "\n".join(self.lines)

    def type(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines).encode())

    async def line(self):
        """The next line, or None at the end."""
        try:
            raw = await asyncio.wait_for(self.process.stdout.readline(), 2 * PATIENCE)
        except TimeoutError:
            raise AssertionError("it went silent after:\n" + "\n".join(self.lines[-40:])) from None
        if raw:
            self.lines.append(raw.decode().rstrip("\n"))
        return self.lines[-1] if raw else None

    async def expect(self, pattern):
        """Read on to a line that matches, and give the match."""
        while (line := await self.line()) is not None:
            if found := re.search(pattern, line):
                return found
        errors = (await self.process.stderr.read()).decode()
        raise AssertionError(f"it ended without {pattern!r}:\n" + "\n".join([*self.lines[-40:], errors]))

    async def question(self):
        """Read on to the next question, and give its options as label to number. None at the end."""
        options = {}
        while (line := await self.line()) is not None:
            if QUESTION.match(line):
                return options
            if line.startswith("  1. "):
                options = {}
            if line.startswith("  "):
                options |= {label: int(number) for number, label in _OPTION.findall(line)}
        return None

    async def choose(self, start):
        """Read on to a question with an option that starts so, and take it."""
        while (options := await self.question()) is not None:
            if fitting := [number for label, number in options.items() if label.startswith(start)]:
                return self.type(fitting[0])
        raise AssertionError(f"{start!r} was never offered:\n{self.output}")

    async def play(self, seed=None):
        """Answer every question until it exits: with 1, or with a seed at random. Gives the exit code."""
        random = Random(seed)
        while (options := await self.question()) is not None:
            self.type(
                1 if seed is None else options.get("Ready") or random.choice([*options.values()] or [1])
            )
        return await self.finish()

    async def message(self, kind):
        """In the JSON mode, read on to a line of that kind."""
        return json.loads((await self.expect(f'^{{"t":"{kind}".*'))[0])

    async def finish(self):
        """Close its input, and give the exit code."""
        self.process.stdin.close()
        while await self.line() is not None:
            pass
        self.errors = (await self.process.stderr.read()).decode()
        return await self.process.wait()
