"""The formats that Assimp reads, and what happens when it fails."""

import json
import subprocess

import numpy as np
import pytest

from shaderun import assets
from shaderun.diagnostics import Error
from tests.support import asset_files as files
from tests.support.asset_files import COLORS, INDICES, POSITIONS, UVS, corners


@pytest.fixture
def load(tmp_path):
    def write_and_load(name, data):
        (tmp_path / name).write_bytes(data)
        return assets.load_mesh(tmp_path / name)

    return write_and_load


@pytest.mark.parametrize(
    "data",
    [
        files.OBJ,
        b"\xef\xbb\xbf" + files.OBJ.replace(b"\n", b"\r"),
        files.OBJ.replace(b"\n", b"\r\n").replace(b"Wood", "나무".encode("cp949")),
    ],
    ids=["plain", "bom and cr", "crlf and cp949"],
)
def test_obj_has_a_submesh_for_each_material(load, data):
    first, second = load("벽 돌.OBJ", data).submeshes
    assert first.material == "Stone"
    assert np.array_equal(corners(first), POSITIONS[[0, 1, 2]])
    assert np.array_equal(corners(first, "COLOR0")[:, :3], np.identity(3))
    assert np.array_equal(corners(second, "TEXCOORD0"), UVS[[0, 2, 3]])


def test_gltf_with_its_buffer_beside_it(load, tmp_path):
    text, buffer = files.gltf(buffer_name="a.bin")
    (tmp_path / "a.bin").write_bytes(buffer)
    (part,) = load("벽.gltf", text).submeshes
    assert np.allclose(corners(part, "COLOR0"), COLORS[INDICES] / 255)
    # glTF counts v from the top of a picture.
    assert np.array_equal(corners(part, "TEXCOORD1"), (0, 1) + UVS[INDICES] / 4 * (1, -1))


@pytest.mark.parametrize("unused", [{}, {"uri": "gone.bin"}])
@pytest.mark.parametrize(("uri", "name"), [("a%20b.bin", "a b.bin"), ("a%41.bin", "a%41.bin")])
def test_gltf_needs_only_the_buffers_that_it_uses(load, tmp_path, unused, uri, name):
    text, buffer = files.gltf(buffer_name=uri)
    document = json.loads(text)
    document["buffers"].append({"byteLength": 4, **unused})
    text = json.dumps(document).encode()
    with pytest.raises(Error, match=r"(?s)a\.gltf.*bad-mesh.*\.bin"):
        load("a.gltf", text)
    (tmp_path / name).write_bytes(buffer)
    assert load("a.gltf", text).submeshes


def test_nodes_move_turn_and_mirror_their_meshes(load):
    nodes = [
        {"translation": [0, 0, 5], "mesh": 0, "children": [1]},
        {"scale": [-2, 1, 1], "mesh": 0},
    ]
    (part,) = load("a.gltf", files.gltf(nodes)[0]).submeshes
    assert np.array_equal(corners(part)[6:], POSITIONS[[0, 2, 1, 0, 3, 2]] * (-2, 1, 1) + (0, 0, 5))
    assert np.allclose(corners(part, "NORMAL0")[6], np.array([-0.3, 0, 0.8]) / np.hypot(0.3, 0.8))


@pytest.mark.parametrize(
    ("name", "data", "bounds"),
    [
        ("a.fbx", files.FBX, [(0, 0, 3), (2, 1, 3)]),
        ("a.dae", files.COLLADA, [(0, 0, -0.5), (1, 0, 0)]),
        ("a.ply", files.TEXT_PLY, [(0, 0, 0), (2, 1, 0)]),
        ("a.glb", files.glb(), [(0, 0, 0), (2, 1, 0)]),
        ("a.stl", files.STL, [(0, 0, 0), (2, 1, 0)]),
    ],
    ids=["fbx", "collada", "ply", "glb", "stl"],
)
def test_models_come_in_metres_with_y_up(load, name, data, bounds):
    assert np.allclose(load(name, data).bounds, bounds, atol=1e-6)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.obj", b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n"),
        ("a.obj", b"This is not a model, but a few words in a file."),
        ("a.ply", files.TEXT_PLY.replace(b"3 0 2 3", b"3 0 2 99")),
        ("a.ply", files.TEXT_PLY[:-8]),
        ("a.ply", files.TEXT_PLY[:60]),
        ("a.ply", assets.encode_ply(assets.primitive("cube"))[:-20]),
        ("a.fbx", files.FBX[:300]),
        ("a.glb", b""),
    ],
    ids=range(8),
)
def test_a_broken_file_is_named(load, name, data):
    with pytest.raises(Error, match=f"bad-mesh.*{name}"):
        load(name, data)


@pytest.mark.parametrize("byte", b"\n\r\f\0 ")
def test_binary_ply_may_start_with_any_byte(load, byte):
    positions = POSITIONS + 1
    positions.view(np.uint8)[0, 0] = byte
    mesh = assets.Mesh("", (assets.Submesh({"POSITION0": positions}, np.uint32(INDICES)),))
    (part,) = load("a.ply", assets.encode_ply(mesh)).submeshes
    assert np.array_equal(corners(part), positions[INDICES])


def test_utf16_is_named_as_the_cause(load):
    with pytest.raises(Error, match="saved as UTF-16"):
        load("a.obj", files.OBJ.decode().encode("utf-16"))


def test_a_crash_or_a_hang_of_the_library_is_an_error(load, monkeypatch):
    def hang(command, timeout, **_):
        raise subprocess.TimeoutExpired(command, timeout)

    monkeypatch.setattr(subprocess, "run", lambda c, **_: subprocess.CompletedProcess(c, -11))
    with pytest.raises(Error, match=r"a\.glb': it is damaged"):
        load("a.glb", b"crash")
    monkeypatch.setattr(subprocess, "run", hang)
    with pytest.raises(Error, match=r"b\.glb.*limit-exceeded"):
        load("b.glb", b"hang")


def test_another_format_is_unsupported(load):
    with pytest.raises(Error, match=r"unsupported.*\.blend"):
        load("a.blend", b"BLENDER")
