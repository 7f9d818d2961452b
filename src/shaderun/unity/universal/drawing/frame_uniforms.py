"""The uniforms of the camera, the time and the environment that URP adds to Unity's own."""

from __future__ import annotations

from shaderun import exact
from shaderun.exact import Array
from shaderun.pipeline import PerInstance
from shaderun.rendering import UniformGroup
from shaderun.unity.drawing.draws import Batch
from shaderun.unity.drawing.frame_uniforms import FRAME_RATE
from shaderun.unity.drawing.view import View
from shaderun.unity.environment.probe import Environment
from shaderun.unity.universal.drawing.lights import DEFAULT_LAYER

_WHITE = (1, 1, 1, 1)


def camera_uniforms(view: View, environment: Environment) -> UniformGroup:
    """As in URP, the inverse matrices stay the camera's while shadows and effects are drawn."""
    width, height = view.size
    return UniformGroup(
        {
            "unity_MatrixInvP": lambda _: exact.inverse(view.projection),
            "unity_MatrixInvVP": lambda _: exact.inverse(view.view_projection),
            "_NormalReconstructionMatrix": lambda _: [_clip_to_offset(view)] * 2,
            "_ScaledScreenParams": (width, height, 1 + 1 / width, 1 + 1 / height),
            "_ScreenSize": (width, height, 1 / width, 1 / height),
            "_ScaleBiasRt": (-1, 1, -1, 1),  # The picture is drawn upside down.
            "_ScaleBias": (1, 1, 0, 0),
            "_BlitScaleBias": (1, 1, 0, 0),
            "_BlitScaleBiasRt": (1, 1, 0, 0),
            "_BlitTextureSize": (width, height),
            "_RTHandleScale": (1, 1, 1, 1),
            "_GlobalMipBias": (0, 1),
            "_GlossyEnvironmentColor": (*environment.ambient, 1),
            "_GlossyEnvironmentCubeMap_HDR": (1, 1, 0, 0),
            "unity_RenderingLayer": (DEFAULT_LAYER, 0, 0, 0),
            # A sprite is neither tinted nor flipped, and has no 2D lights to darken it.
            "unity_SpriteColor": _WHITE,
            "unity_SpriteProps": (1, 1, -1, 0),
            "_HDREmulationScale": 1,
        }
    )


def _clip_to_offset(view: View) -> Array:
    """From OpenGL's clip space to the world, with the camera at the origin."""
    rotation = view.view.copy()
    rotation[:3, 3] = 0
    return exact.inverse(exact.matmul(view.camera_projection, rotation))


def opaque_texture_uniforms(size: tuple[int, int]) -> UniformGroup:
    width, height = size
    return UniformGroup({"_CameraOpaqueTexture_TexelSize": (1 / width, 1 / height, width, height)})


def time_uniforms(time: float) -> UniformGroup:
    def parameters(time: float) -> tuple[float, ...]:
        return time, *exact.sin_cos(time), 0

    return UniformGroup(
        {
            "_TimeParameters": lambda _: parameters(time),
            "_LastTimeParameters": lambda _: parameters(time - 1 / FRAME_RATE),
        }
    )


def stage_uniforms(is_opaque: bool, is_multisampled: bool) -> UniformGroup:
    return UniformGroup(
        {
            "_DrawObjectPassData": (0, 0, 0, is_opaque),
            "_AlphaToMaskAvailable": is_opaque and is_multisampled,
        }
    )


def bounds_uniforms(batch: Batch) -> UniformGroup:
    centres, extents = batch.boxes
    return UniformGroup(
        {
            "unity_RendererBounds_Min": lambda _: PerInstance(centres - extents),
            "unity_RendererBounds_Max": lambda _: PerInstance(centres + extents),
        }
    )
