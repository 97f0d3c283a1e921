"""nibabel's images, against what itkcl.read makes of their files."""

import nibabel
import numpy as np
import pytest
from support import assert_equal, blobs

import itkcl

AFFINE = np.array([[0, -1.5, 0.25, 90], [0.75, 0, 0, -40], [0, 0.125, 2.5, 7], [0, 0, 0, 1]])
FLAT = np.diag([2.0, 3, 1, 1])
RGB = np.arange(180, dtype="uint8").view([(name, "uint8") for name in "RGB"]).reshape(3, 4, 5)


def assert_alike(ours, theirs):
    assert (ours.axes, ours.unit) == (theirs.axes, theirs.unit)
    assert_equal(ours, theirs)
    for part in ("spacing", "origin", "direction"):
        np.testing.assert_allclose(getattr(ours, part), getattr(theirs, part), 1e-6, 1e-6)


@pytest.mark.parametrize(
    ("array", "affine", "units"),
    [
        (blobs(), AFFINE, ("mm", "sec")),
        (blobs(), AFFINE, ("meter", "sec")),
        (blobs()[0], FLAT, ("micron", "sec")),
        (blobs()[0], AFFINE, ("mm", "sec")),
        (blobs((3, 4, 30)).reshape(3, 4, 5, 6), AFFINE, ("mm", "msec")),
        (blobs((3, 4, 30)).reshape(3, 4, 10, 1, 3), AFFINE, ("mm", "sec")),
        (blobs((3, 4, 2)).reshape(3, 4, 1, 1, 2), FLAT, ("mm", "sec")),
        (RGB, AFFINE, ("mm", "sec")),
    ],
)
def test_as_its_file(array, affine, units, tmp_path):
    image = nibabel.Nifti1Image(array, affine)
    image.header.set_xyzt_units(*units)
    image.header["pixdim"][4], image.header["toffset"] = 800, 50
    image.to_filename(path := tmp_path / "a.nii")
    assert_alike(itkcl.Image(image), itkcl.read(path))
    assert_alike(itkcl.Image(nibabel.load(path)), itkcl.read(path))


def test_filters_take_other_formats_and_scaled_pixels(tmp_path):
    scan = nibabel.Nifti1Image(blobs() / 3, AFFINE, dtype="int16")
    scan.to_filename(tmp_path / "a.nii")
    assert_equal(itkcl.Image(scan := nibabel.load(tmp_path / "a.nii")), scan.get_fdata().T)
    expected = itkcl.median(itkcl.Image(nibabel.Nifti1Image(blobs(), AFFINE)))
    assert_alike(itkcl.median(nibabel.MGHImage(blobs(), AFFINE)), expected)


def test_displacements_are_left_to_the_reader():
    field = nibabel.Nifti1Image(np.zeros((3, 4, 5, 1, 3)), AFFINE)
    field.header.set_intent("displacement vector")
    with pytest.raises(ValueError, match="itkcl.read"):
        itkcl.Image(field)
