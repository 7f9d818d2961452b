"""What is said of graphs that are wrong, too large or beyond us."""

import json
import random
from contextlib import suppress
from pathlib import Path

import pytest

import shaderun
from shaderun import unity
from shaderun.diagnostics import Error
from shaderun.files import Files
from shaderun.lookup import Search
from shaderun.unity.graph import translate
from shaderun.unity.project import Project
from tests.support.failures import first_error
from tests.support.graphs import Graph, Slot
from tests.support.projects import guid_of, write, write_asset


def text_of(path):
    files = Files()
    return translate(path, Project(path, files), files, prefers_built_in=False).source.text


def refusal(path):
    return first_error(lambda: text_of(path))


def test_a_cycle_is_reported_at_a_node_and_slot(path):
    graph = Graph()
    first = graph.node("Sine", [0])
    second = graph.node("Cosine", [first])
    graph.connect(second, first.node, 0)
    found = refusal(graph.showing(second).save(path))
    assert found.message == "in the slot 'Out' of the node 'Cosine', the value depends on itself"
    assert (found.code, found.span.text) == ("invalid-graph", second.node)


def test_broken_json_is_reported_where_it_breaks(path):
    found = refusal(write(path, '{"m_Nodes": []}\n\n<<<<<<< HEAD\n'))
    assert (found.code, found.span.line) == ("invalid-graph", 3)
    assert "merge conflict" in found.message


def test_an_unknown_node_matters_only_if_it_is_used(path):
    graph = Graph()
    unknown = graph.node("Hexagon")
    assert "Hexagon" not in text_of(graph.showing((1, 1, 1)).save(path))
    graph.block("BaseColor", unknown)
    found = refusal(graph.save(path))
    assert (found.code, "Hexagon node" in found.message) == ("unsupported", True)


@pytest.mark.parametrize(("sub_target", "name"), [("HDLit", "HDRP"), ("UniversalCanvas", "Canvas")])
def test_another_target_is_unsupported_by_name(path, sub_target, name):
    found = refusal(Graph().showing((1, 1, 1), sub_target).save(path))
    assert (found.code, name in found.message) == ("unsupported", True)


def test_the_vertex_stage_cannot_have_derivatives(path):
    graph = Graph()
    graph.block("Position", graph.node("DDX", [0]), "Position", "VertexDescription")
    assert "'DDX' works only in the fragment stage" in refusal(graph.target().save(path)).message


def test_the_fragment_stage_cannot_have_skinning(path):
    graph = Graph()
    graph.showing(graph.node("ComputeDeform", (), {0: "Vector3"})).save(path)
    assert "'ComputeDeform' works only in the vertex stage" in refusal(path).message


def test_a_sub_graph_may_not_be_missing_or_contain_itself(path):
    graph, inner = Graph(), Graph()
    graph.showing(graph.sub_graph("B.shadersubgraph")).save(path)
    assert refusal(path).code == "missing-file"
    inner.returning(inner.sub_graph("B.shadersubgraph")).save(path.with_name("B.shadersubgraph"))
    assert "'B.shadersubgraph' contains itself" in refusal(path).message


@pytest.mark.parametrize(("uses", "depth", "quantity"), [(2, 25, "number"), (1, 40, "depth")])
def test_sub_graphs_that_multiply_or_nest_meet_a_limit(path, uses, depth, quantity):
    Graph().returning((1, 1, 1)).save(path.with_name("0.shadersubgraph"))
    for level in range(depth):
        inner = Graph()
        terms = [inner.sub_graph(f"{level}.shadersubgraph") for _ in range(uses)]
        inner.returning(inner.node("Add", [terms[0], terms[-1]]))
        inner.save(path.with_name(f"{level + 1}.shadersubgraph"))
    graph = Graph()
    found = refusal(graph.showing(graph.sub_graph(f"{depth}.shadersubgraph")).save(path))
    assert (found.code, found.message.split()[1]) == ("limit-exceeded", quantity)


def test_a_chain_may_be_longer_than_pythons_stack(path):
    graph = Graph()
    value = graph.vector(1)
    for _ in range(1500):
        value = graph.node("Sine", [value])
    assert "float Sine_1500 = sin(Sine_1499);" in text_of(graph.showing(value).save(path))


def test_check_reports_a_custom_functions_error_at_its_node(path):
    graph = Graph()
    group = {"m_Id": graph.add("GroupData", "GroupDatas", m_Title="Rim")}
    faulty = graph.custom("Glow", "Out = brightness;", [], m_Group=group)
    graph.showing(faulty).save(path)
    (found,) = unity.check_file(Search(Files()), path, None).diagnostics
    assert found.message.startswith("in the node 'Glow' of the group 'Rim', there is no variable")
    assert found.span.text == faulty.node


@pytest.mark.parametrize("name", ["Inner.shadersubgraph", "Glow.hlsl"])
def test_a_sub_graph_or_a_functions_file_is_checked_through_its_graphs(command, name):
    folder, graph, outer, inner = Path("Assets"), Graph(), Graph(), Graph()
    code = "void Glow_float(UnityTexture2D map, out float3 Out) { Out = brightness; }"
    write_asset(folder / "Glow.hlsl", code)
    source = {"m_SourceType": 0, "m_FunctionSource": guid_of("Glow.hlsl")}
    inner.returning(inner.custom("Glow", "", [Slot("Texture2DInput")], **source))
    inner.save(folder / "Inner.shadersubgraph")
    outer.returning(outer.sub_graph("Inner.shadersubgraph")).save(folder / "Outer.shadersubgraph")
    graph.showing(graph.sub_graph("Outer.shadersubgraph")).save(folder / "A.shadergraph")
    status, out, _ = command(["check", folder / name, "--format", "json"])
    (found,) = json.loads(out)["diagnostics"]
    assert (status, found["message"]) == (1, "there is no variable named 'brightness'")


def test_a_sub_graph_that_no_graph_uses_is_still_read(command):
    write(Path("Assets/B.shadersubgraph"), "{")
    assert "invalid-graph" in command("check Assets/B.shadersubgraph").out


def test_drawing_reports_an_error_at_its_node_though_another_has_the_same_line(path):
    graph = Graph()
    faulty = graph.custom("Faulty", "Out = level;", [])
    sound = graph.custom("Sound", "float level = In0.x;\nOut = level;", [Slot("Vector3", faulty)])
    with pytest.raises(Error) as caught:
        shaderun.render(graph.showing(sound).save(path), size=(9, 9))
    (found,) = caught.value.diagnostics
    assert found.message.startswith("in the node 'Faulty', there is no variable")
    assert (found.span.text, found.notes[0]) == (faulty.node, "the code is: Out = level;")


def test_a_warning_about_a_global_has_no_line_of_the_generated_code(path):
    graph = Graph()
    graph.showing(graph.property("Vector1", "_Wind", 1, m_GeneratePropertyBlock=False)).save(path)
    (found,) = shaderun.make_scene(path).warnings
    assert ("'_Wind'" in found.message, found.place) == (True, str(path))


def test_every_variant_of_the_built_in_pipelines_lit_compiles(path):
    Graph().showing((1, 1, 1), "BuiltInLit").save(path)
    assert not unity.check_file(Search(Files()), path, None).diagnostics


def test_titles_stay_text(path):
    graph = Graph()
    group = {"m_Id": graph.add("GroupData", "GroupDatas", m_Title="a\n#error b ENDHLSL \\")}
    level = graph.property("Vector1", "_Level", 1, m_Name='") = 1 }')
    graph.showing(graph.node("Sine", [level], m_Group=group, m_Name="물결; Pass")).save(path)
    assert not unity.check_file(Search(Files()), path, None).diagnostics


def test_a_graph_with_any_field_damaged_gives_a_shader_or_a_diagnostic(path):
    graph = Graph()
    image = Slot("Texture2DInput", graph.property("Texture2D", "_Map", {}))
    slots = {1: image, 2: Slot("UV"), 3: Slot("SamplerState", {})}
    sample = graph.node("SampleTexture2D", slots, {0: "Vector4"})
    product = graph.node("Multiply", [sample, graph.custom("F", "Out = In0;", [1])])
    objects = [json.loads(each) for each in graph.showing(product).text().split("\n\n")]
    junk = [None, -1, 0, 1, 99, 1e400, "", "x", [], [1], {}, {"m_Id": "x"}, True]
    chance, written = random.Random(1), 0
    for _ in range(400):
        damaged = [dict(each) for each in objects]
        victim = chance.choice(damaged)
        victim[chance.choice(sorted(victim))] = chance.choice(junk)
        with suppress(Error):
            written += "SurfaceGraph" in text_of(write(path, "\n".join(map(json.dumps, damaged))))
    assert 0 < written < 400
