import pytest

from shaderun import Error
from shaderun.tools.files import find_files


def test_finding_files(tmp_path):
    wanted = ["Assets/A.SHADER", "Assets/Library/b.shader"]
    others = ["Library/c.shader", ".git/d.shader", "Assets/._A.shader", "ProjectSettings/e.asset"]
    for name in wanted + others:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    found = find_files([tmp_path, tmp_path / wanted[0]], (".shader",))
    assert [job.path for job in found] == [tmp_path / name for name in wanted]
    with pytest.raises(Error, match="gone"):
        find_files([tmp_path / "gone"], (".shader",))
