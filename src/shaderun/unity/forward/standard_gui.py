"""What the Standard shader's inspector, Unity's ``StandardShaderGUI``, does to a material."""

from __future__ import annotations

from collections.abc import Callable

from shaderun.unity.shader.pipeline import MaterialChanges

# The keywords that are enabled when a property is given a value.
_KEYWORDS = {
    "_BumpMap": "_NORMALMAP",
    "_DetailNormalMap": "_NORMALMAP _DETAIL_MULX2",
    "_DetailAlbedoMap": "_DETAIL_MULX2",
    "_MetallicGlossMap": "_METALLICGLOSSMAP",
    "_SpecGlossMap": "_SPECGLOSSMAP",
    "_ParallaxMap": "_PARALLAXMAP",
    "_EmissionMap": "_EMISSION",
    "_EmissionColor": "_EMISSION",
}
# For each value of _Mode: the keyword, _SrcBlend, _DstBlend, _ZWrite and the queue.
_MODES = (
    ("", 1, 0, 1, 2000),
    ("_ALPHATEST_ON", 1, 0, 1, 2450),
    ("_ALPHABLEND_ON", 5, 10, 0, 3000),
    ("_ALPHAPREMULTIPLY_ON", 1, 10, 0, 3000),
)


def standard_shader_gui(name: str, number: Callable[[str], float | None]) -> MaterialChanges:
    mode = number("_Mode")
    if mode is None:
        return MaterialChanges()
    if name != "_Mode" or mode not in range(len(_MODES)):
        return MaterialChanges(dict.fromkeys(_KEYWORDS.get(name, "").split(), True))
    chosen, source, destination, z_write, queue = _MODES[int(mode)]
    keywords = {keyword: keyword == chosen for keyword, *_ in _MODES if keyword}
    numbers = {"_SrcBlend": source, "_DstBlend": destination, "_ZWrite": z_write}
    return MaterialChanges(keywords, numbers, queue)
