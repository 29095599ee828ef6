"""Run a module until it ends or the bot does, even by `kill -9`.

The arguments are the bot's process id, the module's name, and the module's own arguments.
"""

import os
import runpy
import sys
import threading
import time

POLL_SECONDS = 0.5


def _exit_after(parent: int) -> None:
    """Block until the process `parent` has ended, and then exit this process."""
    try:
        if sys.platform == "win32":  # where an orphan keeps its parent's id
            import _winapi

            _winapi.WaitForSingleObject(_winapi.OpenProcess(_winapi.SYNCHRONIZE, False, parent), _winapi.INFINITE)
        else:
            while os.getppid() == parent:
                time.sleep(POLL_SECONDS)
    finally:
        os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_exit_after, args=[int(sys.argv.pop(1))], daemon=True).start()
    runpy.run_module(sys.argv.pop(1), run_name="__main__", alter_sys=True)
