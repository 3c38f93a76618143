"""A plain file server for a built site: no compression, and no word on how long to keep a file."""

import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class Handler(SimpleHTTPRequestHandler):
    def copyfile(self, source, outputfile):
        self.server.sent.append((self.path, Path(source.name).stat().st_size))
        while chunk := source.read(8192):
            if self.server.speed:
                with self.server.line:
                    time.sleep(len(chunk) / self.server.speed)
            outputfile.write(chunk)

    def log_message(self, *_):
        pass


@contextmanager
def file_server(folder, speed=None):
    """It has `.url`, and lists in `.sent` the path and the size of each file that it sent.

    With a `speed` in bytes a second, all its answers share one line.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        server.url, server.sent = f"http://127.0.0.1:{server.server_port}/", []
        server.speed, server.line = speed, threading.Lock()
        server.handle_error = lambda *_: None  # a page that is closed in mid-download
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()
