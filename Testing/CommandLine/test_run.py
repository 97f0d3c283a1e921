import json
import os
import pty
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
import SimpleITK as sitk
from conftest import BIN, ROOT

from .files import assert_same, volume

CHAIN = "Median Radius=1 DiscreteGaussian Variance=4 Type=float BinaryThreshold LowerThreshold={} "
CHAIN += "BinaryMorphologicalClosing Radius=3 ConnectedComponent"


@pytest.fixture(autouse=True)
def image(folder):
    """It is also in.mha."""
    image = volume(highest=1000)
    sitk.WriteImage(image, "in.mha")
    return image


@pytest.mark.parametrize(("file", "threshold"), [("mr_brain/ch2.nii.gz", 100), ("ct_lung/3DCT_lung.mha", 150)])
def test_the_chain_segments_a_real_volume_as_itk_does(itkcl, data, folder, file, threshold):
    said = itkcl("run", "--report", "r.json", data / file, "out.mha", *CHAIN.format(threshold).split())
    smooth = sitk.DiscreteGaussian(sitk.Cast(sitk.Median(sitk.ReadImage(data / file)), sitk.sitkFloat32), 4.0)
    mask = sitk.BinaryThreshold(smooth, threshold, 1e30)
    labels = sitk.ConnectedComponent(sitk.BinaryMorphologicalClosing(mask, (3, 3, 3)))
    assert_same("out.mha", labels)
    count = sitk.GetArrayViewFromImage(labels).max()
    assert said.stdout == f"ConnectedComponent ObjectCount={count}\n" and said.stderr == ""
    report = json.loads((folder / "r.json").read_text())
    assert (report["uploads"], report["downloads"], report["pieces"]) == (1, 1, 1)
    assert [step["name"] for step in report["steps"]] == [word for word in CHAIN.split() if "=" not in word]
    assert all(step["milliseconds"] > 0 for step in report["steps"])
    assert report["peak_device_bytes"] < 16 * labels.GetNumberOfPixels()


def test_compiling_ahead_adds_no_program_and_no_launch(itkcl, folder, image):
    sitk.WriteImage(image, "in.mha")
    itkcl("run", "--report", "r.json", "in.mha", "out.mha", "Median", "Abs", "OtsuThreshold", "ConnectedComponent")
    report = json.loads((folder / "r.json").read_text())
    script = "import itkcl as i; i.connected_component(i.otsu_threshold(i.abs(i.median(i.read('in.mha'))))).compute()"
    script += "; print(*map(i.statistics().get, ('builds', 'launches')))"
    variables = {**os.environ, "PYTHONPATH": str(BIN.parent / "python")}
    said = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True, env=variables)
    assert [report["builds"], report["launches"]] == list(map(int, said.stdout.split()))


@pytest.mark.parametrize("extension", ["mha", "mhd", "nii", "nii.gz", "nrrd", "nhdr", "hdr"])
@pytest.mark.parametrize("divisions", [1, 5])
def test_formats_keep_pixels_and_geometry(itkcl, folder, image, extension, divisions):
    sitk.WriteImage(image, f"a b.{extension}")
    said = itkcl("run", "--divisions", divisions, "--report", "r.json", f"a b.{extension}", f"o.{extension}", "median")
    assert_same(f"o.{extension}", sitk.Median(image))
    report = json.loads((folder / "r.json").read_text())
    assert report["pieces"] == report["uploads"] == divisions
    assert said.stderr.count("cannot be streamed") == (divisions > 1 and extension == "nii.gz")
    assert not list(folder.glob(".itkcl*"))


def test_a_memory_budget_makes_tiles(itkcl, folder):
    itkcl("run", "in.mha", "whole.mha", *CHAIN.format(500).split())
    itkcl("run", "--memory", "40K", "--report", "r.json", "in.mha", "out.mha", *CHAIN.format(500).split())
    assert_same("out.mha", sitk.ReadImage("whole.mha"))
    report = json.loads((folder / "r.json").read_text())
    assert report["pieces"] > 1 and report["peak_device_bytes"] <= 40 * 1024


def test_two_devices_share_the_tiles(itkcl, folder, image):
    env = {"POCL_DEVICES": "pthread pthread", "ITKCL_DEVICE": None}
    pocl = {
        str(d["index"]): d["name"] for d in itkcl.json("devices", env=env) if d["platform"]["vendor_type"] == "PoCL"
    }
    if len(pocl) < 2:
        pytest.skip("PoCL is not installed.")
    itkcl("run", "--device", ",".join(pocl), "--report", "r.json", "in.mha", "out.mha", "Median", env=env)
    assert_same("out.mha", sitk.Median(image))
    report = json.loads((folder / "r.json").read_text())
    assert report["pieces"] > 1 and report["device"] == ", ".join(pocl.values())


@pytest.mark.parametrize("divisions", [1, 3])
def test_reads_a_dicom_folder(itkcl, data, folder, divisions):
    series = data / "dicom_mr_sagittal"
    itkcl("run", "--divisions", divisions, series, "out.mha", "Median", "Radius=1,1,0")
    assert_same(
        "out.mha", sitk.Median(sitk.ReadImage(sitk.ImageSeriesReader.GetGDCMSeriesFileNames(series)), (1, 1, 0))
    )


def test_colour_is_filtered_by_channel_and_grey_in_colour_as_grey(itkcl, data, folder):
    colour = sitk.ReadImage(data / "microscopy/ihc.png")
    itkcl("run", data / "microscopy/ihc.png", "out.png", "DiscreteGaussian", "Variance=2")
    channels = [sitk.VectorIndexSelectionCast(colour, i, sitk.sitkFloat64) for i in range(3)]
    for variances in ([0, 2], [2, 0]):
        # Each pass is truncated, but a whole number that rounding left a hair short stays whole.
        channels = [sitk.Round(sitk.DiscreteGaussian(each, variances) * (1 + 2**-40) - 0.5) for each in channels]
    assert_same("out.png", sitk.Cast(sitk.Compose(channels), sitk.sitkVectorUInt8))
    itkcl("run", data / "microscopy/ihc.png", "out.png", "Median")
    assert_same("out.png", sitk.Compose([sitk.Median(sitk.VectorIndexSelectionCast(colour, i)) for i in range(3)]))
    grey = data / "slices_2d/BrainT1SliceBorder20.png"
    itkcl("run", grey, "out.png", "Median")
    assert_same("out.png", sitk.Median(sitk.VectorIndexSelectionCast(sitk.ReadImage(grey), 0)))


def test_own_filters(itkcl, folder, image):
    other = sitk.Cast(image, sitk.sitkFloat32) * 3
    sitk.WriteImage(other, "b.nii")
    formula = ["Formula=(a-b)*0.5f+k", "Input2=b.nii", "Constants=k=2", "Type=float"]
    itkcl("run", "in.mha", "out.mha", "Expression", *formula)
    assert_same("out.mha", 2 - sitk.Cast(image, sitk.sitkFloat32))
    source = "Source=kernel void filter(IMAGES, float k) { FOR_EACH_PIXEL(p) { WRITE(p, k * READ(p)); } }"
    itkcl("run", "in.mha", "out.mha", "Kernel", source, "Arguments=2")
    assert_same("out.mha", image * 2)
    sitk.WriteImage(image[1:], "c.mha")
    said = itkcl("run", "in.mha", "out.mha", "Expression", "Formula=a+b", "Input2=c.mha", status=1).stderr
    assert "size 29x20x12" in said and "size 30x20x12" in said


@pytest.mark.parametrize("divisions", [1, 3])
def test_a_step_takes_the_input_or_an_earlier_steps_output(itkcl, folder, image, divisions):
    steps = "Median As=smooth BinaryThreshold LowerThreshold=500 As=Bright Cast Type=int16 Maximum Input2=@smooth"
    steps += " Subtract Input2=@input Mask MaskImage=@bright"
    itkcl("run", "--divisions", divisions, "--report", "r.json", "in.mha", "out.mha", *steps.split())
    assert_same("out.mha", sitk.Mask(sitk.Median(image) - image, sitk.Median(image) >= 500))
    assert json.loads((folder / "r.json").read_text())["uploads"] == divisions


def test_thresholds_are_a_list_even_of_one(itkcl, folder):
    itkcl("run", "--report", "r.json", "in.mha", "out.mha", "OtsuMultipleThresholds")
    (threshold,) = json.loads((folder / "r.json").read_text())["steps"][0]["results"]["Thresholds"]
    assert 0 < threshold < 1000


def test_the_preview_has_true_proportions_and_coloured_labels(itkcl, folder):
    steps = ["BinaryThreshold", "LowerThreshold=800", "ConnectedComponent"]
    itkcl("run", "--preview", "p.png", "in.mha", "out.mha", *steps)
    picture = sitk.GetArrayFromImage(sitk.ReadImage("p.png")).astype(int)
    # The volume is 30 x 40 x 48 mm, at 8 pixels to the millimetre and with gaps of 6.
    assert picture.shape == (320 + 384 + 384 + 4 * 6, 2 * 320 + 3 * 6, 3)
    is_coloured = np.ptp(picture, axis=2) > 0
    assert not is_coloured[:, :329].any() and is_coloured[:, 329:].mean() > 0.1
    itkcl("run", "--divisions", 4, "--preview", "q.png", "in.mha", "out.mha", *steps)
    assert (folder / "p.png").read_bytes() == (folder / "q.png").read_bytes()
    itkcl("run", "--preview", "r.png", "out.mha", "same.mha", "Resample", "Interpolator=label")
    np.testing.assert_array_equal(sitk.GetArrayFromImage(sitk.ReadImage("r.png"))[:, 329:], picture[:, 329:])


MISTAKES = [
    ("rnu", "Did you mean run?"),
    ("filters Medain", 'no filter "Medain". Did you mean Median?'),
    ("run in.mha out.mha MedianImageFilter", "Did you mean Median?"),
    ("run in.mha out.mha Median Raduis=1", 'no parameter "Raduis". Did you mean Radius?'),
    ("run in.mha out.mha Median Radius 1", "Radius needs a value"),
    ("run in.mha out.mha Median Radius=1 radius=2", "given twice"),
    ("run in.mha out.mha Median Radius=-1", "Radius=-1 is not valid (integer per axis from 0 to 10000, or a"),
    ("run in.mha out.mha DiscreteGaussian Variance=-1", "(number per axis from 0 to 1e20)"),
    ("run in.mha out.mha Median Radius=1.5", "Radius=1.5 is not valid"),
    ("run in.mha out.mha Median Radius=1,1", "Radius has 2 values, but the image has 3 axes"),
    ("run in.mha out.mha Median Radius=one", '"one" is not a number'),
    ("run in.mha out.mha Cast Type=flaot", "Did you mean float?"),
    ("run in.mha out.mha BinaryDilate Shape=bal", "Did you mean ball?"),
    ("run in.mha out.mha ConnectedComponent FullyConnected=ture", "Did you mean true?"),
    ("run in.mha out.mha BinaryThreshold LowerThreshold=0,5", "decimal comma"),
    ("run in.mha out.mha BinaryThreshold InsideValue=300", "the output is uint8"),
    ("run in.mha out.mha DiscreteGaussian Variance=nan", "Variance=nan is not valid"),
    ("run in.mha out.mha Add Input2=@later Abs As=later", "names no earlier step"),
    ("run in.mha out.mha Abs As=input", "is taken"),
    ("run in.mha out.mha Radius=1", "comes before any filter"),
    ("run in.mha", "OUTPUT is required"),
    ("run in.mha out.xyz Median", "no format with that extension"),
    ("run --divisons 2 in.mha out.mha Median", "Did you mean --divisions?"),
    ("run --divisions 0 in.mha out.mha Median", "--divisions"),
    ("run --memory much in.mha out.mha Median", '--memory: "much" is not a size'),
    ("run --device abacus in.mha out.mha Median", 'no device matches "abacus"'),
]


@pytest.mark.parametrize(("words", "message"), MISTAKES)
def test_wrong_usage_gets_one_line(itkcl, folder, words, message):
    said = itkcl(*words.split(), status=2)
    assert message in said.stderr and said.stderr.count("\n") == 1 and said.stdout == ""
    assert os.listdir() == ["in.mha"]


FAILURES = [
    ("missing.mha out.mha Median", "Cannot read missing.mha: No such file"),
    (". out.mha Median", "no DICOM images"),
    ("in.mha out.png Median Type=uint8", "it has fewer dimensions"),
    ("in.mha nowhere/out.mha Median", "Cannot write nowhere/out.mha"),
    ("--report nowhere/r.json in.mha out.mha Median", "Cannot write nowhere/r.json"),
    ("--memory 200 in.mha out.mha Median", "but 200 are allowed"),
    ("in.mha out.mha BinaryThreshold LowerThreshold=900 ConnectedComponent Type=int8", "holds at most 127"),
]


@pytest.mark.parametrize(("words", "message"), FAILURES)
def test_a_failed_run_changes_no_file(itkcl, folder, words, message):
    (folder / "out.mha").write_text("precious")
    before = {file: file.read_bytes() for file in folder.iterdir()}
    assert message in itkcl("run", *words.split(), status=1).stderr
    assert {file: file.read_bytes() for file in folder.iterdir()} == before


def test_a_terminal_shows_progress_and_ctrl_c_stops_the_run(itkcl, folder):
    sitk.WriteImage(sitk.AdditiveGaussianNoise(sitk.Image(400, 400, 200, sitk.sitkInt16), 100), "in.mha")
    terminal, stderr = pty.openpty()
    command = [itkcl.path, "run", "--memory", "1M", "in.mha", "out.mha", "Median", "Radius=5"]
    with subprocess.Popen(command, stderr=stderr) as process:
        os.close(stderr)
        shown = b""
        while b"% Median" not in shown:
            shown += os.read(terminal, 1000)
        time.sleep(0.1)
        process.send_signal(signal.SIGINT)
        while b"Interrupted" not in shown:
            shown += os.read(terminal, 1000)
    assert process.returncode == 1 and b"\r[###...." in shown and b"writing" not in shown
    assert os.listdir() == ["in.mha"]


def test_filters_are_listed_and_the_manual_is_current(itkcl):
    names = [entry["name"] for entry in itkcl.json("filters")]
    assert "Median" in names and all(name in itkcl("filters").stdout for name in names)
    assert itkcl.json("filters", "median")["parameters"][0]["default"] == "1"
    manual = (ROOT / "docs/filters.md").read_text()
    assert itkcl("filters", "--markdown").stdout == manual, "Run: build/bin/itkcl filters --markdown > docs/filters.md"
