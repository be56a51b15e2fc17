"""The server's routes. Each hands its work to a thread, and cancels it if the browser stops waiting."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

import anyio
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

import clew
from clew.errors import BadInput, ClewError, GaveUp
from clew.messages import in_shell
from clew.web import answers, downloads, limits, reading, wire
from clew.web.adapters.picture import unread_scene
from clew.web.files import Files, check_upload
from clew.web.shelf import Shelf
from clew.web.work import Work, parse

STATIC = Path(__file__).with_name("static")
Endpoint = Callable[[Request], Awaitable[Response]]


def make_app(token: str, page: "Page") -> Starlette:
    """Return the application, all of which lies under `/token/`."""
    routes = [
        Route("/given", page.given),
        Route("/files", page.upload, methods=["POST"]),
        Route("/files/{key}", page.file),
        Route("/settings", page.job(page.settings), methods=["POST"]),
        Route("/scene", page.job(page.scene), methods=["POST"]),
        Route("/answer", page.job(page.answer), methods=["POST"]),
        Route("/download/{ending}", page.job(page.download), methods=["POST"]),
        Route("/progress/{job}", page.progress),
        Mount("/", StaticFiles(directory=STATIC, html=True)),
    ]
    handlers = dict.fromkeys([ClewError, MemoryError, OSError, ClientDisconnect], _refuse)
    return Starlette(routes=[Mount(f"/{token}", routes=routes)], exception_handlers=handlers)


class Page:
    """What one server holds, and its answers."""

    def __init__(self, files: Files) -> None:
        self._files, self._shelf = files, Shelf(files)
        self._monitors: dict[str, clew.Monitor] = {}
        self._workers = anyio.CapacityLimiter(limits.WORKERS)

    def cancel(self) -> None:
        """Stop all work."""
        for monitor in self._monitors.values():
            monitor.cancel()

    async def given(self, request: Request) -> Response:
        """Name the file that the command was given, and say how large another may be."""
        return _json({"key": self._files.given and self._files.given.key, "mostBytes": limits.UPLOAD})

    async def upload(self, request: Request) -> Response:
        """Take a file, and return its key."""
        name = request.query_params.get("name", "")
        check_upload(name, int(request.headers.get("content-length", 0)))
        return _json({"key": (await self._files.receive(name, request.stream())).key})

    async def file(self, request: Request) -> Response:
        """Hand back a file, such as an example that the code reads."""
        file = self._files[request.path_params["key"]]
        return FileResponse(file.path, media_type="application/octet-stream", filename=file.path.name)

    async def progress(self, request: Request) -> Response:
        """Say how far a job has got."""
        monitor = self._monitors.get(request.path_params["job"])
        return _json(monitor.progress._asdict() if monitor and monitor.progress else {})

    def settings(self, work: Work, request: Request) -> Response:
        """List the options for reading a source."""
        return _json({"settings": [setting._asdict() for setting in reading.settings_for(work.source, self._files)]})

    def scene(self, work: Work, request: Request) -> Response:
        """Describe a space."""
        try:
            opened = self._shelf[work.source]
        except (BadInput, GaveUp) as error:
            if (bare := reading.bare_picture(work.source, self._files)) is None:
                raise
            return _json(unread_scene(bare[1]) | {"name": bare[0], "fault": str(error)})
        return _json(opened.adapter.scene() | {"name": opened.name})

    def answer(self, work: Work, request: Request) -> Response:
        """Answer a question."""
        return _json(answers.answer(work, *self._shelf[work.source].painted(work.strokes)).fields)

    def download(self, work: Work, request: Request) -> Response:
        """Give an answer as a file."""
        content = downloads.content(work, self._shelf[work.source], request.path_params["ending"])
        return Response(content, media_type="application/octet-stream")

    def job(self, respond: Callable[[Work, Request], Response]) -> Endpoint:
        """Make an endpoint that is followed by a monitor, under the name that the browser gives in `?job=`."""

        async def endpoint(request: Request) -> Response:
            work, monitor, name = parse(await _body(request)), clew.Monitor(), request.query_params.get("job", "")

            def monitored() -> Response:
                in_shell.set(True)  # points are X,Y, as in the command
                with monitor:
                    return Response() if monitor.cancelled else respond(work, request)

            self._monitors[name] = monitor
            watch = asyncio.create_task(_cancel_when_left(request, monitor))
            try:
                return await anyio.to_thread.run_sync(monitored, limiter=self._workers)
            finally:
                watch.cancel()
                self._monitors.pop(name, None)

        return endpoint


async def _cancel_when_left(request: Request, monitor: clew.Monitor) -> None:
    with suppress(asyncio.CancelledError):
        await request.receive()  # the body has been read, so the only news is that the browser left
    monitor.cancel()


async def _body(request: Request) -> bytes:
    body = bytearray()
    async for part in request.stream():
        body += part
        limits.check(len(body), limits.REQUEST, "bytes", "a request")
    return bytes(body)


async def _refuse(request: Request, error: Exception) -> Response:
    cause = "there is not enough memory for this" if isinstance(error, MemoryError) else getattr(error, "strerror", "")
    return _json({"error": cause or str(error)}, 400 if isinstance(error, BadInput) else 503)


def _json(fields: wire.Fields, status: int = 200) -> Response:
    return Response(wire.encode(fields), status, media_type="application/json")
