"""Generated programs, given their uniforms directly. The engines' tests cover their own use."""

import numpy as np
import pytest

from shaderun import assets, cpu, fixed_function, pipeline
from shaderun.fixed_function import (
    Combiner,
    Coordinates,
    Description,
    Lighting,
    Operand,
    Operation,
    Source,
    TextureStage,
)
from shaderun.pipeline import Compare

TEXEL = np.array((0.8, 0.4, 0.2, 0.6))
BASE = np.array((0.25, 0.5, 0.75, 0.4))
CONSTANT = np.array((0.1, 0.2, 0.3, 0.5))
PLAIN = assets.Texture((TEXEL.astype(np.float32).reshape(1, 1, 1, 4),))
TRIANGLE = pipeline.Geometry(
    {
        "POSITION0": np.array([(-1, -1, 0.5), (-1, 3, 0.5), (3, -1, 0.5)], np.float32),
        "NORMAL0": np.array([(0, 0, 1)] * 3, np.float32),
    },
    np.arange(3, dtype=np.uint32),
)


def color(description, texture=PLAIN, compare=Compare.ALWAYS, **uniforms):
    """The one pixel of a picture, which is at (0, 0, 0.5) in every space."""
    values = {"baseColor": BASE, "stageConstant": [[CONSTANT]], **uniforms}

    def shading(program):
        def value_of(uniform):
            return values.get(uniform.name, np.eye(4) if uniform.shape[-2:] == (4, 4) else None)

        sampler = pipeline.Sampler(pipeline.Filter.POINT, pipeline.Filter.POINT)
        bindings = (pipeline.Binding(texture, sampler),) * len(program.textures)
        return pipeline.Shading(program, pipeline.pack_uniforms(program, value_of), bindings)

    fragment = fixed_function.with_alpha_test(fixed_function.fragment_program(description), compare)
    draw = pipeline.Draw(
        TRIANGLE, shading(fixed_function.vertex_program(description)), shading(fragment)
    )
    target = pipeline.RenderTarget(1, 1, pipeline.Format.RGBA32F)
    frame = pipeline.Frame(
        (pipeline.Pass(target, (draw,), pipeline.Clear()),), target, opaque=False
    )
    return cpu.render(frame, 1)[0, 0]


@pytest.mark.parametrize(
    ("operation", "expected"),
    [
        (Operation.INTERPOLATE, TEXEL * 0.5 + (1 - BASE) * 0.5),
        (Operation.MULTIPLY_ADD, TEXEL * (1 - BASE) + 0.5),
        (Operation.MULTIPLY_ADD_SIGNED, TEXEL * (1 - BASE)),
        (Operation.MULTIPLY_SUBTRACT, TEXEL * (1 - BASE) - 0.5),
    ],
)
def test_operations_of_three_operands(operation, expected):
    operands = (
        Operand(Source.TEXEL),
        Operand(Source.PRIMARY, inverted=True),
        Operand(Source.CONSTANT, alpha=True),
    )
    combiner = Combiner(operation, operands)
    found = color(Description((TextureStage(combiner, combiner),)))
    np.testing.assert_allclose(found, expected.clip(0, 1), atol=1e-6)


def test_each_stage_is_clamped_before_the_next():
    doubled = TextureStage(color=Combiner(scale=4))
    expected = (4 * TEXEL * BASE * (2, 1, 1, 1)).clip(0, 1) * TEXEL
    found = color(Description((doubled, TextureStage())), baseColor=BASE * (2, 1, 1, 1))
    np.testing.assert_allclose(found[:3], expected[:3], atol=1e-6)


@pytest.mark.parametrize(
    ("specular", "expected"),
    [(False, 0.25 * 0.8), (True, 0.25 * 0.8 + 0.5)],
)
def test_where_the_highlight_is_added(specular, expected):
    description = Description((TextureStage(),), Lighting(1, specular=specular), through_world=True)
    material = {"materialDiffuse": (0.25, 0, 0, 1), "materialSpecular": 0.5, "materialShininess": 8}
    light = {"lightPosition": (0, 0, 1), "lightDiffuse": 1, "lightSpecular": 1}
    found = color(description, eyePosition=(0, 0, 1e5), **material, **light)
    assert found[0] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("coordinates", "column"),
    [(Coordinates.UV, 0), (Coordinates.VIEW_NORMAL, 2), (Coordinates.WORLD_REFLECTION, 2)],
)
def test_generated_coordinates(coordinates, column):
    ramp = assets.Texture(
        (np.linspace(0, 0.75, 4, dtype=np.float32).repeat(4).reshape(1, 1, 4, 4),)
    )
    stage = TextureStage(coordinates=coordinates)
    matrix = [(0, 0, 0.5, 0.1), (0, 0, 0, 0), (0, 0, 0, 0), (0, 0, 0, 1)]
    uniforms = {"baseColor": (1, 1, 1, 1), "textureMatrix": matrix, "eyePosition": (0, 0, 1e5)}
    found = color(Description((stage,)), ramp, **uniforms)
    assert found[0] == column / 4


@pytest.mark.parametrize(
    ("compare", "passes"),
    {
        Compare.NEVER: "",
        Compare.LESS: "<",
        Compare.LESS_EQUAL: "<=",
        Compare.EQUAL: "=",
        Compare.NOT_EQUAL: "<>",
        Compare.GREATER_EQUAL: "=>",
        Compare.GREATER: ">",
        Compare.ALWAYS: "<=>",
    }.items(),
)
def test_the_alpha_test_compares_eight_bit_levels(compare, passes):
    references = {"<": 0.5, "=": 0.401, ">": 0.3}
    name = fixed_function.ALPHA_REFERENCE.name
    kept = [
        s
        for s, value in references.items()
        if color(Description(), PLAIN, compare, **{name: value}).any()
    ]
    assert "".join(kept) == passes
