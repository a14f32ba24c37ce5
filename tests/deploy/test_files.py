"""The files that need a container engine or systemd to run: do they agree with each other and the server?"""

import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from redis import Redis
from typer.main import get_command

from deploy.processes import program
from deploy.redis_server import RedisServer
from fusefuda.command import app

DEPLOY = Path(__file__).parents[2] / "deploy"
SERVICES = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]
NODES = [SERVICES["node1"], SERVICES["node2"]]


def address_of(service):
    return service["networks"]["front"]["ipv4_address"]


@pytest.mark.parametrize("name", ["Dockerfile", "compose.yaml", "fusefuda.service"])
def test_every_variable_is_one_that_the_server_reads(name):
    known = {flag.envvar for flag in get_command(app).commands["serve"].params}
    used = set(re.findall(r"FUSEFUDA_\w+", (DEPLOY / name).read_text()))
    assert "FUSEFUDA_STORE" in used
    assert used <= known


def test_the_proxy_knows_the_nodes_and_they_trust_it_alone():
    listed = re.findall(r"^server (.+):8000", (DEPLOY / "nginx" / "nodes.conf").read_text(), re.M)
    assert listed == [address_of(node) for node in NODES]
    assert {node["environment"]["FUSEFUDA_TRUSTED_PROXIES"] for node in NODES} == {
        address_of(SERVICES["proxy"])
    }


def test_only_the_proxy_is_published_and_every_mounted_file_exists():
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["proxy"]
    mounts = [
        mount for service in SERVICES.values() for mount in service.get("volumes", []) if mount[0] == "."
    ]
    assert len(mounts) == 2
    assert all((DEPLOY / mount.partition(":")[0]).exists() for mount in mounts)


def test_the_images_health_check_tells_a_ready_server(server):
    (command,) = re.findall(r"^ +CMD (\[.*\])$", (DEPLOY / "Dockerfile").read_text(), re.M)
    check = [sys.executable, *yaml.safe_load(command)[1:]]
    assert subprocess.run(check, env={"FUSEFUDA_PORT": str(server.port)}).returncode == 0


def test_the_image_is_built_from_the_pinned_versions():
    build_stage = (DEPLOY / "Dockerfile").read_text().split("\nFROM ")[1]
    (pins,) = re.findall(r"^ENV PIP_CONSTRAINT=/source/(\S+)", build_stage.partition("\nRUN ")[0], re.M)
    assert "uvicorn==" in (DEPLOY.parent / pins).read_text()
    assert f"!{pins}" in (DEPLOY / "Dockerfile.dockerignore").read_text().splitlines()


def test_redis_has_a_memory_limit_at_which_it_evicts_nothing():
    with RedisServer() as server, Redis.from_url(server.url) as client:
        memory = client.info("memory")
    assert memory["maxmemory"] == 2**30
    assert memory["maxmemory_policy"] == "noeviction"


def test_systemd_accepts_the_unit(tmp_path):
    unit = (DEPLOY / "fusefuda.service").read_text()
    (tmp_path / "fusefuda.service").write_text(
        unit.replace("/opt/fusefuda/bin", str(Path(sys.executable).parent))
    )
    command = [program("systemd-analyze"), "verify", str(tmp_path / "fusefuda.service")]
    verified = subprocess.run(command, capture_output=True, text=True)
    assert verified.returncode == 0, verified.stderr
    assert "fusefuda.service" not in verified.stderr
