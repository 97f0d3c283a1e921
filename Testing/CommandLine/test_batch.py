"""itkcl batch, and itkcl.batch."""

import os
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
import SimpleITK as sitk
from conftest import BIN

import itkcl as package

NAMES = "abcdefgh"


def pixels(name):
    """Each has its own size."""
    return np.pad(np.random.default_rng(ord(name)).integers(1, 100, (4, 5, ord(name) - 90), "int16"), 2)


def write(array, path):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    sitk.WriteImage(sitk.GetImageFromArray(array), path)


def read(path):
    return sitk.GetArrayFromImage(sitk.ReadImage(path))


def files():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture(autouse=True)
def scans(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in NAMES:
        write(pixels(name), f"in/{name}.nii.gz")
        write((pixels(name) > 50).astype("uint8"), f"masks/sub-{name}/{name}.mha")
    Path("in/.hidden.nii.gz").write_text("no image")


def test_each_file_gets_its_own_mask_crop_and_results(itkcl):
    steps = "Mask MaskImage=masks/sub-{id}/{id}.mha CropToForeground MaskImage=@input Statistics"
    said = itkcl("batch", "in/{id}.nii.gz", "out/{id}/masked.nrrd", *steps.split())
    kept = {name: (pixels(name) * (pixels(name) > 50))[2:-2, 2:-2, 2:-2] for name in NAMES}
    for name in NAMES:
        np.testing.assert_array_equal(read(f"out/{name}/masked.nrrd"), kept[name])
    assert [line for line in said.stdout.splitlines() if "Maximum" in line] == [
        f"in/{name}.nii.gz: Statistics Maximum={kept[name].max()}" for name in NAMES
    ]
    assert "4 of 8 files" in said.stderr and said.stderr.endswith("Of 8 files, 8 written, 0 skipped, 0 failed.\n")


@pytest.mark.parametrize(
    ("inputs", "outputs", "written"),
    [
        ("in/*.nii.gz", "out/*.mha", "out/c.mha"),
        ("in/*", "out/", "out/c.nii.gz"),
        ("masks/sub-{id}/{id}.{kind}", "out/{kind}-{id}.tif", "out/mha-c.tif"),
        ("masks/*/*.mha", "out/*_*.nii", "out/sub-c_c.nii"),
    ],
)
def test_patterns(itkcl, inputs, outputs, written):
    itkcl("batch", inputs, outputs)
    assert len(os.listdir("out")) == 8 and read(written).shape == pixels("c").shape


def test_it_goes_on_after_bad_files_and_can_resume(itkcl):
    Path("in/b.nii.gz").write_bytes(Path("in/b.nii.gz").read_bytes()[:-200])
    os.remove("masks/sub-d/d.mha")
    write(np.ones((2, 2, 2), "uint8"), "masks/sub-e/e.mha")
    os.symlink("nowhere", "in/z.nii.gz")
    words = ["batch", "in/{id}.nii.gz", "out/", "Mask", "MaskImage=masks/sub-{id}/{id}.mha"]
    said = itkcl(*words, status=1).stderr
    assert "Cannot read in/b.nii.gz" in said and "in/e.nii.gz: Mask: MaskImage (size 2x2x2" in said
    assert said.endswith("5 written, 0 skipped, 4 failed:\n" + "".join(f"  in/{name}.nii.gz\n" for name in "bdez"))
    assert sorted(os.listdir("out")) == [f"{name}.nii.gz" for name in "acfgh"]

    write(pixels("b"), "in/b.nii.gz")
    Path("out/a.nii.gz").write_text("finished")
    assert "1 written, 5 skipped, 3 failed" in itkcl(*words, "--skip-existing", status=1).stderr
    assert Path("out/a.nii.gz").read_text() == "finished" and read("out/b.nii.gz").any()


@pytest.mark.parametrize("jobs", [1, 4])
def test_it_outlives_a_crash(itkcl, jobs):
    """Each process is killed as it names its third output."""
    env = {"LD_PRELOAD": BIN.parent / "lib/libFaultyRename.so", "FAULTY_RENAME": "kill 3"}
    said = subprocess.run(
        [itkcl.path, "batch", "in/*", "out/", f"--jobs={jobs}"],
        env={**os.environ, **env},
        capture_output=True,
        text=True,
    )
    failed = [name for name in NAMES if f"\n  in/{name}.nii.gz\n" in said.stderr]
    assert failed == ["c", "f"] if jobs == 1 else len(failed) <= 2
    assert said.returncode == bool(failed) and said.stderr.count("crashed or was killed") == len(failed)
    for name in set(NAMES) - set(failed):
        np.testing.assert_array_equal(read(f"out/{name}.nii.gz"), pixels(name))


def test_an_interrupt_keeps_the_finished_outputs_and_no_others(itkcl):
    write(np.random.default_rng(0).integers(0, 1000, (100, 200, 200), "int16"), "large.nii")
    for number in range(3000):
        os.symlink("../large.nii", f"in/{number}.nii")
    command = [itkcl.path, "batch", "in/{n}.nii", "out/{n}.nii.gz"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        while process.poll() is None and not any(Path("out").glob("*.nii.gz")):
            time.sleep(0.01)
        process.send_signal(signal.SIGTERM)
        assert "Interrupted. Of 3000 files" in process.stderr.read() and process.wait() == 1
    assert os.listdir("out") and all(read(path).shape == (100, 200, 200) for path in Path("out").iterdir())


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("in/{id}.nii.gz in/{id}.nii.gz", "would replace in/a.nii.gz, which is an input"),
        ("in/{id}.nii.gz in", "would replace in/a.nii.gz"),
        ("in/{id}.nii.gz alias/../in/{id}.NII.GZ", "would replace in/a.nii.gz"),
        ("in/{id}.nii.gz alias/{id}.nii.gz", "would replace in/a.nii.gz"),
        ("in/{id}.nii.gz link-{id}.nii.gz", "for in/b.nii.gz would replace in/a.nii.gz"),
        ("in/{id}.nii.gz masks/sub-{id}/{id}.mha Mask MaskImage=masks/sub-c/c.mha", "would replace masks/sub-c/c.mha"),
        ("in/{id}.nii.gz t/{id}.nii Resample Transform=[t/{id}.nii,1]", "would replace t/a.nii"),
        ("{id}.hdr {id}.img", "would replace pair.hdr"),
        ("masks/{id} masks/{id}/x.mha", "would lie in masks/sub-a"),
        ("in/{id}.{kind} out/{kind}", "in/a.nii.gz and in/b.nii.gz would both be written to out/nii.gz"),
        ("in/{id}.nii.gz out.nii.gz", "must have one of the inputs' wildcards"),
        ("in/a.nii.gz in/b.nii.gz", "must have one of the inputs' wildcards"),
        ("in/{id}.nii.gz out/{name}.nii", "has {name}, but the inputs have only {id}"),
        ("in/{id}.png out/", "No file matches in/{id}.png"),
        ("in/* out/ Medain", "Did you mean Median"),
        ("in/* out/ Median --device nonsense", "no device matches"),
    ],
)
def test_nothing_is_written_after_wrong_usage(itkcl, words, message):
    os.symlink("in", "alias")
    os.symlink("in/a.nii.gz", "link-b.nii.gz")
    write(pixels("a"), "pair.hdr")
    before = files()
    assert message in itkcl("batch", *words.split(), status=2).stderr
    assert files() == before


def test_python_goes_on_after_failures_and_can_resume(capsys):
    def keep(image, mask):
        if image.shape == pixels("d").shape:
            raise KeyError("a fault of the function's")
        return package.crop_to_foreground(package.mask(image, mask), image)

    Path("in/b.nii.gz").write_text("no image")
    Path("out/e.mha").mkdir(parents=True)
    arguments = {"outputs": "out/{id}.mha", "others": {"mask": "masks/sub-{id}/{id}.mha"}}
    with pytest.warns(RuntimeWarning, match="3 of 8 files failed:\n  in/b.nii.gz: Cannot read"):
        report = package.batch(keep, "in/{id}.nii.gz", **arguments)
    assert "8 of 8 files\n" in capsys.readouterr().err
    assert [type(error) for error in report["failed"].values()] == [RuntimeError, KeyError, RuntimeError]
    assert list(report["written"]) == [Path(f"in/{name}.nii.gz") for name in "acfgh"]
    assert report["written"][Path("in/a.nii.gz")] == {"region": [2, 2, 2, 7, 5, 4]}
    for name in "acfgh":
        np.testing.assert_array_equal(read(f"out/{name}.mha"), (pixels(name) * (pixels(name) > 50))[2:-2, 2:-2, 2:-2])

    listed = (Path(f"in/{name}.nii.gz") for name in "da")
    report = package.batch(abs, listed, "out/{name}.mha", skip_existing=True, progress=False)
    assert report == {"written": {Path("in/d.nii.gz"): {}}, "skipped": [Path("in/a.nii.gz")], "failed": {}}


def test_python_has_the_same_guards():
    before = files()
    with pytest.raises(ValueError, match="would both be written"):
        package.batch(abs, ["in/a.nii.gz", "masks/sub-a/a.mha"], "out/{name}.nii")
    with pytest.raises(ValueError, match="which is an input"):
        package.batch(package.mask, "in/*.nii.gz", "*.mha", others={"mask_image": "*.mha"})
    assert files() == before


def test_the_threads_start_without_a_crash(itkcl):
    """They would race to set up ITK in about every other run."""
    write(pixels("a"), "twins/a.nii")
    write(pixels("b"), "twins/b.nii")
    for _ in range(20):
        assert "died" not in itkcl("batch", "twins/{id}.nii", "out/{id}.mha").stderr
