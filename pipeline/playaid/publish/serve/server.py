"""Serve a preview on 127.0.0.1, with a script in each page that reloads it after a rebuild."""

import mimetypes
import tempfile
import threading
import time
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from playaid.core.errors import PlayaidError
from playaid.publish.serve.preview import Preview
from playaid.publish.templating import templates
from playaid.publish.writing import Say

HOST = "127.0.0.1"
VERSION_ADDRESS = "/.preview-version"
SECONDS_BETWEEN_LOOKS = 0.25


def serve(tables: Path, port: int, say: Say) -> None:
    """Runs until interrupted."""
    with tempfile.TemporaryDirectory(prefix="playaid-", ignore_cleanup_errors=True) as scratch:
        preview = Preview(tables, Path(scratch), say)
        try:
            server = ThreadingHTTPServer((HOST, port), partial(PreviewHandler, preview))
        except OSError as error:
            raise PlayaidError(f"Cannot use port {port}: {error.strerror}. Try --port.") from None
        with server, suppress(KeyboardInterrupt):
            preview.refresh()
            threading.Thread(target=server.serve_forever, daemon=True).start()
            say(f"Serving http://{HOST}:{server.server_port}/ and watching {tables}. Ctrl-C stops.")
            try:
                while True:
                    time.sleep(SECONDS_BETWEEN_LOOKS)
                    preview.refresh()
            finally:
                server.shutdown()


class PreviewHandler(BaseHTTPRequestHandler):
    def __init__(self, preview: Preview, *args: Any) -> None:
        self.preview = preview
        with suppress(ConnectionError):  # A reload drops the requests in flight.
            super().__init__(*args)

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal is for findings, not requests."""

    def do_GET(self) -> None:
        address = unquote(self.path.partition("?")[0])
        # Another name for this machine would let a page from elsewhere read the preview.
        if self.headers.get("Host", HOST).partition(":")[0] not in (HOST, "localhost"):
            self._send(b"", "text/plain", HTTPStatus.FORBIDDEN)
        elif address == VERSION_ADDRESS:
            self._send(str(self.preview.version).encode(), "text/plain")
        elif address == "/sw.js":
            self._send(b"", "text/javascript")  # An offline copy would hide the next save.
        else:
            self._send_file(address)

    do_HEAD = do_GET

    def _send_file(self, address: str) -> None:
        # Read first, so that a rebuild ending in between causes a reload and is not missed.
        version = self.preview.version
        site = self.preview.site.resolve()
        try:
            path = (site / address.lstrip("/")).resolve()
            if path.is_dir():
                path /= "index.html"
            if not path.is_relative_to(site):
                raise FileNotFoundError(address)
            content = self.preview.pdf(path.name) or path.read_bytes()
        except PlayaidError as error:
            self._send_page(b"", version, str(error), HTTPStatus.INTERNAL_SERVER_ERROR)
        except (OSError, ValueError):
            # Until a first build has passed, every address shows the findings.
            status = HTTPStatus.NOT_FOUND if site.exists() else HTTPStatus.OK
            self._send_page(b"", version, self.preview.problem or "There is no such page.", status)
        else:
            if path.suffix == ".html":
                self._send_page(content, version, self.preview.problem, HTTPStatus.OK)
            else:
                self._send(content, mimetypes.guess_type(path)[0] or "application/octet-stream")

    def _send_page(self, page: bytes, version: int, problem: str, status: HTTPStatus) -> None:
        extra = templates("playaid.publish.serve").get_template("preview.html")
        html = extra.render(version=version, address=VERSION_ADDRESS, problem=problem).encode()
        before, end, after = page.rpartition(b"</body>")
        self._send(before + html + end + after, "text/html; charset=utf-8", status)

    def _send(self, content: bytes, kind: str, status: HTTPStatus = HTTPStatus.OK) -> None:
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(content)
