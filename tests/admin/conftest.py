import asyncio
import json

import pytest
from typer.testing import CliRunner

from fusefuda.command import app
from tests.conftest import running_nodes


@pytest.fixture(scope="package", params=["sqlite", "redis"])
def nodes(request):
    """Servers of their own, since a ban or a notice would reach other tests."""
    with running_nodes(request.param, "--trusted-proxies", "127.0.0.1") as running:
        yield running


@pytest.fixture
def admin(nodes):
    """Runs a command on the nodes' store, and gives its JSON."""

    async def run(*words, status=0):
        line = ["admin", *words, "--store", nodes.servers[0].store, "--json"]
        result = await asyncio.to_thread(CliRunner().invoke, app, line, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return json.loads(result.stdout)

    return run
