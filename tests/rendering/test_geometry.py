"""The attributes that a mesh is given, by an engine's conventions."""

import gc
import weakref

import numpy as np
import pytest

from shaderun.assets import Mesh, Submesh
from shaderun.rendering.geometry import GeometryCache, MeshConventions, edges_or_corners

PLAIN = MeshConventions(left_handed=False, uv_origin="bottom", fallbacks={})


def triangle(**more):
    """It faces +Z, with u along X and v along Y."""
    arrays = {"POSITION0": [(0, 0, 0), (2, 0, 0), (0, 2, 0)], "TEXCOORD0": [(0, 0), (1, 0), (0, 1)]}
    attributes = {name: np.array(each, np.float32) for name, each in (arrays | more).items()}
    return Mesh("triangle", (Submesh(attributes, np.arange(3, dtype=np.uint32)),), "bottom")


def geometry(mesh, *wanted, flat=False, **conventions):
    return GeometryCache(PLAIN._replace(**conventions)).of(mesh, 0, frozenset(wanted), flat)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("COLOR0", (1, 1, 1, 1)),
        ("NORMAL0", (0, 0, 1)),
        ("TANGENT0", (1, 0, 0, 1)),
        ("BINORMAL0", (0, 1, 0)),
    ],
)
def test_what_is_missing_is_made_only_if_it_is_read(name, expected):
    made = geometry(triangle(), name, computes_binormals=True)
    np.testing.assert_allclose(made.attributes[name], [expected] * 3)
    assert name not in geometry(triangle(), computes_binormals=True).attributes


def test_a_meshs_own_colours_are_kept_under_any_name():
    colors = [(1, 0, 0, 1)] * 3
    made = geometry(triangle(COLOR0=colors), "COLOR0", "ATTR3", fallbacks={"ATTR3": "COLOR0"})
    for name in ("COLOR0", "ATTR3"):
        np.testing.assert_array_equal(made.attributes[name], colors)


def test_fallbacks_lead_to_the_first_that_the_mesh_has():
    fallbacks = {f"TEXCOORD{index + 1}": f"TEXCOORD{index}" for index in range(3)}
    made = geometry(triangle(TEXCOORD1=[(5, 6)] * 3), "TEXCOORD3", fallbacks=fallbacks)
    np.testing.assert_array_equal(made.attributes["TEXCOORD3"], [(5, 6)] * 3)


def test_a_constant_replaces_the_meshs_own_values():
    mesh = triangle(BLENDWEIGHT0=[(0.5, 0.5)] * 3)
    made = geometry(mesh, "BLENDWEIGHT0", constants={"BLENDWEIGHT0": (1, 0)})
    np.testing.assert_array_equal(made.attributes["BLENDWEIGHT0"], [(1, 0)] * 3)


def test_the_engines_axes_and_uv_origin():
    made = geometry(triangle(), left_handed=True, uv_origin="top")
    assert made.attributes["POSITION0"][:, 0].tolist() == [0, -2, 0]
    assert made.attributes["TEXCOORD0"][:, 1].tolist() == [1, 1, 0]


def test_flat_shading_starts_from_the_last_vertex():
    assert geometry(triangle(), flat=True).indices.tolist() == [2, 0, 1]


def test_a_geometry_is_shared_and_dies_with_its_mesh():
    cache, mesh = GeometryCache(PLAIN), triangle()
    first = cache.of(mesh, 0, frozenset(["POSITION0"]))
    assert cache.of(mesh, 0, frozenset(["POSITION0", "TEXCOORD0"])) is first
    alive = weakref.ref(first)
    del mesh, first
    gc.collect()
    assert alive() is None


@pytest.mark.parametrize(("z", "sign", "is_kept"), [(1, 1, True), (-1, 1, False), (-1, -1, True)])
def test_a_wireframe_is_culled_by_the_facing_of_its_triangles(z, sign, is_kept):
    lines = edges_or_corners(geometry(triangle()), "wireframe", np.array([0, 0, z, 1.0]), sign)
    assert lines.topology == "lines"
    assert lines.indices.tolist() == ([0, 1, 1, 2, 2, 0] if is_kept else [])
