"""Fixed-function passes."""

import numpy as np
import pytest

from shaderun.scene import Fog
from tests.support.unity_scenes import assert_color, centre, material, sun

TEXEL, COLOR = np.array([0.2, 0.4, 0.8, 0.6]), np.array([0.5, 0.25, 0.1, 0.8])


def fixed(commands):
    properties = '_MainTex ("", 2D) = "" {} _Color ("", Color) = (0.5, 0.25, 0.1, 0.8)'
    return material(f"Pass {{ {commands} }}", properties, _MainTex=TEXEL[None, None])


@pytest.mark.parametrize(
    ("stage", "expected"),
    [
        ("", TEXEL * COLOR),
        ("combine texture * primary double, one - texture", [*(2 * TEXEL * COLOR)[:3], 0.4]),
        (
            "constantColor (0, 0, 0, 0.25) combine texture lerp(constant) previous",
            TEXEL / 4 + COLOR * 0.75,
        ),
        ("constantColor [_Color] combine texture * texture alpha + constant", TEXEL * 0.6 + COLOR),
    ],
)
def test_texture_stages(stage, expected):
    assert_color(centre(fixed(f"Color [_Color] SetTexture [_MainTex] {{ {stage} }}")), expected)


def test_lighting_is_at_half_strength():
    made = fixed("Lighting On Material { Diffuse [_Color] Ambient (1,1,1) Emission (0, 0, 0.5) }")
    expected = (COLOR[:3] * 0.8 + 0.2) / 2 + (0, 0, 0.5)
    assert_color(centre(made, sun(facing=0.8), ambient=(0.2, 0.2, 0.2)), [*expected, 0.8])


@pytest.mark.parametrize(("reference", "expected"), [(0.7, COLOR), (0.9, [0, 0, 0])])
def test_alpha_test(reference, expected):
    assert_color(centre(fixed(f"Color [_Color] AlphaTest Greater {reference}")), expected)


@pytest.mark.parametrize(("block", "fog"), [("", 1), ("Color (0, 0, 0)", 0), ("Mode Off", COLOR)])
def test_fog(block, fog):
    made = fixed(f"Color [_Color] Fog {{ {block} }}")
    assert_color(centre(made, fog=Fog("linear", (1, 1, 1), 0, 8)), (COLOR * 0.75 + fog / 4)[:3])
