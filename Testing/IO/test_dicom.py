"""Each slice is where its own attributes put it, and has the values that the standard gives it."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from pydicom import uid
from pydicom.encaps import encapsulate

import itkcl as package
from itkcl import read

from .dicom import CAPTURE, CT, DOSE, MR, RADIOGRAPH, dataset, item, write, write_enhanced, write_series
from .geometry import ORIGIN, RAMP, affine, affine_of, assert_image, turn

AT_ZERO = affine(origin=(0, 0, 0))
PLACED = {"ImagePositionPatient": [0, 0, 0], "ImageOrientationPatient": [1, 0, 0, 0, 1, 0], "PixelSpacing": [0.9, 0.8]}


def tilted():
    grid = affine(turn(0, 20))
    grid[:3, 2] = 0, 0, 2.5
    return grid


@pytest.mark.parametrize("kind", [CT, MR, CAPTURE])
@pytest.mark.parametrize("grid", [affine(), affine(turn(17, 9)), tilted()])
@pytest.mark.parametrize("gap", [0, -2.5, 7])
def test_the_grid_comes_from_the_positions(kind, grid, gap):
    each = lambda z: {"InstanceNumber": 5 - z, "SliceThickness": 2 + z / 1000, "SequenceName": f"s{z % 2}"}  # noqa: E731
    assert_image(read(write_series(grid=grid, kind=kind, each=each, SpacingBetweenSlices=gap)), RAMP, grid)


def test_positions_that_are_rounded_give_right_angles():
    grid = affine(turn(17, 9), (0.8, 0.9, 0.625))
    rounded = lambda z: {"ImagePositionPatient": np.round(grid @ [0, 0, z, 1], 1)[:3].tolist()}  # noqa: E731
    image = read(write_series(pixels=np.tile(RAMP, (8, 1, 1)), grid=grid, each=rounded))
    np.testing.assert_allclose(image.direction, turn(17, 9), atol=1e-5)
    assert image.spacing[2] == pytest.approx(0.625, abs=0.003)


@pytest.mark.parametrize(
    ("each", "cause"),
    [
        (lambda z: {"ImagePositionPatient": [0, 0, 2.5 * z + 0.4 * max(z - 19, 0)]}, "unevenly.* 019.dcm is 3.89"),
        (lambda z: {"ImagePositionPatient": [z == 7 and 0.5 or 0, 0, 2.5 * z]}, "unevenly.* 007.dcm is 0.5 mm"),
        (lambda z: {"ImagePositionPatient": [0, 0, 2.5 * min(z, 38)]}, "038.dcm and 039.dcm are at the same place"),
        (lambda z: {"PixelSpacing": [0.9, 0.7 if z == 39 else 0.8]}, r"(?s)2 series.*1\.2 .*039.dcm"),
        (
            lambda z: {"ImageOrientationPatient": [1, 0, 0, 0, 1, 0.01 if z == 39 else 0]},
            r"(?s)2 series.*1\.2 .*039.dcm",
        ),
    ],
)
def test_a_slice_off_the_grid_is_named(each, cause):
    with pytest.raises((RuntimeError, ValueError), match=cause):
        read(write_series(pixels=np.tile(RAMP, (8, 1, 1)), each=each))


def test_a_tilted_scan_is_straightened_measured_and_kept(itkcl):
    z, y, x = np.indices((30, 40, 40))
    points = np.einsum("ij,j...->...i", tilted(), [x, y, z, np.ones_like(x)])[..., :3]
    centre = points[15, 20, 20]
    ball = (np.linalg.norm(points - centre, axis=-1) < 12).astype("int16")
    scan = read(write_series(pixels=ball, grid=tilted()))
    straight = package.resample(scan, output_spacing=0.5, interpolator="nearest")
    np.testing.assert_allclose(straight.direction, turn(0, 20), atol=1e-6)
    for table in map(package.measure, (scan, straight)):
        assert table["volume"][0] == pytest.approx(4 / 3 * np.pi * 12**3, rel=0.01)
        np.testing.assert_allclose([table[f"centroid_{axis}"][0] for axis in "xyz"], centre, atol=0.1)
    ones = package.resample(scan >= 0, output_spacing=0.5, interpolator="nearest")
    assert np.asarray(ones).sum() / 8 == pytest.approx(ball.size * np.linalg.det(tilted()), rel=0.01)
    with pytest.raises(ValueError, match="sheared.*Resample"):
        package.signed_maurer_distance_map(scan)
    for name in ("a.nii", "a.nrrd", "a.mha", "a.tif"):
        scan.write(name)
        assert_image(read(name), ball, tilted())
    assert itkcl.json("info", "scan")["sheared"]


def test_subfolders_are_searched_and_a_localizer_is_left_out():
    write_series("study/DICOM/ST0/SE1")
    scout = {
        **PLACED,
        "ImageOrientationPatient": [1, 0, 0, 0, 0, -1],
        "ImageType": ["DERIVED", "SECONDARY", "LOCALIZER"],
    }
    write("study/DICOM/ST0/SE1/scout.dcm", RAMP[0], CT, 9, **scout)
    assert_image(read("study"), RAMP, affine())
    with pytest.raises(ValueError, match='no series "7"'):
        read("study", series=7)
    shutil.copytree("study/DICOM", "study/copy")
    with pytest.raises(RuntimeError, match="copies at the same place"):
        read("study")


def test_a_single_slice_keeps_its_thickness():
    assert_image(read(write_series() + "/000.dcm"), RAMP[:1], affine(spacing=(0.8, 0.9, 2)))


@pytest.mark.parametrize(
    "syntax", [uid.ExplicitVRLittleEndian, uid.ImplicitVRLittleEndian, uid.DeflatedExplicitVRLittleEndian]
)
def test_enhanced_frames_are_sorted_and_have_their_own_scales(syntax):
    order, slopes = [0, 2, 4, 1, 3], [1, 0.5, 0.125, 2, 3.75]
    write_enhanced("a.dcm", RAMP[order], [2.5 * z for z in order], slopes, syntax=syntax)
    scaled = RAMP[order] * np.reshape(slopes, (5, 1, 1)) - np.arange(5).reshape(5, 1, 1)
    assert_image(read("a.dcm"), scaled[np.argsort(order)], AT_ZERO)


def test_repeated_positions_are_time(itkcl):
    write_enhanced("a.dcm", np.vstack([RAMP + 1, RAMP]), [2.5 * z for z in range(5)] * 2, times=[2] * 5 + [1] * 5)
    assert_image(read("a.dcm"), np.stack([RAMP, RAMP + 1]), AT_ZERO)
    for time in range(3):
        write_series(pixels=RAMP + time, first=100 - 5 * time, TriggerTime=40 * time)
    assert_image(read("scan"), np.stack([RAMP, RAMP + 1, RAMP + 2]), affine())
    assert read("scan").axes == "tzyx" and read("scan").spacing[3] == 0.04
    itkcl("run", "--divisions", 3, "scan", "out.nii")
    assert_image(read("out.nii"), np.asarray(read("scan")), affine())


def test_the_frames_of_a_cine_are_time():
    regions = [item(PhysicalUnitsXDirection=3, PhysicalUnitsYDirection=3, PhysicalDeltaX=0.02, PhysicalDeltaY=0.03)]
    image = read(write("a.dcm", RAMP, "3.1", FrameTime=25, SequenceOfUltrasoundRegions=regions))
    assert_image(image, RAMP[:, None])
    assert image.spacing == pytest.approx((0.2, 0.3, 1, 0.025))


@pytest.mark.parametrize("offsets", [[0, 2.5, 5, 7.5, 10], [0, -2.5, -5, -7.5, -10]])
def test_dose(offsets):
    tags = {**PLACED, "GridFrameOffsetVector": offsets, "DoseGridScaling": 0.01}
    expected = RAMP[np.argsort(offsets)] * 0.01
    assert_image(
        read(write("a.dcm", RAMP.astype("uint32"), DOSE, **tags)), expected, affine(origin=(0, 0, min(offsets)))
    )
    assert_image(read(write("b.dcm", RAMP[0].astype("uint32"), DOSE, **tags)), RAMP[:1] * 0.01)


def test_monochrome1_is_about_display_and_unused_bits_do_not_count():
    stored = RAMP.astype("uint16") | 0xA000
    write_series(
        pixels=stored,
        PhotometricInterpretation="MONOCHROME1",
        BitsStored=12,
        HighBit=11,
        RescaleSlope=1,
        RescaleIntercept=-1024,
    )
    assert_image(read("scan"), RAMP - 1024)
    assert_image(read(write("a.dcm", (RAMP[0] - 100) & 0xFFF, BitsStored=12, HighBit=11)), RAMP[:1] - 100)


def test_a_modality_table():
    table = item()
    table.add_new("LUTDescriptor", "US", [100, 20, 16])
    table.add_new("LUTData", "US", list(range(0, 10000, 100)))
    write("a.dcm", RAMP[0].astype("uint16"), ModalityLUTSequence=[table])
    assert_image(read("a.dcm"), (100 * np.clip(RAMP[:1] - 20, 0, 99)).astype("uint16"))


def test_a_radiographs_calibration_comes_before_its_detector():
    assert read(write("a.dcm", RAMP[0], RADIOGRAPH, ImagerPixelSpacing=[0.2, 0.1])).spacing[:2] == (0.1, 0.2)
    assert read(write("b.dcm", RAMP[0], RADIOGRAPH, ImagerPixelSpacing=[0.2, 0.1], PixelSpacing=[0.18, 0.09])).spacing[
        :2
    ] == (0.09, 0.18)


def test_float_pixels_and_single_bits():
    data = dataset(RAMP.astype("float32") / 7, "30")
    data.FloatPixelData = data.PixelData
    del data.PixelData, data.PixelRepresentation, data.BitsStored, data.HighBit
    data.save_as("a.dcm", enforce_file_format=True)
    assert_image(read("a.dcm"), RAMP.astype("float32") / 7)
    mask = (RAMP[:, :3, :5] % 4 == 1).astype("uint8")
    write(
        "b.dcm",
        mask,
        "66.4",
        BitsAllocated=1,
        BitsStored=1,
        HighBit=0,
        PixelData=np.packbits(mask, bitorder="little").tobytes(),
    )
    assert_image(read("b.dcm"), mask)


@pytest.mark.parametrize("syntax", [uid.RLELossless, uid.JPEGLSLossless, uid.JPEG2000Lossless])
def test_compressed_frames(syntax):
    pixels = np.tile(RAMP, (1, 8, 8)) - 300
    data = dataset(pixels)
    data.compress(syntax)
    data.save_as("a.dcm", enforce_file_format=True)
    assert_image(read("a.dcm"), pixels)


def test_what_is_not_supported_is_named():
    write_series(syntax=uid.HTJ2KLossless, PixelData=encapsulate([b"\xff\x4f"]))
    for path in ("scan", "scan/000.dcm"):
        with pytest.raises(RuntimeError, match="HTJ2K is not supported") as error:
            read(path)
        assert "damaged" not in str(error.value)


@pytest.mark.parametrize(
    "syntax",
    [uid.ExplicitVRLittleEndian, uid.ImplicitVRLittleEndian, uid.DeflatedExplicitVRLittleEndian, uid.RLELossless],
)
def test_a_file_that_ends_anywhere_is_refused_and_python_lives(syntax):
    if syntax == uid.RLELossless:
        (data := dataset(RAMP[0])).compress(syntax)
        data.save_as("a.dcm", enforce_file_format=True)
    else:
        write_enhanced("a.dcm", RAMP[:2], [0, 1], syntax=syntax)
    content = Path("a.dcm").read_bytes()
    # The last bytes of a deflated file only mark its end.
    for length in range(len(content) - (4 if syntax.is_deflated else 0)):
        Path("a.dcm").write_bytes(content[:length])
        with pytest.raises(RuntimeError, match="cut short|empty"):
            read("a.dcm")


def test_the_last_slice_cut_short_anywhere_is_not_left_out():
    file = Path(write_series()) / "004.dcm"
    content = file.read_bytes()
    for length in [0, *range(132, len(content), 7)]:
        file.write_bytes(content[:length])
        with pytest.raises(RuntimeError, match="004.dcm"):
            read("scan")


def test_labels_made_from_a_folder_are_on_its_grid(itkcl):
    write_series(grid=affine(turn(17, 9)))
    itkcl("run", "scan", "labels.nii.gz", "BinaryThreshold", "LowerThreshold=300")
    row = dict(
        zip(*(line.split(",") for line in itkcl("measure", "labels.nii.gz", "scan").stdout.split()), strict=True)
    )
    assert (row["label"], row["voxels"], row["mean"]) == ("255", "142", "512.5")
    write_series("other", grid=affine(turn(17, 9), origin=np.add(ORIGIN, (0, 0, 0.01))))
    said = itkcl("measure", "scan", "other", status=1).stderr
    assert "-733.29," in said and "-733.3," in said
    np.testing.assert_allclose(affine_of(read("labels.nii.gz")), affine(turn(17, 9)), atol=1e-4)
