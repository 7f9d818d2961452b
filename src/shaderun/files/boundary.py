"""Which files an input may name. Input is not trusted: it may come from anyone's pull request.

Paths here are real ones (absolute, with every link followed), unless a function says otherwise.
"""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import PurePath
from typing import NamedTuple

from shaderun.diagnostics import Error, Place, error
from shaderun.files.store import Store

SOURCE_SUFFIXES = (
    *(".shader", ".cginc", ".hlsl", ".hlsli", ".compute", ".shadergraph", ".shadersubgraph"),
    *(".cg", ".cgh", ".fx", ".fxh", ".hlsl4", ".h", ".inc", ".glsl", ".glslinc", ".glsles"),
    *(".vert", ".frag", ".geom", ".tesc", ".tese", ".comp", ".vs", ".ps", ".vp", ".fp", ".gp"),
    *(".vertex", ".fragment", ".geometry", ".vsh", ".psh", ".fsh", ".gsh", ".fs"),
    *(".mat", ".meta", ".prefab", ".unity", ".material", ".program", ".compositor"),
    *(".scene.toml", "shaderun.toml"),
)
"""Shaders, materials, prefabs and our own files, which are read wherever they lie."""
MEDIA_SUFFIXES = (
    *(".png", ".jpg", ".jpeg", ".tga", ".psd", ".tif", ".tiff", ".bmp", ".gif", ".webp"),
    *(".psb", ".dds", ".hdr", ".exr", ".asset", ".cubemap"),
    *(".obj", ".ply", ".gltf", ".glb", ".fbx", ".dae", ".stl", ".mesh", ".mesh.xml"),
    *(".bin", ".glbin", ".glbuf", ".npy", ".bytes", ".zip", ".pk3"),
)
"""Images and meshes, with buffers and the zips that hold them."""
PACKAGE_SUFFIX = ".unitypackage"


class Boundary(NamedTuple):
    homes: tuple[str, ...] | None = None
    """The repository and the project that the input lies in. None while the user names files."""
    searched: tuple[str, ...] = ()
    """The folders and files that the user gave to be searched."""
    allowed: tuple[str, ...] = ()
    """The folders and files that the user opened up, hidden files included."""

    def require(self, real: str, media: tuple[str, ...], named: PurePath, named_at: Place) -> None:
        """Raises unless input may read the file at ``real``, which it ``named`` another way.

        Input that has no home may read any file with one of the suffixes in ``media``.
        """
        if self._contains(real, media):
            return
        if _below((*(self.homes or ()), *self.searched), real):
            reason = "it is hidden"
        elif self.homes:
            reason = f"it lies outside '{self.homes[0]}'"
        else:
            reason = f"it is not a shader{', an image or a mesh' if media else ' source'}"
        folder = PurePath(real).parent
        note = f"if you trust this input, give --allow '{folder}' (in Python, allow=)"
        raise error("outside-file", f"'{named}' is not read, because {reason}", named_at, note)

    def _contains(self, path: str, media: tuple[str, ...]) -> bool:
        name = path.lower()
        if self.homes is None or name.endswith(SOURCE_SUFFIXES):
            return True
        is_media = name.endswith(media)
        if (is_media and not self.homes) or _below(self.allowed, path):
            return True
        # Hidden files are where tokens are kept: .env, or the .git/config of a CI job.
        inside = _below((*self.homes, *self.searched), path)
        return any(is_media or f"{os.sep}." not in rest for rest in inside)


def raise_if_outside(failure: Error) -> None:
    """A damaged file may be left out of a picture, but one past the boundary stops the run."""
    if failure.diagnostics[0].code == "outside-file":
        raise failure


def homes_of(folder: PurePath, store: Store) -> tuple[str, ...]:
    """The repository and the Unity project that a folder lies in, if any, the outer one first.

    ``folder`` may have links. One that leads out of a repository keeps that repository as its home.
    """
    real = store.real_path(str(folder))
    if PurePath(real) != folder and folder.parent != folder:
        outer = homes_of(folder.parent, store)
        if outer and not _below(outer, real):
            return outer
    return _homes_around(PurePath(real), store)


def _homes_around(folder: PurePath, store: Store) -> tuple[str, ...]:
    """A submodule belongs to the repository around it. The user's folder and the root never count.

    A ``.unitypackage`` is a project by itself, wherever it was saved.
    With neither ``.git`` nor ``ProjectSettings``, ``Assets`` and ``Packages`` stand for a project.
    """
    repository = project = assets = None
    user = PurePath(store.real_path(os.path.expanduser("~")))  # noqa: PTH111 (Path.home may raise.)
    for each in reversed((folder, *folder.parents)):
        if each in (user, each.parent):
            continue
        git = store.status(str(each / ".git"))
        if git and (git.kind == "folder" or repository is None):
            repository = each
        if project is None and store.status(str(each / "ProjectSettings")):
            project = each  # The outermost, since Assets may hold a folder of that name too.
        if each.suffix.lower() == PACKAGE_SUFFIX:
            repository, project = None, each
        if each.name == "Assets":
            assets = each
    without_settings = assets, assets and assets.with_name("Packages")
    found = (repository, project) if repository or project else without_settings
    return tuple(sorted({str(each) for each in found if each}))


def _below(tops: Iterable[str], path: str) -> list[str]:
    """What is left of ``path`` after each of ``tops`` that it is, or lies under."""
    whole = os.path.normcase(path) + os.sep
    starts = (os.path.normcase(top).rstrip(os.sep) for top in tops)
    return [whole[len(start) :] for start in starts if whole.startswith(start + os.sep)]
