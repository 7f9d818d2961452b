"""Presses Ctrl-C on each command while it is busy."""

from __future__ import annotations

import os
import signal
import time
from functools import partial

from conformance.limits import inputs
from conformance.limits.cases import DRAW, READ, Case
from conformance.limits.inputs import Files
from conformance.limits.running import Child, Outcome
from shaderun.ir import LOOP_BUDGET


def _slow_to_draw() -> Files:
    """Two shaders and two scenes, so that a command on the folder starts workers."""
    files = inputs.scene("") | inputs.shader(pixel=inputs.loop(LOOP_BUDGET, 16 * READ))
    return files | {name.replace("a.", "b.", 1): text for name, text in files.items()}


def _slow_to_check() -> Files:
    text = inputs.variants(32, 32)["a.shader"]
    return {f"{n}.shader": str(text).replace("c *=", f"c *= {n} +") for n in range(20)}


def _slow_to_read() -> Files:
    text = inputs.shader("int x;\n" * 2000, passes=200)["a.shader"]
    return {
        **{f"{n}.shader": text for n in range(50)},
        "a.scene.toml": "".join(f'[[effect]]\nmaterial = "{n}.shader"\n' for n in range(50)),
    }


BUSY_CASES = (
    Case("Ctrl-C, render", _slow_to_draw, DRAW),
    Case("Ctrl-C, render while compiling", partial(inputs.doubling_calls, 14), DRAW),
    Case("Ctrl-C, animation", inputs.shader, f"{DRAW} --frames 99999 -o out/a.png"),
    Case("Ctrl-C, explain", _slow_to_draw, "explain a.scene.toml --pixel 500,500"),
    Case("Ctrl-C, gallery", _slow_to_draw, "gallery . -o out"),
    Case("Ctrl-C, test", _slow_to_draw, "test . --update"),
    Case("Ctrl-C, check", _slow_to_check, "check ."),
    Case("Ctrl-C, inspect", _slow_to_read, "inspect a.scene.toml"),
    Case("Ctrl-C, preview", _slow_to_draw, "preview a.shader --no-browser"),
)


def interrupt(child: Child, after: float) -> tuple[Outcome, float]:
    """How the command ended, and how many seconds after the signal."""
    time.sleep(after)
    os.killpg(child.process.pid, signal.SIGINT)  # A terminal signals the whole group.
    start = time.monotonic()
    return child.wait(), time.monotonic() - start
