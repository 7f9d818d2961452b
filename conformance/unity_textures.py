"""python -m conformance.unity_textures FOLDER

Holds the texture importer against the thumbnails in FOLDER's ``.unitypackage`` files. The editor
makes a thumbnail from the imported texture, so it is one of its mipmaps, after block compression.
Cubes, and textures with no level of the thumbnail's size, are left out.
"""

from __future__ import annotations

import io
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image

from conformance.unity_previews.packages import entries_of
from shaderun import assets
from shaderun.files import Files
from shaderun.unity.textures.settings import ImportSettings
from shaderun.unity.textures.sources import ImportedImage, open_source

_PARTS = ("pathname", "asset", "asset.meta", "preview.png")


def textures_in(package: Path) -> Iterator[tuple[str, bytes, bytes, bytes]]:
    """The name, file, ``.meta`` file and thumbnail of each image."""
    for entry in entries_of(package):
        if entry.keys() >= set(_PARTS):
            pathname, data, meta, thumbnail = (entry[part] for part in _PARTS)
            name = PurePosixPath(pathname.decode(errors="replace").splitlines()[0]).name
            if name.lower().endswith(assets.IMAGE_SUFFIXES):
                yield name, data, meta, thumbnail


def difference(path: Path, thumbnail: bytes) -> float | None:
    """The mean, in levels."""
    source = open_source(Files(), path, None, ImportSettings())
    assert isinstance(source, ImportedImage)
    theirs = np.asarray(Image.open(io.BytesIO(thumbnail)), float)
    if source.settings.cube_mapping != "frames":
        return None
    for level in source.texture("2d", linear=False).levels:
        if level.shape[1:3] == theirs.shape[:2]:
            ours = assets.to_floats(level[0, ::-1]) * 255
            ours = ours[..., [3, 1]] if source.settings.normal_map else ours
            channels = min(ours.shape[2], theirs.shape[2])
            return float(np.abs(ours[..., :channels] - theirs[..., :channels]).mean())
    return None


def main(folder: str) -> None:
    packages = sorted(Path(folder).glob("*.unitypackage"))
    distinct = {(each[1], each[2]): each for package in packages for each in textures_in(package)}
    rows = []
    with TemporaryDirectory() as scratch:
        for number, (name, data, meta, thumbnail) in enumerate(distinct.values()):
            path = Path(scratch, f"{number}.png")
            path.write_bytes(data)
            Path(f"{path}.meta").write_bytes(meta)
            if (levels := difference(path, thumbnail)) is not None:
                rows.append((levels, name))
    print(*(f"{levels:6.2f}  {name}" for levels, name in sorted(rows)), sep="\n")
    within = ", ".join(f"{sum(x <= limit for x, _ in rows)} within {limit}" for limit in (3, 8))
    print(f"of {len(rows)}: {within}; median {statistics.median(x for x, _ in rows):.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
