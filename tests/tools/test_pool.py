import os
import pickle
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from shaderun.tools import executors, pool, progress, worker
from tests.support import pool_jobs


def test_results_come_in_order_and_no_failure_stops_the_run(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2])
    names = ["one", "crash", "refuse", "raise", "three"]
    results = list(pool.run_all(pool_jobs.obey, [Path(name) for name in names], "working", 2))
    assert (results[0], results[4]) == ("ONE", "THREE")
    assert [(each.diagnostics[0].code, each.diagnostics[0].file) for each in results[1:4]] == [
        ("internal-error", "crash"),
        ("refused", "refuse"),
        ("internal-error", "raise"),
    ]


def test_a_crash_spoils_no_other_call_of_its_chunk(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2])
    monkeypatch.setattr(executors, "_FEWEST_CHUNKS", 1)
    names = [Path(name) for name in ("one", "crash", "two", "three", "four")]
    with ThreadPoolExecutor(2) as executor:
        first, crashed, *rest = pool.run_all(pool_jobs.obey, names, "working", executor=executor)
    assert [first, *rest] == ["ONE", "TWO", "THREE", "FOUR"]
    assert crashed.diagnostics[0].file == "crash"


def test_old_workers_are_replaced(monkeypatch):
    monkeypatch.setattr(executors, "_WORKER_SECONDS", 0)
    assert len(set(pool.run_all(pool_jobs.process_id, range(3), "working", 1))) == 3


def test_an_idle_worker_ends_by_itself():
    idle = worker.Worker(patience=0)
    deadline = time.monotonic() + 120
    while idle.is_running and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not idle.is_running
    (call,) = worker.calls_of(str.upper, ["late"])
    assert "ended with status 0" in str(pickle.loads(idle.run(call)))


@pytest.mark.skipif(not hasattr(os, "killpg"), reason="needs process groups")
@pytest.mark.parametrize("is_killed", [False, True])
def test_workers_end_with_ctrl_c_and_with_their_parent(tmp_path, is_killed):
    marks = [tmp_path / "a", tmp_path / "b"]
    process = subprocess.Popen(
        [sys.executable, "-c", f"import {pool_jobs.__name__} as jobs; jobs.hang_on_all()", *marks],
        cwd=Path(__file__).parents[2],
        stderr=subprocess.PIPE,
        start_new_session=True,
    )
    while process.poll() is None and not all(mark.exists() for mark in marks):
        time.sleep(0.05)
    if is_killed:
        process.kill()
    else:
        os.killpg(process.pid, signal.SIGINT)
    # The workers share this pipe, so it only ends once they have.
    assert process.communicate(timeout=60)[1] == b""
    assert process.returncode == (-signal.SIGKILL if is_killed else 130)


def test_progress_goes_to_standard_error(monkeypatch, capsys):
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    assert list(progress.with_progress("abc", 3, "working")) == ["a", "b", "c"]
    assert capsys.readouterr() == ("", "working 1/3\n")


def test_a_job_past_the_time_limit_fails_alone(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2])
    hung, done = pool.run_all(pool_jobs.obey, [Path("hang"), Path("one")], "working", 1, 5)
    assert (hung.diagnostics[0].code, hung.diagnostics[0].file) == ("limit-exceeded", "hang")
    assert done == "ONE"


def test_the_start_of_a_process_does_not_count_toward_the_time_limit(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2])
    assert pool.run_one(pool_jobs.SlowToArrive(), "one", 1.5) == "ONE"


@pytest.mark.parametrize("line", ["render", "check", "explain", "test", "gallery -o out"])
def test_commands_take_a_time_limit(command, line):
    target = "Flat.shader" if "gallery" in line else "flat.scene.toml"
    status, out, err = command(f"{line} {target} --time-limit 0.001")
    report = Path("out/report.json").read_text("utf-8") if "gallery" in line else ""
    assert (status, "time limit of 0.001 s" in out + err + report) == (1, True)


def test_a_picture_within_the_time_limit_is_written(command):
    assert command("render Flat.shader --size 8 --time-limit 1e9 -o a.png")[:2] == (0, "a.png\n")
