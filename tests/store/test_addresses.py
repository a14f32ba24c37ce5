import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from redis.asyncio import SSLConnection

from fusefuda.store import Store, StoreError, default_url, store_at


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        ("", "looks like"),
        ("rooms.db", "looks like"),
        ("postgres://me:hunter2@host/db", "looks like"),
        ("sqlite://rooms.db", "sqlite:///rooms.db"),
        ("sqlite:///", "sqlite:///rooms.db"),
        ("sqlite:///:memory:", "needs a file"),
        ("sqlite:///a.db?sync=off", "normal or full"),
        ("sqlite:///a.db?fsync=full", "It takes: sync, group_ms"),
        ("sqlite:///a.db?group_ms=nan", "0 to 100"),
        ("redis://", "host"),
        ("redis://:hunter2@host:port", "port"),
        ("redis://:1/hunter2@host/0", "percent-encoded"),
        ("redis://:hunter2@host/first", "number of a database"),
        ("redis://host/0?ssl_ca_certs=ca.pem", "unknown setting"),
        ("redis://one,two", "several hosts"),
        ("redis://host?replicas=all", "0 to 9"),
        ("redis+cluster://:hunter2@one:1,,two:2", "Cluster's URL is"),
        ("redis+cluster://one:1,two:port", "Cluster's URL is"),
        ("redis+cluster://one:1/2", "only database 0"),
        ("redis+sentinel://:hunter2@one:1,two:2", "primary's name"),
        ("redis+sentinel://:1/hunter2@one/rooms", "percent-encoded"),
        ("redis+sentinel://one/rooms/first", "number of a database"),
    ],
)
def test_a_bad_url_gets_one_line_of_advice_without_the_password(url, advice):
    with pytest.raises(StoreError, match=advice) as refusal:
        store_at(url)
    assert "hunter2" not in str(refusal.value)
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("redis://Host", ("host", 6379, 0, None, None, False)),
        ("REDIS://me:a%2Fb@host:7000/3/?GROUP_MS=1", ("host", 7000, 3, "me", "a/b", False)),
        ("rediss://:a@b@[fe80::1%12]/1", ("fe80::1%12", 6379, 1, None, "a@b", True)),
    ],
)
def test_a_redis_url_gives_its_connection(url, expected):
    made = store_at(url)._address.connection()
    tls = isinstance(made, SSLConnection)
    assert (made.host, made.port, made.db, made.username, made.password, tls) == expected


def test_a_clusters_url_gives_each_node_the_password_and_tls():
    address = store_at("REDISS+Cluster://me:a,b@One:7000, [::1]/?replicas=1")._address
    assert (address.seeds, address.replicas) == ([("one", 7000), ("::1", 6379)], 1)
    made = address.node("three", 7002).connection()
    assert (made.host, made.port, made.username, made.password) == ("three", 7002, "me", "a,b")
    assert isinstance(made, SSLConnection)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    st.sampled_from(["", "sqlite:///", "redis://", "rediss://", "redis+cluster://", "rediss+sentinel://"]),
    st.text("a1,:/@?=&%[]~.#\0 あ", max_size=14),
)
def test_any_text_gives_an_unopened_store_or_a_store_error(scheme, rest):
    try:
        assert isinstance(store_at(scheme + rest), Store)
    except StoreError as error:
        assert "\n" not in str(error)


async def test_a_relative_path_in_any_case_and_with_stray_space_works(tmp_path, monkeypatch, opened):
    monkeypatch.chdir(tmp_path)
    await opened(" SQLite:///伏せ 札.db?SYNC=Full\r\n")
    assert (tmp_path / "伏せ 札.db").exists()


async def test_the_default_store_is_for_its_user_alone(tmp_path, monkeypatch, opened):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "odd?name%20"))
    await (await opened(default_url())).ping()
    folder = tmp_path / "odd?name%20" / "fusefuda"
    modes = {file.name: file.stat().st_mode & 0o777 for file in folder.iterdir()}
    assert modes == {"rooms.db": 0o600, "rooms.db-wal": 0o600, "rooms.db-shm": 0o600}


def test_a_server_on_sqlite_does_not_import_redis():
    script = "import sys, fusefuda.store as s; s.store_at('sqlite:///a.db'); sys.exit('redis' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
