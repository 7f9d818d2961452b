"""The command that writes a graph as a shader."""

import json
from pathlib import Path

import numpy as np

import shaderun
from tests.support.graphs import Graph, Slot
from tests.support.projects import guid_of, write, write_asset, write_project
from tests.support.workspace import save_plain


def statuses(folder):
    report = json.loads(Path(folder, "report.json").read_text("utf-8"))
    return {row["name"]: row["status"] for row in report["materials"]}


def test_a_shader_keeps_its_graphs_picture_images_and_includes(command):
    assets = write_project(Path("game"))
    save_plain(write_asset(assets / "Moss.png", ""), (51, 102, 0, 255))
    write_asset(assets / "Swap.hlsl", "void Swap_float(float3 a, out float3 b) { b = a.gbr; }")
    graph, named = Graph(), {"m_Texture": {"m_Guid": guid_of("Moss.png")}}
    slots = {1: Slot("Texture2DInput", fields=named), 2: Slot("UV"), 3: Slot("SamplerState")}
    sample = Slot("Vector3", graph.node("SampleTexture2D", slots, {0: "Vector4"}))
    source = {"m_SourceType": 0, "m_FunctionSource": guid_of("Swap.hlsl")}
    path = graph.showing(graph.custom("Swap", "", [sample], **source)).save(
        assets / "A.shadergraph"
    )
    assert command("translate game -o game/Assets/Out").status == 0
    assert statuses(assets / "Out") == {"Graphs/A": "same"}
    before, after = (
        shaderun.render(x, size=(9, 9)).pixels for x in (path, assets / "Out/A.shader")
    )
    assert tuple(after[4, 4, :3]) == (102, 0, 51)
    assert np.array_equal(before, after)


def test_the_text_has_a_line_for_each_node_and_only_what_is_used(command):
    graph = Graph()
    group = {"m_Id": graph.add("GroupData", "GroupDatas", m_Title="The pulse")}
    graph.node("Voronoi", [(0, 0), 1, 1])
    pulse = graph.node("Sine", [graph.property("Vector1", "_Speed", 2)], m_Group=group)
    graph.showing(pulse).save(Path("A.shadergraph"))
    command("translate A.shadergraph -o out")
    text = Path("out/A.shader").read_text("utf-8")
    assert "// The pulse\n            float Sine = sin(_Speed);\n" in text
    assert [word for word in ("Voronoi", "tangent", "uv0", "Shaderun/") if word in text] == []


def test_failures_are_reported_and_an_edited_shader_is_kept(command):
    Graph().showing((1, 0, 0)).save(Path("in/A.shadergraph"))
    Graph().showing((1, 0, 0), "HDLit").save(Path("in/B.shadergraph"))
    write(Path("out/A.shader"), "mine")
    assert command("translate in -o out").status == 1
    assert statuses("out") == {"A": "error", "B": "unsupported"}
    assert Path("out/A.shader").read_text("utf-8") == "mine"
    assert command("translate in -o out --force").status == 0


def test_an_ignored_warning_is_left_out(command):
    graph = Graph()
    graph.showing(graph.custom("Cut", "Out = 1 / 2;", [])).save(Path("A.shadergraph"))
    words = "translate A.shadergraph -o out"
    assert "integer-division" in command(words).err
    assert "integer-division" not in command(f"{words} --ignore integer-division").err
