"""Our Lit and its kin: that they are found and compile, and what their inspector does."""

import pytest

from shaderun import unity
from shaderun.files import Files
from shaderun.lookup import Search
from shaderun.unity.catalog import Catalog
from shaderun.unity.loading import open_file
from shaderun.unity.shader import builtin_shader
from shaderun.unity.universal.pipeline import SHADER_GUIDS, universal
from shaderun.unity.versions import Version
from tests.support.projects import guid_of, write, write_mat
from tests.support.unity_scenes import with_values
from tests.support.urp import bare_pass
from tests.support.urp_scenes import shader_text, write_urp_project

PREFIX = "Universal Render Pipeline/"
OLD, NEW = universal(Version(12, 1)), universal(Version(17, 1))
NAMES = sorted(name for name in NEW.shaders if PREFIX in name)
ONE, ZERO, DST_COLOR, SRC_ALPHA, ONE_MINUS_SRC_ALPHA = 1, 0, 2, 5, 10


def material(name, pipeline=NEW, **values):
    search = Search(Files())
    shader = builtin_shader(PREFIX + name, pipeline, search)
    return with_values(unity.Material(shader, None, search), **values)


@pytest.mark.parametrize("name", NAMES)
def test_every_pass_compiles(name):
    assert name in SHADER_GUIDS.values()
    for each in builtin_shader(name, NEW, Search(Files())).active.passes:
        assert each.code.compile(("_ALPHATEST_ON", "_NORMALMAP"), trace=False, linear=True)


def test_a_borrowed_shadow_pass_asks_for_no_property(tmp_path):
    path = write(
        tmp_path / "T.shader", shader_text(f'{bare_pass()} UsePass "{PREFIX}Lit/ShadowCaster"')
    )
    borrower = Catalog(Search(Files())).material(path, None)
    assert "_Cull" in borrower.parameters
    assert not borrower.warnings


def test_a_material_finds_lit_by_its_guid(tmp_path):
    path = write_mat(write_urp_project(tmp_path) / "M.mat", "Lit")
    text = path.read_text(encoding="utf-8")
    write(path, text.replace(guid_of("Lit"), "933532a4fcc9baf4fa0491de14d08ed7"))
    assert open_file(Search(Files()), path)[0].name == PREFIX + "Lit"


@pytest.mark.parametrize(
    ("pipeline", "values", "blend", "keyword"),
    [
        (NEW, {"_Blend": 0}, (ONE, ONE_MINUS_SRC_ALPHA), "_ALPHAPREMULTIPLY_ON"),
        (NEW, {"_BlendModePreserveSpecular": 0}, (SRC_ALPHA, ONE_MINUS_SRC_ALPHA), None),
        (NEW, {"_Blend": 3}, (DST_COLOR, ZERO), "_ALPHAMODULATE_ON"),
        (OLD, {"_Blend": 0}, (SRC_ALPHA, ONE_MINUS_SRC_ALPHA), None),
        (OLD, {"_Blend": 1}, (ONE, ONE_MINUS_SRC_ALPHA), "_ALPHAPREMULTIPLY_ON"),
        (OLD, {"_Blend": 2}, (SRC_ALPHA, ONE), None),
    ],
)
def test_a_transparent_surface_blends_by_its_mode(pipeline, values, blend, keyword):
    made = material("Lit", pipeline, _Surface=1, **values)
    assert (made["_SrcBlend"], made["_DstBlend"], made["_ZWrite"]) == (*blend, 0)
    assert set(made.keywords) - {"_SURFACE_TYPE_TRANSPARENT"} == {keyword} - {None}
    assert made.queue == 3000


@pytest.mark.parametrize(
    ("name", "values", "keyword"),
    [
        ("Unlit", {"_AlphaClip": 1}, "_ALPHATEST_ON"),
        ("Lit", {"_WorkflowMode": 0}, "_SPECULAR_SETUP"),
        ("Lit", {"_EmissionColor": (1, 0, 0, 1)}, "_EMISSION"),
        ("Lit", {"_BumpMap": "bump"}, "_NORMALMAP"),
        ("Lit", {"_MetallicGlossMap": "white"}, "_METALLICSPECGLOSSMAP"),
        ("Complex Lit", {"_ClearCoat": 1}, "_CLEARCOAT"),
        ("Simple Lit", {"_SpecularHighlights": 0}, "_SPECULAR_COLOR"),
        ("Particles/Unlit", {"_ColorMode": 3}, "_COLOROVERLAY_ON"),
    ],
)
def test_a_property_enables_its_keyword(name, values, keyword):
    assert keyword in material(name, **values).keywords


def test_the_engines_error_shader_is_there_beside_unitys_own_packages():
    assert "Hidden/InternalErrorShader" in universal(Version(17, 1), has_own_shaders=True).shaders
