"""The file of Unity's results. It holds our trials and their numbers, and none of Unity's code."""

from __future__ import annotations

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .running import SAMPLES, Library, Trial, differs, run
from .suites import SUITES

PATH = Path(__file__).parents[2] / "tests/unity/include/unity_results.npz"
_STEP = 2.0**-17  # Far finer than the tolerance. Rounding to it makes the file smaller.


class Result(NamedTuple):
    suite: str
    keywords: str
    trial: Trial
    samples: NDArray[np.float32]


class Variant(NamedTuple):
    """Our side of a suite under one set of keywords, with the results that it must give."""

    name: str
    library: Library
    results: list[Result]

    def faults(self, copy: Path | None = None) -> list[str]:
        """The trials that give other results. ``copy`` is a folder to read our headers from."""
        library = self.library._replace(folder=copy) if copy else self.library
        actual = run(library, [each.trial for each in self.results])
        return [
            f"{each.trial.name}: {count} of {SAMPLES} results differ"
            for each, samples in zip(self.results, actual, strict=True)
            if (count := differs(samples, each.samples).sum())
        ]


def save(results: list[Result]) -> None:
    index = json.dumps([(each.suite, each.keywords, *each.trial) for each in results])
    samples = np.round(np.array([each.samples for each in results]) / _STEP) * _STEP
    np.savez_compressed(PATH, index=np.frombuffer(index.encode(), np.uint8), samples=samples)


def load() -> list[Result]:
    with np.load(PATH) as file:
        rows = zip(json.loads(file["index"].tobytes()), file["samples"], strict=True)
    return [Result(suite, keywords, Trial(*trial), row) for (suite, keywords, *trial), row in rows]


def load_variants() -> list[Variant]:
    results = load()
    return [
        Variant(
            f"{name}-{index}",
            suite.library(keywords),
            [each for each in results if (each.suite, each.keywords) == (name, keywords)],
        )
        for name, suite in SUITES.items()
        for index, keywords in enumerate(suite.variants)
    ]
