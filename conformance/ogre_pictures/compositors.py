"""Compositors of Ogre's samples that run without their C++, over a knot that GLSL shades."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path
from string import Template

from conformance.ogre_pictures.case import STAGE, Case

_EXAMPLES = (
    *("Bloom", "Glass", "Old TV", "B&W", "DoF", "Embossed", "Sharpen Edges", "Invert"),
    *("Posterize", "Laplace", "Tiling", "Old Movie", "Radial Blur", "ASCII", "Halftone"),
    *("Night Vision", "Dither"),
)
_SSAO_VIEWS = (
    *("Volumetric", "HemisphereMC", "HorizonBased", "Crytek", "UnsharpMask"),
    *("ShowNormals", "ShowDepth", "ShowViewPos"),
)
_DIFFERS = {
    "Glass": "Mesa filters the normal map to 8 bits, unless GALLIVM_PERF is no_aos_sampling.",
    "Old TV": "Mesa mixes up the varyings, of which the fragment program declares fewer.",
    "Halftone": "C++ supplies its 3D texture. Without one, Ogre reads zero, and shaderun stripes.",
    "UnsharpMask": "A pass reads the texture that it draws to, which OpenGL leaves undefined.",
}
_FOLDERS = (
    *("models", "materials/scripts", "materials/scripts/SSAO"),
    *("materials/textures", "materials/textures/SSAO"),
    *("materials/programs/GLSL", "materials/programs/GLSL120", "materials/programs/GLSL150"),
)


def examples(media: Path) -> Iterator[Case]:
    return (_case(name, [f"Examples.compositor#{name}"], media) for name in _EXAMPLES)


def ssao_views(media: Path) -> Iterator[Case]:
    for name in _SSAO_VIEWS:
        own = [f"SSAO/SSAO.compositor#SSAO/{each}" for each in ("GBuffer", name)]
        yield _case(name, [*own, "SSAO/SSAOPost.compositor#SSAO/Post/NoFilter"], media)


def _case(name: str, chain: list[str], media: Path) -> Case:
    effects = (json.dumps(f"{media}/materials/scripts/{each}") for each in chain)
    scene = Template((STAGE / "compositors.template").read_text("utf-8")).substitute(
        resources=json.dumps([".", str(STAGE), *(str(media / each) for each in _FOLDERS)]),
        effects=", ".join(f"{{ material = {each} }}" for each in effects),
    )
    return Case(name, scene, {}, "gl3", _DIFFERS.get(name, ""))
