"""The sample files of pydicom, nibabel and scikit-image are read as they read them, or refused truthfully."""

import gzip
import re
from pathlib import Path

import nibabel
import numpy as np
import pydicom
import pytest
import skimage.io
import tifffile
from pydicom.pixels import apply_modality_lut

from itkcl import read

from .geometry import affine_of

pytestmark = pytest.mark.filterwarnings("ignore")


def samples(package, *patterns):
    root = Path(package.__file__).parent
    files = sorted(file for pattern in patterns for file in root.glob(pattern) if file.is_file())
    assert len(files) >= 10
    return pytest.mark.parametrize("path", files, ids=[str(file.relative_to(root)) for file in files])


def refusal(path, causes):
    """Whether the file is among those that must be refused. If so, it is checked that it is, and why."""
    cause = next((cause for pattern, cause in causes.items() if re.search(pattern, str(path))), None)
    if cause is not None:
        with pytest.raises((RuntimeError, ValueError), match=cause):
            read(path)
    return cause is not None


DICOM_REFUSALS = {
    r"MR_truncated|rtplan_truncated": "cut short",
    r"DICOMDIR|rtplan|rtstruct|reportsi|test-SR|waveform|NoMeta": "holds no image",
    r"no_meta\.dcm": "does not start as a .dcm file does",
    # pydicom cannot decode it either.
    r"embedded-sequence-delimiter": "GDCM cannot unpack",
    r"badVR": '"1A" for its number of frames',
    r"siemens_dwi|/[01]\.dcm": "Siemens mosaic",
}


def check_dicom(path):
    if refusal(path, DICOM_REFUSALS):
        return
    data = pydicom.dcmread(path, force=True)
    if not data.get("PixelData") or "Rows" not in data:
        with pytest.raises(RuntimeError, match="no pixels|holds no image"):
            read(path)
        return
    image = read(path)
    if path.name == "JPEG-lossy.dcm":
        # It has a wrong marker, which pydicom's decoders refuse. This is the same picture, mended.
        data = pydicom.dcmread(path.with_name("JPGExtended.dcm"))
    stored = data.pixel_array
    groups = [*data.get("PerFrameFunctionalGroupsSequence", []), *data.get("SharedFunctionalGroupsSequence", []), data]

    def first(sequence, keyword):
        items = [group[sequence][0] if sequence in group else group for group in groups]
        return next((item for item in items if item.get(keyword)), None)

    scaled = first("PixelValueTransformationSequence", "RescaleSlope") or data
    expected = (
        stored if data.SamplesPerPixel > 1 else apply_modality_lut(stored, scaled) * data.get("DoseGridScaling", 1)
    )
    # Decoders of lossy JPEG may round differently, and may smooth subsampled colours or repeat them.
    difference = np.abs(np.asarray(image).reshape(expected.shape).astype(float) - expected)
    is_lossy = re.search(r"\.4\.5[01]$", data.file_meta.get("TransferSyntaxUID", ""))
    assert difference.max() <= (3 if is_lossy else 0)
    if measures := first("PixelMeasuresSequence", "PixelSpacing"):
        assert image.spacing[1::-1] == tuple(measures.PixelSpacing)
    if place := first("PlanePositionSequence", "ImagePositionPatient"):
        assert image.origin[:3] == tuple(place.ImagePositionPatient)
    if plane := first("PlaneOrientationSequence", "ImageOrientationPatient"):
        np.testing.assert_allclose(image.direction[:3, :2].T.ravel(), plane.ImageOrientationPatient, atol=1e-4)


@samples(
    pydicom, "data/*_files/*.dcm", "data/test_files/dicomdirtests/[79D]*", "data/test_files/dicomdirtests/[79]*/*/*"
)
def test_pydicom(path):
    check_dicom(path)


@samples(nibabel, "**/tests/data/*.dcm*")
def test_nibabels_dicom(path):
    if path.suffix == ".gz":
        Path(path.stem).write_bytes(gzip.decompress(path.read_bytes()))
        path = Path(path.stem)
    check_dicom(path)


NIBABEL_REFUSALS = {
    r"\.(PAR|REC)$": "PAR/REC format is not supported",
    r"\.(HEAD|BRIK)": "AFNI format is not supported",
    r"\.mgz$": "MGH format is not supported",
    r"\.v$": "ECAT format is not supported",
    r"\.t[cr]k$": "no supported image format",
    r"\.hdr$": r"file of its pixels, \w+\.img, is missing",
    r"dconn": "CIFTI",
    r"baddim": "in a form that ITK cannot read",
}


@samples(nibabel, *(f"tests/data/*.{end}" for end in ["nii*", "hdr", "mnc", "mgz", "v", "t?k", "REC", "HEAD", "BRIK*"]))
def test_nibabel(path):
    if refusal(path, NIBABEL_REFUSALS):
        return
    image, theirs = read(path), nibabel.load(path)
    pixels, expected, affine = np.asarray(image).T, theirs.get_fdata(), theirs.affine
    if path.suffix == ".mnc":
        # It gives MINC's axes in the file's order, with time first.
        expected = np.moveaxis(expected, 0, 3) if expected.ndim == 4 else expected
        order = np.abs(affine_of(image)[:3, :3].T @ affine[:3, :3]).argmax(axis=1)
        expected, affine = expected.transpose([*order, 3][: expected.ndim]), affine[:, [*order, 3]]
    np.testing.assert_allclose(pixels, expected, rtol=1e-6)
    np.testing.assert_allclose(np.diag([-1, -1, 1, 1]) @ affine_of(image), affine, atol=1e-5)


@samples(skimage, *(f"data/*.{end}" for end in ("png", "jpg", "tif", "gif", "np?", "xml")))
def test_scikit_image(path):
    if refusal(path, {r"\.gif$": "GIF format is not", r"\.np.$": "NumPy format is not", r"\.xml$": "no supported"}):
        return
    # It guesses at the axes of a TIFF, so the library under it is asked.
    expected = tifffile.imread(path) if path.suffix == ".tif" else skimage.io.imread(path)
    expected = np.moveaxis(expected, 1, -1) if path.name == "multipage_rgb.tif" else expected
    pixels = np.asarray(read(path))
    # Pillow drops the low byte of 16-bit colours.
    pixels = (pixels >> 8).astype("uint8") if path.name == "chessboard_RGB.png" else pixels
    assert pixels.dtype == expected.dtype
    np.testing.assert_array_equal(pixels, expected)
