"""Puts a graph's code, properties and surface options into its target's template."""

from __future__ import annotations

import re
from collections.abc import Mapping, Set
from dataclasses import dataclass, replace
from pathlib import Path

from shaderun.diagnostics import Source
from shaderun.files import Files
from shaderun.hlsl.compiler import without_collector
from shaderun.unity.graph import keywords, properties, surface_options
from shaderun.unity.graph.dependencies import Dependencies
from shaderun.unity.graph.lines import Line, lines_of, mapped_source, text_of
from shaderun.unity.graph.model import Port, Shading, Target, reported_in
from shaderun.unity.graph.module import Module
from shaderun.unity.graph.names import quoted
from shaderun.unity.graph.stages import write_stages
from shaderun.unity.graph.targets import choose_target
from shaderun.unity.graph.templating import (
    NODE_LIBRARY,
    filled,
    library_code,
    names_defined_in,
    template,
    words_in,
)
from shaderun.unity.graph.values import TEXTURES
from shaderun.unity.project import Project
from shaderun.unity.project.shader_meta import ShaderTextures
from shaderun.unity.versions import Version

_FIRST_WITH_ALPHA_TO_MASK = Version(2022, 2)
_NAMES_THAT_NEED_INCLUDES = {"SceneDepthNode", "SceneColorNode", "SceneNormalNode", "SHADERPASS"}
_NAMES_OF_MODEL_5 = {"Gather", "CalculateLevelOfDetail", "CalculateLevelOfDetailUnclamped"}
_MEMBER = re.compile(r"\b(?:IN|surface|vertex)\.(\w+)")


@dataclass(frozen=True)
class Translation:
    """A graph as ShaderLab. ``source`` has the graph's file name, and the text that we wrote."""

    source: Source
    target: Target
    textures: ShaderTextures


@without_collector()
def translate(
    path: Path,
    project: Project,
    files: Files,
    *,
    prefers_built_in: bool,
    folder: Path | None = None,
    shown: str = "",
) -> Translation:
    """``folder`` is where the shader will lie, if not beside the graph.

    ``shown`` names the variable of an output, which is then computed even if nothing reads it.
    """
    dependencies = Dependencies(project, files, folder or path.parent)
    graph = dependencies.graph_at(path)
    with reported_in(graph.source):
        target = choose_target(graph, prefers_built_in)
        if not target.is_built_in and project.version >= _FIRST_WITH_ALPHA_TO_MASK:
            target = replace(target, has_alpha_to_mask=True)
        module = Module(graph, dependencies)
        lines = _shader(module, target, path.stem)
        if shown and shown not in module.names and (output := module.output_named(shown)):
            module = Module(graph, dependencies, module.names)
            lines = _shader(module, target, path.stem, output)
        textures = _textures(module)
    inputs = [each.source for each in (graph, *dependencies.sub_graphs.values())]
    return Translation(mapped_source(lines, inputs), target, textures)


def _shader(module: Module, target: Target, stem: str, shown: Port | None = None) -> list[Line]:
    """The graph's code says what the library has to give, and both say what the template needs."""
    parts = write_stages(module, target, shown) | {"functions": module.function_lines()}
    code = "\n".join(map(text_of, parts.values()))
    included = module.dependencies.included_text
    used, own = words_in(f"{code}\n{included}"), names_defined_in(included)

    pipeline = "built_in" if target.is_built_in else "universal"
    library = library_code((pipeline, *NODE_LIBRARY), used, own)
    features = surface_options.target_features(target) | (used & _NAMES_THAT_NEED_INCLUDES)
    features |= _code_features(target, f"{code}\n{library}", has_vertex_code=bool(parts["vertex"]))
    text = template("full_screen" if target.shading is Shading.FULL_SCREEN else pipeline, features)

    texts = {
        "library": library,
        "properties": _property_block(module, target),
        "declarations": _declarations(module, used),
        "keywords": keywords.pragmas(module.keywords.values(), words_in(text)),
        "options": surface_options.option_directives(target),
    }
    if target.is_built_in:
        wanted = used | words_in("\n".join([text, library, texts["declarations"]]))
        texts["macros"] = library_code(("srp_macros",), wanted, own)
    name = "/".join(filter(None, (module.graph.fields.text("m_Path", "Shader Graphs"), stem)))
    words = {"name": quoted(name), "model": "4.5" if used & _NAMES_OF_MODEL_5 else "3.5"}
    parts |= {key: lines_of(each) for key, each in texts.items()}
    return filled(text, parts, words | surface_options.render_state(target))


def _code_features(target: Target, code: str, has_vertex_code: bool) -> set[str]:
    """What the templates' conditions ask about the graph's code, such as the inputs it reads."""
    members = set(_MEMBER.findall(code))
    is_effect = target.shading is Shading.FULL_SCREEN
    implied: Mapping[str, object] = {
        "vertex_graph": has_vertex_code,
        "tangents": members & {"tangentWS", "bitangentWS", "tangentOS", "bitangentOS", "NormalTS"},
        "mapped_normal": target.normal_block in members,
        "reads_depth": is_effect and "positionWS" in members,
        "reads_normals": is_effect and "normalWS" in members,
    }
    return members | {name for name, holds in implied.items() if holds}


def _property_block(module: Module, target: Target) -> str:
    """Unused properties stay, for the materials that have them."""
    declared = module.properties.values()
    lines = [properties.property_line(x) for x in declared if properties.is_in_material(x)]
    lines += keywords.property_lines(module.graph.keywords.values())
    overrides = surface_options.override_properties(target)
    lines += (line for name, line in overrides.items() if name not in module.properties)
    return "\n".join(lines)


def _declarations(module: Module, used: Set[str]) -> str:
    """Only what is used. A Custom Function's file may include others, so it may use anything."""
    dependencies = module.dependencies
    needed = (x for x in module.properties.values() if dependencies.includes or x.reference in used)
    uniforms = [line for each in needed for line in properties.declarations(each)]
    buffered = [f"    {line}" for line, is_buffered in uniforms if is_buffered]
    others = [line for line, is_buffered in uniforms if not is_buffered]
    buffer = ["CBUFFER_START(UnityPerMaterial)", *buffered, "CBUFFER_END"] if buffered else []
    samplers = properties.sampler_declarations(used, dependencies.included_text)
    return "\n".join([*buffer, *others, *samplers])


def _textures(module: Module) -> ShaderTextures:
    defaults, fixed = {}, {}
    for name, each in module.properties.items():
        if each.type in TEXTURES and (asset := properties.stored_texture(each.fields)):
            defaults[name] = asset
            if not each.fields.flag("m_Modifiable", True):
                fixed[name] = asset
    return ShaderTextures(defaults, fixed | module.fixed_textures)
