"""ShaderLab, the language around the HLSL of a ``.shader`` file: its tree and its parser."""

from shaderun.unity.shaderlab.parser import parse as parse
