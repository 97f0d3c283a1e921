"""Reads the manual's blocks of code, and runs those of one page in their order, as a reader would.

Run as a program, it renews the tutorial's pictures: PYTHONPATH=build/python python Testing/Manual/manual.py
"""

import contextlib
import io
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import PIL.Image
import pytest

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("ITKCL_BIN", ROOT / "build/bin"))
PAGES = {page.name: page for page in (ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md")))}
SCAN = Path("/usr/share/mricron/templates/ch2.nii.gz")

# A block that has one of these texts is not run, for that reason.
NOT_RUN = {
    "Utilities/demo ": "It installs packages, and runs these very tests.",
    "Utilities/benchmark ": "It takes hours. The part `benchmarks` of --full runs its scripts on tiny images.",
    "Utilities/bundle ": "It needs a second machine.",
    "cmake -B build": "It builds the whole project. test_examples.py installs this build.",
    "FetchContent_Declare": "It builds the whole project, as the part `packages` of --full does.",
    "pip install .": "It builds the whole project, as the part `packages` of --full does.",
    "--target plugin": "The plug-in takes minutes to build. The part `plugin` of --full runs it with plastimatch.",
    "Register<CT, Smooth>()": "It takes minutes to compile. The part `plugin` of --full compiles the whole table.",
    "torch.": "It needs PyTorch and a GPU with CUDA.",
    "itkOpenCLFilterMacro": "It is an excerpt from one of the library's headers.",
    "catalogue.Add": "It is an excerpt from one of the library's sources.",
}


def all_blocks(page):
    """Each one's language and text."""
    return [(language or "sh", text) for language, text in re.findall(r"```(\w*)\n(.*?)```", page.read_text(), re.S)]


def blocks(page):
    return [(language, text) for language, text in all_blocks(page) if not any(mark in text for mark in NOT_RUN)]


def run_shell(text):
    """Gives what it prints, and follows it to the folder in which it ends."""
    path = os.pathsep.join([str(BIN), str(Path(sys.executable).parent), os.environ["PATH"]])
    variables = os.environ | {"PATH": path, "PYTHONPATH": str(BIN.parent / "python")}
    result = subprocess.run(["bash", "-ec", f"{text}echo; pwd"], env=variables, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, text + result.stderr
    said, folder = result.stdout.rstrip("\n").rsplit("\n", 1)
    os.chdir(folder)
    return said


def run_python(text, names):
    with contextlib.redirect_stdout(io.StringIO()) as said:
        exec(text, names)
    return said.getvalue()


def check_output(shown, said):
    """The page may leave out lines and digits, and another device may round differently."""

    def words(line):
        return [float(word) if re.fullmatch(r"[\d.]+", word) else word for word in re.split(r"[ ,]+", line)]

    for line in shown.splitlines():
        wanted = [pytest.approx(word, rel=0.01) if isinstance(word, float) else word for word in words(line)]
        assert wanted in [*map(words, said.splitlines())], said


def follow(page, folder, names):
    """Runs the commands, and the Python with these names. A block of text is the output of the block before it."""
    said = ""
    with contextlib.chdir(folder):
        for language, text in blocks(page):
            assert language in ("sh", "python", "text", "cpp", "cmake"), text
            if language == "text":
                check_output(text, said)
            elif language in ("sh", "python"):
                said = run_shell(text) if language == "sh" else run_python(text, names)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as work:
        follow(PAGES["tutorial.md"], work, {})
        for preview in Path(work, "build/tutorial").glob("*.png"):
            with PIL.Image.open(preview) as picture:
                first_row = picture.crop((0, 0, picture.width, 396))
                few_colours = first_row.quantize(128, dither=PIL.Image.Dither.NONE)
                few_colours.save(ROOT / f"docs/tutorial-{preview.name}", optimize=True)
