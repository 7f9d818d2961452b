"""The WGSL files of this package."""

from pathlib import Path

from shaderun.files import packaged_source


def snippet(name: str) -> str:
    return packaged_source(Path(__file__).with_name(f"{name}.wgsl")).text
