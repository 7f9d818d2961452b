import numpy as np
import pytest

from tests.support.unity_scenes import assert_color, centre, picture, showing

CROSS_FADE = """
    #pragma multi_compile LOD_FADE_CROSSFADE
    float4 Faded(float2 pixel, float fade)
    {
        unity_LODFade.x = fade;
        UNITY_APPLY_DITHER_CROSSFADE(pixel);
        return 1;
    }"""


def test_an_object_is_not_on_its_way_to_another_level():
    """Unity's SpeedTree shader always moves its vertices to the next level by this share."""
    assert_color(centre(showing("0.5 + unity_LODFade / 2")), (0.5,) * 4)


@pytest.mark.parametrize("fade", [0.25, 0.5, 0.75])
def test_two_levels_share_the_pixels_by_their_fade(fade):
    fading, rising = (
        picture(showing(f"Faded(i.pos.xy, {x})", CROSS_FADE), background=(0, 0, 0))[:4, :4, 0]
        for x in (fade, -fade)
    )
    assert fading.mean() == fade
    np.testing.assert_array_equal(rising, 1 - fading)
