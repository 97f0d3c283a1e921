"""A bad file gets one message that names it and the cause, and nothing is lost."""

import os
import re
import resource
import signal
import struct
import subprocess
import zlib

import pytest
import SimpleITK as sitk
from CommandLine.files import (
    NIFTI_DIM,
    NIFTI_PIXDIM,
    NIFTI_SFORM_CODE,
    NIFTI_SLOPE,
    THREADS,
    assert_same,
    big_endian_nifti,
    edit_nifti,
    packing,
    replace,
    volume,
    write_dicom,
)
from conftest import BIN, environment


@pytest.fixture
def refused(itkcl, folder):
    def check(name, cause, *options, output="out.mha", **process):
        before = {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}
        said = itkcl("run", *options, name, output, "Flip", status=1, **process)
        assert said.stderr.count("\n") == 1 and said.stdout == "", said.stderr
        assert (str(name) in said.stderr or output in said.stderr) and re.search(cause, said.stderr), said.stderr
        assert not re.search(r"::|\.(cxx|hxx|h|c)\b|ImageIO|\b0x[0-9a-f]{6}|\.itkcl-|std:", said.stderr), said.stderr
        assert {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()} == before

    return check


def write(folder, kind):
    """Writes in.EXTENSION, and gives its name and the file that holds its pixels."""
    extension, _, variant = kind.partition(" ")
    path = folder / f"in.{extension}"
    is_picture = extension in ("png", "jpg", "bmp", "dcm")
    image = volume((80, 120), "uint8") if is_picture else volume()
    sitk.WriteImage(sitk.Compose(image, image) if variant == "vector" else image, path, variant == "compressed")
    changes = {"scaled": packing(NIFTI_SLOPE, "2f", 0.5, 3), "big-endian": big_endian_nifti("int16")}
    if variant in changes:
        edit_nifti(path, changes[variant])
    return path.name, max(folder.iterdir(), key=lambda file: file.stat().st_size)


KINDS = [
    "mha",
    "mhd",
    "nii",
    "nii.gz",
    "hdr",
    "img.gz",
    "nrrd",
    "nhdr",
    "tif",
    "vtk",
    "gipl",
    "gipl.gz",
    "mrc",
    "png",
    "jpg",
    "bmp",
    "dcm",
]
KINDS += [f"{extension} compressed" for extension in ("mha", "mhd", "nrrd", "nhdr", "tif")]
KINDS += [f"{extension} {variant}" for extension in ("nii", "nii.gz") for variant in ("scaled", "big-endian", "vector")]


@pytest.mark.parametrize("kind", KINDS)
def test_truncated(itkcl, folder, refused, kind):
    name, pixels = write(folder, kind)
    itkcl("run", name, "out.mha", "Flip")
    content = pixels.read_bytes()
    for kept in (len(content) - 40, len(content) // 2, 100, 20, 0):
        pixels.write_bytes(content[:kept])
        refused(name, "too short|cut short|damaged|empty")


def test_a_failure_does_not_unload_the_compiler_while_it_works(itkcl, folder):
    """Kernels compile while the file is read. The loader's log shows that no library is shut down under them."""
    name, pixels = write(folder, "png")
    pixels.write_bytes(pixels.read_bytes()[:-40])
    log = itkcl("run", name, "out.mha", "Flip", status=1, env={"LD_DEBUG": "libs"}).stderr
    assert "calling init" in log and "calling fini" not in log.split("cut short")[1]


@pytest.mark.parametrize("kind", ["nii.gz", "nii.gz scaled", "mha compressed", "nrrd compressed", "png"])
def test_damaged_in_the_middle(folder, refused, kind):
    name, pixels = write(folder, kind)
    content = bytearray(pixels.read_bytes())
    content[len(content) // 2] ^= 0x10
    pixels.write_bytes(content)
    refused(name, "damaged")


@pytest.mark.parametrize("kind", ["mhd", "nhdr", "hdr"])
def test_a_header_without_its_pixels(folder, refused, kind):
    name, pixels = write(folder, kind)
    pixels.unlink()
    refused(name, f"{pixels.name}.*missing|missing.*{pixels.name}")


def little_memory():
    resource.setrlimit(resource.RLIMIT_DATA, (4 << 30, 4 << 30))


@pytest.mark.parametrize("size", [(30, 20, 13), (30000, 20000, 1200)])
@pytest.mark.parametrize(
    "kind", [kind for kind in KINDS if re.match("mh|nii|hdr|nrrd|nhdr|vtk|png", kind) and "big" not in kind]
)
def test_a_header_that_claims_too_much(folder, refused, kind, size):
    name, _ = write(folder, kind)
    if kind == "png":
        old, new = (
            b"IHDR" + struct.pack(">2I5B", *sides, 8, 0, 0, 0, 0) for sides in [(120, 80), (size[0] * 4, size[1] * 5)]
        )
        replace(folder / name, *(chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in (old, new)))
    elif re.match("nii|hdr", kind):
        edit_nifti(folder / name, packing(NIFTI_DIM + 2, "3h", *size))
    else:
        replace(folder / name, b"30 20 12", b"%d %d %d" % size)
    refused(name, "too short|cut short|damaged", preexec_fn=little_memory)


def test_sizes_whose_product_overflows(folder, refused):
    name, _ = write(folder, "mha")
    replace(folder / name, b"30 20 12", b"2097152 2097152 4194304")
    refused(name, "too short")


GEOMETRY = [
    ("mha", b"ElementSpacing = 1 2 4", b"ElementSpacing = 1 0 4", "spacing of 0"),
    ("mha", b"TransformMatrix = 0 -1 0 1 0 0", b"TransformMatrix = 1 0 0 1 0 0", "singular"),
    ("mha", b"DimSize = 30 20 12", b"DimSize = 30 0 12", "0 pixels"),
    ("mha", b"DimSize = 30 20 12", b"DimSize = 30 -20 12", "too short"),
    ("mha", b"MET_SHORT", b"MET_THING", "pixel type|damaged"),
    ("mha", b"ElementSpacing = 1 2 4", b"ElementSpacing = 1,5 2 4", "decimal comma"),
    ("nrrd", b"(2,0,0)", b"(0,0,0)", "spacing of 0|singular"),
    ("nrrd", b"(2,0,0)", b"(0,2,0)", "singular"),
    ("nrrd", b"(-9,4,30)", b"(inf,4,30)", "origin"),
]


@pytest.mark.parametrize(("kind", "old", "new", "cause"), GEOMETRY)
def test_impossible_headers(folder, refused, kind, old, new, cause):
    name, _ = write(folder, kind)
    replace(folder / name, old, new)
    refused(name, cause)


def test_nifti_with_zero_spacing(folder, refused):
    name, _ = write(folder, "nii")
    edit_nifti(folder / name, packing(NIFTI_PIXDIM + 8, "f", 0))
    edit_nifti(folder / name, packing(NIFTI_SFORM_CODE, "h", 0))
    refused(name, "spacing of 0")


def test_dicom_with_a_missing_or_truncated_slice(folder, refused):
    files = write_dicom(folder / "scan", volume(), 2, "Chest")
    for file in (files[5], files[-1]):
        content = file.read_bytes()
        for kept in (len(content) - 40, len(content) - 1250):
            file.write_bytes(content[:kept])
            refused("scan", f"{file.name}.*(cut short|damaged)")
        file.write_bytes(content)
    files[5].unlink()
    refused("scan", "unevenly")


@pytest.mark.parametrize(
    ("output", "dtype", "shape"),
    [
        ("out.png", "float32", (20, 30)),
        ("out.png", "int16", (20, 30)),
        ("out.png", "uint8", (12, 20, 30)),
        ("out.jpg", "uint16", (20, 30)),
        ("out.bmp", "float32", (20, 30)),
        ("out.ome.tif", "int64", (20, 30)),
        ("out.vtk", "uint8", (3, 12, 20, 30)),
        ("out.jpg", "uint8", (2, 70000)),
    ],
)
def test_a_format_that_cannot_hold_the_result_is_refused_before_the_work(refused, output, dtype, shape):
    sitk.WriteImage(volume(shape, dtype), "in.mha")
    # The work would fail for want of memory.
    refused("in.mha", "its format does not take", "--memory", "1", output=output)


def full_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20))


EXTENSIONS = "mha mhd nii nii.gz hdr nrrd nhdr tif vtk gipl mrc png jpg bmp dcm h5 mnc"


@pytest.mark.parametrize("extension", EXTENSIONS.split())
def test_a_full_disk(itkcl, folder, refused, extension):
    pixels = sitk.GetArrayFromImage(volume((1700, 1700), "uint8"))
    sitk.WriteImage(sitk.GetImageFromArray(pixels[None] if extension == "mnc" else pixels), "in.mha")
    # This also fills the kernel cache, which a driver could not write to afterwards.
    itkcl("run", "in.mha", f"out.{extension}", "Flip")
    refused("in.mha", "File too large|out of disk space", output=f"out.{extension}", preexec_fn=full_disk)


@pytest.mark.parametrize("extension", ["mha", "mhd", "nii", "nii.gz", "nrrd", "tif", "vtk"])
def test_a_disk_that_fills_between_divisions(itkcl, refused, extension):
    sitk.WriteImage(sitk.GetImageFromArray(sitk.GetArrayFromImage(volume((40, 200, 200), "uint8"))), "in.mha")
    itkcl("run", "--divisions", 4, "in.mha", f"out.{extension}", "Flip")
    refused("in.mha", "File too large", "--divisions", 4, output=f"out.{extension}", preexec_fn=full_disk)


@pytest.mark.parametrize("extension", ["mha", "mhd", "nii.gz", "nhdr", "hdr"])
def test_the_output_may_be_the_input(itkcl, extension):
    sitk.WriteImage(volume(), f"in.{extension}")
    itkcl("run", "--divisions", 3, f"in.{extension}", f"in.{extension}", "Median")
    assert_same(f"in.{extension}", sitk.Median(volume()))


def test_the_pixels_of_another_header_are_not_overwritten(refused):
    sitk.WriteImage(volume(), "in.mhd")
    refused("in.mhd", "in.raw", output="in.nhdr")


@pytest.mark.parametrize("extension", ["mha", "mhd", "nhdr", "hdr"])
@pytest.mark.parametrize("fault", ["kill", "fail"])
def test_a_run_that_is_stopped_at_any_renaming_leaves_no_damaged_file(itkcl, folder, extension, fault):
    old, output = volume((3, 4, 5), "float32"), f"out.{extension}"
    sitk.WriteImage(volume(), "in.mha")
    for call in range(1, 10):
        sitk.WriteImage(old, output)
        env = environment({"LD_PRELOAD": BIN.parent / "lib/libFaultyRename.so", "FAULTY_RENAME": f"{fault} {call}"})
        status = subprocess.run(
            [itkcl.path, "run", "in.mha", output, "Median"], env=env, capture_output=True
        ).returncode
        if status == 0:
            break
        assert status == (-signal.SIGKILL if fault == "kill" else 1)
        if fault == "fail" or os.path.exists(output):
            assert_same(output, old)
        else:
            assert list(folder.glob(f".itkcl-*/previous/{output}"))
    assert call > 1
    assert_same(output, sitk.Median(volume()))


def test_damage_anywhere_in_a_file_that_is_unpacked_in_parallel(itkcl, folder, refused):
    sitk.WriteImage(volume((101, 200, 200), highest=5000), "plain.mha")
    itkcl("run", "plain.mha", "in.nii.gz", "Flip")
    content = (folder / "in.nii.gz").read_bytes()
    # The last eight bytes are the checksum and the length.
    for place in (len(content) // 4, len(content) // 2, len(content) - 100, len(content) - 6, len(content) - 2):
        (folder / "in.nii.gz").write_bytes(content[:place] + bytes([content[place] ^ 0x10]) + content[place + 1 :])
        refused("in.nii.gz", "damaged", env={THREADS: 5})
        (folder / "in.nii.gz").write_bytes(content[:place])
        refused("in.nii.gz", "too short", env={THREADS: 5})
