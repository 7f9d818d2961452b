"""Times Unity's texture import and anisotropic filtering: python -m benchmarks.textures

It reports processor time, the least of three runs. Imported textures are not kept on disk.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import shaderun
from benchmarks import art
from benchmarks.stopwatch import processor_seconds
from shaderun import assets
from shaderun.diagnostics import Source
from shaderun.unity.textures.importer import imported
from shaderun.unity.textures.settings import read_import_settings

Task = tuple[str, Callable[[], object]]

_USUAL = "sRGBTexture: 1\nnPOTScale: 1\nmaxTextureSize: 2048\n"
_IMPORTS = [
    ("2048x2048", (2048, 2048), ""),
    ("the same, dilated", (2048, 2048), "alphaIsTransparency: 1"),
    ("the same, as a normal map from gray", (2048, 2048), "textureType: 1\nconvertToNormalMap: 1"),
    ("1920x1080, scaled to 2048x1024", (1920, 1080), ""),
    ("4096x4096, scaled to 2048x2048", (4096, 4096), ""),
    ("a panorama of 4096x2048, as a cube", (4096, 2048), "textureShape: 2"),
]


def import_tasks() -> Iterator[Task]:
    for label, size, fields in _IMPORTS:
        image = assets.as_picture(art.photograph(*size))
        image.levels[0][..., 3] *= image.levels[0][..., 1] < 128
        settings = read_import_settings(Source("a.meta", _USUAL + fields))
        kind = "cube" if "Shape" in fields else "2d"
        yield f"import {label}", partial(imported, image, settings, kind, False)


def filtering_tasks(folder: Path) -> Iterator[Task]:
    for level in (1, 2, 9, 16):
        path = folder / f"{level}.png"
        path.write_bytes(assets.encode_png(art.photograph(512, 512)))
        Path(f"{path}.meta").write_text(f"filterMode: 2\naniso: {level}\n", "utf-8")
        material = shaderun.load("builtin:Unlit/Texture")
        material["_MainTex"], material["_MainTex_ST"] = path, (20, 20, 0, 0)
        scene = shaderun.Scene(size=(1920, 1080))
        scene.camera = shaderun.Camera((0, 0.6, -4), look_at=(0, 0, -2))
        scene.add("plane", material, scale=3)
        yield f"an unlit floor at 1920x1080, anisotropy {level}", partial(scene.render, threads=1)


def main() -> None:
    print("| task | ms |\n|---|---:|")
    with TemporaryDirectory() as folder:
        for tasks in (import_tasks(), filtering_tasks(Path(folder))):
            for label, task in tasks:
                print(
                    f"| {label} | {min(processor_seconds(task) for _ in range(3)) * 1e3:,.0f} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
