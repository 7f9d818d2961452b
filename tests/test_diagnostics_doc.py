"""The page of diagnostics has an entry for each code, and each example does what it says.

The word after ``diff`` on an example's fence names the file that the example is put into.
"""

import re
from pathlib import Path

import pytest

from tests.support.projects import reference, write
from tests.support.urp_scenes import shader_text, urp_pass, write_urp_project
from tests.support.workspace import FILES, save_plain, unity_shader

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs/manual/diagnostics.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"^### (\S+)\n.*?```diff (\S+)\n(.*?)```", PAGE, re.MULTILINE | re.DOTALL)

SUBSHADER = 'Shader "Example" { SubShader {\n@\n} }'
PROGRAM = SUBSHADER.replace(
    "@", "Pass { CGPROGRAM\n#pragma vertex vert\n#pragma fragment frag\nfloat4 _Color;\n@\nENDCG }"
)
VERTEX = "float4 vert(float4 p : POSITION) : SV_POSITION { return UnityObjectToClipPos(p); }"
FRAGMENT = "float4 frag(float2 uv : TEXCOORD0) : SV_Target { float4 color = 0;\n@\nreturn color; }"
STATEMENTS = PROGRAM.replace("@", f"{VERTEX}\n{FRAGMENT}")
DECLARATIONS = PROGRAM.replace("@", f"@\n{VERTEX}\n{FRAGMENT.replace('@', '')}")
SURFACE = """CGPROGRAM
@
struct Input { float3 worldPos; };
void surf(Input IN, inout SurfaceOutput o) { o.Albedo = 1; }
ENDCG"""
KERNEL = """#pragma kernel Main
RWStructuredBuffer<float> Data;
uint Count;
[numthreads(64, 1, 1)] void Main(uint3 id : SV_DispatchThreadID) {
@
}"""
OGRE_PASS = """fragment_program Tinted cg {
source tinted.cg
entry_point main
profiles ps_2_0
}
material Example { technique { pass {
@
} } }"""
OGRE_GLSL = """vertex_program V glsl {
source a.vert
}
fragment_program F glsl {
source a.frag
}
material Linked { technique { pass { vertex_program_ref V {} fragment_program_ref F {} } } }"""
CG_VERTEX = "void main(inout float4 at : POSITION) { at *= shade(); }"
URP_SCENE = """[[object]]
mesh = "cube"
material = "builtin:Universal Render Pipeline/Unlit"
[[object]]
mesh = "plane"
@"""
GRAPH = '{"m_SerializableNodes": [{"typeInfo": {"fullName": "UnlitMasterNode"}}], @}'
URP_ASSET = "--- !u!114 &11400000\nMonoBehaviour:\n  m_MainLightRenderingMode: 1\n  @"


# For each kind of example: the command, the file, and the text around the example.
SETTINGS = {
    "statements": ("check", "a.shader", STATEMENTS),
    "nan-statements": ("render --show nan", "a.shader", STATEMENTS),
    "declarations": ("check", "a.shader", DECLARATIONS),
    "drawn-declarations": ("render", "a.shader", DECLARATIONS),
    "vertex": ("check", "a.shader", PROGRAM.replace("@", f"@\n{FRAGMENT.replace('@', '')}")),
    "drawn-fragment": ("render", "a.shader", PROGRAM.replace("@", f"{VERTEX}\n@")),
    "metal-fragment": ("check --platform metal", "a.shader", PROGRAM.replace("@", f"{VERTEX}\n@")),
    "kernel": ("check", "a.compute", KERNEL),
    "surface": ("check", "a.shader", SUBSHADER.replace("@", SURFACE)),
    "properties": ("check", "a.shader", unity_shader("_Color", "\n@\n", "float4 _Color;")),
    "subshader": ("check", "a.shader", SUBSHADER),
    "urp-subshader": ("check --pipeline urp", "a.shader", SUBSHADER),
    "urp-shader": ("check --pipeline urp", "a.shader", "@"),
    "shader": ("check", "a.shader", "@"),
    "ogre-pass": ("check", "a.material", OGRE_PASS),
    "ogre-script": ("check", "a.material", "@"),
    "ogre-gl-pass": ("check --platform gl", "a.material", OGRE_PASS),
    "ogre-14": ("check --ogre-version 14", "a.material", "@"),
    "glsl-vertex": ("check glsl.material", "a.vert", "@"),
    "translated-source": ("translate cg -o out --force", "cg/a.cg", "@"),
    "translated-vertex": ("translate cg -o out --force", "cg/a.cg", f"@\n{CG_VERTEX}"),
    "resources": ("check Two.material --resources", "a.cfg", "@"),
    "urp-scene": ("render", "a.scene.toml", URP_SCENE),
    "urp-asset": ("render glass/Assets/Glass.shader", "glass/Assets/URP.asset", URP_ASSET),
    "renderer": ("check", "a.prefab", "--- !u!23 &1\nMeshRenderer:\n@"),
    "graph-output": ("check", "a.shadergraph", GRAPH),
    "scene": ("render", "a.scene.toml", "@"),
}
CAUSES = {"incomplete-picture": "unset-uniform", "nothing-checked": "unsupported"}


@pytest.fixture
def codes_of(command):
    Path("tinted.cg").write_text("float4 main(uniform float4 tint = 0) : COLOR { return tint; }")
    Path("glsl.material").write_text(OGRE_GLSL)
    write(Path("cg/a.program"), "vertex_program Bend cg {\nsource a.cg\n}")
    Path("a.frag").write_text("varying vec2 uv; void main() { gl_FragColor = uv.xyxy; }")
    Path("Scripted.shader").write_text(unity_shader("_Color", "", "float4 _Color;"))
    Path("Utf16.shader").write_text(FILES["Flat.shader"], encoding="utf-16")
    for suffix in ("mat", "zip", "ply", "png"):
        Path(f"damaged.{suffix}").write_text("damaged")
    Path("keys.env").write_text("TOKEN=1", encoding="utf-8")
    graded = write_urp_project(Path("graded"), m_VolumeProfile=reference("Volume.asset"))
    write(graded / "Flat.shader", FILES["Flat.shader"])
    glass = shader_text(urp_pass("float4(SampleSceneColor(uv), 1)"), queue="Transparent")
    write(write_urp_project(Path("glass")) / "Glass.shader", glass)
    save_plain("brick.png", (200, 80, 40, 255))

    def run(kind, example, left_out):
        text = "\n".join(line[2:] for line in example.splitlines() if line[0] != left_out)
        line = text.removeprefix("shaderun ")
        if kind != "command":
            verb, name, around = SETTINGS[kind]
            Path(name).write_text(around.replace("@", text), encoding="utf-8")
            line = verb if name.endswith((".asset", ".vert", ".cg")) else f"{verb} {name}"
        _, out, err = command(f"{line} --size 8x8" if line.startswith("render") else line)
        return set(re.findall(r"(?:error|warning)\[(.+?)\]", out + err))

    return run


@pytest.mark.parametrize(("code", "kind", "example"), EXAMPLES, ids=[each[0] for each in EXAMPLES])
def test_the_wrong_example_has_its_code_and_the_right_one_none(codes_of, code, kind, example):
    assert codes_of(kind, example, left_out="+") == {code, CAUSES.get(code, code)}
    assert codes_of(kind, example, left_out="-") == set()


def test_the_codes_on_the_page_are_those_in_the_source():
    source = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("src/**/*.py"))
    made = (
        r"(?:\b(?:error|warning|Diagnostic)\(\s*"
        r'|^(?:UNSUPPORTED|INTERNAL|BAD_USAGE|UNSHOWN_TARGET) = )"([a-z-]+)"'
    )
    tabled = re.findall(r"^\| `([a-z-]+)` \|", PAGE.partition("## The machine")[2], re.MULTILINE)
    assert set(re.findall(made, source, re.MULTILINE)) == {*tabled, *(each[0] for each in EXAMPLES)}
