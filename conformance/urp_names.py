"""Lists the names in which our URP shader library differs from the versions of Unity's.

    python -m conformance.urp_names FOLDER...

Each FOLDER holds Packages/com.unity.render-pipelines.core and .universal of one version. This
writes the two lists that src/shaderun/unity/universal/library.py reads.
"""

from __future__ import annotations

import argparse
import re
import textwrap
from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from shaderun.unity.forward.pipeline import BUILT_IN
from shaderun.unity.universal import library

_OURS = Path(library.__file__).with_name("include")
_USUAL = "Core.hlsl", "Lighting.hlsl"
_COMMENT = re.compile(r"//.*|(?s:/\*.*?\*/)")
_DIRECTIVE = re.compile(r"(?m)^[ \t]*#(?:.*\\\n)*.*")
_RESOURCE = re.compile(r"\b(?:TEXTURE\w+|SAMPLER\w*)\((\w+)\)\s*;")
_BRACKETED = re.compile(r"\{[^{}]*\}|\([^()]*\)")
# A name that is one small word, or in camelCase, is a local that the brackets did not hide.
_DECLARED = re.compile(r"[\w>,]\s+((?:k?[A-Z]|[a-z]*_)\w\w+)(?=\s*[;,=\[:@])")


@cache
def _text(path: Path) -> str:
    return _COMMENT.sub("", path.read_text(encoding="utf-8", errors="replace"))


@cache
def _declared(path: Path) -> Counter[str]:
    """The globals under any condition, with the number of each one's overloads."""
    code, count = _RESOURCE.sub(r"resource \1;", _DIRECTIVE.sub("", _text(path))), 1
    while count:
        code, count = _BRACKETED.subn("@", code)
    return Counter(_DECLARED.findall(code))


def _reached(root: Path, header: Path) -> Counter[str]:
    """What a header declares, together with all that it includes."""
    seen, waiting = set(), [root / header]
    while waiting:
        if (path := waiting.pop()) not in seen and path.is_file():
            seen.add(path)
            names = re.findall(r'#\s*include\w*\s*"([^"]+)"', _text(path))
            waiting += (folder / name for name in names for folder in (root, path.parent))
    return sum(map(_declared, seen), Counter())


def _headers(root: Path) -> set[Path]:
    return {path.relative_to(root) for path in (root / "Packages").glob("*/**/*.hlsl")}


def lacking(unity: Path) -> set[str]:
    """Unity's headers that we do not have, and the names that are missing from those we have."""
    ours, theirs = _headers(_OURS), _headers(unity)
    files = *_OURS.rglob("*.hlsl"), BUILT_IN.includes.folders[0] / "UnityInstancing.cginc"
    known = {word for path in files for word in re.findall(r"\w+", _text(path))}
    names = {name for header in ours & theirs for name in _reached(unity, header)}
    for header in ours & theirs:
        names.update(re.findall(r"#\s*define\s+([A-Z_]\w\w+)", _text(unity / header)))
    names = {name for name in names - known if not name.endswith("_INCLUDED")}
    return names | {header.as_posix().removeprefix("Packages/") for header in theirs - ours}


def replaceable(unity: Path) -> set[str]:
    """The names that one of our headers brings, and the same header of this version does not."""
    core, lighting = (Path("Packages", library.PACKAGES[0], "ShaderLibrary", x) for x in _USUAL)
    names = set(_reached(_OURS, core) - _reached(unity, core))
    usual = _reached(unity, core) | _reached(unity, lighting)
    for header in _headers(_OURS) & _headers(unity):
        names.update(_reached(_OURS, header) - (_reached(unity, header) | usual))
    return {name for name in names if not name.lower().startswith("shaderun_")}


def _write(path: Path, names: Iterable[str]) -> None:
    lines = textwrap.wrap(
        " ".join(sorted(names)), 100, break_long_words=False, break_on_hyphens=False
    )
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folders", type=Path, nargs="+", metavar="FOLDER")
    folders = parser.parse_args().folders
    for listed in (lacking, replaceable):
        _write(_OURS.with_name(f"{listed.__name__}.txt"), set().union(*map(listed, folders)))
