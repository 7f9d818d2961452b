"""The GPU back end: draws frames through wgpu, with WGSL written from the IR.

``renderer`` submits frames. ``recorder`` turns a frame into commands, with ``pipelines`` for its
programs and state, ``resources`` for its geometry and textures, ``storage`` for its buffers, and
``targets`` for what it draws to. ``deferral`` picks the draws that are shaded in compute shaders.
``readback`` copies the picture back. wgpu is imported when the first frame is drawn.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from shaderun.amplification import amplify
from shaderun.gpu.errors import unavailable
from shaderun.pipeline import Frame, Pixels, Step
from shaderun.pipeline.specialization import specialized

if TYPE_CHECKING:
    from shaderun.gpu.renderer import Renderer


def render(frame: Frame, threads: int | None = None) -> Pixels:
    """``threads`` is ignored. It is here so that both back ends have one interface."""
    return _renderer().render(_plain(frame))


def render_all(frames: Iterable[Frame], threads: int | None = None) -> Iterator[Pixels]:
    """The pictures in order. Later frames are taken and drawn while earlier ones are read back.

    So the error of a frame may come before the last few pictures that precede it.
    """
    return _renderer().render_all(map(_plain, frames))


def run(steps: Sequence[Step], threads: int | None = None) -> None:
    """Run steps for what they write to their buffers, which change in place."""
    _renderer().run(steps)


def adapter_name() -> str:
    """The card and the graphics interface that frames are drawn with."""
    return _renderer().device.name


def _plain(frame: Frame) -> Frame:
    return specialized(amplify(frame, run, in_frame=True))


def _renderer() -> Renderer:
    try:
        from shaderun.gpu.renderer import Renderer  # noqa: PLC0415 (wgpu is an extra.)
    except ModuleNotFoundError as missing:
        if missing.name != "wgpu":
            raise
        raise unavailable("wgpu is not installed", "install the extra shaderun[gpu]") from None
    return Renderer.shared()
