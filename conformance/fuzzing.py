"""Runs each of the tests' fuzzers for some seconds, on all cores, and prints the seeds that fail.

A fuzzer is a function of a seed. It raises if a damaged input is neither used nor refused with a
diagnostic, or if a random program does not give NumPy's result.
"""

from __future__ import annotations

import argparse
import os
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from fnmatch import fnmatch
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import get_args

import numpy as np

from shaderun import Error, cpu, gpu
from shaderun.configuration import Device
from shaderun.tools.pool import run_all
from tests.support import asset_fuzzing, glsl_fuzzing, grammar_fuzzing, ogre_fuzzing, reader_fuzzing
from tests.support.random_programs import RandomProgram

Fuzzer = Callable[[int], object]


def fuzzers(folder: Path, public: list[Path], device: Device) -> dict[str, Fuzzer]:
    """Each writes its inputs into the folder. Some also damage the files in ``public``."""
    files = sorted(path for each in public for path in each.rglob("*") if path.is_file())
    glsl_files = [path for path in files if path.suffix in glsl_fuzzing.STAGES]
    found: dict[str, Fuzzer] = {
        "programs/random": partial(try_program, device),
        "source/glsl": partial(glsl_fuzzing.run_case, files=glsl_files),
        "source/ogre": partial(ogre_fuzzing.run_case, folder),
    }
    if shaders := [path for path in files if path.suffix == ".shader"]:
        found["source/shader"] = partial(grammar_fuzzing.try_damaged_shader, folder, shaders)
    for language in grammar_fuzzing.LANGUAGES:
        found[f"grammar/{language}"] = partial(grammar_fuzzing.try_sentence, folder, language)
    for reader in reader_fuzzing.READERS:
        found[f"project/{reader}"] = partial(reader_fuzzing.try_damaged, folder, reader)
    for name, data in asset_fuzzing.samples().items():
        found[f"asset/{name}"] = partial(asset_fuzzing.try_damaged, folder / name, data)
    return found


def try_program(device: Device, seed: int) -> None:
    program = RandomProgram(seed, portable=device == "gpu" or seed % 4 == 0)
    back_end = gpu if device == "gpu" else cpu
    np.testing.assert_array_equal(back_end.render(program.frame()), program.expected())


def run(options: argparse.Namespace, name: str) -> tuple[int, list[str]]:
    """Returns how many seeds were tried, and a line for each that failed."""
    warnings.simplefilter("ignore", UserWarning)
    with tempfile.TemporaryDirectory() as folder:
        if name.startswith("project/"):
            reader_fuzzing.write_project(Path(folder))
        fuzzer = fuzzers(Path(folder), options.public, options.device)[name]
        seed, failures = options.seed, []
        end = time.monotonic() + options.seconds
        while time.monotonic() < end:
            try:
                fuzzer(seed)
            except Exception as failure:
                failures.append(f"seed {seed}: {failure!r:.200}")
            seed += 1
    return seed - options.seed, failures


def main() -> int:
    parser = argparse.ArgumentParser("python -m conformance.fuzzing", description=__doc__)
    parser.add_argument("seconds", type=float, help="how long each fuzzer runs")
    parser.add_argument("patterns", nargs="*", default=["*"], help="such as 'asset/*.png'")
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--public", type=Path, nargs="+", default=[], help="folders of shaders")
    parser.add_argument("--device", choices=get_args(Device), default="cpu", help="for programs")
    options = parser.parse_args()
    known = fuzzers(Path(), options.public, options.device)
    names = [name for name in known if any(fnmatch(name, each) for each in options.patterns)]
    if not names:
        parser.error(f"no fuzzer matches; there are {', '.join(known)}")
    with tempfile.TemporaryDirectory() as cache:
        os.environ["SHADERUN_CACHE"] = cache  # Damaged inputs would crowd out the user's own.
        results = list(run_all(partial(run, options), names, "fuzzing"))
    failed = False
    for name, result in zip(names, results, strict=True):
        tried, failures = (0, [str(result)]) if isinstance(result, Error) else result
        print(f"{name}: {tried} seeds, {len(failures)} failed", *failures, sep="\n  ")
        failed |= bool(failures)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(import_module(__spec__.name).main())  # Workers cannot import __main__.
