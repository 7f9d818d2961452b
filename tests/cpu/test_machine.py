"""The same pixels on every machine. Run as a script, this prints a digest of some pictures."""

import hashlib
import os
import platform
import subprocess
import sys
from pathlib import Path

import llvmlite.binding as llvm
import numpy as np
import pytest

import shaderun
from shaderun import assets
from shaderun.cpu import machine, pipelines
from shaderun.cpu.generate import generate
from shaderun.cpu.pipelines import load_routine
from shaderun.cpu.renderer import Renderer
from shaderun.cpu.tiers import Tiers
from shaderun.cpu.variants import RoutineKind

EXAMPLES = Path(__file__).parents[2] / "examples"
SHADER = """
Shader "Everything" {
    Properties { _MainTex ("Albedo", 2D) = "white" {} _BumpMap ("Normal", 2D) = "bump" {} }
    SubShader {
        CGPROGRAM
        #pragma surface surf Standard addshadow fullforwardshadows
        #pragma target 3.0
        sampler2D _MainTex, _BumpMap;
        struct Input { float2 uv_MainTex; float3 worldPos; };
        void surf(Input IN, inout SurfaceOutputStandard o) {
            float noise = _SinTime.w;
            for (int i = 0; i < 9 && noise < 0.9; i++)  // Magnifies any difference in the last bit.
                noise = frac(sin(dot(IN.worldPos, float3(12.9, 78.2, i)) + noise) * 43758.5);
            clip(noise - 0.1);
            o.Albedo = tex2D(_MainTex, IN.uv_MainTex).rgb * pow(noise, 2.2);
            o.Normal = UnpackNormal(tex2D(_BumpMap, IN.uv_MainTex));
            o.Smoothness = atan2(IN.worldPos.x, 1 + IN.worldPos.y);
        }
        ENDCG
    }
}"""
WITHOUT_VECTOR_PATHS = {
    "NPY_DISABLE_CPU_FEATURES": " ".join(np._core._multiarray_umath.__cpu_dispatch__),
    "OPENBLAS_CORETYPE": "Nehalem",
    "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-AVX512F,-AVX2,-AVX,-FMA,-FMA4,-SSE4_1",
}


METAS = {
    "stones": "aniso: 16\nnPOTScale: 1\nmipMapMode: 1\nsRGBTexture: 1",
    "noise": "aniso: 3\nmaxTextureSize: 64\ntextureType: 1\nconvertToNormalMap: 1",
}


def imported(folder, name):
    path = folder / f"{name}.png"
    path.write_bytes(assets.encode_png(assets.pattern(name).levels[0][0, :150, :100]))
    path.with_suffix(".png.meta").write_text(METAS[name], "utf-8")
    return path


def scenes(folder):
    for name in ("terrain", "grayscale"):
        scene = shaderun.Scene.load(EXAMPLES / name / f"{name}.scene.toml")
        scene.size = 200, 130
        yield scene
    (folder / "Everything.shader").write_text(SHADER)
    material = shaderun.load(folder / "Everything.shader")
    material["_MainTex"], material["_BumpMap"] = (imported(folder, name) for name in METAS)
    scene = shaderun.Scene(size=(200, 130), color_space="linear", environment="sky", time=1.7)
    scene.samples, scene.hdr, scene.fog = 4, True, shaderun.Fog("exp2", density=0.1)
    scene.camera = shaderun.Camera((1.3, 1.1, -2.1), fov=53)
    scene.lights.append(shaderun.Light(direction=(1, -2, 1), color=(0.9, 0.8, 0.7), shadows=True))
    scene.lights.append(shaderun.Light("spot", (0, -1, 1), (0, 2, -2), angle=50))
    scene.add("capsule", material, rotation=(17, 33, 71))
    scene.add("plane", material, position=(0, -0.7, 0), scale=9)
    yield scene


def digest(folder, threads):
    pictures = (np.asarray(scene.render(threads=threads)) for scene in scenes(folder))
    return hashlib.sha256(b"".join(picture.tobytes() for picture in pictures)).hexdigest()


@pytest.mark.skipif(platform.machine() not in ("x86_64", "AMD64"), reason="compares x86 targets")
@pytest.mark.parametrize(
    ("target", "threads", "tier", "switches"),
    [
        ("host", 2, "quick", {}),
        ("haswell", 1, "quick", {}),
        ("haswell", 1, "optimized", {}),
        ("generic", 5, "optimized", WITHOUT_VECTOR_PATHS),
    ],
)
def test_other_targets_threads_and_libraries_give_the_same_pixels(
    target, threads, tier, switches, tmp_path
):
    if target == "haswell" and machine.chosen_machine().vectors < machine.Vectors.AVX2:
        pytest.skip("this processor cannot run AVX2 code")
    own = {"SHADERUN_CPU": target, "SHADERUN_CACHE": str(tmp_path / "cache")}
    command = [sys.executable, __file__, tmp_path, str(threads), tier]
    printed = subprocess.check_output(command, env={**os.environ, **switches, **own}, text=True)
    assert printed.strip() == digest(tmp_path, 2)


def test_the_generic_code_compiles_for_arm_and_calls_no_library(tmp_path, monkeypatch):
    from tests.support.kernels import group_sums

    used = set()

    def spy(host, *variant):
        used.add(variant)
        return load_routine(host, *variant)

    monkeypatch.setattr(pipelines, "load_routine", spy)
    renderer = Renderer(machine.chosen_machine())
    for scene in scenes(tmp_path):
        renderer.render(scene.frame(), 2)
    renderer.run([group_sums(np.arange(600, dtype=np.uint32), 300)], 1)
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    arm = machine.Machine("aarch64-unknown-linux-gnu", "generic")
    assert {kind for kind, *_ in used} == set(RoutineKind)
    for kind, *variant in used:
        code = arm.compile(generate(arm, kind, variant)[0])
        assert int.from_bytes(code[18:20], "little") == 183  # ELF's number for AArch64.
        assert not any(name in code for name in (b"fmaf\0", b"floorf\0", b"memcpy\0", b"memset\0"))


@pytest.mark.parametrize("name", ["pentium9", "sky lake"])
def test_an_unknown_target_is_an_error(name, monkeypatch):
    monkeypatch.setenv("SHADERUN_CPU", name)
    with pytest.raises(shaderun.Error, match="SHADERUN_CPU"):
        machine.chosen_machine()


if __name__ == "__main__":
    Tiers.optimizes = lambda *_: sys.argv[3] == "optimized"
    print(digest(Path(sys.argv[1]), int(sys.argv[2])))
