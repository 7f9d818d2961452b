"""Reads a ``material`` block with its techniques and passes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from shaderun.diagnostics import UNSUPPORTED, Span, limit_exceeded, warning
from shaderun.ogre.declarations.assignments import read_assignments
from shaderun.ogre.declarations.passes import MAX_TEXTURE_UNITS, PASS_ATTRIBUTES, PassSettings
from shaderun.ogre.declarations.programs import (
    PROGRAM_KINDS,
    Finder,
    Program,
    ProgramUse,
    read_sides,
)
from shaderun.ogre.declarations.shader_generator import apply_unit_stages, read_pass_stages
from shaderun.ogre.declarations.techniques import (
    MaterialDeclaration,
    PassDeclaration,
    TechniqueDeclaration,
)
from shaderun.ogre.declarations.texture_units import (
    TEXTURE_UNIT_ATTRIBUTES,
    UnitSettings,
    with_alias,
)
from shaderun.ogre.script import (
    Arguments,
    Attributes,
    Block,
    Log,
    Word,
    allowed_children,
    apply_attributes,
    ignored,
    logging_to,
    needs_block,
)

MAX_PASSES = 64

_SHADOW_PROGRAMS = tuple(
    f"shadow_{role}_{stage}_program_ref"
    for role in ("caster", "receiver")
    for stage in ("vertex", "fragment")
)
_PROGRAM_BLOCKS = tuple(f"{kind}_program{use}" for kind in PROGRAM_KINDS for use in ("", "_ref"))
CHILDREN = {
    "material": ("technique",),
    "technique": ("pass",),
    "pass": ("texture_unit", "rtshader_system", *_PROGRAM_BLOCKS, *_SHADOW_PROGRAMS),
    "texture_unit": ("rtshader_system", "texture_source"),
}


class Declarations(Finder, Protocol):
    """Finds what a material refers to by name."""

    def find_program(self, name: Word, kind: str, log: Log) -> Sequence[Program]: ...

    def uses(self, sides: Sequence[Program], span: Span, log: Log) -> tuple[ProgramUse, ...]: ...

    def sampler(self, name: Word) -> dict[str, Any]: ...


def read_material(block: Block, index: Declarations, log: Log) -> MaterialDeclaration:
    fields = apply_attributes(block.properties, MATERIAL_ATTRIBUTES, "material", log)
    techniques = [_technique(each, fields, index) for each in _children(block, "technique", log)]
    if not techniques:
        message = f"the material '{block.name}' has no technique, so it is plain white"
        log.append(warning("missing-technique", message, block.span))
        plain = PassDeclaration("", block.span, PassSettings(), (), {})
        techniques.append(TechniqueDeclaration("", block.span, (plain,), []))
    return MaterialDeclaration(block.name, block.span, tuple(techniques), log).for_platform(None)


def _children(block: Block, kind: str, log: Log) -> list[Block]:
    """Those of one kind. Any that has no place in the block is logged."""
    allowed = allowed_children(block, CHILDREN[block.kind.text], log)
    return [child for child in allowed if child.kind.text == kind]


def _technique(
    block: Block, aliases: Mapping[str, Word], index: Declarations
) -> TechniqueDeclaration:
    log: Log = []
    fields = apply_attributes(block.properties, TECHNIQUE_ATTRIBUTES, "technique", log)
    blocks = _children(block, "pass", log)
    if len(blocks) > MAX_PASSES:
        raise limit_exceeded("the number of passes", MAX_PASSES, block.span)
    passes = tuple(_pass(each, aliases, index, log) for each in blocks)
    return TechniqueDeclaration(block.name, block.span, passes, log, **fields)


def _pass(
    block: Block, aliases: Mapping[str, Word], index: Declarations, log: Log
) -> PassDeclaration:
    fields = apply_attributes(block.properties, PASS_ATTRIBUTES, "pass", log)
    blocks = _children(block, "texture_unit", log)
    if len(blocks) > MAX_TEXTURE_UNITS:
        raise limit_exceeded("the number of texture units", MAX_TEXTURE_UNITS, block.span)
    units = [with_alias(_texture_unit(each, index, log), aliases) for each in blocks]
    per_pixel, normal_map = read_pass_stages(block, log)
    if normal_map:
        units.append(normal_map)
    settings = PassSettings(**fields, per_pixel=per_pixel)
    sides: dict[str, tuple[ProgramUse, ...]] = {}
    for child in block.children:
        if child.kind.text in _PROGRAM_BLOCKS:
            with logging_to(log):
                uses = _program_uses(child, index, log)
                sides[uses[0].program.kind] = uses
    return PassDeclaration(block.name, block.span, settings, tuple(units), sides)


def _program_uses(block: Block, index: Declarations, log: Log) -> tuple[ProgramUse, ...]:
    if not block.kind.text.endswith("_ref"):  # It is declared on the spot.
        return index.uses(read_sides(block, index, []), block.span, log)
    name = block.words[0] if block.words else Word("", block.span)
    kind = block.kind.text.removesuffix("_ref")
    uses = index.uses(index.find_program(name, kind, log), block.span, log)
    if not any(each.program.can_run for each in uses):
        return uses
    allowed_children(block, (), log)
    own = tuple(read_assignments(block.properties, index.shared, log))
    return tuple(each._replace(assignments=each.assignments + own) for each in uses)


def _texture_unit(block: Block, index: Declarations, log: Log) -> UnitSettings:
    attributes = {
        **TEXTURE_UNIT_ATTRIBUTES,
        "sampler_ref": lambda given: index.sampler(given.word()),
    }
    fields = apply_attributes(block.properties, attributes, "texture_unit", log)
    for source in _children(block, "texture_source", log):
        message = "shaderun cannot run texture sources yet, and draws without this one"
        log.append(warning(UNSUPPORTED, message, source.span))
    return apply_unit_stages(UnitSettings(block.span, block.name, **fields), block, log)


def _vendor_rule(arguments: Arguments) -> dict[str, Any]:
    included = arguments.choice(("include", "exclude")) == "include"
    arguments.rest()
    return {"for_one_vendor": True} if included else {}


MATERIAL_ATTRIBUTES: Attributes = {
    **dict.fromkeys(("lod_distances", "lod_values", "lod_strategy"), ignored),
    **dict.fromkeys(("receive_shadows", "transparency_casts_shadows"), ignored),
    "technique": needs_block,
    # A material has no other fields, so each alias becomes a field of its own name.
    "set_texture_alias": lambda given: {given.word().text: given.word("a file name")},
}

TECHNIQUE_ATTRIBUTES: Attributes = {
    **dict.fromkeys(("shadow_caster_material", "shadow_receiver_material"), ignored),
    **dict.fromkeys(("gpu_vendor_rule", "gpu_device_rule"), _vendor_rule),
    "pass": needs_block,
    "scheme": lambda given: given.word().text,
    "lod_index": Arguments.count,
}
