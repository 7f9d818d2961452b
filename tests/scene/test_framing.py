import pytest

import shaderun
from tests.support.workspace import covered

pytestmark = pytest.mark.usefixtures("workspace")


@pytest.mark.parametrize("size", [(64, 64), (96, 32), (32, 96)])
@pytest.mark.parametrize("material", [("Flat.shader",), ("Two.material", "Set/Green")])
@pytest.mark.parametrize("mesh", ["sphere", "quad", "plane", "capsule"])
def test_the_camera_frames_the_objects(size, material, mesh):
    scene = shaderun.Scene(size=size)
    scene.add(mesh, shaderun.load(*material), position=(300, -40, 7), scale=25)
    mask = covered(scene)
    assert mask.sum() > 0.15 * min(size) ** 2
    assert mask[1:-1, 1:-1].sum() == mask.sum()


def test_framing_follows_a_mesh_that_unity_mirrors(workspace):
    (workspace / "far.obj").write_text("v 9 0 0\nv 10 0 0\nv 9 1 0\nf 1 2 3\n")
    scene = shaderun.Scene(size=(32, 32))
    scene.add("far.obj", "Flat.shader")
    assert scene.view().look_at == pytest.approx((-9.5, 0.5, 0))
    assert covered(scene).mean() > 0.1
