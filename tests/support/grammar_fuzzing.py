"""Checks random sentences of each language, and damaged copies of them."""

import random

from shaderun import glsl, hlsl, ir
from shaderun.diagnostics import Error
from shaderun.diagnostics.formats import format_sarif
from shaderun.files import Files
from shaderun.lookup import Search
from shaderun.unity import check_file
from tests.support.glsl import shader_of
from tests.support.grammars import GLSL, HLSL, OGRE_SCRIPT, SHADERLAB, damaged, sentence
from tests.support.ogre_scenes import check
from tests.support.parsing import unit_of

DAMAGED_COPIES = 8


def check_hlsl(text, folder):
    dialect = list(hlsl.Dialect)[len(text) % 2]
    return hlsl.check_program(unit_of(text, dialect=dialect), "main", ir.Stage.FRAGMENT)


def check_glsl(text, folder):
    return glsl.check_shader(shader_of(text))


def check_shaderlab(text, folder):
    (folder / "a.shader").write_text(text, encoding="utf-8")
    try:
        return check_file(Search(Files()), folder / "a.shader", None).diagnostics
    except Error as failure:
        return list(failure.diagnostics)


def check_ogre_script(text, folder):
    (folder / "p.cg").write_text("float4 main(uniform float4 tint) : COLOR { return tint; }")
    (folder / "a.material").write_text(text, encoding="utf-8")
    return check(folder / "a.material", folder)


LANGUAGES = {
    "hlsl": (HLSL, check_hlsl),
    "glsl": (GLSL, check_glsl),
    "shaderlab": (SHADERLAB, check_shaderlab),
    "ogre": (OGRE_SCRIPT, check_ogre_script),
}


def is_refused(diagnostics):
    """Whether there is an error. Each diagnostic must also be printable."""
    assert all(found.code in str(found) for found in diagnostics)
    assert format_sarif(diagnostics)
    return any(found.severity == "error" for found in diagnostics)


def try_sentence(folder, language, seed):
    """The number of damaged copies that were refused. The sentence itself must pass."""
    grammar, check = LANGUAGES[language]
    chance = random.Random(seed)
    text = sentence(grammar, chance)
    assert not is_refused(check(text, folder)), text
    return sum(is_refused(check(damaged(text, chance), folder)) for _ in range(DAMAGED_COPIES))


def try_damaged_shader(folder, files, seed):
    """Whether a damaged copy of one of the ``.shader`` files was refused."""
    chance = random.Random(seed)
    text = chance.choice(files).read_text(errors="replace")
    return is_refused(check_shaderlab(damaged(text, chance), folder))
