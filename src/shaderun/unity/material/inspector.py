"""What Unity's material inspector does with properties: controls, and the keywords they set."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from shaderun.scene import Parameter
from shaderun.unity.material.values import UNTILED
from shaderun.unity.shaderlab.enumerations import BY_TYPE_NAME
from shaderun.unity.shaderlab.tree import Property

_TOGGLES = ("toggle", "materialtoggle")
_OFF_TOGGLES = ("toggleoff", "materialtoggleoff")
_KEYWORD_ENUMS = ("keywordenum", "materialkeywordenum")
_KEYWORD = re.compile(r"[A-Z_][A-Z0-9_]+")


def keywords_of(declared: Property, value: float) -> Mapping[str, bool]:
    """The keywords that a property controls, and whether each is enabled at this value."""
    name = declared.name.upper()
    if toggle := declared.attribute(*_TOGGLES):
        return {toggle.arguments[0] if toggle.arguments else f"{name}_ON": value != 0}
    if toggle := declared.attribute(*_OFF_TOGGLES):
        return {toggle.arguments[0] if toggle.arguments else f"{name}_OFF": value == 0}
    if custom := _custom_toggles(declared, value):
        return custom
    options = _arguments(declared, *_KEYWORD_ENUMS)
    return {
        f"{name}_{option.upper().replace(' ', '_')}": index <= value < index + 1
        for index, option in enumerate(options)
    }


def _arguments(declared: Property, *attributes: str) -> tuple[str, ...]:
    found = declared.attribute(*attributes)
    return found.arguments if found else ()


def _custom_toggles(declared: Property, value: float) -> Mapping[str, bool]:
    """A project's drawer cannot be run, but one like ``[MyToggle(RIM)]`` says what it does."""
    drawers = (each for each in declared.attributes if "toggle" in each.name)
    return {
        word: (value == 0) if each.name.endswith("off") else (value != 0)
        for each in drawers
        for word in filter(_KEYWORD.fullmatch, each.arguments)
    }


def choices_of(declared: Property) -> Mapping[str, float] | None:
    if listed := declared.attribute(*_KEYWORD_ENUMS):
        return {option: index for index, option in enumerate(listed.arguments)}
    words = _arguments(declared, "enum", "materialenum")
    if len(words) == 1:
        return BY_TYPE_NAME.get(words[0].rpartition(".")[2])
    try:
        return dict(zip(words[::2], map(float, words[1::2]), strict=True)) or None
    except ValueError:
        return None


def parameters_of(properties: Iterable[Property]) -> dict[str, Parameter]:
    found = {}
    for declared in properties:
        is_hidden = declared.attribute("hideininspector") is not None
        found[declared.name] = replace(
            parameter_of(declared),
            is_whole=declared.is_whole or declared.attribute("intrange") is not None,
            is_hdr=declared.attribute("hdr") is not None,
            is_hidden=is_hidden,
        )
        if declared.is_texture:
            name, label = f"{declared.name}_ST", f"{declared.label} tiling and offset"
            is_hidden |= declared.attribute("noscaleoffset") is not None
            found[name] = Parameter(name, "vector", UNTILED, label, is_hidden=is_hidden)
    return found


def parameter_of(declared: Property) -> Parameter:
    name, label, default = declared.name, declared.label, declared.default
    if declared.is_texture:
        return Parameter(name, "texture", default, label)
    if declared.type != "float":
        return Parameter(name, "color" if declared.type == "color" else "vector", default, label)
    if choices := choices_of(declared):
        return Parameter(name, "choice", default[0], label, choices=choices)
    is_toggle = any("toggle" in each.name for each in declared.attributes)
    return Parameter(name, "toggle" if is_toggle else "number", default[0], label, declared.range)
