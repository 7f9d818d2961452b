"""Draws small scenes in Ogre and in shaderun, and compares the pictures.

    python -m conformance.ogre_pictures PYTHON OGRE_CHECKOUT/Samples/Media -o OUT

PYTHON has the package ogre-python. OUT gets each scene with both pictures, and a sheet for each
suite. The run fails if a case differs without a reason, or matches although it has one.
"""

from __future__ import annotations

import argparse
import warnings
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from numpy.typing import NDArray

import shaderun
from conformance.ogre_pictures import attributes, compositors
from conformance.ogre_pictures.case import Case
from conformance.sheets import contact_sheet
from shaderun.tools.comparison import amplified, levels_between

_LEVELS = 3
_SHARES = {"same": 0.001, "close": 0.01}
"""The largest share of the pixels that may differ by more than ``_LEVELS``."""
_FAILURES = ("differs", "matches despite its reason")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", type=Path)
    parser.add_argument("media", type=Path)
    parser.add_argument("-o", "--out", type=Path, required=True)
    parser.add_argument("--only", default="", help="a part of the names of the cases to draw")
    options = parser.parse_args()
    warnings.simplefilter("ignore", shaderun.ShaderWarning)  # Some cases are faulty on purpose.
    out, media = options.out.absolute(), options.media.absolute()
    suites = {
        "attributes": attributes.cases(out / "resources"),
        "examples": compositors.examples(media),
        "ssao": compositors.ssao_views(media),
    }
    total: Counter[str] = Counter()
    for name, cases in suites.items():
        counts = _run((x for x in cases if options.only in x.name), options.python, out / name)
        print(f"{name}: {counts.total()} cases", *(f"{n} {x}" for x, n in counts.items()), sep=", ")
        total += counts
    raise SystemExit(any(total[each] for each in _FAILURES))


def _run(cases: Iterable[Case], ogre_python: Path, out: Path) -> Counter[str]:
    counts: Counter[str] = Counter()
    cells: list[tuple[str, NDArray]] = []
    for case in cases:
        theirs, ours = case.draw(ogre_python, out)
        levels = levels_between(theirs, ours)
        share = (levels > _LEVELS).mean()
        outcome = _outcome(case, share, is_blank=bool((theirs == theirs[0, 0]).all()))
        counts[outcome] += 1
        if outcome != "same":
            print(f"{share:7.2%}  {case.name}: {outcome}. {case.differs}", flush=True)
        marked = amplified(ours, levels, _LEVELS)
        cells += (case.name, theirs[..., :3]), ("shaderun", ours[..., :3]), (f"{share:.2%}", marked)
    if cells:
        contact_sheet(cells, columns=9).save(out.with_suffix(".png"))
    return counts


def _outcome(case: Case, share: float, is_blank: bool) -> str:
    match = next((name for name, most in _SHARES.items() if share <= most), None)
    if case.differs:
        return "matches despite its reason" if match else "known to differ"
    return "blank" if match and is_blank else match or "differs"


if __name__ == "__main__":
    main()
