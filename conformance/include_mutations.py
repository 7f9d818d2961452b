"""Puts one mistake at a time into a copy of our Unity headers, and counts those that are caught.

    python -m conformance.include_mutations [--seed N] [--mutations N]

A mutation makes a constant 5% too large or flips a sign, in the procedural sky or in a header that
is compared with Unity's. It is caught if a trial no longer gives Unity's stored results, which is
what tests/unity/include/test_against_unity.py asks. Each survivor is printed.
"""

from __future__ import annotations

import argparse
import random
import re
import shutil
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from conformance.include_trials import stored
from conformance.include_trials.suites import OURS, SKY
from shaderun import Error, hlsl

_TOKEN = re.compile(
    r"""//.* | \#\s*(?:if|elif|include)(?:.*\\\n)*.* | \#define\ \w+\ 1\n
    | \[[^]]*\] | [A-Za-z_]\w* | \+\+ | --
    | (?P<constant> \d+ (?:\.\d*)? (?:e-?\d+)? ) | (?P<sign> [-+] )""",
    re.VERBOSE,
)
_CAUGHT, _SURVIVES, _INVALID = "caught", "survives", "does not compile"


class Mutation(NamedTuple):
    path: Path
    token: re.Match[str]
    replacement: str

    @property
    def text(self) -> str:
        source = self.token.string
        return source[: self.token.start()] + self.replacement + source[self.token.end() :]

    def __str__(self) -> str:
        row = self.token.string.count("\n", 0, self.token.start())
        line = self.text.splitlines()[row].strip()
        return f"{self.path.name}:{row + 1}: {self.token[0]} became {self.replacement} in: {line}"


def mutations_of(path: Path) -> Iterator[Mutation]:
    """Comments, the preprocessor's conditions and flags, subscripts and zeros are left alone."""
    for token in _TOKEN.finditer(path.read_text(encoding="utf-8")):
        if token["sign"]:
            yield Mutation(path, token, "+" if token[0] == "-" else "-")
        elif token["constant"] and float(token[0]):
            yield Mutation(path, token, str(round(1.05 * float(token[0]), 12)))


def variants_by_header() -> dict[Path, list[stored.Variant]]:
    """The variants that include each header."""
    found = defaultdict(list)
    for variant in stored.load_variants():
        unit = variant.library.unit()
        hlsl.outline(unit)
        for name in {source.name for *_, source in unit.includes.inclusions}:
            found[Path(name)].append(variant)
    return found


def own_trials(mutation: Mutation, variants: list[stored.Variant]) -> Iterator[stored.Variant]:
    """The trials of what the mutated file names. They compile quickly, and catch most mutations."""
    words = set(re.findall(r"\w+", mutation.token.string))
    for variant in variants:
        if own := [each for each in variant.results if each.trial.name.partition("(")[0] in words]:
            yield variant._replace(results=own)


def outcome(mutation: Mutation, variants: list[stored.Variant]) -> str:
    with TemporaryDirectory() as name:
        copy = Path(shutil.copytree(OURS / "include", Path(name, "include")))
        shutil.copy(SKY, copy)
        within = SKY.parent if mutation.path == SKY else OURS / "include"
        (copy / mutation.path.relative_to(within)).write_text(mutation.text, encoding="utf-8")
        in_order = *own_trials(mutation, variants), *variants
        try:
            return _CAUGHT if any(each.faults(copy) for each in in_order) else _SURVIVES
        except Error:
            return _INVALID


def main(seed: int, wanted: int) -> None:
    variants = variants_by_header()
    mutations = [each for path in sorted(variants) for each in mutations_of(path)]
    random.Random(seed).shuffle(mutations)
    counts: Counter[str] = Counter()
    for mutation in mutations:
        result = outcome(mutation, variants[mutation.path])
        counts[result] += 1
        if result != _CAUGHT:
            print(f"{result}: {mutation}", flush=True)
        if counts[_CAUGHT] + counts[_SURVIVES] == wanted:
            break
    tried = counts[_CAUGHT] + counts[_SURVIVES]
    print(f"{counts[_CAUGHT]} of {tried} mutations are caught; {len(mutations)} are possible")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--mutations", type=int, default=60)
    arguments = parser.parse_args()
    main(arguments.seed, arguments.mutations)
