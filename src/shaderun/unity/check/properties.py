"""Compares a shader's properties with the variables that receive them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from shaderun.diagnostics import Diagnostic, Source, adding, suggest, warning
from shaderun.hlsl import GlobalVariable
from shaderun.hlsl.parser.tokens import COMMENT, STRING
from shaderun.hlsl.types import Numeric, Resource
from shaderun.unity.shader import Shader
from shaderun.unity.shaderlab.tree import COMPANION_SUFFIXES, Property

_WORD = re.compile(rf"{COMMENT}|{STRING}|(\w+)")
_MOST_SUGGESTIONS = 50
_FITTING = {
    "float": ("a number", "float"),
    "color": ("a Color", "float4"),
    "vector": ("a Vector", "float4"),
    "2d": ("a 2D texture", "sampler2D"),
    "2d_array": ("a 2D array texture", "Texture2DArray"),
    "3d": ("a 3D texture", "sampler3D"),
    "cube": ("a Cube texture", "samplerCUBE"),
}
_LAYOUTS = {"2d": "2d", "2d_array": "2darray", "3d": "3d", "cube": "cube"}
# These properties switch keywords, or are there for scripts.
_WITHOUT_VARIABLE = (
    "toggle",
    "toggleoff",
    "toggleui",
    "materialtoggle",
    "keywordenum",
    "hideininspector",
    "perrendererdata",
)


def mismatched_properties(
    shader: Shader, variables: Iterable[GlobalVariable]
) -> Iterator[Diagnostic]:
    for variable in variables:
        declared = shader.properties.get(variable.name)
        is_builtin = shader.pipeline.is_builtin(variable.name)
        if not declared or variable.span.source.origin != "user" or is_builtin:
            continue
        kind, fitting = _FITTING[declared.type]
        if variable.storage == "static" and variable.is_initialized:
            continue
        if variable.name == "_MainTex" and _is_hidden(shader):  # It takes any source of a blit.
            continue
        if variable.storage == "static":
            message = f"'{variable.name}' is static, so the property's value does not reach it"
            yield warning("property-mismatch", message, variable.span, "remove 'static'")
        elif not _fits(declared, variable):
            message = (
                f"the property '{variable.name}' is {kind}, but its variable is a '{variable.type}'"
            )
            note = f"declare it as {fitting}, or change the property on line {declared.span.line}"
            yield warning("property-mismatch", message, variable.span, note)


def _fits(declared: Property, variable: GlobalVariable) -> bool:
    if declared.written_type in ("any", "cubearray"):  # Its ``type`` is only the nearest of ours.
        return not isinstance(variable.type, Numeric)
    match variable.type:
        case Resource(layout=layout):
            return declared.is_texture and layout.lower() in ("", _LAYOUTS[declared.type])
        case Numeric(size=size, is_matrix=False):
            return not declared.is_texture and (size == 1) == (declared.type == "float")
    return (
        not declared.is_texture
        and not variable.type.has_resources
        and not isinstance(variable.type, Numeric)
    )


def receiver_kind(variable: GlobalVariable) -> str:
    """The kind of property that could be meant for one of the user's uniforms, if any."""
    if variable.storage != "uniform" or variable.span.source.origin != "user":
        return ""
    if isinstance(variable.type, Resource):
        return "" if variable.type.name.endswith("State") else "texture"
    return "" if variable.name.endswith(COMPANION_SUFFIXES) else "number"


def unused_properties(
    shader: Shader, variables: Mapping[str, str], sources: Iterable[Source]
) -> Iterator[Diagnostic]:
    """A name that occurs anywhere but in its own declaration counts as used, in any variant.

    ``variables`` has the ``receiver_kind`` of each global.
    """
    without_property = {name: x for name, x in variables.items() if name not in shader.properties}
    spellings = set(map(_letters, without_property))
    suspects = [
        (name, declared)
        for name, declared in shader.properties.items()
        if name not in variables and not declared.attribute(*_WITHOUT_VARIABLE)
        if not shader.has_inspector or _letters(name) in spellings
    ]
    words = Counter(variables.keys())
    for source in sources if suspects else ():
        words.update(_WORD.findall(source.text))
    unused = [
        (name, declared)
        for name, declared in suspects
        if words[name] < 2 and not any(words[name + suffix] for suffix in COMPANION_SUFFIXES)
    ]
    is_for_scripts = shader.has_inspector or _is_hidden(shader) or words["Dependency"]
    for number, (name, declared) in enumerate(unused):
        kind = "texture" if declared.is_texture else "number"
        fitting = [each for each, its_kind in without_property.items() if its_kind == kind]
        if shader.has_inspector:  # It has properties of its own, which often resemble others.
            fitting = [each for each in fitting if _letters(each) == _letters(name)]
        misspelt = suggest(name, fitting) if number < _MOST_SUGGESTIONS else ()
        is_read_elsewhere = (
            is_for_scripts
            or name == "_MainTex"  # An image effect's source arrives in this.
            or (name in ("_Color", "_Cutoff") and _has_cutout_fallback(shader))
        )
        if misspelt or not is_read_elsewhere:
            message = f"the property '{name}' has no variable, so it has no effect"
            notes = misspelt or (declaration_for(declared),)
            yield warning("unused-property", message, declared.span, *notes)


def _is_hidden(shader: Shader) -> bool:
    """No material's inspector offers it, so scripts make its materials and set their values."""
    return shader.name.startswith("Hidden/")


def _letters(name: str) -> str:
    return name.replace("_", "").lower()


def declaration_for(declared: Property, reason: str = "") -> str:
    line = f"{_FITTING[declared.type][1]} {declared.name};"
    return adding(line, f"{reason}declare '{line}' in the program")


def _has_cutout_fallback(shader: Shader) -> bool:
    """Such a fallback reads properties when it casts the shadow."""
    return bool(shader.fallback and re.search("(?i)cutout|transparent", shader.fallback.name))
