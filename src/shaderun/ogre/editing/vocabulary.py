"""The words that may be typed in each kind of block, taken from the tables that read them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress

from shaderun.diagnostics import Error
from shaderun.ogre.declarations import compositors
from shaderun.ogre.declarations.assignments import ASSIGNING_LINES
from shaderun.ogre.declarations.auto_constants import AUTO_CONSTANTS
from shaderun.ogre.declarations.materials import (
    CHILDREN,
    MATERIAL_ATTRIBUTES,
    TECHNIQUE_ATTRIBUTES,
)
from shaderun.ogre.declarations.passes import PASS_ATTRIBUTES
from shaderun.ogre.declarations.programs import PROGRAM_ATTRIBUTES, PROGRAM_BLOCKS
from shaderun.ogre.declarations.texture_units import SAMPLER_ATTRIBUTES, TEXTURE_UNIT_ATTRIBUTES
from shaderun.ogre.script import Arguments, Attributes, Property, Word

_ATTRIBUTES: dict[str, Attributes] = {
    "material": MATERIAL_ATTRIBUTES,
    "technique": TECHNIQUE_ATTRIBUTES,
    "pass": PASS_ATTRIBUTES,
    "texture_unit": TEXTURE_UNIT_ATTRIBUTES,
    "sampler": SAMPLER_ATTRIBUTES,
    **dict.fromkeys(PROGRAM_BLOCKS, PROGRAM_ATTRIBUTES),
    "compositor technique": compositors.TECHNIQUE_ATTRIBUTES,
    "compositor target": compositors.TARGET_ATTRIBUTES,
    "compositor target_output": compositors.TARGET_ATTRIBUTES,
    "compositor pass": compositors.PASS_ATTRIBUTES,
}
_OTHER_WORDS = {
    "": (
        *("material", "compositor", *PROGRAM_BLOCKS, "sampler", "shared_params"),
        *("abstract", "import", "set"),
    ),
    "compositor": ("technique",),
    "compositor technique": ("texture", "texture_ref"),
    "compositor pass": ("input",),
    "texture_unit": ("sampler_ref",),
    "shared_params": ("shared_param_named",),
    **dict.fromkeys(PROGRAM_BLOCKS, ("default_params",)),
}
_TYPES = ("float", "float2", "float3", "float4", "int", "int2", "int3", "int4", "matrix4x4")
_CURSOR = "\0"
_MOST_FOLLOWING = 3


def _sets_constants(kind: str) -> bool:
    return kind == "default_params" or kind.endswith("_program_ref")


def first_words(kind: str) -> Sequence[str]:
    """What a line may start with in a kind of block, which is empty outside any."""
    if _sets_constants(kind):
        return *ASSIGNING_LINES, "shared_params_ref"
    known = *CHILDREN.get(kind, ()), *_OTHER_WORDS.get(kind, ()), *_ATTRIBUTES.get(kind, ())
    return list(dict.fromkeys(known))


def next_words(kind: str, line: Sequence[Word]) -> Collection[str]:
    """The keywords that may follow these words."""
    name, *given = line
    if name.text in ASSIGNING_LINES and len(given) == 1:
        return AUTO_CONSTANTS if name.text.endswith("_auto") else _TYPES
    reader = _ATTRIBUTES.get(kind, {}).get(name.text)
    return _asked_for(reader, name, given) if reader else ()


def _asked_for(reader: Callable[[Arguments], object], name: Word, given: list[Word]) -> list[str]:
    """Some readers choose a form by the number of words, so several numbers are tried."""
    found: list[str] = []
    for following in range(_MOST_FOLLOWING + 1):
        rest = Word(_CURSOR, name.span), *[Word("", name.span)] * following
        probe = _Probe(Property(name, (*given, *rest)), found)
        with suppress(Error):
            reader(probe)
    return list(dict.fromkeys(found))


class _Probe(Arguments):
    """Notes the keywords that a reader looks for at the cursor."""

    def __init__(self, given: Property, found: list[str]) -> None:
        super().__init__(given)
        self._found = found

    def is_next(self, *keywords: str) -> bool:
        self._found += keywords if super().is_next(_CURSOR) else ()
        return super().is_next(*keywords)

    def choice(self, options: Collection[str]) -> str:
        self.is_next(*options)
        return super().choice(options)
