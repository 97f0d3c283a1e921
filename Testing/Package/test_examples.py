"""The examples, built as a user would build them: against the installed package, which has been moved."""

import subprocess

import numpy as np
import SimpleITK as sitk
from conftest import BIN, ROOT


def run(*command):
    result = subprocess.run([str(word) for word in command], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_examples(tmp_path):
    run("cmake", "--install", BIN.parent, "--prefix", tmp_path / "installed")
    prefix = (tmp_path / "installed").rename(tmp_path / "moved")
    assert not any(str(ROOT) in file.read_text() for file in prefix.rglob("*.cmake"))
    build = tmp_path / "build"
    run("cmake", "-S", ROOT / "Examples", "-B", build, "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", build)

    z, y, x = np.ogrid[:30, :40, :50]
    pixels = (400 * np.sin(x / 4) * np.sin(y / 5) * np.sin(z / 4)).astype("int16")
    scan, ours, theirs = (tmp_path / f"{name}.mha" for name in ("scan", "ours", "theirs"))
    sitk.WriteImage(sitk.GetImageFromArray(pixels), scan)
    said = run(build / "Segment", scan, ours, 150)
    chain = "Median DiscreteGaussian Variance=4 Type=float BinaryThreshold LowerThreshold=150"
    chain += " BinaryMorphologicalClosing Radius=3 ConnectedComponent"
    run(prefix / "bin/itkcl", "run", scan, theirs, *chain.split())
    labels = sitk.GetArrayFromImage(sitk.ReadImage(ours))
    np.testing.assert_array_equal(labels, sitk.GetArrayFromImage(sitk.ReadImage(theirs)))
    assert labels.max() > 1 and said.startswith(f"{labels.max()} objects, on ") and "CPU filters" not in said

    run(build / "OwnKernel", scan, ours)
    window = pixels[8:13, 18:23, 28:33].astype(int)
    close = window[abs(window - window[2, 2, 2]) <= 20]
    assert sitk.ReadImage(ours)[30, 20, 10] == int(close.mean())
