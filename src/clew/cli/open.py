"""`clew open`."""

import signal
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

import click

from clew.cli import options
from clew.cli.printing import say


@click.command("open")
@click.argument("file", type=options.FILE, required=False)
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="By default any that is free.")
@click.option("--host", default="127.0.0.1", metavar="ADDRESS", help="0.0.0.0 lets in a phone on the same network.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def open_page(file: Path | None, port: int, host: str, no_browser: bool) -> None:
    """Open a page on which to solve a maze, paint a grid, explore a map and watch searches race.

    \b
    Example: clew open
    Example: clew open photo.jpg
    """
    from clew.web.server import Server

    server = Server(file, host, port)
    for address in server.addresses:
        say(address)
    if not server.is_private:
        _invite(server.addresses[1:2] or server.addresses)
    click.echo("Press Ctrl-C to stop.", err=True)
    signal.signal(signal.SIGPIPE, signal.SIG_IGN)  # a browser that leaves in mid-answer must not end the server
    for ending in signal.SIGTERM, signal.SIGHUP:  # so that the uploads are deleted
        signal.signal(ending, lambda *_: server.stop())
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=server.addresses[:1], daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run()


def _invite(addresses: list[str]) -> None:
    click.echo("Anyone on the network who has this address can use the page, and it is not encrypted.", err=True)
    if sys.stderr.isatty():
        import segno

        click.echo(f"On a phone, scan this for {addresses[0]}", err=True)
        segno.make_qr(addresses[0]).terminal(sys.stderr, border=2, compact=True)
