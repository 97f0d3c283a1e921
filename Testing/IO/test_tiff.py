"""TIFF as microscopes, ImageJ and Python write it. tifffile makes the files, and judges those that we write."""

import itertools
import struct
from xml.etree import ElementTree

import numpy as np
import PIL.Image
import PIL.ImageOps
import pytest
import SimpleITK as sitk
import tifffile

from itkcl import Image, read

from .geometry import ORIGIN, RAMP, SPACING, affine, assert_image, turn

STACK = RAMP.astype("uint16")
TYPES = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)] + ["float32", "float64"]


def noise(shape, dtype="uint16"):
    return (np.random.default_rng(0).random(shape) * 200 - 100 * (np.dtype(dtype).kind != "u")).astype(dtype)


@pytest.mark.parametrize("dtype", [*TYPES, "float16"])
def test_every_type_in_every_layout(dtype):
    pixels = noise((3, 37, 45, 2), dtype)
    layouts = [{}, {"rowsperstrip": 5}, {"tile": (16, 32)}]
    codings = [
        {},
        {"byteorder": ">", "bigtiff": True},
        {"compression": "lzw"},
        {"compression": "zlib", "predictor": "64" not in dtype},
    ]
    for layout, coding, planar in itertools.product(layouts, codings, ["contig", "separate"]):
        stored = pixels if planar == "contig" else np.moveaxis(pixels, -1, 1)
        tifffile.imwrite(
            "a.tif", stored, photometric="minisblack", planarconfig=planar, metadata=None, **layout, **coding
        )
        assert_image(read("a.tif"), pixels, dtype="float32" if dtype == "float16" else dtype)


def test_every_half():
    halves = np.arange(1 << 16, dtype="uint16").view("float16").reshape(256, 256)
    tifffile.imwrite("a.tif", halves)
    assert_image(read("a.tif"), halves.astype("float32"))


@pytest.mark.parametrize("bits", [1, 2, 4, 10, 12, 14])
def test_packed_bits(bits):
    pixels = np.random.default_rng(0).integers(0, 1 << bits, (7, 13)).astype("uint8" if bits < 8 else "uint16")
    rows = np.packbits((pixels[..., None] >> np.arange(bits)[::-1] & 1).reshape(7, -1).astype("uint8"), axis=1)
    tifffile.imwrite("a.tif", rows, metadata=None)
    with tifffile.TiffFile("a.tif", mode="r+") as file:
        file.pages[0].tags["ImageWidth"].overwrite(13)
        file.pages[0].tags["BitsPerSample"].overwrite(bits)
    assert_image(read("a.tif"), pixels)


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("tile", [None, (16, 16)])
def test_orientation(orientation, tile):
    pixels = noise((37, 21, 3), "uint8")
    tifffile.imwrite("a.tif", pixels, tile=tile, extratags=[(274, "H", 1, orientation)])
    picture = PIL.Image.fromarray(pixels)
    picture.getexif()[274] = orientation
    assert_image(read("a.tif"), np.asarray(PIL.ImageOps.exif_transpose(picture)))


def test_jpeg_in_tiles_and_subsampled_colours():
    smooth = np.dstack([np.add.outer(np.arange(64), np.arange(48)) * k for k in (1, 2, 1)]).astype("uint8")
    tifffile.imwrite("a.tif", smooth, compression="jpeg", tile=(32, 32))
    assert_image(read("a.tif"), tifffile.imread("a.tif"))
    PIL.Image.fromarray(smooth).convert("YCbCr").save("b.tif")
    assert np.abs(np.asarray(read("b.tif")) - smooth.astype(int)).max() < 4


@pytest.mark.parametrize("extension", ["tif", "png"])
def test_a_palette_gives_its_indices(itkcl, extension):
    labels = (STACK[0] // 40).astype("uint8")
    picture = PIL.Image.fromarray(labels)
    picture.putpalette([0, 0, 0, 128, 0, 0, 0, 128, 0, 128, 128, 0])
    picture.save(f"a.{extension}")
    assert_image(read(f"a.{extension}"), labels)
    rows = itkcl("measure", f"a.{extension}").stdout.splitlines()[1:]
    assert [row.split(",")[:2] for row in rows] == [["1", "14"], ["2", "13"], ["3", "10"]]


def test_alpha_is_dropped_by_a_filter_for_scalars_but_a_second_sample_is_a_channel(itkcl):
    grey = STACK[0].astype("uint8")
    PIL.Image.fromarray(grey).convert("LA").save("alpha.tif")
    tifffile.imwrite("two.tif", np.dstack([grey, grey + 1]), photometric="minisblack", planarconfig="contig")
    assert "Maximum=148\n" in itkcl("run", "alpha.tif", "out.mha", "MinimumMaximum").stdout
    assert "Maximum=[148,149]\n" in itkcl("run", "two.tif", "out.mha", "MinimumMaximum").stdout


HYPERSTACK = noise((3, 4, 2, 6, 8))
ARRANGED = np.moveaxis(HYPERSTACK, 2, -1)


@pytest.mark.parametrize(
    "options", [{}, {"truncate": True}, {"truncate": True, "byteorder": ">"}, {"compression": "zlib"}]
)
def test_an_imagej_hyperstack(options):
    about = {"axes": "TZCYX", "spacing": 1.5, "unit": "um", "finterval": 250, "tunit": "ms", "xorigin": 10}
    tifffile.imwrite("a.tif", HYPERSTACK, imagej=True, resolution=(5, 1 / 0.9), metadata=about, **options)
    image = read("a.tif")
    assert_image(image, ARRANGED)
    assert (image.axes, image.unit, image.spacing, image.origin) == (
        "tzyxc",
        "um",
        (0.2, 0.9, 1.5, 0.25),
        (-2, 0, 0, 0),
    )


@pytest.mark.parametrize(
    ("name", "unit", "spacing"),
    [
        ("micron", "um", 0.5),
        ("\\u00B5m", "um", 0.5),
        ("nm", "um", 0.0005),
        ("cm", "mm", 5),
        ("inch", "mm", 12.7),
        ("pixel", None, 0.5),
    ],
)
def test_imagej_units(name, unit, spacing):
    tifffile.imwrite(
        "a.tif", STACK, imagej=True, resolution=(2, 2), metadata={"axes": "ZYX", "unit": name, "spacing": 0.5}
    )
    assert read("a.tif").unit == unit and read("a.tif").spacing == pytest.approx([spacing] * 3)


def test_imagej_frames_are_time_and_its_signed_values_are_signed():
    tifffile.imwrite(
        "a.tif",
        (RAMP - 100).view("uint16") ^ 0x8000,
        imagej=True,
        metadata={"axes": "TYX", "cf": 0, "c0": -32768, "c1": 1},
    )
    assert_image(read("a.tif"), RAMP[:, None] - 100)
    assert read("a.tif").axes == "tzyx" and read("a.tif").unit is None


@pytest.mark.parametrize("name", ["a.ome.tif", "a.tif"])
@pytest.mark.parametrize("order", list(map("".join, itertools.permutations("TZC"))))
def test_any_order_of_axes_in_ome_and_in_tifffiles_own_description(name, order):
    about = {
        "axes": order + "YX",
        "PhysicalSizeX": 200,
        "PhysicalSizeXUnit": "nm",
        "PhysicalSizeY": 0.3,
        "PhysicalSizeZ": 2,
        "TimeIncrement": 5,
    }
    tifffile.imwrite(
        name, HYPERSTACK.transpose([*map("TZC".index, order), 3, 4]), photometric="minisblack", metadata=about
    )
    image = read(name)
    assert_image(image, ARRANGED)
    assert image.axes == "tzyxc" and image.spacing == pytest.approx((0.2, 0.3, 2, 5) if "ome" in name else [1] * 4)


def test_an_array_of_four_unnamed_axes_keeps_them():
    tifffile.imwrite("a.tif", HYPERSTACK[:, :, 0], photometric="minisblack")
    assert_image(read("a.tif"), HYPERSTACK[:, :, 0])
    assert read("a.tif").axes == "wzyx"


def test_an_ome_set_in_several_files(folder):
    planes = "".join(
        f'<TiffData FirstZ="{z}" IFD="0"><UUID FileName="z{z}.ome.tif">urn:uuid:{z}</UUID></TiffData>' for z in range(5)
    )
    root = '<OME xmlns="http://www.openmicroscopy.org/Schemas/OME/2016-06" UUID="urn:uuid:{}">{}</OME>'
    sizes = 'SizeX="8" SizeY="6" SizeZ="5" SizeC="1" SizeT="1"'
    pixels = f'<Image><Pixels DimensionOrder="XYZCT" {sizes}>{planes}</Pixels></Image>'
    for z in range(5):
        content = pixels if z == 0 else '<BinaryOnly MetadataFile="z0.ome.tif"/>'
        tifffile.imwrite(f"z{z}.ome.tif", STACK[z], description=root.format(z, content), metadata=None)
    for path in ("z0.ome.tif", "z3.ome.tif", folder):
        assert_image(read(path), STACK)
    (folder / "z2.ome.tif").unlink()
    with pytest.raises(RuntimeError, match=r"z2\.ome\.tif, is missing"):
        read("z0.ome.tif")


def test_thumbnails_and_levels_are_not_slices():
    with tifffile.TiffWriter("marked.tif") as file:
        for plane in STACK:
            file.write(plane, metadata=None)
            file.write(plane[::2, ::2], subfiletype=1, metadata=None)
    assert_image(read("marked.tif"), STACK)
    large = noise((64, 48))
    with tifffile.TiffWriter("levels.tif") as file:
        for step in (1, 2, 4):
            file.write(large[::step, ::step], tile=(16, 16), metadata=None)
    assert_image(read("levels.tif"), large)
    assert_image(read("levels.tif", series=2), large[::4, ::4])
    with tifffile.TiffWriter("sub.ome.tif") as file:
        file.write(STACK, subifds=1, metadata={"axes": "ZYX"})
        file.write(STACK[:, ::2, ::2], subfiletype=1)
    assert_image(read("sub.ome.tif"), STACK)


@pytest.mark.parametrize("name", ["a.ome.tif", "a.tif"])
def test_several_series_need_a_choice(itkcl, name):
    with tifffile.TiffWriter(name) as file:
        for number, title in enumerate(("Well A1", "Well B2")):
            file.write(STACK + number, metadata={"axes": "ZYX", "Name" if "ome" in name else "name": title})
    assert '1  "Well B2"  8x6x5' in itkcl("run", name, "out.mha", status=2).stderr
    assert [series["description"] for series in itkcl.json("info", name)["series"]] == ["Well A1", "Well B2"]
    for choice in (1, "well b2"):
        assert_image(read(name, series=choice), STACK + 1)
    with pytest.raises(ValueError, match="2 series"):
        read(name, series=2)


def test_slices_that_were_appended_one_by_one_are_a_stack():
    for plane in STACK:
        tifffile.imwrite("a.tif", plane, append=True)
    assert_image(read("a.tif"), STACK)


def test_lsm_and_metamorph_stacks():
    record = bytearray(128)
    struct.pack_into("<7i12x3d", record, 0, 0x0400494C, 128, 8, 6, 4, 2, 3, 2e-7, 3e-7, 1e-6)
    planes = HYPERSTACK.reshape(12, 2, 6, 8)
    tifffile.imwrite(
        "a.lsm",
        planes,
        photometric="minisblack",
        planarconfig="separate",
        metadata=None,
        extratags=[(34412, "B", 128, bytes(record), True)],
    )
    assert_image(read("a.lsm"), ARRANGED)
    assert read("a.lsm").spacing[:3] == pytest.approx((0.2, 0.3, 1))
    tifffile.imwrite("a.stk", STACK, truncate=True, extratags=[(33629, "2I", 5, [1] * 10, True)])
    with tifffile.TiffFile("a.stk", mode="r+", is_stk=False) as file:
        file.pages[0].tags["ImageDescription"].overwrite("")
    assert_image(read("a.stk"), STACK)


def test_an_unknown_compression_is_named():
    tifffile.imwrite("a.tif", STACK[0], compression="jpeg2000")
    with pytest.raises(RuntimeError, match="its compression, JPEG 2000, is not supported"):
        read("a.tif")


@pytest.mark.parametrize("extension", ["tif", "png"])
def test_a_folder_of_numbered_slices(folder, extension):
    for z, plane in enumerate(STACK):
        for channel in (0, 1):
            PIL.Image.fromarray(plane + channel).save(f"run2_c{channel}_z{z + 8}.{extension}")
    PIL.Image.fromarray(STACK[0, :3]).save(f"overview.{extension}")
    assert_image(read(folder, series=f"run2_c1_z#.{extension}"), STACK + 1)
    for file in folder.glob("*_c1_*"):
        file.unlink()
    assert_image(read(folder), STACK)
    (folder / f"run2_c0_z10.{extension}").unlink()
    with pytest.raises(RuntimeError, match="missing before run2_c0_z11"):
        read(folder)
    PIL.Image.fromarray(STACK[0, :3]).save(f"run2_c0_z10.{extension}")
    with pytest.raises(RuntimeError, match="run2_c0_z10.* same size"):
        read(folder)


@pytest.mark.parametrize("name", ["a.tif", "a.ome.tif"])
def test_what_is_written_is_what_other_programs_read(name):
    pixels = HYPERSTACK.astype("uint32") * 70000
    Image(pixels, axes="tzcyx", spacing=(0.2, 0.25, 1.5, 4), unit="um").write(name)
    with tifffile.TiffFile(name) as file:
        assert file.series[0].axes == "TZCYX" and (file.is_ome, file.is_imagej) == ("ome" in name, "ome" not in name)
        np.testing.assert_array_equal(file.asarray(), pixels)
        # ImageJ reads on from the first plane, and never looks at the other directories.
        starts = [page.dataoffsets[0] for page in file.pages]
        assert set(np.diff(starts)) == {6 * 8 * 4}
        if file.is_ome:
            about = ElementTree.fromstring(file.ome_metadata).find(".//{*}Pixels").attrib
            assert [about[key] for key in ("PhysicalSizeY", "PhysicalSizeZ", "PhysicalSizeZUnit", "TimeIncrement")] == [
                "0.25",
                "1.5",
                "µm",
                "4",
            ]
        else:
            assert file.pages[0].resolution == (5, 4)
            assert [file.imagej_metadata[key] for key in ("unit", "spacing", "finterval")] == ["micron", 1.5, 4]


@pytest.mark.parametrize("name", ["a.tif", "a.ome.tif"])
@pytest.mark.parametrize("unit", ["um", "mm", None])
@pytest.mark.parametrize("pixels", [RAMP, RAMP[:1]])
def test_geometry_comes_back(name, unit, pixels):
    Image(pixels, spacing=SPACING, origin=ORIGIN, direction=turn(17, 9), unit=unit).write(name)
    image = read(name)
    assert_image(image, pixels, affine(turn(17, 9)))
    assert (image.spacing, image.origin, image.unit) == (SPACING, ORIGIN, unit)


@pytest.mark.parametrize("dtype", TYPES)
def test_every_type_is_written(dtype):
    Image(noise((6, 8), dtype)).write("a.tif")
    assert_image(read("a.tif"), tifffile.imread("a.tif"), dtype=dtype)
    assert_image(read("a.tif"), noise((6, 8), dtype))


@pytest.mark.parametrize("samples", [3, 4])
def test_colour_stays_colour(itkcl, samples):
    PIL.Image.fromarray(pixels := noise((6, 8, samples), "uint8")).save("a.png")
    itkcl("run", "a.png", "a.tif")
    np.testing.assert_array_equal(PIL.Image.open("a.tif"), pixels)


def test_a_stack_that_itk_wrote_keeps_its_spacing():
    image = sitk.GetImageFromArray(STACK)
    image.SetSpacing((0.8, 0.9, 1))
    sitk.WriteImage(image, "a.tif")
    assert_image(read("a.tif"), STACK)
    assert (read("a.tif").spacing, read("a.tif").unit) == ((0.8, 0.9, 1), "mm")


@pytest.mark.parametrize(("shape", "axes"), [((70, 45), "YX"), ((9, 20, 30), "ZYX"), ((7, 3, 2, 6, 8), "TZCYX")])
@pytest.mark.parametrize("tile", [None, (16, 16)])
def test_it_streams_both_ways(itkcl, shape, axes, tile):
    tifffile.imwrite(
        "in.ome.tif", noise(shape), tile=tile, compression="zlib", photometric="minisblack", metadata={"axes": axes}
    )
    assert itkcl("run", "--divisions", 4, "in.ome.tif", "out.tif").stderr == ""
    np.testing.assert_array_equal(tifffile.imread("out.tif"), noise(shape))
