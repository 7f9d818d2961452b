"""The runner, on a package whose preview is worked out by formula."""

import numpy as np
import pytest

from conformance.unity_previews.comparison import Preview
from conformance.unity_previews.packages import SIZE, unpack
from conformance.unity_previews.record import read_record
from conformance.unity_previews.stage import Setting, Stage
from shaderun import assets
from tests.support.archives import packed
from tests.support.unity_scenes import showing

UNLIT_COLOR = b"""%YAML 1.1
--- !u!21 &2100000
Material:
  m_Name: Orange
  m_Shader: {fileID: 10755, guid: 0000000000000000f000000000000000, type: 0}
  m_SavedProperties:
    m_Colors:
    - _Color: {r: 1, g: 0.6, b: 0.2, a: 1}
"""


def disc():
    """A sphere of radius 0.6, seen from 5 away with a field of view of 15 degrees."""
    radius = SIZE / 2 * np.tan(np.arcsin(0.6 / 5)) / np.tan(np.radians(7.5))
    y, x = np.mgrid[:SIZE, :SIZE] + 0.5 - SIZE / 2
    return np.where(np.hypot(x, y)[..., None] < radius, (255, 153, 51), 82).astype(np.uint8)


@pytest.fixture
def package(tmp_path):
    members = {
        "0a/pathname": b"Assets/Orange.mat\n00",
        "0a/asset": UNLIT_COLOR,
        "0a/preview.png": assets.encode_png(disc()),
        "0b/pathname": b"../outside.txt",
        "0b/asset": b"",
    }
    (tmp_path / "a.unitypackage").write_bytes(packed(members))
    return tmp_path / "a.unitypackage"


@pytest.mark.parametrize("size", [160, 256])
def test_an_unlit_material_fills_the_editors_sphere(package, tmp_path, size):
    project = tmp_path / "project"
    (preview,) = (Preview(project, *each) for each in unpack(package, project).items())
    _, ours, difference = preview.compare(Stage(tmp_path / "stage"), Setting(size=size))
    assert difference == 0
    assert np.abs(ours - preview.unity).mean() < 1  # The outline too.
    assert not (tmp_path / "outside.txt").exists()


@pytest.mark.parametrize(("reordered", "right"), [(False, 255), (True, 0)])
def test_the_order_of_the_triangles_decides_which_side_is_on_top(tmp_path, reordered, right):
    is_near = showing("i.world.z < 0", commands="Cull Off ZWrite Off")
    ours = Stage(tmp_path).draw(is_near, "sphere", np.zeros(3), Setting(reordered=reordered))
    assert ours[SIZE // 2, [SIZE // 3, -SIZE // 3], 0].tolist() == [255, right]


def test_each_reason_to_leave_a_preview_out_is_of_a_known_kind():
    reasons = [reason for entry in read_record().values() for reason in entry.left_out.values()]
    kinds = {reason.partition(":")[0] for reason in reasons}
    assert kinds == {"another platform", "stale"}
