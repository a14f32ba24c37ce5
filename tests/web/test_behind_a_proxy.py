"""The client under a sub-path, behind real nginx with TLS."""

import shutil
import socket
import subprocess
import time

import pytest
import trustme
from playwright.sync_api import expect

from tests.web.steps import control, resign

CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{}}
http {{
  access_log off;
  client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
  server {{
    listen 127.0.0.1:{port} ssl;
    ssl_certificate site.pem; ssl_certificate_key site.pem;
    location /games/tabletop/ {{
      proxy_pass {upstream}/;
      proxy_http_version 1.1;
      proxy_set_header Host $http_host;
      proxy_set_header Upgrade $http_upgrade;
      proxy_set_header Connection $http_connection;
    }}
  }}
}}
"""


@pytest.fixture
def proxied(site, visit, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    trustme.CA().issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "site.pem")
    (tmp_path / "nginx.conf").write_text(CONFIGURATION.format(port=port, upstream=site.url))
    program = shutil.which("nginx") or "/usr/sbin/nginx"
    with subprocess.Popen([program, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        while not (tmp_path / "nginx.pid").exists():
            assert nginx.poll() is None, "nginx did not start"
            time.sleep(0.02)
        yield f"https://127.0.0.1:{port}/games/tabletop/"
        # A page that outlived nginx would log its attempts to reconnect.
        visit.close()
        nginx.terminate()


def test_every_address_stays_under_the_sub_path_and_on_tls(visit, proxied):
    page = visit(proxied, ignore_https_errors=True)
    control(page, "web.invite", "[data-game=shell-game]").click()
    link = control(page, "web.lobby.link", role="textbox").input_value()
    assert link.startswith(f"{proxied}r/")
    with page.expect_websocket(lambda opened: opened.url.startswith("wss://")):
        page.reload()
    control(page, "web.lobby.add_bot").click()
    page.locator("[data-kind=ready]").click()
    expect(page.locator(".shell-table")).to_have_css("display", "grid")
    resign(page)
    control(page, "web.replay.watch", role="link").click()
    page.reload()
    page.locator(".replay .shell-table").wait_for()
    page.locator(".brand").click()
    expect(page).to_have_url(proxied)
    expect(page.locator(".your-games")).to_contain_text("Shell Game")
