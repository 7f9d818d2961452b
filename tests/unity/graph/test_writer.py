"""Graphs as materials: their formats, targets, properties and the nodes that refer to others."""

import pytest

import shaderun
from conformance.unity_previews.stage import shape_of
from tests.support import unity_scenes, urp_scenes
from tests.support.graphs import Graph, Slot, centre, picked_image
from tests.support.projects import guid_of, write_asset, write_mat, write_project
from tests.support.unity_scenes import assert_color, quad, sun


@pytest.mark.parametrize("text", [Graph.text, Graph.old_text])
def test_a_master_node_is_read_from_either_format(path, text):
    graph = Graph()
    tint = graph.property("Color", "_Tint", (0.2, 0.4, 0.8, 1))
    half = graph.node("Multiply", [tint, Slot("DynamicVector", (0.5,) * 4)])
    graph.node("UnlitMaster", [Slot("ColorRGB", half)], {})
    assert_color(centre(write_asset(path, text(graph))), (0.1, 0.2, 0.4))


@pytest.mark.parametrize("name", ["Color_62DC6338", "Color_C2D16B88"], ids=[".NET 4", "Mono"])
def test_a_property_of_unity_2018_has_the_name_that_its_materials_saved(path, name):
    """The first name is the one that an editor gave to this GUID."""
    graph, guid = Graph(), {"m_GuidSerialized": "2e55fa5e-3d77-4c69-9f64-9fa7a568e1b6"}
    tint = graph.property("Color", "", (1, 1, 1, 1), m_Guid=guid)
    graph.node("UnlitMaster", [Slot("ColorRGB", tint)], {})
    write_asset(path, graph.old_text())
    saved = {name: "{r: 0.2, g: 0.4, b: 0, a: 1}"}
    mat = write_mat(path.with_name("A.mat"), path.name, m_Colors=saved)
    assert_color(centre(mat), (0.2, 0.4, 0))


def test_dynamic_slots_take_the_shortest_vector_and_a_number_fills_it(path):
    graph = Graph()
    both = graph.node("Add", [graph.vector(0.1, 0.2), graph.vector(0.1, 0.1, 0.9)])
    doubled = graph.node("Multiply", [both, graph.vector(2)])
    assert_color(centre(graph.showing(doubled).save(path)), (0.4, 0.6, 0))


def test_a_matrix_makes_a_product_and_splits_into_rows(path):
    graph = Graph()
    matrix = graph.node("Matrix2", (), "Matrix2", m_Row0={"y": 1}, m_Row1={"x": 0.5})
    row = graph.node("MatrixSplit", [Slot("DynamicMatrix", matrix)], {2: "DynamicVector"})
    factors = [Slot("DynamicValue", each) for each in (matrix, graph.vector(0.4, 0.1, 9))]
    total = graph.node("Add", [graph.node("Multiply", factors, "DynamicValue"), row])
    assert_color(centre(graph.showing(total).save(path)), (0.6, 0.2, 0))


def test_a_material_finds_its_graph_and_gives_it_values_and_keywords(path):
    graph = Graph()
    names = {"m_Name": "On", "m_DefaultReferenceName": "_LIT_ON", "m_KeywordType": 0}
    keyword = {"m_Id": graph.add("ShaderKeyword", "Keywords", **names)}
    options = {1: graph.property("Vector1", "_Level", 0.2), 2: graph.vector(1, 0, 0)}
    chosen = graph.node("Keyword", options, {0: "DynamicVector"}, m_Keyword=keyword)
    graph.showing(chosen).save(path)
    fields = ["m_ShaderKeywords: _LIT_ON"]
    mat = write_mat(path.with_name("A.mat"), path.name, fields=fields, m_Floats={"_Level": 0.6})
    assert_color(centre(path), (1, 0, 0))
    assert_color(centre(path, values={"_LIT": 1}), (0.2, 0.2, 0.2))
    assert_color(centre(mat), (0.6, 0.6, 0.6))


@pytest.mark.parametrize("definition", [0, 1, 3], ids=["feature", "multi_compile", "dynamic"])
@pytest.mark.parametrize(
    ("suffixes", "value"), [("ABC", 1), (("", "B"), 0), (("", "B"), 1), ("A", 0)]
)
def test_an_enum_keyword_picks_the_input_of_its_entry(path, definition, suffixes, value):
    graph = Graph()
    fields = {"m_KeywordType": 1, "m_KeywordDefinition": definition, "m_Value": value}
    fields["m_Entries"] = [{"referenceName": each} for each in suffixes]
    key = graph.add("ShaderKeyword", "Keywords", m_DefaultReferenceName="_MODE", **fields)
    options = {slot: graph.vector(slot / 5) for slot in range(1, len(suffixes) + 1)}
    chosen = graph.node("Keyword", options, {0: "DynamicVector"}, m_Keyword={"m_Id": key})
    assert_color(centre(graph.showing(chosen).save(path)), [(value + 1) / 5] * 3)


@pytest.mark.parametrize("sub_target", ["UniversalUnlit", "BuiltInUnlit"])
def test_a_texture_that_is_picked_in_a_node_is_drawn(path, sub_target):
    graph = Graph()
    image = Slot("Texture2DInput", fields=picked_image(path.parent, (51, 102, 0, 255)))
    sampler = Slot("SamplerState", graph.node("SamplerState", (), "SamplerState", m_filter=1))
    sample = graph.node("SampleTexture2D", {1: image, 2: Slot("UV"), 3: sampler}, {0: "Vector4"})
    assert_color(centre(graph.showing(sample, sub_target).save(path)), (0.2, 0.4, 0))


def test_a_sub_graph_takes_arguments_defaults_and_a_dropdown(path):
    inner = Graph()
    entries = [{"id": 1, "displayName": "Dark"}, {"id": 2, "displayName": "Sum"}]
    key = inner.add(
        "ShaderDropdown", "Dropdowns", m_DefaultReferenceName="_Mode", m_Entries=entries
    )
    terms = [inner.property("Vector3", "_A", (0, 0, 0)), inner.property("Vector1", "_B", 0.1)]
    options = {1: inner.vector(0, 0, 0), 2: inner.node("Add", terms)}
    chosen = inner.node("Dropdown", options, {0: "DynamicVector"}, m_Dropdown={"m_Id": key})
    inner.returning(chosen).save(path.with_name("Sum.shadersubgraph"))
    graph, choice = Graph(), {"m_Dropdowns": ["_Mode"], "m_DropdownSelectedEntries": ["Sum"]}
    result = graph.sub_graph("Sum.shadersubgraph", {"_A": (0.1, 0.3, 0.5)}, **choice)
    assert_color(centre(graph.showing(result).save(path)), (0.2, 0.4, 0.6))


def test_a_custom_function_is_taken_from_its_file_by_its_precision(path):
    code = "void Swap_half(half3 In, out half3 Out) { Out = In.bgr; }"
    write_asset(path.with_name("Swap.hlsl"), code)
    graph, fields = Graph(), {"m_SourceType": 0, "m_FunctionSource": guid_of("Swap.hlsl")}
    swapped = graph.custom("Swap", "", [(0.2, 0.4, 0.6)], m_Precision=2, **fields)
    assert_color(centre(graph.showing(swapped).save(path)), (0.6, 0.4, 0.2))


def test_the_vertex_stage_moves_vertices_and_feeds_custom_interpolators(path):
    graph = Graph()
    position = graph.node("Position", (), "Vector3", m_Space=0)
    moved = graph.node("Add", [position, graph.vector(0.25, 0, 0)])
    graph.block("Position", moved, "Position", "VertexDescription")
    graph.block("Rest#3", graph.node("Negate", [position]), stage="VertexDescription")
    rest = graph.node("CustomInterpolator", (), "Vector3", customBlockNodeName="Rest")
    assert_color(centre(graph.showing(rest).save(path)), (0.25, 0, 0))


@pytest.mark.parametrize(
    ("sub_target", "shader", "values"),
    [
        ("UniversalLit", "Universal Render Pipeline/Lit", ("_BaseColor", "_Smoothness")),
        ("BuiltInLit", "Standard", ("_Color", "_Glossiness")),
    ],
)
def test_a_lit_graph_is_lit_as_its_pipelines_own_shader(path, sub_target, shader, values):
    graph = Graph()
    graph.block("Smoothness", 0.6, "Vector1")
    graph.showing((0.8, 0.4, 0.2), sub_target).save(path)
    own = shaderun.load(f"builtin:{shader}")
    unity_scenes.with_values(own, **dict(zip(values, ((0.8, 0.4, 0.2), 0.6), strict=True)))
    lights = sun(facing=0.8), shaderun.Light(position=(0.5, 0, -1), color=(0, 0, 1))
    assert_color(centre(path, *lights), urp_scenes.centre(own, *lights))


@pytest.mark.parametrize("ortho_size", [None, 1])
def test_a_lit_graphs_fog_grows_with_the_distance_from_the_near_plane(path, ortho_size):
    Graph().showing((0, 0, 0), "UniversalLit").save(path)
    camera = shaderun.Camera((0, 0, -3), ortho_size=ortho_size, near=1, far=5)
    fog = shaderun.Fog("linear", (1, 1, 1), 0, 4)
    assert_color(centre(path, camera=camera, fog=fog), (0.5, 0.5, 0.5))


@pytest.mark.parametrize("affects", [False, True])
def test_a_decal_is_lit_and_blended_with_what_it_affects(path, affects):
    graph = Graph()
    for name, value in {"Alpha": 0.5, "Smoothness": 0.6}.items():
        graph.block(name, value, "Vector1")
    graph.block("Emission", (0, 0, 0.3))
    data = {"m_DecalData": {"affectsMAOS": affects, "affectsEmission": affects}}
    graph.showing((0.8, 0.4, 0.2), "UniversalDecal", lighting=data).save(path)
    values = {"_Smoothness": 0.6 * affects, "_EmissionColor": (0, 0, 0.3 * affects)}
    own = shaderun.load("builtin:Universal Render Pipeline/Lit")
    unity_scenes.with_values(own, _BaseColor=(0.8, 0.4, 0.2), **values)
    assert_color(centre(path, sun(facing=0.8)), urp_scenes.centre(own, sun(facing=0.8))[:3] / 2)


@pytest.mark.parametrize(("share", "cosine"), [(0, 1), (0.5, 0.9**0.5), (1, 0.8)])
def test_a_decals_normal_is_blended_with_the_meshs(path, share, cosine):
    graph = Graph()
    graph.block("NormalTS", graph.vector(0.6, 0, 0.8))
    graph.block("NormalAlpha", share, "Vector1")
    data = {"m_DecalData": {"affectsNormal": True, "affectsNormalBlend": True}}
    graph.showing((1, 1, 1), "UniversalDecal", lighting=data).save(path)
    assert_color(centre(path, sun((0.5, 0.5, 0.5))), [0.5 * cosine * (0.96 + 0.04 / 6)] * 3)


def test_the_2d_renderer_draws_a_lit_graph_at_its_base_colour(tmp_path):
    script = "m_Script: {fileID: 11500000, guid: 11145981673336645838492a2d98e247, type: 3}"
    path = urp_scenes.write_urp_project(tmp_path, script) / "Lit.shadergraph"
    Graph().showing((0.8, 0.4, 0.2), "UniversalLit").save(path)
    assert_color(centre(path, sun(facing=0.3)), (0.8, 0.4, 0.2))


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, 0.8),
        ({"m_SurfaceType": 1}, 0.5),
        ({"m_SurfaceType": 1, "m_AlphaMode": 2}, 0.6),
        ({"m_SurfaceType": 1, "m_AlphaMode": 3}, 0.4 * 0.95),
        ({"m_AlphaClip": True}, 0.4),
        ({"m_RenderFace": 1}, 0.4),
    ],
)
def test_surface_options_apply(path, options, expected):
    graph = Graph()
    graph.block("Alpha", 0.25, "Vector1")
    graph.showing((0.8, 0.8, 0.8), **options).save(path)
    assert_color(centre(path, background=(0.4, 0.4, 0.4), alpha=False), [expected] * 3)


def test_a_material_overrides_the_surface_options_only_where_that_is_allowed(path):
    saved = {"m_Floats": {"_SrcBlend": 5, "_DstBlend": 10}}
    fields = ["m_ShaderKeywords: _SURFACE_TYPE_TRANSPARENT"]
    mat = write_mat(path.with_name("A.mat"), path.name, fields=fields, **saved)
    for allows, expected in ((False, 0.8), (True, 0.2)):
        graph = Graph()
        graph.block("Alpha", 0.25, "Vector1")
        graph.showing((0.8, 0.8, 0.8), m_AllowMaterialOverride=allows).save(path)
        assert_color(centre(mat, background=(0, 0, 0), alpha=False), [expected] * 3)
    settings = {"values": {"_Surface": 1}, "background": (0, 0, 0), "alpha": False}
    assert_color(centre(path, **settings), [0.2] * 3)


@pytest.mark.parametrize("allows", [False, True])
@pytest.mark.parametrize(("version", "edge"), [("2021.3.1f1", 1), ("2022.3.1f1", 0.5)])
def test_msaa_smooths_the_edge_of_a_cut_out_from_2022_on(path, version, edge, allows):
    """The edge runs through the middle column, and what is kept is opaque whatever its alpha."""
    write_project(path.parents[1], version)
    graph = Graph()
    graph.block("Alpha", graph.node("UV", (), "Vector4"), "Vector1")
    graph.block("AlphaClipThreshold", 0.495, "Vector1")
    graph.showing((1, 1, 1), m_AlphaClip=True, m_AllowMaterialOverride=allows).save(path)
    row = urp_scenes.picture(shaderun.load(path), samples=4, background=(0, 0, 0), alpha=False)[4]
    assert_color(row[:, 0], [0] * 4 + [edge] + [1] * 4)


def test_a_sprite_graph_is_shown_on_a_quad_but_keeps_the_editors_sphere(path):
    Graph().showing((1, 1, 1), "UniversalSpriteUnlit").save(path)
    assert shaderun.make_scene(path).objects[0].mesh.name == "quad"
    assert shape_of(path) == "sphere"


def test_a_full_screen_graph_blends_as_it_chooses(path):
    graph = Graph()
    blend = {"m_BlendMode": 5, "m_SrcColorBlendMode": 1, "m_ColorBlendOperation": 2}
    data = {"m_Id": graph.add("FullscreenData", **blend)}
    graph.showing((0.2, 0.2, 0.2), "UniversalFullscreen", m_Datas=[data]).save(path)
    behind = urp_scenes.showing("float4(0.2, 0.4, 1, 1)")
    assert_color(urp_scenes.centre(behind, effects=[shaderun.load(path)]), (0, 0.2, 0.8))


def test_a_transparent_graph_sees_the_scenes_colour_and_depth(path):
    graph, here = Graph(), [Slot("ScreenPosition")]
    color = graph.node("SceneColor", here, "Vector3")
    depth = graph.node("SceneDepth", here, "Vector1", m_DepthSamplingMode=2)
    graph.showing(graph.node("Multiply", [color, depth]), m_SurfaceType=1).save(path)
    wall = quad(urp_scenes.showing("float4(0.2, 0.0667, 0, 1)"), z=1)
    assert_color(centre(path, wall), (0.6, 0.2, 0))


def test_an_expression_takes_its_variables_from_its_inputs(path):
    graph, provider = Graph(), {"data": {"m_expression": "a + b.zyx / 2 // Half of it."}}
    slots = {1: Slot("Vector3", (0.1, 0.2, 0.3), "a"), 2: Slot("Vector3", (0, 0.4, 0.8), "b")}
    result = graph.node("Expression", slots, {0: "Vector3"}, references={"RefIds": [provider]})
    assert_color(centre(graph.showing(result).save(path)), (0.5, 0.4, 0.3))


def test_a_nodes_name_does_not_hide_a_function_of_the_library(path):
    graph = Graph()
    half = graph.node("OneMinus", [graph.vector(0.5)], m_Name="From SRGB")
    picked = graph.node("Color", (), "Vector4", m_Color={"color": {"r": 0.8, "g": 0.4}})
    product = graph.node("Multiply", [half, picked])
    assert_color(centre(graph.showing(product).save(path)), (0.4, 0.2, 0))


def test_a_custom_function_knows_which_pass_it_is_in(path):
    graph = Graph()
    body = "Out = SHADERPASS == SHADERPASS_UNLIT;"
    graph.showing(graph.custom("Pass", body, [])).save(path)
    assert_color(centre(path), (1, 1, 1))
