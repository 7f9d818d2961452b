"""Damages GLSL, from our grammar or from given files, and compiles what is left."""

import random

from shaderun import ir
from shaderun.diagnostics import Error
from shaderun.glsl.frontend import Frontend
from shaderun.hlsl.memo import within_limits
from tests.support.glsl import shader_of
from tests.support.grammars import GLSL, damaged, sentence

STAGES = {".vert": "vertex", ".geom": "geometry", ".frag": "fragment"}


def run_case(seed, files):
    """Whether the damaged text still compiles. It goes around the cache, which would only fill."""
    chance = random.Random(seed)
    if files and seed % 2:
        file = chance.choice(files)
        text, stage = file.read_text(errors="replace"), STAGES[file.suffix]
    else:
        text, stage = sentence(GLSL, chance), "fragment"
    shader = shader_of(damaged(text, chance), stage)
    try:
        with within_limits(shader.units[0]):
            frontend = Frontend(shader)
            program = frontend.compile(trace=seed % 3 == 0)
            frontend.outline()
    except Error as failure:
        assert failure.diagnostics
        return False
    if program:
        ir.validate(program)
    return True
