"""The built-in meshes, as Unity sees them after import."""

import math
from dataclasses import replace

import numpy as np
import pytest

from shaderun import assets
from shaderun.assets.meshes.transform import half_turned
from shaderun.diagnostics import Error
from tests.support.asset_files import corners


@pytest.mark.parametrize(
    ("name", "size", "volume"),
    [
        ("cube", (1, 1, 1), 1),
        ("sphere", (1, 1, 1), math.pi / 6),
        ("cylinder", (1, 2, 1), math.pi / 2),
        ("capsule", (1, 2, 1), math.pi / 4 + math.pi / 6),
        ("quad", (1, 1, 0), 0),
        ("plane", (10, 0, 10), 0),
    ],
)
def test_size_and_enclosed_volume(name, size, volume):
    mesh = assets.primitive(name)
    assert np.array_equal(mesh.bounds, np.outer([-0.5, 0.5], size))
    triangles = corners(mesh.submeshes[0]).reshape(-1, 3, 3)
    assert np.linalg.det(triangles).sum() / 6 == pytest.approx(volume, rel=0.01)


@pytest.mark.parametrize("name", assets.PRIMITIVES)
@pytest.mark.parametrize("convert", [lambda mesh: mesh, assets.mirrored, half_turned])
def test_normals_and_tangents_are_those_of_the_surface(name, convert):
    mesh = convert(assets.primitive(name))
    (part,) = mesh.submeshes
    bare = replace(part, attributes={k: part.attributes[k] for k in ("POSITION0", "TEXCOORD0")})
    (derived,) = assets.with_tangents(replace(mesh, submeshes=(bare,))).submeshes
    for semantic in ("NORMAL0", "TANGENT0"):
        assert np.allclose(corners(derived, semantic), corners(part, semantic), atol=0.06)


@pytest.mark.parametrize(("convert", "facing"), [(assets.mirrored, -1), (half_turned, 1)])
def test_each_engine_s_quad_has_u_along_x_and_v_along_y(convert, facing):
    attributes = convert(assets.primitive("quad")).submeshes[0].attributes
    assert np.array_equal(attributes["TEXCOORD0"], attributes["POSITION0"][:, :2] + 0.5)
    assert attributes["NORMAL0"].tolist() == [[0, 0, facing]] * 4
    assert attributes["TANGENT0"].tolist() == [[1, 0, 0, facing]] * 4


def test_the_front_of_the_painted_mesh_shows_every_mix_of_masks():
    attributes = assets.primitive("painted").submeshes[0].attributes
    masks = attributes["COLOR0"][attributes["NORMAL0"][:, 2] < -0.3] > 0.5
    assert len(np.unique(masks[:, :3], axis=0)) == 8
    assert 0.5 < masks[:, 3].mean() < 0.9


def test_a_misspelt_name():
    with pytest.raises(Error, match="did you mean 'sphere'"):
        assets.primitive("shpere")
