"""NRRD and MetaImage headers as people write them."""

import gzip
from pathlib import Path

import numpy as np
import pytest

from itkcl import Transform, read

from .geometry import RAMP, affine, assert_image

NRRD = "NRRD0004\ntype: short\ndimension: 3\nsizes: 8 6 5\nendian: little\nspace: left-posterior-superior\n"
NRRD += "space directions: (0.8,0,0) (0,0.9,0) (0,0,2.5)\nspace origin: (-101.37,55.21,-733.3)\nencoding: raw\n"
META = (
    "NDims = 3\nDimSize = 8 6 5\nElementSpacing = 0.8 0.9 2.5\nOffset = -101.37 55.21 -733.3\nElementType = MET_SHORT\n"
)
TEXT = " ".join(map(str, RAMP.ravel())).encode() + b"\n"
SLICES = "".join(f"z{z}.raw\n" for z in range(5))

FILES = {
    "a.nhdr": (NRRD + "data file: v.raw\n", b""),
    "a.nrrd": (NRRD + "\n", RAMP.tobytes()),
    "text.nrrd": (NRRD.replace("raw", "ascii") + "\n", TEXT),
    "skips.nrrd": (
        NRRD.replace("raw", "gzip") + "line skip: 1\nbyte skip: 3\n\n",
        b"a line\n" + gzip.compress(b"abc" + RAMP.tobytes()),
    ),
    "end.nhdr": (NRRD + "byte skip: -1\ndata file: late.raw\n", b""),
    "pattern.nhdr": (NRRD + "data file: z%d.raw 0 4 1\n", b""),
    "list.nhdr": (NRRD + "data file: LIST\n" + SLICES, b""),
    "notes.nrrd": (NRRD + "endian:=big\nencoding:=gzip\ndata file:=other.raw\nwho:=A: B\n\n", RAMP.tobytes()),
    "a.mhd": (META + "ElementDataFile = v.raw\n", b""),
    "a.mha": (META + "ElementDataFile = LOCAL\n", RAMP.tobytes()),
    "colons.mha": (
        (META + "ElementByteOrderMSB = True\nElementDataFile = LOCAL\n").replace(" =", ":"),
        RAMP.astype(">i2").tobytes(),
    ),
    "text.mha": (META + "BinaryData = False\nElementDataFile = LOCAL\n", TEXT),
    "end.mhd": (META + "HeaderSize = -1\nElementDataFile = late.raw\n", b""),
    "skips.mhd": (META + "HeaderSize = 3\nElementDataFile = late.raw\n", b""),
    "pattern.mhd": (META + "ElementDataFile = z%d.raw 0 4 1\n", b""),
    "list.mhd": (META + "ElementDataFile = LIST\n" + SLICES, b""),
}


def edited(text, has_pixels):
    yield from (
        text,
        "\ufeff" + text,
        text.replace("\n", "  \n"),
        text.replace("\n", "\r\n"),
        text.replace("\n", "\t\n"),
    )
    if not has_pixels:
        yield from (text[:-1], text.replace("\n", "\r"), text + "   \n", text + "\n\n")


@pytest.fixture
def place(folder):
    """A folder whose name would mean something in a header."""
    place = folder / "50% of a scan"
    place.mkdir()
    RAMP.tofile(place / "v.raw")
    (place / "late.raw").write_bytes(b"abc" + RAMP.tobytes())
    for z, plane in enumerate(RAMP):
        plane.tofile(place / f"z{z}.raw")
    return place


@pytest.mark.parametrize("name", FILES)
def test_an_edited_header_gives_the_same_image(place, name):
    header, pixels = FILES[name]
    for text in edited(header, bool(pixels)):
        (place / name).write_bytes(text.encode() + pixels)
        assert_image(read(place / name), RAMP, affine())


@pytest.mark.parametrize("name", ["pattern.nhdr", "list.nhdr", "pattern.mhd", "list.mhd"])
def test_one_of_several_files_is_short_or_missing(place, name):
    (place / name).write_text(FILES[name][0])
    for spoil in (lambda file: file.write_bytes(bytes(10)), Path.unlink):
        spoil(place / "z2.raw")
        with pytest.raises(RuntimeError, match="cut short|missing"):
            read(place / name)


def test_an_edited_transform_is_the_same():
    clean = "#Insight Transform File V1.0\n#Transform 0\nTransform: TranslationTransform_double_3_3\n"
    clean += "Parameters: 1 2 3\nFixedParameters:\n"
    for text in edited(clean, False):
        Path("a.tfm").write_bytes(text.encode())
        assert list(Transform("a.tfm").to_sitk().GetParameters()) == [1, 2, 3]


def nrrd(text, pixels=RAMP):
    Path("a.nrrd").write_bytes(text.encode() + b"\n" + pixels.tobytes())
    return read("a.nrrd")


@pytest.mark.parametrize(
    ("space", "signs"),
    [
        ("RAS", (-1, -1)),
        ("right-anterior-superior", (-1, -1)),
        ("left-anterior-superior", (1, -1)),
        ("LPS", (1, 1)),
        ("scanner-xyz", (1, 1)),
    ],
)
def test_anatomical_spaces_with_and_without_time(space, signs):
    expected = np.diag([*signs, 1, 1]) @ affine()
    header = NRRD.replace("left-posterior-superior", space)
    assert_image(nrrd(header), RAMP, expected)
    series = np.stack([RAMP, RAMP + 1])
    header = header.replace("dimension: 3", "dimension: 4").replace("8 6 5", "8 6 5 2")
    apart = nrrd(
        header.replace("2.5)", "2.5) none")
        + 'kinds: space space space time\nspacings: nan nan nan 20\nunits: "" "" "" "ms"\n',
        series,
    )
    header = (
        header.replace(space, space + ("T" if space.isupper() else "-time"))
        .replace(")", ",0)")
        .replace("2.5,0)", "2.5,0) (0,0,0,20)")
    )
    for image in (apart, nrrd(header + 'space units: "mm" "mm" "mm" "ms"\n', series)):
        assert_image(image, series, expected)
        assert (image.axes, image.spacing[3]) == ("tzyx", 0.02)


@pytest.mark.parametrize(
    ("name", "unit", "factor"), [("microns", "um", 1), ("µm", "um", 1), ("nm", "um", 1e-3), ("cm", "mm", 10)]
)
def test_units(name, unit, factor):
    image = nrrd(NRRD + f'space units: "{name}" "{name}" "{name}"\n')
    assert_image(image, RAMP, np.diag([factor] * 3 + [1]) @ affine())
    plain = nrrd(NRRD[: NRRD.index("space:")] + f'spacings: 1 2 3\nunits: "{name}" "{name}" "{name}"\nencoding: raw\n')
    assert image.unit == plain.unit == unit and plain.spacing == pytest.approx((factor, 2 * factor, 3 * factor))


def test_components_may_be_the_last_axis():
    header = NRRD.replace("dimension: 3", "dimension: 4").replace("8 6 5", "8 6 5 2").replace("2.5)", "2.5) none")
    assert_image(
        nrrd(header + "kinds: space space space list\n", np.stack([RAMP, -RAMP])), np.stack([RAMP, -RAMP], -1), affine()
    )


def test_what_is_not_supported_is_named():
    with pytest.raises(RuntimeError, match="bzip2, is not supported"):
        nrrd(NRRD.replace("raw", "bzip2"))
    Path("a.mhd").write_text(META, encoding="utf-16")
    with pytest.raises(RuntimeError, match="UTF-16"):
        read("a.mhd")
