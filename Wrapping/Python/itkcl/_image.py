"""The class Image, and how other things become one."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from typing import Any, NoReturn, Protocol, TypeAlias

import numpy as np
import numpy.typing as npt

from . import _core, _foreign, _formulas, _session
from ._catalogue import FILTERS, snake_case
from ._layout import Array, Layout, Provenance, Region, arranged


class _ForeignImage(Protocol):
    def GetSpacing(self) -> Any: ...


# An Image is like an array too.
ImageLike: TypeAlias = npt.ArrayLike | _ForeignImage


def _binary(sign: str, is_reflected: bool = False) -> Callable[[Image, ImageLike], Image]:
    def method(self: Image, other: ImageLike) -> Image:
        return _combine(sign, self, other, is_reflected)

    return method


def _unary(sign: str) -> Callable[[Image], Image]:
    def method(self: Image) -> Image:
        if sign == "abs" and self.dtype.kind == "c":
            return _apply("complex_to_modulus", [self], {})
        return _evaluate(_formulas.unary(sign, self.dtype), [self])

    return method


class Image:
    """An immutable image in physical space, whose pixels are on the device or yet to be computed.

    numpy.asarray(image), to_itk() and to_sitk() give a copy. The operators + - * / // % ** & | ^ ~, abs() and the
    comparisons give NumPy's types and values, except that powers of integers saturate. Complex pixels take + - * / and
    abs().

    Parameters
    ----------
    data
        A NumPy array, an itk.Image or a SimpleITK.Image. Later changes to it have no effect.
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

    # So that `array + image` comes here.
    __array_priority__ = 100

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
        array, layout = contents(data)
        if is_vector and layout is not None and not layout.is_vector:
            raise ValueError("is_vector is for arrays, but this is an image of scalars. Give numpy.asarray of it.")
        if axes is not None:
            array = arranged(array, axes)
            named = Layout.of(array.shape, array.dtype, bool({"c", "s"} & set(axes.lower())))
            if layout is not None and (tuple(layout.size), layout.components) != (named.size, named.components):
                raise ValueError(
                    f"axes={axes!r} would rearrange an image that has a geometry. Give numpy.asarray of it."
                )
            layout = (layout or named)._replace(has_time="t" in axes.lower())
        if unit not in (None, "um", "mm"):
            raise ValueError(f'unit={unit!r} is not valid. It must be "um" or "mm".')
        layout = (layout or Layout.of(array.shape, array.dtype, is_vector)).placed(spacing, origin, direction)
        self._take(array, layout._replace(unit=unit or layout.unit))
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
    def shape(self) -> tuple[int, ...]:
        """Of its array: z, y, x, and then the components if there are several."""
        return self._layout.shape()

    @property
    def dtype(self) -> np.dtype[Any]:
        """Filters, to_itk() and to_sitk() take bool for uint8 with the values 0 and 1."""
        return np.dtype(bool) if self._is_mask else self._layout.dtype

    @property
    def spacing(self) -> tuple[float, ...]:
        """In the order x, y, z."""
        return tuple(self._layout.spacing)

    @property
    def origin(self) -> tuple[float, ...]:
        """The physical place of the first pixel, in the order x, y, z."""
        return tuple(self._layout.origin)

    @property
    def direction(self) -> npt.NDArray[np.float64]:
        """A matrix with a column for each axis, x first."""
        return np.array(self._layout.direction).reshape(self._layout.dimension, -1)

    @property
    def unit(self) -> str | None:
        """Of the spacing and the origin: "um", "mm", or None if nothing has said. Time is in seconds."""
        return self._layout.unit or None

    @property
    def axes(self) -> str:
        """A letter for each axis of its array, such as "tzyxc". A fourth axis that is not declared as time is w."""
        layout = self._layout
        return ("tzyx" if layout.has_time else "wzyx")[-layout.dimension :] + ("c" if layout.is_vector else "")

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

    def write(self, path: str | os.PathLike[str]) -> None:
        """Writes a file in the format that the extension names. It takes its name only when it is complete."""
        layout = self._layout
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

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self._fetch(), self._layout, self._results, self._is_mask, self._has_labels, self._provenance)

    def __repr__(self) -> str:
        return f"<itkcl.Image shape={self.shape} dtype={self.dtype} spacing={self.spacing} origin={self.origin}>"

    def _repr_png_(self) -> bytes | None:
        return self._preview() if all(self.shape) and self._layout.dimension > 1 else None

    def _preview(self) -> bytes:
        return _core.preview(self._layout, self._has_labels, lambda region: self._layout.to_bytes(self._fetch(region)))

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


def read(path: str | os.PathLike[str], series: int | str | None = None) -> Image:
    """Reads an image file, or a folder of DICOM or numbered slices. It needs no device.

    Parameters
    ----------
    series
        Where there are several: one's number, description or UID.
    """
    os.stat(path)
    pixels, fields, provenance = _core.read(path, [] if series is None else [str(series)])
    layout = Layout(*fields)
    return _restore(layout.from_bytes(pixels), layout, {}, False, False, Provenance(*provenance))


def contents(data: Any) -> tuple[Array, Layout | None]:
    """The pixels on the host, and the layout if the data has a geometry."""
    if isinstance(data, Image):
        return np.asarray(data), data._layout
    if _foreign.is_image(data):
        return _foreign.view(data)
    array = np.asarray(data)
    if array.ndim == 0:
        advice = " Read the file with itkcl.read." if isinstance(data, str | os.PathLike) else ""
        raise TypeError(f"An image is needed, not {type(data).__name__}.{advice}")
    return array, None


def from_grid(layout: Layout) -> Image:
    """An input whose pixels are not read, and so need be neither uploaded nor copied."""
    return Image.__new__(Image)._hold(_session.current(), _core.Pixels.of_grid(layout))


def layout_of(data: Any, spacing: npt.ArrayLike | None) -> Layout:
    if isinstance(data, Image):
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


def run(step: _core.Step, inputs: Sequence[Image]) -> Image:
    session = session_of(inputs)
    pixels, results = session.apply(step, [image._pixels for image in inputs])
    output = Image.__new__(Image)._hold(session, pixels)
    for name, numbers in results:
        # The library does not tell a number from a list of one.
        is_list = len(numbers) != 1 or name.endswith(("Labels", "PerLabel", "Thresholds"))
        output._results[snake_case(name)] = numbers if is_list else numbers[0]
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


def _combine(sign: str, image: Image, other: Any, is_reflected: bool) -> Image:
    if isinstance(other, np.ndarray) and other.ndim == 0:
        other = other[()]
    if isinstance(other, Image | np.ndarray) or _foreign.is_image(other):
        inputs = as_images([image, other], None, True)
        other = inputs[1].dtype
    elif isinstance(other, int | float | complex | np.number | np.bool_):
        inputs = [image]
    else:
        return NotImplemented  # type: ignore[no-any-return]
    if "c" in (image.dtype.kind, np.result_type(other).kind if not isinstance(other, int) else "i"):
        return _combine_complex(sign, inputs, other, is_reflected)
    if sign != "**" or (dtype := _formulas.common_type(sign, image.dtype, other)).kind == "f":
        return _evaluate(_formulas.binary(sign, image.dtype, other, is_reflected), inputs)
    if len(inputs) > 1:
        arguments: dict[str, Any] = {"input2": other}
    else:
        arguments = {"constant1" if is_reflected else "constant2": _formulas.as_constant(other, dtype)}
    return _apply("pow", inputs[::-1] if is_reflected else inputs, {**arguments, "dtype": dtype})


def _combine_complex(sign: str, inputs: list[Image], other: Any, is_reflected: bool) -> Image:
    """`other` is the second image's type, or the number."""
    names = {"+": "add", "-": "subtract", "*": "multiply", "/": "divide"}
    if sign not in names:
        raise TypeError(f"The operator {sign} does not take complex pixels.")
    dtype = np.result_type(inputs[0].dtype, other)
    if len(inputs) > 1:
        return _apply(names[sign], inputs[::-1] if is_reflected else inputs, {"input2": other, "dtype": dtype})
    if inputs[0].dtype.kind != "c":
        zero = _evaluate(_formulas.Formula("0", inputs[0].dtype), inputs)
        inputs = [_apply("compose", [inputs[0], zero], {"input2": zero, "as_complex": True, "dtype": dtype})]
    constant = {"constant1" if is_reflected else "constant2": [complex(other).real, complex(other).imag]}
    return _apply(names[sign], inputs, {**constant, "dtype": dtype})


def _apply(name: str, inputs: Sequence[Image], arguments: dict[str, Any]) -> Image:
    return run(FILTERS[name].step(arguments)[0], as_images(inputs, None, True))
