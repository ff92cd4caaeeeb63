"""A local stand-in for the data sets' publishers."""

import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np

from tests.samples import DOODLES, idx_bytes, quickdraw_bytes

FILE = idx_bytes(np.arange(200))
HOUSES = quickdraw_bytes([DOODLES["house"]] * 5000)
ERROR_PAGE = b"<!DOCTYPE html><title>Please sign in</title>" + b" " * 100_000


class Mirror(BaseHTTPRequestHandler):
    """The first part of the path says how this mirror behaves."""

    def do_GET(self):
        _, behaviour, name = self.path.split("/")
        content = HOUSES if name.endswith(".bin") else FILE
        content = ERROR_PAGE if behaviour == "error-page" else content
        time.sleep(0.3 if behaviour == "slow" else 0)
        self.send_response({"missing": 404, "partial": 206}.get(behaviour, 200))
        if behaviour != "cut-silently":
            self.send_header("Content-Length", len(content))
        self.end_headers()
        self.wfile.write(content[:101] if behaviour.startswith("cut") else content)

    def log_message(self, *_):
        pass


@contextmanager
def serving():
    """Yield a function from a behaviour to the address of a mirror that behaves so."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        server.handle_error = lambda *_: None  # the client hangs up once it has enough
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield lambda behaviour: f"http://127.0.0.1:{server.server_port}/{behaviour}/"
        server.shutdown()
