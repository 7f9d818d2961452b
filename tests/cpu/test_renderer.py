import _thread
import multiprocessing
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from shaderun import cpu
from shaderun.cpu import bins
from shaderun.diagnostics import Error
from shaderun.pipeline import Format
from tests.support.back_ends import computed, draw, frame, scattered, shading
from tests.support.pixel_shaders import pixel_shader


def picture(seed):
    return cpu.render(frame(draw(scattered(seed, 300)), size=(200, 150)))


def test_threads_may_render_at_once():
    expected = [picture(seed) for seed in range(24)]
    with ThreadPoolExecutor(4) as pool:
        assert np.array_equal(list(pool.map(picture, range(24))), expected)


def test_jobs_with_any_number_of_threads_may_follow_each_other_closely():
    drawn = frame(draw(scattered(0, 30)), size=(200, 150))
    expected = cpu.render(drawn, 1)
    with ThreadPoolExecutor(3) as pool:
        pictures = pool.map(lambda number: cpu.render(drawn, 1 + number % 9), range(300))
        assert all(np.array_equal(each, expected) for each in pictures)


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_still_draws():
    expected = picture(1)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert np.array_equal(pool.apply_async(picture, (1,)).get(60), expected)


@pytest.mark.parametrize("size", [(0, 5), (5, 16385)])
def test_a_size_out_of_range_is_refused(size):
    with pytest.raises(Error, match="16,384"):
        cpu.render(frame(size=size))


def test_too_much_overlap_is_refused_and_the_next_frame_is_right(monkeypatch):
    expected = picture(1)
    monkeypatch.setattr(bins, "MAX_ENTRIES", 1 << 12)
    with pytest.raises(Error, match="tiles"):
        cpu.render(frame(draw(scattered(1, 3000)), size=(1024, 1024)))
    assert np.array_equal(picture(1), expected)


def test_a_frame_that_needs_too_much_memory_is_refused():
    with pytest.raises(Error, match="memory for a frame"):
        cpu.render(frame(size=(16384, 16384), color_format=Format.RGBA32F))


def test_an_interrupt_stops_a_frame_that_would_take_hours():
    """Like Ctrl-C on Windows, this one wakes no thread that is waiting."""
    body = "float a = position.x; for (int i = 0; i < count; i++) a = sin(a) + 1; return a;"
    program = pixel_shader(body, "int count;")
    cpu.render(computed(shading(program, count=1)))
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        cpu.render(computed(shading(program, count=250_000), size=(4096, 4096)))
    signal.signal(signal.SIGINT, earlier)
    assert cpu.render(computed(shading(program, count=0)))[0, 3, 0] == 3.5
