"""A pub's signal: a proxy on loopback that goes wrong when told to."""

import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

LATE = 3  # seconds
LOGIN_PAGE = b"<!doctype html><title>Wi-Fi</title><h1>Accept the terms to get online</h1>"


class Signal(ThreadingHTTPServer):
    def __init__(self, upstream_port):
        super().__init__(("127.0.0.1", 0), Relay)
        self.upstream_port, self.fault, self.posts = upstream_port, None, 0
        self.address = f"http://pub.test:{self.server_port}"
        Thread(target=self.serve_forever, args=[0.05]).start()

    def close(self):
        self.shutdown()
        self.server_close()


class Relay(BaseHTTPRequestHandler):
    def relay(self):
        fault = self.server.fault
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.posts += self.command == "POST"
        if fault == "bad gateway":
            self.answer(502, [], b"Bad Gateway")
        elif fault == "login page":
            self.answer(200, [("Content-Type", "text/html")], LOGIN_PAGE)
        elif fault != "lost request":
            reply = self.pass_on(body)
            time.sleep(LATE if fault == "late reply" else 0)
            if fault != "lost reply":
                self.answer(*reply)

    do_GET = do_POST = relay

    def pass_on(self, body):
        with closing(HTTPConnection("127.0.0.1", self.server.upstream_port, timeout=30)) as server:
            server.request(self.command, self.path, body, dict(self.headers))
            reply = server.getresponse()
            return reply.status, reply.getheaders(), reply.read()

    def answer(self, status, headers, body):
        with suppress(ConnectionError):  # the phone has gone
            self.send_response_only(status)
            for header in headers:
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body)
