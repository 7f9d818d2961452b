"""The page of limits says what the source does."""

import re
from collections import Counter
from pathlib import Path
from pkgutil import resolve_name

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "src/shaderun"
PAGE = (ROOT / "docs/manual/limits.md").read_text("utf-8")
ROW = re.compile(r"\| ([\d,]+)( [MG]iB)? \|$", re.MULTILINE)
UNITS = {"": 1, " MiB": 1 << 20, " GiB": 1 << 30}
DEFINITION = re.compile(r"^(MAX_\w+|[A-Z]\w*_(?:LIMIT|BUDGET)|LOG_WORDS) = ", re.MULTILINE)
# Sizes of the generated code's records, and a rule of Ogre's own. No input is refused for them.
NOT_LIMITS = ("cpu.layout:MAX_", "ogre.material.fixed_passes:MAX_LIGHTS")


def test_each_limit_has_a_row_with_its_number():
    names = [
        f"{'.'.join(path.relative_to(PACKAGE).with_suffix('').parts)}:{constant}"
        for path in PACKAGE.rglob("*.py")
        for constant in DEFINITION.findall(path.read_text("utf-8"))
    ]
    limits = {x: resolve_name(f"shaderun.{x}") for x in names if not x.startswith(NOT_LIMITS)}
    rows = [int(number.replace(",", "")) * UNITS[unit] for number, unit in ROW.findall(PAGE)]
    unlisted = Counter(limits.values()) - Counter(rows)
    assert {name: value for name, value in limits.items() if value in unlisted} == {}
    assert sorted(rows) == sorted(limits.values())
