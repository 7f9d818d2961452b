"""Finds what was left behind in porting a program from the built-in pipeline, and Unity refuses.

The compiler lets both mistakes pass: it knows ``fixed`` itself, where Unity has it from a header,
and it lets one header of a library declare what another has.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePath

from shaderun import hlsl
from shaderun.diagnostics import Diagnostic, Error, Span
from shaderun.unity.check.plan import codes_of
from shaderun.unity.shader import Shader
from shaderun.unity.shader.code import Code

_FIXED_TYPES = tuple(f"fixed{shape}" for shape in ("", "2", "3", "4", "2x2", "3x3", "4x4"))
_FIXED_DEFINITION = re.compile(r"#[ \t]*define[ \t]+fixed")
_URP_INCLUDE = "render-pipelines.universal"
_HIDDEN = "shaderun_undefined_"
_COUNTERPARTS = {
    "UnityObjectToClipPos": "TransformObjectToHClip",
    "UnityWorldToClipPos": "TransformWorldToHClip",
    "UnityObjectToWorldNormal": "TransformObjectToWorldNormal",
    "UnityObjectToWorldDir": "TransformObjectToWorldDir",
    "UnityWorldSpaceViewDir": "GetWorldSpaceViewDir",
    "_WorldSpaceLightPos0": "GetMainLight().direction",
    "_LightColor0": "GetMainLight().color",
    "ShadeSH9": "SampleSH",
    "UNITY_TRANSFER_FOG": "ComputeFogFactor",
    "UNITY_APPLY_FOG": "MixFog",
    "SHADOW_COORDS": "no macro for it: declare a float4 member",
    "TRANSFER_SHADOW": "TransformWorldToShadowCoord",
    "SHADOW_ATTENUATION": "MainLightRealtimeShadow",
}


def porting_advice(name: str, shader: Shader) -> str | None:
    """For a name of the built-in pipeline's in a URP shader, which must not include its header."""
    is_ported = name in _COUNTERPARTS and _URP_INCLUDE in shader.source.text
    return f"that is the built-in pipeline's; URP has {_COUNTERPARTS[name]}" if is_ported else None


def porting_mistakes(shader: Shader) -> list[Diagnostic]:
    """In the variant without keywords of each pass that is drawn. It compiles only on suspicion."""
    found: list[Diagnostic] = []
    with suppress(Error):  # The rest of the check reports it.
        active = [each.code for each in shader.active.passes]
        for code in (each for each in codes_of(shader) if each in active):
            found += (*_both_libraries(code), *_fixed_without_its_header(code))
    return list(dict.fromkeys(found))


def _both_libraries(code: Code) -> Iterator[Diagnostic]:
    text = code.own_text
    may_have_built_in = code.program.language == "CG" or text.has_any([".cginc"])
    may_have_both = may_have_built_in and text.has_any([_URP_INCLUDE])
    if may_have_both and {"UnityShaderVariables.cginc", "UnityInput.hlsl"} <= _headers(code):
        message = "the headers of the built-in pipeline and of URP both define '_Time', and more"
        note = "with URP's headers, write HLSLPROGRAM and include none of Unity's .cginc files"
        yield Diagnostic("redefinition", message, code.program.keyword, notes=(note,))


def _fixed_without_its_header(code: Code) -> Iterator[Diagnostic]:
    """Macros rename the types, so that the compiler tells where they are really used."""
    text = code.own_text
    may_lack_it = code.program.language == "HLSL" and text.has_any(["fixed"])
    if not may_lack_it or text.matches(_FIXED_DEFINITION) or "HLSLSupport.cginc" in _headers(code):
        return
    renaming = tuple((name, _HIDDEN + name) for name in _FIXED_TYPES)
    for stage, name, _, unit in code.variant((), linear=True).entries:
        renamed = replace(unit, defines=(*unit.defines, *renaming))
        for each in hlsl.check_program(renamed, name, stage):
            if each.severity == "error" and (used := re.search(rf"{_HIDDEN}(\w+)", each.message)):
                note = f"only HLSLSupport.cginc has it; write '{used[1].replace('fixed', 'half')}'"
                message = f"there is no type named '{used[1]}'"
                place = each.span and Span(*each.span[:3])  # Without our macro's expansion.
                yield Diagnostic("undefined-name", message, place, notes=(note,))
                return


def _headers(code: Code) -> set[str]:
    sources = hlsl.included_sources(code.variant((), linear=True).unit)
    return {PurePath(each.name).name for each in sources if each.origin == "library"}
