"""A stand-in for a browser's push service, on loopback. It reads RFC 8291 and 8292 by itself, so
that it shares no code with the library that sends."""

import json
import re
import secrets
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

SILENCE = None


def _bytes(text):
    return urlsafe_b64decode(text + "==")


def _text(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def _point(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.status, self.answer_headers, self.posts = 201, {}, []
        self.closing = threading.Event()
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self._public = self._key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def server_close(self):
        self.closing.set()
        self.shutdown()
        super().server_close()

    def subscription(self, name="phone"):
        keys = {"p256dh": _text(self._public), "auth": _text(self._auth)}
        return {"endpoint": f"{self.url}/{name}?token=a%2Fb", **keys}

    def messages(self):
        return [self._decrypted(headers, body) for _, headers, body in self.posts]

    def _decrypted(self, headers, body):
        assert headers["Content-Encoding"] == "aes128gcm"
        salt, sender, sealed = body[:16], body[21:86], body[86:]
        shared = self._key.exchange(ec.ECDH(), _point(sender))
        info = b"WebPush: info\0" + self._public + sender
        secret = HKDF(SHA256(), 32, self._auth, info).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        padded = AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")
        assert padded.endswith(b"\2")
        return json.loads(padded[:-1])

    def claims(self, server_key):
        """Of the last post, which must be signed with the key that the browser was given."""
        header = self.posts[-1][1]["Authorization"]
        token, key = re.fullmatch(r"vapid t=(\S+), ?k=(\S+)", header).groups()
        head, claims, signature = token.split(".")
        assert (key, json.loads(_bytes(head))["alg"]) == (server_key, "ES256")
        halves = (int.from_bytes(half) for half in (_bytes(signature)[:32], _bytes(signature)[32:]))
        signed = f"{head}.{claims}".encode()
        _point(_bytes(key)).verify(utils.encode_dss_signature(*halves), signed, ec.ECDSA(SHA256()))
        claims = json.loads(_bytes(claims))
        assert time.time() < claims.pop("exp") < time.time() + 24 * 3600
        return claims


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.posts.append((self.path, self.headers, body))
        if self.server.status is SILENCE:
            self.server.closing.wait()
            return
        self.send_response_only(self.server.status)
        for name, value in self.server.answer_headers.items():
            self.send_header(name, value)
        self.end_headers()
