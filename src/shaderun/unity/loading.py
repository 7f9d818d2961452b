"""Opens the shader that a file is or refers to, for its render pipeline. It imports no NumPy."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from shaderun.configuration import PlatformName
from shaderun.diagnostics import Source, error, suggest, unsupported
from shaderun.files import packaged_source
from shaderun.hlsl import Unit
from shaderun.lookup import Search
from shaderun.unity.choice import pipeline_for, urp_of, wanted_pipeline
from shaderun.unity.forward.pipeline import BUILT_IN
from shaderun.unity.project import Project
from shaderun.unity.project.builtin_ids import PACKAGE_SHADERS, SHADER_NAMES, feature_of_shader
from shaderun.unity.project.mat_file import MatFile, read_mat
from shaderun.unity.project.variants import with_inherited
from shaderun.unity.shader import Shader, builtin_shader
from shaderun.unity.shader.code import Code
from shaderun.unity.shader.include_path import IncludePath
from shaderun.unity.shader.platforms import drawn_platform
from shaderun.unity.shader.pragmas import read_pragmas
from shaderun.unity.shader.shader import read_shader
from shaderun.unity.shaderlab.tree import Snippet
from shaderun.unity.universal.pipeline import SHADER_GUIDS

if TYPE_CHECKING:
    from shaderun.unity.compute.kernels import ComputeFile
    from shaderun.unity.graph import GraphShader

_INCLUDER = Source("<includer>", "#pragma vertex v\n#pragma fragment f\n#pragma target 3.0")
"""Stands for the program that would include a .cginc file."""
_NO_FILE = "Built-in.shader"
"""Stands for a shader that has only a name, in finding the project that named it."""


def open_file(
    search: Search, path: Path, name: str | None = None, project: Project | None = None
) -> tuple[Shader, MatFile | None]:
    """The shader, and what a ``.mat`` file adds to it. ``name`` must be the material's own."""
    project, mat = project or Project(path, search.files), None
    if path.suffix.lower() == ".mat":
        mat = with_inherited(read_mat(path, search.files), project, search.files)
    shader = shader_of(search, mat, project) if mat else _read_shader(search, path, project)
    own = (mat or shader).name
    if name not in (None, own):
        message = f"this file has no material '{name}'"
        raise error("unknown-material", message, path, f"it has: {own}")
    return shader, mat


def open_builtin(search: Search, name: str) -> Shader:
    """One of Unity's own shaders, such as "Standard"."""
    project = Project(search.start / _NO_FILE, search.files)
    if shader := _unitys_shader(search, name, project):
        return shader
    notes = suggest(name, urp_of(project, search).shaders)
    if feature := feature_of_shader(name):
        raise unsupported(feature, None, *notes)
    raise error("missing-shader", f"there is no built-in shader '{name}'", None, *notes)


def include_path(search: Search, path: Path, project: Project | None = None) -> IncludePath:
    """URP's, which has the headers of both pipelines."""
    project = project or Project(path, search.files)
    return IncludePath(path, urp_of(project, search).includes, search, project)


def open_include(search: Search, path: Path) -> Unit:
    """A ``.cginc`` or ``.hlsl`` file by itself."""
    whole = search.files.read_source(path).whole
    includes = include_path(search, path)
    if path.suffix.lower() == ".hlsl":
        defines = urp_of(includes.project, search).defines
        return Unit((whole,), defines=tuple(defines.items()), includes=includes)
    program = Snippet("CG", whole, whole)
    pragmas = read_pragmas([_INCLUDER.whole], includes.project.version)
    return Code(program, (), pragmas, includes, "", BUILT_IN.defines).variant(()).unit


def open_compute(search: Search, path: Path, platform: PlatformName | None = None) -> ComputeFile:
    from shaderun.unity.compute.kernels import ComputeFile  # noqa: PLC0415 (Seldom needed.)

    project = Project(path, search.files)
    return ComputeFile(path, search, project, urp_of(project, search), drawn_platform(platform))


def open_graph(
    search: Search, path: Path, project: Project, folder: Path | None = None
) -> GraphShader:
    """``folder`` is where its text will be saved, if it is to be."""
    from shaderun.unity.graph import GraphShader, translate  # noqa: PLC0415 (Slow to import.)

    prefers = wanted_pipeline(project, search) == BUILT_IN.name
    translation = translate(path, project, search.files, prefers_built_in=prefers, folder=folder)
    pipeline = BUILT_IN if translation.target.is_built_in else urp_of(project, search)
    return GraphShader(translation, pipeline, search, project)


def _read_shader(search: Search, path: Path, project: Project) -> Shader:
    match path.suffix.lower():
        case ".compute":
            raise error("wrong-file-type", "a compute shader has no passes to draw with", path)
        case ".shadergraph":
            return open_graph(search, path, project)
        case ".shadersubgraph":
            raise error("wrong-file-type", "a sub-graph has no material", path)
        case ".cginc" | ".hlsl":
            raise error("wrong-file-type", "an include file has no material", path)
    source = read_shader(search.files, path)
    return Shader(source, pipeline_for(source, project, search), search, project=project)


def _unitys_shader(search: Search, name: str, project: Project) -> Shader | None:
    """Our version of it, unless it is one of URP's and the project holds that package."""
    if path := BUILT_IN.find_shader(name) or urp_of(project, search).find_shader(name):
        return builtin_shader(name, pipeline_for(packaged_source(path), project, search), search)
    path = project.find_shader(name) if name in SHADER_GUIDS.values() else None
    return _read_shader(search, path, project) if path else None


def shader_of(search: Search, mat: MatFile, project: Project) -> Shader:
    file_id, guid = mat.shader
    if not file_id:
        raise error("missing-shader", "the material has no shader", mat.path)
    if mat.shader.is_builtin:
        name = SHADER_NAMES.get(file_id)
        if shader := _unitys_shader(search, name or "", project):
            return shader
        raise unsupported(f"Unity's built-in shader {name or file_id!r}", mat.path)
    if path := project.find_guid(guid, ".shader"):
        if path.suffix.lower() not in (".shader", ".shadergraph"):
            raise unsupported(f"shaders that an editor script makes from '{path.name}'", mat.path)
        return _read_shader(search, path, project)
    if name := SHADER_GUIDS.get(guid):
        if shader := _unitys_shader(search, name, project):
            return shader
        raise unsupported(f"URP's shader '{name}'", mat.path)
    if guid in PACKAGE_SHADERS:
        raise unsupported(PACKAGE_SHADERS[guid], mat.path)
    message = f"no .meta file in '{project.root}' has the GUID of the material's shader, {guid}"
    raise error("missing-shader", message, mat.path)
