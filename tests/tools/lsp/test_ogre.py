"""Hover, definitions, references, completion and the outline, in Ogre's scripts, Cg and GLSL."""

import pytest

from tests.support.editing import at
from tests.support.projects import write

FILES = {
    "Shine.program": """fragment_program ShineCg cg {
    source Shine.cg
    entry_point shine
    profiles ps_2_0
    preprocessor_defines STRENGTH=2
}
fragment_program ShineGl glsl {
    source Shine.frag
}
fragment_program Shine unified {
    delegate ShineCg
    delegate ShineGl
}
vertex_program Place glsl {
    source Place.vert
}
""",
    "Base.material": "abstract pass Plain { lighting off }\n",
    "Brass.material": """import * from "Base.material"
material Brass {
    set $gloss 0.5
    technique {
        pass : Plain {
            scene_blend add
            vertex_program_ref Place {}
            fragment_program_ref Shine {
                param_named gloss float $gloss
            }
        }
    }
}
""",
    "Glow.compositor": "compositor Glow { technique { target_output { pass render_quad {\n"
    "material BaseWhite\n} } } }\n",
    "Shine.cg": """float4 shine(float2 uv : TEXCOORD0, uniform float gloss) : COLOR {
    return gloss * STRENGTH;
}
""",
    "Place.vert": """#version 150
in vec4 vertex;
out vec2 uv;
void main() { gl_Position = vertex; uv = vertex.xy; }
""",
    "Light.glsl": "struct Light { vec3 color; float power; };\n",
    "Shine.frag": """#version 150
#include "Light.glsl"
uniform float gloss;
uniform Lights { Light sun; } lights;
in vec2 uv;
out vec4 result;
float fade(float x) { return x * gloss; }
void main() {
    vec3 tint = mix(lights.sun.color, vec3(1.0), fade(uv.x));
    // HERE
    result = vec4(tint, 1.0);
}
""",
}


@pytest.fixture
def opened(editor, tmp_path):
    for name, text in FILES.items():
        write(tmp_path / name, text)

    def run(name, place, instead_of=None):
        text = FILES[name].replace(instead_of, place) if instead_of else at(FILES[name], place)
        return editor.type(tmp_path / name, text)

    return run


@pytest.mark.parametrize(
    ("file", "place", "expected"),
    [
        ("Brass.material", "ref Sh‸ine", [("Shine.program", "fragment_program [Shine] unified {")]),
        (
            "Brass.material",
            ": Pl‸ain",
            [("Base.material", "abstract pass [Plain] { lighting off }")],
        ),
        ("Brass.material", "float $gl‸oss", [("Brass.material", "set $gloss [0.5]")]),
        ("Brass.material", '"Ba‸se', [("Base.material", "[]abstract pass Plain { lighting off }")]),
        (
            "Shine.program",
            "delegate ShineG‸l",
            [("Shine.program", "fragment_program [ShineGl] glsl {")],
        ),
        ("Shine.program", "Shine.fr‸ag", [("Shine.frag", "[]#version 150")]),
        (
            "Shine.frag",
            "sun.co‸lor",
            [("Light.glsl", "struct Light { vec3 [color]; float power; };")],
        ),
        ("Shine.frag", "fa‸de(uv", [("Shine.frag", "float [fade](float x) { return x * gloss; }")]),
    ],
)
def test_definition(opened, file, place, expected):
    assert opened(file, place).definitions() == expected


def test_a_constant_and_an_entry_point_lead_into_the_sources(opened):
    found = opened("Brass.material", "named gl‸oss").definitions()
    assert [name for name, line in found if "[gloss]" in line] == ["Shine.cg", "Shine.frag"]
    ((name, line),) = opened("Shine.program", "point sh‸ine").definitions()
    assert (name, line[:14]) == ("Shine.cg", "float4 [shine]")


@pytest.mark.parametrize(
    ("file", "place", "expected"),
    [
        ("Brass.material", "scene_bl‸end", "scene_blend replace | add | modulate"),
        ("Shine.cg", "STRE‸NGTH", "#define STRENGTH 2"),
        ("Shine.cg", "return gl‸oss", "float gloss\n```\na parameter"),
        ("Shine.frag", "vec4(ti‸nt", "vec3 tint"),
        ("Shine.frag", "m‸ix", "vec3 mix(vec3, vec3, float)"),
        ("Shine.frag", "res‸ult =", "out vec4 result"),
    ],
)
def test_hover(opened, file, place, expected):
    assert expected in opened(file, place).hover()


def test_references_reach_other_scripts(opened):
    assert opened("Shine.program", "program Sh‸ine unified").references() == [
        ("Brass.material", "fragment_program_ref [Shine] {"),
        ("Shine.program", "fragment_program [Shine] unified {"),
    ]
    found = opened("Shine.frag", "float gl‸oss").references()
    assert [name for name, _ in found] == ["Brass.material", "Shine.frag", "Shine.frag"]


@pytest.mark.parametrize(
    ("old", "line", "expected"),
    [
        ("scene_blend add", "depth_w‸", ["depth_write"]),
        ("scene_blend add", "cull_hardware ‸", ["clockwise", "anticlockwise", "none"]),
        ("scene_blend add", "scene_blend one one_minus_src_a‸", ["one_minus_src_alpha"]),
        ("scene_blend add", "texture_unit { filtering tri‸", ["trilinear"]),
        ("fragment_program_ref Shine", "fragment_program_ref ShineC‸", ["ShineCg"]),
        ("param_named gloss float $gloss", "param_named g‸", ["gloss"]),
        ("param_named gloss float $gloss", "param_named_auto a fog_p‸", ["fog_params"]),
        ("float $gloss", "float $‸", ["$gloss"]),
    ],
)
def test_a_script_is_completed(opened, old, line, expected):
    assert opened("Brass.material", line, old).names()[: len(expected) + 1] == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("quad_n‸", ["quad_normals"]),
        ("scene_bl‸", []),
        ("material Bra‸", ["Brass"]),
        ("} input ‸", ["none", "previous"]),
    ],
)
def test_a_compositor_has_words_of_its_own(opened, line, expected):
    assert opened("Glow.compositor", line, "material BaseWhite").names() == expected


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("lights.sun.p‸", "power"),
        ("if (fade(tint.b‸", "b"),
        ("gl_FragCoo‸", "gl_FragCoord"),
        ("gl_FragCoord.x‸", "x"),
        ("float a = smoothst‸", "smoothstep"),
        ("ti‸", "tint"),
    ],
)
def test_glsl_is_completed(opened, line, first):
    assert opened("Shine.frag", line, "// HERE").names()[0] == first


def test_glsls_signatures(opened):
    assert opened("Shine.frag", "cross(tint, ‸", "// HERE").signature() == (
        "vec3 cross(vec3, vec3)",
        "vec3",
    )


def test_outlines(opened):
    technique = (
        "technique",
        [("pass", ["vertex_program_ref Place", "fragment_program_ref Shine"])],
    )
    assert opened("Brass.material", "‸").outline() == [("material Brass", [technique])]
    assert opened("Brass.material", "", "    }\n}\n").outline() == [("material Brass", [technique])]
    names = ["gloss", ("Lights", ["sun"]), "lights", "uv", "result", "fade", "main"]
    assert opened("Shine.frag", "‸").outline() == names


@pytest.mark.parametrize(
    ("file", "old", "new", "code"),
    [
        ("Brass.material", "scene_blend", "scene_bl‸ned", "unknown-attribute"),
        ("Shine.cg", "return gloss", "return gl‸os", "undefined-name"),
        ("Shine.frag", "mix", "le‸rp", "undefined-name"),
        ("Light.glsl", "vec3", "flo‸at3", "undefined-name"),
    ],
)
def test_a_mistake_is_reported_and_mended(opened, file, old, new, code):
    editor = opened(file, new, old)
    assert [each.code for each in editor.diagnostics()] == [code]
    assert FILES[file] in editor.fixes().values()


def test_a_source_that_no_script_names_is_checked_alone(editor, tmp_path):
    editor.type(tmp_path / "lone.vert", "void main() { gl_Position = gl_Vertex * missing; }")
    assert [each.message for each in editor.diagnostics()] == ["there is no variable 'missing'"]
