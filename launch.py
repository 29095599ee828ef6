"""Set FAARKLE up in .venv and run it: `python3 launch.py [COMMAND]`.

Contributors also have `python3 launch.py test [--all] [PYTEST ARGUMENTS]` and `python3 launch.py lint`.

It has only the standard library, and keeps to syntax that an old Python can read far enough to be told so.
"""

import hashlib
import os
import platform
import re
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"FAARKLE needs Python 3.11 or later, and this is {platform.python_version()}.")

HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LOG = VENV / "pip.log"
UNFINISHED = VENV / "unfinished"  # there for as long as .venv may be half written
BOT = "bot"  # in place of an extra's name: the packages that every command needs
OPTIONAL = {"speed": "its faster JSON reader", "voice": "yelling in voice channels"}
# Nothing is ever compiled. font-roboto has no wheel, but is only fonts.
WHEELS_ONLY = ["--only-binary", ":all:", "--no-binary", "font-roboto"]
ELSEWHERE = ("PIP_USER", "PIP_TARGET", "PIP_PREFIX", "PIP_ROOT")  # panels set these, which send pip past .venv
PROGRESS_SECONDS = 10
LINTERS = ("ruff check .", "ruff format --check .", "mypy", "lint-imports")
FEW_TEST_FILES = 15  # up to which starting a pool of workers costs more than it saves
UNPACKING = "Installing collected packages"


def tell(words: str) -> None:
    print(words, file=sys.stderr, flush=True)


def setting(name: str, environment: Mapping[str, str], file: Path) -> str:
    """Read a setting just well enough to choose packages. bot/settings.py, which needs some, has the last word."""
    written = ""
    with suppress(OSError):
        text = file.read_text("utf-8-sig", "replace")
        for value in re.findall(rf"(?im)^\s*(?:export\s+)?'?{name}'?[^\S\n]*=(.*)", text):
            written = re.sub(r"\s#.*", "", value)
    padding = " \t\r\n\xa0\"'“”‘’"
    return environment.get(name, "").strip(padding) or written.strip(padding)


def extras_for(arguments: list[str], environment: Mapping[str, str], file: Path) -> list[str]:
    """List what a command needs, with what it can do without last."""
    default = "run" if setting("DISCORD_TOKEN", environment, file) else "demo"
    command = arguments[0] if arguments else default
    if command == "demo":
        return ["demo"]
    if command == "test":
        return ["test", *OPTIONAL]
    if command == "lint":
        return ["lint", "demo", "postgres", *OPTIONAL]  # mypy reads the packages that the source imports
    databases = []
    if command in ("run", "doctor", "backup", "restore"):
        databases = [setting("FARKLE_DATABASE", environment, file)]
    elif command == "copy":
        databases = arguments[1:]
    postgres = any(re.match(r"(?i)postgres(ql)?://|\s*\w+\s*=", address) for address in databases)
    return ["postgres" if postgres else BOT, *(OPTIONAL if command == "run" else ())]


def lacking_wheel(output: str) -> str:
    """Find the package that pip could not get, though it reached the index."""
    if unreachable(output):
        return ""
    found = re.search(r"(?:requested \(constraint\)|No matching distribution found for) ([\w.-]+(?:==[\w.]+)?)", output)
    return found[1].replace("==", " ") if found else ""


def unreachable(output: str) -> bool:
    return bool(re.search(r"Retry\(total=0|Max retries exceeded|Could not fetch URL|Read timed out", output))


def explain(output: str) -> str:
    """Say in a sentence why pip failed."""
    python = f"Python {platform.python_version()}"
    if re.search("No space left|quota exceeded", output):
        return f"The disk filled up while installing for {python}: make 350 MB free, and try again."
    if unreachable(output):
        asked = re.findall(r"/simple/([\w.-]+)/", output)
        package = asked[-1] if asked else last_package(output)
        return f"{package} could not be downloaded for {python}: check the network, and try again."
    if lacking_wheel(output):
        return (
            f"{lacking_wheel(output)} has no ready-made package for {python} on {platform.system()} "
            f"{platform.machine()}: use a 64-bit Python from 3.11 to 3.15, on a recent system."
        )
    return f"The install for {python} failed at {last_package(output)}."


def last_package(output: str) -> str:
    return str(["faarkle", *re.findall(r"(?m)^Collecting ([\w.-]+)", output)][-1])


def pip_output() -> str:
    return LOG.read_text("utf-8", "replace")


def stamp(extra: str) -> Path:
    """Name the file which says that an extra is dealt with, for these pins and in this folder."""
    inputs = [(HERE / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    digest = hashlib.sha256(b"".join([*inputs, bytes(HERE)])).hexdigest()
    return VENV / f"installed-{extra}-{digest[:12]}"


def sound() -> bool:
    """Say whether .venv is whole and of this Python. A Python upgraded under it no longer finds its pip."""
    probe = f"import pip, sys; sys.exit(sys.version_info[:2] != {sys.version_info[:2]})"
    try:
        return not UNFINISHED.exists() and not subprocess.call([PYTHON, "-I", "-c", probe], stderr=subprocess.DEVNULL)
    except OSError:
        return False


def make_venv() -> None:
    if VENV.exists():
        tell(".venv was left unfinished, or belongs to another Python, so it is being made again.")
    else:
        tell(f"Making .venv for Python {platform.python_version()}.")
    made = subprocess.run([sys.executable, "-m", "venv", "--clear", VENV], capture_output=True, text=True)
    if "ensurepip is not" in made.stdout + made.stderr:
        sys.exit("Python could not make a virtual environment. On Debian or Ubuntu: sudo apt install python3-venv")
    if made.returncode:
        sys.exit(f"Python {platform.python_version()} could not make {VENV}. {made.stderr.strip()}")


def requirements(extra: str) -> list[str]:
    if extra not in OPTIONAL:
        return ["-e", "." if extra == BOT else f".[{extra}]"]
    import tomllib

    # By name, since building the project again would take longer than these do.
    project = tomllib.loads((HERE / "pyproject.toml").read_text("utf-8"))["project"]
    return list(project["optional-dependencies"][extra])


def run_pip(extra: str, lock: list[int]) -> bool:
    """Run pip with its chatter in a file, and a line every few seconds, since a panel has no terminal to redraw."""
    options = ["--no-user", "--no-input", "--no-cache-dir", "--disable-pip-version-check", "--retries", "2"]
    command = [
        str(PYTHON),
        "-m",
        "pip",
        "install",
        *options,
        *WHEELS_ONLY,
        "-c",
        "constraints.txt",
        *requirements(extra),
    ]
    environment = {name: value for name, value in os.environ.items() if name.upper() not in ELSEWHERE}
    began = time.monotonic()
    with LOG.open("wb") as log:
        UNFINISHED.touch()
        pip = subprocess.Popen(
            command, cwd=HERE, stdin=subprocess.DEVNULL, stdout=log, stderr=log, pass_fds=lock, env=environment
        )
    try:
        while True:
            with suppress(subprocess.TimeoutExpired):
                return not pip.wait(PROGRESS_SECONDS)
            output = pip_output()
            doing = "unpacking" if UNPACKING in output else f"preparing {last_package(output)}"
            tell(f"  {time.monotonic() - began:.0f} s: {doing}")
    finally:
        pip.kill()
        if not pip.wait() or UNPACKING not in pip_output():  # a download that failed has harmed nothing
            UNFINISHED.unlink()


def install(extra: str, lock: list[int]) -> None:
    tell(f"Installing the {extra} packages into .venv. This happens once, and can take a few minutes.")
    if not run_pip(extra, lock):
        output = pip_output()
        if extra not in OPTIONAL or UNFINISHED.exists():
            sys.exit(f"{explain(output)} The details are in {LOG}.")
        if not lacking_wheel(output):  # so it is tried again at the next start
            tell(f"{explain(output)} The bot goes on without {OPTIONAL[extra]}.")
            return
        python = f"Python {platform.python_version()}"
        tell(f"{lacking_wheel(output)} is not made for {python} here, so the bot goes without {OPTIONAL[extra]}.")
    done = stamp(extra)
    for other in VENV.glob("installed-*"):
        if other.name[-12:] != done.name[-12:]:  # or going back to older pins would install nothing
            other.unlink()
    done.touch()


@contextmanager
def alone() -> Iterator[list[int]]:
    """Wait for any other install, which would look cut off. Give the lock, for a pip that might outlive us."""
    if sys.platform == "win32":
        yield []
        return
    import fcntl

    with Path(__file__).open("rb") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            tell("Waiting for another install in this folder to finish.")
            fcntl.flock(file, fcntl.LOCK_EX)
        except OSError:
            pass  # some network drives have no locks
        yield [file.fileno()]


def prepare(arguments: list[str]) -> None:
    file = Path(".env").absolute()
    extras = extras_for(arguments, os.environ, file)
    with alone() as lock:
        whole = sound()
        missing = [extra for extra in extras if not whole or not stamp(extra).exists()]
        if missing == ["demo"] and not arguments:  # with nothing to install, the bot's own first line says the same
            print(f"There is no token, so this is the demo. To connect, put DISCORD_TOKEN=... in {file}", flush=True)
        if not whole:
            make_venv()
        for extra in missing:
            install(extra, lock)


def run_and_wait(command: list[str]) -> int:
    """Ctrl-C reaches every process in the console, so the bot is left to stop by itself."""
    signal.signal(signal.SIGINT, lambda *_: None)  # a handler, since the bot would inherit SIG_IGN
    with subprocess.Popen(command) as child:
        signal.signal(signal.SIGTERM, lambda *_: child.terminate())
        return child.wait()


def pytest_arguments(arguments: list[str], folder: Path) -> list[str]:
    """Turn what follows `test`, typed in this folder, into arguments for a pytest that runs in the project's root."""
    passed = []
    paths = []
    for previous, argument in zip(["", *arguments], arguments, strict=False):
        path = folder / argument.partition("::")[0]
        if argument and previous not in ("-k", "-m") and os.path.exists(path):  # noqa: PTH110 (a long name is no error)
            passed.append(str(path) + "".join(argument.partition("::")[1:]))
            if previous not in ("--ignore", "--deselect"):
                paths.append(path)
        elif argument != "--all":
            passed.append(argument)

    by_name = any(argument.startswith("-k") for argument in arguments)
    by_mark = any(argument.startswith("-m") for argument in arguments)
    quick = not (by_name or by_mark or "--all" in arguments)
    files = sum(len(list(path.rglob("test_*.py"))) if path.is_dir() else 1 for path in paths)
    debugging = not {"--pdb", "--trace", "-s", "--lf"}.isdisjoint(arguments)

    options = ["--quick"] if quick else []
    if not (by_name or debugging or (paths and files <= FEW_TEST_FILES)):
        # The slow tests mostly wait, so they get more workers than a small machine has cores.
        workers = min(max(os.cpu_count() or 1, 2 if quick else 4), 8)
        options += ["-n", str(workers), "--dist", "worksteal"]
    return [*options, *passed]


def lint() -> int:
    """Run every linter, even after one has failed, and return the exit status."""
    failed = []
    for linter in LINTERS:
        tell(f"== {linter}")
        program, *options = linter.split()
        if subprocess.call([PYTHON.with_name(program), *options], cwd=HERE):
            failed.append(linter)
    if failed:
        tell(f"Failed: {', '.join(failed)}")
    return 1 if failed else 0


def main() -> None:
    arguments = sys.argv[1:]
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # a panel's Stop must stop pip too
    try:
        prepare(arguments)
    except KeyboardInterrupt:
        sys.exit("Stopped. The next start finishes the install.")
    except OSError as error:
        sys.exit(f"{error.filename or VENV} cannot be used: {error.strerror}.")
    if arguments[:1] == ["lint"]:
        sys.exit(lint())
    if arguments[:1] == ["test"]:
        command = [str(PYTHON), "-m", "pytest", *pytest_arguments(arguments[1:], Path.cwd())]
        os.chdir(HERE)
    else:
        command = [str(PYTHON), "-m", "bot", *arguments]
    if os.name == "nt":  # its exec returns to the prompt at once
        sys.exit(run_and_wait(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    main()
