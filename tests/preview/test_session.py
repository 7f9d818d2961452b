"""What makes the preview reload, and what does not."""

from pathlib import Path

import pytest

from shaderun.api.options import Options
from shaderun.preview.session import Session
from tests.robustness.test_saved_files import save

UNITY = ("Tinted.shader", "Shared/Tint.cginc", "Wall.mat", "Art/Green.png", "Art/Green.png.meta")
OGRE = ("Wall.material", "Shared/Paint.cg", "Shared/Base.material", "Art/Green.png")


def reloads(session):
    version = session.version
    session.reload_if_saved()
    session.reload_if_saved()
    return session.version - version


@pytest.mark.parametrize(("engine", "names"), [("unity", UNITY), ("ogre", OGRE)])
def test_each_input_reloads_once_and_other_files_never(tmp_path, engine, names):
    folder = save(tmp_path / "project")
    session = Session(folder / f"{engine}.scene.toml", Options(), Path("unused"))
    for name in (*names, "Models/Sheet.obj", f"{engine}.scene.toml"):
        path, data = folder / name, (folder / name).read_bytes()
        path.with_name(f"{path.name}~").touch()
        assert reloads(session) == 0, name
        path.write_bytes(data + b"\n")
        assert reloads(session) == 1, name
        path.unlink()
        assert reloads(session) == 1, name
        path.write_bytes(data)
        assert (reloads(session), session.errors, session.scene.warnings) == (1, (), []), name
