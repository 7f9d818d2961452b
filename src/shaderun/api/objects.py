"""An object as users handle it."""

from __future__ import annotations

import os

from shaderun import scene
from shaderun.api.loader import Loader
from shaderun.files import Files
from shaderun.lookup import Search


class Object(scene.Object):
    """A mesh in a place, as ``Scene.add`` makes it.

    Every attribute may be changed, and a mesh or a material may be given by its name.
    """

    def __setattr__(self, name: str, value: object) -> None:
        if name == "material":
            value = with_materials_loaded(value, Search(Files()))
        elif name == "mesh" and isinstance(value, str | os.PathLike):
            value = Loader(Search(Files())).mesh(value, self.materials[0])
        super().__setattr__(name, value)


def with_materials_loaded(value: object, search: Search) -> object:
    """A material, or a list of them, with each name replaced by what it stands for."""
    if isinstance(value, list | tuple):
        return [with_materials_loaded(each, search) for each in value]
    return Loader(search).material(value) if isinstance(value, str | os.PathLike) else value
