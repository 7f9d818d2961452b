import numpy as np
import pytest

import shaderun
from shaderun.scene import Camera, Light
from shaderun.unity.forward.pipeline import BUILT_IN
from tests.support import lighting_models as models
from tests.support.unity_scenes import assert_color, centre, picture, scene_of, sun, with_values

TEXEL, TINT = np.array([0.8, 0.6, 0.4, 0.6]), np.array([0.5, 1, 0.75, 0.5])
LIGHT, AMBIENT, BEHIND = np.array([[0.7, 0.6, 0.5], [0.1, 0.15, 0.2], [0.2, 0.4, 0.6]])
COLOR, ALPHA = (TEXEL * TINT)[:3], TEXEL[3] * TINT[3]
MATTE = COLOR * (0.9 * LIGHT + AMBIENT)
SMOKE = TEXEL[:3] * ((0.9 * LIGHT + AMBIENT) / 2 + (0.1, 0, 0))
GLOSSY = models.blinn_phong(COLOR, 0.5 * TEXEL[3], 0.078125, LIGHT, AMBIENT, 0.9)


def plain(*color):
    return np.array([[color]], np.float32)


def shown(name, **values):
    made = with_values(shaderun.load(f"builtin:{name}"), **values)
    for slot, value in {"_MainTex": plain(*TEXEL), "_Color": TINT, "_TintColor": TINT / 2}.items():
        if slot in made.parameters:
            made[slot] = value
    return centre(made, sun(tuple(LIGHT), 0.9), ambient=tuple(AMBIENT), background=tuple(BEHIND))


def over(color, alpha):
    return color * alpha + BEHIND * (1 - alpha)


@pytest.mark.parametrize("name", sorted(BUILT_IN.shaders))
def test_every_shader_compiles_to_a_draw_without_a_warning(name):
    made = shaderun.load(f"builtin:{name}")
    frame = scene_of(made, sun()).frame()
    assert frame.steps[-1].draws
    assert not made.warnings


@pytest.mark.parametrize(
    ("name", "values", "expected"),
    [
        ("Diffuse", {}, MATTE),
        ("Specular", {}, GLOSSY),
        ("VertexLit", {"_SpecColor": (0, 0, 0, 0)}, MATTE),
        ("Transparent/Diffuse", {}, over(MATTE, ALPHA)),
        ("Transparent/Cutout/Diffuse", {"_Cutoff": ALPHA - 0.01}, MATTE),
        ("Transparent/Cutout/Diffuse", {"_Cutoff": ALPHA + 0.01}, BEHIND),
        ("Self-Illumin/Diffuse", {"_Illum": plain(0, 0, 0, 0.25)}, MATTE + COLOR / 4),
        ("Reflective/Diffuse", {"_Cube": plain(0.5, 0, 0, 1)}, MATTE + np.array([0.3, 0, 0])),
        ("Bumped Diffuse", {"_BumpMap": plain(0.8, 0.5, 1, 1)}, COLOR * (0.72 * LIGHT + AMBIENT)),
        ("Mobile/Diffuse", {}, MATTE / TINT[:3]),
        ("Nature/SpeedTree", {}, MATTE),
        ("Unlit/Color", {}, TINT[:3]),
        ("Unlit/Transparent", {}, over(TEXEL[:3], TEXEL[3])),
        ("Particles/Additive", {}, BEHIND + COLOR * ALPHA),
        ("Particles/Multiply", {}, BEHIND * (1 - TEXEL[3] * (1 - TEXEL[:3]))),
        ("Particles/Standard Unlit", {}, COLOR),
        ("Particles/VertexLit Blended", {"_EmisColor": (0.1, 0, 0, 0)}, over(SMOKE, TEXEL[3])),
        ("GUI/Text Shader", {}, over(TINT[:3], ALPHA)),
        ("Transparent/Cutout/Soft Edge Unlit", {"_Cutoff": ALPHA - 0.01}, COLOR),
        ("Transparent/Cutout/Soft Edge Unlit", {"_Cutoff": ALPHA + 0.01}, over(COLOR, ALPHA)),
        ("UI/Default Font", {}, over(COLOR, ALPHA)),
        ("Sprites/Default", {}, over(COLOR, ALPHA)),
        ("UI/Default", {}, over(COLOR, ALPHA)),
    ],
)
def test_colours(name, values, expected):
    assert_color(shown(name, **values), expected)


@pytest.mark.parametrize(
    ("name", "values", "given"),
    [
        ("Standard", {"_Metallic": 0.25}, models.from_metal(COLOR, 0.25, gamma=True)),
        (
            "Standard",
            {"_MetallicGlossMap": plain(0.75, 0, 0, 1), "_GlossMapScale": 0.5},
            models.from_metal(COLOR, 0.75, gamma=True),
        ),
        (
            "Autodesk Interactive",
            {"_Metallic": 0.25, "_Glossiness": 0.9, "_SpecGlossMap": plain(0.5, 0, 0, 1)},
            models.from_metal(COLOR, 0.25, gamma=True),
        ),
        ("Standard (Specular setup)", {}, models.from_specular(COLOR, (0.2, 0.2, 0.2))),
    ],
)
def test_standard(name, values, given):
    expected = models.standard(given, 0.5, LIGHT, AMBIENT, True, 0.9)
    assert_color(shown(name, **values), expected)


def test_light_from_behind_shines_through_leaves_by_their_translucency_map():
    made = with_values(
        shaderun.load("builtin:Nature/Tree Creator Leaves"),
        _TranslucencyColor=(1, 0.5, 0, 1),
        _TranslucencyMap=plain(0.25, 1, 1, 1),
    )
    behind = Light(direction=(0, 0.6, -0.8))
    assert_color(centre(made, behind, ambient=(0, 0, 0)), 2 * 0.25 * 0.8 * np.array([1, 0.5, 0]))


@pytest.mark.parametrize(("ahead", "u"), [((1, 0, 0), 0.5), ((0, 0, 1), 0.25), ((0, 0, -1), 0.75)])
def test_a_panoramic_sky_has_plus_x_in_its_middle(ahead, u):
    ramp = np.tile((np.arange(64, dtype=np.float32) + 0.5) / 64, (32, 1))
    sky = with_values(shaderun.load("builtin:Skybox/Panoramic"), _MainTex=ramp)
    assert_color(centre(skybox=sky, camera=Camera((0, 0, 0), ahead, fov=10)), (u, u, u))


def test_the_procedural_sky_is_blue_above_grey_ground_with_a_sun_where_the_light_is():
    sky = shaderun.load("builtin:Skybox/Procedural")
    light = Light(direction=(0, -8 / 9, -1))
    pixels = picture(light, skybox=sky, camera=Camera((0, 0, 0), (0, 0, 1), fov=90))[..., :3]
    assert_color(pixels[0, 4], (1, 1, 1))
    assert (np.diff(pixels[1, 0]) > 0.05).all()
    assert np.ptp(pixels[8, 4]) < 0.08
