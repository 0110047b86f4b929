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
from urllib.parse import quote, unquote

from playaid.core.errors import PlayaidError
from playaid.core.selection import Selection
from playaid.publish.serve.preview import Preview
from playaid.publish.templating import templates
from playaid.publish.writing import Say

HOST = "127.0.0.1"
VERSION_ADDRESS = "/.preview-version"
SECONDS_BETWEEN_LOOKS = 0.1


def serve(tables: Path, only: Selection, port: int, say: Say) -> None:
    """Runs until interrupted."""
    with tempfile.TemporaryDirectory(prefix="playaid-", ignore_cleanup_errors=True) as scratch:
        preview = Preview(tables, only, Path(scratch), say)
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
            if not path.is_relative_to(site):
                raise FileNotFoundError(address)
            with self.preview.changing:
                is_folder = path.is_dir()
            if is_folder and not address.endswith("/"):
                self._send_to_folder(path.relative_to(site))
                return
            if is_folder:
                path /= "index.html"
            content = self._content(path, site)
        except PlayaidError as error:
            self._send_page(b"", version, str(error), HTTPStatus.INTERNAL_SERVER_ERROR)
        except (OSError, ValueError):
            # Until there is a site, every address shows why there is none.
            status = HTTPStatus.NOT_FOUND if site.exists() else HTTPStatus.OK
            self._send_page(b"", version, self.preview.problem or "There is no such page.", status)
        else:
            if path.suffix == ".html":
                self._send_page(content, version, self.preview.problem, HTTPStatus.OK)
            else:
                self._send(content, mimetypes.guess_type(path)[0] or "application/octet-stream")

    def _content(self, path: Path, site: Path) -> bytes:
        with self.preview.changing:
            if path.is_file():
                return path.read_bytes()
        download = None
        if path.parent.parent == site:
            download = self.preview.download(path.parent.name, path.name)
        if download is None:
            raise FileNotFoundError(path)
        return download

    def _send_to_folder(self, folder: Path) -> None:
        """A page's links are relative, so they work only once its address ends in a slash."""
        _, mark, query = self.path.partition("?")
        address = "".join(f"/{quote(name)}" for name in folder.parts)
        self.send_response(HTTPStatus.FOUND)
        self.send_header("Location", f"{address}/{mark}{query}")
        self.send_header("Content-Length", "0")
        self.end_headers()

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
