"""Describes a fixed-function pass to the shared generator, and gives it its numbers.

Unity lights these passes at half strength, which is why their stages say ``DOUBLE``.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal

from shaderun import fixed_function as fixed, hlsl, ir
from shaderun.diagnostics import limit_exceeded
from shaderun.pipeline import UniformValue
from shaderun.unity.material.render_state import COMPARES, Settings
from shaderun.unity.shader.passes import Pass
from shaderun.unity.shaderlab import tree

_OPERATIONS = {
    "": fixed.Operation.REPLACE,
    "*": fixed.Operation.MODULATE,
    "+": fixed.Operation.ADD,
    "+-": fixed.Operation.ADD_SIGNED,
    "-": fixed.Operation.SUBTRACT,
    "*+": fixed.Operation.MULTIPLY_ADD,
    "*+-": fixed.Operation.MULTIPLY_ADD_SIGNED,
    "*-": fixed.Operation.MULTIPLY_SUBTRACT,
    "lerp": fixed.Operation.INTERPOLATE,
    "dot3": fixed.Operation.DOT3,
    "dot3rgba": fixed.Operation.DOT3,
}
_SOURCES = {
    "texture": fixed.Source.TEXEL,
    "previous": fixed.Source.PREVIOUS,
    "primary": fixed.Source.PRIMARY,
    "constant": fixed.Source.CONSTANT,
}
_FOG_MODES: tuple[Literal["linear", "exp", "exp2"], ...] = ("linear", "exp", "exp2")
_FROM_VERTEX = ((), ("ambient", "diffuse"), ("emissive",))
_LIGHT_TERMS = ("Position", "Diffuse", "Specular", "Attenuation", "Direction", "Cone")
# The generator's uniforms that the frame supplies, with the names that Unity gives them.
_ENGINE_NAMES = {
    "objectToWorld": "unity_ObjectToWorld",
    "worldToClip": "unity_MatrixVP",
    "worldToView": "unity_MatrixV",
    "eyePosition": "_WorldSpaceCameraPos",
    "ambientLight": "glstate_lightmodel_ambient",
    "fogTerms": "glstate_fog_terms",
    **{f"light{term}": f"glstate_light_{term.lower()}" for term in _LIGHT_TERMS},
}


def fixed_programs(
    pass_: Pass, settings: Settings, keywords: frozenset[str], lights: tuple[int, int], trace: bool
) -> tuple[ir.Program, ir.Program]:
    """``lights`` counts the directional lights and the others."""
    if len(pass_.textures) > fixed.MAX_STAGES:
        raise limit_exceeded("the number of SetTexture stages", fixed.MAX_STAGES, pass_.span)
    fogs = [mode for mode in _FOG_MODES if f"FOG_{mode.upper()}" in keywords]
    description = fixed.Description(
        tuple(_stage(each, index, settings) for index, each in enumerate(pass_.textures)),
        _lighting(settings, lights) if settings.number("lighting") else None,
        vertex_color="color" not in pass_.state,
        fog=fogs[0] if fogs and settings.number("fog.mode", -1) else None,
        through_world=True,
    )
    unit = fixed.unit(description)
    names = _ENGINE_NAMES | ({} if "fog.color" in pass_.state else {"fogColor": "unity_FogColor"})
    unit = replace(unit, defines=(*unit.defines, *names.items()))
    vertex = hlsl.compile_program(unit, "transform", ir.Stage.VERTEX, trace=trace)
    fragment = hlsl.compile_program(unit, "shade", ir.Stage.FRAGMENT, trace=trace)
    return vertex, fixed.with_alpha_test(fragment, settings.choice("alpha_test", COMPARES))


def fixed_uniforms(
    pass_: Pass, values: Callable[[str], Sequence[float]]
) -> dict[str, UniformValue]:
    settings = Settings(pass_.state, values)
    constants = [Settings({"": each.constant or ()}, values) for each in pass_.textures]
    return {
        "baseColor": _color(settings, "color", 1),
        "fogColor": _color(settings, "fog.color", 0),
        "materialAmbient": _color(settings, "material.ambient", 0),
        "materialDiffuse": _color(settings, "material.diffuse", 1),
        "materialSpecular": _color(settings, "material.specular", 0),
        "materialEmissive": _color(settings, "material.emission", 0),
        "materialShininess": 128 * settings.number("material.shininess"),
        fixed.ALPHA_REFERENCE.name: settings.number("alpha_reference"),
        "stageConstant": [[_color(each, "", 0)] for each in constants],
        "textureMatrix": [_tiling(values(f"{each.texture.name}_ST")) for each in pass_.textures],
    }


def stage_textures(pass_: Pass, program: ir.Program) -> list[str]:
    return [pass_.textures[fixed.texture_index(slot)].texture.name for slot in program.textures]


def _lighting(settings: Settings, lights: tuple[int, int]) -> fixed.Lighting:
    from_vertex = frozenset(settings.choice("color_material", _FROM_VERTEX))
    return fixed.Lighting(*lights, from_vertex, bool(settings.number("separate_specular")))


def _stage(stage: tree.SetTexture, index: int, settings: Settings) -> fixed.TextureStage:
    uv_set = settings.number(f"bind.texcoord{index}", settings.number("bind.texcoord"))
    return fixed.TextureStage(_combiner(stage.color), _combiner(stage.alpha), uv_set=int(uv_set))


def _combiner(combination: tree.Combination) -> fixed.Combiner:
    operands = [
        fixed.Operand(_SOURCES[each.source], each.alpha, each.inverted)
        for each in combination.operands
    ]
    if combination.operators == "lerp":
        first, share, second = operands
        operands = [first, second, share._replace(alpha=True)]
    return fixed.Combiner(_OPERATIONS[combination.operators], tuple(operands), combination.scale)


def _color(settings: Settings, key: str, default: float) -> tuple[float, ...]:
    given = settings.numbers(key) or (default,) * 3
    return (*given, *(given[:1] * 3 + (1.0,))[len(given) :])[:4]


def _tiling(tiling: Sequence[float]) -> list[list[float]]:
    scale_u, scale_v, offset_u, offset_v = (*tiling, 0, 0, 0)[:4]
    return [[scale_u, 0, 0, offset_u], [0, scale_v, 0, offset_v], [0, 0, 1, 0], [0, 0, 0, 1]]
