"""Makes Ctrl-C end the command even while it is inside native code.

Python raises ``KeyboardInterrupt`` only between its own instructions, and LLVM or one tile of a
costly shader can keep it from them for minutes. Such code leaves no temporary file or worker.
"""

from __future__ import annotations

import os
import signal
import threading
import time

INTERRUPTED = 130  # What a shell reports for SIGINT.

_SECONDS_TO_UNWIND = 1


def end_soon_after_ctrl_c() -> None:
    """Starts a thread that exits the process soon after the signal handler writes to a pipe."""
    reading, writing = os.pipe()
    if os.name == "posix":  # Windows neither needs this nor always has it.
        os.set_blocking(writing, False)
    signal.set_wakeup_fd(writing)
    threading.Thread(target=_watch, args=(reading,), daemon=True).start()


def _watch(pipe: int) -> None:
    os.read(pipe, 1)
    time.sleep(_SECONDS_TO_UNWIND)
    os._exit(INTERRUPTED)
