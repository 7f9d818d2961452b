"""The values of a graph's nodes, at one pixel and as pictures."""

import numpy as np
import pytest

import shaderun
from tests.support.graphs import Graph, Slot, picked_image


def test_explain_gives_each_nodes_value_at_its_place_in_its_own_file(path):
    inner, graph = Graph(), Graph()
    made = inner.custom("Make", "float half_ = 0.5;\nOut = half_;", [], "Vector1")
    sub_graph = inner.returning(made, "Vector1").save(path.with_name("B.shadersubgraph"))
    sine = graph.node("Sine", [graph.sub_graph(sub_graph.name, output="Vector1")])
    graph.showing(sine).save(path)
    steps = shaderun.explain(path, (4, 4), size=(9, 9)).fragments[0].steps
    by_name = {each.name: each for each in steps}
    for name, file, node, source in (
        ("half_", sub_graph, made, "the node 'Make': float half_ = 0.5;"),
        ("Sine", path, sine, "the node 'Sine'"),
    ):
        step = by_name[name]
        assert (step.file, step.source) == (str(file), source)
        assert f'"m_ObjectId": "{node.node}"' in file.read_text("utf-8").split("\n")[step.line - 1]
    assert by_name["Sine"].value == pytest.approx(np.sin(0.5))
    assert steps[-1].source == "the block 'BaseColor'"
    assert "IN.positionWS" not in by_name


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Vector3", (51, 102, 255)),
        ("OneMinus", (204, 153, 0)),
        ("OneMinus_2", (153, 153, 153)),
        ("Split_G", (102, 102, 102)),
        ("Level", (102, 102, 102)),
        ("SampleTexture2D", (0, 51, 204)),
    ],
)
def test_any_output_is_shown_by_its_name_even_if_nothing_reads_it(path, name, expected):
    graph = Graph()
    graph.node("OneMinus", [graph.property("Vector1", "_Level", 0.4)])
    color = graph.vector(0.2, 0.4, 1)
    graph.node("Split", [color], {1: Slot("Vector1", name="R"), 2: Slot("Vector1", name="G")})
    image = Slot("Texture2DInput", fields=picked_image(path.parent, (0, 51, 204, 255)))
    slots = {1: image, 2: Slot("UV"), 3: Slot("SamplerState", {})}
    graph.node("SampleTexture2D", slots, {0: "Vector4"})
    graph.showing(graph.node("OneMinus", [color])).save(path)
    picture = shaderun.show(path, name, size=(9, 9), color_space="gamma")
    assert tuple(picture.pixels[4, 4, :3]) == expected
