"""Lowers the checked tree to the IR: inlines calls, and splits values into scalars."""

from shaderun.hlsl.lowering.constants import evaluate as evaluate
from shaderun.hlsl.lowering.entry import is_uniform as is_uniform, lower as lower
from shaderun.hlsl.lowering.uniforms import declared_inputs as declared_inputs
