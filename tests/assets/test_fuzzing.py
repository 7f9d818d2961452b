"""A short, seeded run of the readers' fuzzer."""

import gc
import sys

import pytest

from tests.support.asset_fuzzing import samples, try_damaged

SAMPLES = samples()


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", SAMPLES)
def test_a_damaged_file_gives_an_asset_or_an_error(name, tmp_path):
    starts_a_process = name.endswith((".obj", ".ply", ".stl", ".fbx", ".dae"))
    seeds = range(10 if starts_a_process else 100)
    assert sum(try_damaged(tmp_path / name, SAMPLES[name], seed) for seed in seeds) > 0


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", ["a.png", "a.tif"])
def test_damaged_images_do_not_use_up_the_references_to_none(name, tmp_path):
    counts = []
    for _ in range(2):  # The first round imports the decoder.
        for seed in range(500):
            try_damaged(tmp_path / name, SAMPLES[name], seed)
        gc.collect()
        counts.append(sys.getrefcount(None))
    assert counts[1] >= counts[0]
