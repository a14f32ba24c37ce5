"""nginx as a local process: the deployment's own files, with only the addresses changed."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from deploy.processes import LOOPBACK, Service, program

CONFIGURATION = Path(__file__).with_name("nginx")


class Proxy(Service):
    """With `certificate`, a PEM file of key and chain, it serves site-tls.conf: TLS under a sub-path."""

    def __init__(
        self,
        node_ports: Sequence[int],
        *,
        certificate: Path | None = None,
        directory: Path | None = None,
        port: int | None = None,
    ) -> None:
        super().__init__("nginx", directory, port)
        address = f"{LOOPBACK}:{self.port}"
        self.url = f"https://{address}/play" if certificate else f"http://{address}"
        shutil.copy(CONFIGURATION / "nginx.conf", self.directory)
        site = (CONFIGURATION / ("site-tls.conf" if certificate else "site.conf")).read_text()
        (self.directory / "site.conf").write_text(site.replace("listen 8080", f"listen {address}"))
        nodes = "".join(f"server {LOOPBACK}:{node} max_fails=0;\n" for node in node_ports)
        (self.directory / "nodes.conf").write_text(nodes)
        if certificate:
            (self.directory / "tls").mkdir(mode=0o700, exist_ok=True)
            for name in ("fullchain.pem", "privkey.pem"):
                shutil.copy(certificate, self.directory / "tls" / name)

    def command(self) -> Sequence[str]:
        files = ["-p", str(self.directory), "-c", str(self.directory / "nginx.conf")]
        return [program("nginx"), *files, "-g", "daemon off;"]
