#!/usr/bin/env python3
"""Estimates how long each benchmark row spends on doubles on a consumer GPU, from the operations that Oclgrind counts.

It needs the target EveryKernel, and Debian's oclgrind, liboclgrind-dev and llvm-dev. docs/devices.md has the method.
"""

import argparse
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]

# The card on paper, in a second. Its 0.7 TFLOP/s count a fused multiply-add as two.
DOUBLES, FLOATS, BYTES = 0.35e12, 64 * 0.35e12, 700e9

# These work on a table or once for a row, which is nothing in a large image.
SMALL_KERNELS = {"tabulate", "mergePartials", "IndexLines", "InsideSpans"}

ALL = "uint8 int16 float"
MASK = "BinaryThreshold LowerThreshold=60"
CUBE, SMALL = "32x32x16", "16x16x4"
ROWS = [
    ("Binary dilation, ball 3", "uint8", SMALL, f"{MASK} BinaryDilate Radius=3"),
    ("Canny, variance 2", "float", CUBE, "CannyEdgeDetection Variance=2 LowerThreshold=20 UpperThreshold=40"),
    ("Connected components", "uint8", SMALL, f"{MASK} ConnectedComponent"),
    ("Convolution", "float", SMALL, "Convolution KernelImage=@kernel"),
    ("Demons", "float", "16x16x16", "Demons MovingImage=@other NumberOfIterations=2 Type=float"),
    ("Gaussian, variance 4", ALL, "32x16x32", "DiscreteGaussian Variance=4"),
    ("Gradient diffusion", "float", SMALL, "GradientAnisotropicDiffusion NumberOfIterations=1 TimeStep=0.05"),
    ("Gradient magnitude", ALL, SMALL, "GradientMagnitude Type=float"),
    ("Grey dilation, ball 3", ALL, SMALL, "GrayscaleDilate Radius=3"),
    ("H-minima", "int16", SMALL, "HMinima Height=100"),
    ("Hole filling", "uint8", SMALL, f"{MASK} BinaryFillhole"),
    ("Label statistics", ALL, SMALL, "LabelStatistics LabelInput=@labels"),
    ("Laplacian of Gaussian, sigma 2", "float", "16x16x16", "LaplacianRecursiveGaussian Sigma=2"),
    ("Maximum projection", ALL, SMALL, "MaximumProjection"),
    ("Mean, radius 2", ALL, SMALL, "Mean Radius=2"),
    ("Median, radius 1", ALL, SMALL, "Median"),
    ("Otsu's threshold", ALL, SMALL, "OtsuThreshold"),
    ("Recursive Gaussian, sigma 8", "float", "32x8x32", "SmoothingRecursiveGaussian Sigma=8"),
    ("Resample, cubic", "float", SMALL, "Resample OutputSpacing=0.9371 Interpolator=bspline"),
    ("Resample, linear", ALL, CUBE, "Resample OutputSpacing=0.9371 OutputOrigin=0.3137 Size=32,32,16"),
    ("Sigmoid", "float", SMALL, "Sigmoid Alpha=100 OutputMinimum=0 OutputMaximum=1"),
    ("Signed distance map", "uint8", SMALL, f"{MASK} SignedMaurerDistanceMap"),
    ("Statistics", ALL, CUBE, "Statistics"),
    ("Threshold", ALL, SMALL, MASK),
    (
        "Threshold level set",
        "float",
        SMALL,
        "ThresholdSegmentationLevelSet FeatureImage=@other IsoSurfaceValue=500 UpperThreshold=700 NumberOfIterations=4",
    ),
    ("Transpose", ALL, SMALL, "PermuteAxes Order=2,1,0"),
    ("Watershed of deep minima", "int32", SMALL, "MorphologicalWatershed Level=100 MarkWatershedLine=false"),
    ("Windowing to uint8", "int16", "64x64x32", "IntensityWindowing WindowMinimum=100 WindowMaximum=500 Type=uint8"),
    ("Bilateral, sigma 1.5", "float", "8x8x4", "Bilateral DomainSigma=1.5"),
    ("Bilateral, sigma 1.5", "int16", "8x8x4", "Bilateral DomainSigma=1.5"),
    ("Curvature flow", "float", "32x16x4", "CurvatureFlow NumberOfIterations=1 Type=float"),
    ("Registration by Mattes, affine", "", "16x16x8", "Register mattes affine 0"),
    ("Vesselness", "float", "16x16x16", "MultiScaleHessianBasedMeasure NumberOfSigmaSteps=1"),
    ("Z-score", "float", CUBE, "Normalize Type=float"),
]


def build_counter(folder: Path) -> Path:
    headers = subprocess.check_output(["llvm-config", "--includedir"], text=True).strip()
    options = ["-std=c++17", "-O2", "-shared", "-fPIC", "-fno-rtti", "-DLLVM_DISABLE_ABI_BREAKING_CHECKS_ENFORCING"]
    source = Path(__file__).with_name("CountWork.cxx")
    subprocess.run(["c++", *options, "-isystem", headers, source, "-o", folder / "counter.so"], check=True)
    return folder / "counter.so"


def count(counter: Path, program: Path, kind: str, size: str, steps: str) -> list[float]:
    """The operations on doubles and on floats, and the bytes, for a voxel."""
    command: list[str | Path] = ["oclgrind", "--plugins", counter, program, kind, f"{size} 64M {steps}"]
    said = subprocess.check_output(command, text=True, stderr=subprocess.STDOUT)
    launches = [line.split()[1:] for line in said.splitlines() if line.startswith("work ")]
    x, y, z = map(int, size.split("x"))
    return [sum(int(work[i]) for work in launches if work[0] not in SMALL_KERNELS) / (x * y * z) for i in (1, 2, 3)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", default=[""], help="the rows whose name and type contain one of these")
    parser.add_argument("--fast", action="store_true", help="count the kernels of a GPU with fast doubles instead")
    parser.add_argument("--program", type=Path, default=ROOT / "build/bin/EveryKernel")
    arguments = parser.parse_args()
    print("| For a voxel | Doubles | Floats | Bytes | Time on doubles over the rest |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        counter = build_counter(Path(folder))
        for name, types, size, steps in ROWS:
            for pixel in types.split() or [""]:
                label = f"{name}, {pixel}" if pixel else name
                if any(text.lower() in label.lower() for text in arguments.only):
                    kind = "gpu" if arguments.fast else "consumer"
                    doubles, floats, traffic = count(counter, arguments.program, kind, size, f"{pixel} {steps}")
                    ratio = doubles / DOUBLES / max(floats / FLOATS, traffic / BYTES)
                    print(f"| {label} | {doubles:.1f} | {floats:.0f} | {traffic:.0f} | {ratio:.2f} |", flush=True)


if __name__ == "__main__":
    main()
