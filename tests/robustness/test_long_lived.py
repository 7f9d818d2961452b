"""A process that lives on sees files as they are now, wherever its current folder has gone."""

import io
import os
import zipfile
from pathlib import Path

import pytest

import shaderun
from shaderun.files.store import Disk
from tests.support.projects import write
from tests.support.workspace import (
    FILES,
    GREEN,
    RED,
    center,
    ogre_material,
    render,
    save_plain,
    textured_material,
    unity_shader,
)


def pack(path, **scripts):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in scripts.items():
            archive.writestr(f"{name}.material", text)


@pytest.fixture
def elsewhere(workspace):
    """Goes to a folder that has red files under the names of green ones."""
    for folder, color in ((workspace, GREEN), (workspace.parent / "other", RED)):
        write(folder / "lib/tint.cginc", f"#define TINT float4({color[0]}, {color[1]}, 0, 1)")
        save_plain(folder / "a.png", color)
    write("Tint.shader", unity_shader("TINT", declarations='#include "tint.cginc"'))
    write("a.material", textured_material("a.png"))
    return lambda: os.chdir("../other")


@pytest.mark.parametrize(
    "make",
    [
        lambda: shaderun.load("Tint.shader", include_dirs="lib"),
        lambda: shaderun.load("a.material"),
        lambda: shaderun.load("Textured.shader").configured({"_MainTex": "a.png"}),
        lambda: shaderun.Scene(environment="a.png"),
        lambda: shaderun.make_scene("Textured.shader", values={"_MainTex": "a.png"}),
    ],
)
def test_the_current_folder_may_change_after_loading(elsewhere, make):
    subject = make()
    elsewhere()
    assert center(render(subject)) == GREEN


def test_a_name_that_is_given_later_starts_from_the_new_folder(elsewhere):
    material = shaderun.load("Textured.shader")
    elsewhere()
    material["_MainTex"] = "a.png"
    assert center(render(material)) == RED


def test_a_scene_files_resource_is_not_taken_from_the_current_folder(elsewhere):
    write("scenes/a.scene.toml", FILES["flat.scene.toml"].replace("Flat.shader", "../a.material"))
    with Path("scenes/a.scene.toml").open("a", encoding="utf-8") as file:
        file.write('rotation = [0, 180, 0]\nset = { texture0 = "a.png" }')
    elsewhere()
    assert center(render("../work/scenes/a.scene.toml")) == GREEN


def test_a_rewritten_zip_is_read_again(workspace):
    for name, color, expected in (("a", "1 0 0", RED), ("other", "0 1 0", GREEN)):
        pack("pack.zip", **{name: ogre_material("M", color)})
        assert center(render("M", resources=["pack.zip"])) == expected


def test_the_bytes_read_from_a_zip_grow_with_its_size(workspace, monkeypatch):
    pack("pack.zip", **{f"s{n}": ogre_material(f"M{n}", "0 1 0") for n in range(200)})
    read = []
    monkeypatch.setattr(Disk, "open", lambda _, path: Counting(path, read))
    shaderun.ogre.Resources("pack.zip").material("M199")
    assert 0 < sum(read) < 2 * Path("pack.zip").stat().st_size


class Counting(io.FileIO):
    def __init__(self, path, counts):
        super().__init__(path)
        self.counts = counts

    def read(self, size=-1):
        self.counts.append(len(data := super().read(size)))
        return data
