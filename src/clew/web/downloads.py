"""What the page offers to save."""

import io
import tempfile
from pathlib import Path

import numpy as np

from clew.errors import BadInput
from clew.messages import quote
from clew.web import answers, crowds, standalone
from clew.web.shelf import Opened
from clew.web.work import Work

SAVED_BY_RESULTS = "png", "svg", "json", "csv", "geojson", "gpx", "gif"


def content(work: Work, opened: Opened, ending: str) -> bytes:
    """Return the answer in some format or, as `npy`, the grid with what was painted on it.

    As `agents`, it is the table from which the command makes the same plan.
    """
    adapter, preamble = opened.painted(work.strokes)
    if ending == "npy":
        np.save(stream := io.BytesIO(), adapter.array())
        return stream.getvalue()
    if ending not in ("html", *SAVED_BY_RESULTS, *{"agents"} & {work.mode}):
        raise BadInput(f"the page saves nothing as {quote(ending)}")
    answer = answers.answer(work._replace(hurried=False, pixel=0), adapter, preamble)
    if answer.result is None:
        raise BadInput("there is no result to save yet")
    if ending == "agents":
        return crowds.table(adapter, answer.result)
    if ending == "html":
        shared = {name: value for name, value in answer.fields.items() if name != "code"}  # it may name folders
        return standalone.page(adapter.scene() | {"name": opened.name}, shared).encode()
    with tempfile.TemporaryDirectory() as folder:
        answer.result.save(path := Path(folder, f"result.{ending}"))
        return path.read_bytes()
