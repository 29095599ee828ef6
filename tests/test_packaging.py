import tomllib

from bot import __version__
from tests.support.process import ROOT


def test_each_release_builds_in_a_folder_of_its_own():
    """Or `pip install .` after a checkout of another release would install a mixture of the two."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    assert project["tool"]["distutils"]["build"]["build-base"] == f"build/{__version__}"
