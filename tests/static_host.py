"""A plain file server for pages that run Python, and the runtime that they need."""

from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue
from threading import Event, Thread
from urllib.parse import unquote

from byhand.browser import runtime
from helpers import missing

SUB_PATH = "/courses/ml/"


def cached_runtime():
    """Return the runtime if it needs no download. `.ci/run` shows how to put it in the cache."""
    if not runtime.is_cached():
        missing("Pyodide")
    return runtime.Runtime()


def write_files(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


class Host(ThreadingHTTPServer):
    """Serves a folder at a sub-path, with no special headers and no compression."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder = folder
        self.address = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"
        self.asked = []
        # While this is false, every request is dropped.
        self.is_up = True
        # While this is clear, the large files are held back, as by a slow network.
        self.flowing = Event()
        self.flowing.set()
        # What pages have told the test, by asking for /tell?TEXT.
        self.told = Queue()

    def handle_error(self, request, client_address):
        """Say nothing of a browser that hangs up."""


class Handler(SimpleHTTPRequestHandler):
    def __init__(self, request, client, host):
        super().__init__(request, client, host, directory=host.folder)

    def do_GET(self):
        if self.path.startswith("/tell?"):
            # A page that no test can drive switches the host off for itself.
            self.server.is_up &= self.path != "/tell?offline"
            self.server.told.put(unquote(self.path.removeprefix("/tell?")))
            return self.send_error(404)
        if self.path.endswith(".bin"):
            self.server.flowing.wait()
        if self.server.is_up:
            self.server.asked.append(self.path)
            super().do_GET()
        return None

    def translate_path(self, path):
        inside = path.startswith(SUB_PATH)
        return super().translate_path(path.replace(SUB_PATH, "/", 1) if inside else "/nowhere")

    def log_message(self, *_):
        pass


@contextmanager
def hosting(folder):
    with Host(folder) as host:
        Thread(target=host.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield host
        finally:
            host.flowing.set()
            host.shutdown()
