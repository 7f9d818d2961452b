"""Resources that are found around a file."""

from pathlib import Path

import pytest

from shaderun import ogre
from shaderun.files import Files
from shaderun.lookup import Search
from shaderun.ogre.locations import SearchPath
from tests.support.ogre_scenes import write


@pytest.mark.parametrize(
    ("script", "texture", "others", "found"),
    [
        ("p/a.material", "p/pictures/x.png", {}, True),
        ("p/materials/a.material", "p/textures/x.png", {}, True),
        ("p/materials/scripts/a.material", "p/models/x.png", {}, True),
        ("Media/materials/scripts/water/a.material", "Media/packs/x.png", {}, True),
        ("p/a/a.material", "b/x.png", {"p/resources.cfg": "FileSystem=a\nFileSystem=../b"}, True),
        (
            "a/a.material",
            "b/x.png",
            {"bin/resources_d.cfg": "FileSystem=../a\nFileSystem=../b"},
            True,
        ),
        ("p/a/a.material", "p/b/x.png", {"p/resources.cfg": "FileSystem=b"}, False),
        ("one/a.material", "another/x.png", {}, False),
    ],
)
def test_layouts(tmp_path, script, texture, others, found):
    write(tmp_path, {script: "", texture: "", **others})
    assert bool(SearchPath.of(Search(Files()), tmp_path / script).find("x.png")) == found


def test_a_relative_path_finds_what_is_above_the_current_folder(tmp_path, monkeypatch):
    write(tmp_path, {"p/materials/a.material": "", "p/textures/x.png": ""})
    monkeypatch.chdir(tmp_path / "p/materials")
    locations = SearchPath.of(Search(Files()), Path("a.material")).locations
    assert ogre.Resources(*locations).index.search.find("x.png")
