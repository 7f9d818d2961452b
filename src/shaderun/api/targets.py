"""Turns a target and its options into a scene. Every command and function starts here."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from shaderun import assets, engines
from shaderun.api.arranged import rotate_together, set_up_arranged
from shaderun.api.default_scene import rotate_and_paint, set_up_material, set_up_mesh_file
from shaderun.api.image import Image
from shaderun.api.loader import Loader
from shaderun.api.options import COMMAND_OPTIONS, OPTION_NAMES, Options
from shaderun.api.scene import Scene
from shaderun.api.scene_file import read_scene
from shaderun.diagnostics import error
from shaderun.files import Files, Name, as_paths, missing_file
from shaderun.lookup import (
    MaterialName,
    Search,
    has_suffix,
    is_scene_file,
    listed,
)
from shaderun.scene import Material, Object, settings
from shaderun.scene.material import distribute
from shaderun.scene.settings import (
    Setting,
    instance_of,
    list_of,
    optional,
    read_setting,
    settings_of,
)

Target = Scene | Material | Name
"""A scene, a material, or the name of a scene file, a material, a prefab or a mesh file."""

_PREFABS = (*engines.PREFAB_SUFFIXES, *engines.LEVEL_SUFFIXES)
# The scene checks the other options when they are assigned to it.
_OPTIONS = {
    name: Setting(settings.anything) for name in OPTION_NAMES if name not in COMMAND_OPTIONS
}
_OPTIONS |= {
    "material": Setting(optional(instance_of(str | os.PathLike, "the name of a material"))),
    "pipeline": settings_of(Scene)["pipeline"],
    "values": Setting(settings.table),
    **dict.fromkeys(("keywords", "ignore"), Setting(list_of(settings.text))),
    **dict.fromkeys(("resources", "include_dirs", "allow"), Setting(settings.paths)),
}


def render(target: Target, **options: Any) -> Image:
    """Draw the scene that ``make_scene`` gives. The options are those of ``shaderun render``."""
    chosen = read_options(options)
    return open_scene(target, chosen).render(device=chosen.device, threads=chosen.threads)


def make_scene(target: Target, **options: Any) -> Scene:
    """The scene that ``render`` would draw, to be changed first. A material gets a default one."""
    return open_scene(target, read_options(options))


def read_options(given: Mapping[str, object]) -> Options:
    """The options among a function's keyword arguments."""
    return Options.of({name: read_setting(_OPTIONS, name, given[name]) for name in given})


def open_scene(target: Target, options: Options, files: Files | None = None) -> Scene:
    """Every file is read through ``files``, or else through a new ``Files``."""
    if options.material and isinstance(target, Material | Scene):
        raise error("bad-value", "'material' chooses among a file's materials, and this is no file")
    search = options.search(files)
    scene = target.copy() if isinstance(target, Scene) else Scene()
    search.files.merge(scene.files)
    scene.files, scene.allow = search.files, (*options.allow, *as_paths(scene.allow))
    scene.resources = [*search.resources, *scene.resources]
    scene.include_dirs = [*search.include_dirs, *scene.include_dirs]
    scene.ignored = (*scene.ignored, *options.ignore)
    scene.pipeline = options.pipeline or scene.pipeline
    match target:
        case Scene():
            _apply_options(scene, options)
        case Material():
            set_up_material(scene, target, options)
        case str() | os.PathLike() if _names_material(target, search):
            set_up_material(scene, Loader(search).material(target, options.material), options)
        case str() | os.PathLike():
            _open_file(scene, Path(target), options)
        case _:
            raise error("bad-value", "a target is a scene, a material, or the path of a file")
    for name, value in options.scene.items():
        setattr(scene, name, value)
    return scene


def configure_all(materials: list[Material], options: Options) -> list[Material]:
    """Each material with the options' keywords, and with the values that it has parameters for."""
    pairs = zip(materials, distribute(options.values, materials), strict=True)
    return [material.configured(values, options.keywords) for material, values in pairs]


def _names_material(target: Name, search: Search) -> bool:
    """A name with no suffix or prefix is taken as a material only if there are resources."""
    path, name = engines.material_name(target, None, search)
    if path or engines.engine_of_name(name or "").INFO.name_prefix:
        return True
    is_file = is_scene_file(target) or has_suffix(target, (*assets.MESH_SUFFIXES, *_PREFABS))
    if is_file or search.files.exists(target):
        return False
    return bool(search.for_input(search.start).resources)


def _open_file(scene: Scene, path: Path, options: Options) -> None:
    """With a material of the user's, which may be any engine's, a model is only a mesh."""
    material = options.material and _absolute(options.material)
    is_arranged = has_suffix(path, _PREFABS if material else (*_PREFABS, *engines.MODEL_SUFFIXES))
    if not is_arranged or not set_up_arranged(scene, scene.files.locate(path), material):
        _read_file(scene, path, material)
    elif options.rotation is not None:
        rotate_together(scene, read_setting(settings_of(Object), "rotation", options.rotation))
        options = replace(options, rotation=None)
    _apply_options(scene, options)


def _read_file(scene: Scene, path: Path, material: str | None) -> None:
    if is_scene_file(path):
        read_scene(scene, path, material)
    elif has_suffix(path, assets.MESH_SUFFIXES):
        set_up_mesh_file(scene, path, material)
    elif not scene.files.exists(path):
        raise missing_file(path)
    elif scene.files.is_folder(path):
        note = "`shaderun gallery` draws everything in a folder"
        raise error("wrong-file-type", f"'{path}' is a folder", None, note)
    else:
        kinds = listed((*engines.TARGET_SUFFIXES, "mesh"))
        raise error("wrong-file-type", f"'{path}' is not a {kinds} file")


def _absolute(material: str) -> str:
    """A file in an option is relative to the current folder, and not to the target."""
    path, name = engines.material_name(material)
    return str(MaterialName(path and path.absolute(), name))


def _apply_options(scene: Scene, options: Options) -> None:
    """Materials are cloned before they are changed, since other scenes may share them."""
    loader = Loader(scene.search)
    for each in scene.objects:
        if options.mesh:
            each.mesh = loader.mesh(options.mesh, each.materials[0])
        rotate_and_paint(scene, each, options)
    if not options.values and not options.keywords:
        return
    materials = scene.materials
    if options.values and not materials:
        raise error("bad-value", f"this scene has no material to set '{min(options.values)}' on")
    scene.replace_materials(dict(zip(materials, configure_all(materials, options), strict=True)))
