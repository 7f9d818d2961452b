"""Translation units that include Unity's headers, without a shader round them."""

from pathlib import Path

from shaderun import hlsl
from shaderun.diagnostics import Source
from shaderun.files import Files
from shaderun.lookup import Search
from shaderun.unity.forward.pipeline import BUILT_IN
from shaderun.unity.shader.include_path import IncludePath


def including(names, code, *flags):
    text = "".join(f'#include "{name}"\n' for name in names) + code
    versions = ("SHADER_TARGET", "30"), ("UNITY_VERSION", "202239")
    defines = (*versions, *((flag, "1") for flag in flags))
    includes = IncludePath(Path("Test.shader"), BUILT_IN.includes, Search(Files()))
    return hlsl.Unit((Source("Test.shader", text).whole,), defines=defines, includes=includes)
