"""An event run over HTTP, for tests in which only one person uses a client."""

import httpx

from fusefuda_protocol.codes import new_token

CROWD = [
    "Maximiliana Featherstonehaugh-Cholmondel",
    "寿限無寿限無五劫の擦り切れ海砂利水魚の水行末雲来末風来末",
    "W" * 40,
    "<b>[red]Ann</b>",
    "=1+1",
    *(f"Member {number}" for number in range(6, 17)),
]


class ClubNight:
    """Without a `code` it makes an event, whose organiser it then is."""

    def __init__(self, url, code=None, **terms):
        self.url, self.key, self.code = url, new_token(), code
        if code is None:
            self.code = self._post("", {"name": "Thursday", "game": "dungeon-desu", **terms})["code"]
        self.link = f"{url}/e/{self.code}"

    def _post(self, path, body):
        answer = httpx.post(
            f"{self.url}/api/events{path}", json={"key": self.key} | body, trust_env=False, timeout=60
        )
        assert answer.is_success, answer.text
        return answer.json()

    def do(self, route, **body):
        return self._post(f"/{self.code}/{route}", body)

    def join(self, *names):
        for name in names:
            self.do("join", key=new_token(), name=name)

    @property
    def view(self):
        return self._post(f"/{self.code}", {})["event"]

    def row(self, name):
        return next(row for row in self.view["standings"] if row["name"] == name)

    def settle(self, result="first"):
        shown = self.view["shown"]
        for table in shown["tables"]:
            self.do("correct", round=shown["number"], table=table["table"], result=result)
