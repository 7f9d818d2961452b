"""A short, seeded run of the fuzzer for scene files, graphs, ``.cfg``, ``.meta`` and ``.mat``."""

import warnings
from contextlib import suppress

import pytest

from shaderun import Error
from tests.support.reader_fuzzing import READERS, try_damaged, write_project

SEEDS = 100


@pytest.mark.parametrize("reader", READERS)
def test_a_damaged_file_is_used_or_refused_at_a_place(reader, tmp_path):
    write_project(tmp_path)
    refused = sum(try_damaged(tmp_path, reader, seed) for seed in range(SEEDS))
    assert refused < SEEDS or reader == "binary"  # That sample lacks most of a material.


def test_a_root_bone_at_infinity_raises_no_numpy_warning(tmp_path):
    write_project(tmp_path)
    name, [sound], use = READERS["prefab"]
    (tmp_path / name).write_text(sound.replace("Position: {x: 0,", "Position: {x: 1e999,"))
    with warnings.catch_warnings(record=True) as caught, suppress(Error):
        warnings.simplefilter("always")
        use(tmp_path / name)
    assert RuntimeWarning not in {each.category for each in caught}
