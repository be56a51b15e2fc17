"""Listening on a port, and the addresses at which the page is found."""

import ipaddress
import secrets
import socket
import tempfile
from pathlib import Path

import ifaddr
import uvicorn

from clew.errors import BadInput
from clew.web.app import Page, make_app
from clew.web.files import GIVEN, File, Files
from clew.web.guard import Guard
from clew.web.reading import check_kind


class Server:
    """The page on a port, which is taken at once, so that a browser may connect before `run` begins."""

    def __init__(self, file: Path | None = None, host: str = "127.0.0.1", port: int = 0) -> None:
        if file is not None:
            check_kind(File(GIVEN, file, str(file)))
        try:
            self._socket = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
        except (OSError, TypeError) as error:
            cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0].lower()
            raise BadInput(f"cannot listen on {host}{f', port {port}' if port else ''}: {cause}") from None
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or a short answer can wait for 40 ms
        self._folder = tempfile.TemporaryDirectory(prefix="clew-")
        token = secrets.token_hex(16)
        bound, port = self._socket.getsockname()[:2]
        address = ipaddress.ip_address(bound)
        self.is_private = address.is_loopback
        names = _own_addresses(address.version) if address.is_unspecified else [host]
        self.addresses = [f"http://{f'[{name}]' if ':' in name else name}:{port}/{token}/" for name in names]
        page = Page(Files(Path(self._folder.name), file))
        app = Guard(make_app(token, page), token, host)
        settings = uvicorn.Config(app, ws="none", lifespan="off", log_level="error", proxy_headers=False)
        self._uvicorn = _Uvicorn(settings, page)

    def run(self) -> None:
        """Serve until Ctrl-C or `stop`, and then delete the uploads."""
        with self._folder, self._socket:
            self._uvicorn.run([self._socket])

    def stop(self) -> None:
        """Make `run` return, from another thread."""
        self._uvicorn.should_exit = True


class _Uvicorn(uvicorn.Server):
    """It waits for the requests that are open before it stops, so their work is cancelled first."""

    def __init__(self, settings: uvicorn.Config, page: Page) -> None:
        super().__init__(settings)
        self._page = page

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._page.cancel()
        await super().shutdown(sockets)


def _own_addresses(version: int) -> list[str]:
    """List this machine's addresses, with loopback first."""
    spelled = (ip.ip if isinstance(ip.ip, str) else ip.ip[0] for card in ifaddr.get_adapters() for ip in card.ips)
    own = [address for address in map(ipaddress.ip_address, spelled) if address.version == version]
    return [str(address) for address in sorted(own, key=lambda one: not one.is_loopback) if not address.is_link_local]
