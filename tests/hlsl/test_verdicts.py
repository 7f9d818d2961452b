"""Small programs that FXC refuses, each beside similar ones that it accepts."""

from pathlib import Path

import pytest

from shaderun import hlsl, ir
from tests.support.hlsl import errors
from tests.support.parsing import unit_of

GLOBALS = "sampler2D t; float4 u; int n;"
HEADS = {
    "vertex": "float4 main(float4 p : POSITION) : SV_Position",
    "fragment": "float4 main(float4 p : TEXCOORD0) : SV_Target",
    "geometry": """struct V { float4 p : SV_Position; float2 uv : TEXCOORD0; };
        [maxvertexcount(3)] void main(triangle V given[3], inout TriangleStream<V> s)""",
    "hull": """struct V { float4 p : SV_Position; };
        struct F { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
        [domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
        [patchconstantfunc("factors")] [outputcontrolpoints(3)]
        V main(InputPatch<V, 3> given) { V unset; return unset; } F factors()""",
}
PROFILES = {"vertex": "vs_4_0", "fragment": "ps_4_0", "geometry": "gs_4_0", "hull": "hs_5_0"}


def cases():
    text = Path(__file__).with_name("verdicts.txt").read_text(encoding="utf-8")
    for section in text.split("// == ")[1:]:
        heading, *lines = section.splitlines()
        stage, _, verdict = heading.rpartition(": ")
        stage = stage or "fragment"
        for line in filter(None, lines):
            declarations, _, body = line.rpartition(" | ")
            program = f"{GLOBALS} {declarations}\n{HEADS[stage]} {{\n{body}\n}}"
            yield pytest.param(line if "main" in line else program, stage, verdict, id=line)


@pytest.mark.parametrize(("text", "stage", "verdict"), list(cases()))
def test_the_verdict_is_that_of_fxc(text, stage, verdict):
    found = hlsl.check_program(unit_of(text, profile=PROFILES[stage]), "main", ir.Stage(stage))
    codes = {each.code for each in found if each.severity == "error"}
    assert codes == {verdict} - {"accepted"}
    if codes:
        assert {each.code for each in errors(text, stage, profile=PROFILES[stage])} == codes
