"""The material for each slot of a renderer, or a stand-in for one that cannot be had.

A scene has one render pipeline, and Unity's default materials are those of that pipeline. So each
slot is first given a material or a ``BuiltinMaterial``, and then all are settled together.
"""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, Protocol

from shaderun import ir
from shaderun.diagnostics import UNSUPPORTED, Diagnostic, Error, error, warning
from shaderun.files import raise_if_outside
from shaderun.unity.material import Material
from shaderun.unity.prefab.asset_database import AssetDatabase, no_such
from shaderun.unity.prefab.model_materials import find_image, find_material
from shaderun.unity.prefab.models import MODEL_SUFFIXES
from shaderun.unity.prefab.objects import ClassId, Reference
from shaderun.unity.project.mat_file import MatFile, stored_mat
from shaderun.unity.renderer import needs_its_pipeline

EMPTY_SLOT = "a renderer's slot has no material"

_URP = "Universal Render Pipeline/"
_URP_NAMES = {"_Color": "_BaseColor", "_MainTex": "_BaseMap", "_Glossiness": "_Smoothness"}
_EMBEDDED_SMOOTHNESS = 0.2


class BuiltinMaterial(NamedTuple):
    """One of Unity's shaders with some values. Without a name, it is the pipeline's lit one."""

    shader: str = ""
    values: tuple[tuple[str, object], ...] = ()
    name: str = ""


class MaterialFactory(Protocol):
    def drawn_material(self, path: Path | None, name: str | None) -> Material: ...

    def stored_material(self, mat: MatFile) -> Material: ...


Slot = Material | BuiltinMaterial

DEFAULT = BuiltinMaterial(name="Default-Material")
# White would lose its shape in the sun.
CLAY = BuiltinMaterial(values=(("_Color", (0.7, 0.7, 0.7)),))
MAGENTA = BuiltinMaterial("Unlit/Color", (("_Color", (1, 0, 1)),), "Missing")
SPRITE = BuiltinMaterial("Sprites/Default", name="Sprites-Default")
DEFAULT_SKYBOX = BuiltinMaterial("Skybox/Procedural", name="Default-Skybox")

_BY_BUILTIN_ID = {
    10301: BuiltinMaterial(
        "Legacy Shaders/Particles/Alpha Blended Premultiply", name="Default-Particle"
    ),
    10302: BuiltinMaterial("Legacy Shaders/Diffuse", name="Default-Diffuse"),
    10303: DEFAULT,
    10304: DEFAULT_SKYBOX,
    10306: BuiltinMaterial("Legacy Shaders/Particles/Alpha Blended", name="Default-Line"),
    10754: SPRITE,
}
_BY_PACKAGE_GUID = {
    "31321ba15b8f8eb4c954353edc038b1d": BuiltinMaterial(
        values=(("_Color", (0.5, 0.5, 0.5)),), name="Lit"
    ),
    "6a1143ee683302f4aa628c052723efc1": BuiltinMaterial(f"{_URP}Simple Lit", name="SimpleLit"),
    "e823cd5b5d27c0f4b8256e7c12ee3e6d": BuiltinMaterial(
        f"{_URP}Particles/Unlit", name="ParticlesUnlit"
    ),
    "73c176f402d2c2f4d929aa5da7585d17": CLAY._replace(name="DefaultHDMaterial"),
    "a97c105638bdf8b4a8650670310a4cd3": SPRITE,  # Sprite-Lit-Default
    "9dfc825aed78fcd4ba02077103263b40": SPRITE,  # Sprite-Unlit-Default
}


class Materials:
    def __init__(self, database: AssetDatabase, factory: MaterialFactory) -> None:
        self._database, self._factory = database, factory

    def source(self, reference: Reference) -> Path | MatFile | BuiltinMaterial:
        """A material's file, a material inside another file, or one that has no file."""
        asset, database = reference.asset, self._database
        if not asset.file_id:
            raise error("broken-reference", EMPTY_SLOT)
        if asset.is_builtin:
            return _BY_BUILTIN_ID.get(asset.file_id, DEFAULT)
        if asset.guid in _BY_PACKAGE_GUID and not database.project.find_guid(asset.guid, ".mat"):
            return _BY_PACKAGE_GUID[asset.guid]
        path = database.locate(reference, "material", ".mat")
        if path.suffix.lower() in (".mat", ".shadergraph"):  # Unity gives each graph a material.
            return path
        if path.suffix.lower() in MODEL_SUFFIXES:
            return self._of_model(path, reference)
        document = database.document(path, asset.file_id, ClassId.MATERIAL, "material")
        return stored_mat(path, document)

    def slot(self, reference: Reference, stand_in: BuiltinMaterial | None = None) -> Slot:
        """By default, what is broken is magenta as in Unity, and what only we lack is gray."""
        key = "slot", reference.asset, reference.asset.guid or reference.holder, stand_in
        return self._database.once(key, lambda: self._slot(reference, stand_in))

    def settle(self, slots: Iterable[Slot], wanted: str | None) -> dict[Slot, Material]:
        """A material for each, all for one pipeline: the ``wanted`` one, if any of them is."""
        distinct = dict.fromkeys(slots)
        bound = [x for x in distinct if isinstance(x, Material) and needs_its_pipeline(x)]
        names = [each.shader.pipeline.name for each in bound]
        pipeline = wanted if wanted in names else max(names, key=names.count, default=wanted)
        settled: dict[Slot, Slot] = {each: each for each in distinct}
        for each in (x for x in bound if x.shader.pipeline.name != pipeline):
            message = f"'{each.name}' is for another render pipeline than the other materials"
            self._database.note(warning("wrong-pipeline", message, each.path, _effect(MAGENTA)))
            settled[each] = MAGENTA
        builtin = dict.fromkeys(
            each for each in settled.values() if isinstance(each, BuiltinMaterial)
        )
        made = {each: self._made(each, pipeline == "urp") for each in builtin}
        return {
            slot: made[x] if isinstance(x, BuiltinMaterial) else x for slot, x in settled.items()
        }

    def showing(self, material: Material, image: Path) -> Material:
        """A sprite's material, with its image."""

        def made() -> Material:
            if "_MainTex" not in material.parameters:
                return material
            return material.configured({"_MainTex": self._database.files.absolute(image)})

        return self._database.once((material, image), made)

    def _slot(self, reference: Reference, stand_in: BuiltinMaterial | None) -> Slot:
        try:
            source = self.source(reference)
            if isinstance(source, BuiltinMaterial):
                return source
            if isinstance(source, MatFile):
                return self._prepared(self._factory.stored_material(source))
            return self._database.once(
                source, lambda: self._prepared(self._factory.drawn_material(source, None))
            )
        except Error as failure:
            is_sound = any(each.code == UNSUPPORTED for each in failure.diagnostics)
            stand_in = stand_in or (CLAY if is_sound else MAGENTA)
            self._database.report(failure, reference, _effect(stand_in))
            return stand_in

    def _of_model(self, path: Path, reference: Reference) -> Path | MatFile | BuiltinMaterial:
        model, project = self._database.model(path), self._database.project
        if not (material := model.materials.get(reference.asset.file_id)):
            raise no_such("material", path, reference.asset.file_id)
        settings = model.settings
        remapped = settings.remapped.get(material.name or "No Name")
        if remapped and remapped.file_id and remapped.guid:
            other = Reference(remapped, path, Path(f"{path}.meta"))
            if other.asset.is_builtin or not self._is_in_model(other):
                return self.source(other)
        if not settings.imports_materials:
            return DEFAULT
        files = self._database.files
        if not settings.embeds_materials and (
            found := find_material(model, material, project, files)
        ):
            return found
        images = {"_MainTex": material.texture, "_BumpMap": material.normal_map}
        found_images = ((key, find_image(model, images[key], project, files)) for key in images)
        values: dict[str, object] = {key: image for key, image in found_images if image}
        if not values and (
            not material.name or not material.color or path.suffix.lower() == ".obj"
        ):
            return (DEFAULT if model.has_meta else CLAY)._replace(name=material.name)
        if "_MainTex" not in values and material.color:
            values["_Color"] = model.color_of(material, project.color_space == "linear")
        return BuiltinMaterial(
            "", (*values.items(), ("_Glossiness", _EMBEDDED_SMOOTHNESS)), material.name
        )

    def _is_in_model(self, reference: Reference) -> bool:
        """Models could remap to each other's materials for ever, so such a remapping is ignored."""
        path = self._database.project.find_guid(reference.asset.guid, ".mat")
        return path is not None and path.suffix.lower() in MODEL_SUFFIXES

    def _made(self, builtin: BuiltinMaterial, is_universal: bool) -> Material:
        shader = builtin.shader or (f"{_URP}Lit" if is_universal else "Standard")
        base = self._database.once(
            ("builtin", shader), lambda: self._factory.drawn_material(None, shader)
        )
        material = base.clone(builtin.name)
        names = _URP_NAMES if is_universal and not builtin.shader else {}
        for name, value in builtin.values:
            slot = names.get(name, name)
            try:
                material[slot] = value
            except Error as failure:
                material.empty(slot, _left_empty(slot, failure, None))
        return self._prepared(material) if material.assigned else material

    def _prepared(self, material: Material) -> Material:
        """It is compiled and its images are decoded now, so that none fails the whole picture."""
        usage = material.usage()
        for slot in (each for each in usage.read if isinstance(each, ir.TextureSlot)):
            try:
                usage.values.binding(slot.name, slot.dimension)
            except Error as failure:
                material.empty(slot.name, _left_empty(slot.name, failure, material.path))
        return material


def _left_empty(slot: str, failure: Error, place: Path | None) -> Diagnostic:
    raise_if_outside(failure)
    message = f"'{slot}' is left empty, because {failure.diagnostics[0].message}"
    return warning("missing-texture", message, place)


def _effect(stand_in: BuiltinMaterial) -> str:
    colors = {CLAY: "gray", MAGENTA: "magenta"}
    return f"{colors.get(stand_in, stand_in.name)} is drawn in place of this material"
