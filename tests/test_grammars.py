"""Random sentences of each language pass, and damaged ones give diagnostics, never an exception."""

import pytest

from tests.support.grammar_fuzzing import LANGUAGES, try_sentence

SEEDS = 20


@pytest.mark.parametrize("language", LANGUAGES)
def test_valid_input_passes_and_damaged_input_is_diagnosed(language, tmp_path):
    assert sum(try_sentence(tmp_path, language, seed) for seed in range(SEEDS)) > SEEDS
