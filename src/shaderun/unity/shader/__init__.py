"""A shader for one render pipeline: its passes, their keyword variants, and the HLSL of each."""

from shaderun.unity.shader.passes import Pass as Pass, Role as Role
from shaderun.unity.shader.pipeline import RenderPipeline as RenderPipeline
from shaderun.unity.shader.shader import Shader as Shader, builtin_shader as builtin_shader
