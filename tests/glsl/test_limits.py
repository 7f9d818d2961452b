"""GLSL has the limits of HLSL."""

import pytest

from tests.support.glsl import errors, with_main

CHAIN = "".join(f"void f{n + 1}() {{ f{n}(); }}" for n in range(400))
NESTED = "".join(f"struct S{n + 1} {{ S{n} a; }};" for n in range(100))
WIDE = "".join(f"struct S{n + 1} {{ S{n} a, b, c, d; }};" for n in range(30))
CASES = {
    "brackets": with_main(f"float x = {'(' * 5000}1.0{')' * 5000};"),
    "blocks": with_main("{" * 5000 + "}" * 5000),
    "signs": with_main(f"float x = {'- ' * 5000}1.0;"),
    "sum": with_main(f"float x = {'1.0 + ' * 5000}1.0;"),
    "logic": with_main(f"bool x = {'true ^^ ' * 5000}true;"),
    "swizzles": with_main(f"vec2 x; x{'.xy' * 5000};"),
    "struct in struct": f"{'struct { ' * 5000}float x;{' } y;' * 5000}",
    "struct of struct": f"struct S0 {{ float x; }};{NESTED}",
    "struct size": f"struct S0 {{ float x; }};{WIDE}",
    "array": "uniform float a[1000000000];",
    "implied array": with_main("a[999999999] = 1.0;", "float a[];"),
    "varyings": with_main("gl_FragColor = a[0];", "varying vec4 a[1000];"),
    "overloads": "".join(f"void f(float a[{n + 1}]) {{}}" for n in range(1000)),
    "errors": with_main("x;" * 5000),
    "calls": with_main("f400();", f"void f0() {{}}{CHAIN}"),
}


@pytest.mark.parametrize("name", CASES)
def test_input_past_a_limit_is_refused(name):
    assert errors(CASES[name], version="120")[-1].code == "limit-exceeded"


@pytest.mark.parametrize("wrap", [str, with_main], ids=["globals", "locals"])
def test_the_first_errors_are_reported_with_the_limit(wrap):
    text = wrap("".join(f"float a{n} = missing;" for n in range(150)))
    codes = [each.code for each in errors(text, version="120")]
    assert codes == ["undefined-name"] * 100 + ["limit-exceeded"]
