"""Writes the stubs of the extension module and of the filters into the built package that the argument names."""

import importlib
import sys
from pathlib import Path

from nanobind.stubgen import StubGen  # type: ignore[import-untyped]


def main() -> None:
    package = Path(sys.argv[1])
    sys.path.insert(0, str(package.parent))
    core = importlib.import_module("itkcl._core")
    generator = StubGen(core)
    generator.put(core)
    (package / "_core.pyi").write_text(generator.get(), encoding="utf-8")
    (package / "_filters.pyi").write_text(importlib.import_module("itkcl._signatures").stubs(), encoding="utf-8")


if __name__ == "__main__":
    main()
