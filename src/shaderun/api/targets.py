"""From whatever a user points at, and the options that go with it, to a scene."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from shaderun import assets, engines
from shaderun.api import names
from shaderun.api.default_scene import show_material, show_mesh, turn_and_paint
from shaderun.api.image import Image
from shaderun.api.loader import Loader
from shaderun.api.options import OPTION_NAMES, Options
from shaderun.api.scene import Scene
from shaderun.api.scene_file import read_scene
from shaderun.diagnostics import error
from shaderun.files import Files, Name
from shaderun.lookup import has_suffix, listed
from shaderun.scene import Material, settings
from shaderun.scene.material import distribute
from shaderun.scene.settings import Setting, list_of, read_setting

Target = Scene | Material | Name
"""A scene, a material, or the name of a scene file, a material or a mesh file."""

# The scene checks the other options when they reach it.
_OPTIONS = dict.fromkeys(OPTION_NAMES, Setting(settings.anything)) | {
    "values": Setting(settings.table),
    "keywords": Setting(list_of(settings.text)),
    **dict.fromkeys(("resources", "include_dirs"), Setting(list_of(settings.path))),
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
    """Whatever is read for it goes through ``files``, if they are given."""
    if options.material and isinstance(target, Material | Scene):
        raise error("bad-value", "'material' chooses among a file's materials, and this is no file")
    search = options.search(files)
    scene = target.copy() if isinstance(target, Scene) else Scene()
    search.files.merge(scene.files)
    scene.files = search.files
    scene.resources = list(dict.fromkeys([*search.resources, *scene.resources]))
    scene.include_dirs = list(dict.fromkeys([*search.include_dirs, *scene.include_dirs]))
    if isinstance(target, Scene | Material):
        subject: Scene | Material = scene if isinstance(target, Scene) else target
    elif isinstance(target, str | os.PathLike):
        subject = _open(scene, target, options.material)
    else:
        raise error("bad-value", "a target is a scene, a material, or the path of a file")
    if isinstance(subject, Material):
        show_material(scene, subject.configured(options.values, options.keywords), options)
    else:
        _change(scene, options)
    for name, value in options.scene.items():
        setattr(scene, name, value)
    return scene


def configure_all(materials: list[Material], options: Options) -> list[Material]:
    """Each with the options' keywords, and with those of their values that it has."""
    pairs = zip(materials, distribute(options.values, materials), strict=True)
    return [material.configured(values, options.keywords) for material, values in pairs]


def _open(scene: Scene, target: Name, material: str | None) -> Scene | Material:
    """The material that is named, or else ``scene`` with a scene file or a mesh in it."""
    path, named = Path(target), engines.material_name(target)
    is_prefixed = engines.engine_of_name(named.name or "").INFO.name_prefix
    if named.path or is_prefixed:
        return Loader(scene.search).material(target, material)
    if names.is_scene_file(path):
        read_scene(scene, path, material and _from_here(material))
        return scene
    if has_suffix(path, assets.MESH_SUFFIXES):
        _open_mesh(scene, path, material and _from_here(material))
        return scene
    match scene.files.kind(path):
        case None if scene.resources:
            return Loader(scene.search).material(target)
        case None:
            raise error("missing-file", f"there is no file '{path}'")
        case "folder":
            note = "`shaderun gallery` draws everything in a folder"
            raise error("wrong-file-type", f"'{path}' is a folder", None, note)
    kinds = listed((*engines.MATERIAL_SUFFIXES, names.SCENE_SUFFIX, "mesh"))
    raise error("wrong-file-type", f"'{path}' is not a {kinds} file")


def _open_mesh(scene: Scene, path: Path, material: str | None) -> None:
    mesh = Loader(scene.search).mesh(path)
    around, owner = Loader(scene.search._replace(folder=path.parent)), engines.engine_of_mesh(path)
    if material:
        show_mesh(scene, mesh, (around.material(material),))
        return
    materials = around.catalog(owner or engines.DEFAULT_ENGINE).materials_for(mesh)
    show_mesh(scene, mesh, materials)
    if not owner:
        scene.notes.append(f"{materials[0].engine}'s {materials[0].name} shader")


def _from_here(material: str) -> str:
    """An option's file is relative to the current folder, wherever the target lies."""
    named = engines.material_name(material)
    return str(named._replace(path=named.path and named.path.absolute()))


def _change(scene: Scene, options: Options) -> None:
    """Clones take the places of the materials, which other scenes may share."""
    loader = Loader(scene.search)
    for each in scene.objects:
        if options.mesh:
            each.mesh = loader.mesh(options.mesh, each.materials[0])
        turn_and_paint(scene, each, options)
    if not options.values and not options.keywords:
        return
    materials = scene.materials
    if options.values and not materials:
        raise error("bad-value", f"this scene has no material to set '{min(options.values)}' on")
    clones = dict(zip(materials, configure_all(materials, options), strict=True))
    for each in scene.objects:
        swapped = tuple(clones[material] for material in each.materials)
        each.material = swapped if isinstance(each.material, tuple) else swapped[0]
    scene.effects = [clones[material] for material in scene.effects]
    scene.skybox = scene.skybox and clones[scene.skybox]
