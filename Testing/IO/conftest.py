from CommandLine.conftest import folder  # noqa: F401
