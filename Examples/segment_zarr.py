"""Labels the bright objects in a Zarr volume of any size, and writes the labels as another.

python segment_zarr.py scan.zarr labels.zarr --threshold 150 --spacing 0.7 0.7 2.5
"""

import argparse

import dask.array as da

import itkcl.dask


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("input")
    parser.add_argument("output")
    parser.add_argument("--threshold", type=float, required=True)
    parser.add_argument("--spacing", type=float, nargs="+", help="in the order x, y, z")
    arguments = parser.parse_args()

    # This runs on threads. Make a distributed.Client first, and the same lines run on its cluster.
    steps: list[tuple[str, dict[str, object]]] = [
        ("median", {"radius": 1}),
        ("discrete_gaussian", {"variance": 4, "dtype": "float32"}),
        ("binary_threshold", {"lower_threshold": arguments.threshold}),
        ("binary_morphological_closing", {"radius": 3}),
    ]
    mask = itkcl.dask.map_steps(da.from_zarr(arguments.input), steps, spacing=arguments.spacing)
    da.to_zarr(itkcl.dask.label(mask), arguments.output)


if __name__ == "__main__":
    main()
