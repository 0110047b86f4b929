"""Make an address fit to be committed, and judge whether GitHub's machines could reach it."""

import ipaddress
import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, urlsplit
from urllib.request import url2pathname

# These serve a public repository at the same path over HTTPS, which needs no key.
_FORGES = ("github.com", "gitlab.com", "codeberg.org", "bitbucket.org")
_HOME_NETWORKS = (".local", ".localhost", ".localdomain", ".lan", ".home.arpa", ".internal")
# git's short form of an SSH address. One letter before the colon is a drive.
_SHORT_SSH = re.compile(r"([^/@]+@)?([^/:@]{2,}):(?!//)/?(.*)")


class Address(NamedTuple):
    url: str  # With no password, token or query, and nothing that a shell or pip would act on.
    obstacle: str = ""  # Why CI cannot fetch it, as far as the address itself shows.
    had_secret: bool = False

    @property
    def path(self) -> Path | None:
        """The file or folder, if it is on this computer."""
        parts = urlsplit(self.url)
        return Path(url2pathname(parts.path)) if parts.scheme == "file" else None


def address_of(url: str) -> Address:
    """Raises ValueError if it is no address.

    https://ann:TOKEN@example.org/playaid.git  ->  https://example.org/playaid.git
    ssh://git@github.com/ann/playaid.git       ->  https://github.com/ann/playaid.git
    """
    parts = urlsplit(url)
    path = quote(parts.path, safe="/%:+~")
    if parts.scheme == "file":
        return Address(f"file://{path}", "it is on this computer")
    host = parts.hostname or ""
    if not re.fullmatch(r"[\w.:-]+", host):
        raise ValueError("The address has no host.")
    is_ssh = "ssh" in parts.scheme
    if is_ssh and host in _FORGES:
        return Address(f"https://{host}{path}")

    server = f"[{host}]" if ":" in host else host
    if parts.port:
        server += f":{parts.port}"
    if is_ssh:
        user = "git@" if parts.username == "git" else ""
        return Address(f"ssh://{user}{server}{path}", "it needs your SSH key")
    obstacle = "it is on a private network" if _is_private(host) else ""
    had_secret = bool(parts.username or parts.password or parts.query)
    return Address(f"{parts.scheme}://{server}{path}", obstacle, had_secret)


def remote_address(remote: str, clone: Path) -> Address:
    """Of a git remote, which may also be `user@host:path`, or a path from the clone."""
    if "://" in remote:
        return address_of(remote)
    if short := _SHORT_SSH.fullmatch(remote):
        user, host, path = short.groups("")
        return address_of(f"ssh://{user}{host}/{path}")
    return address_of((clone / remote).resolve().as_uri())


def _is_private(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(_HOME_NETWORKS)
