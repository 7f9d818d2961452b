"""Chooses the render pipeline for a shader: the user's, else the project's, else its own.

A shader that cannot be drawn in its project's pipeline is given the one that it was written for,
which shows more than the magenta that Unity draws. A warning tells of that.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import Enum, auto
from pathlib import Path

from shaderun.diagnostics import Diagnostic, Source, warning
from shaderun.lookup import Search
from shaderun.unity.forward.pipeline import BUILT_IN
from shaderun.unity.project import Project
from shaderun.unity.project.pipeline_asset import GRAPHICS_SETTINGS, pipeline_asset_guid
from shaderun.unity.shader import RenderPipeline, Shader
from shaderun.unity.shader.include_path import IncludePath
from shaderun.unity.shader.own_text import OwnText
from shaderun.unity.shaderlab import parse, tree
from shaderun.unity.universal import pipeline as urp
from shaderun.unity.versions import Version

_HDRP = "com.unity.render-pipelines.high-definition"
_URP_MODES = frozenset(each.key for each in urp.OWN_MODES)
_URP_INCLUDE = re.compile(
    r'^[ \t]*#[ \t]*include\w*\s*"[^"]*render-pipelines\.(universal|core)', re.M
)
_BUILT_IN_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include\s*"UnityCG\.cginc"', re.M)
_SIGNS_OF_URP = re.compile("universal|lightweight|srpdefault|render-pipelines|hlslprogram", re.I)
_URP_OF_EDITOR = {
    Version(2022, 1): Version(13, 1),
    Version(2022, 2): Version(14, 0),
    Version(2023, 1): Version(15, 0),
    Version(2023, 2): Version(16, 0),
    Version(2023, 3): Version(17, 0),
    Version(6000, 1): Version(17, 1),
}
_OLDEST_URP = Version(12, 1)


class _Fit(Enum):
    """The pipelines that a SubShader can be drawn in."""

    BUILT_IN = auto()
    URP = auto()
    BOTH = auto()
    NEITHER = auto()


def pipeline_for(source: Source, project: Project, search: Search) -> RenderPipeline:
    wanted = wanted_pipeline(project, search)
    may_be_urp = wanted == urp.NAME or _SIGNS_OF_URP.search(source.text)
    if search.pipeline == BUILT_IN.name or not may_be_urp:
        return BUILT_IN
    universal = urp_of(project, search)
    file = parse(source)
    includes = IncludePath(Path(source.name), universal.includes, search, project)
    # Whatever else a SubShader needs, it tells nothing of the pipeline if a package is lacking.
    met = [each for each in file.subshaders if all(map(project.meets, each.requirements))]
    blocks = file.subshaders if wanted == urp.NAME else met or file.subshaders
    fits = [fit for each in blocks if (fit := _fit(each, file, includes)) is not _Fit.NEITHER]
    if wanted == urp.NAME:
        is_universal = _Fit.URP in fits or fits[:1] != [_Fit.BUILT_IN]
    elif wanted == BUILT_IN.name:
        is_universal = set(fits) == {_Fit.URP}
    else:
        is_universal = fits[:1] == [_Fit.URP] and _Fit.BUILT_IN not in fits
    return universal if is_universal else BUILT_IN


def urp_of(project: Project, search: Search) -> RenderPipeline:
    """The version that the project has, or else the one that comes with its editor."""
    package = project.find_package(urp.PACKAGE)
    editors = (each for editor, each in _URP_OF_EDITOR.items() if editor <= project.version)
    version = (package and package.version) or max(editors, default=_OLDEST_URP)
    folder = package and package.folder
    return urp.universal(version, bool(folder and search.files.is_folder(folder / "Shaders")))


def misfit(shader: Shader, project: Project, search: Search, place: Path) -> Iterator[Diagnostic]:
    """Warns of a shader that was not given the pipeline of its project, or of the user."""
    wanted = wanted_pipeline(project, search)
    passes = (each for subshader in shader.subshaders for each in subshader.passes)
    is_unfit_for_urp = wanted == urp.NAME != shader.pipeline.name
    if is_unfit_for_urp and any(each.grab for each in passes):
        message = f"'{shader.name}' has a GrabPass, which only the built-in pipeline runs"
        note = "under URP, a transparent object reads what is behind it from _CameraOpaqueTexture"
        yield warning("wrong-pipeline", message, place, note)
    elif is_unfit_for_urp:
        message = f"'{shader.name}' is lit by the built-in pipeline, so URP draws it in magenta"
        note = 'URP needs a pass with "LightMode" = "UniversalForward", or with no LightMode'
        yield warning("wrong-pipeline", message, place, note)
    elif wanted == BUILT_IN.name != shader.pipeline.name:
        message = f"'{shader.name}' is for URP, but the project uses the built-in pipeline"
        note = "no pipeline asset is set in its graphics or quality settings"
        yield warning("wrong-pipeline", message, place, note)


def wanted_pipeline(project: Project, search: Search) -> str | None:
    """The name of the pipeline that is asked for. HDRP, and a pipeline of one's own, have none."""
    if search.pipeline:
        return search.pipeline
    has_urp, has_hdrp = (bool(project.find_package(name)) for name in (urp.PACKAGE, _HDRP))
    is_whole = search.files.is_file(project.root / GRAPHICS_SETTINGS)
    if is_whole and not pipeline_asset_guid(project.root, search.files):
        return None if has_urp else BUILT_IN.name  # A script or a binary file may name the asset.
    return urp.NAME if has_urp and not has_hdrp else None


def uses_hdrp(project: Project, search: Search) -> bool:
    return wanted_pipeline(project, search) is None and project.find_package(_HDRP) is not None


def _fit(block: tree.SubShaderBlock, file: tree.ShaderFile, includes: IncludePath) -> _Fit:
    if tag := block.tags.get("renderpipeline"):
        return _Fit.URP if re.match(urp.TAGS, tag) else _Fit.NEITHER
    passes = [each for each in block.blocks if isinstance(each, tree.PassBlock)]
    links = [each.name for each in block.blocks if isinstance(each, tree.Reference)]
    modes = {each.tags.get("lightmode", "") for each in passes}
    has_surface = any(isinstance(each, tree.SurfaceBlock) for each in block.blocks)
    if modes & _URP_MODES or any(name.startswith("Universal Render") for name in links):
        return _Fit.URP
    is_vertex_lit = any(each.has_fixed_lighting for each in passes)
    if has_surface or is_vertex_lit or not modes.isdisjoint(urp.MAGENTA_MODES):
        return _Fit.BUILT_IN
    snippets = (*file.includes, *block.includes, *(each.program for each in passes if each.program))
    own = OwnText([each.text for each in snippets if each.language == "HLSL"], includes)
    # A library that serves several pipelines has each one's includes, under conditions.
    is_for_urp_alone = own.matches(_URP_INCLUDE) and not own.matches(_BUILT_IN_INCLUDE)
    if "srpdefaultunlit" in modes or is_for_urp_alone:
        return _Fit.URP
    grabs = any(isinstance(each, tree.GrabPass) for each in block.blocks)
    return _Fit.BUILT_IN if grabs else _Fit.BOTH
