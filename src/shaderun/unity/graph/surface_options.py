"""A target's surface options as ShaderLab: fixed, or as properties that a material overrides."""

from __future__ import annotations

from typing import NamedTuple

from shaderun.unity.graph.model import Blending, Shading, Target
from shaderun.unity.graph.templating import template
from shaderun.unity.shaderlab.enumerations import BLEND_FACTOR

_CULL_MODES = ("Off", "Front", "Back")
_COMPARISONS = ("", "Never", "Less", "Equal", "LEqual", "Greater", "NotEqual", "GEqual", "Always")


class _Factors(NamedTuple):
    source: str
    destination: str
    alpha: str
    """The source's and the destination's."""


_OPAQUE = _Factors("One", "Zero", "One Zero")
_BLENDS = {
    Blending.ALPHA: _Factors("SrcAlpha", "OneMinusSrcAlpha", "One OneMinusSrcAlpha"),
    Blending.PREMULTIPLY: _Factors("One", "OneMinusSrcAlpha", "One OneMinusSrcAlpha"),
    Blending.ADDITIVE: _Factors("SrcAlpha", "One", "One One"),
    Blending.MULTIPLY: _Factors("DstColor", "Zero", "Zero One"),
}


def target_features(target: Target) -> set[str]:
    """What the templates' conditions ask about a target."""
    may_mask_alpha = target.has_alpha_to_mask if target.allows_override else _masks_alpha(target)
    options = {
        "lit": target.shading is Shading.LIT,
        "sprite": target.shading in (Shading.SPRITE_LIT, Shading.SPRITE_UNLIT),
        "decal": target.is_decal,
        "tinted": target.is_tinted,
        "color": target.is_tinted,
        "override": target.allows_override,
        "shadow_pass": target.casts_shadows or target.allows_override,
        "depth_passes": target.writes_depth or target.allows_override,
        "clear_coat": target.has_clear_coat,
        "alpha_to_mask": may_mask_alpha,
        "custom_blend": target.custom_blend is not None,
    }
    options |= {name: is_on or target.allows_override for name, is_on in _keywords(target).items()}
    return {name for name, is_on in options.items() if is_on}


def render_state(target: Target) -> dict[str, str]:
    """The words for the templates' tags and commands."""
    queue = "Transparent" if target.is_transparent else "AlphaTest" if target.clips else "Geometry"
    tags = {"queue": queue, "render_type": "Transparent" if target.is_transparent else "Opaque"}
    if custom := target.custom_blend:
        return tags | {"blend": custom.factors, "blend_operation": custom.operations}
    if target.allows_override:
        prefix = _prefix(target)
        return tags | {
            "cull": f"[{prefix}{_cull_property(target)}]",
            "depth_test": f"[{prefix}_ZTest]",
            "depth_write": f"[{prefix}_ZWrite]",
            "alpha_to_mask": "[_AlphaToMask]",
            "blend": f"[{prefix}_SrcBlend] [{prefix}_DstBlend], One [{prefix}_DstBlend]",
        }
    return tags | {
        "cull": _CULL_MODES[target.cull],
        "depth_test": _COMPARISONS[target.depth_test],
        "depth_write": "On" if target.writes_depth else "Off",
        "alpha_to_mask": "On",
        "blend": "{} {}, {}".format(*_factors(target)) if target.is_transparent else "Off",
    }


def option_directives(target: Target) -> str:
    """The keywords of the options: defined for good, or declared for a material to choose."""
    if target.allows_override:
        name = "built_in_options" if target.is_built_in else "universal_options"
        return template(name, target_features(target)).strip()
    return "\n".join(f"#define {name} 1" for name, is_on in _keywords(target).items() if is_on)


def override_properties(target: Target) -> dict[str, str]:
    """The lines of the properties in which a material keeps its own options, by Unity's names."""
    if not target.allows_override:
        return {}
    prefix, factors = _prefix(target), _factors(target)
    options: list[tuple[str, str, int]] = [
        (f"Toggle({prefix}_SURFACE_TYPE_TRANSPARENT)", "_Surface", target.is_transparent),
        (f"Toggle({prefix}_ALPHATEST_ON)", "_AlphaClip", target.clips),
        ("HideInInspector", "_Blend", target.blending.value),
        ("HideInInspector", "_SrcBlend", BLEND_FACTOR[factors.source]),
        ("HideInInspector", "_DstBlend", BLEND_FACTOR[factors.destination]),
        ("HideInInspector", "_ZWrite", target.writes_depth),
        ("HideInInspector", "_ZTest", target.depth_test),
        ("HideInInspector", _cull_property(target), target.cull),
        *(() if target.is_built_in else _universal_options(target)),
    ]
    return {
        prefix + name: f'[{attribute}] {prefix}{name} ("{name[1:]}", Float) = {value:d}'
        for attribute, name, value in options
    }


def _universal_options(target: Target) -> list[tuple[str, str, int]]:
    keywords = _keywords(target)
    options: list[tuple[str, str, int]] = [
        ("Toggle(_ALPHAMODULATE_ON)", "_AlphaModulate", keywords["_ALPHAMODULATE_ON"]),
        ("HideInInspector", "_AlphaToMask", _masks_alpha(target)),
    ]
    if target.shading is not Shading.LIT:
        return options
    return [
        *options,
        ("HideInInspector", "_BlendModePreserveSpecular", target.preserves_specular),
        ("Toggle(_ALPHAPREMULTIPLY_ON)", "_AlphaPremultiply", keywords["_ALPHAPREMULTIPLY_ON"]),
        ("ToggleOff(_SPECULAR_SETUP)", "_WorkflowMode", not target.is_specular),
        ("ToggleOff(_RECEIVE_SHADOWS_OFF)", "_ReceiveShadows", target.receives_shadows),
    ]


def _keywords(target: Target) -> dict[str, bool]:
    """The state of those by which URP's materials choose their surface options."""
    blending = target.blending if target.is_transparent else None
    premultiplies = blending in (Blending.ALPHA, Blending.ADDITIVE) and target.preserves_specular
    return {
        "_SURFACE_TYPE_TRANSPARENT": target.is_transparent,
        "_ALPHATEST_ON": target.clips,
        "_ALPHAPREMULTIPLY_ON": premultiplies,
        "_ALPHAMODULATE_ON": blending is Blending.MULTIPLY,
        "_SPECULAR_SETUP": target.is_specular,
        "_RECEIVE_SHADOWS_OFF": not target.receives_shadows,
    }


def _masks_alpha(target: Target) -> bool:
    """Whether ``AlphaToMask`` is on, which it is for an opaque cut-out."""
    return target.has_alpha_to_mask and target.clips and not target.is_transparent


def _factors(target: Target) -> _Factors:
    factors = _BLENDS[target.blending] if target.is_transparent else _OPAQUE
    return factors._replace(source="One") if _keywords(target)["_ALPHAPREMULTIPLY_ON"] else factors


def _prefix(target: Target) -> str:
    """The built-in pipeline's properties have one, so that a graph can have both targets."""
    return "_BUILTIN" if target.is_built_in else ""


def _cull_property(target: Target) -> str:
    return "_CullMode" if target.is_built_in else "_Cull"
