"""Pragmas, and the variants that keywords pick."""

import pytest

from shaderun.diagnostics import Error, Source
from shaderun.unity.shader.keywords import select
from shaderun.unity.shader.pragmas import MAX_PRAGMAS, read_pragmas
from shaderun.unity.versions import Version
from tests.support.parsing import Files


def read(text):
    return read_pragmas([Source("Test.shader", text).whole])


@pytest.mark.parametrize(
    ("line", "enabled", "defined"),
    [
        ("multi_compile A B", "", "A"),
        ("multi_compile A B", "B OTHER", "B"),
        ("multi_compile A", "", "A"),
        ("multi_compile __ A", "", ""),
        ("shader_feature A", "", ""),
        ("shader_feature_local_fragment A", "A", "A"),
        ("shader_feature A B", "", "A"),
        ("multi_compile_fwdbase", "SHADOWS_SCREEN", "DIRECTIONAL SHADOWS_SCREEN"),
        ("multi_compile_fwdbase noshadow", "SHADOWS_SCREEN", "DIRECTIONAL"),
        ("multi_compile_fwdadd", "SPOT SHADOWS_DEPTH", "SPOT"),
        ("multi_compile_fwdadd_fullshadows", "SPOT SHADOWS_DEPTH", "SPOT SHADOWS_DEPTH"),
        ("multi_compile_fog\n#pragma skip_variants FOG_EXP", "FOG_EXP", ""),
    ],
)
def test_selection(line, enabled, defined):
    assert select(read(f"#pragma {line}").keyword_sets, enabled.split()) == set(defined.split())


def test_comments_hide_pragmas_and_words():
    found = read("// #pragma vertex a\n/*\n#pragma vertex b\n*/ # pragma fragment /* c */ d // e")
    assert {name: each.words for name, each in found.entries.items()} == {"fragment": ["d"]}


@pytest.mark.parametrize(("word", "target"), [("3.0", 30), ("4.6", 46), ("es3.0", 35), ("x", 25)])
def test_target(word, target):
    assert read(f"#pragma target {word}").target == target


def test_a_target_with_keywords_is_for_their_variants():
    found = read("#pragma target 2.0\n#pragma target 4.5 A B\n#pragma target 3.5 C")
    assert [found.target_for(each) for each in ("", "B", "C", "AC")] == [20, 45, 35, 45]


@pytest.mark.parametrize("targets", [("2.0", "4.5 A"), ("4.5 A", "2.0")])
def test_the_highest_target_does_not_depend_on_the_order(targets):
    assert read("\n".join(f"#pragma target {each}" for each in targets)).target == 45


def test_a_keyword_that_is_no_name_is_ignored():
    found = read("#pragma multi_compile 2D FLAT")
    assert (found.keyword_sets[0].keywords, found.warnings[0].span.text) == (["FLAT"], "2D")


def test_a_misspelt_pragma_is_only_a_warning():
    (found,) = read("#pragma multi_complie_fog").warnings
    assert (found.severity, found.notes) == ("warning", ("did you mean 'multi_compile_fog'?",))


def test_too_many_pragmas():
    with pytest.raises(Error, match="limit-exceeded"):
        read("#pragma target 3.0\n" * (MAX_PRAGMAS + 1))


@pytest.mark.parametrize(
    ("version", "keywords"),
    [
        ("2019.4", "MOBILE DESKTOP NEW OWN"),
        ("2020.3", "DESKTOP OWN"),
        ("6000.0", "DESKTOP NEW OWN"),
    ],
)
def test_conditions_hide_pragmas_since_unity_2020(version, keywords):
    text = """#ifdef SHADER_API_MOBILE
        #pragma multi_compile MOBILE
        #elif SHADER_API_DESKTOP
        #pragma multi_compile DESKTOP
        #endif
        #if UNITY_VERSION >= 202200
        #pragma multi_compile NEW
        #endif
        #if WANTED
        #pragma multi_compile OWN // NOT_THIS
        #endif"""
    texts = [Source("Test.shader", each).whole for each in ("#define WANTED 1", text)]
    found = read_pragmas(texts, Version.parse(version), {"SHADER_API_DESKTOP": "1"})
    assert found.words_of("multi_compile") == keywords.split()


def test_only_include_with_pragmas_gives_pragmas():
    files = Files({"a": "#pragma target 5.0", "b": "#pragma vertex from_b"})
    text = Source("Test.shader", '#include "a"\n#include_with_pragmas "b"').whole
    found = read_pragmas([text], includes=files)
    assert (found.target, found.entries["vertex"].words) == (25, ["from_b"])
