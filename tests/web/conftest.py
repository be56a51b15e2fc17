import base64
import json
import threading
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

import numpy as np
import pytest

from clew.web.server import Server


class Reply(NamedTuple):
    status: int
    headers: dict
    body: bytes

    @property
    def json(self):
        def array(fields):
            return np.frombuffer(base64.b64decode(fields["base64"]), fields["dtype"]) if "dtype" in fields else fields

        return json.loads(self.body, object_hook=array)


class Client:
    """Speaks to a server as the page does."""

    def __init__(self, address):
        self.address, self.parts = address, urlsplit(address)

    def connect(self):
        return closing(HTTPConnection(self.parts.netloc, timeout=60))

    def send(self, path, body=None, headers=()):
        """A path is taken from the page's own, unless it begins with a slash."""
        whole = path if path.startswith("/") else self.parts.path + path
        with self.connect() as connection:
            connection.request("GET" if body is None else "POST", whole, body, dict(headers))
            response = connection.getresponse()
            return Reply(response.status, dict(response.getheaders()), response.read())

    def ask(self, path, source, **work):
        return self.send(path, json.dumps({"source": source, **work}))

    def upload(self, name, content):
        return self.send(f"files?{urlencode({'name': name})}", content).json["key"]

    def source(self, files, **options):
        return {"files": [self.upload(name, content) for name, content in files.items()], "options": options}


@contextmanager
def serving(file=None):
    server = Server(file)
    thread = threading.Thread(target=server.run)
    thread.start()
    try:
        yield Client(server.addresses[0])
    finally:
        server.stop()
        thread.join()


@pytest.fixture(scope="module")
def client():
    with serving() as client:
        yield client


@pytest.fixture
def serve():
    return serving
