"""Running Python in a fork of a process that has the bot imported already, since importing outlasts most tests."""

import multiprocessing
import os
import runpy
import sys

_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload([__name__, "tests.support.preloaded"])


def _run(arguments, folder, environment, log):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    with log.open("a") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    flag, program, *rest = arguments
    sys.argv = [program, *rest]
    if flag == "-m":
        runpy.run_module(program, run_name="__main__")
    else:
        exec(program, {"__name__": "__main__"})


class Fork:
    """`python -m MODULE` or `python -c PROGRAM`, with as much of Popen's manner as the tests use."""

    def __init__(self, arguments, folder, environment, log):
        self._process = _context.Process(target=_run, args=(arguments, folder, environment, log), daemon=True)
        self._process.start()
        self.pid = self._process.pid
        self.terminate = self._process.terminate
        self.kill = self._process.kill

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def send_signal(self, number):
        os.kill(self.pid, number)
