"""A scene that both Ogre and shaderun draw."""

from __future__ import annotations

import math
import os
import re
import subprocess
import tomllib
from pathlib import Path
from typing import NamedTuple

import jinja2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

import shaderun

STAGE = Path(__file__).with_name("stage")


class Case(NamedTuple):
    """``files`` are its scripts by name. ``differs`` says why the pictures should not match."""

    name: str
    scene: str
    files: dict[str, str]
    system: str
    differs: str = ""

    def draw(self, ogre_python: Path, out: Path) -> tuple[NDArray, NDArray]:
        """Ogre's picture and ours, which are also left in a folder of ``out`` with the scene."""
        folder = out / re.sub(r"[^\w.-]+", "_", self.name)
        folder.mkdir(parents=True, exist_ok=True)
        scenes = {"case.scene.toml": self.scene, "case.scene": _dot_scene(self.scene)}
        for name, text in (scenes | self.files).items():
            (folder / name).write_text(text, "utf-8")
        _run_ogre(ogre_python, self.system, folder)
        ours = shaderun.Scene.load(folder / "case.scene.toml").render().pixels
        Image.fromarray(ours).save(folder / "shaderun.png")
        return np.array(Image.open(folder / "ogre.png")), ours


def _dot_scene(scene: str) -> str:
    text = (STAGE / "dot_scene.jinja").read_text("utf-8")
    template = jinja2.Template(text, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return template.render(tomllib.loads(scene), zip=zip, radians=math.radians)


def _run_ogre(python: Path, system: str, folder: Path) -> None:
    """Ogre is kept off any display. Its log goes to a cache, which is put in the folder."""
    environment = os.environ | {
        "DISPLAY": "",
        "EGL_PLATFORM": "surfaceless",
        "XDG_CACHE_HOME": str(folder),
        "MESA_SHADER_CACHE_DISABLE": "true",
    }
    command = [python.absolute(), Path(__file__).with_name("in_ogre.py"), system]
    result = subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True, check=False
    )
    if result.returncode:
        raise SystemExit(f"Ogre failed in {folder}:\n{result.stderr}")
