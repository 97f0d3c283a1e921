#!/usr/bin/env python3
"""Times what a user waits for: `itkcl run in.nii.gz out.nii.gz` with the five-step chain, as a whole process.

It runs with a cold and a warm kernel cache, and beside the same job as a SimpleITK process where that is installed.
The input is in the page cache. It is packed at zlib's usual level, as other programs write it; one more row reads the
same pixels from a file that itkcl wrote.
"""

import argparse
import gzip
import importlib.util
import json
import os
import struct
import subprocess
import sys
import tempfile
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import figures
import numpy as np
import numpy.typing as npt

CHAIN = """Median Radius=1 DiscreteGaussian Variance=4 Type=float BinaryThreshold LowerThreshold=150
BinaryMorphologicalClosing Radius=3 ConnectedComponent"""

SIMPLEITK = """
import json, sys, time
import SimpleITK as sitk
times = [time.perf_counter()]
image = sitk.ReadImage(sys.argv[1])
times.append(time.perf_counter())
image = sitk.DiscreteGaussian(sitk.Cast(sitk.Median(image, (1, 1, 1)), sitk.sitkFloat32), 4.0)
image = sitk.ConnectedComponent(sitk.BinaryMorphologicalClosing(sitk.BinaryThreshold(image, 150, 1e30), (3, 3, 3)))
times.append(time.perf_counter())
sitk.WriteImage(image, sys.argv[2])
times.append(time.perf_counter())
print(json.dumps([end - start for start, end in zip(times, times[1:])]))
"""

NIFTI_PIXELS_AT = 352

# Float Gaussians round differently, so a voxel at the very threshold may fall on either side.
MOST_DIFFERING = 1e-5


class Timing(NamedTuple):
    """In seconds."""

    process: float
    device: float | None
    reading: float
    filters: float
    writing: float


def noise(size: int, seed: int) -> npt.NDArray[np.float32]:
    """Standard normal, and the same on any number of cores."""
    volume = np.empty((size,) * 3, np.float32)
    with ThreadPoolExecutor() as pool:
        list(
            pool.map(
                lambda z: np.random.default_rng([seed, z]).standard_normal(None, np.float32, volume[z]), range(size)
            )
        )
    return volume


def nifti_header(volume: npt.NDArray[np.generic]) -> bytes:
    header = bytearray(NIFTI_PIXELS_AT)
    struct.pack_into("i", header, 0, 348)
    struct.pack_into("8h", header, 40, 3, *volume.shape[::-1], 1, 1, 1, 1)
    struct.pack_into("2h", header, 70, {"int16": 4, "float32": 16}[volume.dtype.name], 8 * volume.itemsize)
    struct.pack_into("9f", header, 76, *[1] * 8, NIFTI_PIXELS_AT)
    struct.pack_into("4s", header, 344, b"n+1")
    return bytes(header)


def write_gzip(path: Path, content: bytes) -> None:
    """One stream at zlib's usual level. Packing it in parts only saves time here: a reader cannot find them."""
    step = 1 << 22

    def pack(start: int) -> bytes:
        packer = zlib.compressobj(wbits=-zlib.MAX_WBITS)
        end = zlib.Z_SYNC_FLUSH if start + step < len(content) else zlib.Z_FINISH
        return packer.compress(content[start : start + step]) + packer.flush(end)

    with path.open("wb") as file, ThreadPoolExecutor() as pool:
        file.write(gzip.compress(b"")[:10])
        file.writelines(pool.map(pack, range(0, len(content), step)))
        file.write(struct.pack("<2I", zlib.crc32(content), len(content) % 2**32))


def write_volume(program: str, path: Path, size: int) -> None:
    """White noise smoothed with sigma 4 and scaled to deviation 300, plus noise of deviation 20."""
    plain = path.with_suffix("")
    white = noise(size, 1)
    with plain.open("wb") as file:
        file.writelines([nifti_header(white), white.data])
    subprocess.run([program, "run", plain, plain, "DiscreteGaussian", "Variance=16"], check=True)
    smooth = np.fromfile(plain, np.float32, offset=NIFTI_PIXELS_AT).reshape(white.shape)
    plain.unlink()
    smooth *= 300 / np.sqrt(np.mean([np.vdot(plane, plane) / plane.size for plane in smooth]))
    fine = noise(size, 2)
    fine *= 20
    smooth += fine
    volume = np.rint(smooth, out=smooth).astype(np.int16)
    write_gzip(path, nifti_header(volume) + volume.tobytes())


def timed(command: list[str | Path], variables: dict[str, str]) -> tuple[float, bytes]:
    """Gives the seconds and the standard output."""
    start = time.perf_counter()
    output = subprocess.run(command, env=os.environ | variables, stdout=subprocess.PIPE, check=True).stdout
    return time.perf_counter() - start, output


def time_itkcl(program: str, source: Path, target: Path, variables: dict[str, str]) -> Timing:
    report = target.with_name("report.json")
    target.unlink(missing_ok=True)
    seconds, _ = timed([program, "run", "--report", report, source, target, *CHAIN.split()], variables)
    times = json.loads(report.read_text())
    return Timing(seconds, *(times[f"{part}_milliseconds"] / 1000 for part in ("start", "read", "compute", "write")))


def time_warm(program: str, source: Path, target: Path, repeats: int) -> Timing:
    """The median run."""
    return sorted(time_itkcl(program, source, target, {}) for _ in range(repeats))[repeats // 2]


def time_simpleitk(source: Path, target: Path) -> Timing:
    seconds, output = timed([sys.executable, "-c", SIMPLEITK, source, target], {})
    return Timing(seconds, None, *json.loads(output))


def read_labels(path: Path) -> npt.NDArray[np.uint32]:
    return np.frombuffer(gzip.decompress(path.read_bytes()), np.uint32, offset=NIFTI_PIXELS_AT)


def compare(ours: Path, theirs: Path) -> str:
    with ThreadPoolExecutor() as pool:
        labels, expected = pool.map(read_labels, (ours, theirs))
    differing = np.count_nonzero(labels != expected)
    if differing > MOST_DIFFERING * labels.size:
        sys.exit(f"WRONG: {differing} voxels differ from SimpleITK's.")
    return f"Of {labels.size:,} voxels, {differing} differ from SimpleITK's, whose file has {megabytes(theirs)}."


def megabytes(path: Path) -> str:
    return f"{path.stat().st_size / 1e6:.1f} MB"


def print_row(name: str, timing: Timing) -> None:
    print(
        "|", " | ".join([name, *("" if seconds is None else f"{seconds:.2f}" for seconds in timing)]), "|", flush=True
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default=str(Path(__file__).parents[2] / "build/bin/itkcl"))
    parser.add_argument("--size", type=int, default=512, help="the volume's edge")
    parser.add_argument("--repeats", type=int, default=3, help="of each warm run")
    parser.add_argument("--folder", help="where the files go")
    parser.add_argument("--no-simpleitk", action="store_true")
    arguments = parser.parse_args()
    program = arguments.program
    with tempfile.TemporaryDirectory(dir=arguments.folder) as name:
        folder = Path(name)
        source, own, cold, warm, again, theirs = (
            folder / f"{stem}.nii.gz" for stem in ("in", "own", "cold", "warm", "again", "theirs")
        )
        write_volume(program, source, arguments.size)
        subprocess.run([program, "run", source, own, "Cast"], check=True)

        print(f"| {arguments.size}³ int16, seconds | Process | Starting the device | Reading | Filters | Writing |")
        print("|---|---|---|---|---|---|")
        no_caches = {"ITKCL_CACHE_DIR": str(folder / "cache"), "CUDA_CACHE_DISABLE": "1", "POCL_KERNEL_CACHE": "0"}
        timings = {"cold kernel caches": time_itkcl(program, source, cold, no_caches)}
        time_itkcl(program, own, again, {})
        timings["warm"] = time_warm(program, source, warm, arguments.repeats)
        for state, timing in timings.items():
            print_row(f"`itkcl`, {state}", timing)
        print_row("`itkcl`, warm, from a file that it wrote", time_warm(program, own, again, arguments.repeats))
        if not cold.read_bytes() == warm.read_bytes() == again.read_bytes():
            sys.exit("WRONG: itkcl's outputs differ from each other.")
        verdict = "SimpleITK was not run, so nothing was compared with it."
        peers = {}
        if not arguments.no_simpleitk and importlib.util.find_spec("SimpleITK"):
            print_row("SimpleITK", timing := time_simpleitk(source, theirs))
            verdict, peers = compare(warm, theirs), {"SimpleITK": timing.process}
        for state, timing in timings.items():
            note = ", ".join(f"{part} {seconds:.2f}" for part, seconds in timing._asdict().items())
            work = f"The five steps on {arguments.size}³, {state}"
            figures.add("Whole processes", work, "s", timing.process, f"{note}. {verdict}", **peers)

        device = json.loads((folder / "report.json").read_text())["device"]
        print(f"\n{device} and {os.cpu_count()} cores. `itkcl` reads while the device starts.", end=" ")
        print(f"The input has {megabytes(source)}, and the output {megabytes(warm)}. {verdict}")


if __name__ == "__main__":
    main()
