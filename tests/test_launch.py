"""launch.py: what it chooses, and then real venvs and real pip on a tiny project with its own folder of wheels."""

import os
import platform
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import launch
from bot import settings
from tests.support import slow, wheels
from tests.support.postgres import free_port

PYTHON = f"Python {platform.python_version()}"
TOKEN = {"DISCORD_TOKEN": "a.b.c"}
PROJECT = """
[build-system]
requires = []
build-backend = "wheels"
backend-path = ["."]
[project]
name = "tiny"
version = "1.0"
dependencies = ["core"]
optional-dependencies = { demo = ["page"], postgres = ["driver"], speed = ["quick"], voice = ["loud"] }
"""


@pytest.mark.parametrize(
    ("arguments", "environment", "extras"),
    [
        ([], {}, ["demo"]),
        ([], TOKEN, ["bot", "speed", "voice"]),
        (["run"], {"FARKLE_DATABASE": "POSTGRES://me@db/games"}, ["postgres", "speed", "voice"]),
        (["doctor"], {"FARKLE_DATABASE": '"host=db dbname=games"'}, ["postgres"]),
        (["restore", "copy.db"], {"FARKLE_DATABASE": "postgresql://db/games"}, ["postgres"]),
        (["backup", "copy.db"], {"FARKLE_DATABASE": "postgres.db"}, ["bot"]),
        (["copy", "games.db", "postgresql://"], {}, ["postgres"]),
        (["demo"], TOKEN, ["demo"]),
        (["lint"], {}, ["lint", "demo", "postgres", "speed", "voice"]),
        (["score", "1"], {"FARKLE_DATABASE": "postgresql://"}, ["bot"]),
    ],
)
def test_a_command_gets_only_the_packages_that_it_needs(tmp_path, arguments, environment, extras):
    assert launch.extras_for(arguments, environment, tmp_path / ".env") == extras


@pytest.mark.parametrize(
    "text",
    [
        "DISCORD_TOKEN=\r\nFARKLE_PACE=1\r\n",
        "#DISCORD_TOKEN=a.b.c",
        'DISCORD_TOKEN=""',
        "\ufeffDISCORD_TOKEN=a.b.c\r\n",
        "# note\n\n export discord_token = 'a.b.c' # mine\n",
        "DISCORD_TOKEN=“a.b.c”",
        "DISCORD_TOKEN=\nDISCORD_TOKEN=a.b.c",
        "DISCORD_TOKEN=a.b.c\nDISCORD_TOKEN=",
    ],
)
def test_it_finds_the_token_that_the_bot_will(tmp_path, text):
    file = tmp_path / ".env"
    file.write_bytes(text.encode())
    assert launch.setting("DISCORD_TOKEN", {"DISCORD_TOKEN": " "}, file) == settings.load({}, file).token


@pytest.mark.parametrize(
    ("typed", "quick", "pool"),
    [
        ("", True, True),
        ("--all", False, True),
        ("-m slow", False, True),
        ("tests/cogs -x", True, True),
        ("--ignore tests/game", True, True),
        ("tests/game", True, False),
        ("tests/game -k straight", False, False),
        ("--pdb", True, False),
    ],
)
def test_a_run_is_quick_unless_told_otherwise_and_only_a_large_one_has_workers(typed, quick, pool):
    arguments = launch.pytest_arguments(typed.split(), launch.HERE)
    assert ("--quick" in arguments, "-n" in arguments) == (quick, pool)
    assert "--all" not in arguments


def test_paths_are_relative_to_where_the_user_stands_and_a_keyword_is_no_path():
    tests = launch.HERE / "tests"
    arguments = launch.pytest_arguments(["test_launch.py::test_it[a/b]", "-k", "game"], tests)
    assert arguments == [f"{tests / 'test_launch.py'}::test_it[a/b]", "-k", "game"]


def start(folder, *arguments, **environment):
    slow.require_mark("pip")
    own = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")}
    offline = {"PIP_CONFIG_FILE": os.devnull, "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(folder / "index")}
    return subprocess.run(
        [sys.executable, "launch.py", *arguments],
        cwd=folder,
        env=own | offline | environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def installed(folder):
    return {path.name.split("-")[0] for path in folder.glob(".venv/**/site-packages/*-1.0.dist-info")}


@pytest.fixture(scope="module")
def first_start(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    shutil.copy(launch.__file__, folder)
    shutil.copy(wheels.__file__, folder)
    (folder / "pyproject.toml").write_text(PROJECT)
    (folder / "constraints.txt").write_text("driver==1.0\nloud==1.0\n")
    (folder / "bot.py").write_text("print('The bot runs.')")
    (folder / "index").mkdir()
    for name in ("core", "page", "quick"):
        wheels.wheel(folder / "index", name)
    for name in ("driver", "loud"):
        (folder / "index" / f"{name}-1.0.tar.gz").touch()  # only as source, which would have to be compiled
    return folder, start(folder, **TOKEN).stdout


@pytest.fixture
def project(first_start, tmp_path):
    return Path(shutil.copytree(first_start[0], tmp_path / "project", symlinks=True))


@pytest.mark.slow
def test_a_bot_on_sqlite_gets_neither_the_demo_nor_postgresql(first_start):
    folder, output = first_start
    assert installed(folder) == {"tiny", "core", "quick"}
    assert "Successfully installed" not in output


@pytest.mark.slow
def test_voice_is_skipped_where_it_has_no_wheel(first_start):
    _, output = first_start
    assert f"loud 1.0 is not made for {PYTHON} here, so the bot goes without yelling" in output
    assert output.endswith("The bot runs.\n")


@pytest.mark.slow
def test_a_second_start_installs_nothing(first_start):
    assert start(first_start[0], **TOKEN).stdout == "The bot runs.\n"


@pytest.mark.slow
def test_without_a_token_the_first_line_says_where_it_goes(project):
    lines = start(project).stdout.splitlines()
    assert lines[0].endswith(f"put DISCORD_TOKEN=... in {project / '.env'}")
    assert "page" in installed(project)


@pytest.mark.slow
def test_a_package_without_a_wheel_is_named_and_not_compiled(project):
    result = start(project, "copy", "games.db", "postgresql://")
    assert result.returncode == 1
    assert f"driver 1.0 has no ready-made package for {PYTHON}" in result.stdout
    assert "driver-1.0.tar.gz" not in (project / ".venv/pip.log").read_text()


@pytest.mark.slow
def test_a_network_that_is_down_is_named_and_harms_nothing(project):
    result = start(
        project, "demo", PIP_NO_INDEX="0", PIP_FIND_LINKS="", PIP_INDEX_URL=f"http://127.0.0.1:{free_port()}/simple"
    )
    assert f"page could not be downloaded for {PYTHON}: check the network" in result.stdout
    assert not (project / ".venv/unfinished").exists()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="pip's parent is found in /proc")
def test_an_install_that_was_killed_is_made_again(project):
    backend = project / "wheels.py"
    working = backend.read_text()
    kill = "import os, pathlib\nos.kill(int(pathlib.Path(f'/proc/{os.getppid()}/stat').read_text().split()[3]), 9)\n"
    backend.write_text(kill + "raise SystemExit(1)")  # launch.py, as a power cut would
    assert start(project, "demo").returncode == -signal.SIGKILL
    backend.write_text(working)
    shutil.rmtree(next(project.glob(".venv/**/core-1.0.dist-info")))
    output = start(project, "score").stdout
    assert "being made again" in output
    assert installed(project) == {"tiny", "core"}


@pytest.mark.slow
def test_a_venv_is_no_longer_sound_once_python_is_upgraded_under_it(project):
    def sound():
        return subprocess.check_output([sys.executable, "-c", "import launch; print(launch.sound())"], cwd=project)

    assert sound().strip() == b"True"
    packages = next(project.glob(".venv/lib/python*"))
    packages.rename(packages.with_name("python3.10"))
    assert sound().strip() == b"False"


@pytest.mark.slow
@pytest.mark.parametrize("setting", [{"PIP_USER": "1"}, {"PIP_TARGET": "elsewhere"}])
def test_a_panels_own_place_for_packages_is_ignored(project, setting):
    assert start(project, "demo", **setting).stdout.endswith("The bot runs.\n")
    assert "page" in installed(project)


SLOW_TO_STOP = """
import signal, sys, time
signal.signal(signal.SIGINT, lambda *_: (time.sleep(0.6), print("stopped cleanly"), sys.exit(0)))
print("running", flush=True)
time.sleep(60)
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="a console's Ctrl-C is stood in for by a signal to the group")
def test_the_windows_path_lets_the_bot_stop_by_itself_on_ctrl_c():
    program = f"import launch, sys; sys.exit(launch.run_and_wait([sys.executable, '-c', {SLOW_TO_STOP!r}]))"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    folder = Path(launch.__file__).parent
    with subprocess.Popen([sys.executable, "-c", program], cwd=folder, start_new_session=True, **pipes) as launcher:
        assert launcher.stdout.readline() == "running\n"
        os.killpg(launcher.pid, signal.SIGINT)
        assert launcher.stdout.read() == "stopped cleanly\n"
    assert launcher.returncode == 0
