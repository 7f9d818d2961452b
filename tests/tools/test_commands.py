"""``check``, ``gallery`` and ``diff`` give the same on an executor as on this machine's cores."""

import json
import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import shaderun
from tests.support.projects import write
from tests.support.repositories import commit, needs_git
from tests.support.workspace import GREEN, center, pixels_of, unity_shader

FILES = ["Flat.shader", "Broken.shader", "Two.material"]


@pytest.fixture
def executor(cluster):
    return cluster.get_executor()


def pictures(folder):
    return {path.name: path.read_bytes() for path in Path(folder, "images").iterdir()}


def test_a_gallery(workspace, executor):
    rows = shaderun.gallery(FILES, "there", executor=executor, size=(16, 16))
    assert [row["status"] for row in rows] == ["ok", "error", "ok", "ok"]
    assert rows == shaderun.gallery(FILES, "here", size=(16, 16))
    assert pictures("there") == pictures("here")


def test_a_check(workspace, executor):
    found = shaderun.check(FILES, executor=executor)
    assert [(each.file, each.code) for each in found] == [("Broken.shader", "undefined-name")]
    assert shaderun.check("Broken.shader", ignore=["undefined-name"]) == []


def test_a_check_for_a_version_of_ogre(workspace):
    write(workspace / "Old.cg", "float4 main() : COLOR { return 1; }")
    program = "fragment_program Old cg\n{\nsource Old.cg\nentry_point main\nprofiles ps_2_0\n}\n"
    write(workspace / "Old.material", program)
    assert shaderun.check("Old.material") == []
    assert "Cg" in shaderun.check("Old.material", ogre_version="14")[0].message
    with pytest.raises(shaderun.Error, match="'ogre_version' must be"):
        shaderun.check("Old.material", ogre_version=1.10)


def test_a_gallery_warns_of_a_value_that_no_material_has(workspace):
    with pytest.warns(shaderun.ShaderWarning, match="no drawn material has '_Colour'"):
        shaderun.gallery("Flat.shader", "out", size=(8, 8), values={"_Colour": 1}, time_limit=None)


@needs_git
def test_a_diff(workspace, executor, tmp_path):
    commit(workspace)
    write(workspace / "Flat.shader", unity_shader("float4(0, 1, 0, 1)"))
    [row] = shaderun.diff("HEAD", tmp_path / "out", paths="Flat.shader", executor=executor)[-1:]
    assert row["status"] == "changed"
    assert center(pixels_of(tmp_path / "out" / row["images"]["after"])) == GREEN


def test_the_time_limit_holds_on_an_executor(workspace):
    with ThreadPoolExecutor(1) as threads:
        [found] = shaderun.check("Flat.shader", executor=threads, time_limit=1e-4)
    assert found.code == "limit-exceeded"


def test_a_worker_with_another_copy_of_a_file_does_not_use_it(workspace):
    class Elsewhere(ThreadPoolExecutor):
        def submit(self, *call):
            os.utime("Flat.shader", (0, 0))
            return super().submit(*call)

    with Elsewhere() as executor:
        [found] = shaderun.check("Flat.shader", executor=executor)
    assert (found.code, found.file) == ("unreadable-file", "Flat.shader")


@needs_git
def test_a_worker_that_lacks_the_temporary_folder_says_so(workspace, tmp_path):
    class Elsewhere(ThreadPoolExecutor):
        def submit(self, *call):
            for spool in tmp_path.glob("shaderun-*"):
                spool.unlink()
            return super().submit(*call)

    commit(workspace)
    write(workspace / "New.shader", unity_shader(1))
    with Elsewhere() as executor:
        [row] = shaderun.diff("HEAD", tmp_path / "out", executor=executor)
    assert "TMPDIR" in row["diagnostics"][0]["notes"][0]


def test_commands_take_a_scheduler(command, cluster):
    done = len(cluster.get_task_stream())
    line = f"gallery Flat.shader -o out --size 8 --scheduler {cluster.scheduler.address}"
    assert command(line)[0] == 0
    assert json.loads(Path("out/report.json").read_text("utf-8"))["materials"][0]["image"]
    assert len(cluster.get_task_stream()) == done + 1


def test_a_scheduler_that_does_not_answer_is_wrong_usage(command):
    import dask

    with socket.socket() as closed, dask.config.set({"distributed.comm.timeouts.connect": 0.2}):
        closed.bind(("127.0.0.1", 0))
        status, _, err = command(f"check . --scheduler 127.0.0.1:{closed.getsockname()[1]}")
    assert (status, "there is no scheduler at" in err) == (2, True)


def test_a_script_needs_no_guard_against_being_run_again(workspace):
    script = f"import shaderun\nprint(len(shaderun.check({FILES})))"
    write(workspace / "script.py", script)
    assert subprocess.check_output([sys.executable, "script.py"]).split() == [b"1"]


def test_an_unknown_setting_is_an_error(workspace):
    with pytest.raises(shaderun.Error, match="pairs"):
        shaderun.check(".", variants="every")
