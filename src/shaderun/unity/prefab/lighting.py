"""A scene's lights, its camera, and its settings for ambient light, reflections and fog."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Literal

import numpy as np

from shaderun import exact
from shaderun.scene import Camera, Fog, Light, Vector
from shaderun.unity.prefab.objects import ClassId, Object
from shaderun.unity.prefab.world import World
from shaderun.unity.project.documents import Fields

_LIGHT_TYPES: dict[int, Literal["spot", "directional", "point"]] = {
    0: "spot",
    1: "directional",
    2: "point",
}
_FOG_MODES: dict[int, Literal["linear", "exp", "exp2"]] = {1: "linear", 2: "exp", 3: "exp2"}
_FROM_SKYBOX, _GRADIENT = 0, 1
_CLEARS_TO_SKYBOX = 1
_URP_CAMERA_SCRIPT = "a79441f348de89743a2939f4d699eac1"
_DEFAULT_AMBIENT = (0.212, 0.227, 0.259)
_NO_LIGHT = (1e-6, 1e-6, 1e-6)  # Under a skybox, plain black would ask for the sky's light.
_XYZ_TO_RGB = np.array(
    [
        (3.2404542, -1.5371385, -0.4985314),
        (-0.969266, 1.8760108, 0.041556),
        (0.0556434, -0.2040259, 1.0572252),
    ]
)


def is_area_light(light: Object) -> bool:
    return light.integer("m_Type", 1) not in _LIGHT_TYPES


def read_lights(world: World) -> Iterator[Light]:
    """A baked light is drawn like any other, as Unity draws it before the baking."""
    for each in world.active(ClassId.LIGHT):
        if is_area_light(each) or not each.number("m_CullingMask.m_Bits", 1):
            continue
        direction = _vector(world.rotation(each)[:, 2])
        yield Light(
            type=_LIGHT_TYPES[each.integer("m_Type", 1)],
            direction=direction if any(direction) else (0, 0, 1),
            position=_vector(world.matrix(each)[:3, 3]),
            color=_light_color(each),
            intensity=_within(each.number("m_Intensity", 1), 0, 1e9),
            range=_within(each.number("m_Range", 10), 1e-6, 1e9),
            angle=_within(each.number("m_SpotAngle", 30), 1, 179),
            shadows=bool(
                each.integer("m_Shadows.m_Type") and each.number("m_Shadows.m_Strength", 1)
            ),
        )


def main_camera(world: World) -> Object | None:
    """Of those that draw to the screen, the one that is tagged as the main one, or the first."""

    def rank(camera: Object) -> tuple[bool, float]:
        is_main = camera.owner is not None and camera.owner.text("m_TagString") == "MainCamera"
        return not is_main, camera.number("m_Depth")

    cameras = world.active(ClassId.CAMERA)
    on_screen = (x for x in cameras if not x.reference("m_TargetTexture").asset.file_id)
    return min(on_screen, key=rank, default=None)


def renderer_index(camera: Object, world: World) -> int | None:
    """The renderer that URP's component beside a camera chooses, unless that is the default."""
    own = (each for each in world.all(ClassId.MONO_BEHAVIOUR) if each.owner is camera.owner)
    data = (each for each in own if each.reference("m_Script").asset.guid == _URP_CAMERA_SCRIPT)
    index = next((each.integer("m_RendererIndex", -1) for each in data), -1)
    return index if index >= 0 else None


def read_camera(camera: Object, world: World) -> Camera:
    position, rotation = np.array(_vector(world.matrix(camera)[:3, 3])), world.rotation(camera)
    is_orthographic = camera.integer("orthographic")
    near = _within(camera.number("near clip plane", 0.3), -1e9 if is_orthographic else 1e-5, 1e9)
    far = _within(camera.number("far clip plane", 1000), near + 0.01, 1e10)
    forward, up = (_vector(rotation[:, axis]) for axis in (2, 1))
    return Camera(
        _vector(position),
        _vector(position + (forward if any(forward) else (0, 0, 1))),
        up if any(up) else (0, 1, 0),
        _within(camera.number("field of view", 60), 1e-3, 179),
        _within(abs(camera.number("orthographic size", 5)), 1e-6, 1e9) if is_orthographic else None,
        near,
        far,
    )


def shows_skybox(camera: Object | None) -> bool:
    return not camera or camera.integer("m_ClearFlags", _CLEARS_TO_SKYBOX) == _CLEARS_TO_SKYBOX


def background(camera: Fields) -> Vector:
    return _color(camera, "m_BackGroundColor", (0.192, 0.302, 0.475))


def read_fog(settings: Fields) -> Fog | None:
    if not settings.integer("m_Fog"):
        return None
    return Fog(
        _FOG_MODES.get(settings.integer("m_FogMode", 3), "exp2"),
        _color(settings, "m_FogColor", (0.5, 0.5, 0.5)),
        _within(settings.number("m_LinearFogStart"), -1e9, 1e9),
        _within(settings.number("m_LinearFogEnd", 300), -1e9, 1e9),
        _within(settings.number("m_FogDensity", 0.01), 0, 1e9),
    )


def read_ambient(settings: Fields, has_sky: bool, is_sky_drawn: bool) -> dict[str, object]:
    """The scene's ``ambient`` and ``reflections``. Only a skybox that is drawn can give light."""
    old = _color(settings, "m_AmbientLight", _DEFAULT_AMBIENT)
    sky = _color(settings, "m_AmbientSkyColor", old)
    mode = settings.integer("m_AmbientMode", -1)
    intensity = _within(settings.number("m_AmbientIntensity", 1), 0, 8)
    found: dict[str, object] = {"ambient": sky if any(sky) else _NO_LIGHT}
    if mode == _GRADIENT:
        equator, ground = (
            _color(settings, f"m_Ambient{x}Color", sky) for x in ("Equator", "Ground")
        )
        found |= {"ambient_equator": equator, "ambient_ground": ground}
    elif mode == _FROM_SKYBOX and has_sky:
        found = {"ambient": (0, 0, 0) if is_sky_drawn else _DEFAULT_AMBIENT}
        found["ambient_intensity"] = intensity
    if not has_sky or not settings.number("m_ReflectionIntensity", 1):
        return found | {"reflections": (0, 0, 0)}
    return found if is_sky_drawn else found | {"reflections": "sky"}


def _light_color(light: Object) -> Vector:
    color = _color(light, "m_Color", (1, 1, 1))
    if not light.integer("m_UseColorTemperature"):
        return color
    glow = _black_body(_within(light.number("m_ColorTemperature", 6570), 1000, 20000))
    return _vector(exact.linear_to_srgb(exact.srgb_to_linear(color) * glow))


def _black_body(kelvin: float) -> exact.Array:
    """Its linear colour, with 1 as the largest part. The curve is Krystek's, in CIE 1960 space."""
    square = kelvin * kelvin
    u = (0.860117757 + 1.54118254e-4 * kelvin + 1.28641212e-7 * square) / (
        1 + 8.42420235e-4 * kelvin + 7.08145163e-7 * square
    )
    v = (0.317398726 + 4.22806245e-5 * kelvin + 4.20481691e-8 * square) / (
        1 - 2.89741816e-5 * kelvin + 1.61456053e-7 * square
    )
    color = np.maximum(exact.dot(_XYZ_TO_RGB, np.array([3 * u, 2 * v, 4 - u - 10 * v])), 0)
    return np.asarray(color / color.max())


def _color(fields: Fields, path: str, default: Vector) -> Vector:
    red, green, blue = (_within(each, 0, 1e9) for each in fields.vector(path, "rgb", default))
    return red, green, blue


def _vector(values: exact.Array) -> Vector:
    x, y, z = (_within(each, -1e9, 1e9) for each in values.tolist())
    return x, y, z


def _within(value: float, low: float, high: float) -> float:
    return min(max(0 if math.isnan(value) else value, low), high)
