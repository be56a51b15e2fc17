"""The examples in the manual and in the docstrings run, and print what they say."""

import doctest
import importlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import clew
from clew.search.trees import path_to

ROOT = Path(__file__).parents[1]
PAGES = [page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if ">>>" in page.read_text()]
SOURCES = [source for source in sorted(ROOT.glob("src/**/*.py")) if ">>>" in source.read_text()]


def module_of(source):
    name = ".".join(source.relative_to(ROOT / "src").with_suffix("").parts)
    return importlib.import_module(name.removesuffix(".__init__"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_manual_is_true(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    assert doctest.testfile(str(page), module_relative=False).failed == 0


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: str(source.relative_to(ROOT / "src")))
def test_the_docstrings_are_true(source):
    failed, attempted = doctest.testmod(module_of(source))
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.skipif("CI" not in os.environ, reason="the kernels may be uncompiled for debugging")
def test_every_kernel_is_compiled():
    kernels = [module_of(types) for types in ROOT.glob("src/**/*.pxd") if types.stem != "machine"]
    assert {Path(kernel.__file__).suffix for kernel in kernels} == {".so"}


@pytest.mark.skipif("CLEW_CHECKED" not in os.environ, reason="only the checked build can be asked to overstep")
def test_the_checked_build_checks():
    with pytest.raises(IndexError):
        path_to(np.zeros(1, np.int32), 1)


def test_importing_clew_loads_no_library():
    code = "import sys; known = set(sys.modules); import clew; print(*set(sys.modules) - known)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names == {"clew"}


def test_solving_a_maze_loads_no_heavy_library(tmp_path):
    code = "import sys, clew.cli; clew.cli.run(sys.argv[1:]); print(*sys.modules)"
    arguments = ["solve", ROOT / "examples/maze.png", tmp_path / "solved.png"]
    words = subprocess.check_output([sys.executable, "-c", code, *arguments], text=True).split()
    assert "numpy" in words
    assert {"scipy", "pyarrow", "rich", "networkx", "rasterio", "yaml"}.isdisjoint(words)


def test_the_reference_lists_every_public_name():
    listed = set((ROOT / "docs/api.md").read_text().split())
    names = {f"{package.__name__}.{name}" for package in (clew, clew.constraints) for name in dir(package)}
    errors = {f"clew.{name}" for name in dir(clew.errors)}
    assert {name for name in names - listed - errors if "._" not in name} == {"clew.constraints"}
