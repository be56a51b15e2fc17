import os
import signal
import socket
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from clew.web.files import EXAMPLES


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_it_prints_its_address_opens_the_browser_and_leaves_nothing_behind(tmp_path, ending):
    (scratch := tmp_path / "scratch").mkdir()
    settings = os.environ | {"BROWSER": "echo opened %s", "TMPDIR": str(scratch)}
    command = [sys.executable, "-m", "clew", "open", EXAMPLES / "meadow.maze"]
    with subprocess.Popen(command, env=settings, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            address, opened = process.stdout.readline(), process.stdout.readline()
            parts = urlsplit(address.strip())
            connection = HTTPConnection(parts.netloc)
            connection.request("POST", f"{parts.path}files?name=kept.txt", "S.G")
            status, uploads = connection.getresponse().status, list(scratch.rglob("kept.txt"))
            connection.close()
        finally:
            process.send_signal(ending)
        complaints = process.communicate()[1]
    assert (opened, status, len(uploads)) == (f"opened {address}", 200, 1)
    assert (process.returncode, complaints, list(scratch.iterdir())) == (0, "Press Ctrl-C to stop.\n", [])


def test_a_file_that_cannot_be_opened_is_refused_before_the_server_starts(shell):
    assert shell("open missing.png") == (2, "", "clew: missing.png: no such file or directory\n")


def test_a_port_that_is_taken_gets_one_line(shell):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        outcome = shell(f"open --no-browser --port {port}")
    assert outcome == (2, "", f"clew: cannot listen on 127.0.0.1, port {port}: address already in use\n")


def test_no_other_command_loads_the_server(tmp_path):
    code = "import sys, clew.cli; clew.cli.run(['--help']); clew.cli.run(sys.argv[1:]); print(*sys.modules)"
    arguments = ["route", EXAMPLES / "meadow.maze", "-o", tmp_path / "route.html"]
    words = subprocess.check_output([sys.executable, "-c", code, *arguments], text=True).split()
    assert "clew.web.standalone" in words
    assert {"starlette", "uvicorn"}.isdisjoint(words)
