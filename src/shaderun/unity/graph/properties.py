"""Properties: their lines in ShaderLab, and their declarations in HLSL."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from shaderun.unity.graph.fields import Fields, GraphError, UnsupportedError
from shaderun.unity.graph.model import Property
from shaderun.unity.graph.names import quoted
from shaderun.unity.graph.values import TEXTURES, VECTORS, Type, gradient_literal, number
from shaderun.unity.project.documents import Asset

# The type in ShaderLab, and the macro that declares it.
_TEXTURE_KINDS = {
    Type.TEXTURE_2D: ("2D", "TEXTURE2D"),
    Type.TEXTURE_2D_ARRAY: ("2DArray", "TEXTURE2D_ARRAY"),
    Type.TEXTURE_3D: ("3D", "TEXTURE3D"),
    Type.CUBEMAP: ("Cube", "TEXTURECUBE"),
}
_EMPTY_TEXTURES = ("white", "black", "grey", "bump", "linearGrey", "red")
_NOT_DECLARED, _GLOBAL, _PER_MATERIAL = 0, 1, 2
_IMAGE_ID = 2800000
_MOST_LAYERS = 4


def type_of(declared: Property) -> Type:
    if declared.type is None:
        raise UnsupportedError(f"{declared.kind} properties, such as '{declared.title}',")
    return declared.type


def parts_of(declared: Property) -> list[Property]:
    """The property itself, but a virtual texture is a plain texture for each of its layers."""
    if declared.type is not Type.VIRTUAL_TEXTURE:
        return [declared]
    return [
        Property("", "Texture2D", Type.TEXTURE_2D, x.text("layerName"), x.name("layerRefName"), x)
        for x in declared.fields.child("m_Value").children("layers")
    ]


def expression(declared: Property) -> str:
    """What a Property node gives."""
    name, fields, of = declared.reference, declared.fields, type_of(declared)
    if of in TEXTURES:
        is_plain = of is Type.TEXTURE_2D and not fields.flag("useTilingAndOffset")
        return f"UnityBuild{of.removeprefix('Unity')}Struct{'NoScale' if is_plain else ''}({name})"
    if of is Type.VIRTUAL_TEXTURE:
        return _virtual_texture(declared)
    if of is Type.GRADIENT:
        return gradient_literal(fields)
    if of is Type.SAMPLER:
        return sampler(fields.child("m_Value"))
    # Versions 1 and 3 of a colour keep an HDR value linear in a gamma project too.
    is_linear = fields.flag("m_ColorMode") and fields.version in (1, 3)
    return f"FromLinear({name})" if is_linear else name


def _virtual_texture(declared: Property) -> str:
    if declared.fields.child("m_Value").flag("procedural"):
        raise UnsupportedError("procedural virtual textures")
    layers = parts_of(declared)
    if not 0 < len(layers) <= _MOST_LAYERS:
        raise GraphError(f"a virtual texture has from 1 to {_MOST_LAYERS} layers")
    layers += layers[-1:] * (_MOST_LAYERS - len(layers))
    encodings = ", ".join(str(x.fields.choice("layerTextureType", range(3))) for x in layers)
    return f"NewVirtualTexture({', '.join(map(expression, layers))}, int4({encodings}))"


def sampler(fields: Fields) -> str:
    """Unity reads a sampler's settings from its name."""
    filtering = fields.choice("m_filter", ("Linear", "Point", "Trilinear"))
    wrapping = fields.choice("m_wrap", ("Repeat", "Clamp", "Mirror", "MirrorOnce"))
    key = "m_aniso" if "m_aniso" in fields else "m_anisotropic"
    anisotropy = fields.choice(key, ("", "_Aniso2", "_Aniso4", "_Aniso8", "_Aniso16"))
    return f"UnityBuildSamplerStateStruct(SamplerState_{filtering}_{wrapping}{anisotropy})"


def sampler_declarations(used: Iterable[str], included: str) -> list[str]:
    """A Custom Function's file may use a sampler that only an unconnected node declares."""
    own = re.findall(r"(?:SAMPLER\(|SamplerState\s)\s*(\w+)\s*\)?\s*;", included)
    names = (each for each in used if each.startswith("SamplerState_") and each not in own)
    return [f"SAMPLER({name});" for name in sorted(names)]


def stored_texture(holder: Fields) -> Asset | None:
    """The image that a slot, a node, a property or a layer names."""
    for key in ("m_Value", "m_Texture", "m_TextureArray", "m_Cubemap", "layerTexture"):
        stored = holder.child(key)
        text = stored.text("m_SerializedTexture") or stored.text("m_SerializedCubemap")
        if match := re.search(r'"fileID":\s*(-?\d{1,20}),\s*"guid":\s*"([0-9a-f]{32})"', text):
            return Asset(int(match[1]), match[2])
        if re.fullmatch("[0-9a-f]{32}", guid := stored.text("m_Guid")):
            return Asset(_IMAGE_ID, guid)
    return None


def fixed_texture(name: str, of: Type, holder: Fields) -> Property:
    """The hidden property behind a texture that was picked in a node, which no material changes."""
    empty = holder.integer("m_DefaultType")
    fields = Fields({"m_Hidden": True, "m_Modifiable": False, "m_DefaultType": empty})
    return Property(name, of, of, name, name, fields)


def is_in_material(declared: Property) -> bool:
    """Otherwise it is a global, which only a script can set."""
    has_shaderlab_type = declared.type in (*VECTORS, *TEXTURES)
    return has_shaderlab_type and (_is_exposed(declared) or _scope(declared) >= _PER_MATERIAL)


def _is_exposed(declared: Property) -> bool:
    return declared.fields.flag("m_GeneratePropertyBlock", True)


def _scope(declared: Property) -> int:
    if declared.fields.flag("overrideHLSLDeclaration"):
        return declared.fields.integer("hlslDeclarationOverride")
    return _PER_MATERIAL if _is_exposed(declared) else _GLOBAL


def property_line(declared: Property) -> str:
    fields, of = declared.fields, type_of(declared)
    attributes = {
        "HideInInspector": fields.flag("m_Hidden") or not _is_exposed(declared),
        "NonModifiableTextureData": not fields.flag("m_Modifiable", True),
        "MainTexture": fields.flag("isMainTexture"),
        "NoScaleOffset": of in TEXTURES and not fields.flag("useTilingAndOffset"),
        "Normal": of in TEXTURES and fields.choice("m_DefaultType", _EMPTY_TEXTURES) == "bump",
        "MainColor": fields.flag("isMainColor"),
        "HDR": fields.flag("m_ColorMode"),
        "ToggleUI": declared.kind == "Boolean",
    }
    if of in TEXTURES:
        empty = fields.choice("m_DefaultType", _EMPTY_TEXTURES) if of is Type.TEXTURE_2D else ""
        kind, default = _TEXTURE_KINDS[of][0], f'"{empty}" {{}}'
    elif of is Type.FLOAT:
        low, high, *_ = map(number, fields.numbers("m_RangeValues"))
        kind = f"Range({low}, {high})" if fields.integer("m_FloatType") == 1 else "Float"
        default = number(fields.number("m_Value"))
    else:
        kind = "Color" if declared.kind == "Color" else "Vector"
        default = f"({', '.join(map(number, fields.numbers('m_Value')))})"
    marks = "".join(f"[{name}] " for name, applies in attributes.items() if applies)
    return f"{marks}{declared.reference} ({quoted(declared.title)}, {kind}) = {default}"


def declarations(declared: Property) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it belongs in the material's constant buffer."""
    name, of, scope = declared.reference, declared.type, _scope(declared)
    if scope == _NOT_DECLARED or of in (None, Type.SAMPLER, Type.GRADIENT):
        return
    is_buffered = scope != _GLOBAL and is_in_material(declared)
    if of not in TEXTURES:
        yield f"{of} {name};", is_buffered
        return
    yield f"{_TEXTURE_KINDS[of][1]}({name}); SAMPLER(sampler{name});", False
    if of is Type.TEXTURE_2D:
        yield f"float4 {name}_TexelSize;", is_buffered
        if declared.fields.flag("useTilingAndOffset"):
            yield f"float4 {name}_ST;", is_buffered
