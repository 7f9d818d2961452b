"""Each node against a value worked out from its page of Shader Graph's manual.

The cases of the table are in one graph, in which each has a column of pixels that says whether it
is right. Nodes that need another camera, stage or target have tests of their own below it.
"""

import colorsys
import math

import numpy as np
import pytest

import shaderun
from shaderun.assets import Texture
from shaderun.unity.graph.nodes import NODES
from tests.support import unity_scenes, urp_scenes
from tests.support.graphs import Graph, Slot, centre, kind_of, picked_image
from tests.support.unity_scenes import assert_color, unit

WIDTH = 301
AMBIENT, REFLECTED, WALL = (0.2, 0.4, 0.6), (1, 0, 1), (0.2, 0.6, 0)

A, B, C = np.array([0.2, 0.7, 0.4]), np.array([0.9, 0.3, 0.6]), np.array([0.1, 0.5, 0.8])
UV, MIDDLE = np.array([0.8, 0.6]), (0.5, 0.5)
OFF = UV - MIDDLE
RED, WHITE = (1, 0, 0, 0), (1, 1, 1, 1)
MAP, SAMPLER = Slot("Texture2DInput", fields={"m_DefaultType": 5}), Slot("SamplerState", {})
MATRIX = Slot("Matrix2", {"e00": 1, "e01": 2, "e10": 3, "e11": 5})
RAMP = Slot(
    "GradientInput",
    {"key0": {"r": 1, "a": 1}, "key1": {"r": 0, "b": 1}, "ctime1": 65535, "atime1": 65535}
    | {"m_NumColorKeys": 2, "m_NumAlphaKeys": 2},
)


def texture(kind, *sizes):
    """Red counts the texels of each level from the bottom left, and green is the level."""
    levels = [np.zeros((*size, 4), np.float32) for size in sizes]
    for number, level in enumerate(levels):
        level[..., 0], level[..., 1] = np.arange(level.size / 4).reshape(level.shape[:3]), number
    return Texture(tuple(each[:, ::-1].copy() for each in levels), kind)


TEXTURES = {
    "Texture2D": texture("2d", (1, 4, 4), (1, 2, 2), (1, 1, 1)),
    "Texture2DArray": texture("2d_array", (3, 1, 1)),
    "Texture3D": texture("3d", (2, 2, 2)),
    "Cubemap": texture("cube", (6, 1, 1)),
}
TEXEL_9 = (0.375, 0.625)


# An input may be a function, which adds what is connected to it to the graph.


def wired(vector):
    """It comes from another node, and so gives a dynamic slot its size."""
    return lambda graph: graph.vector(*vector)


def image(kind):
    return lambda graph: Slot(f"{kind}Input", graph.property(kind, f"_{kind}", {}))


def stack(graph):
    return Slot("VirtualTextureInput", graph.virtual_texture(("_Layer0", 0), ("_Layer1", 2)))


def pixel(graph):
    """The UV in pixels, which changes by one from each to the next."""
    return graph.node("Multiply", [graph.node("UV", (), "Vector2"), graph.vector(WIDTH)])


def pixel_as(kind):
    return lambda graph: Slot(kind, pixel(graph))


NAN, INFINITY = 0x7FC00000, 0xFF800000


def case(kind, inputs, expected, out=None, **fields):
    return (
        kind,
        inputs if isinstance(inputs, dict) else dict(enumerate(inputs)),
        expected,
        out,
        fields,
    )


def from_bits(bits):
    return lambda graph: graph.custom(f"Bits{bits:x}", f"Out = asfloat({bits}u);", [], "Vector1")


def turned(offset, angle):
    sine, cosine = math.sin(angle), math.cos(angle)
    return offset @ np.array([[cosine, -sine], [sine, cosine]])


def tchou(x, y):
    y = (y ^ 1103515245) & 0xFFFFFFFF
    x = (x + y) * y & 0xFFFFFFFF
    x = (x ^ x >> 5) * 0x27D4EB2D & 0xFFFFFFFF
    return (x >> 8) / 0xFFFFFF, ((y ^ x << 3 & 0xFFFFFFFF) >> 8) / 0xFFFFFF


def over_corners(position, value, ease):
    (x, y), inside = map(math.floor, position), np.array(position) % 1
    weights = [(1 - each, each) for each in ease(inside)]
    corners = [(i, j) for i in (0, 1) for j in (0, 1)]
    return sum(
        weights[0][i] * weights[1][j] * value(x + i, y + j, inside - (i, j)) for i, j in corners
    )


def simple_noise(position):
    def octave(size):
        return over_corners(
            position / size, lambda x, y, _: tchou(x, y)[0], lambda t: 3 * t**2 - 2 * t**3
        )

    return octave(1) / 8 + octave(2) / 4 + octave(4) / 2


def modular_hash(x, y):
    x = (34 * x + 1) * x % 289 + y
    return (34 * x + 1) * x % 289 / 41 % 1 * 2 - 1


def gradient_noise(position, cell_hash):
    def slope(x, y, offset):
        value = cell_hash(x, y)
        return unit([value - math.floor(value + 0.5), abs(value) - 0.5]) @ offset

    return 0.5 + over_corners(position, slope, lambda t: 6 * t**5 - 15 * t**4 + 10 * t**3)


def voronoi(position, angle):
    x, y = map(math.floor, position)
    found = []
    for cell in ((x + i, y + j) for i in (-1, 0, 1) for j in (-1, 0, 1)):
        first, second = tchou(*cell)
        site = np.array([math.sin(second * angle), math.cos(first * angle)]) / 2 + 0.5
        found.append((math.dist(cell + site, position), site[0]))
    return min(found)


def shifted_hue(color, turns):
    hue, saturation, value = colorsys.rgb_to_hsv(*color)
    return colorsys.hsv_to_rgb((hue + turns) % 1, saturation, value)


def balanced(color, temperature, tint):
    x = 0.31271 - temperature * 10 / 6 * 0.05
    y = 2.87 * x - 3 * x * x - 0.27509507 + tint * 10 / 6 * 0.05
    cat02 = [(0.7328, 0.4296, -0.1624), (-0.7036, 1.6975, 0.0061), (0.003, 0.0136, 0.9834)]
    cones = [
        (0.390405, 0.549941, 0.008926),
        (0.070842, 0.963172, 0.001358),
        (0.023108, 0.128021, 0.936245),
    ]
    gain = (0.949237, 1.03542, 1.08728) / np.dot(cat02, (x / y, 1, (1 - x - y) / y))
    return np.linalg.solve(cones, gain * np.dot(cones, color))


def reflectance(index, cosine):
    """Of a dielectric, for unpolarized light, by Cook and Torrance's formula."""
    g = math.sqrt(index**2 + cosine**2 - 1)
    ratio = ((g + cosine) * cosine - 1) / ((g - cosine) * cosine + 1)
    return ((g - cosine) / (g + cosine)) ** 2 * (1 + ratio**2) / 2


SCREEN_OR_MULTIPLY = 1 - 2 * (1 - A) * (1 - B), 2 * A * B
BLENDS = [
    *(1 - (1 - B) / A, np.minimum(A, B), abs(B - A), A / (1 - B), A / B, A + B - 2 * A * B),
    *(
        np.where(B > 0.5, *SCREEN_OR_MULTIPLY),
        (B + 1e-6 >= 1 - A) * 1.0,
        np.maximum(A, B),
        A + B - 1,
        A + B,
    ),
    np.where(B < 0.5, np.maximum(A + 2 * B - 1, 0), np.minimum(A + 2 * (B - 0.5), 1)),
    *(B + 2 * A - 1, A * B, 1 - abs(1 - B - A), np.where(A > 0.5, *SCREEN_OR_MULTIPLY)),
    np.where(B >= 0.5, np.maximum(2 * (A - 0.5), B), np.minimum(2 * A, B)),
    1 - (1 - A) * (1 - B),
    np.where(B >= 0.5, A**0.5 * (2 * B - 1) + 2 * A * (1 - B), 2 * A * B + A * A * (1 - 2 * B)),
    *(A - B, np.where(A >= 0.5, B / (2 * (1 - A)), 1 - (1 - B) / (2 * A)), B),
]
HARD_MIX = 7
OF_ONE = {
    "Absolute": abs,
    "Ceiling": np.ceil,
    "Floor": np.floor,
    "Round": np.round,
    "Sign": np.sign,
    "Truncate": np.trunc,
    "Fraction": lambda x: x % 1,
    "Saturate": lambda x: x.clip(0, 1),
    "Sine": np.sin,
    "Cosine": np.cos,
    "Tangent": np.tan,
    "Arctangent": np.arctan,
    "HyperbolicSine": np.sinh,
    "HyperbolicCosine": np.cosh,
    "HyperbolicTangent": np.tanh,
    "DegreesToRadians": np.radians,
    "RadiansToDegrees": np.degrees,
    "Exponential": np.exp,
    "Length": np.linalg.norm,
    "Normalize": unit,
    "Negate": np.negative,
    "Reciprocal": np.reciprocal,
    "OneMinus": lambda x: 1 - x,
    "Preview": np.copy,
    "Redirect": np.copy,
    "SawtoothWave": lambda x: 2 * (x - np.floor(0.5 + x)),
    "SquareWave": lambda x: 1 - 2 * np.round(x % 1),
    "TriangleWave": lambda x: 2 * abs(2 * (x - np.floor(0.5 + x))) - 1,
}
OF_A_FRACTION = {"Arcsine": np.arcsin, "Arccosine": np.arccos, "SquareRoot": np.sqrt, "Log": np.log}
OF_TWO = {
    "Add": np.add,
    "Subtract": np.subtract,
    "Multiply": np.multiply,
    "Divide": np.divide,
    "Modulo": np.fmod,
    "Power": np.power,
    "Maximum": np.maximum,
    "Minimum": np.minimum,
    "Arctangent2": np.arctan2,
    "CrossProduct": np.cross,
    "DotProduct": np.dot,
    "Distance": math.dist,
    "Step": lambda a, b: (b >= a) * 1.0,
    "Reflection": lambda a, b: a - 2 * (a @ b) * b,
    "Projection": lambda a, b: b * (a @ b) / (b @ b),
    "Rejection": lambda a, b: a - b * (a @ b) / (b @ b),
    "NormalBlend": lambda a, b: unit([*(a + b)[:2], a[2] * b[2]]),
}
SIGNED = np.array([-1.3, 0.4, 2.6])
ROWS = [(1, 2, 3, 4), (5, 6, 7, 8), (9, 10, 11, 12), (13, 14, 15, 17)]
ROW_FIELDS = {f"m_Row{at}": dict(zip("xyzw", row, strict=True)) for at, row in enumerate(ROWS)}
MIXER = {"outRed": {"y": 1}, "outGreen": {"z": 2}, "outBlue": {"x": -1}}
ONE_KEY = {
    "m_SerializableColorKeys": [{"x": 1, "y": 0.5}],
    "m_SerializableAlphaKeys": [{"x": 0.25}],
}
OBJECT_TO_VIEW = {"m_Conversion": {"from": 0, "to": 1}, "m_SGVersion": 2}
FROM_SCREEN = {"m_Conversion": {"from": 5, "to": 2}, "m_SGVersion": 2}
TO_SCREEN = {"m_Conversion": {"from": 2, "to": 5}, "m_SGVersion": 2}
SWITCH = {"m_cases": [{"threshold": 1}, {"comparisonType": 4, "threshold": 1.5}]}
CENTRE = (0.5, 0.5, 0, 0)

# The quad is a unit wide at the origin, and an orthographic camera looks at it from z = -2. Its
# planes are at the distances 1 and 11, and there is a wall at z = 1.
CASES = [
    *(case(kind, [SIGNED], function(SIGNED)) for kind, function in OF_ONE.items()),
    *(case(kind, [A], function(A)) for kind, function in OF_A_FRACTION.items()),
    *(case(kind, [A, B], function(A, B)) for kind, function in OF_TWO.items()),
    *(
        case("Blend", {0: A, 1: B, 3: 0.25}, A + (each - A) / 4, 2, m_BlendMode=mode)
        for mode, each in enumerate(BLENDS)
        if mode != HARD_MIX
    ),
    case("Blend", {0: A, 1: C, 3: 1}, (0, 1, 1), 2, m_BlendMode=HARD_MIX),
    case("ChannelMask", [wired(A)], (0.2, 0, 0.4), m_ChannelMask=5),
    case("ChannelMixer", [A], (0.7, 0.8, -0.2), m_ChannelMixer=MIXER),
    case("ColorMask", {0: A, 1: B, 2: 0.5, 4: 2}, 1 - (math.dist(A, B) - 0.5) / 2, 3),
    case("ColorspaceConversion", [B], colorsys.rgb_to_hsv(*B), m_Conversion={"to": 2}),
    case("ColorspaceConversion", [A], unity_scenes.to_linear(A), m_Conversion={"to": 1}),
    case("ColorspaceConversion", [A], colorsys.hsv_to_rgb(*A), m_Conversion={"from": 2}),
    case("Contrast", [A, 2], (A - 0.5**2.2) * 2 + 0.5**2.2),
    case("Dither", [1, (0.0, 0.0, 0, 0)], 16 / 17),
    case("FadeTransition", {1: 0.6, 2: 0.4, 3: 2}, 0.4, 0),
    case("Hue", [A, 100], shifted_hue(A, 100 / 360)),
    case("Hue", [C, -0.7], shifted_hue(C, -0.7), m_HueMode=1),
    case("InvertColors", [wired(A)], (0.8, 0.7, 0.4), m_RedChannel=True),
    case("NormalBlend", [(0, 0, 1), unit(B)], unit(B), m_BlendMode=1),
    case("NormalBlend", [(1, 0, 0), (-1, 0, 0)], (0, 0, 0)),
    case("NormalFromHeight", {0: pixel_as("Vector1"), 2: 0.75 / WIDTH}, (-0.6, 0, 0.8), 1),
    case(
        "NormalFromTexture",
        [image("Texture2D"), TEXEL_9, SAMPLER, 2.5 ** (1 / 3), 1],
        unit([-1, -4, 1]),
    ),
    case("NormalReconstructZ", [(0.6, 0)], (0.6, 0, 0.8), 2),
    case("NormalStrength", [A, 0.5], (0.1, 0.35, 0.7)),
    case("NormalUnpack", [(1, 0.5, 0, 0.8)], (0.6, 0, 0.8)),
    case(
        "ReplaceColor",
        {0: A, 1: B, 2: C, 3: 0.5, 5: 2},
        C + (A - C) * (math.dist(A, B) - 0.5) / 2,
        4,
    ),
    case("Saturation", [A, 0], (A @ (0.2126729, 0.7151522, 0.072175),) * 3),
    case("WhiteBalance", [A, 0.6, -0.3], balanced(A, 0.6, -0.3)),
    case("AppendVector", [wired(UV), wired(A)], (0.8, 0.6, 0.2, 0.7)),
    case("AppendVector", [wired([5]), wired(UV)], (5, 0.8, 0.6)),
    case("Combine", [1, 2, 3, 4], (1, 2, 3, 4)),
    case("Flip", [wired(A)], (0.2, -0.7, 0.4), m_GreenChannel=True),
    case("Split", [wired(A)], 0.7, 2),
    case("Split", [wired(A)], 0, 4),
    case("Swizzle", [wired(A)], (0.4, 0.2), convertedMask="zx", m_SGVersion=1),
    case("Swizzle", [wired(A)], (0.7, 0.7, 0.4), m_RedChannel=1),
    case("Boolean", [], 1, m_Value=True),
    case("Color", [], (0.5, 0.25, 0, 1), m_Color={"color": {"r": 0.5, "g": 0.25, "a": 1}}),
    case("Constant", [], (1 + 5**0.5) / 2, m_constant=2),
    case("Integer", [], 7, m_Value=7),
    case("Slider", [], 0.3, m_Value={"x": 0.3, "y": 0, "z": 1}),
    case("Time", [], math.sin(2), 1),
    *(case(f"Vector{n}", dict(enumerate(ROWS[0][:n], 1)), ROWS[0][:n], 0) for n in (1, 2, 3, 4)),
    case("BitangentVector", [], (0, 1, 0)),
    case("NormalVector", [], (0, 0, 1), m_Space=1),
    case("TangentVector", [], (1, 0, 0), m_Space=0),
    case("Position", [], (0, 0, 0), m_Space=3),
    case("VertexColor", [], WHITE),
    case("ViewDirection", [], (0, 0, -1)),
    case("ViewVector", [], (0, 0, -2)),
    case("InstanceID", [], 0),
    case("EyeIndex", [], 0),
    case("IsFrontFace", [], 1),
    case(
        "Blackbody",
        [2000],
        (1, (100.04 * math.log(2000) - 623.6) / 255, (194.18 * math.log(2000) - 1448.6) / 255),
    ),
    case("SampleGradient", [RAMP, 0.25], (0.75, 0, 0.25, 0.75)),
    case("DielectricSpecular", [], 0.04, m_Material={"type": 5, "indexOfRefraction": 1.5}),
    case("MetalReflectance", [], (1, 0.766, 0.336), m_Material=3),
    *(case("Ambient", [], AMBIENT, output) for output in range(3)),
    case("BakedGI", [(0, 1, 0)], AMBIENT),
    case("ReflectionProbe", [(0, 0, -1), (0, 0, -1), 0], REFLECTED),
    *(case("SceneDepth", [CENTRE], x, m_DepthSamplingMode=at) for at, x in ((1, 0.8), (2, 3))),
    case("FetchSceneDepth", {0: Slot("ClipPosition")}, 3, m_DepthSamplingMode=2),
    case("SceneDepthDifference", {1: CENTRE, 2: (0, 0, -0.5)}, 0.15, 0, m_DepthSamplingMode=1),
    case("Camera", [], (0, 0, 1), 1),
    case("Camera", [], 11, 4),
    case("Fog", {2: A}, 0, 1),
    case("MainLightDirection", [], (0, -0.6, 0.8)),
    case("Object", [], (1, 1, 1), 1),
    case("SampleTexture2D", {1: image("Texture2D"), 2: TEXEL_9, 3: SAMPLER}, (9, 0, 0, 0), 0),
    case(
        "SampleTexture2DLOD",
        {1: image("Texture2D"), 2: (0.75,) * 2, 3: SAMPLER, 4: 1},
        (3, 1, 0, 0),
        0,
    ),
    case(
        "SampleTexture2DArray",
        {1: image("Texture2DArray"), 2: UV, 3: SAMPLER, 8: 2},
        (2, 0, 0, 0),
        0,
    ),
    case(
        "SampleTexture3D",
        {1: image("Texture3D"), 2: (0.75, 0.25, 0.75), 3: SAMPLER},
        (5, 0, 0, 0),
        0,
    ),
    case(
        "SampleRawCubemap", {1: image("Cubemap"), 2: (0, -1, 0), 3: SAMPLER, 4: 0}, (3, 0, 0, 0), 0
    ),
    case(
        "SampleCubemap",
        {1: image("Cubemap"), 2: (0, 0, -1), 3: unit([0, 1, -1]), 4: 0, 5: SAMPLER},
        (2, 0, 0, 0),
        0,
    ),
    case("SampleVirtualTexture", [TEXEL_9, stack], (9, 0, 0, 0), 11),
    case("SampleVirtualTexture", [UV, stack, 2], (-1, 3, -1, 0), 12, m_LodCalculation=1),
    case(
        "CalculateLevelOfDetailTexture2D",
        {1: image("Texture2D"), 2: pixel_as("Vector2"), 3: SAMPLER},
        2,
        0,
        m_Clamp=False,
    ),
    case(
        "GatherTexture2D",
        {1: image("Texture2D"), 2: MIDDLE, 3: SAMPLER, 4: (0, 0)},
        (9, 10, 6, 5),
        0,
    ),
    case("Texture2DProperties", {1: image("Texture2D")}, 0.25, 3),
    case("SplitTextureTransform", [MAP], (1, 1)),
    case("Triplanar", {1: MAP, 2: SAMPLER, 3: A, 4: B, 5: 1, 6: 2}, RED, 0),
    case("DDX", [pixel], (1, 0)),
    case("DDXY", [pixel], (1, 1)),
    case("Exponential", [A], 2**A, m_ExponentialBase=1),
    case("Log", [A], np.log10(A), m_LogBase=2),
    case("ReciprocalSquareRoot", [A], A**-0.5),
    case("Posterize", [A, 4], (0, 0.5, 0.25)),
    case("Lerp", [A, B, C], A + (B - A) * C),
    case("InverseLerp", [A, B, C], (C - A) / (B - A)),
    case("Smoothstep", [0, 1, A], 3 * A**2 - 2 * A**3),
    case("Clamp", [A, 0.3, 0.5], (0.3, 0.5, 0.4)),
    case("RandomRange", [(0, 0), 3, 4], 3),
    case("Remap", [A, (0, 2), (10, 30)], 10 + 10 * A),
    case("MatrixDeterminant", [MATRIX], -1),
    case("MatrixSplit", [Slot("DynamicMatrix", MATRIX.value)], (2, 5), 2, m_Axis=1),
    case("Fresnel", [A, B, 2], (1 - unit(A) @ unit(B)) ** 2),
    case("Refract", [(0.6, -0.8, 0), (0, 1, 0), 1, 1.5], (0.4, -(0.84**0.5), 0)),
    case("Refract", [(0.8, -0.6, 0), (0, 1, 0), 1, 1.5], 0.96 * (1 - 0.4**5), 5),
    case("Refract", [(0.6, -0.8, 0), (0, 1, 0), 1.5, 1], reflectance(1 / 1.5, 0.8), 5),
    case("RotateAboutAxis", [A, (0, 0, 2), 90], (-0.7, 0.2, 0.4), m_Unit=1),
    case("SphereMask", [A, B, 0.5, 0.2], 1 - (math.dist(A, B) - 0.5) / 0.8),
    case("Transform", [A], (0.2, 0.7, -2.4), **OBJECT_TO_VIEW),
    case("Transform", [A], unit(A * (1, 1, -1)), m_ConversionType=1, **OBJECT_TO_VIEW),
    case("Transform", [(0.25, 0.1, 1)], (0.75, 0.6, 0.8), **TO_SCREEN),
    case("Transform", [(0.75, 0.6, 0.8)], (0.25, 0.1, 1), **FROM_SCREEN),
    case("NoiseSineWave", [0.7, (0.25, 0.25)], math.sin(0.7) + 0.25),
    case("Checkerboard", [(0.6, 0.6), A, B, (1, 1)], B),
    case("Checkerboard", [(0.6, 0.1), A, B, (1, 1)], A),
    case("Noise", [UV, 17], simple_noise(UV * 17), m_SGVersion=1),
    case("GradientNoise", [UV, 7], gradient_noise(UV * 7, modular_hash)),
    case(
        "GradientNoise",
        [UV, -7],
        gradient_noise(UV * -7, lambda x, y: tchou(x, y)[0]),
        m_SGVersion=1,
    ),
    *(case("Voronoi", [UV, 2, 7], voronoi(UV * 7, 2)[x], 3 + x, m_SGVersion=1) for x in (0, 1)),
    *(case("Ellipse", {0: UV, 2: x, 3: 0.5}, x > 0.66, 4) for x in (0.64, 0.67)),
    *(case("Polygon", [(0.5, y), 3, 1, 1], y > 0.25) for y in (0.24, 0.26)),
    *(case("Rectangle", [UV, x, 0.5], x > 0.6) for x in (0.59, 0.61)),
    *(case("RoundedRectangle", [(0.9, 0.9), 1, 1, x], x < 0.34) for x in (0.33, 0.35)),
    *(case("RoundedPolygon", [(0.5, y), 1, 1, 4, 0.1], y < 0.853) for y in (0.84, 0.86)),
    case("Flipbook", [UV, 4, 2, 5], (1.8 / 4, 0.6 / 2)),
    case("PolarCoordinates", [UV, MIDDLE, 3, 2], (6 * math.hypot(*OFF), math.atan2(*OFF) / 3.14)),
    case("RadialShear", [UV, MIDDLE, (2, 3), (1, 1)], UV + OFF[::-1] * (2, -3) * (OFF @ OFF) + 1),
    case("Rotate", [UV, MIDDLE, 0.5], turned(OFF, 0.5) + MIDDLE),
    case("Spherize", [UV, MIDDLE, (9, 9), (1, 1)], UV + OFF * 9 * (OFF @ OFF) ** 2 + 1),
    case("TilingAndOffset", [UV, (2, 3), (1, 0)], (2.6, 1.8)),
    case("Twirl", [UV, MIDDLE, 3, (1, 1)], turned(OFF, -3 * math.hypot(*OFF)) + MIDDLE + 1),
    *(case(kind, [(1, 0)], kind == "Any") for kind in ("All", "Any")),
    *(case(kind, [1, 0], kind == "Or") for kind in ("And", "Or", "Nand")),
    *(case(kind, [1, 1], kind != "Nand") for kind in ("And", "Or", "Nand")),
    *(case(kind, [0, 0], kind == "Nand") for kind in ("And", "Or", "Nand")),
    *(case(kind, [0], kind == "Not") for kind in ("Not", "IsNan", "IsInfinite")),
    *(case(kind, [from_bits(NAN)], kind == "IsNan") for kind in ("IsNan", "IsInfinite")),
    *(case(kind, [from_bits(INFINITY)], kind != "IsNan") for kind in ("IsNan", "IsInfinite")),
    case("Branch", [0, A, B], B),
    *(
        case("Switch", {0: predicate, 1: A, 3: B, 4: C}, expected, 2, **SWITCH)
        for predicate, expected in ((0.5, A), (1.9, B), (2, C))
    ),
    *(case("Comparison", [1, 2], x in (1, 2, 3), m_ComparisonType=x) for x in range(6)),
    *(case("Comparison", [2, 2], x in (0, 3, 5), m_ComparisonType=x) for x in range(6)),
    *(case("Comparison", [2, 1], x in (1, 4, 5), m_ComparisonType=x) for x in range(6)),
]
# These give a matrix or a gradient, which a Custom Function then reads: its type, and the code.
THROUGH_CODE = [
    *(
        (case(f"Matrix{n}", [], ROWS[1][:n], **ROW_FIELDS), f"Matrix{n}", "Given[1]")
        for n in (2, 3, 4)
    ),
    (case("MatrixTranspose", [MATRIX], (1, 3)), "Matrix2", "Given[0]"),
    (case("MatrixConstruction", ROWS, (2, 6, 10, 14), m_Axis=1), "Matrix4", "Given[1]"),
    (case("TransformationMatrix", [], (0, 0, -1, -2), m_MatrixType=2), "Matrix4", "Given[2]"),
    (case("Gradient", [], (1, 0.5, 0), **ONE_KEY), "Gradient", "Given.colors[0].rgb"),
    (case("UV", [], 0.5), "Vector4", "Given.y"),
    (case("ScreenPosition", [], 0, m_ScreenSpaceType=2), "Vector4", "Given.y"),
    (case("Screen", [], 1), "Vector1", "Given / _ScreenParams.x"),
    (case("DDY", [pixel], (0, 1)), "Vector2", "abs(Given)"),
]
# The built-in pipeline gives zero for these.
ONLY_URP = [case("Object", [], (1, 1, 0), 4), case("SceneColor", [CENTRE], WALL)]
ALL = [*THROUGH_CODE, *((each, None, "Given") for each in (*CASES, *ONLY_URP))]
TESTED = {each[0][0] for each in ALL}


def for_nodes(*kinds):
    """Gives a test each kind of node in turn, and counts those as tested."""
    TESTED.update(kinds)
    return pytest.mark.parametrize("kind", kinds)


def plain(value):
    if isinstance(value, Slot):
        return value
    numbers = np.asarray(value, float)
    return tuple(numbers.tolist()) if numbers.size > 1 else numbers.item()


def wall(folder, sub_target="UniversalUnlit"):
    path = Graph().showing(WALL, sub_target).save(folder / "Wall.shadergraph")
    return unity_scenes.quad(shaderun.load(path), z=1)


@pytest.fixture(scope="module", params=["UniversalUnlit", "BuiltInUnlit"])
def verdicts(request, tmp_path_factory):
    graph, is_urp = Graph(), request.param == "UniversalUnlit"
    uv, result = graph.node("UV", (), "Vector4"), (0, 0, 0)
    for column, ((kind, inputs, expected, out, fields), given_kind, code) in enumerate(ALL):
        slots = {at: x(graph) if callable(x) else plain(x) for at, x in inputs.items()}
        if not is_urp and column >= len(ALL) - len(ONLY_URP):
            expected = np.zeros_like(expected)
        expected = plain(expected)
        given_kind = given_kind or kind_of(expected)
        saved_kind = "DynamicVector" if kind == "AppendVector" else given_kind
        given = graph.node(kind, slots, {len(inputs) if out is None else out: saved_kind}, **fields)
        is_right = f"all(abs(({code}) - Wanted) <= 3e-4 * max(1, abs(Wanted)))"
        body = f"Out = floor(At.x * {WIDTH}) == Column ? {is_right} : Before;"
        named = Slot(given_kind, given, "Given"), Slot(kind_of(expected), expected, "Wanted")
        places = Slot("Vector2", uv, "At"), Slot("Vector1", column, "Column")
        result = graph.custom("Judge", body, [*named, *places, Slot("Vector3", result, "Before")])
    graph.showing(result, request.param, m_SurfaceType=1)
    material = shaderun.load(graph.save(tmp_path_factory.mktemp("nodes") / "All.shadergraph"))
    layers = dict.fromkeys(("_Layer0", "_Layer1"), TEXTURES["Texture2D"])
    unity_scenes.with_values(material, **{f"_{x}": y for x, y in TEXTURES.items()}, **layers)
    contents = material, wall(tmp_path_factory.mktemp("wall"), request.param)
    settings = {"color_space": "gamma", "time": 2, "ambient": AMBIENT, "reflections": REFLECTED}
    picture = unity_scenes.picture(
        *contents, unity_scenes.sun(facing=0.8), size=(WIDTH, WIDTH), **settings
    )
    return picture[WIDTH // 2, :, 0]


@pytest.mark.parametrize("column", range(len(ALL)), ids=[each[0][0] for each in ALL])
def test_a_node_gives_the_value_of_its_formula(verdicts, column):
    assert verdicts[column] == 1


@for_nodes("SceneDepthDifference")
def test_the_eye_depth_difference_is_a_distance_in_the_scene(path, kind):
    """The position is as far from the origin as from the camera, so both measures agree."""
    graph, slots = Graph(), {1: Slot("ScreenPosition"), 2: (0, 0, -1)}
    difference = graph.node(kind, slots, {0: "Vector1"}, m_DepthSamplingMode=2)
    graph.showing(graph.node("Divide", [difference, 5]), m_SurfaceType=1).save(path)
    camera = shaderun.Camera((0, 0, -2), near=1, far=11)
    assert_color(centre(path, wall(path.parent), camera=camera), [(3 - 1) / 5] * 3)


SLANTED = shaderun.Camera((1.2, 0, -1.6), ortho_size=0.5)
"""In the quad's tangent space, the way to it is (0.6, 0, 0.8)."""


@for_nodes("ParallaxMapping")
def test_parallax_shifts_the_uv_by_the_height(path, kind):
    graph = Graph()
    shifted = graph.node(kind, {1: MAP, 2: SAMPLER, 3: 50, 4: MIDDLE}, {0: "Vector2"}, m_Channel=0)
    expected = 0.5 + (1 - 0.5) * 0.5 * 0.6 / (0.8 + 0.42), 0.5
    assert_color(centre(graph.showing(shifted).save(path), camera=SLANTED), expected)


@for_nodes("ParallaxOcclusionMapping")
def test_parallax_occlusion_finds_where_the_ray_meets_a_slope(path, kind):
    """The height is u, and the ray goes from u = 0.5 by -0.3 while it falls by 1."""
    graph = Graph()
    slots = {2: image("Texture2D")(graph), 3: SAMPLER, 4: 40, 5: 5, 6: MIDDLE, 7: 0, 8: 0}
    uv = graph.node(kind, slots, {1: "Vector2", 0: "Vector1"})
    both = graph.node("AppendVector", [uv, uv._replace(slot=0)])
    ramp = np.broadcast_to((np.arange(16, dtype=np.float32)[:, None] + 0.5) / 16, (1, 1, 16, 4))
    values = {"_Texture2D": Texture((ramp.copy(),))}
    depth = 0.5 / 0.7
    expected = 0.5 - 0.3 * depth, 0.5, 0.4 * depth / 0.8
    assert_color(centre(graph.showing(both).save(path), values=values, camera=SLANTED), expected)


def through_vertices(graph, value):
    graph.block("Carried#3", value, stage="VertexDescription")
    return graph.showing(
        graph.node("CustomInterpolator", (), "Vector3", customBlockNodeName="Carried")
    )


@for_nodes("LinearBlendSkinning", "SpriteSkinning")
def test_skinning_without_bones_keeps_the_position(path, kind):
    graph = Graph()
    skinned = graph.node(kind, [plain(A)], {3: "Vector3"})
    assert_color(centre(through_vertices(graph, skinned).save(path)), A)


@for_nodes("ComputeDeform")
def test_a_mesh_without_deformations_keeps_its_tangent(path, kind):
    graph = Graph()
    tangent = graph.node(kind, (), {2: "Vector3"})
    assert_color(centre(through_vertices(graph, tangent).save(path)), (1, 0, 0))


@for_nodes("VertexID")
def test_vertices_are_numbered_from_zero(path, kind):
    """The middle of the quad lies halfway between the two corners that its triangles share."""
    graph = Graph()
    quarter = graph.node("Divide", [graph.node(kind, (), "Vector1"), 4])
    first, second = shaderun.assets.primitive("quad").submeshes[0].indices.reshape(2, 3).tolist()
    expected = sum(set(first) & set(second)) / 2 / 4
    assert_color(centre(through_vertices(graph, quarter).save(path)), [expected] * 3)


@for_nodes("UniversalSampleBuffer")
def test_a_full_screen_graph_reads_the_picture(path, kind):
    graph = Graph()
    source = graph.node(kind, [Slot("ScreenPosition")], {2: "Vector4"}, m_BufferType=2)
    graph.showing(graph.node("OneMinus", [source]), "UniversalFullscreen").save(path)
    behind = urp_scenes.showing("float4(0.2, 0.4, 1, 1)")
    assert_color(urp_scenes.centre(behind, effects=[shaderun.load(path)]), (0.8, 0.6, 0))


def sampled(graph, image, uv=MIDDLE, sampler=SAMPLER):
    slots = {1: Slot("Texture2DInput", image), 2: uv, 3: sampler}
    return graph.showing(graph.node("SampleTexture2D", slots, {0: "Vector4"}))


def test_a_texture_asset_gives_its_image(path):
    graph = Graph()
    asset = graph.node("Texture2DAsset", (), "Texture2D", **picked_image(path.parent, (51, 0, 0)))
    assert_color(centre(sampled(graph, asset).save(path)), (0.2, 0, 0))


@pytest.mark.parametrize(
    ("kind", "sample"),
    [
        ("Texture2DArray", "SAMPLE_TEXTURE2D_ARRAY(In0.tex, In0.samplerstate, float2(0, 0), 0)"),
        ("Texture3D", "SAMPLE_TEXTURE3D(In0.tex, In0.samplerstate, float3(0, 0, 0))"),
        ("Cubemap", "SAMPLE_TEXTURECUBE(In0.tex, In0.samplerstate, float3(0, 0, 1))"),
    ],
)
def test_the_other_assets_give_the_texture_of_their_hidden_property(path, kind, sample):
    graph = Graph()
    asset = Slot(f"{kind}Input", graph.node(f"{kind}Asset", (), kind))
    graph.showing(graph.custom("Read", f"Out = {sample}.rgb;", [asset])).save(path)
    layers = np.full(TEXTURES[kind].levels[0].shape, 0.4, np.float32)
    values = {f"_{kind}Asset_Fixed": Texture((layers,), TEXTURES[kind].kind)}
    assert_color(centre(path, values=values), [0.4] * 3)


def test_the_light_texture_of_a_custom_lit_sprite_is_white_without_2d_lights(path):
    graph = Graph()
    slots = {1: Slot("Texture2DInput", graph.node("LightTexture", (), "Texture2D")), 2: MIDDLE}
    light = graph.node("SampleTexture2D", {**slots, 3: SAMPLER}, {0: "Vector4"})
    lit = graph.node("Multiply", [light, graph.vector(*A)])
    assert_color(centre(graph.showing(lit, "UniversalSpriteCustomLit").save(path)), A)


@pytest.mark.parametrize(
    ("wrap", "u", "expected"),
    [(0, 1.1, 0.2), (1, 1.1, 0.8), (2, 1.1, 0.8), (1, 1.6, 0.8), (2, 1.6, 0.2)],
)
def test_a_sampler_state_repeats_clamps_or_mirrors(path, wrap, u, expected):
    graph = Graph()
    state = graph.node("SamplerState", (), "SamplerState", m_filter=1, m_wrap=wrap)
    sampled(graph, graph.property("Texture2D", "_Map", {}), (u, 0), Slot("SamplerState", state))
    values = {"_Map": np.array([[[0.2] * 3, [0.8] * 3]])}
    assert_color(centre(graph.save(path), values=values), [expected] * 3)


@pytest.mark.parametrize(("is_connected", "expected"), [(True, A), (False, B)])
def test_a_sub_graph_branches_on_whether_its_input_is_connected(path, is_connected, expected):
    inner, graph = Graph(), Graph()
    tested = inner.property("Vector1", "_Level", 0, m_UseCustomSlotLabel=True)
    slots = [Slot("PropertyConnectionState", tested), inner.vector(*A), inner.vector(*B)]
    inner.returning(inner.node("BranchOnInputConnection", slots))
    inner.save(path.with_name("B.shadersubgraph"))
    level = Slot("Vector1", graph.vector(1) if is_connected else 1)
    graph.showing(graph.sub_graph("B.shadersubgraph", {"_Level": level})).save(path)
    assert_color(centre(path), expected)


def test_every_node_of_the_table_has_a_test_of_its_value():
    assert set(NODES) == TESTED
