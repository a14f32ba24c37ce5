"""A chat and a push service on loopback, and a device that opens pushes as the RFCs say.

Nothing here uses the libraries that the server sends with.
"""

import base64
import datetime
import hmac
import ipaddress
import json
import secrets
import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat

CURVE = ec.SECP256R1()


def to_base64url(raw):
    return base64.urlsafe_b64encode(raw).rstrip(b"=").decode()


def from_base64url(text):
    return base64.urlsafe_b64decode(f"{text}==")


class Post(NamedTuple):
    path: str
    headers: dict
    body: bytes


class Receiver:
    """Use it in `with`. It answers with each of `statuses` and then with 201, whenever `answering` is set."""

    def __init__(self, certificate=None):
        self.posts, self.statuses, self.headers = [], [], {}
        self.answering = threading.Event()
        self.answering.set()
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                length = int(self.headers["content-length"])
                if len(body := self.rfile.read(length)) < length:
                    return
                status = receiver.statuses.pop(0) if receiver.statuses else 201
                headers = {name.lower(): value for name, value in self.headers.items()}
                receiver.posts.append(Post(self.path, headers, body))
                receiver.answering.wait()
                self.send_response(status)
                for name, value in receiver.headers.items():
                    self.send_header(name, value)
                self.end_headers()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.handle_error = lambda *_: None
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            self._server.socket = context.wrap_socket(self._server.socket, server_side=True)
        self.host = f"127.0.0.1:{self._server.server_port}"
        self.url = f"{'https' if certificate else 'http'}://{self.host}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.answering.set()
        self._server.shutdown()
        self._server.server_close()

    @property
    def lines(self):
        return [json.loads(post.body) for post in self.posts]


def write_certificate(path):
    """A self-signed certificate for 127.0.0.1, with its key."""
    key, now = ec.generate_private_key(CURVE), datetime.datetime.now(datetime.UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, path.stem)])
    day = datetime.timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(
            x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))]), False
        )
        .sign(key, hashes.SHA256())
    )
    secret = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    path.write_bytes(certificate.public_bytes(Encoding.PEM) + secret)
    return path


class Device:
    def __init__(self, service_url):
        self._key, self.auth = ec.generate_private_key(CURVE), secrets.token_bytes(16)
        self.p256dh = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.path = f"/push/{secrets.token_hex(8)}"
        self.endpoint = service_url + self.path
        keys = {"p256dh": to_base64url(self.p256dh), "auth": to_base64url(self.auth)}
        self.subscription = {"endpoint": self.endpoint, "expirationTime": None, "keys": keys}

    def pushes(self, service):
        return [json.loads(self._decrypt(post.body)) for post in service.posts if post.path == self.path]

    def _decrypt(self, body):
        """RFC 8291, sections 3.4 and 4, over the header of RFC 8188."""
        salt, record_size, sender, record = body[:16], int.from_bytes(body[16:20]), body[21:86], body[86:]
        assert body[20] == 65 and len(record) <= record_size and len(body) <= 4096
        shared = self._key.exchange(ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(CURVE, sender))
        material = _hkdf(self.auth, shared, b"WebPush: info\0" + self.p256dh + sender)
        key = _hkdf(salt, material, b"Content-Encoding: aes128gcm\0")[:16]
        nonce = _hkdf(salt, material, b"Content-Encoding: nonce\0")[:12]
        padded = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
        assert padded[-1] == 2
        return padded[:-1]


def _hkdf(salt, material, info):
    return hmac.digest(hmac.digest(salt, material, "sha256"), info + b"\1", "sha256")


def signed_claims(post, server_key):
    """The claims of a push's token, which must bear that key's signature (RFC 8292)."""
    scheme, _, rest = post.headers["authorization"].partition(" ")
    parts = dict(each.strip().split("=", 1) for each in rest.split(","))
    assert (scheme, parts["k"]) == ("vapid", server_key)
    head, claims, signature = parts["t"].split(".")
    assert json.loads(from_base64url(head))["alg"] == "ES256"
    raw = from_base64url(signature)
    ec.EllipticCurvePublicKey.from_encoded_point(CURVE, from_base64url(server_key)).verify(
        encode_dss_signature(int.from_bytes(raw[:32]), int.from_bytes(raw[32:])),
        f"{head}.{claims}".encode(),
        ec.ECDSA(hashes.SHA256()),
    )
    return json.loads(from_base64url(claims))
