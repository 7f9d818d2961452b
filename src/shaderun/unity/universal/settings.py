"""What a project's URP asset and one of its renderers say about drawing. It imports no NumPy."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

from shaderun.configuration import ColorSpace
from shaderun.diagnostics import Diagnostic, Error, warning
from shaderun.files import Files
from shaderun.unity.project import Project
from shaderun.unity.project.documents import Fields
from shaderun.unity.project.pipeline_asset import (
    GRAPHICS_SETTINGS,
    MAIN_OBJECT,
    pipeline_asset_guid,
    read_objects,
)
from shaderun.unity.shader.passes import Pass
from shaderun.unity.shader.pipeline_settings import PipelineSettings
from shaderun.unity.universal.passes import color_passes
from shaderun.unity.universal.render_objects import RenderObjects, read_render_objects

MOST_LIGHTS = 256
"""How many additional lights URP's arrays hold, and how many shadow slices."""

_RENDERER_2D_SCRIPT = "11145981673336645838492a2d98e247"
_MOST_PER_OBJECT = 8
_ALL_LAYERS = (1 << 32) - 1
_ATLAS_SIZES = tuple(1 << bits for bits in range(8, 14))
_DOWNSAMPLING = {0: 1, 1: 2, 2: 4, 3: 4}
_CAMERA_TEXTURES = {
    "_CameraDepthTexture": ("m_RequireDepthTexture", "Depth Texture"),
    "_CameraOpaqueTexture": ("m_RequireOpaqueTexture", "Opaque Texture"),
}
_DEFAULT_SPLITS = {1: [], 2: [0.25], 3: [0.1, 0.3], 4: [0.067, 0.2, 0.467]}


class LightRendering(IntEnum):
    DISABLED = 0
    PER_PIXEL = 1
    PER_VERTEX = 2


class SoftShadows(IntEnum):
    """The qualities by the numbers that shaders know them by."""

    OFF = 0
    LOW = 1
    MEDIUM = 2
    HIGH = 3

    @property
    def radius(self) -> float:
        """How far from its centre the filter reads, in texels."""
        return max(self + 0.5, 1)


@dataclass(frozen=True)
class ShadowSettings:
    """A map whose size is 0 is not drawn. The biases are in texels."""

    main_size: int = 2048
    additional_size: int = 2048
    slice_size: int = 1024
    """The most that one spot light, or one side of a point light, gets of its atlas."""
    distance: float | None = None
    """None fits one map to the scene, however large or small that is."""
    splits: tuple[float, ...] = ()
    """Where each cascade but the last ends, as a share of the distance."""
    border: float = 0.2
    depth_bias: float = 1.0
    normal_bias: float = 1.0
    softness: SoftShadows = SoftShadows.MEDIUM
    reach_transparents: bool = True


@dataclass(frozen=True)
class UniversalSettings(PipelineSettings):
    """The defaults are for a shader outside any project, and so hold nothing back."""

    color_space: ColorSpace | None = "linear"
    has_main_light: bool = True
    additional_lights: LightRendering = LightRendering.PER_PIXEL
    lights_per_object: int = MOST_LIGHTS
    shadows: ShadowSettings = ShadowSettings()
    textures_off: frozenset[str] = frozenset()
    """The camera's textures that the asset does not ask for."""
    opaque_downsampling: int = 1
    is_2d: bool = False
    render_objects: tuple[RenderObjects, ...] = ()
    opaque_layers: int = _ALL_LAYERS
    transparent_layers: int = _ALL_LAYERS
    other_features: tuple[str, ...] = ()
    """The names of the renderer's active features that are not run."""
    has_volume: bool = False
    unread: Diagnostic | None = None
    """Why the project's own settings, or some of them, could not be had."""

    def for_renderer(self, index: int, project: Project, files: Files) -> UniversalSettings:
        if not self.path:
            return self
        asset = read_objects(self.path, files).get(MAIN_OBJECT, Fields())
        return _read_asset(self.path, asset, project, files, index)

    def color_passes(self, passes: Sequence[Pass]) -> list[Pass]:
        return color_passes(passes, self.is_2d)

    def leaves_to_features(self, is_opaque: bool, layer: int) -> bool:
        """A masked layer that no such feature has is still drawn, as one in C# may draw it."""
        layers = self.opaque_layers if is_opaque else self.transparent_layers
        is_skipped = not layers >> layer & 1
        return is_skipped and any(each.draws(is_opaque, layer) for each in self.render_objects)

    def warnings(self, textures: Collection[str]) -> Iterator[Diagnostic]:
        yield from [self.unread] if self.unread else []
        left_out = [f"the renderer feature '{name}'" for name in dict.fromkeys(self.other_features)]
        left_out += ["the post-processing of its volume profile"] if self.has_volume else []
        if left_out:
            note = "a full-screen pass's material can be drawn as one of a scene's effects"
            yield warning("left-out", f"drawn without {', '.join(left_out)}", self.path, note)
        for name in sorted(self.textures_off.intersection(textures)):
            message = f"{_CAMERA_TEXTURES[name][1]} is off, so Unity may leave '{name}' empty"
            note = "it is drawn here all the same, as for a camera that turns it on"
            yield warning("camera-texture-off", message, self.path, note)


def read_settings(project: Project | None, files: Files) -> UniversalSettings:
    if not project:
        return UniversalSettings()
    graphics = project.root / GRAPHICS_SETTINGS
    if not (guid := pipeline_asset_guid(project.root, files)):
        return UniversalSettings(unread=_unreadable(graphics, files))
    if not (path := project.find_guid(guid, ".asset")):
        message = f"drawn without the pipeline asset, as no .meta file has its GUID, {guid}"
        return UniversalSettings(unread=warning("left-out", message, graphics))
    asset = read_objects(path, files).get(MAIN_OBJECT)
    if not asset or not asset.text("m_MainLightRenderingMode"):
        return UniversalSettings(unread=_unreadable(path, files))
    return _read_asset(path, asset, project, files)


def _unreadable(path: Path | None, files: Files) -> Diagnostic | None:
    if not path or not files.is_file(path) or read_objects(path, files):
        return None
    try:
        files.require_content(path)
    except Error as failure:
        return warning(
            "left-out", "drawn without these settings", path, failure.diagnostics[0].message
        )
    note = "in Unity's Editor settings, set Asset Serialization to Force Text"
    return warning("left-out", "drawn without these settings, which are not YAML", path, note)


def _read_asset(
    path: Path, asset: Fields, project: Project, files: Files, renderer_index: int | None = None
) -> UniversalSettings:
    renderer_path = _renderer_path(asset, project, renderer_index)
    objects = read_objects(renderer_path, files)
    renderer = objects.get(MAIN_OBJECT, Fields())
    listed = (objects.get(each) for each, _ in renderer.assets("m_RendererFeatures"))
    active = (each for each in listed if each and each.number("m_Active", 1))
    features = [(each.text("m_Name"), read_render_objects(each, project)) for each in active]
    # Forward+ and deferred renderers light every object with every light, for each pixel.
    is_forward = not renderer.number("m_RenderingMode", 0)
    mode = _whole(asset, "m_AdditionalLightsRenderingMode", 1, max(LightRendering))
    limit = _whole(asset, "m_AdditionalLightsPerObjectLimit", 4, _MOST_PER_OBJECT)
    return UniversalSettings(
        path,
        has_main_light=bool(asset.number("m_MainLightRenderingMode", 1)),
        additional_lights=LightRendering(mode) if is_forward else LightRendering.PER_PIXEL,
        lights_per_object=limit if is_forward else MOST_LIGHTS,
        shadows=_shadow_settings(asset, renderer),
        textures_off=frozenset(
            name for name, (field, _) in _CAMERA_TEXTURES.items() if not asset.number(field, 0)
        ),
        opaque_downsampling=_DOWNSAMPLING[_whole(asset, "m_OpaqueDownsampling", 1, 3)],
        hdr=bool(asset.number("m_SupportsHDR", 1)),
        multisamples=asset.number("m_MSAA", 1) > 1,
        is_2d=renderer.asset("m_Script").guid == _RENDERER_2D_SCRIPT,
        render_objects=tuple(runnable for _, runnable in features if runnable),
        opaque_layers=renderer.integer("m_OpaqueLayerMask.m_Bits", _ALL_LAYERS),
        transparent_layers=renderer.integer("m_TransparentLayerMask.m_Bits", _ALL_LAYERS),
        other_features=tuple(name for name, runnable in features if not runnable),
        has_volume=bool(asset.asset("m_VolumeProfile").guid),
        unread=None if objects else _unreadable(renderer_path, files),
    )


def _renderer_path(asset: Fields, project: Project, index: int | None) -> Path | None:
    """As in Unity, the default renderer stands in for one that the list lacks."""
    guids = [guid for _, guid in asset.assets("m_RendererDataList")]
    wanted = index, _whole(asset, "m_DefaultRendererIndex", 0, len(guids))
    listed = (guids[each] for each in wanted if each is not None and each < len(guids))
    return next(filter(None, (project.find_guid(each, ".asset") for each in listed if each)), None)


def _shadow_settings(asset: Fields, renderer: Fields) -> ShadowSettings:
    def size(name: str, default: int) -> int:
        fitting = (each for each in _ATLAS_SIZES if each <= asset.number(name, default))
        return max(fitting, default=_ATLAS_SIZES[0])

    distance = asset.number("m_ShadowDistance", 50)
    has_main = distance > 0 and asset.number("m_MainLightShadowsSupported", 1)
    has_additional = distance > 0 and asset.number("m_AdditionalLightShadowsSupported", 0)
    cascades = max(_whole(asset, "m_ShadowCascadeCount", 1, len(_DEFAULT_SPLITS)), 1)
    field, ends = f"m_Cascade{cascades}Split", "xyz"[: cascades - 1]
    splits = [asset.number(field if cascades == 2 else f"{field}.{end}") for end in ends]
    is_sound = all(0 < each <= 1 for each in splits)
    quality = _whole(asset, "m_SoftShadowQuality", 2, max(SoftShadows)) or SoftShadows.MEDIUM
    return ShadowSettings(
        main_size=size("m_MainLightShadowmapResolution", 2048) if has_main else 0,
        additional_size=size("m_AdditionalLightsShadowmapResolution", 2048)
        if has_additional
        else 0,
        slice_size=size("m_AdditionalLightsShadowResolutionTierHigh", 1024),
        distance=distance,
        splits=tuple(splits if is_sound else _DEFAULT_SPLITS[cascades]),
        border=min(max(asset.number("m_CascadeBorder", 0.2), 0), 1),
        depth_bias=asset.number("m_ShadowDepthBias", 1),
        normal_bias=asset.number("m_ShadowNormalBias", 1),
        softness=SoftShadows(quality if asset.number("m_SoftShadowsSupported", 0) else 0),
        reach_transparents=bool(renderer.number("m_ShadowTransparentReceive", 1)),
    )


def _whole(fields: Fields, name: str, default: int, highest: int) -> int:
    return min(max(fields.integer(name, default), 0), highest)
