"""A shader for one render pipeline: its passes, their keyword variants, and the HLSL of each."""

from shaderun.unity.shader.passes import Pass, Role
from shaderun.unity.shader.pipeline import RenderPipeline
from shaderun.unity.shader.shader import Shader, builtin_shader

__all__ = ["Pass", "RenderPipeline", "Role", "Shader", "builtin_shader"]
