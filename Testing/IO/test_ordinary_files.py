"""Files as people have them give the same result as clean ones, and keep their geometry."""

import shutil
import struct
import zlib

import numpy as np
import pytest
import SimpleITK as sitk
from CommandLine.files import (
    NIFTI_SLOPE,
    assert_same,
    big_endian_nifti,
    edit_nifti,
    packing,
    replace,
    volume,
    write_dicom,
)


@pytest.fixture
def check(itkcl):
    def median_of(source, image, *options):
        assert itkcl("run", *options, source, "result.mha", "Median").stderr == ""
        assert_same("result.mha", sitk.Median(image))

    return median_of


@pytest.mark.parametrize(
    "extension",
    [
        "MHA",
        "MHD",
        "NII",
        "NII.GZ",
        "NII.gz",
        "Nii",
        "HDR",
        "NRRD",
        "NHDR",
        "TIF",
        "TIFF",
        "VTK",
        "GIPL",
        "PNG",
        "JPG",
        "BMP",
    ],
)
def test_upper_case_extensions(itkcl, folder, check, extension):
    image = volume((20, 30) if extension in ("PNG", "JPG", "BMP") else (12, 20, 30), "uint8")
    lower = folder / f"in.{extension.lower()}"
    sitk.WriteImage(image, lower)
    image = sitk.ReadImage(lower)
    image = image if image.GetNumberOfComponentsPerPixel() == 1 else sitk.VectorIndexSelectionCast(image, 0)
    lower.rename(f"in.{extension}")
    if extension == "HDR":
        (folder / "in.img").rename("in.IMG")
    check(f"in.{extension}", image)
    itkcl("run", f"in.{extension}", f"out.{extension}", "Median", "Radius=0")
    assert not (folder / f"out.{extension.lower()}").exists()
    if extension != "JPG":
        check(f"out.{extension}", image)


@pytest.mark.parametrize("extension", ["mha", "mhd", "nii.gz", "nrrd", "nhdr", "hdr"])
@pytest.mark.parametrize("name", ["a scan (2) [old]", "Müller_肺", "v1.2.final", "50%d"])
def test_names(itkcl, folder, check, name, extension):
    (folder / name).mkdir()
    path = folder / name / f"{name}.{extension}"
    sitk.WriteImage(volume(), "in.mha")
    if "%" in name and extension in ("mhd", "nhdr"):
        # These headers would read the name of their pixels' file as a pattern.
        assert "%" in itkcl("run", "in.mha", path, "Median", status=1).stderr
        return
    itkcl("run", "in.mha", path, "Median", "Radius=0")
    check(path, volume())


@pytest.mark.parametrize("divisions", [1, 3])
@pytest.mark.parametrize("extension", ["mha", "nrrd", "nii", "nii.gz"])
def test_big_endian(itkcl, folder, extension, divisions):
    path = folder / f"in.{extension}"
    sitk.WriteImage(volume(), path)
    if "nii" in extension:
        edit_nifti(path, big_endian_nifti("int16"))
    else:
        pixels = sitk.GetArrayFromImage(volume())
        replace(path, pixels.tobytes(), pixels.astype(">i2").tobytes())
        replace(path, *((b"MSB = False", b"MSB = True") if extension == "mha" else (b"little", b"big")))
    itkcl("run", "--divisions", divisions, path, "out.mha", "Median")
    assert_same("out.mha", sitk.Median(volume()))


@pytest.mark.parametrize("extension", ["nii", "nii.gz"])
def test_nifti_with_a_slope(folder, check, extension):
    sitk.WriteImage(volume(), f"in.{extension}")
    edit_nifti(folder / f"in.{extension}", packing(NIFTI_SLOPE, "2f", 0.5, -1024))
    check(f"in.{extension}", sitk.Cast(volume(), sitk.sitkFloat32) * 0.5 - 1024)


@pytest.mark.parametrize("extension", ["mha", "nrrd", "nii.gz"])
@pytest.mark.parametrize("shape", [(12, 20, 30), (1, 20, 30), (12, 1, 30)])
@pytest.mark.parametrize("mirror", [1, -1])
def test_oblique_left_handed_and_single_slice_volumes(itkcl, extension, shape, mirror):
    image = volume(shape)
    rotation = np.reshape(sitk.Euler3DTransform((0, 0, 0), 0.3, -0.2, 0.9).GetMatrix(), (3, 3))
    image.SetDirection((rotation * [1, 1, mirror]).ravel())
    sitk.WriteImage(image, f"in.{extension}")
    itkcl("run", f"in.{extension}", f"out.{extension}", "Median")
    assert_same(f"out.{extension}", sitk.Median(image))


def test_four_dimensions(itkcl, data):
    series = sitk.ReadImage(data / "mr_brain/example4d.nii.gz")
    itkcl("run", data / "mr_brain/example4d.nii.gz", "out.nii.gz", "Median", "Radius=1,1,1,0")
    expected = sitk.GetImageFromArray(
        np.stack([sitk.GetArrayFromImage(sitk.Median(series[:, :, :, t])) for t in range(2)]), isVector=False
    )
    expected.CopyInformation(series)
    assert_same("out.nii.gz", expected)


def test_a_16_bit_tiff_stack(itkcl, data):
    stack = data / "microscopy/cancer_cell_migration_crop.tif"
    assert itkcl("run", stack, "out.tif", "Median").stderr == ""
    assert_same("out.tif", sitk.Median(sitk.ReadImage(stack)))


def write_png(path, kind, rows, palette=b""):
    def chunk(name, content):
        return struct.pack(">I", len(content)) + name + content + struct.pack(">I", zlib.crc32(name + content))

    chunks = chunk(b"IHDR", struct.pack(">2I5B", rows.shape[1], rows.shape[0], 8, kind, 0, 0, 0))
    chunks += chunk(b"PLTE", palette) if palette else b""
    chunks += chunk(b"IDAT", zlib.compress(b"".join(b"\0" + row.tobytes() for row in rows)))
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunks + chunk(b"IEND", b""))


@pytest.mark.parametrize("kind", ["palette", "rgb", "rgba", "grey and alpha"])
def test_grey_pictures_saved_in_colour(itkcl, folder, check, kind):
    image = volume((20, 30), "uint8")
    grey = sitk.GetArrayFromImage(image)
    opaque = np.full_like(grey, 255)
    if kind == "palette":
        write_png(folder / "in.png", 3, 255 - grey, np.arange(255, -1, -1, dtype="uint8").repeat(3).tobytes())
    else:
        code, planes = {"rgb": (2, [grey] * 3), "rgba": (6, [grey] * 3 + [opaque])}.get(kind, (4, [grey, opaque]))
        write_png(folder / "in.png", code, np.dstack(planes))
    check("in.png", image)
    # The first step could take colour, but the second cannot.
    itkcl("run", "in.png", "out.mha", "Flip", "FlipAxes=false", "Median")
    assert_same("out.mha", sitk.Median(image))


@pytest.mark.parametrize("extension", ["mha", "mhd", "nrrd", "nhdr"])
@pytest.mark.parametrize("compressed", [False, True])
def test_headers_with_windows_line_ends(folder, check, extension, compressed):
    path = folder / f"in.{extension}"
    sitk.WriteImage(volume(), path, compressed)
    content = path.read_bytes()
    last = {"mha": b"LOCAL\n", "nrrd": b"\n\n"}.get(extension)
    end = content.index(last) + len(last) if last else len(content)
    path.write_bytes(content[:end].replace(b"\n", b"\r\n") + content[end:])
    check(path, volume())


def test_a_dicom_folder_with_stray_files(folder, check):
    write_dicom(folder / "scan", volume(), 2, "Chest")
    (folder / "scan/README.txt").write_text("Not for diagnosis.")
    (folder / "scan/.DS_Store").write_bytes(bytes(range(256)) * 8)
    (folder / "scan/empty").touch()
    (folder / "scan/viewer").mkdir()
    sitk.WriteImage(volume((20, 30), "uint8"), folder / "scan/thumbnail.png")
    check("scan", volume())


def test_a_dicom_folder_with_several_series(itkcl, folder, check):
    other = volume((5, 8, 9))
    write_dicom(folder / "scan", volume(), 2, "Chest")
    write_dicom(folder / "scan", other, 7, "Head 5 mm")
    said = itkcl("run", "scan", "out.mha", "Median", status=2).stderr
    assert all(text in said for text in ("--series", '"Chest"', "30x20x12", '"Head 5 mm"', "9x8x5", "1.2.3.7"))
    for choice in ("7", "head 5 mm", "1.2.3.7"):
        check("scan", other, "--series", choice)
    check("scan", volume(), "--series", "2")
    assert '"Chest"' in itkcl("run", "--series", "3", "scan", "out.mha", "Median", status=2).stderr


def test_copies_of_dicom_slices_are_not_taken_for_more_slices(itkcl, folder):
    files = write_dicom(folder / "scan", volume(), 2, "Chest")
    shutil.copy(files[3], folder / "scan/copy")
    assert "same place" in itkcl("run", "scan", "out.mha", "Median", status=1).stderr
