"""An HTTPS tunnel of the least helpful kind: it rewrites Host, and adds no header of its own."""

import re
import select
import socket
import socketserver
import ssl
import subprocess
import threading
from contextlib import contextmanager, suppress

NAME = "tunnel.test"


class Relay(socketserver.BaseRequestHandler):
    def handle(self):
        with (
            suppress(OSError),
            self.server.tls.wrap_socket(self.request, server_side=True) as browser,
            socket.create_connection(("127.0.0.1", self.server.hall_port)) as hall,
        ):
            inner_host = b"\r\nHost: 127.0.0.1:%d" % self.server.hall_port
            while True:
                source = select.select([browser, hall], [], [])[0][0]
                if not (data := source.recv(65536)):
                    return
                if source is hall:
                    browser.sendall(data)
                else:
                    hall.sendall(re.sub(rb"\r\nHost: [^\r]+", inner_host, data))


@contextmanager
def open_tunnel(directory):
    """Give the tunnel, which has a `url`, and leads to the port that is put in `hall_port`."""
    pem = directory / "tunnel.pem"
    request = f"openssl req -x509 -nodes -newkey rsa:2048 -subj /CN={NAME}".split()
    subprocess.run([*request, "-keyout", pem, "-out", pem], check=True, capture_output=True)
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as tunnel:
        tunnel.daemon_threads = True
        tunnel.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tunnel.tls.load_cert_chain(pem)
        tunnel.url = f"https://{NAME}:{tunnel.server_address[1]}"
        threading.Thread(target=tunnel.serve_forever, daemon=True).start()
        try:
            yield tunnel
        finally:
            tunnel.shutdown()
