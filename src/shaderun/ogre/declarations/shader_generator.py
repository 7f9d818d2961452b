"""``rtshader_system`` blocks, of which per-pixel lighting and normal maps are honoured."""

from __future__ import annotations

from collections.abc import Iterator

from shaderun.diagnostics import UNSUPPORTED, warning
from shaderun.ogre.declarations.texture_units import Combination, ImageSettings, UnitSettings
from shaderun.ogre.script import Arguments, Block, Log, Property, logging_to

_SPACES = {
    "tangent_space": "tangent",
    "object_space": "object",
    "parallax": "tangent",
    "parallax_occlusion": "tangent",
}
_PASS_THROUGH = Combination("source1", ("src_current", "src_current"))
# The picture is the same without these: lights are counted, and bones are in their bind pose.
_WITHOUT_EFFECT = ("light_count", "hardware_skinning", "transform_stage", "colour_stage")


def read_pass_stages(block: Block, log: Log) -> tuple[bool, UnitSettings | None]:
    """Whether the pass is lit per pixel, and the unit that is added for its normal map."""
    per_pixel, normal_map = False, None
    for line in _lines(block):
        with logging_to(log):
            arguments = Arguments(line)
            if line.name.text in _WITHOUT_EFFECT or arguments.take("ffp"):
                continue
            if line.name.text == "lighting_stage" and arguments.take("per_pixel"):
                per_pixel = True
            elif line.name.text == "lighting_stage" and arguments.take("normal_map"):
                unit = UnitSettings(
                    line.name.span, image=ImageSettings((arguments.word("a file name"),))
                )
                unit = _as_normal_map(unit, arguments, log)
                uv_set = arguments.count(15) if arguments.at_number() else 0
                per_pixel, normal_map = True, unit._replace(tex_coord_set=uv_set)
            else:
                _leave_out(line, log)
    return per_pixel, normal_map


def apply_unit_stages(unit: UnitSettings, block: Block, log: Log) -> UnitSettings:
    for line in _lines(block):
        with logging_to(log):
            if line.name.text == "normal_map":
                unit = _as_normal_map(unit, Arguments(line), log)
            else:
                _leave_out(line, log)
    return unit


def _lines(block: Block) -> Iterator[Property]:
    for child in block.children:
        if child.kind.text == "rtshader_system":
            yield from child.properties


def _as_normal_map(unit: UnitSettings, arguments: Arguments, log: Log) -> UnitSettings:
    space = arguments.choice(_SPACES) if arguments else "tangent_space"
    if space.startswith("parallax"):
        message = "shaderun cannot run parallax mapping yet, and draws a plain normal map"
        log.append(warning(UNSUPPORTED, message, arguments.name.span))
    return unit._replace(normal_map=_SPACES[space], colour_op=_PASS_THROUGH, alpha_op=_PASS_THROUGH)


def _leave_out(line: Property, log: Log) -> None:
    stage = " ".join(word.text for word in (line.name, *line.arguments[:1]))
    message = f"shaderun cannot run the shader generator's '{stage}' yet, and draws without it"
    log.append(warning(UNSUPPORTED, message, line.name.span))
