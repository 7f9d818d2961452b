"""Kernels run from Python, against NumPy."""

from pathlib import Path

import numpy as np
import pytest

import shaderun
from benchmarks.compute import CASES, Ours, require_right
from tests.support.failures import first_error

SYNC = "GroupMemoryBarrierWithGroupSync();"
PARTICLE = "struct Particle { float3 position; uint id; float2 size[2]; bool alive; };"


def numbers(count, below=1000):
    return np.random.default_rng(0).integers(0, below, count, np.uint32)


def run(shader, groups=1, device="cpu", threads=None, **values):
    for name, value in values.items():
        shader[name] = value
    shader.dispatch("Main", groups, device=device, threads=threads)


def message(action):
    return first_error(action).message


@pytest.mark.parametrize("name", CASES)
def test_the_benchmarks_kernels_match_numpy(name, device):
    case = CASES[name](1 / 50)
    require_right(Ours(case, device), case)


@pytest.mark.parametrize(("real", "whole", "flag"), [("f4", "u4", "u4"), (">f8", "i8", "?")])
def test_a_structured_array_changes_in_place(load, device, real, whole, flag):
    body = "P[id.x].position.zx += P[id.x].size[id.x % 2]; P[id.x].id *= 3; P[id.x].alive = id.x;"
    shader = load(f"{PARTICLE} RWStructuredBuffer<Particle> P;", body)
    fields = [("position", real, 3), ("id", whole), ("size", real, (2, 2)), ("alive", flag)]
    data = np.zeros(5, fields)
    data["id"], data["size"] = range(5), np.arange(20).reshape(5, 2, 2)
    run(shader, device=device, P=data)
    assert np.array_equal(data["position"][:, [2, 0]], data["size"][range(5), [0, 1, 0, 1, 0]])
    assert data["id"].tolist() == [0, 3, 6, 9, 12]
    assert data["alive"].tolist() == [0, 1, 1, 1, 1]


@pytest.mark.parametrize(
    "make",
    [
        lambda: np.ones((4, 3), np.float32),
        lambda: np.ones(12, np.float32),
        lambda: np.ones((2, 2, 3)),
        lambda: np.ones((3, 4), np.float32).T,
        lambda: np.ones((8, 3), np.float32)[::-2],
        lambda: np.ones((4, 3), np.float16),
    ],
)
def test_any_layout_of_numbers_changes_in_place(load, make):
    data = make()
    run(load("RWStructuredBuffer<float3> D;", "D[id.x] += 3 * id.x + float3(0, 1, 2);"), D=data)
    assert data.ravel().tolist() == list(range(1, 13))


@pytest.mark.parametrize(
    ("element", "data", "words"),
    [
        ("float3", np.zeros((3, 4), np.float32), "does not fit an array in the shape (3, 4)"),
        ("float3", np.zeros(4, np.float32), "does not fit"),
        ("float3", np.zeros(4, "f4,f4"), "does not fit a dtype of 2 numbers"),
        ("uint", np.zeros(4, np.float32), "has a uint where the array has a float32"),
        ("float", np.zeros(4, int), "has a float where the array has"),
        ("float", np.broadcast_to(np.float32(0), 4), "read-only"),
        ("float", np.array(["a"]), "has a float where"),
    ],
)
def test_an_array_that_does_not_fit_is_refused(load, element, data, words):
    shader = load(f"RWStructuredBuffer<{element}> D;", "D[id.x] = 1;")
    assert words in message(lambda: run(shader, D=data))


def test_a_matrix_is_stored_by_columns_unless_it_is_marked(load):
    declared = "struct M { float2x3 a; row_major float2x3 b; }; StructuredBuffer<M> In;"
    shader = load(
        f"{declared} RWStructuredBuffer<float3> D;", "D[0] = In[0].a[1]; D[1] = In[0].b[1];"
    )
    run(shader, In=np.arange(12), D=np.zeros((2, 3)))
    assert shader["D"].tolist() == [[1, 3, 5], [9, 10, 11]]


@pytest.mark.parametrize(("element", "matrix"), [("Rows", "In[0]"), ("Holder", "In[0].rows")])
def test_a_typedef_carries_row_major(load, element, matrix):
    declared = "typedef row_major float2x3 M; typedef M Rows; struct Holder { Rows rows; };"
    buffers = f"StructuredBuffer<{element}> In; RWStructuredBuffer<float3> D;"
    run(shader := load(declared + buffers, f"D[0] = {matrix}[1];"), In=np.arange(6), D=np.zeros(3))
    assert shader["D"].tolist() == [3, 4, 5]


def test_out_of_range_a_read_gives_zero_and_a_write_is_dropped(load, device):
    declared = "StructuredBuffer<uint> In; RWStructuredBuffer<uint> Out; RWTexture2D<uint> T;"
    body = "Out[id.x] = In[id.x - 2] + 100; T[uint2(id.x, 0)] = 1; InterlockedAdd(Out[~id.x], 1);"
    memory, texels = np.zeros(10, np.uint32), np.zeros((2, 3), np.uint32)
    run(load(declared, body), 2, device, In=[1, 2, 3], Out=memory[1:8], T=texels)
    assert memory.tolist() == [0, 100, 100, 101, 102, 103, 100, 100, 0, 0]
    assert texels.tolist() == [[1, 1, 1], [0, 0, 0]]


def test_byte_address_buffers(load, device):
    body = (
        "if (id.x) return; Out.Store2(4, In.Load3(4).zx); uint old; Out.InterlockedMax(0, 9, old);"
    )
    shader = load("ByteAddressBuffer In; RWByteAddressBuffer Out;", f"{body} Out.Store(12, old);")
    words = np.array([5, 0, 0, 0], np.uint32)
    run(shader, device=device, In=np.arange(4, dtype=np.uint32).tobytes(), Out=words.view(np.uint8))
    assert words.tolist() == [9, 3, 1, 5]


@pytest.mark.parametrize("kind", ["f4", "f8", "u1"])
def test_a_texture_is_indexed_by_row_and_then_column(load, device, kind):
    body = "Out[id.xy] = In[id.xy].bgra * (id.y == 0);"
    shader = load("Texture2D<float4> In; RWTexture2D<float4> Out;", body, "8, 8, 1")
    image = numbers(3 * 5 * 4, 256).reshape(3, 5, 4).astype(kind)
    run(shader, device=device, In=image, Out=np.ones_like(image))
    assert np.array_equal(shader["Out"][0], image[0][:, [2, 1, 0, 3]])
    assert not shader["Out"][1:].any()


@pytest.mark.parametrize(("kind", "white"), [("f4", 1), ("u2", 65535), ("u1", 255)])
def test_rows_of_texels_are_read_up_to_the_edges(load, device, kind, white):
    body = "Out[id.xy] = In[id.xy + int2(-3, 1)];"
    shader = load("Texture2D<float4> In; RWTexture2D<float4> Out;", body, "80, 4, 1")
    image = numbers(4 * 140 * 4, 256).reshape(4, 140, 4).astype(kind)[:, ::2]
    run(shader, device=device, In=image, Out=np.ones((4, 80, 4), "f4"))
    expected = np.pad(image[1:] / white, ((0, 1), (3, 7), (0, 0)))
    assert np.allclose(shader["Out"], expected, atol=1e-6)


def test_volumes_integer_textures_and_samplers(load, device):
    declared = """Texture3D<uint> In; RWTexture3D<float> Out;
    Texture2D<float> Ramp; SamplerState sampler_linear_clamp;"""
    body = "Out[id] = In[id] + Ramp.SampleLevel(sampler_linear_clamp, 0.5, 0);"
    volume = numbers(24, 256).reshape(2, 3, 4).astype(np.uint8)
    shader = load(declared, body, "4, 4, 4")
    run(shader, device=device, In=volume, Out=np.zeros((2, 3, 4)), Ramp=np.array([[0.0, 1.0]]))
    assert np.array_equal(shader["Out"], volume + 0.5)


def test_a_change_to_an_array_reaches_the_next_dispatch(load):
    shader = load(
        "Texture2D<float> In; RWStructuredBuffer<float> Out;", "Out[0] += In[id.xy];", "1,1,1"
    )
    run(shader, In=(image := np.ones((1, 1))), Out=[0])
    image *= 5
    run(shader)
    assert shader["Out"].tolist() == [6]


def test_a_histogram_through_shared_memory(load, device):
    declared = "StructuredBuffer<uint> In; RWBuffer<uint> Bins; groupshared uint own[64];"
    body = f"""own[index] = 0; {SYNC} InterlockedAdd(own[In[id.x] % 64], 1); {SYNC}
    InterlockedAdd(Bins[index], own[index]);"""
    data, bins = numbers(6400), np.zeros(64, np.uint32)
    run(load(declared, body), 100, device, In=data, Bins=bins)
    assert np.array_equal(bins, np.bincount(data % 64))


@pytest.mark.parametrize(
    "condition", ["Flags[0]", "Sizes[uint2(0, 0)]", "index < 64", "copy[Flags[0]]"]
)
def test_a_barrier_may_stand_under_a_condition_that_the_group_shares(load, device, condition):
    declared = """StructuredBuffer<uint> Flags; Texture2D<float> Sizes;
    RWStructuredBuffer<uint> Out; groupshared uint seen[64];"""
    body = f"""uint copy[2] = {{0, 0}}; copy[Flags[0]] = 1; seen[index] = index;
    if ({condition}) {{ {SYNC} Out[index] = seen[63 - index]; }}"""
    shader = load(declared, body)
    run(shader, device=device, Flags=[1], Sizes=np.ones((1, 1)), Out=np.zeros(64, int))
    assert shader["Out"].tolist() == list(range(63, -1, -1))


def test_a_barrier_that_some_threads_miss_is_an_error(load):
    shader = load("RWStructuredBuffer<uint> D;", f"if (D[id.x]) {SYNC} D[id.x] = 1;")
    assert "reach this barrier" in message(lambda: run(shader, D=[0, 1]))


def test_waiting_for_another_thread_ends_with_an_error(load):
    shader = load("RWStructuredBuffer<uint> D;", "while (D[0] == 0) D[1] += 1;")
    assert "loops ran for more than" in message(lambda: run(shader, D=[0, 0]))


@pytest.mark.parametrize(
    "body",
    [
        "if (In[id.x] % 3) List.Append(id.x);",
        "for (uint n = 0; n < In[id.x] % 3; n++) List.Append(id.x + n);",
        "Out[Out.IncrementCounter()] = id.x;",
        "uint old; InterlockedAdd(Sums[In[id.x] % 8], 1, old); Out[id.x] = old;",
        "InterlockedExchange(Sums[In[id.x] % 8], id.x, Out[id.x]);",
        "InterlockedMax(Sums[In[id.x] % 8], id.x); InterlockedXor(Out[In[id.x]], id.x);",
    ],
)
def test_atomics_and_appends_give_one_result_on_any_number_of_threads(load, body):
    declared = (
        "Buffer<uint> In; AppendStructuredBuffer<uint> List; RWStructuredBuffer<uint> Out, Sums;"
    )
    shader, results = load(declared, body), []
    for threads in 1, 2, 7:
        written = {name: np.zeros(140_000, np.uint32) for name in ("List", "Out", "Sums")}
        run(shader, 1000, threads=threads, In=numbers(64_000), **written)
        results.append(np.concatenate([*written.values(), [shader.count("List")]]))
    assert results[0].any()
    assert all(np.array_equal(results[0], each) for each in results)


def test_what_one_kernel_appends_another_consumes(workspace, device):
    Path("Queue.compute").write_text("""#pragma kernel Fill
    #pragma kernel Drain
    AppendStructuredBuffer<uint> Put; ConsumeStructuredBuffer<uint> Take; RWBuffer<uint> Sum;
    [numthreads(8, 1, 1)] void Fill(uint id : SV_DispatchThreadID) { if (id % 2) Put.Append(id); }
    [numthreads(1, 1, 1)] void Drain() { InterlockedAdd(Sum[0], Take.Consume()); }""")
    shader = shaderun.load("Queue.compute")
    shader["Put"] = shader["Take"] = np.zeros(20, np.uint32)
    shader["Sum"] = [0]
    shader.dispatch("Fill", 2, device=device)
    assert shader.count("Take") == 8
    shader.dispatch("Drain", 8, device=device)
    assert (shader["Sum"][0], shader.count("Put")) == (sum(range(1, 16, 2)), 0)
    shader["Take"] = [1, 2, 40]  # A buffer that is first consumed starts full.
    shader.dispatch("Drain", 1, device=device)
    shader.set_count("Take", 1)
    shader.dispatch("Drain", 1, device=device)
    assert shader["Sum"][0] == 64 + 40 + 1


def test_a_read_only_name_sees_an_array_as_it_was(load, device):
    shader = load(
        "StructuredBuffer<uint> In; RWStructuredBuffer<uint> Out;", "Out[id.x] = In[id.x - 1];"
    )
    for view in (lambda x: x, lambda x: x[:]):
        data = np.arange(1, 641, dtype=np.uint32)
        run(shader, 10, device, In=view(data), Out=data)
        assert data.tolist() == list(range(640))


def test_keywords_and_a_kernels_own_macros(workspace):
    Path("Pick.compute").write_text("""#pragma kernel A BASE=10 // NOT_THIS
    #pragma kernel B BASE=20 DOUBLED
    #pragma multi_compile _ PLUS
    RWStructuredBuffer<int> Out; int Offset;
    void store() {
        Out[0] = BASE + Offset;
    #if DOUBLED || NOT_THIS
        Out[0] *= 2;
    #endif
    #if PLUS
        Out[0] += 1;
    #endif
    }
    [numthreads(1, 2, 3)] void A() { store(); }
    [numthreads(1, 1, 1)] void B() { store(); }""")
    shader = shaderun.load("Pick.compute")
    assert (shader.kernels, shader.group_size("A")) == (("A", "B"), (1, 2, 3))
    shader["Out"], shader["Offset"] = [0], -3
    shader.dispatch("A", 1)
    assert shader["Out"][0] == 7
    shader.keywords.add("PLUS")
    shader.dispatch("B", (1, 1))
    assert shader["Out"][0] == 35


def test_a_buffer_may_be_a_parameter_of_the_kernel(workspace):
    head = "void Main(uint id : SV_DispatchThreadID, RWStructuredBuffer<uint> Out)"
    Path("A.compute").write_text(
        f"#pragma kernel Main\n[numthreads(2,1,1)] {head} {{ Out[id]++; }}"
    )
    run(shaderun.load("A.compute"), Out=(data := np.arange(3)))
    assert data.tolist() == [1, 2, 2]


def test_mistakes_are_named(load):
    shader = load("RWStructuredBuffer<uint> Data;", "Data[id.x] = 1;")
    assert "'Data', which has not been set" in message(lambda: run(shader))
    assert "no buffer, texture or uniform 'data'" in message(lambda: run(shader, data=[1]))
    assert "no kernel 'main'" in message(lambda: shader.dispatch("main", 1))
    for groups in (-1, 1.5, (), (1, 1, 1, 1), "1", None):
        assert "up to three whole numbers" in message(lambda x=groups: run(shader, x))
    assert "65,535" in message(lambda: run(shader, 65_536))
    assert "number of threads" in message(lambda: run(shader, (65_535, 65_535)))
    run(shader, 0, Data=[7])
    assert shader["Data"].tolist() == [7]
    run(shader, np.array([1, 1, 1]), Data=np.zeros(0, np.uint32))
