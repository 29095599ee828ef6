"""Set FAARKLE up in .venv and run it: `python3 launch.py [COMMAND]`, or `python3 launch.py test`."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extra: str, *, optional: bool = False) -> None:
    """Install an extra, unless it is there already and the pins have not changed."""
    wanted = hashlib.sha256(b"".join((HERE / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")))
    stamp = VENV / f"installed-{extra}-{wanted.hexdigest()[:12]}"
    if stamp.exists():
        return
    print(
        f"Installing faarkle[{extra}] into .venv. This can take a minute, the first time.", file=sys.stderr, flush=True
    )
    if not any(VENV.glob("installed-*")) and subprocess.call([sys.executable, "-m", "venv", VENV], stdout=sys.stderr):
        sys.exit("Python could not make a virtual environment. On Debian or Ubuntu: sudo apt install python3-venv")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-c", "constraints.txt"]
    if not subprocess.call([*pip, "-e", f".[{extra}]"], cwd=HERE, stdout=sys.stderr):
        stamp.touch()
    elif optional:
        print(f"The {extra} extra could not be installed, so the bot goes on without it.", file=sys.stderr)
    else:
        sys.exit("The packages could not be installed: check the network, and try again.")


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("FAARKLE needs Python 3.11 or later.")
    if sys.argv[1:2] == ["test"]:
        install("test")
        os.chdir(HERE)
        # More workers than a small machine has cores, since many tests wait on real timers.
        command = [str(PYTHON), "-m", "pytest", "-n", "4", "--dist", "worksteal", *sys.argv[2:]]
    else:
        install("demo,postgres")
        install("voice", optional=True)
        command = [str(PYTHON), "-m", "bot", *sys.argv[1:]]
    if os.name == "nt":  # its exec returns to the prompt at once
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    main()
