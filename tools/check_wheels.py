"""Check, by resolving with uv, that the pins have wheels on every supported Python and platform.

python -m tools.check_wheels, from the project's folder, with the `lint` extra. Nothing is installed or run.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

from launch import OPTIONAL, WHEELS_ONLY

PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
USED = ("demo", "postgres")
PLATFORMS = {
    "x86_64-manylinux_2_28": (*USED, "test"),
    "aarch64-manylinux_2_28": (*USED, "test"),
    "x86_64-pc-windows-msvc": (*USED, "test"),
    "aarch64-apple-darwin": (*USED, "test"),
    "x86_64-apple-darwin": USED,  # cryptography, which the tests need, has left Intel Macs
}


def resolve(python, platform, extras):
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "-c", "constraints.txt", "--quiet"]
    target = ["--python-version", python, "--python-platform", platform, *(f"--extra={extra}" for extra in extras)]
    return subprocess.run(
        [*command, *target, *WHEELS_ONLY, "--python", sys.executable],
        capture_output=True,
        text=True,
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": "14.0"},
    )


def names(requirements):
    return {re.sub(r"[._]", "-", name).lower() for name in re.findall(r"(?m)^([\w.-]+)==", requirements)}


def check(python, platform, needed):
    """Give what is wrong, and the optional extras that must be skipped."""
    skipped = []
    result = resolve(python, platform, [*needed, *OPTIONAL])
    if result.returncode:
        skipped = [extra for extra in OPTIONAL if resolve(python, platform, [extra]).returncode]
        result = resolve(python, platform, {*needed, *OPTIONAL} - {*skipped})
    if result.returncode:
        return result.stderr, skipped
    unpinned = names(result.stdout) - names(Path("constraints.txt").read_text())
    return f"not pinned: {', '.join(sorted(unpinned))}" if unpinned else "", skipped


def main():
    failed = False
    for python in PYTHONS:
        for platform, needed in PLATFORMS.items():
            wrong, skipped = check(python, platform, needed)
            print(python, platform, wrong or "ok", *(f"(without {extra})" for extra in skipped), flush=True)
            failed = failed or bool(wrong)
    sys.exit(failed)


if __name__ == "__main__":
    main()
