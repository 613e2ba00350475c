"""A stand-in push service and a real SMTP server, both on loopback."""

import base64
import json
import os
import socket
import ssl
import threading
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from types import SimpleNamespace

import http_ece
from aiosmtpd.controller import Controller
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    PublicFormat,
)

DAY = timedelta(days=1)


def encoded(raw):
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


class Browser:
    """Has the keys of a subscription. It decrypts with another library than the hall's."""

    def __init__(self, service):
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.path = f"/push/{os.urandom(8).hex()}?v=1"
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.subscription = {
            "endpoint": f"https://{service.host}{self.path}",
            "p256dh": encoded(point),
            "auth": encoded(self.secret),
        }
        self.service = service

    def received(self):
        bodies = (each.body for each in self.service.requests if each.path == self.path)
        return [
            json.loads(http_ece.decrypt(body, private_key=self.key, auth_secret=self.secret))
            for body in bodies
        ]


class PushHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.requests.append(
            SimpleNamespace(path=self.path, headers=self.headers, body=body)
        )
        if self.server.answer is None:
            self.server.closing.wait(120)
            return
        status, headers = self.server.answer
        self.send_response(status)
        for name, value in {"Content-Length": "0", **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    do_GET = do_POST

    def log_message(self, *arguments):
        pass


def certify(directory):
    """Make a certificate for 127.0.0.1, and return its path and its key's."""
    certificate, key = directory / "push.pem", directory / "push.key"
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "push")])
    private, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    made = (
        x509.CertificateBuilder(name, name, private.public_key(), 1, now - DAY, now + DAY)
        .add_extension(
            x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False
        )
        .sign(private, SHA256())
    )
    certificate.write_bytes(made.public_bytes(Encoding.PEM))
    key.write_bytes(private.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))
    return certificate, key


@contextmanager
def push_service(directory):
    """Its `answer` is a status and headers, or None to hang."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), PushHandler)
    server.certificate, key = certify(directory)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(server.certificate, key)
    server.socket = context.wrap_socket(server.socket, server_side=True)
    server.host, server.closing = f"127.0.0.1:{server.server_port}", threading.Event()
    server.requests, server.answer = [], (201, {})
    threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    try:
        yield server
    finally:
        server.closing.set()
        server.shutdown()
        server.server_close()


class Mailbox:
    def __init__(self):
        self.mails, self.answer = [], "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if self.answer.startswith("250"):
            self.mails.append(message_from_bytes(envelope.content, policy=policy.default))
        return self.answer


@contextmanager
def mail_server():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    controller = Controller(Mailbox(), "127.0.0.1", port, ready_timeout=30, server_hostname="mail")
    controller.start()
    controller.handler.port = port
    try:
        yield controller.handler
    finally:
        controller.stop()
