"""itkcl packs, unpacks and decodes the common formats itself. ITK's readers and writers must agree."""

import gzip
import zlib
from pathlib import Path

import numpy as np
import pytest
import SimpleITK as sitk
from CommandLine.files import (
    NIFTI_PIXELS,
    NIFTI_SLOPE,
    THREADS,
    assert_same,
    big_endian_nifti,
    edit_nifti,
    packing,
    replace,
    volume,
)


@pytest.fixture
def copy(itkcl):
    def run(source, target, *options, threads=5, status=0):
        return itkcl("run", *options, source, target, "Flip", "FlipAxes=false", env={THREADS: threads}, status=status)

    return run


# With the header, the last three end one byte short of a block of 1 MiB, on its end, and one byte past it.
SHAPES = [(1, 1, 1), (7, 301, 1009), (1, 227, 9237), (1, 80, 26210), (1, 413, 5077)]


@pytest.mark.parametrize("content", ["noise", "zeros", "an empty tail"])
@pytest.mark.parametrize("shape", SHAPES)
def test_packed_nifti_is_one_ordinary_stream(copy, shape, content):
    pixels = sitk.GetArrayFromImage(volume(shape, "uint8", highest=1 if content == "zeros" else 256))
    if content == "an empty tail":
        pixels.reshape(-1)[pixels.size // 3 :] = 0
    image = sitk.GetImageFromArray(pixels)
    sitk.WriteImage(image, "in.mha")
    copy("in.mha", "out.nii.gz")
    packed = Path("out.nii.gz").read_bytes()
    stream = zlib.decompressobj(wbits=31)
    assert stream.decompress(packed)[NIFTI_PIXELS:] == pixels.tobytes() and stream.eof and not stream.unused_data
    assert len(packed) < pixels.size * {"noise": 1.01, "zeros": 0.01, "an empty tail": 0.35}[content] + 500
    assert_same("out.nii.gz", image)
    copy("out.nii.gz", "back.mha")
    assert_same("back.mha", image)


def test_the_file_depends_on_neither_divisions_nor_threads(copy):
    sitk.WriteImage(volume((41, 203, 199)), "in.mha")
    copy("in.mha", "whole.nii.gz", threads=1)
    for divisions in (2, 41):
        assert copy("in.mha", "out.nii.gz", "--divisions", divisions).stderr == ""
        assert Path("out.nii.gz").read_bytes() == Path("whole.nii.gz").read_bytes()
    copy("in.mha", "out.nii")
    assert gzip.decompress(Path("whole.nii.gz").read_bytes()) == Path("out.nii").read_bytes()


def large_volume(content):
    """It packs to three parts or more, for threads to unpack."""
    pixels = sitk.GetArrayFromImage(volume((61, 301, 299), highest=1 << 15 if content == "stored in places" else 2000))
    if content == "a background":
        # Each row's background is copied from the last, so it depends on the part before to the very end.
        pixels[:, :, :40] = -1024
    elif content == "stored in places":
        pixels[10:30] = np.random.default_rng(2).integers(-(1 << 15), 1 << 15, pixels[10:30].shape)
    elif content == "an empty middle":
        pixels[20:28] = 0
    return sitk.GetImageFromArray(pixels)


@pytest.mark.parametrize("content", ["noise", "a background", "stored in places", "an empty middle"])
@pytest.mark.parametrize("extension", ["nii.gz", "mha", "nrrd"])
def test_unpacking_in_parallel(copy, extension, content):
    image, path = large_volume(content), Path(f"in.{extension}")
    sitk.WriteImage(image, path, True)
    # Threads take the checksum from the file's end, and a reader in order from the stream's. So only they accept this,
    # and cannot have fallen back on that reader.
    packed, trailer = path.read_bytes(), 4 if extension == "mha" else 8
    path.write_bytes(packed[:-trailer] + bytes(trailer) + packed[-trailer:])
    copy(path, "out.mha")
    assert_same("out.mha", image)
    copy(path, "out.mha", threads=1, status=1)


def test_pixels_that_look_like_packed_blocks(copy):
    inner = zlib.compress(sitk.GetArrayFromImage(large_volume("noise")).tobytes(), 1)
    image = sitk.GetImageFromArray(np.frombuffer(inner, "uint8", 7_000_000).reshape(70, 100, 1000))
    sitk.WriteImage(image, "plain.nii")
    Path("in.nii.gz").write_bytes(gzip.compress(Path("plain.nii").read_bytes(), 0))
    copy("in.nii.gz", "out.mha")
    assert_same("out.mha", image)


@pytest.mark.parametrize("step", [1000, 700_001])
def test_streams_in_a_row_and_bytes_after_the_pixels(copy, step):
    image = volume((41, 203, 199))
    sitk.WriteImage(image, "plain.nii")
    content = Path("plain.nii").read_bytes() + b"more"
    parts = [content[start : start + step] for start in range(0, len(content), step)]
    Path("in.nii.gz").write_bytes(b"".join(gzip.compress(part, 1) for part in [*parts[:2], b"", *parts[2:]]) + bytes(9))
    copy("in.nii.gz", "out.mha")
    assert_same("out.mha", image)


@pytest.mark.parametrize("extension", ["nii", "nii.gz"])
@pytest.mark.parametrize("dtype", ["int8", "uint16", "int32", "uint64", "float32", "float64"])
def test_scaled_big_endian_nifti(copy, dtype, extension):
    pixels = sitk.GetArrayFromImage(volume((5, 7, 9), dtype, highest=2**31))
    if pixels.dtype.kind == "f":
        pixels[1, 2, 3:6] = np.nan, np.inf, -np.inf
    path = Path(f"in.{extension}")
    sitk.WriteImage(sitk.GetImageFromArray(pixels), path)
    edit_nifti(path, packing(NIFTI_SLOPE, "2f", 0.3, -1024.7))
    edit_nifti(path, big_endian_nifti(dtype))
    assert ("cannot be streamed" in copy(path, "out.mha", "--divisions", 3).stderr) == (extension == "nii.gz")
    scaled = pixels * np.float64(np.float32(0.3)) + np.float64(np.float32(-1024.7))
    assert_same("out.mha", sitk.GetImageFromArray(scaled.astype(np.result_type(dtype, "float32"))))


@pytest.mark.parametrize("extension", ["nii", "nii.gz"])
def test_decoding_on_several_threads(copy, extension):
    path = Path(f"in.{extension}")
    sitk.WriteImage(volume((67, 255, 257), highest=9), path)
    edit_nifti(path, packing(NIFTI_SLOPE, "2f", 0.3, 5))
    copy(path, "out.mha")
    assert_same("out.mha", sitk.ReadImage(path))


@pytest.mark.parametrize("extension", ["nii", "nii.gz"])
@pytest.mark.parametrize("divisions", [1, 3])
@pytest.mark.parametrize(
    ("shape", "dtype"), [((7, 9, 2), "float32"), ((5, 7, 9, 3), "float64"), ((5, 7, 9, 5), "int16")]
)
def test_nifti_vectors(copy, shape, dtype, divisions, extension):
    image = sitk.GetImageFromArray(np.arange(np.prod(shape), dtype=dtype).reshape(shape), isVector=True)
    sitk.WriteImage(image, f"in.{extension}")
    copy(f"in.{extension}", "out.mha", "--divisions", divisions)
    assert_same("out.mha", image)
    copy("out.mha", f"out.{extension}", "--divisions", divisions)
    assert_same(f"out.{extension}", image)


def test_nifti_in_colour(copy):
    sitk.WriteImage(sitk.GetImageFromArray(sitk.GetArrayFromImage(volume((7, 9, 3), "uint8")), isVector=True), "in.png")
    copy("in.png", "out.nii.gz", "--divisions", 2)
    assert_same("out.nii.gz", sitk.ReadImage("in.png"))
    copy("out.nii.gz", "out.png")
    assert_same("out.png", sitk.ReadImage("in.png"))


@pytest.mark.parametrize("extension", ["mha", "nrrd"])
def test_packed_and_big_endian(copy, extension):
    path = Path(f"in.{extension}")
    sitk.WriteImage(volume(), path, True)
    replace(path, *((b"MSB = False", b"MSB = True") if extension == "mha" else (b"little", b"big")))
    copy(path, "out.mha")
    assert_same("out.mha", sitk.ReadImage(path))
