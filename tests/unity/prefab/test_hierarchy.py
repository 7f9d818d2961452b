"""Transforms, instances and overrides."""

import random

import numpy as np
import pytest

import shaderun
from shaderun.unity.prefab import hierarchy
from tests.support.failures import first_error
from tests.support.prefabs import (
    QUARTER_TURN,
    RENDERER,
    TRANSFORM,
    component,
    document,
    empty,
    instance,
    link,
    local,
    objects_of,
    position,
    solid,
    stripped,
    vector,
    write_prefab,
)

BODY, ARM = 100, 200


@pytest.fixture
def robot(assets):
    arm = solid(ARM, "Arm", at=(1, 0, 0), father=BODY + TRANSFORM)
    return write_prefab(assets / "Robot.prefab", solid(BODY, "Body"), arm)


def test_a_child_is_scaled_turned_and_moved_by_its_parent(assets):
    turned = {"m_LocalRotation": QUARTER_TURN, "m_LocalScale": vector((1, 1, 3))}
    parent = empty(10, "Parent", (0, 5, 0), transform=turned)
    path = write_prefab(assets / "A.prefab", solid(20, "Child", at=(0, 0, 2), father=11), parent)
    assert position(objects_of(path)["Child"]) == [6, 5, 0]
    assert repr(objects_of(path)["Child"]).endswith(" at (6.0, 5.0, 0.0)>")


@pytest.mark.parametrize("seed", range(5))
def test_any_tree_in_any_order_gives_the_product_of_its_transforms(assets, seed):
    chance, expected, documents = random.Random(seed), {0: np.eye(4)}, []
    for number in range(10, 400, 10):
        father = chance.choice(list(expected))
        at, scale, axis = (np.array([chance.uniform(-2, 2) for _ in "xyz"]) for _ in range(3))
        axis, angle = axis / np.linalg.norm(axis), chance.uniform(0, 6)
        cross = np.cross(np.eye(3), axis)  # Rodrigues's formula.
        turn = np.eye(3) + np.sin(angle) * cross + (1 - np.cos(angle)) * cross @ cross
        own = np.vstack([np.column_stack([turn * scale, at]), (0, 0, 0, 1)])
        expected[number + TRANSFORM] = expected[father] @ own
        rotation = vector((*axis * np.sin(angle / 2), np.cos(angle / 2)), "xyzw")
        fields = {"m_LocalRotation": rotation, "m_LocalScale": vector(scale)}
        documents.append(solid(number, number + TRANSFORM, at=at, father=father, transform=fields))
    chance.shuffle(documents)
    found = objects_of(write_prefab(assets / "A.prefab", *documents))
    assert len(found) == len(documents)
    for name, each in found.items():
        np.testing.assert_allclose(each.matrix, expected[int(name)], atol=1e-9)


def test_each_instance_has_its_own_overrides(assets, robot):
    changes = [(BODY + TRANSFORM, "m_LocalPosition.y", 7), (ARM, "m_Name", "Claw")]
    changes += [(ARM + RENDERER, "m_Materials.Array.data[0]", link("Blue.mat"))]
    path = write_prefab(
        assets / "A.unity", instance(1, robot.name, *changes), instance(2, robot.name)
    )
    found = objects_of(path)
    assert (position(found["Claw"]), found["Claw"].material.name) == ([1, 7, 0], "Blue")
    assert (position(found["Arm"]), found["Arm"].material.name) == ([1, 0, 0], "Red")


def test_a_scene_overrides_what_a_variant_overrides(assets, robot):
    """It names an object of the base by the XOR of its ID and that of the variant's instance."""
    moves = [(ARM + TRANSFORM, f"m_LocalPosition.{axis}", 2) for axis in "yz"]
    write_prefab(assets / "Variant.prefab", instance(5000, robot.name, *moves))
    outer = (5000 ^ ARM + TRANSFORM, "m_LocalPosition.z", 3)
    path = write_prefab(assets / "A.unity", instance(1, "Variant.prefab", outer))
    assert position(objects_of(path)["Arm"]) == [1, 2, 3]


def test_objects_and_instances_hang_from_those_of_an_instance(assets, robot):
    write_prefab(assets / "Tool.prefab", solid(10, "Tool", at=(0, 0, 4)))
    path = write_prefab(
        assets / "A.prefab",
        instance(1, robot.name),
        stripped(4, 2, robot.name, ARM + TRANSFORM, 1),
        solid(30, "Ring", at=(0, 1, 0), father=2),
        instance(3, "Tool.prefab", father=2),
    )
    found = objects_of(path)
    assert [position(found[name]) for name in ("Ring", "Tool")] == [[1, 1, 0], [1, 0, 4]]


@pytest.mark.parametrize(
    ("overrides", "tables", "expected"),
    [
        ([(BODY, "m_IsActive", 0)], {}, set()),
        ([(ARM, "m_IsActive", 0)], {}, {"Body"}),
        ([(BODY + RENDERER, "m_Enabled", 0)], {}, {"Arm"}),
        ([], {"m_RemovedComponents": [link("Robot.prefab", BODY + RENDERER)]}, {"Arm"}),
        ([], {"m_RemovedGameObjects": [link("Robot.prefab", ARM)]}, {"Body"}),
        ([(12345, "m_IsActive", 0)], {}, {"Body", "Arm"}),
    ],
)
def test_an_instance_hides_and_removes(assets, robot, overrides, tables, expected):
    path = write_prefab(assets / "A.prefab", instance(1, robot.name, *overrides, **tables))
    assert set(objects_of(path)) == expected


def test_an_instance_from_before_nested_prefabs(assets, robot):
    entry = {"target": link(robot.name, ARM), "propertyPath": "m_Name", "value": "Old"}
    fields = {"m_Modification": {"m_Modifications": [entry]}, "m_ParentPrefab": link(robot.name)}
    path = write_prefab(assets / "A.unity", document(1001, 1, **fields))
    assert set(objects_of(path)) == {"Body", "Old"}


def test_only_the_finest_level_of_detail_is_drawn(assets):
    levels = [{"renderers": [{"renderer": local(each + RENDERER)}]} for each in (10, 20)]
    group = component(205, 10, 4, m_LODs=levels)
    path = write_prefab(assets / "A.prefab", solid(10, "Near"), solid(20, "Far"), group)
    assert set(objects_of(path)) == {"Near"}


def test_what_was_added_to_a_missing_prefab_keeps_its_place(assets):
    path = write_prefab(
        assets / "A.unity",
        instance(1, "Gone.prefab", (4, "m_LocalPosition.x", 9)),
        stripped(4, 2, "Gone.prefab", 4, 1),
        solid(30, "Added", father=2),
    )
    scene = shaderun.make_scene(path)
    assert [position(each) for each in scene.objects] == [[9, 0, 0]]
    assert [each.code for each in scene.warnings] == ["broken-reference"]


def test_prefabs_that_hold_each_other_are_an_error(assets):
    write_prefab(assets / "B.prefab", instance(1, "A.prefab"))
    found = first_error(
        shaderun.make_scene, write_prefab(assets / "A.prefab", instance(1, "B.prefab"))
    )
    assert found.code == "inheritance-cycle"
    assert "A.prefab -> B.prefab -> A.prefab" in found.message


def test_objects_that_are_each_others_parents_are_an_error(assets):
    both = solid(10, "Hen", father=21), solid(20, "Egg", father=11)
    found = first_error(shaderun.make_scene, write_prefab(assets / "A.prefab", *both))
    assert found.code == "inheritance-cycle" and "Hen -> Egg -> Hen" in found.message


def test_an_instance_cannot_hang_from_its_own_part(assets, robot):
    parts = instance(1, robot.name, father=2), stripped(4, 2, robot.name, ARM + TRANSFORM, 1)
    assert (
        first_error(shaderun.make_scene, write_prefab(assets / "A.prefab", *parts)).code
        == "inheritance-cycle"
    )


def test_a_long_chain_of_parents_needs_no_recursion(assets):
    chain = [empty(10 * n, "Link", (1, 0, 0), 10 * n - 9) for n in range(1, 2001)]
    path = write_prefab(assets / "A.prefab", *chain, solid(30000, "End", father=20001))
    assert position(objects_of(path)["End"]) == [2000, 0, 0]


@pytest.mark.parametrize(("copies", "depth"), [(1, hierarchy.MAX_PREFAB_DEPTH + 2), (10, 10)])
def test_prefabs_that_nest_too_deep_or_multiply_are_refused(assets, monkeypatch, copies, depth):
    monkeypatch.setattr(hierarchy, "MAX_PREFAB_OBJECTS", 10_000)
    path = write_prefab(assets / "0.prefab", solid(10, "Leaf"))
    for level in range(1, depth + 1):
        inner = (instance(n << 4 * level % 56, path.name) for n in range(1, copies + 1))
        path = write_prefab(assets / f"{level}.prefab", *inner)
    assert first_error(shaderun.make_scene, path).code == "limit-exceeded"
