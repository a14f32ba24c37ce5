"""A push as RFC 8030 sends it, encrypted by http-ece (RFC 8291) and signed by py-vapid (RFC 8292).

These libraries are slow to load, so nothing imports this module before it is needed.
"""

import base64
import time
from typing import Final

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid02

from fusefuda.notices.subscriptions import Subscription

_CURVE: Final = ec.SECP256R1()
_SIGNATURE_SECONDS: Final = 12 * 3600
_POINT_BYTES: Final = 65
_AUTH_BYTES: Final = 16


def public_key(server_key: int) -> str:
    """What a browser takes as `applicationServerKey`."""
    point = ec.derive_private_key(server_key, _CURVE).public_key()
    raw = point.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return base64.urlsafe_b64encode(raw).rstrip(b"=").decode()


def device_keys(p256dh: str, auth: str) -> tuple[bytes, bytes]:
    """Decodes a subscription's keys. Raises ValueError unless a push can be encrypted for them."""
    point, secret = (base64.urlsafe_b64decode(f"{each}==") for each in (p256dh, auth))
    if (len(point), len(secret)) != (_POINT_BYTES, _AUTH_BYTES):
        raise ValueError("A key has the wrong length.")
    ec.EllipticCurvePublicKey.from_encoded_point(_CURVE, point)
    return point, secret


def encrypt(content: bytes, device: Subscription) -> bytes:
    sender = ec.generate_private_key(_CURVE)
    body: bytes = http_ece.encrypt(content, private_key=sender, dh=device.p256dh, auth_secret=device.auth)
    return body


def headers(server_key: int, origin: str, contact: str, keep_seconds: int) -> dict[str, str]:
    """`origin` is the push service's, which keeps the push for so long while the device is off."""
    # The strict check would refuse a contact address that has a port or a path.
    signer = Vapid02(ec.derive_private_key(server_key, _CURVE), {"no-strict": True})
    claims = {"aud": origin, "sub": contact, "exp": int(time.time()) + _SIGNATURE_SECONDS}
    return {
        "authorization": signer.sign(claims)["Authorization"],
        "content-encoding": "aes128gcm",
        "content-type": "application/octet-stream",
        "ttl": str(keep_seconds),
    }
