"""Ogre's binary and XML meshes."""

import struct

import numpy as np
import pytest

from shaderun import assets
from shaderun.assets.meshes.ogre_binary import read_binary
from shaderun.assets.meshes.ogre_xml import read_xml
from shaderun.diagnostics import Error
from tests.support.asset_files import COLORS, INDICES, POSITIONS, UVS, ogre_mesh, ogre_xml


def submeshes(data, name="a.mesh"):
    return (read_xml if name.lower().endswith(".xml") else read_binary)(name, data)


def assert_is_the_rectangle(part):
    assert part.indices.tolist() == INDICES
    assert np.array_equal(part.attributes["POSITION0"], POSITIONS)
    assert np.array_equal(part.attributes["TEXCOORD0"], UVS)
    assert np.allclose(part.attributes["COLOR0"], COLORS / 255)


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("version", ["1.30", "1.40", "1.41", "1.8", "1.100"])
@pytest.mark.parametrize("shared", [False, True])
def test_versions_and_byte_orders(order, version, shared):
    first, second = submeshes(ogre_mesh(order, version, shared=shared))
    assert (first.material, second.material) == ("Stone", "Wood/Old")
    assert (first.attributes is second.attributes) == shared
    assert_is_the_rectangle(first)
    assert_is_the_rectangle(second)


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize(
    ("number", "stored", "expected"),
    [
        (6, np.int16([-3, 4]), [-3, 4]),
        (11, np.uint32([0xFF663300]), [0, 0.2, 0.4, 1]),
        (13, np.float64([1.5, 2]), [1.5, 2]),
        (30, np.uint8([0, 51, 102, 255]), [0, 0.2, 0.4, 1]),
        (31, np.int16([-32768, 32767]), [-1, 1]),
        (35, np.uint32([511 | 513 << 10 | 3 << 30]), [1, -1, 0, -1]),
        (37, np.float16([0.5, -2]), [0.5, -2]),
    ],
)
def test_element_types(order, number, stored, expected):
    part, _ = submeshes(ogre_mesh(order, extra=(number, np.tile(stored, (4, 1)))))
    assert np.allclose(part.attributes["TEXCOORD1"], [expected] * 4)


@pytest.mark.parametrize(
    ("operation", "topology", "indices"),
    [
        (1, "points", [0, 1, 2, 3]),
        (2, "lines", [0, 1, 2, 3]),
        (3, "lines", [0, 1, 1, 2, 2, 3]),
        (4, "triangles", [0, 1, 2]),
        (5, "triangles", [0, 1, 2, 1, 3, 2]),
        (6, "triangles", [0, 1, 2, 0, 2, 3]),
    ],
)
def test_operations_on_vertices_without_indices(operation, topology, indices):
    part, _ = submeshes(ogre_mesh(indices=[], operation=operation))
    assert (part.topology, part.indices.tolist()) == (topology, indices)


def test_a_wrong_chunk_size_does_not_matter():
    data = bytearray(ogre_mesh())
    struct.pack_into("<I", data, data.index(b"\n") + 3, 10 * len(data))
    assert len(submeshes(bytes(data))) == 2


@pytest.mark.filterwarnings("error")
def test_a_signalling_nan_causes_no_warning():
    data = ogre_mesh().replace(struct.pack("<2f", 2, 1), struct.pack("<If", 0x7FA00000, 1))
    mesh = assets.mirrored(assets.Mesh("a", submeshes(data), "top"))
    assert mesh.bounds.tolist() == [[-2, 0, 0], [0, 1, 0]]


def test_every_cut_is_an_error():
    data = ogre_mesh()
    for length in range(len(data)):
        with pytest.raises(Error, match=r"bad-mesh.*a\.mesh"):
            submeshes(data[:length])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (ogre_mesh(version="2.1 R2"), "unsupported(?s:.*)OgreMeshTool -v1"),
        (ogre_mesh(version="1.20"), "OgreMeshUpgrader"),
        (ogre_mesh(indices=[0, 1, 4]), "uses vertex 4, and there are only 4"),
    ],
)
def test_refusals(data, message):
    with pytest.raises(Error, match=message):
        submeshes(data)


def test_xml_with_two_buffers():
    saved = b"\xef\xbb\xbf" + ogre_xml().replace(b"<mesh>", "<!-- 벽 --><mesh>".encode("cp949"))
    (part,) = submeshes(saved, "a.MESH.XML")
    assert_is_the_rectangle(part)
    assert part.attributes["TANGENT0"].tolist() == [[1, 0, 0, -1]] * 4
    assert part.attributes["TEXCOORD1"].tolist() == [[1, 2, 3]] * 4


def test_texture_aliases():
    textures = b'<textures><texture alias="alias" name="brick.png"/></textures></submesh>'
    xml = submeshes(ogre_xml().replace(b"</submesh>", textures), "a.mesh.xml")
    found = [each.texture_aliases for each in (*submeshes(ogre_mesh()), *xml)]
    assert found == [(("alias", "brick.png"),)] * 3


def test_xml_fan():
    (part,) = submeshes(ogre_xml('<face v1="0" v2="1" v3="2"/><face v1="3"/>', "fan"), "a.xml")
    assert_is_the_rectangle(part)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (ogre_xml()[:-20], "line 8"),
        (ogre_xml('<face v1="0" v2="1"/>'), "has no 'v3'"),
        (ogre_xml('<face v1="0" v2="1" v3="-1"/>'), "uses vertex -1"),
        (b"<skeleton/>", "<skeleton>"),
    ],
)
def test_xml_refusals(data, message):
    with pytest.raises(Error, match=message):
        submeshes(data, "a.mesh.xml")
