"""The default scene of a bare material: whatever it takes for one command to give a useful picture.

``Scene.notes`` says what was filled in.
"""

from __future__ import annotations

from shaderun import assets, engines
from shaderun.api.options import Options
from shaderun.api.scene import Scene
from shaderun.api.scene_file import read_scene
from shaderun.assets import Mesh
from shaderun.engine import Purpose, SceneHints
from shaderun.files import Name
from shaderun.scene import Camera, Light, Material, Object

_BACKDROP = (0.2, 0.23, 0.28)
_AMBIENT = (0.3, 0.32, 0.36)
# The directions and angles are for left-handed axes.
_SUN_DIRECTION = (-0.3214, -0.766, 0.5567)  # Unity's default sun: Euler angles (50, -30, 0).
_SUN_COLOR = (1.0, 0.957, 0.839)
# Seen face on, these two would look flat.
_POSES = {"cube": (-20.0, 35.0, -13.0), "cylinder": (-20.0, 0.0, 0.0)}


def show_material(scene: Scene, material: Material, options: Options) -> None:
    """Fill in an empty scene."""
    picture = options.scene.get("input")
    asked: Purpose | None = "effect" if picture is not None else "object" if options.mesh else None
    hints = engines.ENGINES[material.engine].scene_hints(material, asked)
    material = material.configured(hints.patterns)
    if hints.purpose == "effect":
        _show_effect(scene, material, hints, picture)
    elif hints.purpose == "skybox":
        _show_skybox(scene, material)
    else:
        _show_object(scene, material, options)
        if hints.wall:
            _add_wall(scene, hints.wall)
    scene.color_space = hints.color_space
    scene.notes += [f"{name}={pattern}" for name, pattern in hints.patterns.items()]


def show_mesh(scene: Scene, mesh: Mesh | Name, materials: tuple[Material, ...]) -> Object:
    """Fill in an empty scene with one object, in the sun."""
    scene.background, scene.ambient = _BACKDROP, _AMBIENT
    placed = scene.add(mesh, materials[0] if len(materials) == 1 else materials)
    info = scene.engine.INFO
    side = 1 if info.left_handed else -1  # The camera is on the other side in right-handed axes.
    (x, y, z), (pitch, yaw, roll) = _SUN_DIRECTION, _POSES.get(placed.mesh.name, (0.0, 0.0, 0.0))
    placed.rotation = pitch * side, yaw * side, roll
    scene.lights.append(Light(direction=(x, y, z * side), color=_SUN_COLOR))
    if info.has_specular_color:
        scene.lights[0].specular = _SUN_COLOR
    scene.notes.append("a sun and ambient light")
    return placed


def turn_and_paint(scene: Scene, placed: Object, options: Options) -> None:
    if options.rotation is not None:
        placed.rotation = options.rotation
    if options.vertex_colors is not None:
        placed.paint(options.vertex_colors, scene.files)


def _show_object(scene: Scene, material: Material, options: Options) -> None:
    painted = options.vertex_colors is None and "COLOR0" in material.vertex_inputs
    placed = show_mesh(scene, options.mesh or ("painted" if painted else "sphere"), (material,))
    turn_and_paint(scene, placed, options)
    if not options.mesh:
        scene.notes.insert(0, "a sphere with painted vertex colours" if painted else "a sphere")
    elif painted and all("COLOR0" not in each.attributes for each in placed.mesh.submeshes):
        scene.notes.append("white vertex colours (--vertex-colors paints the mesh)")


def _add_wall(scene: Scene, material: Material) -> None:
    """A shader that bends or blurs what is behind it shows nothing on a plain backdrop."""
    camera = scene.camera = scene.view()
    x, y, z = camera.look_at
    distance = z - camera.position[2]
    if camera.position[:2] != (x, y) or distance <= 0:
        return
    side = 8 * distance
    position, scale = (x, y, z + distance / 3), (side, side, 1.0)
    scene.add("quad", material, name="wall", position=position, scale=scale)
    scene.notes.append("a wall behind it")


def _show_effect(scene: Scene, material: Material, hints: SceneHints, picture: object) -> None:
    if picture is not None:
        texture = assets.as_picture(picture, scene.files)
        scene.size, scene.input = (texture.width, texture.height), picture
    elif hints.stage:
        read_scene(scene, hints.stage)
        scene.path = None
        scene.notes = [
            "a built-in scene for this image effect to work on (--input gives it a picture)"
        ]
    scene.effects = [material]


def _show_skybox(scene: Scene, material: Material) -> None:
    """The camera looks toward the sun, which some skies draw, with the horizon in view."""
    scene.camera = Camera((0.0, 0.0, 0.0), look_at=(0.5, 0.35, -0.866), fov=90)
    scene.lights = [Light(direction=_SUN_DIRECTION, color=_SUN_COLOR)]
    scene.background, scene.skybox = _BACKDROP, material
    scene.notes = ["a camera inside this skybox", "a sun"]
