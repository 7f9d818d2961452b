"""One mistake gives one error, at its place, and parsing goes on after it."""

import pytest

from tests.support.parsing import places, syntax_errors

PROGRAM = """\
struct V {
    float4 position : POSITION;
    float2 uv : TEXCOORD0;
};
float shade(V v, float limit) {
    float sum = 0;
    for (int i = 0; i < 4; i++) {
        if (sum > limit) {
            sum = max(sum, v.uv.x);
        } else {
            sum += 1;
        }
        sum *= 2;
    }
    return sum;
}
float last() {
    return 1;
}
"""


@pytest.mark.parametrize(
    ("right", "wrong", "line", "message"),
    [
        ("POSITION;", "POSITION", 2, "expected ';' after 'POSITION'"),
        ("};", "}", 4, "expected ';' after '}'"),
        ("V v,", "V v", 5, "expected ',' or ')', found 'float'"),
        ("float shade", "shade", 5, "there is no macro or type 'shade'"),
        ("sum = 0;", "sum = 0", 6, "expected ';' after '0'"),
        ("sum = 0;", "in = 0;", 6, "expected a name, found 'in'"),
        ("sum = 0;", "sum = 0.5.5;", 6, "expected ';', found '.5'"),
        ("i = 0;", "i = ;", 7, "expected a value, found ';'"),
        ("i < 4;", "i < 4,", 7, "expected ';', found ')'"),
        ("> limit)", "> limit", 8, "expected ')', found '{'"),
        ("v.uv.x);", "v.uv.x;", 9, "expected ',' or ')', found ';'"),
        ("v.uv.x);", "v.uv.x));", 9, "expected ';', found ')'"),
        ("        }\n        sum *=", "        sum *=", 10, "this '{' is never closed"),
        ("i++) {", "i++)", 14, "this '}' has no '{' before it"),
        ("    return 1;\n}", "    return 1;", 17, "this '{' is never closed"),
        ("sum *= 2;", "sum *= 2\N{FULLWIDTH SEMICOLON}", 13, "fullwidth semicolon"),
        ("sum *= 2;", "sum *= \N{EN DASH}2;", 13, "en dash"),
        ("sum *= 2;", "sum\N{REPLACEMENT CHARACTER}*= 2;", 13, "not valid UTF-8"),
        ("sum *= 2;", "TRANSFER_SHADOW(v)", 13, "there is no macro or type 'TRANSFER_SHADOW'"),
        ("float2 uv : TEXCOORD0;", "FOG_COORDS(1)", 3, "there is no macro or type 'FOG_COORDS'"),
        ("float2 uv : TEXCOORD0;", "INTERNAL_DATA", 3, "no macro or type 'INTERNAL_DATA'"),
    ],
)
def test_a_mistake_is_one_error(right, wrong, line, message):
    (found,) = syntax_errors(PROGRAM.replace(right, wrong, 1))
    assert found.span.line == line
    assert message in found.message


def test_each_of_several_mistakes_is_reported():
    text = (
        PROGRAM.replace("POSITION;", "POSITION")
        .replace("+= 1", "+=")
        .replace("return 1", "return *")
    )
    assert [line for _, line, _ in places(syntax_errors(text))] == [2, 11, 18]


def test_a_misspelt_macro_gets_a_suggestion():
    (found,) = syntax_errors("#define FOG_COORDS(n)\nstruct V { FOG_CORDS(1) };")
    assert found.notes == ("did you mean 'FOG_COORDS'?",)


def test_an_error_in_an_include_names_that_file():
    (found,) = syntax_errors('\n\n#include "a.h"', {"a.h": "\nfloat = 1;"})
    assert found.span.location == "a.h:2:7"


def test_the_errors_of_a_hopeless_file_are_few():
    assert len(syntax_errors("+ ;\nint a;\n" * 1000)) == 20
