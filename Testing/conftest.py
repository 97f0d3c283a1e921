"""What the Python tests share. ITKCL_BIN names the folder of the built programs."""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
BIN = Path(os.environ.get("ITKCL_BIN", ROOT / "build/bin"))

IS_FULL_RUN = bool(os.environ.get("ITKCL_TEST_FULL"))

# A test with one of these markers belongs to that part of `Utilities/test --full`, and to no other run.
PARTS = {"oclgrind", "sanitizers", "fuzzing", "packages", "plugin", "itk", "versions", "windows", "benchmarks"}


def pytest_configure(config):
    for part in PARTS:
        config.addinivalue_line("markers", part)


def pytest_collection_modifyitems(items):
    if not IS_FULL_RUN:
        items[:] = [item for item in items if not PARTS & {marker.name for marker in item.iter_markers()}]
    if os.environ.get("ITKCL_TEST_ONLY_REAL_IMAGES"):
        items[:] = [item for item in items if "data" in item.fixturenames]


def environment(changes=None):
    """This process's variables with some changed. None removes one."""
    return {name: str(value) for name, value in {**os.environ, **(changes or {})}.items() if value is not None}


class Itkcl:
    path = BIN / "itkcl"

    def __call__(self, *arguments, status=0, env=None, **options):
        command = [self.path, *map(str, arguments)]
        result = subprocess.run(
            command, capture_output=True, encoding="utf-8", env=environment(env), timeout=600, **options
        )
        assert result.returncode == status, result.stderr
        return result

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, "--json", **options).stdout)


@pytest.fixture(scope="session")
def itkcl():
    return Itkcl()


@pytest.fixture(scope="session")
def data():
    folder = os.environ.get("ITKCL_TEST_DATA", "")
    if not Path(folder or "/nonexistent").is_dir():
        pytest.skip("ITKCL_TEST_DATA does not name the folder of real images.")
    return Path(folder)
