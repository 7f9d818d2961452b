"""Compares our URP shader library with Unity's own, on the same random values.

    python -m conformance.urp_functions FOLDER VERSION [--only PATTERN]

FOLDER holds Packages/com.unity.render-pipelines.core and .universal of that version, such as 12.1.
Each function that both libraries have is tried under several sets of keywords.
"""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from conformance.include_trials.calls import trial_of
from conformance.include_trials.running import Library, Trial
from conformance.unity_functions import fault_of, outcomes
from shaderun import hlsl, pipeline
from shaderun.unity.universal.pipeline import universal
from shaderun.unity.versions import Version

_CORE = "Packages/com.unity.render-pipelines.core/ShaderLibrary"
_LIBRARY = "Packages/com.unity.render-pipelines.universal/ShaderLibrary"
_SHADERS = "Packages/com.unity.render-pipelines.universal/Shaders"
_BATCH = 60
_LEFT_OUT = r"Max_float|.*StructuredBuffer"  # The trials cannot hold the one, or make the other.

_LIGHTS = (
    "",
    "_MAIN_LIGHT_SHADOWS _ADDITIONAL_LIGHTS _ADDITIONAL_LIGHT_SHADOWS FOG_LINEAR _ALPHATEST_ON",
    "_MAIN_LIGHT_SHADOWS_CASCADE _SHADOWS_SOFT _ADDITIONAL_LIGHTS _ADDITIONAL_LIGHT_SHADOWS"
    " _SPECULAR_SETUP _SPECULAR_COLOR FOG_EXP _ALPHAPREMULTIPLY_ON _SURFACE_TYPE_TRANSPARENT",
    "_MAIN_LIGHT_SHADOWS_SCREEN _ADDITIONAL_LIGHTS_VERTEX _SCREEN_SPACE_OCCLUSION _CLEARCOAT"
    " FOG_EXP2 UNITY_COLORSPACE_GAMMA _REFLECTION_PROBE_BLENDING _REFLECTION_PROBE_BOX_PROJECTION",
    "LIGHTMAP_ON DIRLIGHTMAP_COMBINED LIGHTMAP_SHADOW_MIXING SHADOWS_SHADOWMASK _LIGHT_COOKIES"
    " _ADDITIONAL_LIGHTS _ENVIRONMENTREFLECTIONS_OFF _SPECULARHIGHLIGHTS_OFF _ALPHAMODULATE_ON",
)
_MAPS = "_NORMALMAP _EMISSION _ALPHATEST_ON _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A"
_PARTICLES = "_SOFTPARTICLES_ON _FADING_ON _FLIPBOOKBLENDING_ON _DISTORTION_ON _NORMALMAP"


class _FoggedLibrary(Library):
    """From 17.1 on, Unity's tests the keywords of fog with ``if``, as Unity 6.1 lets it."""

    def unit(self, code: str = "") -> hlsl.Unit:
        unit = super().unit(code)
        defines = *unit.defines, ("FOG_LINEAR_KEYWORD_DECLARED", "1")
        constants = tuple((f"FOG_{mode}", False) for mode in ("LINEAR", "EXP", "EXP2"))
        return replace(unit, defines=defines, constants=constants)


class Suite(NamedTuple):
    """Headers that can share a program. A function is tried in the first suite that has it."""

    headers: tuple[str, ...]
    variants: tuple[str, ...] = ("",)


def _in(folder: str, names: str) -> tuple[str, ...]:
    return tuple(f"{folder}/{name}.hlsl" for name in names.split())


SUITES = (
    Suite(
        _in(
            _CORE,
            "Common Packing Color ACES CommonMaterial CommonLighting BSDF EntityLighting Filtering"
            " ImageBasedLighting GeometricTools Random Refraction NormalSurfaceGradient SDF2D"
            " Sampling/Sampling Shadow/ShadowSamplingTent",
        ),
        ("", "UNITY_COLORSPACE_GAMMA"),
    ),
    Suite(
        _in(_LIBRARY, "Core Lighting DeclareDepthTexture DeclareNormalsTexture")
        + _in(_LIBRARY, "DeclareOpaqueTexture Unlit ShaderGraphFunctions"),
        _LIGHTS,
    ),
    Suite(_in(_LIBRARY, "NormalReconstruction")),
    Suite(
        _in(_SHADERS, "LitInput"),
        (
            "",
            f"{_MAPS} _METALLICSPECGLOSSMAP _OCCLUSIONMAP _PARALLAXMAP _DETAIL_MULX2 _CLEARCOATMAP",
            "_SPECULAR_SETUP _METALLICSPECGLOSSMAP _DETAIL_SCALED _CLEARCOAT _ALPHAMODULATE_ON",
        ),
    ),
    Suite(_in(_SHADERS, "SimpleLitInput"), ("", f"{_MAPS} _SPECGLOSSMAP", "_SPECULAR_COLOR")),
    Suite(
        _in(_SHADERS, "Particles/ParticlesLitInput"),
        (
            "_COLOROVERLAY_ON _ALPHAMODULATE_ON",
            f"{_PARTICLES} _COLORCOLOR_ON _EMISSION _METALLICSPECGLOSSMAP _ALPHAPREMULTIPLY_ON",
            "_COLORADDSUBDIFF_ON _ALPHATEST_ON",
        ),
    ),
)


def _uniforms(strip: int) -> dict[str, pipeline.UniformValue]:
    """Counts, indices and kinds. Lights take turns as spots and points, and filters as well."""
    quality = strip % 4
    return {
        "_AdditionalLightsCount": (4, 0, 0, 0),
        "unity_LightData": (0, quality, 1, 0),
        "unity_LightIndices": np.arange(8).reshape(2, 4)[::-1],
        "_MainLightShadowParams": (0.8, quality, 0.3, -0.1),
        "_AdditionalShadowParams": np.array([(0.7, quality, x % 2, x - 1) for x in range(8)]),
        "_MainLightShadowmapSize": (1 / 4, 1 / 4, 4, 4),
        "_AdditionalShadowmapSize": (1 / 4, 1 / 4, 4, 4),
        "_MainLightCookieTextureFormat": quality - 1,
        "_AdditionalLightsCookieAtlasTextureFormat": quality % 3,
        "_AdditionalLightsLightTypes": np.arange(8) % 3,
        "unity_OrthoParams": (2, 1.5, 0, strip % 2),
        "unity_WorldTransformParams": (0, 0, 0, 1 - strip // 4 * 2),
        "_Surface": strip % 2,
    }


def variants(unity: Path, version: Version) -> Iterator[tuple[Library, list[Trial]]]:
    """Our library under each suite's keywords, with the trials of that variant."""
    earlier: set[str] = set()
    for suite in SUITES:
        present = [name for name in suite.headers if (unity / name).is_file()]
        source, tried = "".join(f'#include "{name}"\n' for name in present), set()
        for keywords in suite.variants:
            library = _FoggedLibrary(source, keywords, None, universal(version), _uniforms)
            ours, theirs = (hlsl.outline(library._replace(folder=x).unit()) for x in (None, unity))
            shared = {each.name for each in ours.functions}
            trials = [trial_of(each, theirs) for each in theirs.functions if each.name in shared]
            by_name = {each.name: each for each in trials if each.name not in earlier}
            tried.update(by_name)
            yield library, list(by_name.values())
        earlier |= tried


def main(unity: Path, version: Version, only: str) -> int:
    tried, faulty, only_nan = set(), set(), set()
    for library, found in variants(unity, version):
        wanted = [each for each in found if re.match(f"(?!{_LEFT_OUT})({only})", each.name)]
        for trials in (wanted[start : start + _BATCH] for start in range(0, len(wanted), _BATCH)):
            sides = (outcomes(library._replace(folder=each), trials) for each in (None, unity))
            for trial, ours, theirs in zip(trials, *sides, strict=True):
                if not isinstance(theirs, str) and np.isnan(theirs).all():
                    only_nan.add(trial.name)  # As when a function passes on an empty clear coat.
                    continue
                tried.add(trial.name)
                if (fault := fault_of(ours, theirs)) and trial.name not in faulty:
                    faulty.add(trial.name)
                    print(f"{trial.name}: {fault} ({library.keywords})", flush=True)
    for name in sorted(only_nan - tried):
        print(f"{name}: not compared, as Unity's gives only NaN under all keywords")
    print(f"{len(tried) - len(faulty)} of {len(tried | only_nan)} functions agree")
    return 1 if faulty else 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("version", type=Version.parse, metavar="VERSION")
    parser.add_argument("--only", default="", metavar="PATTERN", help="of the functions' names")
    arguments = parser.parse_args()
    sys.exit(main(arguments.folder.absolute(), arguments.version, arguments.only))
