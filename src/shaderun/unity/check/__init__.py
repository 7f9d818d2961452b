"""Finds the problems of a file without drawing it: every pass, in the variants that a build has.

``plan`` chooses the variants from the text alone, ``variants`` compiles some of them, ``programs``
divides that work and gathers its results, and ``causes`` names the variant of each problem.
``links`` finds the files that belong with a shader.
"""

from __future__ import annotations

from pathlib import Path

from shaderun import hlsl
from shaderun.engine import USUAL_CHECK, CheckOptions, CheckResult, Link
from shaderun.lookup import Search
from shaderun.unity.check.links import graphs_using, shaders_including
from shaderun.unity.check.shaders import check_shader
from shaderun.unity.info import INFO
from shaderun.unity.loading import open_compute, open_file, open_include


def check_file(
    search: Search, path: Path, name: str | None, options: CheckOptions = USUAL_CHECK
) -> CheckResult:
    match path.suffix.lower():
        case ".cginc" | ".hlsl":
            return _check_include(search, path)
        case ".shadersubgraph":
            return _check_sub_graph(search, path)
        case ".mat":
            # Reading a material's images needs NumPy.
            from shaderun.unity.check.materials import check_material  # noqa: PLC0415

            return check_material(search, path, name, options)
        case ".compute":
            # This imports the compiler, which a shader's stored result does not need.
            from shaderun.unity.check.kernels import check_compute  # noqa: PLC0415

            return check_compute(open_compute(search, path), name, options)
        case suffix if suffix in INFO.arranged_suffixes:
            # Reading a mesh needs NumPy.
            from shaderun.unity.check.prefabs import check_prefab  # noqa: PLC0415

            return check_prefab(search, path)
    return check_shader(open_file(search, path, name)[0], options)


def _check_sub_graph(search: Search, path: Path) -> CheckResult:
    """Its code depends on the target and the stage, so without a graph it can only be read."""
    if graphs := graphs_using(search, path):
        return CheckResult((), links=tuple(map(Link, graphs)))
    from shaderun.unity.graph.reader import read_graph  # noqa: PLC0415 (Slow to import.)

    read_graph(search.files.read_source(path))
    return CheckResult((), 1, 1)


def _check_include(search: Search, path: Path) -> CheckResult:
    """It may rest on what comes before it, so it is compiled alone only if nothing includes it."""
    if shaders := shaders_including(search, path):
        return CheckResult((), links=tuple(map(Link, shaders)))
    return CheckResult(hlsl.check_unit(open_include(search, path)), 1, 1)
