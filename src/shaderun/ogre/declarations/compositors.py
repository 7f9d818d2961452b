"""A compositor as declared: its textures, and the passes that draw to them and to its output."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, NoReturn

from shaderun.diagnostics import Diagnostic, Error, Span, error, suggest, unsupported, warning
from shaderun.ogre.declarations.texture_units import COMPARISONS, TextureReference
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

SKY_QUEUE, SOLID_QUEUE, TRANSPARENT_QUEUE = 5, 50, 95
ALL_BUFFERS = ("colour", "depth", "stencil")

_PIXEL_FORMAT = re.compile(r"PF_(?:(DEPTH)\w*|(BYTE_|FLOAT16_|FLOAT32_)?([RGBAX\d]+)(_FLOAT)?)")
_PASS_TYPES = ("clear", "stencil", "render_scene", "render_quad", "compute", "render_custom")
_SCOPES = ("local_scope", "chain_scope", "global_scope")
_LAYERED = ("cubic", "2d_array", "2d_ms")
_STENCIL_OPS = (
    *("keep", "zero", "replace", "increment", "decrement"),
    *("invert", "increment_wrap", "decrement_wrap"),
)
_QUAD_NORMALS = ("camera_far_corners_view_space", "camera_far_corners_world_space")


class PixelFormat(NamedTuple):
    """``channels`` has some of ``rgba``, or none for depth.

    ``bits`` is 8, 16 or 32, of which the last two are floats. None is the scene's own format.
    """

    channels: str
    bits: int | None = 8


class Extent(NamedTuple):
    """A number of pixels, or a multiple of the viewport's width or height."""

    amount: float
    is_relative: bool = False

    def pixels(self, viewport: int) -> int:
        return max(int(self.amount * viewport if self.is_relative else self.amount), 1)


class TextureDefinition(NamedTuple):
    """It has a format for each colour target, and perhaps one for depth."""

    span: Span | None
    width: Extent
    height: Extent
    formats: tuple[PixelFormat, ...]
    gamma: bool = False
    fsaa: bool = True
    depth_pool: int = 1
    is_local: bool = True


class CompositionPass(NamedTuple):
    """Each type reads only its own attributes. ``colour_value`` is None for the viewport's."""

    type: str
    span: Span
    material: Word | None = None
    inputs: Mapping[int, TextureReference] = {}
    quad_normals: str = ""
    buffers: tuple[str, ...] = ("colour", "depth")
    colour_value: tuple[float, ...] | None = (0.0, 0.0, 0.0, 0.0)
    depth_value: float = 1.0
    stencil_value: int = 0
    first_render_queue: int = 0
    last_render_queue: int = TRANSPARENT_QUEUE
    material_scheme: str = ""
    check: bool = False
    comp_func: str = "always_pass"
    ref_value: int = 0
    mask: int = 255
    fail_op: str = "keep"
    depth_fail_op: str = "keep"
    pass_op: str = "keep"
    two_sided: bool = False


class TargetPass(NamedTuple):
    """``texture`` is None for the compositor's output."""

    texture: Word | None = None
    passes: tuple[CompositionPass, ...] = ()
    input: str = "none"
    material_scheme: str = ""
    visibility_mask: int = 0xFFFFFFFF


class CompositionTechnique(NamedTuple):
    """``references`` are the textures of other compositors, by their names here.

    ``obstacles`` are the parts that we cannot run, and its errors.
    """

    textures: Mapping[str, TextureDefinition]
    references: Mapping[str, TextureReference]
    targets: tuple[TargetPass, ...]
    output: TargetPass
    scheme: str = ""
    compositor_logic: Word | None = None
    obstacles: tuple[Diagnostic, ...] = ()

    @property
    def has_output(self) -> bool:
        return self.output != TargetPass()

    @property
    def scene_schemes(self) -> dict[str, Span]:
        """The material schemes that its ``render_scene`` passes ask for."""
        return {
            scheme: each.span
            for target in (*self.targets, self.output)
            for each in target.passes
            if each.type == "render_scene"
            and (scheme := each.material_scheme or target.material_scheme)
        }

    @property
    def quads(self) -> list[CompositionPass]:
        passes = (each for target in (*self.targets, self.output) for each in target.passes)
        return [each for each in passes if each.type == "render_quad" and each.material]


class CompositorDeclaration(NamedTuple):
    name: str
    span: Span
    techniques: tuple[CompositionTechnique, ...]
    log: Log

    def units_fed_in(self, material: str) -> set[int]:
        """The numbers of a material's texture units to which it gives an input."""
        quads = (quad for each in self.techniques for quad in each.quads)
        own = (each for each in quads if each.material and each.material.text == material)
        return {unit for each in own for unit in each.inputs}


def read_compositor(block: Block, log: Log) -> CompositorDeclaration:
    apply_attributes(block.properties, {"technique": needs_block}, "compositor", log)
    children = allowed_children(block, ("technique",), log)
    techniques = tuple(_technique(block.name, each, log) for each in children)
    if not techniques:
        raise error("bad-argument", f"the compositor '{block.name}' has no technique", block.span)
    return CompositorDeclaration(block.name, block.span, techniques, log)


def unknown_texture(compositor: str, name: Word, known: Iterable[str]) -> Error:
    message = f"the compositor '{compositor}' has no texture '{name.text}'"
    return error("bad-argument", message, name.span, *suggest(name.text, known))


def _technique(compositor: str, block: Block, log: Log) -> CompositionTechnique:
    textures: dict[str, TextureDefinition] = {}
    references: dict[str, TextureReference] = {}
    obstacles: Log = []

    def texture(arguments: Arguments) -> dict[str, Any]:
        name = arguments.word()
        textures[name.text] = _texture(name, arguments, obstacles)
        return {}

    def reference(arguments: Arguments) -> dict[str, Any]:
        name, owner, theirs = (arguments.word() for _ in range(3))
        references[name.text] = TextureReference(owner.text, theirs)
        return {}

    attributes = {**TECHNIQUE_ATTRIBUTES, "texture": texture, "texture_ref": reference}
    fields = apply_attributes(block.properties, attributes, "compositor's technique", log)
    targets, output = [], TargetPass()
    for child in allowed_children(block, ("target", "target_output"), log):
        with logging_to(obstacles, errors_too=True):
            if child.kind.text == "target_output":
                output = _target(child, None, log)
            else:
                targets.append(_target(child, (*child.words, child.kind)[0], log))
    made = CompositionTechnique(textures, references, tuple(targets), output, **fields)
    return made._replace(obstacles=(*obstacles, *_unknown_textures(compositor, made)))


def _unknown_textures(compositor: str, technique: CompositionTechnique) -> Iterator[Diagnostic]:
    known = [*technique.textures, *technique.references]
    named = [each.texture for each in technique.targets if each.texture]
    named += [each.texture for quad in technique.quads for each in quad.inputs.values()]
    for word in named:
        if word.text not in known:
            yield from unknown_texture(compositor, word, known).diagnostics


def _texture(name: Word, arguments: Arguments, obstacles: Log) -> TextureDefinition:
    """width height { format | flag }"""
    extents = _extent(arguments, "width"), _extent(arguments, "height")
    formats, fields = [], dict[str, Any]()
    while arguments:
        word = arguments.word()
        match word.text:
            case "gamma":
                fields["gamma"] = True
            case "no_fsaa":
                fields["fsaa"] = False
            case "fsaa":
                fields["fsaa"] = arguments.count() > 0
            case "depth_pool":
                fields["depth_pool"] = arguments.count()
            case text if text in _SCOPES:
                fields["is_local"] = text == "local_scope"
            case text if text in _LAYERED:
                feature = f"'{text}' textures in a compositor"
                obstacles += unsupported(feature, word.span).diagnostics
            case text if text.startswith("PF_"):
                with logging_to(obstacles, errors_too=True):
                    formats.append(_pixel_format(word))
            case text if text != "pooled" and not text.isdigit():
                raise arguments.rejection(f"needs a pixel format or a flag, not '{text}'", word)
    if not formats and not obstacles:
        raise arguments.rejection("is missing a pixel format", name)
    return TextureDefinition(name.span, *extents, tuple(formats), **fields)


def _extent(arguments: Arguments, side: str) -> Extent:
    """A size of 0 is another way to write ``target_width`` or ``target_height``."""
    if arguments.take(f"target_{side}"):
        return Extent(1, is_relative=True)
    is_relative = arguments.take(f"target_{side}_scaled")
    amount = arguments.number()
    return Extent(amount, is_relative) if amount or is_relative else Extent(1, is_relative=True)


def _pixel_format(word: Word) -> PixelFormat:
    """Integer channels of up to 8 bits are held in 8."""
    found = _PIXEL_FORMAT.fullmatch(word.text)
    if not found or (re.search("10|16|32", found[3] or "") and not found[4]):
        raise unsupported(f"the pixel format {word.text} in a compositor", word.span)
    is_depth, prefix, letters, is_packed_float = found.groups()
    channels = "" if is_depth else "".join(x for x in "rgba" if x in letters.lower())
    bits = {"FLOAT16_": 16, "FLOAT32_": 32}.get(prefix, 16 if is_packed_float else 8)
    return PixelFormat(channels, bits)


def _target(block: Block, texture: Word | None, log: Log) -> TargetPass:
    fields = apply_attributes(block.properties, TARGET_ATTRIBUTES, block.kind.text, log)
    passes = []
    for child in allowed_children(block, ("pass",), log):
        if child.name in _PASS_TYPES:
            passes.append(_pass(child, log))
        else:
            message = f"a compositor's pass is one of {', '.join(_PASS_TYPES)}"
            raise error("bad-argument", message, child.span, *suggest(child.name, _PASS_TYPES))
    return TargetPass(texture, tuple(passes), **fields)


def _pass(block: Block, log: Log) -> CompositionPass:
    if block.name in ("compute", "render_custom"):
        raise unsupported(f"a compositor's '{block.name}' pass", block.span)
    inputs: dict[int, TextureReference] = {}

    def input_(arguments: Arguments) -> dict[str, Any]:
        unit, name = arguments.count(), arguments.word()
        inputs[unit] = TextureReference("", name, arguments.count() if arguments else 0)
        return {}

    fields = apply_attributes(
        block.properties, {**PASS_ATTRIBUTES, "input": input_}, "compositor's pass", log
    )
    if block.name == "render_quad" and "material" not in fields:
        message = "this pass has no material, so it is skipped"
        log.append(warning("bad-argument", message, block.span))
    return CompositionPass(block.name, block.span, inputs=inputs, **fields)


def _integer(arguments: Arguments) -> int:
    """Decimal or hexadecimal."""
    word = arguments.word("a number")
    if not re.fullmatch(r"0[xX][0-9a-fA-F]{1,8}|[0-9]{1,10}", word.text):
        raise arguments.rejection(f"needs a whole number, not '{word.text}'", word)
    return int(word.text, 16 if "x" in word.text.lower() else 10)


def _buffers(arguments: Arguments) -> tuple[str, ...]:
    return tuple(arguments.choice(ALL_BUFFERS) for _ in range(len(arguments)))


def _camera(arguments: Arguments) -> NoReturn:
    note = "it names a camera that the application makes"
    raise unsupported("'camera' in a compositor", arguments.name.span, note)


def _name(arguments: Arguments) -> str:
    return arguments.word().text


TECHNIQUE_ATTRIBUTES: Attributes = {
    "scheme": _name,
    "compositor_logic": Arguments.word,
    **dict.fromkeys(("target", "target_output"), needs_block),
}
TARGET_ATTRIBUTES: Attributes = {
    "input": lambda given: given.choice(("none", "previous")),
    "material_scheme": _name,
    "visibility_mask": _integer,
    "pass": needs_block,
    **dict.fromkeys(("only_initial", "lod_bias", "shadows"), ignored),
}
PASS_ATTRIBUTES: Attributes = {
    "material": Arguments.word,
    "quad_normals": lambda given: given.choice(_QUAD_NORMALS),
    "buffers": _buffers,
    "colour_value": lambda given: None if given.take("auto") else given.color(),
    "depth_value": Arguments.number,
    "material_scheme": _name,
    "camera": _camera,
    "comp_func": lambda given: given.choice(COMPARISONS),
    "identifier": ignored,
    **dict.fromkeys(("first_render_queue", "last_render_queue"), Arguments.count),
    **dict.fromkeys(("stencil_value", "ref_value", "mask"), _integer),
    **dict.fromkeys(("check", "two_sided"), Arguments.flag),
    **dict.fromkeys(("fail_op", "depth_fail_op", "pass_op"), lambda x: x.choice(_STENCIL_OPS)),
}
