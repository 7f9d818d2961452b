"""The options that several commands share, each defined once."""

from __future__ import annotations

import argparse
import math
import re
from ast import literal_eval
from collections.abc import Callable
from pathlib import Path
from typing import get_args

from shaderun.api.options import OPTION_NAMES, Options
from shaderun.cli.parser import input_paths
from shaderun.configuration import Device, PipelineName, PlatformName
from shaderun.engines import TARGET_SUFFIXES
from shaderun.lookup import listed
from shaderun.tools.files import store_for


def add_target_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("target", help=f"a {listed((*TARGET_SUFFIXES, 'mesh'))} file, or FILE#NAME")


def add_paths_and_output_folder(parser: argparse.ArgumentParser, contents: str) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="files or folders")
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="DIR", help=f"the folder for {contents}"
    )


def add_search_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("where files are found")
    group.add_argument(
        "--resources",
        action="append",
        type=Path,
        metavar="CFG|DIR|ZIP",
        help="Ogre resources (default: those around the file); may be repeated",
    )
    group.add_argument(
        "--include-dir",
        action="append",
        type=Path,
        dest="include_dirs",
        metavar="DIR",
        help="a folder of Unity include files, searched before ours; may be repeated",
    )
    group.add_argument(
        "--pipeline",
        choices=get_args(PipelineName),
        help="Unity's render pipeline (default: the project's, or else the shader's own)",
    )
    group.add_argument(
        "--allow",
        action="append",
        type=Path,
        metavar="DIR",
        help="let the input name files in this folder, outside its own project; may be repeated",
    )


def add_material_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the material")
    group.add_argument("--material", metavar="NAME", help="which of a file's materials")
    group.add_argument(
        "--set",
        action="append",
        type=_assignment,
        dest="values",
        metavar="NAME=VALUE",
        help="a number, 1,0,0, #ff8800, [[1,0],[0,1]], an image or a pattern; may be repeated",
    )
    group.add_argument(
        "--keyword",
        action="append",
        dest="keywords",
        metavar="K",
        help="switch a shader keyword on; may be repeated",
    )


def add_drawing_options(parser: argparse.ArgumentParser) -> None:
    """All of the shared options."""
    add_material_options(parser)
    add_scene_options(parser)


def add_scene_options(parser: argparse.ArgumentParser) -> None:
    """Those that suit any material."""
    group = parser.add_argument_group("the scene")
    group.add_argument("--size", type=_size, metavar="WxH", help="the picture's size in pixels")
    group.add_argument(
        "--mesh",
        metavar="NAME|FILE",
        help="sphere, cube, quad, plane, cylinder, capsule, painted, a file or an Ogre resource",
    )
    group.add_argument(
        "--rotation", type=_angles, metavar="X,Y,Z", help="turn the mesh, in degrees"
    )
    group.add_argument("--vertex-colors", metavar="IMAGE", help="paint the mesh, through its UVs")
    group.add_argument(
        "--input", metavar="IMAGE", help="draw the shader as an image effect on this"
    )
    group.add_argument(
        "--environment", metavar="sky|IMAGE", help="backdrop, ambient light and reflections"
    )
    group.add_argument("--time", type=_finite, metavar="SECONDS", help="the shaders' clock")
    group.add_argument(
        "--color-space", choices=["gamma", "linear"], help="default: the Unity project's, or gamma"
    )
    group.add_argument(
        "--platform",
        choices=get_args(PlatformName),
        default=argparse.SUPPRESS,  # A project's platform must not replace that of a scene file.
        help="whose defines and conventions the shaders see (default: the project's, or d3d11)",
    )
    group.add_argument("--samples", type=int, choices=[1, 4], help="multisampling")
    group.add_argument(
        "--color-target", type=int, metavar="N", help="show what is written to SV_TargetN"
    )
    add_search_options(parser)
    parser.add_argument("--device", choices=get_args(Device), help="what draws (default: cpu)")
    add_threads_option(parser)


def add_threads_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--threads", type=count, metavar="N", help="cores to use (default: all)")


def add_time_limit_option(parser: argparse.ArgumentParser, default: float | None = None) -> None:
    parser.add_argument(
        "--time-limit",
        type=_seconds,
        default=default,
        metavar="SECONDS",
        help=f"the time for each file or picture; 0 is no limit (default: {default or 0})",
    )


def add_force_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--force",
        action="store_true",
        help="replace files that shaderun did not write, or that were edited since",
    )


def read_options(arguments: argparse.Namespace) -> Options:
    """The shared options among a command's arguments."""
    given = {name: getattr(arguments, name, None) for name in OPTION_NAMES}
    given = {name: tuple(each) if isinstance(each, list) else each for name, each in given.items()}
    given |= {"values": dict(given["values"] or ()), "store": store_for(input_paths(arguments))}
    options = Options.of(given)
    options.search()  # A folder that does not exist is reported once, and not for every file.
    return options


def path_with_suffix(*suffixes: str) -> Callable[[str], Path]:
    def read(text: str) -> Path:
        if not text.lower().endswith(suffixes):
            raise argparse.ArgumentTypeError(f"'{text}' must end in {' or '.join(suffixes)}")
        return Path(text)

    return read


def count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1, not '{text}'")
    return int(text)


def _finite(text: str) -> float:
    try:
        if math.isfinite(number := float(text)):
            return number
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"expected a number, not '{text}'")


def _seconds(text: str) -> float:
    if (seconds := _finite(text)) < 0:
        raise argparse.ArgumentTypeError(f"expected a number of seconds, not '{text}'")
    return seconds


def _angles(text: str) -> tuple[float, ...]:
    if text.count(",") != 2:
        raise argparse.ArgumentTypeError(f"expected three angles such as 0,180,0, not '{text}'")
    return tuple(map(_finite, text.split(",")))


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d+)(?:[x\N{MULTIPLICATION SIGN}](\d+))?", text, re.IGNORECASE)
    if not match:
        raise argparse.ArgumentTypeError(f"expected a size such as 512x512, not '{text}'")
    return count(match[1]), count(match[2] or match[1])


def _assignment(text: str) -> tuple[str, object]:
    name, _, value = (part.strip() for part in text.partition("="))
    if not name or not value:
        raise argparse.ArgumentTypeError(f"expected NAME=VALUE, not '{text}'")
    return name, _value(value)


def _value(text: str) -> object:
    """Numbers as Python writes them, with or without brackets. Anything else stays text."""
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    if not re.fullmatch(r"[-+.,\deE()\[\]\s]+", text):
        return text
    try:
        return literal_eval(re.sub(r"(?<=[\d.])\s+(?=[-+.\d])", ",", text))
    except (SyntaxError, ValueError):
        return text
