"""What is tried: sets of includes, the keywords of their variants, and the trials of macros."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

import shaderun.unity

from . import macros
from .running import PROBE_DEFINES, Library, Trial

OURS = Path(shaderun.unity.__file__).parent
SKY = OURS / "builtin/skybox/Atmosphere.cginc"

# Patterns for the names of functions that are not called by their signatures.
_LEFT_OUT = (
    "_",  # Private to Unity's includes.
    "(Init)?CustomRenderTextureVertexShader",  # Ours fill the screen, and read no update zones.
    "CustomRenderTextureComputeCubeDirection",  # Ours has only the first face.
    "(vert|frag)Deferred",  # Ours keep vertex lights, and do not give up below shader model 3.
    "(vert|frag)ParticleShadowCaster",  # The parameters differ. It has a written trial.
)


def is_left_out(function: str) -> bool:
    return any(re.match(pattern, function) for pattern in _LEFT_OUT)


@dataclass(frozen=True)
class Suite:
    """Includes that can share a program.

    Every function is tried that they define and that no earlier suite has. The ``written`` trials
    cover what has no signature to call it by.
    """

    includes: tuple[str, ...]
    variants: tuple[str, ...]
    written: tuple[Trial, ...] = ()

    def library(self, keywords: str, unity: Path | None = None) -> Library:
        """Ours, or with the folder of Unity's includes, Unity's."""
        source = "".join(f'#include "{name}.cginc"\n' for name in ("UnityCG", *self.includes))
        return Library(source, keywords, unity)


class SkySuite(Suite):
    """Skybox/Procedural, as a function ``Sky`` of the view direction."""

    def library(self, keywords: str, unity: Path | None = None) -> Library:
        if unity is None:
            return Library(f'#include "{SKY.name}"\n#define Sky Fragment\n', keywords, SKY.parent)
        shader = unity.parent / "DefaultResourcesExtra/Skybox-Procedural.shader"
        program = re.split("CGPROGRAM|ENDCG", shader.read_text(encoding="utf-8"))[1]
        return Library(_UNROTATED + program + _SKY_PER_PIXEL, keywords, unity)


_UNROTATED = """
#include "Lighting.cginc"
#define unity_ObjectToWorld float4x4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1)
"""

# Unity scatters light at the vertices of a dome, and we do at each pixel. So each sample is a
# vertex of its own. That leaves out the band under the horizon, which comes from interpolation.
_SKY_PER_PIXEL = """
float4 Sky(float3 ray) { appdata_t corner = {ray, 1}; return frag(vert(corner)); }
"""
_SKY_TRIALS = (
    Trial("sky", "Keep(Sky(float3(R[0].x, abs(R[0].y), R[0].z)));"),
    Trial("ground", "Keep(Sky(float3(R[0].x, -abs(R[0].y) - length(R[0].xz) / 16, R[0].z)));"),
    Trial("sun", "Keep(Sky(_WorldSpaceLightPos0.xyz + R[0].xyz / 4) / 4);"),
)

_CHEAP = "SHADER_TARGET=25 UNITY_COLORSPACE_GAMMA LIGHTPROBE_SH"
_LINEAR = "SHADER_TARGET=30 LIGHTPROBE_SH"
_GAMMA = f"{_LINEAR} UNITY_COLORSPACE_GAMMA"
_PROBES = " ".join(PROBE_DEFINES)
_METALLIC = "UNITY_SETUP_BRDF_INPUT=MetallicSetup"

SUITES = {
    "library": Suite(
        ("Lighting", "UnityPBSLighting", "AutoLight", "Tessellation", "UnityUI", "TerrainEngine"),
        (
            f"{_CHEAP} DIRECTIONAL FOG_LINEAR VERTEXLIGHT_ON",
            f"{_LINEAR} SPOT SHADOWS_DEPTH SHADOWS_SOFT FOG_EXP _ALPHAPREMULTIPLY_ON"
            f" LOD_FADE_CROSSFADE UNITY_USE_RECEIVER_PLANE_BIAS {_PROBES}",
            f"{_GAMMA} POINT SHADOWS_CUBE SHADOWS_SOFT FOG_EXP2 _GLOSSYREFLECTIONS_OFF"
            " UNITY_BRDF_GGX=0",
            f"{_GAMMA} DIRECTIONAL_COOKIE SHADOWS_SCREEN UNITY_NO_DXT5nm"
            " UNITY_SAMPLE_FULL_SH_PER_PIXEL UNITY_CONSERVE_ENERGY_MONOCHROME=0",
            f"{_LINEAR} POINT_COOKIE SHADOWS_CUBE FOG_LINEAR UNITY_PASS_FORWARDADD"
            " UNITY_ASSUME_UNIFORM_SCALING _SPECULARHIGHLIGHTS_OFF UNITY_SPECCUBE_BLENDING",
            f"{_LINEAR} SHADER_API_GLCORE POINT SHADOWS_CUBE FOG_EXP",
            f"{_LINEAR} SHADER_API_GLES3 SPOT SHADOWS_DEPTH SHADOWS_SOFT FOG_EXP2"
            " UNITY_USE_RECEIVER_PLANE_BIAS",
        ),
        macros.TRIALS,
    ),
    "Standard": Suite(
        ("UnityStandardCoreForward",),
        (
            f"{_CHEAP} {_METALLIC} DIRECTIONAL FOG_LINEAR VERTEXLIGHT_ON _DETAIL_ADD",
            f"{_LINEAR} {_METALLIC} SPOT SHADOWS_DEPTH FOG_EXP _ALPHAPREMULTIPLY_ON _NORMALMAP"
            " _DETAIL_MULX2 _EMISSION _METALLICGLOSSMAP _SPECGLOSSMAP",
            f"{_GAMMA} POINT SHADOWS_CUBE FOG_EXP2 _PARALLAXMAP _NORMALMAP _DETAIL_LERP"
            " _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A _ALPHATEST_ON UNITY_TANGENT_ORTHONORMALIZE",
        ),
    ),
    "Standard's caster": Suite(
        ("UnityStandardShadow",),
        (
            f"{_CHEAP} {_METALLIC} DIRECTIONAL SHADOWS_DEPTH",
            f"{_LINEAR} {_METALLIC} SPOT SHADOWS_DEPTH _ALPHAPREMULTIPLY_ON _METALLICGLOSSMAP"
            " _SPECGLOSSMAP",
            f"{_GAMMA} {_METALLIC} POINT SHADOWS_CUBE _ALPHATEST_ON _PARALLAXMAP",
        ),
    ),
    "Meta pass": Suite(
        ("UnityStandardMeta",), (f"{_GAMMA} {_METALLIC} UNITY_PASS_META _EMISSION",)
    ),
    "particles": Suite(
        ("UnityStandardParticles",),
        (
            f"{_CHEAP} FOG_LINEAR _COLORCOLOR_ON",
            f"{_LINEAR} FOG_EXP _ALPHAPREMULTIPLY_ON _NORMALMAP _EMISSION _METALLICGLOSSMAP"
            " _FADING_ON SOFTPARTICLES_ON _COLOROVERLAY_ON",
            f"{_GAMMA} _ALPHABLEND_ON _NORMALMAP _REQUIRE_UV2 EFFECT_BUMP _COLORADDSUBDIFF_ON",
            f"{_GAMMA} _ALPHAMODULATE_ON _ALPHATEST_ON",
        ),
    ),
    "particle caster": Suite(
        ("UnityStandardParticleShadow",),
        (
            f"{_GAMMA} {_METALLIC} SHADOWS_DEPTH _ALPHAPREMULTIPLY_ON _METALLICGLOSSMAP",
            f"{_GAMMA} {_METALLIC} SHADOWS_DEPTH _ALPHATEST_ON _REQUIRE_UV2",
            f"{_CHEAP} {_METALLIC} SHADOWS_DEPTH _ALPHABLEND_ON",
        ),
        macros.PARTICLE_CASTER,
    ),
    "terrain": Suite(
        ("Lighting", "TerrainSplatmapCommon", "UnityBuiltin3xTreeLibrary"),
        (
            f"{_CHEAP} DIRECTIONAL FOG_LINEAR VERTEXLIGHT_ON",
            f"{_LINEAR} POINT FOG_EXP _NORMALMAP _ALPHATEST_ON TERRAIN_SPLAT_ADDPASS"
            " TERRAIN_STANDARD_SHADER",
        ),
    ),
    "deferred lights": Suite(
        ("UnityDeferredLibrary",),
        (
            f"{_GAMMA} DIRECTIONAL_COOKIE SHADOWS_SCREEN",
            f"{_LINEAR} SPOT SHADOWS_DEPTH",
            f"{_LINEAR} POINT_COOKIE SHADOWS_CUBE",
        ),
    ),
    "sprites": Suite(
        ("UnitySprites", "UnityCustomRenderTexture"),
        (_GAMMA, f"{_GAMMA} PIXELSNAP_ON ETC1_EXTERNAL_ALPHA"),
    ),
    "sky": SkySuite(
        (),
        (
            f"{_GAMMA} DIRECTIONAL _SUNDISK_HIGH_QUALITY",
            f"{_LINEAR} DIRECTIONAL _SUNDISK_SIMPLE",
            f"{_LINEAR} DIRECTIONAL _SUNDISK_NONE",
        ),
        _SKY_TRIALS,
    ),
}
