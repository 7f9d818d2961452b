"""What the page offers to save: the picture, the painted mesh, and a scene that draws the same."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from shaderun import assets
from shaderun.api.scene import Scene
from shaderun.api.scene_writer import SceneWriter
from shaderun.diagnostics import error
from shaderun.files import Files, write_atomically
from shaderun.lookup import file_stem
from shaderun.preview.session import Session
from shaderun.scene import Object


class Download(NamedTuple):
    name: str
    data: bytes


def picture(session: Session, scene: Scene) -> Download:
    image = scene.render(device=session.options.device, threads=session.options.threads)
    return Download(f"{file_stem(session.path)}.png", assets.encode_png(image.pixels))


def mesh(session: Session, scene: Scene) -> Download:
    """The mesh that was painted last, or else the first."""
    if not scene.objects:
        raise error("bad-value", "this scene has no mesh")
    chosen = scene.objects[next(reversed(session.changes.painted), 0)]
    return Download(f"{file_stem(session.path)}-painted.ply", assets.encode_ply(chosen.mesh))


def scene_file(session: Session, scene: Scene) -> Download:
    """The user's files get absolute paths. Painted meshes and dropped images go into a zip."""
    stem = file_stem(session.path)
    scene.objects = [
        part
        for number, placed in enumerate(scene.objects)
        for part in (
            _saved_as_ply(placed, session.folder / f"{stem}-painted-{number + 1}")
            if number in session.changes.painted
            else [placed]
        )
    ]
    writer = SceneWriter(scene, session.folder, movable=True)
    text = writer.text().encode()
    own = sorted(path for path in writer.named if session.folder in path.parents)
    if not own:
        return Download(f"{stem}.scene.toml", text)
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as files:
        files.writestr(f"{stem}.scene.toml", text)
        for path in own:
            files.writestr(path.relative_to(session.folder).as_posix(), Files().read_asset(path))
    return Download(f"{stem}.zip", archive.getvalue())


def _saved_as_ply(placed: Object, name: Path) -> Iterator[Object]:
    """An object for each submesh, since a PLY file holds only one."""
    for index, submesh in enumerate(placed.mesh.submeshes):
        path = name.with_name(f"{name.name}-{index + 1}.ply")
        write_atomically(path, assets.encode_ply(replace(placed.mesh, submeshes=(submesh,))))
        part = copy(placed)
        part.mesh = assets.load_mesh(path)
        part.material = placed.materials[min(index, len(placed.materials) - 1)]
        yield part
