"""Picks the back end that draws a frame. Each is imported when it is first asked for."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from typing import Protocol, cast, get_args

from shaderun.api.image import Image
from shaderun.configuration import Device
from shaderun.diagnostics.source_map import errors_traced_back
from shaderun.pipeline import Frame, Pixels, Step
from shaderun.scene.settings import Setting, count, one_of, optional, read_setting

_SETTINGS = {"device": Setting(one_of(*get_args(Device))), "threads": Setting(optional(count))}


class BackEnd(Protocol):
    """What the packages ``shaderun.cpu`` and ``shaderun.gpu`` provide."""

    def render(self, frame: Frame, threads: int | None) -> Pixels: ...

    def render_all(self, frames: Iterable[Frame], threads: int | None) -> Iterator[Pixels]: ...

    def run(self, steps: Sequence[Step], threads: int | None) -> None: ...


@errors_traced_back()
def draw(frame: Frame, device: Device = "cpu", threads: int | None = None) -> Image:
    return Image(_back_end(device, threads).render(frame, threads))


def draw_all(
    frames: Iterable[Frame], device: Device = "cpu", threads: int | None = None
) -> Iterator[Image]:
    """Pictures in order. The back end may take the next frame before it hands one back."""
    return _images(_back_end(device, threads).render_all(frames, threads))


def run(steps: Sequence[Step], device: Device = "cpu", threads: int | None = None) -> None:
    _back_end(device, threads).run(steps, threads)


def _images(pictures: Iterable[Pixels]) -> Iterator[Image]:
    with errors_traced_back():
        yield from map(Image, pictures)


def _back_end(device: Device, threads: int | None) -> BackEnd:
    read_setting(_SETTINGS, "threads", threads)
    return cast(BackEnd, import_module(f"shaderun.{read_setting(_SETTINGS, 'device', device)}"))
