"""Keeps the tests away from the user's cache, and holds the fixtures that many of them share."""

import os
import shutil
import tempfile
from functools import partial

import pytest

from tests.support.browsers import launch_firefox
from tests.support.machine import lacking

pytest_plugins = ["pytester"]


def pytest_configure(config):
    if hasattr(config, "workerinput"):
        return  # An xdist worker inherits the folder, and shares what the others compile.
    folder = tempfile.mkdtemp(prefix="shaderun-cache-")
    os.environ["SHADERUN_CACHE"] = folder
    config.add_cleanup(lambda: shutil.rmtree(folder, ignore_errors=True))


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    """A current folder that holds the files of ``tests.support.workspace``."""
    from tests.support.workspace import write_files

    folder = tmp_path / "work"
    folder.mkdir()
    write_files(folder)
    monkeypatch.chdir(folder)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return folder


@pytest.fixture
def command(workspace, capsys):
    """Runs a ``shaderun`` command line in the workspace, and gives its status and output."""
    from tests.support.workspace import run_command

    return partial(run_command, capsys)


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    """Headless Chromium, or the Firefox that ``SHADERUN_TEST_FIREFOX`` names."""
    firefox = os.environ.get("SHADERUN_TEST_FIREFOX")
    path = firefox or shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        lacking("chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        if firefox:
            yield launch_firefox(playwright, path, tmp_path_factory.mktemp("downloads"))
        else:
            yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="module")
def opengl():
    """A context of moderngl."""
    pytest.importorskip("moderngl")
    from benchmarks.opengl import egl_context

    try:
        return egl_context()
    except Exception as failure:  # glcontext raises plain exceptions.
        pytest.skip(f"there is no OpenGL on EGL: {failure}")
