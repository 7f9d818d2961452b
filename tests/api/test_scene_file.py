from pathlib import Path

import numpy as np
import pytest

import shaderun
from tests.support.workspace import BLUE, FILES, GREEN, RED, center, save_plain

SCENE = FILES["flat.scene.toml"]
pytestmark = pytest.mark.usefixtures("workspace")


def load(text):
    Path("x.scene.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
    return shaderun.Scene.load("x.scene.toml")


def problems(text):
    with pytest.raises(shaderun.Error) as caught:
        load(text)
    return caught.value.diagnostics


def test_a_unit_quad_covers_the_middle_of_a_view_two_units_high():
    expected = np.full((16, 16, 4), BLUE)
    expected[4:12, 4:12] = RED
    assert np.array_equal(load(SCENE).render(), expected)


def test_nothing_is_implicit():
    scene = load("size = [2, 3]")
    assert (scene.lights, scene.ambient, scene.environment) == ([], (0, 0, 0), None)
    assert np.array_equal(scene.render(), np.full((3, 2, 4), [0, 0, 0, 255]))


def test_values_belong_to_one_object_alone():
    other = '[[object]]\nmesh = "quad"\nmaterial = "Flat.shader"\nposition = [1, 0, 0]\n'
    pixels = load(f'{SCENE}set = {{ _Color = "#00ff00" }}\n{other}').render().pixels
    assert [pixels[8, x].tolist() for x in (1, 8, 14)] == [BLUE, GREEN, RED]


@pytest.mark.parametrize("name", ["art/Leaf 잎.png", "ART\\leaf 잎.PNG"])
def test_paths_are_relative_to_the_file(name, monkeypatch):
    Path("art").mkdir()
    save_plain("art/Leaf 잎.png", GREEN)
    load(SCENE.replace("Flat", "Textured") + f"set._MainTex = '{name}'")
    monkeypatch.chdir("art")
    assert center(shaderun.Scene.load("../x.scene.toml").render()) == GREEN


def test_a_value_goes_to_those_of_an_objects_materials_that_have_it():
    text = SCENE.replace('"Flat.shader"', '["Clock.shader", "Flat.shader"]') + "set._Color = 1"
    assert [each.assigned for each in load(text).objects[0].material] == [{}, {"_Color": 1}]


def test_an_empty_texture_keeps_the_engines_default():
    assert center(load(SCENE.replace("Flat", "Textured")).render()) == [255] * 4


def test_an_ogre_material_is_found_by_name_around_the_file():
    assert center(load('[[object]]\nmesh = "quad"\nmaterial = "Set/Green"').render()) == GREEN


def test_effects_run_in_order_on_the_objects():
    effect = '[[effect]]\nmaterial = "Invert.shader"\n'
    assert center(load(SCENE + effect).render()) == [0, 255, 255, 255]
    assert center(load(SCENE + 2 * effect).render()) == RED


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbf" + SCENE.encode(),
        SCENE.replace("\n", "\r\n").encode(),
        SCENE.replace("\n", "\r").encode(),
        SCENE.replace(" ", "\xa0").encode(),
        "# 환경광\n".encode("cp949") + SCENE.encode(),
    ],
    ids=["bom", "crlf", "cr", "no-break spaces", "cp949"],
)
def test_a_file_as_people_save_it_draws_the_same(data):
    assert np.array_equal(load(data).render(), load(SCENE).render())


@pytest.mark.parametrize(
    ("text", "code", "line", "words"),
    [
        ("size = [4, 4]\nbackgroud = [0, 0, 0]", "unknown-key", 2, "'background'"),
        (SCENE + "rotaton = [0, 0, 0]", "unknown-key", 11, "'rotation'"),
        (SCENE + "ambient = [0, 0, 0]", "unknown-key", 11, "top of the file"),
        (SCENE + "[[lights]]", "unknown-key", 11, "'light'"),
        ("[[light]]\nrange = 1\n# range = 0\n[[light]]\nrange = 0", "bad-value", 5, "above 0"),
        ("light = [{ type = 'sun' }]", "bad-value", 1, "'directional'"),
        ("\ncamera.fov = 180", "bad-value", 2, "below 180"),
        ("\nsize = [0, 4]", "bad-value", 2, "[512, 512]"),
        ("size = [99999, 4]", "limit-exceeded", 1, "16,384"),
        ("# nothing", "missing-key", 1, "empty"),
        ("time = nan", "bad-value", 1, "a number"),
        ("samples = true", "bad-value", 1, "1 or 4"),
        ("\n[camera]\nfov = 30", "missing-key", 2, "'position'"),
        ("[camera]\nposition = [0, 0, 0]", "bad-value", 1, "same point"),
        (SCENE + "[[object]]\nmesh = 'cube'", "missing-key", 12, "'material'"),
        (SCENE + "[[object]]\nname = 'x'", "missing-key", 11, "'mesh'"),
        (SCENE.replace("quad", "spere"), "unknown-mesh", 9, "'sphere'"),
        (SCENE.replace("quad", "gone.obj"), "missing-file", 9, "gone.obj"),
        (SCENE.replace("Flat", "Gone"), "missing-file", 10, "Gone.shader"),
        (SCENE.replace("Flat", "art\\tree"), "bad-value", 10, "backslash"),
        (SCENE.replace("Flat", "art\\Flat"), "syntax-error", 10, "single quotes"),
        (SCENE + "[object.set]\n_Colour = 1", "unknown-property", 12, "'_Color'"),
        ("size = [4, 4]\nalpha = True", "syntax-error", 2, "invalid value"),
        ("size = [4, 4", "syntax-error", 1, "array"),
    ],
)
def test_a_mistake_is_reported_at_its_line(text, code, line, words):
    [problem] = problems(text)
    assert (problem.code, problem.file, problem.span.line) == (code, "x.scene.toml", line)
    assert words in str(problem)


GOOD = '{ material = "Flat.shader", set = { _Color = [1, 0, 0, 1] } }'
SUBMESH = '[[object.material]]\nmaterial = "Flat.shader"\nset._Color = {}\n'


@pytest.mark.parametrize(
    ("text", "line", "key"),
    [
        ('material = "Gone.shader"', 3, "material"),
        ('"material" = ["Flat.shader", "Gone.shader"]', 3, "material"),
        (f"material = [\n{GOOD},\n{GOOD.replace('[1, 0, 0, 1]', '[]')},\n]", 5, "_Color"),
        (f"material = [\n{GOOD},\n{GOOD.replace('Flat', 'Gone')},\n]", 5, "material"),
        (SUBMESH.format(1) + SUBMESH.format([]), 8, "_Color"),
    ],
)
def test_a_mistake_in_a_material_marks_its_own_key(text, line, key):
    [problem] = problems(f'[[object]]\nmesh = "quad"\n{text}')
    span = problem.span
    assert (span.line, span.source.text[span.start : span.end]) == (line, key)


def test_all_wrong_keys_are_reported_at_once():
    found = problems("sise = 1\n[fog]\nmod = 1\n[[light]]\ncolour = 1")
    assert [each.span.line for each in found] == [1, 3, 5]


def test_two_engines_are_refused():
    scene = load(SCENE + '[[object]]\nmesh = "quad"\nmaterial = "Set/Green"')
    with pytest.raises(shaderun.Error, match="one engine"):
        scene.render()


def test_damaged_files_give_a_scene_or_a_diagnostic():
    random = np.random.default_rng(7)
    text = SCENE + "set = { _Color = [0, 1, 0, 1] }\n[[light]]\nrange = 2\n[fog]\nend = 9\n"
    pieces = ["[", "]", "=", '"', "{", "-", ".", "\n", "e99", "[]", "{}", "true", "inf", "\\"]
    refused = 0
    for _ in range(300):
        start = random.integers(len(text))
        try:
            load(text[:start] + random.choice(pieces) + text[start + random.integers(8) :])
        except shaderun.Error as failure:
            assert "x.scene.toml" in str(failure)
            refused += 1
    assert 200 < refused < 300


def test_a_long_dotted_key_is_refused_and_dots_elsewhere_are_not():
    with pytest.raises(shaderun.Error, match=r"x.scene.toml:2:.*over the limit of 32"):
        load("time = 1\n" + '"a,".' * 100_000 + "a = 1")
    assert load(f"{SCENE}name = '{'.' * 99}' # {'.' * 99}").objects[0].name == "." * 99
