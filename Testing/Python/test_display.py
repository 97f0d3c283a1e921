"""What a person sees: help, pictures and progress."""

import inspect
import io
import sys
import time
import types

import numpy as np
import pytest
import SimpleITK as sitk
from support import blobs, budget

import itkcl
import itkcl.dask
from itkcl import _progress


def test_signatures_name_their_types_briefly():
    for module in (itkcl, itkcl.dask):
        for name, function in inspect.getmembers(module, inspect.isfunction):
            for parameter in inspect.signature(function).parameters.values():
                assert "numpy._typing" not in str(parameter), name
    assert len(str(inspect.signature(itkcl.register))) < 600


def is_in_colour(image, folder):
    (folder / "picture.png").write_bytes(image._repr_png_())
    picture = sitk.GetArrayFromImage(sitk.ReadImage(folder / "picture.png"))
    return (picture[..., 0] != picture[..., 1]).any()


def test_labels_from_anywhere_are_in_colour(tmp_path):
    labels = itkcl.connected_component(itkcl.Image(blobs()) > 150)
    labels.write(tmp_path / "labels.nii")
    for image in (itkcl.read(tmp_path / "labels.nii"), itkcl.Image(np.asarray(labels, "float32")), labels[5, :9, :9]):
        assert is_in_colour(image, tmp_path)
    ramp = np.arange(200).repeat(5) * np.ones((40, 1), int)
    for array in (blobs(), abs(blobs()), blobs() > 0, (blobs() > 0) * 255, ramp):
        assert not is_in_colour(itkcl.Image(array), tmp_path)


@pytest.fixture
def work(monkeypatch):
    """Filters in tiles, with no quiet time at the start."""
    monkeypatch.setattr(_progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr(_progress, "REDRAW_SECONDS", 0)
    monkeypatch.setattr(_progress, "setting", True)

    def run():
        with budget("100K"):
            image = itkcl.median(blobs())
            time.sleep(0.05)  # The extension module reports only so often.
            return np.asarray(image)

    return run


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_progress_on_a_terminal(work, monkeypatch):
    for stream, setting, shows in [(Terminal(), True, True), (io.StringIO(), True, False), (Terminal(), False, False)]:
        monkeypatch.setattr(sys, "stderr", stream)
        itkcl.configure(progress=setting)
        work()
        assert ("Computing" in stream.getvalue()) == shows and "\n" not in stream.getvalue()
        assert not shows or stream.getvalue().split("\r")[-2].isspace()


def test_progress_in_a_notebook(work, monkeypatch):
    shown = []
    record = lambda data, raw: shown.append(data["text/plain"])  # noqa: E731
    display = types.SimpleNamespace(DisplayHandle=lambda: types.SimpleNamespace(display=record, update=record))
    shell = types.SimpleNamespace(kernel=None)
    monkeypatch.setitem(sys.modules, "IPython", types.SimpleNamespace(get_ipython=lambda: shell, display=display))
    work()
    assert any(text.startswith("Computing") for text in shown) and shown[-1] == ""


def test_a_function_gets_the_progress_and_can_stop_the_work(work):
    shares = []
    itkcl.configure(progress=lambda _, done: (shares.append(done), time.sleep(0.05)))
    work()
    assert any(0 < share < 1 for share in shares) and shares[-1] == 1

    itkcl.configure(progress=lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        work()
