"""Spreads a machine's workers, or else one process's threads, over the devices."""

import functools
import itertools
import sys
import threading
from pathlib import Path
from typing import Any

from .. import _core, _session

_lock = threading.Lock()
_thread = threading.local()
_thread_numbers = itertools.count()


def _candidates() -> tuple[int, ...]:
    """Devices of one name and driver give the same bits."""
    chosen = _session.chosen()
    if _session.is_users_choice():
        return chosen
    devices = _core.devices()
    return tuple(index for index, device in enumerate(devices) if device[:3] == devices[chosen[0]][:3] and device[-1])


@functools.cache
def _claim(folder: Path) -> tuple[int, Any]:
    """The lowest number that no living worker has, and the lock on it. A worker's successor thus gets its device."""
    import locket  # type: ignore[import-untyped]  # It comes with Dask.

    number = 0
    while True:
        lock = locket.lock_file(str(folder / f"itkcl-worker-{number}.lock"), timeout=0)
        try:
            lock.acquire()
        except locket.LockError:
            number += 1
        else:
            return number, lock


def _number() -> int:
    try:
        worker = sys.modules["distributed"].get_worker()
    except (KeyError, ValueError):
        if not hasattr(_thread, "number"):
            _thread.number = next(_thread_numbers)
        return int(_thread.number)
    return _claim(Path(worker.local_directory).parent)[0]


def session() -> _core.Session:
    """The one for the task that is running."""
    with _lock:
        devices = _candidates()
        return _session.session_on((devices[_number() % len(devices) if len(devices) > 1 else 0],))
