"""A program nested to the documented limits works in every command, whatever the recursion limit.

Each command runs in a process whose limit is below the program's depth, so any recursive walk
outside ``room_for_nesting`` fails. The second run of each reads the first one's cache.
"""

import os
import subprocess
import sys

import pytest

from shaderun import ir
from shaderun.hlsl.lowering.statements import NESTING_LIMIT as INLINED_LIMIT
from shaderun.hlsl.parser.cursor import NESTING_LIMIT as BRACKET_LIMIT
from shaderun.hlsl.parser.expressions import CHAIN_LIMIT
from tests.support.machine import require_adapter

HOST_LIMIT = 200
HOST = f"""if True:
    import sys
    from shaderun import cli
    sys.setrecursionlimit({HOST_LIMIT})
    status = cli.run(sys.argv[1:])
    assert sys.getrecursionlimit() == {HOST_LIMIT}
    sys.exit(status)"""

BRANCHES = 48
FUNCTIONS = (INLINED_LIMIT - 1) // (BRANCHES + 1)
EXPRESSIONS = "bracketed(x) + sum(x) + chain(x)"


def deep_function(number):
    """Branches within each other, around a call of the function before."""
    tests = "".join(f"if (x > -{number * BRANCHES + each + 1}) " for each in range(BRANCHES))
    return f"float deep{number + 1}(float x) {{ {tests} x += deep{number}(x); return x; }}"


def shader(fragment):
    functions = "\n".join(map(deep_function, range(FUNCTIONS)))
    brackets = BRACKET_LIMIT - 4
    links = " else ".join(f"if (x < {each}) x += {each};" for each in range(1, CHAIN_LIMIT + 1))
    return f"""Shader "Deep" {{ SubShader {{ Pass {{ CGPROGRAM
        #pragma vertex vertex
        #pragma fragment fragment
        float deep0(float x) {{ return x * x; }}
        {functions}
        float bracketed(float x) {{ return {"abs(" * brackets} x {")" * brackets}; }}
        float sum(float x) {{ return {" + ".join(["x"] * (CHAIN_LIMIT - 1))}; }}
        float chain(float x) {{ {links} return x; }}
        float4 vertex(float4 position : POSITION, out float x : TEXCOORD0) : SV_Position
        {{ x = position.x; return position; }}
        float4 fragment(float x : TEXCOORD0) : SV_Target
        {{ float shown = {fragment}; return shown; }}
        ENDCG }} }} }}"""


def cold_and_warm(folder, fragment, command):
    (folder / "Deep.shader").write_text(shader(fragment))
    name, *options = command.split()
    scene = [] if name == "check" else ["--mesh", "quad", "--size", "4x4"]
    for _ in range(2):
        yield subprocess.run(
            [sys.executable, "-c", HOST, name, "Deep.shader", *options, *scene],
            cwd=folder,
            env=os.environ | {"SHADERUN_CACHE": str(folder / "cache")},
            capture_output=True,
            text=True,
        )


@pytest.mark.parametrize(
    "command", ["check", "render", "render --show shown", "render --show nan", "explain"]
)
def test_a_program_at_the_limits_runs_on_the_cpu(tmp_path, command):
    for result in cold_and_warm(tmp_path, f"deep{FUNCTIONS}(x) + {EXPRESSIONS}", command):
        assert result.returncode == 0, result.stdout + result.stderr


def test_a_program_within_the_nesting_of_wgsl_runs_on_the_gpu(tmp_path):
    require_adapter()
    for result in cold_and_warm(tmp_path, f"deep2(x) + {EXPRESSIONS}", "render --device gpu"):
        assert result.returncode == 0, result.stderr


def test_a_program_past_the_nesting_of_wgsl_is_refused_by_the_gpu(tmp_path):
    """WGSL allows 127 braces within each other. The whole shader is written before wgpu says so."""
    require_adapter()
    for result in cold_and_warm(tmp_path, f"deep{FUNCTIONS}(x)", "render --device gpu"):
        assert result.stderr.startswith("error[gpu-limit]")


def test_the_limit_is_restored_when_the_outermost_user_leaves():
    limit = sys.getrecursionlimit()
    with pytest.raises(ZeroDivisionError), ir.room_for_nesting:
        with ir.room_for_nesting:
            raised = sys.getrecursionlimit()
        assert sys.getrecursionlimit() == raised > limit
        raise ZeroDivisionError
    assert sys.getrecursionlimit() == limit
