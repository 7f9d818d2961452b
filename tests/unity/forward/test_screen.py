"""What reads or covers the whole screen: GrabPass, depth textures, skies and image effects."""

import numpy as np
import pytest

import shaderun
from shaderun import assets
from shaderun.diagnostics import Error
from shaderun.scene import Camera
from tests.support.unity_scenes import (
    assert_color,
    centre,
    flat,
    material,
    picture,
    program_pass,
    quad,
    showing,
    to_linear,
    to_srgb,
    with_values,
)

PHOTO = np.random.default_rng(0).integers(0, 256, (9, 9, 4), np.uint8)
PERSPECTIVE = Camera((0, 0, -2), fov=20, near=1, far=5)


def effect(color, declarations="", commands=""):
    declarations += " sampler2D _MainTex; float4 _MainTex_TexelSize;"
    return showing(color, declarations, '_MainTex ("", 2D) = "" {}', commands)


def solid(z, **placement):
    made = flat((1, 1, 1, 1), tags='"RenderType" = "Opaque"', rest='Fallback "VertexLit"')
    return quad(made, z, **placement)


def glass(name):
    texture = name or "_GrabTexture"
    body = program_pass(
        f"tex2Dproj({texture}, i.screen) / 2",
        declarations=f"sampler2D {texture};",
        vertex="o.screen = ComputeGrabScreenPos(o.pos);",
    )
    return material(f'Tags {{ "Queue" = "Transparent" }} GrabPass {{ "{name}" }} {body}')


@pytest.mark.parametrize("samples", [1, 4])
@pytest.mark.parametrize(("name", "share"), [("", 1 / 4), ("_Behind", 1 / 2)])
def test_a_named_grab_happens_once_and_an_unnamed_one_for_each_object(name, share, samples):
    behind = showing("float4(i.uv.xy, 1, 1)")
    drawn = picture(glass(name), glass(name), quad(behind, 1), samples=samples)
    assert_color(drawn, picture(behind) * share)


def test_the_depth_texture_holds_the_opaque_casters():
    probe = effect(
        "Linear01Depth(SAMPLE_DEPTH_TEXTURE(_CameraDepthTexture, i.uv.xy))",
        "sampler2D _CameraDepthTexture;",
    )
    contents = solid(1, position=(0, 0.5, 1)), flat((1, 1, 1, 1))
    assert_color(picture(*contents, camera=PERSPECTIVE, effects=[probe])[[1, 7], 4, 0], (3 / 5, 1))


def test_the_depth_normals_texture():
    declarations = """sampler2D _CameraDepthNormalsTexture;
        float4 decoded(float2 uv)
        {
            float4 c;
            DecodeDepthNormal(tex2D(_CameraDepthNormalsTexture, uv), c.a, c.rgb);
            return c;
        }"""
    probe = effect("decoded(i.uv.xy)", declarations)
    drawn = centre(solid(1, rotation=(30, 0, 0)), camera=PERSPECTIVE, effects=[probe])
    assert_color(drawn, (0, 0.5, np.sqrt(0.75), 3 / 5), 4)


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


@pytest.mark.parametrize("hdr", [False, True])
def test_linear_projects_blend_in_linear(hdr):
    made = flat((0.2, 0.2, 0.2, 1), "Blend One One")
    drawn = centre(made, background=(0.5, 0.5, 0.5), color_space="linear", hdr=hdr)
    assert_color(drawn, [to_srgb(to_linear(0.5) + 0.2)])


def test_a_skybox_is_given_directions_and_stays_behind_everything():
    sky = showing(
        "float4(normalize(i.world - _WorldSpaceCameraPos) / 2 + 0.5, 1)", commands="ZWrite Off"
    )
    camera = Camera((5, 0, 0), (5, 3, 4))
    assert_color(centre(camera=camera, skybox=sky), (0.5, 0.8, 0.9))
    distant = quad(flat((1, 0, 0, 1)), 990, scale=(500, 500, 1))
    assert_color(centre(distant, camera=Camera((0, 0, -1)), skybox=sky), (1, 0, 0))


@pytest.mark.parametrize(("name", "ahead"), [("_FrontTex", (0, 0, 1)), ("_LeftTex", (1, 0, 0))])
def test_each_side_of_a_six_sided_sky_is_upright(name, ahead):
    sky = with_values(shaderun.load("builtin:Skybox/6 Sided"), **{name: PHOTO})
    assert_color(
        picture(camera=Camera((0, 0, 0), ahead, fov=90), skybox=sky), PHOTO[..., :3] / 255, 2
    )


@pytest.mark.parametrize("color_space", ["gamma", "linear"])
def test_a_panorama_is_the_backdrop(tmp_path, color_space):
    path = tmp_path / "panorama.png"
    path.write_bytes(assets.encode_png(np.full((8, 16, 3), (51, 102, 153), np.uint8)))
    assert_color(picture(environment=path, color_space=color_space), (0.2, 0.4, 0.6))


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
