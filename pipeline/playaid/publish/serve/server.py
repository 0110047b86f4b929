"""Serve a preview on 127.0.0.1, with a script in each page that reloads it after a rebuild."""

import hashlib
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
SECONDS_BETWEEN_LOOKS = 0.2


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


def _version(page: bytes, problem: str) -> str:
    return hashlib.sha256(page + problem.encode(errors="replace")).hexdigest()[:16]


class PreviewHandler(BaseHTTPRequestHandler):
    def __init__(self, preview: Preview, *args: Any) -> None:
        self.preview = preview
        self.site = preview.site.resolve()
        with suppress(ConnectionError):  # A reload drops the requests in flight.
            super().__init__(*args)

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal is for findings, not requests."""

    def do_GET(self) -> None:
        address = unquote(self.path.partition("?")[0])
        # Another name for this machine would let a page from elsewhere read the preview.
        if self.headers.get("Host", HOST).partition(":")[0] not in (HOST, "localhost"):
            self._send(b"", "text/plain", HTTPStatus.FORBIDDEN)
        elif address.startswith(f"{VERSION_ADDRESS}/"):
            self._send_version(address.removeprefix(VERSION_ADDRESS))
        elif address == "/sw.js":
            self._send(b"", "text/javascript")  # An offline copy would hide the next save.
        else:
            self._send_file(address)

    do_HEAD = do_GET

    def _send_version(self, address: str) -> None:
        """Of one page, so that a save reloads only the pages that it changes."""
        page = b""
        with suppress(OSError, ValueError), self.preview.changing:
            page = self._path_of(address).read_bytes()
        self._send(_version(page, self.preview.problem).encode(), "text/plain")

    def _send_file(self, address: str) -> None:
        try:
            with self.preview.changing:
                path = self._path_of(address)
                is_folder = path.is_dir()
                content = path.read_bytes() if path.is_file() else None
            if is_folder:
                self._send_to_folder(path.relative_to(self.site))
                return
            if content is None:
                content = self._download(path)
        except PlayaidError as error:
            self._send_page(b"", HTTPStatus.INTERNAL_SERVER_ERROR, str(error))
        except (OSError, ValueError):
            # Until there is a site, every address shows why there is none.
            status = HTTPStatus.NOT_FOUND if self.site.exists() else HTTPStatus.OK
            self._send_page(b"", status, "There is no such page.")
        else:
            if path.suffix == ".html":
                self._send_page(content, HTTPStatus.OK)
            else:
                self._send(content, mimetypes.guess_type(path)[0] or "application/octet-stream")

    def _path_of(self, address: str) -> Path:
        if address.endswith("/"):
            address += "index.html"
        path = (self.site / address.lstrip("/")).resolve()
        if not path.is_relative_to(self.site):
            raise FileNotFoundError(address)
        return path

    def _download(self, path: Path) -> bytes:
        game, _, name = path.relative_to(self.site).as_posix().partition("/")
        content = self.preview.download(game, name)
        if content is None:
            raise FileNotFoundError(path)
        return content

    def _send_to_folder(self, folder: Path) -> None:
        """A page's links are relative, so they work only once its address ends in a slash."""
        _, mark, query = self.path.partition("?")
        address = "".join(f"/{quote(name)}" for name in folder.parts)
        self.send_response(HTTPStatus.FOUND)
        self.send_header("Location", f"{address}/{mark}{query}")
        self.send_header("Content-Length", "0")
        self.end_headers()

    def _send_page(self, page: bytes, status: HTTPStatus, why_none: str = "") -> None:
        problem = self.preview.problem
        extra = templates("playaid.publish.serve").get_template("preview.html")
        html = extra.render(
            version=_version(page, problem), address=VERSION_ADDRESS, problem=problem or why_none
        ).encode()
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
