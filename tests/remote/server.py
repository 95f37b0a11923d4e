"""A real HTTP server on loopback, whose routes each test writes as functions."""

import json
import ssl
import sys
import threading
import time
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Request:
    method: str
    target: str
    path: str
    query: dict
    headers: Message
    body: bytes
    time: float

    def number(self, name, default=0):
        return int(self.query.get(name, default))


@dataclass
class Reply:
    body: object = b""  # bytes, text, or else JSON
    status: int = 200
    headers: dict = field(default_factory=dict)
    sent: int | None = None  # after so many bytes the connection closes
    has_length: bool = True
    then: object = None  # called before it closes


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def answer(self):
        url = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        query = dict(parse_qsl(url.query, keep_blank_values=True))
        request = Request(self.command, self.path, url.path, query, self.headers, body, time.monotonic())
        self.server.requests.append(request)
        route = self.server.routes.get(url.path, self.server.routes.get("*", Reply(status=404)))
        reply = route(request) if callable(route) else route
        self.send(reply if isinstance(reply, Reply) else Reply(reply))

    do_GET = do_POST = do_PUT = do_DELETE = answer

    def send(self, reply):
        body = reply.body if isinstance(reply.body, bytes | str) else json.dumps(reply.body)
        body = body.encode() if isinstance(body, str) else body
        self.send_response(reply.status)
        for name, value in reply.headers.items():
            self.send_header(name, value)
        if reply.has_length:
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: reply.sent])
        if reply.then:
            reply.then()
        self.close_connection |= reply.sent is not None or not reply.has_length


class Server(ThreadingHTTPServer):
    """`routes` maps a path, or "*", to a reply or to a function from the request to one."""

    request_queue_size = 128

    def __init__(self, certificate=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.routes, self.requests = {}, []
        self.ended = threading.Event()
        self.url = f"{'https' if certificate else 'http'}://127.0.0.1:{self.server_port}"
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            self.socket = context.wrap_socket(self.socket, server_side=True)
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), OSError):  # a client may hang up
            super().handle_error(request, client_address)

    def stall(self, *_):
        self.ended.wait()
        return Reply(status=503)

    def stop(self):
        if not self.ended.is_set():
            self.ended.set()
            self.shutdown()
            self.server_close()

    def asked(self, path):
        return [request for request in self.requests if request.path == path]


def in_turn(*replies):
    """A route that gives these one after the other, and then stays with the last."""
    waiting = list(replies)
    return lambda _: waiting.pop(0) if len(waiting) > 1 else waiting[0]
