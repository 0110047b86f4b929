"""Serve the review of each game on 127.0.0.1, and take changes from its own page alone.

    GET  /GAME/                   the page, which holds the token
    GET  /GAME/state?chart=NAME   the game as it stands
    POST /GAME/change             one change, as JSON; the answer is the new state
    GET  /GAME/picture, /GAME/toml, /GAME/site/...

Any other site that the editor has open can send requests here. So each must name this server as
its Host, and a change must also have this server as its Origin, and the token.
"""

import json
import mimetypes
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from typing import Any
from urllib.parse import parse_qsl, quote, unquote

from playaid.core.errors import PlayaidError
from playaid.publish.templating import templates
from playaid.review.request import MALFORMED, Request
from playaid.review.saving import EDITED_MEANWHILE
from playaid.review.session import Review

HOST = "127.0.0.1"
TOKEN_HEADER = "X-Playaid-Token"
MAX_REQUEST_BYTES = 1_000_000
SECONDS_TO_WAIT = 30  # For the rest of a request.

_ASSETS = {"/review.js": "text/javascript", "/review.css": "text/css"}
_STATUSES = {
    MALFORMED: HTTPStatus.BAD_REQUEST,
    EDITED_MEANWHILE: HTTPStatus.CONFLICT,
    "unknown-name": HTTPStatus.NOT_FOUND,
}
# The page runs its own script alone, so that no text of a scan could ever run as one.
_OWN_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src blob: data:; "
    "connect-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)
_SITE_POLICY = "frame-ancestors 'self'"


class ReviewServer(ThreadingHTTPServer):
    def __init__(self, reviews: Mapping[str, Review], port: int) -> None:
        self.reviews = reviews
        self.token = secrets.token_urlsafe(32)
        try:
            super().__init__((HOST, port), _Handler)
        except OSError as error:
            raise PlayaidError(f"Cannot use port {port}: {error.strerror}. Try --port.") from None

    @property
    def address(self) -> str:
        return f"http://{HOST}:{self.server_port}/"


class _Handler(BaseHTTPRequestHandler):
    server: ReviewServer
    timeout = SECONDS_TO_WAIT

    def handle(self) -> None:
        with suppress(ConnectionError):  # A reload drops the requests in flight.
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """The page says what happens."""

    def do_GET(self) -> None:
        is_embedded_elsewhere = (
            self.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
            and self.headers.get("Sec-Fetch-Dest") != "document"
        )
        if not self._is_own_host() or is_embedded_elsewhere:
            self._refuse(HTTPStatus.FORBIDDEN, f"Open {self.server.address} itself.")
            return
        with self._refusing():
            self._get()

    def _get(self) -> None:
        path, _, query = self.path.partition("?")
        if path in _ASSETS:
            asset = files("playaid.review").joinpath("assets", path.lstrip("/"))
            self._send(asset.read_bytes(), f"{_ASSETS[path]}; charset=utf-8")
        elif path == "/" and len(self.server.reviews) == 1:
            self._redirect(f"/{quote(next(iter(self.server.reviews)))}/")
        elif path == "/":
            self._send_page("games.html", games=list(self.server.reviews))
        else:
            self._get_of_game(*self._addressed(), dict(parse_qsl(query)))

    def _get_of_game(self, review: Review, rest: str, query: Mapping[str, str]) -> None:
        if not rest and not self.path.partition("?")[0].endswith("/"):
            self._redirect(f"/{quote(review.folder.name)}/")
        elif not rest:
            has_others = len(self.server.reviews) > 1
            token, game = self.server.token, review.folder.name
            self._send_page("review.html", token=token, game=game, has_others=has_others)
        elif rest == "state":
            self._send_json(review.state(query.get("chart", "")))
        elif rest == "toml":
            self._send_json({"text": review.toml(query.get("file", ""))})
        elif rest == "picture":
            self._send(*review.picture(query.get("file", ""), _whole(query.get("page", "1")) or 0))
        elif rest == "site/sw.js":
            self._send(b"", "text/javascript")  # An offline copy would hide the next change.
        elif rest.startswith("site/"):
            address = rest.removeprefix("site/") + ("index.html" if rest.endswith("/") else "")
            kind = mimetypes.guess_type(address)[0] or "application/octet-stream"
            self._send(review.site_file(address), kind, policy=_SITE_POLICY)
        else:
            raise PlayaidError("There is no such page.", "unknown-name")

    def do_POST(self) -> None:
        length = _whole(self.headers.get("Content-Length", ""))
        if not self._is_from_own_page():
            words = "A change is taken only from the page of this review. Reload it."
            self._refuse(HTTPStatus.FORBIDDEN, words)
        elif length is None:
            self._refuse(HTTPStatus.LENGTH_REQUIRED, "A change must give its length.")
        elif length > MAX_REQUEST_BYTES:
            words = f"That is past the limit of {MAX_REQUEST_BYTES:,} bytes in one change."
            self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, words)
        else:
            self._change(self.rfile.read(length))

    def _change(self, body: bytes) -> None:
        with self._refusing():
            review, rest = self._addressed()
            if rest != "change":
                raise PlayaidError("There is no such page.", "unknown-name")
            self._send_json(review.change(Request.parse(body)))

    def _is_own_host(self) -> bool:
        """Another name for this machine would let a page from elsewhere read the token."""
        port = self.server.server_port
        return self.headers.get_all("Host") in ([f"{HOST}:{port}"], [f"localhost:{port}"])

    def _is_from_own_page(self) -> bool:
        token = self.headers.get(TOKEN_HEADER, "")
        return (
            self._is_own_host()
            and self.headers.get_all("Origin") == [f"http://{self.headers['Host']}"]
            and secrets.compare_digest(token.encode(), self.server.token.encode())
        )

    def _addressed(self) -> tuple[Review, str]:
        game, _, rest = self.path.partition("?")[0].removeprefix("/").partition("/")
        if unquote(game) not in self.server.reviews:
            raise PlayaidError("That game is not under review.", "unknown-name")
        return self.server.reviews[unquote(game)], unquote(rest)

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        """Whatever goes wrong, the page is told."""
        try:
            yield
        except PlayaidError as error:
            self._refuse(_STATUSES.get(error.code, HTTPStatus.UNPROCESSABLE_ENTITY), str(error))
        except OSError as error:
            words = f"{error.filename or 'A file'} cannot be read: {error.strerror}."
            self._refuse(HTTPStatus.INTERNAL_SERVER_ERROR, words)
        except Exception:
            words = "playaid has a fault of its own here. The terminal says more."
            self._refuse(HTTPStatus.INTERNAL_SERVER_ERROR, words)
            raise

    def _refuse(self, status: HTTPStatus, words: str) -> None:
        self._send_json({"refusal": words}, status)

    def _redirect(self, address: str) -> None:
        self.send_response(HTTPStatus.FOUND)
        self.send_header("Location", address)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def _send_page(self, template: str, **values: object) -> None:
        page = templates("playaid.review").get_template(template).render(values)
        self._send(page.encode(errors="replace"), "text/html; charset=utf-8")

    def _send_json(self, data: object, status: HTTPStatus = HTTPStatus.OK) -> None:
        self._send(json.dumps(data).encode(), "application/json", status)

    def _send(
        self,
        content: bytes,
        kind: str,
        status: HTTPStatus = HTTPStatus.OK,
        policy: str = _OWN_POLICY,
    ) -> None:
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Content-Security-Policy", policy)
        self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(content)


def _whole(digits: str) -> int | None:
    return int(digits) if digits.isascii() and digits.isdigit() and len(digits) < 20 else None
