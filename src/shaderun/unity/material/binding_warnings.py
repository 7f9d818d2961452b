"""Warnings about what a material's passes ask for and do not get."""

from __future__ import annotations

from collections.abc import Iterator

from shaderun.diagnostics import UNSUPPORTED, Diagnostic, Span, suggest, warning
from shaderun.unity.material.purpose import guess_purpose
from shaderun.unity.material.render_state import Settings
from shaderun.unity.material.usage import Usage
from shaderun.unity.shaderlab.tree import COMPANION_SUFFIXES


def binding_warnings(usage: Usage) -> Iterator[Diagnostic]:
    yield from _unset_uniforms(usage)
    if usage.shader.lacks_fallback and (link := usage.shader.fallback):
        message = f"there is no shader '{link.name}', so this one casts no shadows"
        yield warning("missing-shader", message, link.span)
    for each in usage.passes:
        if each.code and (pragma := each.code.pragmas.excludes):
            message = "Unity would not run this on Direct3D 11, but it is drawn all the same"
            yield warning("excluded-renderer", message, pragma.name)
        settings = Settings(each.state, usage.values.setting)
        if settings.number("conservative") or not settings.number("z_clip", 1):
            message = "shaderun cannot run 'ZClip Off' or 'Conservative On', and draws without"
            yield warning(UNSUPPORTED, message, each.span)


def _unset_uniforms(usage: Usage) -> Iterator[Diagnostic]:
    shader = usage.shader
    spans: dict[str, Span | None] = dict.fromkeys(shader.setting_names)
    spans |= {each.name: each.span for each in usage.read} | usage.textures
    supplied = {*shader.properties, *usage.values.given, *usage.grabbed}
    unread = [name for name in shader.properties if name not in spans]
    for name, span in spans.items():
        is_automatic = shader.pipeline.is_builtin(name) or name.endswith(COMPANION_SUFFIXES)
        if name in supplied or is_automatic:
            continue
        if name == "_MainTex" and guess_purpose(usage) == "effect":
            continue
        reads_as = "gray" if name in usage.textures else "zero"
        message = f"'{name}' is not a property and has not been set, so it reads as {reads_as}"
        note = f"in Unity a script would set it; here, use --set {name}=VALUE"
        place = span if span and span.source.origin == "user" else shader.path
        yield warning("unset-uniform", message, place, *suggest(name, unread), note)
