"""The gallery as a person uses it, in a browser."""

import json
import unicodedata

import pytest

from shaderun import cli
from tests.support.projects import write
from tests.support.workspace import FILES, ogre_material, unity_shader

WATER = "물결"
LONG_LINE = f"/* {WATER} */ {'0.001 + ' * 12}_Nothing"
SHADERS = {
    "Flat": FILES["Flat.shader"],
    "props/Lightning": FILES["Flat.shader"],
    f"props/{unicodedata.normalize('NFD', WATER)}": FILES["Flat.shader"],
    "Unset": unity_shader("_Lightness + 1", declarations="float4 _Lightness;"),
    "faults/Long": unity_shader(LONG_LINE),
}
BLANKS = {
    "Black": (unity_shader("float4(0, 0, 0, 1)"), "returns (0, 0, 0, 1), which is black"),
    "Clear": (
        unity_shader("float4(1, 1, 1, 0)", state="Blend SrcAlpha OneMinusSrcAlpha"),
        "returns (1, 1, 1, 0), which blends to nothing",
    ),
    "Clipped": (unity_shader("1").replace("return 1", "clip(-1); return 1"), "discards"),
    "Masked": (unity_shader("1", state="ColorMask 0"), "write no colour"),
    "Moved": (unity_shader("1").replace("ClipPos(at)", "ClipPos(at + 99)"), "no triangle"),
    "NotANumber": (unity_shader("sqrt(-1 - i.uv.x)"), "returns NaN"),
    "Scripted": (unity_shader("_Wind", declarations="float4 _Wind;"), "is black; '_Wind' is not"),
    "Stencilled": (unity_shader("1", state="Stencil { Ref 1 Comp Equal }"), "the stencil test"),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The project's own folder has "light" in its name too."""
    root = tmp_path_factory.mktemp("page")
    for name, text in (SHADERS | {name: each[0] for name, each in BLANKS.items()}).items():
        write(root / f"daylight/{name}.shader", text)
    misspelt = ogre_material("Lost", "1 0 0").replace("material", "materal")
    write(root / "daylight/faults/Two.material", ogre_material("Kept", "0 1 0") + misspelt)
    assert cli.run(["gallery", str(root / "daylight"), "-o", str(root / "out")]) == 1
    return root / "out"


@pytest.fixture
def page(browser, folder):
    page = browser.new_page(viewport={"width": 1280, "height": 1100})
    page.goto((folder / "index.html").as_uri())
    yield page
    page.close()


def files_shown(page):
    return page.locator(".card:visible .caption .quiet").all_text_contents()


def card(page, text):
    return page.locator(".card", has_text=text)


def test_a_card_opens_with_a_picture_that_was_drawn_large(page):
    card(page, "Flat.shader").click()
    page.wait_for_function("document.querySelector('dialog img').complete")
    picture = page.locator("dialog img")
    assert picture.evaluate("image => image.naturalWidth") == 768
    assert picture.bounding_box()["width"] == 768
    page.mouse.click(5, 500)
    assert not page.is_visible("dialog")


def test_a_search_matches_only_what_the_cards_show(page):
    page.fill("#search", "light")
    assert files_shown(page) == ["props/Lightning.shader"]


def test_composed_hangul_finds_a_decomposed_name(page):
    page.fill("#search", WATER)
    assert [unicodedata.normalize("NFC", x) for x in files_shown(page)] == [f"props/{WATER}.shader"]


def test_the_filter_holds_after_back(page, folder):
    page.fill("#search", "two")
    page.click("label.error")
    page.goto(write(folder / "other.html", "<p>Elsewhere").as_uri())
    # Go back after a delay, so that evaluate() returns before the page unloads.
    page.evaluate("setTimeout(() => history.back(), 100)")
    page.wait_for_selector(".card[hidden]", state="attached")
    assert (page.input_value("#search"), files_shown(page)) == ("two", ["faults/Two.material"])


def test_a_fault_is_marked_in_its_line_even_where_that_wraps(page):
    page.set_viewport_size({"width": 480, "height": 800})
    assert "Long.shader:13" in card(page, "faults/Long").inner_text()
    card(page, "faults/Long").click()
    mark, line = page.locator("dialog mark"), page.locator("dialog .excerpt").bounding_box()
    assert mark.inner_text() == "_Nothing"
    # It is on a later row. In Firefox a mark is a little taller than a row.
    assert mark.bounding_box()["y"] >= line["y"] + 0.9 * mark.bounding_box()["height"]


@pytest.mark.parametrize("name", BLANKS)
def test_a_blank_card_says_why(page, name):
    assert BLANKS[name][1] in card(page, f"{name}.shader").locator(".why").inner_text()


def test_a_misspelt_keyword_gets_a_card(page, folder):
    assert "'materal' is not a kind of block" in card(page, "Lost").inner_text()
    rows = json.loads((folder / "report.json").read_text())["materials"]
    statuses = {each["name"]: each["status"] for each in rows}
    assert (statuses["Kept"], statuses["Lost"]) == ("ok", "error")


@pytest.mark.parametrize("width", [480, 960, 1920])
def test_the_page_fits_its_window(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    card(page, "faults/Long").click()
    for element in ("html", "dialog"):
        assert page.locator(element).evaluate("each => each.scrollWidth <= each.clientWidth")
