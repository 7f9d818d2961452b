"""A material's values at one moment, as programs and commands read them."""

from __future__ import annotations

from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from shaderun import ir
from shaderun.exact import Array
from shaderun.pipeline import Binding, Sampler
from shaderun.rendering.buffers import BufferValue
from shaderun.unity.material.colors import in_project_space
from shaderun.unity.material.textures import Image, default_binding
from shaderun.unity.shader import Shader
from shaderun.unity.shader.passes import Pass
from shaderun.unity.shader.rules import sampler_names
from shaderun.unity.shaderlab.tree import Property
from shaderun.unity.textures.sampling import AnisotropicFiltering

Value = Array | Image | BufferValue
PASS = "pass"
"""The value that picks one pass, as in ``Graphics.Blit``. HLSL reserves the word."""
UNTILED = (1.0, 1.0, 0.0, 0.0)
_PLAIN_HDR = (1.0, 1.0, 0.0, 0.0)  # DecodeHDR leaves the texel as it is.
_UNSET = {PASS: -1.0, "unity_GUIZTestMode": 4.0}


class Values(NamedTuple):
    """``given`` has what differs from the properties' defaults."""

    properties: Mapping[str, Property]
    given: Mapping[str, Value]
    linear: bool
    quality: AnisotropicFiltering = AnisotropicFiltering.PER_TEXTURE

    def numbers(self, name: str) -> Array | Sequence[float] | None:
        """None if nothing sets the name."""
        value, declared = self.given.get(name), self.properties.get(name)
        default = declared.default if declared else None
        numbers = value if isinstance(value, np.ndarray) else default
        if numbers is None or isinstance(numbers, str):
            return (
                UNTILED if name.endswith("_ST") else _PLAIN_HDR if name.endswith("_HDR") else None
            )
        if self.linear and declared and _is_srgb(declared):
            return in_project_space(tuple(numbers), linear=True)
        return numbers

    def lacks_tiling(self, name: str, textures: Container[str]) -> bool:
        """Whether it is ``X_ST`` with no texture ``X``, which Unity leaves zero.

        ``textures`` are those that programs read. A script or the engine may supply them.
        """
        owner, known = name.removesuffix("_ST"), (self.properties, self.given, textures)
        return owner != name and not any(name in each or owner in each for each in known)

    def setting(self, name: str) -> Sequence[float]:
        """What ``[name]`` stands for in a command."""
        numbers = self.numbers(name)
        if numbers is None:
            return (_UNSET.get(name, 0.0),)
        return tuple(np.ravel(numbers).tolist())

    def enabled(self, shader: Shader, disabled_modes: frozenset[str]) -> list[Pass]:
        passes = shader.active.passes
        index = int(self.setting(PASS)[0])
        chosen = passes if index < 0 else passes[index : index + 1]
        return [each for each in chosen if each.light_mode.key not in disabled_modes]

    def image(self, name: str) -> Image | None:
        value = self.given.get(name)
        return value if isinstance(value, Image) else None

    def buffer(self, name: str) -> BufferValue | None:
        value = self.given.get(name)
        return value if isinstance(value, BufferValue) else None

    def binding(self, name: str, dimension: ir.Dimension) -> Binding:
        if image := self.image(name):
            return Binding(image.texture(dimension.value, self.linear), image.sampler(self.quality))
        default = self.properties[name].default if name in self.properties else ""
        return default_binding(default if isinstance(default, str) else "", dimension, self.linear)

    def sampler(self, name: str) -> Sampler | None:
        """The state of a ``SamplerState`` that is named after a texture with an image."""
        owner = name.removeprefix("sampler")
        if owner not in self.properties and owner not in self.given:
            images = filter(self.image, self.given)
            owner = next((each for each in images if name.lower() in sampler_names(each)), "")
        image = self.image(owner)
        return image.sampler(self.quality) if image else None


def as_given(value: Value, assigned: object) -> object:
    """What ``material[name]`` reads back. ``assigned`` is what the user set, if anything."""
    if isinstance(value, BufferValue):
        return value.array
    if isinstance(value, Image):
        return value.path if assigned is None else assigned
    return float(value[0]) if value.shape == (1,) else _as_tuples(value.tolist())


def _as_tuples(values: object) -> object:
    return tuple(map(_as_tuples, values)) if isinstance(values, list) else values


def _is_srgb(declared: Property) -> bool:
    """An ``[HDR]`` colour is linear already."""
    is_color = declared.type == "color" and not declared.attribute("hdr")
    return is_color or declared.attribute("gamma") is not None
