"""Runs a command in a child process, under a cap on its memory and CPU time."""

from __future__ import annotations

import os
import resource
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from signal import SIG_DFL, SIGINT, SIGKILL, signal
from tempfile import TemporaryDirectory
from typing import NamedTuple

from conformance.limits.inputs import Files

MEMORY_CAP = 4 * 10**9
SECONDS_CAP = 30


class Outcome(NamedTuple):
    status: int
    output: str
    seconds: float
    """Of CPU time, in all threads."""
    megabytes: float


class Child:
    """A command that runs in ``folder``, in a process group of its own, with an empty cache."""

    def __init__(self, folder: Path, command: str) -> None:
        self.folder, self.temporary = folder, folder / "temporary"
        self.temporary.mkdir()
        own = {"SHADERUN_CACHE": str(folder / ".cache"), "TMPDIR": str(self.temporary)}
        self.process = subprocess.Popen(
            [sys.executable, "-m", "shaderun", *command.split()],
            cwd=folder,
            env={**os.environ, **own},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
            preexec_fn=_prepare,
        )

    def wait(self) -> Outcome:
        """Workers share the output's pipe, so this returns only when they too have ended."""
        assert self.process.stdout
        with self.process.stdout as stream:
            output = stream.read().decode(errors="replace")
        _, status, usage = os.wait4(self.process.pid, 0)
        self.process.returncode = os.waitstatus_to_exitcode(status)
        seconds = usage.ru_utime + usage.ru_stime
        return Outcome(self.process.returncode, output, seconds, usage.ru_maxrss * 1024 / 1e6)


@contextmanager
def started(files: Files, command: str) -> Iterator[Child]:
    """``files`` is emptied as it is written, or it would count as the forked child's memory."""
    with TemporaryDirectory() as name:
        while files:
            file, content = files.popitem()
            Path(name, file).write_bytes(content.encode() if isinstance(content, str) else content)
            del content
        child = Child(Path(name), command)
        try:
            yield child
        finally:
            if child.process.returncode is None:
                with suppress(ProcessLookupError):
                    os.killpg(child.process.pid, SIGKILL)
                child.process.wait()


def _prepare() -> None:
    signal(SIGINT, SIG_DFL)  # A shell starts a background job with it ignored.
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS_CAP, SECONDS_CAP))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
