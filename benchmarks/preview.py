"""Times the preview in headless Chromium: frames a second while dragging, and save to redraw.

Run it with ``python -m benchmarks.preview``.
"""

from __future__ import annotations

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.cases import EXAMPLES

_SECONDS = 3
_FRAMES = "Number(document.querySelector('#picture').dataset.frames)"
_DRAG = """async seconds => {
    const canvas = document.querySelector("#picture"), { x, y } = canvas.getBoundingClientRect();
    for (const start = performance.now(); performance.now() - start < 1000 * seconds; ) {
        const clientX = x + 200 + 100 * Math.sin(await new Promise(requestAnimationFrame) / 300);
        canvas.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY: y + 200 }));
    }
}"""


def main() -> None:
    print("| example at 768x768 | frames a second | save to redraw, ms |\n|---|---:|---:|")
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for name in ("grayscale", "lambert", "terrain"):
            copy = Path(shutil.copytree(EXAMPLES / name, Path(folder, name)))
            options = [copy / f"{name}.scene.toml", "--size", "768x768", "--no-browser"]
            command = [sys.executable, "-m", "shaderun", "preview", *options]
            with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
                try:
                    page.goto(server.stdout.readline())
                    page.wait_for_selector("#picture[data-frames]")
                    rate, delay = _frame_rate(page), _redraw_delay(page, copy)
                finally:
                    server.terminate()
            print(f"| {name} | {rate:.0f} | {delay * 1e3:.0f} |")


def _frame_rate(page: Page) -> float:
    box = page.locator("#picture").bounding_box()
    page.mouse.move(box["x"] + 200, box["y"] + 200)
    page.mouse.down()
    before = page.evaluate(_FRAMES)
    page.evaluate(_DRAG, _SECONDS)
    drawn = page.evaluate(_FRAMES) - before
    page.mouse.up()
    return drawn / _SECONDS


def _redraw_delay(page: Page, folder: Path) -> float:
    """Each save changes the arithmetic, so that nothing is found in the cache."""
    shader = min([*folder.glob("*.shader"), *folder.glob("*.cg")])  # The one for URP sorts last.
    text, delays = shader.read_text(), []
    for _ in range(5):
        page.wait_for_timeout(300)
        before, start = page.evaluate(_FRAMES), time.perf_counter()
        shader.write_text(text.replace(".rgb", f".rgb * {1 + start % 1:.6f}", 1))
        while page.evaluate(_FRAMES) == before:
            time.sleep(0.01)
        delays.append(time.perf_counter() - start)
    return statistics.median(delays)


if __name__ == "__main__":
    main()
