"""The programs that Utilities/cross-build has built for Windows, under Wine and in a folder whose name is not ASCII."""

import csv
import io
import json
import os
import shutil
import subprocess
from pathlib import Path, PureWindowsPath

import numpy as np
import pytest
import SimpleITK as sitk
from building import check_main_job, run, waves
from CommandLine.files import assert_same, volume, write_dicom
from conftest import ROOT, environment

pytestmark = pytest.mark.windows

PROGRAMS = ROOT / "build-windows/bin"
# No ANSI code page has both letters.
NAME = "Müller_肺"


def on_windows(path):
    return str(PureWindowsPath("Z:", Path(path).absolute()))


def write(image, path):
    Path(path).parent.mkdir(exist_ok=True)
    sitk.WriteImage(image, path)


@pytest.fixture(scope="module", autouse=True)
def wine():
    """Keeps the server up. One that a test started would hold that test's pipes open."""
    assert os.environ.get("WINEPREFIX"), "Run Utilities/test --full windows."
    subprocess.run(["wineserver", "--kill"], check=False)
    for command in (["wineserver", "--wait"], ["wineserver", "--persistent=60"], ["wineboot"]):
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    yield
    run("wineserver", "--kill")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    folder = tmp_path / f"{NAME} scans"
    folder.mkdir()
    monkeypatch.chdir(folder)
    for variable in ("WINETMP", "WINETEMP"):
        monkeypatch.setenv(variable, on_windows(folder))
    yield folder
    assert list(folder.rglob(".itkcl-*")) == []


def itkcl(*arguments, status=0, env=None):
    """Paths become whole ones, with a drive and backslashes."""
    words = [on_windows(word) if isinstance(word, Path) else word for word in arguments]
    command = ["wine", PROGRAMS / "itkcl.exe", *words]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", env=environment(env), timeout=120)
    assert result.returncode == status, result.stderr
    return result


def test_the_core(folder):
    """This program has no manifest, as a user's own has none, and so keeps the ANSI code page."""
    said = run("wine", PROGRAMS / "CoreTests.exe", env={"ITKCL_CACHE_DIR": on_windows(folder / NAME)}, timeout=900)
    assert "PASSED" in said and list((folder / NAME).glob("*.itkcl"))


def test_the_main_chain_with_a_cold_and_a_warm_cache(folder):
    def with_cache(_, *words):
        itkcl(*words, "--report", f"{NAME}.json", env={"ITKCL_CACHE_DIR": on_windows(folder / NAME)})

    for is_cold in (True, False):
        check_main_job(Path("itkcl"), folder, launch=with_cache)
        assert (json.loads(Path(f"{NAME}.json").read_text())["builds"] > 0) == is_cold


def test_the_default_cache_is_in_the_users_profile():
    (profile,) = Path(os.environ["WINEPREFIX"]).glob("drive_c/users/*/AppData/Local")
    shutil.rmtree(profile / "itkcl", ignore_errors=True)
    write(volume(), "a.mha")
    itkcl("run", "a.mha", "b.mha", "Abs", env={"ITKCL_CACHE_DIR": None, "XDG_CACHE_HOME": None})
    assert list(profile.glob("itkcl/*.itkcl"))


VOLUMES = "nii nii.gz hdr mha mhd nrrd nhdr tif ome.tif h5 mnc vtk gipl gipl.gz mrc dcm VTK NHDR"


@pytest.mark.parametrize("extension", [*VOLUMES.split(), "png", "bmp", "jpg"])
def test_a_format_is_written_replaced_by_itself_and_read(extension):
    pixels = volume(dtype="uint16") if extension in VOLUMES.split() else volume((20, 30), "uint8")
    image = sitk.GetImageFromArray(sitk.GetArrayFromImage(pixels))
    image = sitk.Compose([image] * 3) if extension == "bmp" else image
    write(image, "a.mha")
    name = f"{NAME}.{extension}"
    itkcl("run", "a.mha", name)
    itkcl("run", Path(name), Path(name))
    itkcl("run", name, "b.mha")
    # JPEG loses a little, and another library must find the same in it.
    assert_same("b.mha", sitk.ReadImage(name) if extension == "jpg" else image)


@pytest.mark.parametrize("dtype", ["int32", "uint32", "int64", "uint64"])
@pytest.mark.parametrize("extension", ["mha", "nrrd", "nii.gz", "h5"])
def test_wide_integers_keep_their_type(dtype, extension):
    image = volume(dtype=dtype, highest=np.iinfo(dtype).max // 2)
    write(image, f"a.{extension}")
    itkcl("run", f"a.{extension}", f"b.{extension}")
    assert_same(f"b.{extension}", image)


@pytest.mark.parametrize("place", [NAME, "50%d of a scan"])
@pytest.mark.parametrize("files", ["all.raw", "z%d.raw 0 11 1", "LIST\n" + "\n".join(f"z{z}.raw" for z in range(12))])
def test_headers_from_notepad_find_their_pixels(place, files):
    pixels = sitk.GetArrayFromImage(volume())
    Path(place).mkdir()
    for name, part in [("all", pixels), *((f"z{z}", plane) for z, plane in enumerate(pixels))]:
        part.tofile(f"{place}/{name}.raw")
    for name, header in {
        "a.nhdr": "NRRD0004\ntype: short\ndimension: 3\nsizes: 30 20 12\nendian: little\nencoding: raw\ndata file: ",
        "a.mhd": "NDims = 3\nDimSize = 30 20 12\nElementType = MET_SHORT\nElementDataFile = ",
    }.items():
        Path(place, name).write_text(f"{header}{files}\n", encoding="utf-8-sig", newline="\r\n")
        itkcl("run", f"{place}\\{name}", "b.mha")
        assert_same("b.mha", sitk.GetImageFromArray(pixels))


def test_a_folder_of_dicom_slices(folder):
    write_dicom(folder / NAME, volume(), 1, "Chest")
    itkcl("run", NAME + "\\", "a.nrrd")
    assert_same("a.nrrd", volume())


def test_labels_are_packed_on_several_threads():
    labels = sitk.GetImageFromArray(np.kron(waves() // 100, np.ones((2, 8, 8), "int16")))
    write(labels, "a.mha")
    itkcl("run", "a.mha", "b.nii.gz", env={"ITK_GLOBAL_DEFAULT_NUMBER_OF_THREADS": 4})
    assert_same("b.nii.gz", labels)


@pytest.mark.parametrize("extension", ["nii.gz", "tif", "png", "jpg", "h5"])
def test_a_file_that_is_cut_short_gets_one_line_and_the_output_stays(extension):
    name = Path(f"{NAME}.{extension}")
    write(volume((200, 300), "uint8"), name)
    name.write_bytes(name.read_bytes()[:20000])
    Path("b.mha").write_text("earlier")
    said = itkcl("run", str(name), "b.mha", status=1).stderr
    assert said.startswith(f"itkcl: Cannot read {name}: ") and said.count("\n") == 1
    assert Path("b.mha").read_text() == "earlier"


def test_a_batch():
    images = {f"{NAME}{number}": volume() + number for number in range(9)}
    for name, image in images.items():
        write(image, f"in/{name}.nii.gz")
    Path("in/bad.nii.gz").write_text("no image")
    result = itkcl("batch", Path("in/{id}.nii.gz"), "out\\{id}.nrrd", "OtsuThreshold", status=1)
    assert "9 written, 0 skipped, 1 failed" in result.stderr
    named = [line.split(": ")[0] for line in result.stdout.splitlines()]
    assert named == [on_windows(f"in/{name}.nii.gz") for name in images]
    itkcl("run", f"in\\{NAME}8.nii.gz", "one.nrrd", "OtsuThreshold")
    assert_same(f"out/{NAME}8.nrrd", sitk.ReadImage("one.nrrd"))
    assert "which is an input" in itkcl("batch", "in\\*", Path("IN"), status=2).stderr


def test_measure():
    labels = volume(dtype="uint8", highest=4)
    write(labels, f"{NAME}.nii")
    write(volume(), "a.nii")
    rows = list(csv.DictReader(io.StringIO(itkcl("measure", f"{NAME}.nii", "a.nii").stdout)))
    pixels, values = sitk.GetArrayFromImage(labels), sitk.GetArrayFromImage(volume())
    assert [float(row["mean"]) for row in rows] == pytest.approx(
        [values[pixels == label].mean() for label in (1, 2, 3)]
    )


def test_register_and_use_the_transform():
    y, x = np.ogrid[:60, :70]
    for name, shift in [("fixed", 0), ("moving", 3)]:
        blobs = np.exp(-((x - 30 - shift) ** 2 + (y - 25) ** 2) / 60) + np.exp(
            -((x - 42 - shift) ** 2 + (y - 38) ** 2) / 20
        )
        write(sitk.GetImageFromArray(blobs.astype("float32")), f"{name}.mha")
    Path("a.csv").write_text("x,y\n30,25\n", encoding="utf-8-sig", newline="\r\n")
    for name in (f"{NAME}.tfm", f"{NAME}.mat", f"{NAME}.h5"):
        itkcl("register", "fixed.mha", "moving.mha", "--stages", "translation", "--out-transform", name)
        assert sitk.ReadTransform(name).TransformPoint((30, 25)) == pytest.approx((33, 25), abs=0.1)
        itkcl("points", "a.csv", "b.csv", f"Transform={on_windows(name)}")
        assert np.loadtxt("b.csv", delimiter=",", skiprows=1) == pytest.approx((33, 25), abs=0.1)


def test_a_fourier_transform_fits_the_smaller_stack():
    image = volume((300, 512), "float32")
    write(image, "a.mha")
    itkcl("run", "a.mha", "b.mha", "ForwardFFT", "ComplexToModulus")
    expected = abs(np.fft.fft2(sitk.GetArrayFromImage(image)))
    np.testing.assert_allclose(sitk.GetArrayFromImage(sitk.ReadImage("b.mha")), expected, atol=1e-6 * expected.max())
