"""Image effects, and the picture that they start from."""

import numpy as np
import pytest

from shaderun import assets
from shaderun.diagnostics import Error
from tests.support.unity_scenes import (
    assert_color,
    centre,
    flat,
    material,
    picture,
    program_pass,
    showing,
)

PHOTO = np.random.default_rng(0).integers(0, 256, (9, 9, 4), np.uint8)


def effect(color, declarations="", commands=""):
    declarations += " sampler2D _MainTex; float4 _MainTex_TexelSize;"
    return showing(color, declarations, '_MainTex ("", 2D) = "" {}', commands)


def test_effects_run_in_order_on_an_upright_picture():
    shift = effect("tex2D(_MainTex, i.uv.xy + float2(0, _MainTex_TexelSize.y))")
    chain = [shift, effect("1 - tex2D(_MainTex, i.uv.xy)")]
    drawn = picture(input=assets.as_picture(PHOTO), effects=chain)
    assert_color(drawn, 1 - np.concatenate([PHOTO[:1], PHOTO[:-1]]) / 255)


@pytest.mark.parametrize("color_space", ["gamma", "linear"])
def test_an_input_alone_is_shown_unchanged(color_space):
    assert_color(picture(input=assets.as_picture(PHOTO), color_space=color_space), PHOTO / 255, 0)


def test_an_effect_that_blends_goes_over_its_source():
    tint = effect("0.5", commands="Blend DstColor Zero")
    assert_color(picture(input=assets.as_picture(PHOTO), effects=[tint]), PHOTO / 255 / 2)


@pytest.mark.parametrize(("hdr", "expected"), [(False, 0.25), (True, 0.75)])
def test_a_float_target_keeps_values_above_one_for_effects(hdr, expected):
    dim = effect("tex2D(_MainTex, i.uv.xy) / 4")
    assert_color(centre(flat((3, 3, 3, 3)), hdr=hdr, effects=[dim]), [expected])


def test_one_pass_of_an_effect_can_be_chosen():
    made = material(program_pass("0.2", 'Name "Dim"') + program_pass("0.6"))
    assert_color(centre(effects=[made]), [0.6])
    made["pass"] = "dim"
    assert_color(centre(effects=[made]), [0.2])
    with pytest.raises(Error, match="one of all, Dim, 1"):
        made["pass"] = 2


def test_an_effect_in_clip_space_covers_the_screen():
    vertex = "o.pos = v.vertex; o.uv = v.vertex * float4(0.5, -0.5, 0, 0) + 0.5; o.screen = 0;"
    made = showing("tex2D(_MainTex, i.uv.xy)", "sampler2D _MainTex;", "", "Cull Off", vertex)
    assert_color(picture(input=assets.as_picture(PHOTO), effects=[made]), PHOTO / 255)
