"""What the built-in render pipeline means to shaders. Nothing here imports NumPy."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from shaderun.unity.forward.settings import read_settings
from shaderun.unity.shader.include_path import IncludeLibrary
from shaderun.unity.shader.passes import LightMode, Role
from shaderun.unity.shader.pipeline import MaterialChanges, PropertyReader, RenderPipeline
from shaderun.unity.shader.platforms import D3D11
from shaderun.unity.surface.code import surface_passes

_UNITY = Path(__file__).parents[1]
_URP = "URP shaders under the built-in pipeline"


def _modes(names: str, needs: str = "") -> list[LightMode]:
    return [LightMode(name, needs=needs) for name in names.split()]


_LIGHT_MODES = (
    LightMode("Always", Role.UNLIT),
    LightMode("ForwardBase", Role.BASE, "UNITY_PASS_FORWARDBASE"),
    LightMode("ForwardAdd", Role.ADDITIVE, "UNITY_PASS_FORWARDADD"),
    LightMode("Vertex", Role.VERTEX_LIT),
    LightMode("ShadowCaster", Role.SHADOW_CASTER, "UNITY_PASS_SHADOWCASTER"),
    LightMode("Deferred", define="UNITY_PASS_DEFERRED", needs="deferred shading"),
    LightMode("Meta", define="UNITY_PASS_META", needs="lightmaps"),
    *_modes(
        "ShadowCollector MotionVectors DepthOnly DepthNormals SceneSelectionPass Picking Never"
    ),
    *_modes("PrepassBase PrepassFinal", "deferred shading"),
    *_modes("VertexLM VertexLMRGBM", "lightmaps"),
    *_modes("UniversalForward UniversalForwardOnly Universal2D UniversalGBuffer", _URP),
    *_modes("LightweightForward SRPDefaultUnlit", _URP),
    *_modes("Forward ForwardOnly GBuffer DepthForwardOnly", "HDRP shaders"),
)

_USUAL_HEADERS = ("UnityCG", "AutoLight", "Lighting", "UnityPBSLighting", "UnityStandardUtils")
_INCLUDES = IncludeLibrary(
    (_UNITY / "include",),
    usual={
        **{f"{name}.cginc": f"{name}.cginc" for name in _USUAL_HEADERS},
        "UnityLightingCommon.cginc": "Lighting.cginc",
        "UnityInstancing.cginc": "UnityCG.cginc",
    },
    member_macros={
        "fogCoord": "UNITY_FOG_COORDS(n)",
        "_ShadowCoord": "SHADOW_COORDS(n)",
        "instanceID": "UNITY_VERTEX_INPUT_INSTANCE_ID",
        "stereoTargetEyeIndex": "UNITY_VERTEX_OUTPUT_STEREO",
    },
    unsupported={
        r"render-pipelines\.(universal|lightweight)|^LWRP/": _URP,
        r"render-pipelines\.high-definition|^HDRP/": "HDRP shaders",
        r"render-pipelines\.core|com\.unity\.shadergraph|^CoreRP/": f"HDRP shaders, or {_URP}",
        r"com\.unity\.postprocessing|PostProcessing/Shaders/": "Post Processing package shaders",
        r"^SpeedTree": "SpeedTree shaders",
        r"^UnityBuiltin2xTreeLibrary": "the shaders of terrain trees",
        r"^(Terrain(Preview|Tool)|UnityStandardParticleEditor|UnityUIE|TextCore)": "editor shaders",
        r"^UnityRay(TracingMeshUtils|Query)": "ray tracing shaders",
        r"^UnityIndirect": "indirect draws",
        r"^(UnityLegacyTextureStack|GraniteShaderLib)": "virtual textures",
        r"^UnityStandardCoreForwardSimple": "the simplified Standard shader for mobile devices",
    },
    foreign="render-pipelines",
)

_FROM_A_PROJECTOR = ("unity_Projector", "unity_ProjectorClip")
_UNPREFIXED = frozenset(
    (
        *("_Time", "_SinTime", "_CosTime", "_WorldSpaceCameraPos", "_ProjectionParams"),
        *("_ScreenParams", "_ZBufferParams", "_WorldSpaceLightPos0", "_LightColor0"),
        *("_LightPositionRange", "_LightProjectionParams", "_LightShadowData", "_ShadowOffsets"),
        *("_LightSplitsNear", "_LightSplitsFar", "_LightTexture0", "_LightTextureB0"),
        *("_ShadowMapTexture", "_ShadowMapTexture_TexelSize", "_DitherMaskLOD", "_DitherMaskLOD2D"),
        *("_CameraDepthTexture", "_LastCameraDepthTexture", "_CameraDepthNormalsTexture"),
        *("_CameraMotionVectorsTexture", "_GrabTexture", "_TextureSampleAdd"),
        *("_RenderViewportScaleFactor", "_DepthSlice"),
    )
)

# The keywords that the Standard shader's inspector enables when a property is given a value.
_STANDARD_KEYWORDS = {
    "_BumpMap": "_NORMALMAP",
    "_DetailNormalMap": "_NORMALMAP _DETAIL_MULX2",
    "_DetailAlbedoMap": "_DETAIL_MULX2",
    "_MetallicGlossMap": "_METALLICGLOSSMAP",
    "_SpecGlossMap": "_SPECGLOSSMAP",
    "_ParallaxMap": "_PARALLAXMAP",
    "_EmissionMap": "_EMISSION",
    "_EmissionColor": "_EMISSION",
}
# For each value of _Mode: the keyword, _SrcBlend, _DstBlend, _ZWrite and the queue.
_STANDARD_MODES = (
    ("", 1, 0, 1, 2000),
    ("_ALPHATEST_ON", 1, 0, 1, 2450),
    ("_ALPHABLEND_ON", 5, 10, 0, 3000),
    ("_ALPHAPREMULTIPLY_ON", 1, 10, 0, 3000),
)


def _standard_shader_gui(name: str, read: PropertyReader) -> Iterator[MaterialChanges]:
    """As Unity's ``StandardShaderGUI`` does, for any of our shaders that has a ``_Mode``."""
    mode = read("_Mode")
    if mode and name in _STANDARD_KEYWORDS:
        yield MaterialChanges(dict.fromkeys(_STANDARD_KEYWORDS[name].split(), True))
    elif name == "_Mode" and mode and mode[0] in range(len(_STANDARD_MODES)):
        chosen, source, destination, z_write, queue = _STANDARD_MODES[int(mode[0])]
        keywords = {keyword: keyword == chosen for keyword, *_ in _STANDARD_MODES if keyword}
        numbers = {"_SrcBlend": source, "_DstBlend": destination, "_ZWrite": z_write}
        yield MaterialChanges(keywords, numbers, queue)


def _is_builtin(name: str) -> bool:
    has_prefix = name.startswith(("unity_", "glstate_"))
    return name in _UNPREFIXED or (has_prefix and name not in _FROM_A_PROJECTOR)


BUILT_IN = RenderPipeline(
    name="builtin",
    unsupported_tags={"hd|highdefinition": "HDRP shaders", ".": _URP},
    light_modes={each.key: each for each in _LIGHT_MODES},
    defines=D3D11.for_drawing({}),
    includes=_INCLUDES,
    shader_folders=(_UNITY / "builtin",),
    shader_gui=_standard_shader_gui,
    surface_passes=surface_passes,
    is_builtin=_is_builtin,
    screen_textures=("_GrabTexture", "_CameraDepthTexture", "_CameraDepthNormalsTexture"),
    unsupported_textures={
        **dict.fromkeys(
            ("unity_Lightmap", "unity_LightmapInd", "unity_DynamicLightmap"), "lightmaps"
        ),
        **{f"_CameraGBufferTexture{index}": "deferred shading" for index in range(4)},
    },
    main_light_keywords=frozenset(("DIRECTIONAL", "LIGHTPROBE_SH")),
    read_settings=read_settings,
)
