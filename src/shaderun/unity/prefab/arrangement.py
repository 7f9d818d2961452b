"""Opens a prefab, a scene or a model: to draw it, to check it, or for one of its meshes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np

from shaderun.assets import Mesh
from shaderun.diagnostics import error, suggest, warning
from shaderun.engine.arrangement import Arrangement, Placement
from shaderun.lookup import Search
from shaderun.unity.choice import uses_hdrp, wanted_pipeline
from shaderun.unity.material import Material
from shaderun.unity.prefab import lighting
from shaderun.unity.prefab.asset_database import AssetDatabase
from shaderun.unity.prefab.hierarchy import Expander
from shaderun.unity.prefab.materials import (
    DEFAULT_SKYBOX,
    MAGENTA,
    SPRITE,
    MaterialFactory,
    Materials,
    Slot,
)
from shaderun.unity.prefab.models import MODEL_SUFFIXES
from shaderun.unity.prefab.objects import (
    EFFECT_RENDERERS,
    NOT_DRAWN,
    RENDERERS,
    ClassId,
    Object,
    Reference,
)
from shaderun.unity.prefab.renderers import Renderers, Shape, sorting_order
from shaderun.unity.prefab.world import World
from shaderun.unity.project import Project
from shaderun.unity.project.documents import Fields

_SCENE_SIZE = (896, 504)
_FARTHEST = 1e30
_ALL_LAYERS = (1 << 32) - 1


class PrefabFile:
    """A file with its instances expanded. ``database`` gathers the problems of what it names."""

    def __init__(self, search: Search, path: Path, factory: MaterialFactory) -> None:
        self._search, self._path = search, path
        self.database = AssetDatabase(search.files, Project(path, search.files))
        self.materials = Materials(self.database, factory)

    @cached_property
    def world(self) -> World:
        return World(Expander(self.database).hierarchy(self._path).objects)

    @cached_property
    def renderers(self) -> Renderers:
        return Renderers(self._path, self.world, self.database)

    @property
    def render_settings(self) -> Object | None:
        """Only a scene has them."""
        return next(self.world.all(ClassId.RENDER_SETTINGS), None)

    def material_references(self) -> Iterator[Reference]:
        """Those of inactive objects too."""
        for renderer in self.world.all(*RENDERERS):
            yield from renderer.references("m_Materials")
        for renderer in self.world.all(*EFFECT_RENDERERS):  # The slot for trails is usually empty.
            yield from (each for each in renderer.references("m_Materials") if each.asset.file_id)
        yield from self._skyboxes(self.world.all(ClassId.SKYBOX))

    def arrangement(self, material: Material | None) -> Arrangement:
        """``material`` replaces that of every object."""
        is_scene = self._path.suffix.lower() == ".unity"
        camera = lighting.main_camera(self.world) if is_scene else None
        drawn = list(self._drawn(camera, material))
        on_camera = (
            x for x in self.world.active(ClassId.SKYBOX) if camera and x.owner is camera.owner
        )
        skybox = next(self._skyboxes(on_camera), None)
        sky = self.materials.slot(skybox, DEFAULT_SKYBOX) if skybox else None
        slots = [each for _, _, own in drawn for each in own]
        pipeline = wanted_pipeline(self.database.project, self._search)
        materials = self.materials.settle([*slots, *filter(None, [sky])], pipeline)
        index = lighting.renderer_index(camera, self.world) if camera else None
        if index is not None:
            chosen = {each: each.for_renderer(index) for each in set(materials.values())}
            materials = {slot: chosen[each] for slot, each in materials.items()}
        placed = (self._placed(*each, materials) for each in drawn)
        settings = self._project_settings(list(materials.values()))
        if is_scene:
            settings |= self._scene_settings(camera, materials[sky] if sky else None)
            settings["renderer"] = index
        lights = list(lighting.read_lights(self.world))
        if uses_hdrp(self.database.project, self._search):  # Its lights are in physical units.
            lights = [replace(each, intensity=min(each.intensity, 1)) for each in lights]
        objects = _grouped(list(placed))
        warnings = [replace(each, severity="warning") for each in self.database.problems]
        is_lit = is_scene and bool(lights or self.render_settings)
        return Arrangement(objects, lights, settings, is_lit, warnings, self._not_drawn())

    def mesh(self, part: str) -> Mesh:
        """By the name of a model's node, by a fileID, or as ``@N`` by the number of a renderer."""
        database, path = self.database, self._path
        model = database.model(path) if path.suffix.lower() in MODEL_SUFFIXES else None
        if model and (index := model.node_named(part)) is not None:
            return model.mesh(index)
        if file_id := Fields({"id": part}, lenient=True).identifier("id"):
            return database.mesh_in(path, file_id)
        numbered = self.renderers.numbers.items() if part.startswith("@") else ()
        for renderer in (each for each, number in numbered if part == f"@{number}"):
            if shape := self.renderers.shape(renderer):
                return shape.mesh
        names = [each.name for each in model.nodes if each.meshes] if model else []
        raise error(
            "unknown-mesh", f"'{path.name}' has no mesh '{part}'", None, *suggest(part, names)
        )

    def _skyboxes(self, components: Iterable[Object]) -> Iterator[Reference]:
        """Those of some cameras' components, and then the scene's."""
        found = [each.reference("m_CustomSkybox") for each in components]
        found += (x.reference("m_SkyboxMaterial") for x in self.world.all(ClassId.RENDER_SETTINGS))
        return (each for each in found if each.asset.file_id)

    def _drawn(
        self, camera: Object | None, material: Material | None
    ) -> Iterator[tuple[Object, Shape, list[Slot]]]:
        layers = camera.integer("m_CullingMask.m_Bits", _ALL_LAYERS) if camera else _ALL_LAYERS
        for renderer in self.renderers.visible():
            if not renderer.owner or not layers >> _layer(renderer) & 1:
                continue
            shape = self.renderers.shape(renderer)
            if not shape or not shape.mesh.submeshes:
                continue
            own = map(self.materials.slot, renderer.references("m_Materials"))
            slots: list[Slot] = [material] if material else list(own)
            if not (np.abs(shape.matrix) < _FARTHEST).all():
                message = f"'{renderer.name}' is left out, because its transform is not finite"
                self.database.note(warning("left-out", message, renderer.place("m_GameObject")))
            elif renderer.class_id == ClassId.SPRITE_RENDERER:
                yield renderer, shape, slots[:1] or [SPRITE]
            else:
                yield renderer, shape, slots or [MAGENTA]

    def _placed(
        self, renderer: Object, shape: Shape, slots: list[Slot], materials: dict[Slot, Material]
    ) -> Placement:
        own = tuple(materials[each] for each in slots)
        if shape.image:
            own = (self.materials.showing(own[0], shape.image),)
        return Placement(
            shape.mesh,
            own[0] if len(own) == 1 else own,
            renderer.name,
            shape.matrix.tolist(),
            bool(renderer.integer("m_CastShadows", 1)),
            sorting_order(renderer),
            _layer(renderer),
        )

    def _project_settings(self, materials: list[Material]) -> dict[str, object]:
        own = (each.pipeline_settings for each in materials)
        settings = min(own, key=lambda each: each.path is None, default=None)
        found: dict[str, object] = {}
        color_space = self._search.configuration.color_space or self.database.project.color_space
        if color_space:
            found["color_space"] = color_space
        if settings:
            found |= settings.scene_options
        return found

    def _scene_settings(self, camera: Object | None, skybox: Material | None) -> dict[str, object]:
        is_sky_drawn = skybox is not None and lighting.shows_skybox(camera)
        found: dict[str, object] = {"size": _SCENE_SIZE, "skybox": skybox if is_sky_drawn else None}
        found["background"] = lighting.background(camera or Fields())
        if camera:
            found["camera"] = lighting.read_camera(camera, self.world)
        if settings := self.render_settings:
            found |= lighting.read_ambient(settings, skybox is not None, is_sky_drawn)
            found["fog"] = lighting.read_fog(settings)
        return found

    def _not_drawn(self) -> dict[str, int]:
        world = self.world
        counts = Counter(NOT_DRAWN[each.class_id] for each in world.active(*NOT_DRAWN))
        counts["area light"] = sum(map(lighting.is_area_light, world.active(ClassId.LIGHT)))
        for settings in world.all(ClassId.LIGHTMAP_SETTINGS):
            data = settings.reference("m_LightingDataAsset").asset
            counts["baked lighting asset"] += bool(data.file_id and not data.is_builtin)
        return {_counted(kind, count): count for kind, count in counts.items() if count}


def _counted(kind: str, count: int) -> str:
    return kind if count == 1 else f"{kind}es" if kind.endswith("sh") else f"{kind}s"


def _layer(renderer: Object) -> int:
    return renderer.owner.integer("m_Layer") & 31 if renderer.owner else 0


def _grouped(objects: list[Placement]) -> list[Placement]:
    """Objects that are alike are put side by side, where they make one draw."""
    groups: dict[object, list[Placement]] = {}
    for each in objects:
        key = each.mesh, each.material, each.casts_shadows, each.layer
        groups.setdefault(key, []).append(each)
    return [each for group in groups.values() for each in group]
