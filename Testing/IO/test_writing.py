"""An output keeps its geometry or is refused, and a run that is stopped leaves nothing."""

import os
import pickle
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nibabel
import numpy as np
import pytest
import SimpleITK as sitk
import tifffile

import itkcl as package
from itkcl import Image, read

from .dicom import write_series
from .geometry import ORIGIN, RAMP, SPACING, affine, assert_image, turn

WHOLE = ["nii", "nii.gz", "hdr", "img.gz", "mha", "mhd", "nrrd", "nhdr", "tif", "ome.tif", "h5", "mnc"]


@pytest.mark.parametrize("extension", [*WHOLE, "vtk", "gipl", "mrc", "dcm"])
@pytest.mark.parametrize("direction", [np.eye(3), turn(17, 9)])
@pytest.mark.parametrize("pixels", [RAMP, RAMP[:1]])
def test_geometry_is_stored_or_the_format_refused(extension, direction, pixels):
    # ITK writes several frames of DICOM only from unsigned values.
    pixels = pixels.astype("uint16")
    try:
        Image(pixels, spacing=SPACING, origin=ORIGIN, direction=direction).write(f"a.{extension}")
    except RuntimeError as error:
        assert extension not in WHOLE and "would lose the image's" in str(error) and ".nrrd" in str(error)
        assert os.listdir() == []
    else:
        assert_image(read(f"a.{extension}"), pixels, affine(direction))


def test_minc_is_ras():
    Image(RAMP, spacing=SPACING, origin=ORIGIN).write("a.mnc")
    corners = [[0, 4, 0], [0, 5, 0], [0, 0, 7], [1, 1, 1]]
    np.testing.assert_allclose(
        nibabel.load("a.mnc").affine @ corners, np.diag([-1, -1, 1, 1]) @ affine()[:, [2, 1, 0, 3]] @ corners
    )


@pytest.mark.parametrize("extension", ["nii", "mha", "nrrd", "nhdr", "tif", "ome.tif"])
def test_time_channels_and_micrometres_come_back(extension):
    pixels = np.arange(3 * 4 * 6 * 8 * 2, dtype="uint16").reshape(3, 4, 6, 8, 2)
    Image(pixels, axes="tzyxc", spacing=(0.2, 0.2, 1.5, 30), origin=(1, 2, 3, 4), unit="um").write(f"a.{extension}")
    image, scale = read(f"a.{extension}"), 1e-3 if extension == "mha" else 1
    assert_image(image, pixels)
    assert image.axes == "tzyxc" and image.unit == ("mm" if extension == "mha" else "um")
    assert (*image.spacing, *image.origin) == pytest.approx(
        np.array([0.2, 0.2, 1.5, 30, 1, 2, 3, 4]) * ([scale] * 3 + [1] + [scale] * 3 + [1])
    )
    if "tif" not in extension:
        np.testing.assert_array_equal(sitk.GetArrayFromImage(sitk.ReadImage(f"a.{extension}")), pixels)


def test_a_second_image_is_converted_and_the_unit_is_reported(itkcl):
    Image(RAMP, spacing=(0.2, 0.2, 1.5), origin=(10, 20, 30), unit="um").write("a.tif")
    itkcl("run", "--report", "r.json", "a.tif", "mask.mha", "BinaryThreshold", "LowerThreshold=300")
    assert '"unit": "um"' in Path("r.json").read_text() and sitk.ReadImage("mask.mha").GetSpacing()[2] == 0.0015
    itkcl("run", "a.tif", "b.tif", "Mask", "MaskImage=mask.mha")
    assert_image(read("b.tif"), RAMP * (RAMP >= 300), affine(None, (0.2, 0.2, 1.5), (10, 20, 30)))
    back = package.resample(read("mask.mha"), reference_image=read("a.tif"), interpolator="nearest")
    assert_image(back, np.asarray(read("mask.mha")), affine(None, (0.2, 0.2, 1.5), (10, 20, 30)))
    names, values = (line.split(",") for line in itkcl("measure", "b.tif", "mask.mha").stdout.split()[:2])
    assert (names[-1], values[-1], float(values[2])) == ("unit", "um", pytest.approx(0.06))
    assert back.unit == package.measure(back)["unit"][0] == "um"


def test_registration_and_fields_across_units(itkcl):
    y, x = np.indices((64, 64))

    def blobs(dx):
        return sum(np.exp(-((x - cx - dx) ** 2 + (y - cy) ** 2) / 40) for cx, cy in [(20, 20), (40, 30), (25, 45)])

    Image(blobs(0), spacing=0.5, unit="um").write("fixed.tif")
    Image(blobs(3), spacing=0.5, unit="um").write("moving.mha")
    itkcl("register", "fixed.tif", "moving.mha", "--stages", "translation", "--out-transform", "t.tfm")
    assert sitk.ReadTransform("t.tfm").TransformPoint((0, 0)) == pytest.approx((1.5, 0), abs=0.02)
    itkcl("run", "fixed.tif", "field.nrrd", "TransformToDisplacementField", "Transform=t.tfm")
    for steps in (["Transform=t.tfm", "ReferenceImage=fixed.tif"], ["Transform=field.nrrd"]):
        itkcl("run", "moving.mha", "out.nrrd", "Resample", *steps)
        np.testing.assert_allclose(read("out.nrrd"), blobs(0), atol=0.02)
    assert "micrometres" in itkcl("run", "field.nrrd", "field.mha", status=1).stderr


def test_info_spacing_and_converting_need_no_device(itkcl):
    none = {"OCL_ICD_VENDORS": "/nonexistent/", "OCL_ICD_FILENAMES": None}
    tifffile.imwrite("a.tif", RAMP)
    itkcl("run", "--spacing", "200,200,1500nm", "--report", "r.json", "a.tif", "b.ome.tif", env=none)
    facts = itkcl.json("info", "b.ome.tif", env=none)
    expected = {
        "format": "OME-TIFF",
        "size": [8, 6, 5],
        "axes": "xyz",
        "type": "int16",
        "spacing": [0.2, 0.2, 1.5],
        "unit": "um",
    }
    assert {key: facts[key] for key in expected} == expected
    assert "spacing     2,2,2\nunit        mm\n" in itkcl("info", "a.tif", "--spacing", "2", env=none).stdout
    for wrong in ("1,2", "0", "1,2,3,4", "2furlongs", "um", "1,,2"):
        assert "--spacing" in itkcl("info", "a.tif", "--spacing", wrong, status=2).stderr


def test_spacing_corrects_the_images_on_the_same_grid_too(itkcl):
    tifffile.imwrite("a.tif", RAMP // 400)
    assert itkcl("measure", "--spacing", "1,2,3", "a.tif", "a.tif").stdout.split()[1].startswith("1,109,654,")


@pytest.mark.parametrize("extension", ["nii.gz", "mhd", "hdr"])
@pytest.mark.parametrize("exists", [False, True])
def test_a_link_is_written_through(folder, extension, exists):
    (folder / "store").mkdir()
    if exists:
        Image(RAMP[0]).write(f"store/true.{extension}")
    os.symlink(f"store/true.{extension}", f"link.{extension}")
    Image(RAMP).write(f"link.{extension}")
    assert sorted(os.listdir()) == [f"link.{extension}", "store"] and os.path.islink(f"link.{extension}")
    for name in ("link", "store/true"):
        assert_image(read(f"{name}.{extension}"), RAMP)


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP])
def test_termination_leaves_no_folder(itkcl, folder, stop):
    Image(np.random.default_rng(0).integers(0, 999, (100, 300, 300), "int16")).write("in.mha")
    with subprocess.Popen(
        [itkcl.path, "run", "--device", "cpu", "in.mha", "out.mhd", "Median", "Radius=9"], stderr=subprocess.PIPE
    ) as process:
        while not list(folder.glob(".itkcl-*")):
            time.sleep(0.01)
        # timeout sends two, and they may come while the driver compiles.
        time.sleep(0.2)
        for _ in range(30):
            process.send_signal(stop)
        assert b"Interrupted" in process.stderr.read()
    assert process.returncode == 1 and os.listdir() == ["in.mha"]


def test_threads_read_and_write_at_once_and_leave_the_process_alone(capfd):
    def job(number):
        name = f"{number}.{WHOLE[number % len(WHOLE)]}"
        read("scan").write(name)
        return np.array_equal(read(name), RAMP)

    write_series()
    caught = lambda: [line for line in Path("/proc/self/status").read_text().split("\n") if "SigCgt" in line]  # noqa: E731
    job(0)
    before = caught()
    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(job, range(120)))
    assert caught() == before and capfd.readouterr() == ("", "")


def test_an_image_keeps_what_its_file_said_through_a_pickle():
    image = nibabel.Nifti1Image(RAMP.T, np.eye(4))
    image.header["descrip"] = b"kept"
    nibabel.save(image, "a.nii")
    pickle.loads(pickle.dumps(read(Path("a.nii")) + 1)).write(Path("b.nii"))
    assert nibabel.load("b.nii").header["descrip"] == b"kept"
    with pytest.raises(FileNotFoundError):
        read("missing.nii")
