"""Runs the filters of unchanged SimpleITK programs on the device. It is never on unless asked for.

python -m itkcl.accelerate [--profile] [--strict] script.py
itkcl.accelerate.install()
%load_ext itkcl.accelerate
"""

__all__ = ["install", "uninstall"]


def install(*, profile: bool = False, strict: bool = False) -> None:
    """From now on, SimpleITK's filters run on the device wherever that gives their result sooner.

    Parameters
    ----------
    profile
        Prints on standard error where each call ran, how long it took, and why it was not on the device.
    strict
        Raises RuntimeError for a call that cannot run on the device, and sends even small ones there.
    """
    # Only this needs SimpleITK.
    from . import _hooks

    _hooks.install(profile, strict)


def uninstall() -> None:
    """Leaves all later calls to SimpleITK. Images and measurements that exist stay valid."""
    from . import _hooks

    _hooks.uninstall()


def load_ipython_extension(shell: object) -> None:
    install()


def unload_ipython_extension(shell: object) -> None:
    uninstall()
