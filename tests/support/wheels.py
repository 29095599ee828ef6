"""Empty wheels, and a build backend that makes one of a pyproject.toml, so that real pip can run with no network."""

import tomllib
from pathlib import Path
from zipfile import ZipFile


def wheel(folder, name, metadata=""):
    path = Path(folder, f"{name}-1.0-py3-none-any.whl")
    info = f"{name}-1.0.dist-info"
    with ZipFile(path, "w") as file:
        file.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n{metadata}")
        file.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        file.writestr(f"{info}/RECORD", "")
    return path.name


def build_editable(wheel_directory, config_settings=None, metadata_directory=None):
    project = tomllib.loads(Path("pyproject.toml").read_text())["project"]
    lines = [f"Requires-Dist: {name}\n" for name in project["dependencies"]]
    for extra, names in project["optional-dependencies"].items():
        lines += [f"Provides-Extra: {extra}\n", *(f"Requires-Dist: {name}; extra == '{extra}'\n" for name in names)]
    return wheel(wheel_directory, project["name"], "".join(lines))
