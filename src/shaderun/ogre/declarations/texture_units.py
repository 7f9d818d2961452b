"""The attributes of a ``texture_unit`` and of a ``sampler``. Values are Ogre's own keywords."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from shaderun.diagnostics import Span
from shaderun.ogre.declarations.pixel_formats import PIXEL_FORMATS, kept_channels
from shaderun.ogre.script import Arguments, Attributes, Word, ignored

MAX_FRAMES = 1024

COMPARISONS = (
    *("always_fail", "always_pass", "less", "less_equal"),
    *("equal", "not_equal", "greater_equal", "greater"),
)
_ADDRESS_MODES = ("wrap", "clamp", "mirror", "border")
_FILTERS = ("none", "point", "linear", "anisotropic")
_FILTERINGS = {
    "none": ("point", "point", "none"),
    "bilinear": ("linear", "linear", "point"),
    "trilinear": ("linear", "linear", "linear"),
    "anisotropic": ("anisotropic", "anisotropic", "linear"),
}
_TYPES = {"1d": "2d", "2d": "2d", "3d": "3d", "cubic": "cube", "2darray": "2d_array"}
_MOST_OPTIONS = 4
_CUBE_FORMS = ("combinedUVW", "separateUV")
_SOURCES = ("src_current", "src_texture", "src_diffuse", "src_specular", "src_manual")
_OPERATIONS = (
    *("source1", "source2", "modulate", "modulate_x2", "modulate_x4", "add", "add_signed"),
    *("add_smooth", "subtract", "blend_diffuse_alpha", "blend_texture_alpha"),
    *("blend_current_alpha", "blend_manual", "dotproduct", "blend_diffuse_colour"),
)
_SIMPLE_OPERATIONS = {
    "replace": "source1",
    "add": "add",
    "modulate": "modulate",
    "alpha_blend": "blend_texture_alpha",
}
_ENVIRONMENT_MAPS = ("off", "spherical", "planar", "cubic_reflection", "cubic_normal")
_WAVE_TARGETS = ("scroll_x", "scroll_y", "scale_x", "scale_y", "rotate")
_WAVE_FORMS = ("sine", "triangle", "square", "sawtooth", "inverse_sawtooth")


class ImageSettings(NamedTuple):
    """The images that a unit names: one, the frames of an animation, or a cube's six faces."""

    names: tuple[Word, ...] = ()
    kind: str = "2d"
    duration: float = 0.0
    mipmaps: int | None = None
    gamma: bool = False
    alpha_from: str | None = None
    """``alpha`` reads a grey image as alpha alone, and ``PF_A8`` any image."""
    separate_faces: bool = False
    """A skybox's six 2D textures. Sampled with 2D coordinates, it shows the front one."""
    swizzle: str = "rgba"
    """What its pixel format keeps of the image's channels."""
    is_1d: bool = False
    """Only the image's top row is used."""


class Combination(NamedTuple):
    """``constants`` are the manual values of the two sources, and the manual blending factor."""

    operation: str = "modulate"
    sources: tuple[str, ...] = ("src_texture", "src_current")
    constants: tuple[tuple[float, ...], ...] = ((1.0, 1.0, 1.0),) * 3


class Wave(NamedTuple):
    form: str
    base: float
    frequency: float
    phase: float
    amplitude: float


class TextureReference(NamedTuple):
    """One of a compositor's textures. Without a ``compositor``, it is that of the one that draws.

    ``attachment`` picks among those of a texture with several formats.
    """

    compositor: str
    texture: Word
    attachment: int = 0


class UnitSettings(NamedTuple):
    span: Span
    name: str = ""
    alias: str = ""
    image: ImageSettings = ImageSettings()
    content_type: str = "named"
    reference: TextureReference | None = None
    """What it reads if its content type is ``compositor``."""
    tex_coord_set: int = 0
    address: tuple[str, ...] = ("wrap",) * 3
    border_colour: tuple[float, ...] = (0.0, 0.0, 0.0, 1.0)
    filtering: tuple[str, ...] = _FILTERINGS["bilinear"]
    max_anisotropy: int = 1
    mipmap_bias: float = 0.0
    comp_func: str = "less_equal"
    colour_op: Combination = Combination()
    alpha_op: Combination = Combination()
    env_map: str = "off"
    scroll: tuple[float, ...] = (0.0, 0.0)
    scroll_anim: tuple[float, ...] = (0.0, 0.0)
    scale: tuple[float, ...] = (1.0, 1.0)
    rotate: float = 0.0
    rotate_anim: float = 0.0
    scroll_x_wave: Wave | None = None
    scroll_y_wave: Wave | None = None
    scale_x_wave: Wave | None = None
    scale_y_wave: Wave | None = None
    rotate_wave: Wave | None = None
    transform: tuple[float, ...] | None = None
    normal_map: str | None = None
    """The space of its normals, if the shader generator is to light the pass with them."""


def with_alias(unit: UnitSettings, aliases: Mapping[str, Word]) -> UnitSettings:
    """The unit with the texture that its alias stands for, or the same unit if there is none."""
    alias = unit.alias or unit.name
    if not alias or alias not in aliases:
        return unit
    image, texture = unit.image, aliases[alias]
    animated = image.kind != "cube" and len(image.names) > 1
    names = _numbered_frames(texture, len(image.names)) if animated else (texture,)
    return unit._replace(image=image._replace(names=names))


def _numbered_frames(name: Word, count: int) -> tuple[Word, ...]:
    return tuple(with_suffix(name, f"_{index}") for index in range(count))


def with_suffix(name: Word, suffix: str) -> Word:
    """A file name with ``suffix`` before its extension."""
    stem, dot, extension = name.text.rpartition(".")
    return name._replace(text=f"{stem}{suffix}.{extension}" if dot else name.text + suffix)


def _texture(arguments: Arguments) -> dict[str, Any]:
    """Ogre takes any word that it does not know for a pixel format, and the last one counts."""
    image, pixel_format = ImageSettings((arguments.word("a file name"),)), ""
    if len(arguments) > _MOST_OPTIONS:
        raise arguments.rejection(f"takes at most {_MOST_OPTIONS} options", arguments.name)
    while arguments:
        if arguments.is_next(*_TYPES):
            kind = arguments.word().text
            image = image._replace(kind=_TYPES[kind], is_1d=kind == "1d")
        elif arguments.take("gamma"):
            image = image._replace(gamma=True)
        elif arguments.take("alpha"):
            image = image._replace(alpha_from="alpha")
        elif arguments.take("unlimited"):
            image = image._replace(mipmaps=None)
        elif arguments.at_number():
            count = int(arguments.number())  # Exporters write -1 for the default, a full chain.
            image = image._replace(mipmaps=count if count >= 0 else None)
        else:
            pixel_format = _pixel_format(arguments)
    alpha_from = "PF_A8" if pixel_format == "PF_A8" else image.alpha_from
    return {"image": image._replace(swizzle=kept_channels(pixel_format), alpha_from=alpha_from)}


def _pixel_format(arguments: Arguments) -> str:
    word = arguments.word()
    if word.text.upper() in PIXEL_FORMATS:
        return word.text.upper()
    known = *_TYPES, "gamma", "alpha", "unlimited", *PIXEL_FORMATS
    arguments.pass_over(word, "an option or an uncompressed pixel format", known)
    return ""


def _anim_texture(arguments: Arguments) -> dict[str, Any]:
    names = [arguments.word("a file name")]
    if len(arguments) == 2 and arguments.at_number():
        names = list(_numbered_frames(names[0], arguments.count(MAX_FRAMES)))
    while len(arguments) > 1:
        names.append(arguments.word())
    return {"image": ImageSettings(tuple(names), duration=arguments.number())}


def _cubic_texture(arguments: Arguments) -> dict[str, Any]:
    names = [arguments.word("a file name") for _ in range(6 if len(arguments) > 2 else 1)]
    if len(names) == 6:
        front, back, left, right, up, down = names
        names = [right, left, up, down, front, back]
    wanted = " or ".join(_CUBE_FORMS)
    if (form := arguments.word(wanted)).text not in _CUBE_FORMS:
        arguments.pass_over(form, wanted, _CUBE_FORMS)
    separate = form.text != "combinedUVW"
    return {"image": ImageSettings(tuple(names), "cube", separate_faces=separate)}


def _address(arguments: Arguments) -> dict[str, Any]:
    modes = [arguments.choice(_ADDRESS_MODES)]
    modes += [arguments.choice(_ADDRESS_MODES) if arguments else modes[0] for _ in "vw"]
    return {"address": tuple(modes)}


def _filtering(arguments: Arguments) -> tuple[str, ...]:
    if len(arguments) > 1:
        return tuple(arguments.choice(_FILTERS) for _ in range(3))
    return _FILTERINGS[arguments.choice(_FILTERINGS)]


def _combination(arguments: Arguments, channels: int) -> Combination:
    operation = arguments.choice(_OPERATIONS)
    sources = arguments.choice(_SOURCES), arguments.choice(_SOURCES)
    factor = arguments.number(0.0) if operation == "blend_manual" else 0.0
    unset = (float(channels == 3),) * channels
    manual = [
        arguments.numbers(channels) if source == "src_manual" and arguments else unset
        for source in sources
    ]
    arguments.rest()
    constants = (*(value * (3 // channels) for value in manual), (factor,) * 3)
    return Combination(operation, sources, constants)


def _wave(arguments: Arguments) -> dict[str, Any]:
    target = arguments.choice(_WAVE_TARGETS)
    return {f"{target}_wave": Wave(arguments.choice(_WAVE_FORMS), *arguments.numbers(4))}


def _content_type(arguments: Arguments) -> dict[str, Any]:
    content_type, reference = arguments.choice(("named", "shadow", "compositor")), None
    if content_type == "compositor":
        names = arguments.word().text, arguments.word()
        reference = TextureReference(*names, arguments.count() if arguments else 0)
    arguments.rest()
    return {"content_type": content_type, "reference": reference}


SAMPLER_ATTRIBUTES: Attributes = {
    "tex_address_mode": _address,
    "tex_border_colour": lambda given: {"border_colour": given.color()},
    "filtering": _filtering,
    "mipmap_bias": Arguments.number,
    "comp_func": lambda given: given.choice(COMPARISONS),
    "compare_func": lambda given: {"comp_func": given.choice(COMPARISONS)},
    "compare_test": ignored,  # It follows from how the program samples.
    "max_anisotropy": Arguments.count,
}

TEXTURE_UNIT_ATTRIBUTES: Attributes = {
    **SAMPLER_ATTRIBUTES,
    "texture": _texture,
    "anim_texture": _anim_texture,
    "cubic_texture": _cubic_texture,
    "texture_alias": lambda given: {"alias": given.word().text},
    "content_type": _content_type,
    "tex_coord_set": lambda given: given.count(15),
    "colour_op": lambda given: Combination(_SIMPLE_OPERATIONS[given.choice(_SIMPLE_OPERATIONS)]),
    "colour_op_ex": lambda given: {"colour_op": _combination(given, 3)},
    "alpha_op_ex": lambda given: {"alpha_op": _combination(given, 1)},
    "env_map": lambda given: given.choice(_ENVIRONMENT_MAPS),
    "scroll": lambda given: {"scroll": given.numbers(2), "transform": None},
    "scroll_anim": lambda given: given.numbers(2),
    "scale": lambda given: {"scale": given.numbers(2), "transform": None},
    "rotate": lambda given: {"rotate": given.number(), "transform": None},
    "rotate_anim": Arguments.number,
    "wave_xform": _wave,
    "transform": lambda given: given.numbers(16),
    "binding_type": ignored,  # Both stages number the units alike.
    "colour_op_multipass_fallback": ignored,
    "unordered_access_mip": ignored,
}
