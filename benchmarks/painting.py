"""Paints a million triangles as the preview's page would: python -m benchmarks.painting"""

from __future__ import annotations

import gc
import tracemalloc
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import art
from benchmarks.cases import EXAMPLES
from benchmarks.stopwatch import processor_seconds
from shaderun import assets
from shaderun.api.options import Options
from shaderun.preview.routes import ROUTES
from shaderun.preview.session import Session

_STROKES, _DABS = 20, 8


def _stroke(session: Session, number: int) -> None:
    brush = {"y": 240 + 14 * number, "radius": 48, "channel": number % 3, "value": 1, "strength": 1}
    dabs = [{"x": 320 + 16 * step, "begins": not step, **brush} for step in range(_DABS)]
    ROUTES["/frame"](session, {"dabs": dabs})


def _paint(session: Session) -> None:
    for number in range(_STROKES):
        _stroke(session, number)


def _undo(session: Session) -> None:
    ROUTES["/undo"](session, {})
    ROUTES["/frame"](session, {})


def _opened(mesh: Path) -> Session:
    shader = EXAMPLES / "terrain/PaintedTerrain.shader"
    session = Session(shader, Options(mesh=str(mesh)), mesh.parent)
    ROUTES["/frame"](session, {})
    return session


def _bytes_held(session: Session) -> int:
    """Tracing slows every allocation down, so these strokes are not the timed ones."""
    tracemalloc.start()
    _paint(session)
    gc.collect()
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return held


def main() -> None:
    with TemporaryDirectory() as folder:
        mesh = Path(folder, "ball.ply")
        mesh.write_bytes(assets.encode_ply(art.rippled_ball()))
        held, session = _bytes_held(_opened(mesh)), _opened(mesh)
        painting, undoing = (processor_seconds(partial(each, session)) for each in (_paint, _undo))
    print(f"{_STROKES} strokes of {_DABS} dabs hold {held / 1e6:,.0f} MB")
    print(f"a stroke and its picture take {painting / _STROKES * 1e3:,.0f} ms")
    print(f"undoing one, with its picture, takes {undoing * 1e3:,.0f} ms")


if __name__ == "__main__":
    main()
