"""The guard is a pure function, and is tested as one: no address here is ever connected to."""

from urllib.parse import urlsplit

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fusefuda.notices.addresses import BROWSERS_SERVICES, public_root, push_origin, push_service, web_address


@pytest.mark.parametrize(
    ("endpoint", "origin"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:B-c_d", "https://fcm.googleapis.com"),
        ("HTTPS://FCM.googleapis.com:443/wp/a", "https://fcm.googleapis.com"),
        (
            "https://updates.push.services.mozilla.com/wpush/v2/a=",
            "https://updates.push.services.mozilla.com",
        ),
        ("https://web.push.apple.com/QA", "https://web.push.apple.com"),
        ("https://wns2-a.notify.windows.com/w/?token=B%2b%3d", "https://wns2-a.notify.windows.com"),
    ],
)
def test_the_browsers_services_are_known(endpoint, origin):
    assert push_origin(endpoint, BROWSERS_SERVICES) == origin


@pytest.mark.parametrize(
    "endpoint",
    [
        "",
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example.org/a",
        "https://fcm.googleapis.com@example.org/a",
        "https://example.org\\@fcm.googleapis.com/a",
        "https://example.org#.push.apple.com/a",
        "https://example.org/fcm.googleapis.com/",
        "https://notpush.apple.com/a",
        "https://storage.googleapis.com/a",
        "https://ｆcm.googleapis.com/a",
        "https://fcm.googleapis.com/a\n",
        "https://fcm.googleapis.com/a\r\nHost: example.org",
        "https://localhost/a",
        "https://127.0.0.1/a",
        "https://[::1]/a",
        "https://192.0.2.1/a",
        "file:///a",
    ],
)
def test_any_other_address_is_refused(endpoint):
    assert push_origin(endpoint, BROWSERS_SERVICES) is None


PIECES = st.lists(st.sampled_from([*"@/\\#?:.%\t []。", "example.org", "443", "a"]), max_size=2).map("".join)


@given(PIECES, PIECES, PIECES)
def test_what_passes_is_read_as_the_same_host_by_the_client_that_connects(before, after, path):
    for endpoint in (
        f"https://{before}web.push.apple.com/{path}",
        f"https://web.push.apple.com{after}/{path}",
    ):
        if origin := push_origin(endpoint, BROWSERS_SERVICES):
            read = httpx.URL(endpoint)
            assert (read.scheme, read.host, read.port) == ("https", urlsplit(origin).hostname, None)
            assert read.host.endswith(".push.apple.com")


def test_a_listed_service_opens_only_its_own_host_and_port_and_only_over_tls():
    listed = [push_service("Push.Example.org:8443"), push_service("https://*.example.net/")]
    assert push_origin("https://push.example.org:8443/a", listed) == "https://push.example.org:8443"
    assert push_origin("https://eu.example.net/a", listed) == "https://eu.example.net"
    for other in ("https://push.example.org/a", "http://push.example.org:8443/a", "https://example.net/a"):
        assert push_origin(other, listed) is None


@pytest.mark.parametrize("listed", ["*", "http://example.org", "example.org/push", "example.org:70000"])
def test_a_list_entry_that_is_no_tls_host_is_refused(listed):
    with pytest.raises(ValueError, match="only over TLS"):
        push_service(listed)


@pytest.mark.parametrize("typed", ["example.org/s3cret", "ftp://example.org/s3cret", "https://a:s3cret/"])
def test_a_bad_webhook_is_refused_without_being_quoted(typed):
    with pytest.raises(ValueError, match="whole http") as refusal:
        web_address(typed)
    assert "s3cret" not in str(refusal.value)


def test_the_public_address_may_have_a_path_but_no_password():
    assert public_root(" https://example.org/games ") == "https://example.org/games/"
    with pytest.raises(ValueError, match="password"):
        public_root("https://ann:pw@example.org")
