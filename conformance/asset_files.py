"""Loads every mesh and image under some folders, and counts the outcomes by suffix.

python -m conformance.asset_files FOLDER...
"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from shaderun import assets
from shaderun.diagnostics import Error

_LOADERS = {
    **dict.fromkeys(assets.IMAGE_SUFFIXES, assets.load_image),
    **dict.fromkeys(assets.MESH_SUFFIXES, assets.load_mesh),
}


def main(folders: Sequence[Path]) -> None:
    files = sorted(path for folder in folders for path in folder.rglob("*") if path.is_file())
    for suffix, load in _LOADERS.items():
        paths = [path for path in files if path.name.lower().endswith(suffix)]
        refusals: Counter[str] = Counter()
        for path in paths:
            try:
                load(path)
            except Error as failure:
                message = failure.diagnostics[0].message
                refusals[message.replace(str(path), "FILE").replace(path.name, "FILE")] += 1
        if paths:
            print(f"{suffix}: {len(paths) - refusals.total()} of {len(paths)} load", flush=True)
        for message, count in refusals.most_common():
            print(f"  {count}: {message}")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main([Path(each) for each in sys.argv[1:]])
