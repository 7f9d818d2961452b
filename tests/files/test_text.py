"""Names that are not UTF-8 lose no bytes."""

import sys
import zipfile
from pathlib import Path

import pytest

from tests.support.projects import write
from tests.support.workspace import (
    GREEN,
    RED,
    center,
    ogre_material,
    render,
    save_plain,
    textured_material,
)


def old_name(text, code_page):
    return text.encode(code_page).decode(errors="surrogateescape")


def test_names_in_an_old_code_page_stay_apart(workspace):
    wall, floor = old_name("가", "cp949"), old_name("나", "cp949")
    write("b.material", ogre_material(wall, "1 0 0") + ogre_material(floor, "0 1 0"))
    assert [center(render(f"b.material#{name}")) for name in (wall, floor)] == [RED, GREEN]


@pytest.mark.skipif(sys.platform != "linux", reason="only there is a file's name any bytes")
def test_a_latin_1_name_finds_its_file(workspace):
    name = old_name("café.png", "latin-1")
    save_plain(name, GREEN)
    write("a.material", textured_material(name))
    assert center(render("a.material")) == GREEN


def test_a_latin_1_name_finds_its_member_of_a_zip(workspace):
    save_plain("green.png", GREEN)
    with zipfile.ZipFile("pack.zip", "w") as archive:
        archive.write("green.png", "caf#.png")
    Path("pack.zip").write_bytes(Path("pack.zip").read_bytes().replace(b"caf#", b"caf\xe9"))
    write("a.material", textured_material(old_name("café.png", "latin-1")))
    assert center(render("a.material")) == GREEN
