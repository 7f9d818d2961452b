"""What the inspector of URP's own shaders does when a property is set.

Each rule works some keywords and hidden properties out from a few visible ones. It runs only when
one of those is set, so that a value which the user gave to a hidden property stays.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from shaderun.unity.shader.pipeline import MaterialChanges, PropertyReader
from shaderun.unity.shaderlab.enumerations import QUEUE
from shaderun.unity.versions import Version

_ZERO, _ONE, _DST_COLOR, _SRC_ALPHA, _ONE_MINUS_SRC_ALPHA = 0, 1, 2, 5, 10
_BLEND_PROPERTIES = ("_SrcBlend", "_DstBlend", "_SrcBlendAlpha", "_DstBlendAlpha")
_OPAQUE = _ONE, _ZERO, _ONE, _ZERO
_ALPHA, _PREMULTIPLY, _ADDITIVE, _MULTIPLY = range(4)
_BLENDS = {
    _ALPHA: (_SRC_ALPHA, _ONE_MINUS_SRC_ALPHA, _ONE, _ONE_MINUS_SRC_ALPHA),
    _PREMULTIPLY: (_ONE, _ONE_MINUS_SRC_ALPHA, _ONE, _ONE_MINUS_SRC_ALPHA),
    _ADDITIVE: (_SRC_ALPHA, _ONE, _ONE, _ONE),
    _MULTIPLY: (_DST_COLOR, _ZERO, _ZERO, _ONE),
}
_FIRST_TO_PRESERVE_SPECULAR = Version(13, 0)
_FIRST_WITH_ALPHA_TO_MASK = Version(14, 0)
# For each _ColorMode: its keyword, the sign of the particle's colour, and whether it takes abs().
_COLOR_MODES = (
    ("", 0, 0),
    ("_COLORADDSUBDIFF_ON", 1, 0),
    ("_COLORADDSUBDIFF_ON", -1, 0),
    ("_COLOROVERLAY_ON", 0, 0),
    ("_COLORCOLOR_ON", 0, 0),
    ("_COLORADDSUBDIFF_ON", -1, 1),
)
_SHORTEST_FADE = 1e-6


class _Material(NamedTuple):
    version: Version
    read: PropertyReader

    def has(self, name: str) -> bool:
        return bool(self.read(name))

    def number(self, name: str) -> float:
        return next(iter(self.read(name)), 0)

    def is_on(self, name: str) -> bool:
        """Of a texture, whether one is assigned."""
        return self.number(name) >= 0.5


def _surface(material: _Material) -> MaterialChanges:
    is_transparent, is_cut_out = material.is_on("_Surface"), material.is_on("_AlphaClip")
    mode = int(material.number("_Blend")) if is_transparent else None
    source, *others = _OPAQUE if mode is None else _BLENDS.get(mode, _BLENDS[_ALPHA])
    # The shader then multiplies by alpha itself, and leaves the reflections out of that.
    if material.version < _FIRST_TO_PRESERVE_SPECULAR:
        premultiplies = mode == _PREMULTIPLY
    else:
        premultiplies = mode in (_ALPHA, _ADDITIVE) and material.is_on("_BlendModePreserveSpecular")
    keywords = {
        "_SURFACE_TYPE_TRANSPARENT": is_transparent,
        "_ALPHATEST_ON": is_cut_out,
        "_ALPHAPREMULTIPLY_ON": premultiplies,
        "_ALPHAMODULATE_ON": mode == _MULTIPLY,
    }
    factors = _ONE if premultiplies else source, *others
    numbers = dict(zip(_BLEND_PROPERTIES, factors, strict=True))
    masks = is_cut_out and not is_transparent and material.version >= _FIRST_WITH_ALPHA_TO_MASK
    numbers |= {"_ZWrite": not is_transparent, "_AlphaToMask": masks}
    queue = QUEUE["Transparent" if is_transparent else "AlphaTest" if is_cut_out else "Geometry"]
    passes = dict.fromkeys(("shadowcaster", "depthonly"), not is_transparent)
    return MaterialChanges(keywords, numbers, queue + int(material.number("_QueueOffset")), passes)


def _metallic_gloss(material: _Material) -> MaterialChanges:
    if not material.has("_MetallicGlossMap"):
        return MaterialChanges()
    is_specular = material.has("_WorkflowMode") and not material.is_on("_WorkflowMode")
    from_albedo = material.is_on("_SmoothnessTextureChannel") and not material.is_on("_Surface")
    gloss_map = "_SpecGlossMap" if is_specular else "_MetallicGlossMap"
    return MaterialChanges(
        {
            "_SPECULAR_SETUP": is_specular,
            "_METALLICSPECGLOSSMAP": material.is_on(gloss_map),
            "_SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A": from_albedo,
        }
    )


def _simple_gloss(material: _Material) -> MaterialChanges:
    """Simple Lit's highlight is on at 0, and its smoothness is kept in a colour's alpha."""
    if not material.has("_SmoothnessSource"):
        return MaterialChanges()
    shines, has_map = not material.is_on("_SpecularHighlights"), material.is_on("_SpecGlossMap")
    from_albedo = material.is_on("_SmoothnessSource") and not material.is_on("_Surface")
    keywords = {
        "_SPECGLOSSMAP": shines and has_map,
        "_SPECULAR_COLOR": shines and not has_map,
        "_GLOSSINESS_FROM_BASE_ALPHA": shines and from_albedo,
    }
    holder = "_BaseColor" if from_albedo else "_SpecColor"
    color = *material.read(holder)[:3], material.number("_Smoothness")
    return MaterialChanges(keywords, {holder: color} if shines else {})


def _emission(material: _Material) -> MaterialChanges:
    return MaterialChanges({"_EMISSION": any(material.read("_EmissionColor")[:3])})


def _detail(material: _Material) -> MaterialChanges:
    has_map = material.is_on("_DetailAlbedoMap") or material.is_on("_DetailNormalMap")
    is_scaled = material.number("_DetailAlbedoMapScale") != 1
    return MaterialChanges(
        {"_DETAIL_MULX2": has_map and not is_scaled, "_DETAIL_SCALED": has_map and is_scaled}
    )


def _clear_coat(material: _Material) -> MaterialChanges:
    is_coated, has_map = material.is_on("_ClearCoat"), material.is_on("_ClearCoatMap")
    return MaterialChanges(
        {"_CLEARCOAT": is_coated and not has_map, "_CLEARCOATMAP": is_coated and has_map}
    )


def _color_mode(material: _Material) -> MaterialChanges:
    mode = int(material.number("_ColorMode"))
    chosen, sign, absolute = _COLOR_MODES[mode if mode in range(len(_COLOR_MODES)) else 0]
    keywords = {keyword: keyword == chosen for keyword, *_ in _COLOR_MODES if keyword}
    return MaterialChanges(keywords, {"_BaseColorAddSubDiff": (sign, absolute, 0, 0)})


def _particle_effects(material: _Material) -> MaterialChanges:
    if not material.has("_SoftParticlesEnabled"):
        return MaterialChanges()

    def fade(prefix: str) -> tuple[float, ...]:
        near, far = (max(material.number(f"{prefix}{x}FadeDistance"), 0) for x in ("Near", "Far"))
        return near, 1 / (far - near or _SHORTEST_FADE), 0, 0

    switches = {
        "_SOFTPARTICLES_ON": "_SoftParticlesEnabled",
        "_FADING_ON": "_CameraFadingEnabled",
        "_DISTORTION_ON": "_DistortionEnabled",
    }
    is_transparent = material.is_on("_Surface")
    return MaterialChanges(
        {keyword: is_transparent and material.is_on(name) for keyword, name in switches.items()},
        {
            "_SoftParticleFadeParams": fade("_SoftParticles"),
            "_CameraFadeParams": fade("_Camera"),
            "_DistortionStrengthScaled": material.number("_DistortionStrength") / 10,
        },
    )


_RULES: dict[Callable[[_Material], MaterialChanges], str] = {
    _surface: "_Surface _Blend _AlphaClip _BlendModePreserveSpecular _QueueOffset",
    _metallic_gloss: """
        _WorkflowMode _MetallicGlossMap _SpecGlossMap _SmoothnessTextureChannel _Surface""",
    _simple_gloss: """
        _SpecularHighlights _SpecGlossMap _SpecColor _BaseColor _Smoothness _SmoothnessSource
        _Surface""",
    _emission: "_EmissionColor",
    _detail: "_DetailAlbedoMap _DetailNormalMap _DetailAlbedoMapScale",
    _clear_coat: "_ClearCoat _ClearCoatMap",
    _color_mode: "_ColorMode",
    _particle_effects: """
        _SoftParticlesEnabled _SoftParticlesNearFadeDistance _SoftParticlesFarFadeDistance
        _CameraFadingEnabled _CameraNearFadeDistance _CameraFarFadeDistance
        _DistortionEnabled _DistortionStrength _Surface""",
}
# The keywords that follow a single property, with the state in which each is enabled.
_SWITCHES = {
    "_BumpMap": ("_NORMALMAP", True),
    "_ParallaxMap": ("_PARALLAXMAP", True),
    "_OcclusionMap": ("_OCCLUSIONMAP", True),
    "_FlipbookBlending": ("_FLIPBOOKBLENDING_ON", True),
    "_ReceiveShadows": ("_RECEIVE_SHADOWS_OFF", False),
}


def validate(version: Version, name: str, read: PropertyReader) -> Iterator[MaterialChanges]:
    """The changes that follow from setting a property, in any shader that has a ``_Surface``."""
    material = _Material(version, read)
    if not material.has("_Surface"):
        return
    if name in _SWITCHES:
        keyword, state = _SWITCHES[name]
        yield MaterialChanges({keyword: material.is_on(name) == state})
    yield from (rule(material) for rule, names in _RULES.items() if name in names.split())
