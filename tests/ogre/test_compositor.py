"""Compositors, from their scripts to their pictures."""

import json
from pathlib import Path

import numpy as np
import pytest

import shaderun
from shaderun import ogre
from shaderun.diagnostics import Error
from shaderun.scene import Object
from tests.support.ogre_scenes import (
    QUAD,
    SIZE,
    assert_color,
    check,
    codes,
    draw,
    png,
    scene_of,
    write,
)

COLOR = np.array([0.2, 0.4, 0.8, 0.6])
SCREEN = "target_width target_height"
PROGRAMS = """
    sampler2D first : register(s0), second : register(s1);
    float4 invert(float2 uv : TEXCOORD0) : COLOR { return 1 - tex2D(first, uv); }
    float4 scale(float2 uv : TEXCOORD0, uniform float by) : COLOR { return by * tex2D(first, uv); }
    float4 alpha(float2 uv : TEXCOORD0) : COLOR { return tex2D(first, uv).a; }
    float4 sizes(uniform float4 viewport, uniform float4 size) : COLOR
    { return float4(viewport.xy, size.xy) / 255; }
    void split(out float4 a : COLOR0, out float4 b : COLOR1) { a = 0.25; b = 0.75; }
    float4 normal(float3 normal : TEXCOORD0) : COLOR { return (normal / 42 + 0.5).xyzz; }
    float4 corner(float4 at : POSITION, inout float3 normal : NORMAL, out float3 n : TEXCOORD0)
        : POSITION { n = normal; return at; }"""
DEFAULTS = {
    "scale": "param_named by float 0.5",
    "sizes": "param_named_auto viewport viewport_size; param_named_auto size texture_size 0",
}
MATERIALS = "".join(
    f"""fragment_program {name}Program cg {{ source a.cg; entry_point {name}; }}
    material {name} {{ technique {{ pass {{ depth_check off; lighting off;
        {"vertex_program_ref corner {}" * (name == "normal")}
        fragment_program_ref {name}Program {{ {DEFAULTS.get(name, "")}; }}
        texture_unit {{ filtering none; }} }} }} }};"""
    for name in ("invert", "scale", "alpha", "sizes", "split", "normal")
)
MATERIALS += """
    vertex_program corner cg { source a.cg; entry_point corner; }
    material Flat
    {
        technique { pass { diffuse 0 0 0 0.6; emissive 0.2 0.4 0.8; } }
        technique { scheme Split; pass { fragment_program_ref splitProgram {} } }
    }
    material Glow { technique { pass { scene_blend add; depth_write off; emissive 0.5 0 0; } } }
    material Shared { technique { pass { lighting off;
        texture_unit { content_type compositor Keep kept; } } } }"""
SCENE = f"texture scene {SCREEN} PF_BYTE_RGBA; target scene {{ input previous; }};"


def quad(material, source="scene", more=""):
    return f"pass render_quad {{ material {material}; input 0 {source}; {more}; }};"


def output(*passes):
    return f"target_output {{ {''.join(passes)} }};"


@pytest.fixture
def resources(tmp_path):
    """Takes the body of each compositor's technique, by the compositor's name."""

    def make(**bodies):
        blocks = (f"compositor {x} {{ technique {{ {body} }} }};" for x, body in bodies.items())
        script = "".join(blocks).replace(";", "\n")
        write(tmp_path, {"a.cg": PROGRAMS, "a.material": MATERIALS, "a.compositor": script})
        return ogre.Resources(tmp_path)

    return make


@pytest.fixture
def through(resources):
    """The picture of a flat quad, and of a glowing one behind it, through these compositors."""

    def picture(**bodies):
        found = resources(**bodies)
        behind = Object(QUAD, found.material("Glow"), position=(0, 0, -1))
        objects = [Object(QUAD, found.material("Flat")), behind]
        return draw(objects, effects=list(map(found.compositor, bodies)), alpha=True)

    return picture


def test_each_compositor_of_a_chain_works_on_the_one_before(through):
    inverted, halved = (SCENE + output(quad(each)) for each in ("invert", "scale"))
    assert_color(through(A=inverted, B=halved), (1 - COLOR) / 2)
    assert_color(through(A=halved, B=output("input previous;"), C=inverted), 1 - COLOR / 2)


def test_a_texture_is_read_as_it_was_last_drawn(through):
    body = f"""{SCENE} texture other {SCREEN} PF_BYTE_RGBA;
        target other {{ {quad("scale")} }}; target scene {{ {quad("invert", "other")} }};
        target scene {{ {quad("scale")} }};"""
    assert_color(through(A=body + output(quad("invert"))), 1 - (1 - COLOR / 2) / 2)


@pytest.mark.parametrize(
    ("format_", "kept"),
    [("PF_R8G8B8", (0.2, 0.4, 0.8, 1)), ("PF_FLOAT32_R", (0.2, 0, 0, 1)), ("PF_A8R8G8B8", COLOR)],
)
def test_a_texture_has_only_the_channels_of_its_format(through, format_, kept):
    body = SCENE.replace("PF_BYTE_RGBA", format_) + output(quad("invert"))
    assert_color(through(A=body), 1 - np.array(kept))


def test_sizes_are_those_of_the_target_and_the_input(through):
    body = f"""texture small 3 target_height_scaled 0.25 PF_BYTE_RGBA;
        texture sized target_width_scaled 2 5 PF_BYTE_RGBA;
        target sized {{ {quad("sizes", "small")} }};"""
    assert through(A=body)[4, 4].tolist() == [2 * SIZE, 5, 3, SIZE // 4]


def test_a_size_of_zero_is_the_targets(through):
    body = "texture whole 0 0 PF_BYTE_RGBA;" + output(quad("sizes", "whole"))
    assert through(A=body)[4, 4].tolist() == [SIZE] * 4


@pytest.mark.parametrize(("index", "value"), [(0, 0.25), (1, 0.75), (2, 0.2)])
def test_a_scheme_writes_several_targets_and_depth(through, index, value):
    body = f"""texture both {SCREEN} PF_BYTE_RGBA PF_FLOAT16_RGBA PF_DEPTH16;
        target both {{ material_scheme Split; pass clear {{}}; pass render_scene {{}}; }};"""
    assert_color(through(A=body + output(quad("invert", f"both {index}"))), [1 - value])


@pytest.mark.parametrize(("mask", "color"), [("0xF0", COLOR[:3]), ("0", (0, 0, 0))])
def test_a_mask_of_no_bits_hides_the_scene(through, mask, color):
    passed_on = output("input previous;")
    assert_color(through(A=passed_on, B=output(f"visibility_mask {mask}; input previous;")), color)


SOLID = "pass clear {}; pass render_scene { last_render_queue 90; };"
TRANSPARENT = "pass render_scene { first_render_queue 95; };"


def test_clearing_depth_alone_uncovers_what_lies_behind(through):
    assert_color(through(A=output(SOLID, TRANSPARENT)), COLOR)
    cleared = output(SOLID, "pass clear { buffers depth; };", TRANSPARENT)
    assert_color(through(A=cleared), (0.7, 0.4, 0.8))


@pytest.mark.parametrize(("pool", "red"), [(1, 0.25), (2, 0.75)])
def test_textures_of_one_pool_share_their_depth(through, pool, red):
    body = f"""texture a {SCREEN} PF_BYTE_RGBA; texture b {SCREEN} PF_BYTE_RGBA depth_pool {pool};
        target a {{ {SOLID} }};
        target b {{ pass clear {{ buffers colour; colour_value 0.25 0 0; }}; {TRANSPARENT} }};"""
    assert_color(through(A=body), (red, 0, 0))


@pytest.mark.parametrize(("test", "color"), [("equal", 1 - COLOR), ("not_equal", COLOR * 0)])
def test_a_stencil_outlasts_a_clear_of_the_other_buffers(through, test, color):
    marking = "pass stencil { check on; ref_value 3; pass_op replace; };"
    testing = f"pass clear {{}}; pass stencil {{ check on; ref_value 3; comp_func {test}; }};"
    assert_color(through(A=SCENE + output(marking, SOLID, testing, quad("invert"))), color)


def test_a_quad_can_carry_the_far_corners(through):
    normals = "quad_normals camera_far_corners_world_space"
    pixels = through(A=SCENE + output(quad("normal", more=normals)))
    assert_color(pixels, np.array([-7 / 8, 7 / 8, -16]) / 42 + 0.5, at=(0, 0))


KEEP = f"texture kept {SCREEN} PF_BYTE_RGBA chain_scope; target kept {{ input previous; }};"


@pytest.mark.parametrize(
    "reader",
    [
        "texture_ref scene Keep kept;" + output(quad("scale")),
        f"{SCENE} target scene {{ pass render_quad {{ material Shared; }} }};"
        + output(quad("scale")),
    ],
)
def test_a_compositor_reads_the_textures_of_an_earlier_one(through, tmp_path, reader):
    assert_color(through(Keep=KEEP, Reader=reader), COLOR / 2)
    alone = shaderun.make_scene(f"{tmp_path}/a.compositor#Reader")
    assert [each.name for each in alone.effects] == ["Keep", "Reader"]
    alone.effects = alone.effects[1:]
    with pytest.raises(Error, match="put the compositor 'Keep' among the scene's effects"):
        alone.render()


@pytest.mark.parametrize(
    ("rest", "effects"), [("", ["Keep", "Shared"]), (output("input previous;"), ["Keep"])]
)
def test_a_bare_material_gets_the_compositor_that_it_reads(resources, tmp_path, rest, effects):
    clear = "pass clear { colour_value 0.2 0.4 0.8; };"
    resources(Keep=KEEP.replace("input previous;", clear) + rest)
    scene = shaderun.make_scene(f"{tmp_path}/a.material#Shared", size=(SIZE, SIZE))
    assert [each.name for each in scene.effects] == effects
    assert_color(scene.render().pixels, COLOR[:3])


def test_a_scheme_that_nothing_has_is_reported(resources):
    found = resources(A=output("pass render_scene { material_scheme Split; };"))
    for material, expected in (("Flat", []), ("Glow", ["unknown-scheme"])):
        scene = scene_of(found.material(material), effects=[found.compositor("A")])
        assert codes(scene.warnings) == expected


def test_a_value_is_set_on_one_compositor_and_not_on_its_material(resources):
    found = resources(A=SCENE + output(quad("scale")))
    usual = found.compositor("A")
    darker = usual.configured({"by": 0.25})
    assert list(usual.parameters) == ["by"]
    assert_color(draw(found.material("Flat"), effects=[usual, darker]), COLOR[:3] / 8)
    assert found.material("scale")["by"] == usual["by"]


@pytest.mark.parametrize("target", ["a.material#invert", "a.compositor"])
def test_an_input_image_takes_the_place_of_the_scene(resources, tmp_path, target):
    resources(A=SCENE + output(quad("invert")))
    texels = np.random.default_rng(0).integers(0, 256, (3, 5, 3))
    write(tmp_path, {"in.png": png(texels)})
    image = shaderun.render(f"{tmp_path}/{target}", input=tmp_path / "in.png")
    assert (image.pixels[..., :3] == 255 - texels).all()
    assert not image.warnings


def test_the_commands_take_a_compositor(resources, tmp_path, command):
    resources(Negative=SCENE + output(quad("invert")), Custom=output("pass render_custom X {};"))
    script = tmp_path / "a.compositor"
    command(["render", f"{script}#Negative", "--size", "32x32", "--save-scene", "a.scene.toml"])
    assert shaderun.render("a.scene.toml", allow=tmp_path).pixels.std() > 20
    command(["gallery", str(script), "-o", "gallery"])
    report = json.loads(Path("gallery/report.json").read_text())
    statuses = {each["name"]: each["status"] for each in report["materials"]}
    assert statuses == {"Negative": "ok", "Custom": "unsupported"}
    assert "invertProgram" in command(["inspect", str(script), "--format", "json"]).out


@pytest.mark.parametrize(
    ("body", "code", "words"),
    [
        (output(quad("invert")), "bad-argument", "has no texture 'scene'"),
        (SCENE + output(quad("invret")), "unknown-material", "'invert'"),
        (SCENE + output("pass render_qaud {};"), "bad-argument", "'render_quad'"),
        ("texture_ref scene A x;" + output(quad("invert")), "bad-argument", "has no texture 'x'"),
        (SCENE.replace("PF_BYTE_RGBA", "PF_L8"), "unsupported", "PF_L8"),
        (output("pass render_scene { camera Other; };"), "unsupported", "'camera'"),
    ],
)
def test_check_and_drawing_name_a_mistake(through, tmp_path, body, code, words):
    with pytest.raises(Error) as failure:
        through(A=body)
    for found in failure.value.diagnostics, check(tmp_path / "a.compositor"):
        assert codes(found) == [code]
        assert words in " ".join((found[0].message, *found[0].notes))


def test_check_knows_which_units_a_compositor_fills(resources, tmp_path):
    def unset(**bodies):
        resources(Keep=KEEP, **bodies)
        return codes(check(tmp_path / "a.material")).count("unset-uniform")

    assert unset() - unset(A=SCENE + output(quad("invert"))) == 1


def test_a_long_chain_is_refused(resources):
    found = resources(A=output("input previous;", "pass clear {};" * 100))
    with pytest.raises(Error, match="passes in a chain"):
        scene_of(found.material("Flat"), effects=[found.compositor("A")] * 11).frame()
