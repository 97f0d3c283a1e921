"""The class Image, and how other things become one."""

from __future__ import annotations

import contextlib
import dis
import importlib
import os
import sys
from collections.abc import Callable, Sequence
from types import FrameType
from typing import Any, NoReturn, Protocol, TypeAlias

import numpy as np
import numpy.typing as npt

from . import _arrays, _core, _foreign, _formulas, _reductions, _session
from ._catalogue import FILTERS, snake_case
from ._layout import Array, Layout, Placed, Provenance, Region, declared, output_type
from ._slicing import Selection


class _ForeignImage(Protocol):
    def GetSpacing(self) -> Any: ...


class _NibabelImage(Protocol):
    def get_fdata(self) -> Any: ...


class _Tensor(Protocol):
    def __dlpack_device__(self) -> Any: ...


# An Image is like an array too.
ImageLike: TypeAlias = npt.ArrayLike | _ForeignImage | _NibabelImage | _Tensor


def _binary(sign: str, is_reflected: bool = False) -> Callable[[Image, ImageLike], Image]:
    def method(self: Image, other: ImageLike) -> Image:
        return _combine(sign, self, other, is_reflected)

    return method


def _unary(sign: str) -> Callable[[Image], Image]:
    def method(self: Image) -> Image:
        if sign == "abs" and self.dtype.kind == "c":
            return apply("complex_to_modulus", [self], {})
        return _evaluate(_formulas.unary(sign, self.dtype), [self])

    return method


def _reduction(name: str) -> Callable[..., Any]:
    def method(self: Image, axis: Any = None, **options: Any) -> Any:
        return _reductions.reduce(self, name, axis, options)

    method.__name__, method.__doc__ = name, f"As numpy.{name}. That of the whole image is found on the device."
    return method


def _of_array(name: str) -> Callable[..., Array]:
    def method(self: Image, *arguments: Any, **options: Any) -> Array:
        return getattr(np.asarray(self), name)(*arguments, **options)  # type: ignore[no-any-return]

    method.__name__, method.__doc__ = name, f"numpy.ndarray.{name} of a copy of the pixels, which gives an array."
    return method


class Image(Placed):
    """An immutable image in physical space, whose pixels are on the device or yet to be computed.

    numpy.asarray(image), to_itk() and to_sitk() give a copy. The operators + - * / // % ** & | ^ ~, abs() and the
    comparisons give NumPy's types and values, except that powers of integers saturate. Complex pixels take + - * / and
    abs(). Slices, astype() and NumPy's ufuncs give images too, and leave the pixels on the device.

    Parameters
    ----------
    data
        An array, a tensor with DLPack, or an image of itk, SimpleITK or nibabel. Later changes to it have no effect.
    spacing, origin, direction
        In the order x, y, z. They take the place of the data's own.
    is_vector
        Whether an array's last axis holds the components of a pixel, such as red, green and blue.
    axes
        A letter for each of the array's axes, such as "tzcyx". Channels (c) become components, and time (t) the fourth
        axis, so the image's own order is always t, z, y, x, c.
    unit
        "um" or "mm": that of the spacing and the origin.
    """

    __module__ = "itkcl"
    __slots__ = (
        "__weakref__",
        "_has_labels",
        "_host",
        "_is_mask",
        "_layout",
        "_pixels",
        "_provenance",
        "_results",
        "_session",
    )

    _session: _core.Session
    _pixels: _core.Pixels
    _host: Array | None
    """The pixels of an image that has come from a file or a pickle, until it is first used."""
    _layout: Layout
    _provenance: Provenance
    _results: dict[str, Any]
    _is_mask: bool
    _has_labels: bool

    def __init__(
        self,
        data: ImageLike,
        *,
        spacing: npt.ArrayLike | None = None,
        origin: npt.ArrayLike | None = None,
        direction: npt.ArrayLike | None = None,
        is_vector: bool = False,
        axes: str | None = None,
        unit: str | None = None,
    ) -> None:
        array, layout = declared(*contents(data), is_vector, axes, unit)
        self._take(array, layout.placed(spacing, origin, direction))
        self._has_labels = isinstance(data, Image) and data._has_labels
        self._provenance = data._provenance if isinstance(data, Image) else Provenance()

    def _take(self, array: Array, layout: Layout) -> Image:
        session = _session.current()
        self._hold(session, session.take(layout, layout.to_bytes(array)))
        self._is_mask = array.dtype == np.bool_
        return self

    def _hold(self, session: _core.Session, pixels: _core.Pixels) -> Image:
        self._session, self._pixels, self._layout = session, pixels, Layout(*pixels.layout)
        self._results, self._is_mask, self._has_labels, self._host = {}, False, False, None
        self._provenance = Provenance()
        return self

    def _fetch(self, region: Region | None = None) -> Array:
        region = region or self._layout.region
        if (host := self._host) is not None:
            return host[tuple(slice(start, start + size) for start, size in zip(*region, strict=True))[::-1]].copy()
        return self._layout.from_bytes(self._session.fetch(self._pixels, region), region[1])

    @property
    def dtype(self) -> np.dtype[Any]:
        """Filters, to_itk() and to_sitk() take bool for uint8 with the values 0 and 1."""
        return np.dtype(bool) if self._is_mask else self._layout.dtype

    @property
    def start_index(self) -> tuple[int, ...]:
        """The index of the first pixel, which is 0 on every axis."""
        return tuple(self._layout.region[0])

    @property
    def results(self) -> dict[str, Any]:
        """The numbers that the filter which made it reports, such as "object_count"."""
        return self._results

    def compute(self) -> Image:
        """Does the work that has been put off, waits for it, and leaves the pixels on the device. Returns the image.

        Nothing needs this but a stopwatch. An image too large for the device is still computed only when it is read.
        """
        if self._host is None:
            self._session.compute(self._pixels)
        return self

    def astype(self, dtype: npt.DTypeLike, *, order: str = "K", copy: bool = True) -> Image:
        """Converts the pixels as NumPy does, except that reals beyond an integer type saturate.

        An image is immutable and has one order, so the other arguments have no effect.
        """
        wanted = np.dtype(dtype).newbyteorder("=")
        output_type(wanted)
        if wanted == self.dtype:
            return self
        if "c" not in (wanted.kind, self.dtype.kind):
            output = _evaluate(_formulas.cast(self.dtype, wanted), [self])
            output._has_labels = self._has_labels and not output._is_mask
            return output
        if wanted.kind != "c":
            raise TypeError("That would drop the imaginary parts. Use abs() or itkcl.complex_to_real.")
        return apply("cast", [self], {"dtype": wanted}) if self.dtype.kind == "c" else _as_complex(self, wanted)

    min, max, sum, mean = _reduction("min"), _reduction("max"), _reduction("sum"), _reduction("mean")
    std, var, any, all = _reduction("std"), _reduction("var"), _reduction("any"), _reduction("all")
    copy, ravel, flatten, reshape = _of_array("copy"), _of_array("ravel"), _of_array("flatten"), _of_array("reshape")

    @property
    def flat(self) -> np.flatiter[Any]:
        """Over a copy of the pixels that cannot be written to."""
        array = np.asarray(self)
        array.flags.writeable = False
        return array.flat

    def write(self, path: str | os.PathLike[str]) -> None:
        """Writes a file in the format that the extension names. It takes its name only when it is complete."""
        layout = self._layout
        if _is_zarr(path):
            return importlib.import_module("itkcl.dask").Image(self).write(path)  # type: ignore[no-any-return]
        _core.write(path, layout, self._provenance, lambda region: layout.to_bytes(self._fetch(region)))

    def to_itk(self) -> Any:
        """A new itk.Image."""
        return _foreign.to_itk(self._fetch(), self._layout)

    def to_sitk(self) -> Any:
        """A new SimpleITK.Image."""
        return _foreign.to_sitk(self._fetch(), self._layout)

    def __array__(self, dtype: npt.DTypeLike | None = None, copy: bool | None = None) -> Array:
        if copy is False:
            raise ValueError("An itkcl.Image cannot become an array without a copy.")
        return np.asarray(self._fetch().view(self.dtype), dtype)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        if options.get("out", [None])[0] is inputs[0] and _is_operator(sys._getframe().f_back):
            # `array += image` makes a new image.
            del options["out"]
        if any(isinstance(output, Image) for output in (*options.get("out", ()), method == "at" and inputs[0])):
            raise TypeError("An itkcl.Image cannot be changed.")
        output = _ufunc(ufunc, inputs) if method == "__call__" and not options else NotImplemented
        if output is not NotImplemented:
            return output
        arrays = [np.asarray(value) if isinstance(value, Image) else value for value in (*inputs, *options.values())]
        return getattr(ufunc, method)(*arrays[: len(inputs)], **dict(zip(options, arrays[len(inputs) :], strict=True)))

    def __dlpack__(self, *, copy: bool | None = None, **options: Any) -> Any:
        """A copy in host memory, which is pinned if a copy of its size has been made before."""
        if copy is False:
            raise BufferError("An itkcl.Image cannot be exported without a copy.")
        return np.asarray(self).__dlpack__(**options)

    def __dlpack_device__(self) -> tuple[int, int]:
        return np.empty(0).__dlpack_device__()

    def __len__(self) -> int:
        return self.shape[0]

    def __getitem__(self, key: Any) -> Any:
        """As in NumPy, z first. Numbers and slices that leave two axes give an image, and all else an array."""
        layout, axes = self._layout, self._layout.dimension
        if (selection := Selection.of(key, self.shape)) is None:
            return np.asarray(self)[key]
        if sum(selection.kept[:axes]) < 2 or not all(selection.ranges):
            return selection.take(lambda region: self._fetch(region).view(self.dtype), axes)
        part = selection.layout(layout)
        components = selection.ranges[axes:]
        if components and selection.kept[-1] and len(components[0]) == 1:
            # An image has no axis for a single component.
            return selection.take(lambda region: self._fetch(region).view(self.dtype), axes)
        if (host := self._host) is not None:
            if components and len(components[0]) != layout.components:
                part = part._replace(components=len(components[0]), kind=0)
            output = on_host(host[key].copy(), part)
        else:
            pixels = self._session.slice(self._pixels, part, selection.maps(axes))
            if components and components[0] != range(layout.components):
                pixels = self._session.pick_components(pixels, components[0])
            output = Image.__new__(Image)._hold(self._session, pixels)
        output._is_mask, output._has_labels = self._is_mask, self._has_labels
        if output._layout.components == layout.components:
            output._provenance = self._provenance
        return output

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self._fetch(), self._layout, self._results, self._is_mask, self._has_labels, self._provenance)

    def __repr__(self) -> str:
        return f"<itkcl.Image shape={self.shape} dtype={self.dtype} spacing={self.spacing} origin={self.origin}>"

    def _repr_png_(self) -> bytes | None:
        return self._preview() if all(self.shape) and self._layout.dimension > 1 else None

    def _preview(self) -> bytes:
        layout = self._layout
        index = [0, 0, *(length // 2 for length in layout.size[2:])]
        middle = (index, [*layout.size[:2], *[1] * (layout.dimension - 2)])
        has_labels = self._has_labels or (not layout.is_vector and _looks_labelled(self._fetch(middle)))
        return _core.preview(layout, has_labels, lambda region: layout.to_bytes(self._fetch(region)))

    def __bool__(self) -> NoReturn:
        raise ValueError("An image is neither true nor false. Use numpy.any(image) or numpy.all(image).")

    __add__, __radd__ = _binary("+"), _binary("+", True)
    __sub__, __rsub__ = _binary("-"), _binary("-", True)
    __mul__, __rmul__ = _binary("*"), _binary("*", True)
    __truediv__, __rtruediv__ = _binary("/"), _binary("/", True)
    __floordiv__, __rfloordiv__ = _binary("//"), _binary("//", True)
    __mod__, __rmod__ = _binary("%"), _binary("%", True)
    __pow__, __rpow__ = _binary("**"), _binary("**", True)
    __and__, __rand__ = _binary("&"), _binary("&", True)
    __or__, __ror__ = _binary("|"), _binary("|", True)
    __xor__, __rxor__ = _binary("^"), _binary("^", True)
    __lt__, __le__, __gt__, __ge__ = _binary("<"), _binary("<="), _binary(">"), _binary(">=")
    __eq__, __ne__ = _binary("=="), _binary("!=")  # type: ignore[assignment]
    __neg__, __invert__, __abs__ = _unary("-"), _unary("~"), _unary("abs")


def _looks_labelled(pixels: Array) -> bool:
    """Whether a slice has flat patches of several whole numbers above 0, which are not the steps of a ramp."""
    values = pixels.reshape(pixels.shape[-2:]).real.astype(float)
    count = len(np.unique(values[values != 0]))
    if count < 2 or not (np.isfinite(values) & (values >= 0) & (values == np.round(values))).all():
        return False
    steps = np.abs(
        np.concatenate([np.diff(np.where(values > 0, values, np.nan), axis=axis).ravel() for axis in (0, 1)])
    )
    flat, gentle, steep = (steps == 0).sum(), (steps == 1).sum(), (steps > 1).sum()
    return bool(flat > 3 * (gentle + steep) and (count < 16 or gentle <= steep))


def _is_zarr(path: str | os.PathLike[str]) -> bool:
    return os.path.normpath(path).lower().endswith(".zarr")


def take(array: Array, layout: Layout) -> Image:
    return Image.__new__(Image)._take(array, layout)


def _restore(
    array: Array,
    layout: Layout,
    results: dict[str, Any],
    is_mask: bool,
    has_labels: bool,
    provenance: Provenance | None = None,
) -> Image:
    """It needs no device. A forked worker has none, and a pool waits for ever for one that cannot unpickle its task."""
    image = Image.__new__(Image)
    image._host, image._layout, image._results = array, layout, results
    image._is_mask, image._has_labels = is_mask, has_labels
    image._provenance = provenance or Provenance()
    return image


def on_host(array: Array, layout: Layout, is_mask: bool = False) -> Image:
    return _restore(array, layout, {}, is_mask, False)


def read(path: str | os.PathLike[str], series: int | str | None = None) -> Image:
    """Reads an image file, a folder of DICOM or numbered slices, or OME-Zarr. It needs no device.

    Parameters
    ----------
    series
        Where there are several: one's number, description or UID.
    """
    os.stat(path)
    if _is_zarr(path) and series is None:
        return importlib.import_module("itkcl.dask").read(path).compute()  # type: ignore[no-any-return]
    pixels, fields, provenance = _core.read(path, [] if series is None else [str(series)])
    layout = Layout(*fields)
    return _restore(layout.from_bytes(pixels), layout, {}, False, False, Provenance(*provenance))


def contents(data: Any) -> tuple[Array, Layout | None]:
    """The pixels on the host, and the layout if the data has a geometry."""
    if isinstance(data, Placed):
        return np.asarray(data), data._layout
    if _foreign.is_image(data):
        return _foreign.view(data)
    array = _arrays.as_array(data)
    if array.ndim == 0:
        advice = " Read the file with itkcl.read." if isinstance(data, str | os.PathLike) else ""
        raise TypeError(f"An image is needed, not {type(data).__name__}.{advice}")
    return array, None


def from_grid(layout: Layout) -> Image:
    """An input whose pixels are not read, and so need be neither uploaded nor copied."""
    return Image.__new__(Image)._hold(_session.current(), _core.Pixels.of_grid(layout))


def layout_of(data: Any, spacing: npt.ArrayLike | None) -> Layout:
    if isinstance(data, Placed):
        return data._layout
    array, layout = contents(data)
    return layout or Layout.of(array.shape, array.dtype).placed(spacing)


def as_images(values: Sequence[Any], spacing: npt.ArrayLike | None, share_grid: bool) -> list[Image]:
    """A call's inputs, on the current devices. With `share_grid`, arrays take the geometry of the images among them."""
    images: dict[int, Image] = {}
    arrays: dict[int, Array] = {}
    for key, value in {id(value): value for value in values}.items():
        if isinstance(value, Image) and (host := value._host) is not None:
            value._session = _session.current()
            value._pixels, value._host = value._session.take(value._layout, value._layout.to_bytes(host)), None
        if isinstance(value, Image) and value._session is _session.current():
            images[key] = value
            continue
        array, layout = contents(value)
        if layout is None:
            arrays[key] = array
        else:
            images[key] = take(array, layout)
            images[key]._provenance = value._provenance if isinstance(value, Image) else Provenance()
    grid = next(iter(images.values()))._layout if images and share_grid else None
    if spacing is not None and (grid is not None or not arrays):
        raise ValueError(
            "spacing is for arrays, but an image has its own. Change that with itkcl.Image(image, spacing=)."
        )
    for key, array in arrays.items():
        if grid is not None:
            layout = grid.beside(array.shape, array.dtype)
        else:
            layout = Layout.of(array.shape, array.dtype).placed(spacing)
            grid = layout if share_grid else None
        images[key] = take(array, layout)
    return [images[id(value)] for value in values]


def session_of(inputs: Sequence[Image]) -> _core.Session:
    if any(image._session is not inputs[0]._session for image in inputs):
        raise RuntimeError("Another thread has changed the device during this call.")
    return inputs[0]._session


def named_results(results: Sequence[tuple[str, Sequence[Any]]]) -> dict[str, Any]:
    # The library does not tell a number from a list of one.
    lists = ("Labels", "PerLabel", "Thresholds")
    return {snake_case(name): found if len(found) != 1 or name.endswith(lists) else found[0] for name, found in results}


def run(step: _core.Step, inputs: Sequence[Image]) -> Image:
    session = session_of(inputs)
    pixels, results = session.apply(step, [image._pixels for image in inputs])
    output = Image.__new__(Image)._hold(session, pixels)
    output._results = named_results(results)
    output._provenance = inputs[0]._provenance
    filter = step.filter
    output._has_labels = filter.gives_labels or (inputs[0]._has_labels and filter.picks_values)
    return output


def _evaluate(formula: _formulas.Formula, inputs: Sequence[Image]) -> Image:
    second = inputs[1] if len(inputs) > 1 else None
    step, _ = FILTERS["expression"].step({"formula": formula.text, "input2": second, "dtype": formula.type})
    if formula.constant is not None:
        step.set_constant(formula.constant.dtype.name, np.frombuffer(formula.constant.tobytes(), np.uint8))
    output = run(step, as_images(inputs, None, True))
    output._is_mask = formula.type == np.bool_
    return output


def _has_geometry(value: object) -> bool:
    return isinstance(value, Placed) or _foreign.is_image(value)


def _operands(image: Image, other: Any) -> tuple[list[Image], Any] | None:
    """The images, and the second one's type or else the number."""
    if (_arrays.is_tensor(other) or hasattr(other, "__array__")) and not _has_geometry(other):
        other = _arrays.as_array(other)
        if other.ndim == 0:
            other = other[()]
        elif other.shape != image.shape[: image._layout.dimension]:
            with contextlib.suppress(ValueError):
                other = np.broadcast_to(other, image.shape)
    if isinstance(other, np.ndarray) or _has_geometry(other):
        inputs = as_images([image, other], None, True)
        return inputs, inputs[1].dtype
    return ([image], other) if isinstance(other, int | float | complex | np.number | np.bool_) else None


def _is_operator(frame: FrameType | None) -> bool:
    """NumPy makes the same call for `a += b` as for `add(a, b, out=a)`, so only the caller's code tells them apart."""
    return frame is not None and frame.f_code.co_code[frame.f_lasti] == dis.opmap["BINARY_OP"]


def _outgrows(other: Any, image: Image) -> bool:
    """Whether broadcasting with an array gives a shape that the image's grid does not have."""
    shape = () if _has_geometry(other) else tuple(getattr(other, "shape", ()))
    try:
        return shape[: image.ndim] != image.shape and np.broadcast_shapes(shape, image.shape) != image.shape
    except ValueError:
        return False


def _ufunc(ufunc: np.ufunc, values: Sequence[Any]) -> Any:
    """NotImplemented for what is left to NumPy."""
    is_reflected = not isinstance(values[0], Image)
    image, *others = values[::-1] if is_reflected else values
    if not isinstance(image, Image) or any(_outgrows(other, image) for other in others):
        return NotImplemented
    if methods := _formulas.METHODS.get(ufunc.__name__):
        is_real = all(np.result_type(getattr(value, "dtype", float)).kind != "c" for value in values)
        takes_complex = ufunc.__name__ in ("add", "subtract", "multiply", "divide", "negative", "absolute")
        return getattr(image, f"__{methods[is_reflected]}__")(*others) if is_real or takes_complex else NotImplemented
    if ufunc.__name__ not in _formulas.FUNCTIONS or image.dtype.kind == "c":
        return NotImplemented
    operands = _operands(image, others[0]) if others else ([image], None)
    formula = operands and _formulas.function(ufunc, image.dtype, operands[1], is_reflected)
    return _evaluate(formula, operands[0]) if operands and formula else NotImplemented


def _combine(sign: str, image: Image, other: Any, is_reflected: bool) -> Image:
    if (operands := _operands(image, other)) is None:
        return NotImplemented  # type: ignore[no-any-return]
    inputs, other = operands
    if "c" in (image.dtype.kind, np.result_type(other).kind if not isinstance(other, int) else "i"):
        return _combine_complex(sign, inputs, other, is_reflected)
    if sign != "**" or (dtype := _formulas.common_type(sign, image.dtype, other)).kind == "f":
        return _evaluate(_formulas.binary(sign, image.dtype, other, is_reflected), inputs)
    if len(inputs) > 1:
        arguments: dict[str, Any] = {"input2": other}
    else:
        arguments = {"constant1" if is_reflected else "constant2": _formulas.as_constant(other, dtype)}
    return apply("pow", inputs[::-1] if is_reflected else inputs, {**arguments, "dtype": dtype})


def _as_complex(image: Image, dtype: np.dtype[Any]) -> Image:
    zero = _evaluate(_formulas.Formula("0", image.dtype), [image])
    return apply("compose", [image, zero], {"input2": zero, "as_complex": True, "dtype": dtype})


def _combine_complex(sign: str, inputs: list[Image], other: Any, is_reflected: bool) -> Image:
    """`other` is the second image's type, or the number."""
    names = {"+": "add", "-": "subtract", "*": "multiply", "/": "divide"}
    if sign not in names:
        raise TypeError(f"The operator {sign} does not take complex pixels.")
    dtype = np.result_type(inputs[0].dtype, other) if _session.has_double() else np.dtype("complex64")
    if len(inputs) > 1:
        return apply(names[sign], inputs[::-1] if is_reflected else inputs, {"input2": other, "dtype": dtype})
    if inputs[0].dtype.kind != "c":
        inputs = [_as_complex(inputs[0], dtype)]
    constant = {"constant1" if is_reflected else "constant2": [complex(other).real, complex(other).imag]}
    return apply(names[sign], inputs, {**constant, "dtype": dtype})


def apply(name: str, inputs: Sequence[Image], arguments: dict[str, Any]) -> Image:
    return run(FILTERS[name].step(arguments)[0], as_images(inputs, None, True))
