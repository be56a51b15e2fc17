"""From a source to a space, within the page's limits, and without reading any file that was not given."""

import bz2
import gzip
import json
import re
import shlex
import tempfile
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple

import numpy as np
import yaml
from PIL import Image

import clew
from clew.errors import BadInput
from clew.files.readers import TEXT, kind_of
from clew.files.text import read_text
from clew.messages import quote
from clew.spaces.mazes.pictures import decode, is_picture, on_white
from clew.web import limits
from clew.web.code import Preamble, flags, keywords, reading_of
from clew.web.files import File, Files, check_upload
from clew.web.settings import FOR_RECIPES, KIND, PAGE, SETTINGS, Setting, check_options
from clew.web.work import Recipe, Source

NODE_TABLE = re.compile("node|vert|station|stop|place|position|coord", re.IGNORECASE)


class Reading(NamedTuple):
    """A space, and how to get it again."""

    space: Any
    name: str
    preamble: Preamble


def settings_for(source: Source, files: Files) -> list[Setting]:
    """Return the options that the page offers for a source, even for one that cannot be read without them."""
    if source.recipe:
        return FOR_RECIPES
    found, file, _ = _sorted_out([files[key] for key in source.files])
    if found in ("maze", "edges"):
        chosen = json.loads(source.options).get("kind")
        return [*SETTINGS[chosen if chosen and KIND.accepts(chosen) else found], KIND]
    return SETTINGS[found] + [PAGE] * (file.path.suffix.lower() == ".pdf")


def read(source: Source, files: Files) -> Reading:
    """Read or make a space."""
    options = json.loads(source.options)
    check_options(options, settings_for(source, files))
    if str(options.get("weight")).lower() == "none" and "weight" in options:
        options["weight"] = None  # as in the command, to count hops
    if source.recipe:
        return _make(source.recipe, options)
    kind, file, second = _sorted_out([files[key] for key in source.files])
    beside = {"streets" if kind == "gtfs" else "nodes": second} if second and kind != "ros" else {}
    with _named(file, second):
        for given in filter(None, (file, second)):
            _check_size(given, kind if given is file else kind_of(given.path))
        with _confined(file, second) if kind == "ros" and file.uploaded else _as_it_is(file) as path:
            space = clew.read(path, **options | {role: other.path for role, other in beside.items()})
    shown = options | {role: other.name for role, other in beside.items()}
    examples = [given.key for given in (file, second) if given and given.key == given.name]
    return Reading(space, Path(file.name).name, reading_of(file.name, shown)._replace(downloads=tuple(examples)))


def bare_picture(source: Source, files: Files) -> tuple[str, Image.Image] | None:
    """Return the name and the pixels of a picture, so that one in which no maze was found can still be cropped."""
    with suppress(BadInput):
        options = json.loads(source.options)
        check_options(options, settings_for(source, files))
        if len(source.files) == 1 and check_kind(file := files[source.files[0]]) == "picture":
            _check_size(file, "picture")
            return Path(file.name).name, on_white(decode(file.path, options.get("page")))
    return None


def check_kind(file: File) -> str:
    """Return the kind of a file, if the page opens such files."""
    kind = kind_of(file.path)
    if kind is None and file.path.suffix.lower() in TEXT:
        kind = "edges"  # or a grid of costs: the reader will ask
    if kind == "tiled" and file.uploaded:
        raise BadInput(f"{file.name}: a Tiled map names other files, so open it with: clew open FILE")
    if kind is None or not file.path.exists():
        with _named(file):
            clew.read(file.path)  # it says what is wrong
    if kind not in SETTINGS:
        raise BadInput(
            f"{file.name}: the page opens pictures, grids, graphs, maps and timetables, and this is none of those"
        )
    return kind


def _sorted_out(files: list[File]) -> tuple[str, File, File | None]:
    """Tell the file to read from the one that goes with it: a robot's picture, a table of nodes, or streets."""
    ranked = sorted(
        files, key=lambda file: (check_kind(file) in ("picture", "osm"), bool(NODE_TABLE.search(file.name)))
    )
    kind, *others = map(check_kind, ranked)
    if others and (kind, *others) not in (("ros", "picture"), ("edges", "edges"), ("dimacs", "edges"), ("gtfs", "osm")):
        raise BadInput("choose one file, a robot's .yaml with its picture, edges with nodes, or a feed with streets")
    return kind, ranked[0], ranked[1] if others else None


@contextmanager
def _named(*files: File | None) -> Iterator[None]:
    """Let messages call files what their owner calls them."""
    try:
        yield
    except BadInput as error:
        message = str(error)
        for file in filter(None, files):
            message = message.replace(str(file.path), file.name)
        raise BadInput(message) from None


@contextmanager
def _as_it_is(file: File) -> Iterator[Path]:
    yield file.path


@contextmanager
def _confined(file: File, picture: File | None) -> Iterator[Path]:
    """Give a copy of a ROS map that names the picture which came with it, whatever path the map itself holds."""
    try:
        fields = yaml.safe_load(read_text(file.path))
        named = PureWindowsPath(fields["image"]).name
    except (yaml.YAMLError, TypeError, KeyError, ValueError, RecursionError):
        raise BadInput(f"{file.name}: it does not describe a ROS map, which names its picture as 'image'") from None
    if picture is None or picture.name.casefold() != named.casefold():
        raise BadInput(f"{file.name}: choose it together with its picture, {quote(named)}")
    with tempfile.TemporaryDirectory() as folder, _named(file._replace(path=(copy := Path(folder, "map.yaml")))):
        copy.write_text(yaml.safe_dump(fields | {"image": str(picture.path)}, sort_keys=False))
        yield copy


def _check_size(file: File, kind: str | None) -> None:
    """Refuse a small file that would unpack into too much. A damaged one is left for its reader to explain."""
    ending = file.path.suffix.lower()
    with suppress(OSError, EOFError, SyntaxError, ImportError, zlib.error, zipfile.BadZipFile):
        if file.uploaded and ending in (".gz", ".bz2"):
            with (gzip.open if ending == ".gz" else bz2.open)(file.path) as stream:
                check_upload(f"{file.name}, unpacked", stream.seek(limits.UPLOAD + 1))
        elif file.uploaded and kind != "picture" and zipfile.is_zipfile(file.path):
            _check_archive(file, kind)
        elif kind == "picture" and is_picture(file.path):  # which loads the plugin that HEIC needs
            limits.check(_pixels(file.path), limits.PIXELS, "pixels")
        elif kind == "raster" and ending not in (".hgt", ".zip"):
            import rasterio

            driver = "AAIGrid" if ending == ".asc" else "GTiff"
            with warnings.catch_warnings(action="ignore"), rasterio.open(file.path.resolve(), driver=driver) as raster:
                limits.check(raster.width * raster.height, limits.CELLS, "cells")


def _check_archive(file: File, kind: str | None) -> None:
    """A workbook is one too. Beside a raster, GDAL would follow a sidecar to any file that it names."""
    with zipfile.ZipFile(file.path) as archive:
        check_upload(f"{file.name}, unpacked", sum(member.file_size for member in archive.infolist()))
        if kind == "raster" and [name.lower().endswith(".hgt") for name in archive.namelist()] != [True]:
            raise BadInput(f"{file.name}: the page opens a zip only if it holds one .hgt file and nothing else")


def _pixels(path: Path) -> int:
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path) as image:
            return image.width * image.height
    except Image.DecompressionBombError:
        raise BadInput(f"{path}: the page takes pictures of up to {limits.PIXELS:,} pixels") from None
    except ValueError:
        return 0


def _make(recipe: Recipe, options: dict[str, Any]) -> Reading:
    width, height, seed, braid = recipe
    if min(width, height) < 3:
        raise BadInput("give a width and a height of 3 cells or more")
    limits.check(width * height, limits.CELLS, "cells")
    if seed is None:
        grid = clew.Grid(np.ones((height, width), bool), **options)
        python = f"clew.Grid(np.ones(({height}, {width}), bool){keywords(options)})"
        return Reading(grid, "Blank grid", Preamble(python, ["grid.npy", *flags(options)], downloads=("grid.npy",)))
    maze = clew.Maze.generate(width, height, seed=seed, braid=braid)
    python = f"clew.Maze.generate({width}, {height}, seed={seed}{f', braid={braid}' * bool(braid)})"
    command = ["clew", "generate", width, height, "maze.txt", "--seed", seed, *["--braid", braid] * bool(braid)]
    python = f"clew.Grid({python}.open{keywords(options)})" if options else python
    preamble = Preamble(python, ["maze.txt", *flags(options)], shlex.join(map(str, command)))
    return Reading(clew.Grid(maze.open, **options) if options else maze, f"Maze {seed}", preamble)
