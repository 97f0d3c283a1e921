"""Each filter's signature, docstring and stub, from its description."""

import ast
import inspect
import re
import textwrap

from . import _core
from ._catalogue import FILTERS, Filter
from ._core import Count, Kind

_HELP = {
    "image": "An itkcl.Image, an array or a tensor, or an image of itk, SimpleITK or nibabel.",
    "dtype": "The output's type; the filter reference gives the default. bool marks what is not 0.",
    "spacing": "The spacing of inputs that are NumPy arrays, in the order x, y, z.",
}


def attribute_name(filter: Filter) -> str:
    """itkcl.statistics stands in front of the filter."""
    return "_statistics" if filter.name == "statistics" else filter.name


def _default(parameter: _core.Parameter) -> object:
    """None where it depends on the image."""
    if parameter.is_required:
        return inspect.Parameter.empty
    if parameter.kind in (Kind.CHOICE, Kind.STRING):
        return parameter.default or None
    try:
        return ast.literal_eval(parameter.default.title())
    except (ValueError, SyntaxError):
        return None


def _annotation(parameter: _core.Parameter) -> str:
    single = {
        Kind.FLAG: "bool",
        Kind.INTEGER: "int",
        Kind.CHOICE: f"Literal{parameter.choices}",
        Kind.STRING: "str | Mapping[Any, float]",
        Kind.IMAGE: "ImageLike",
        Kind.TRANSFORM: "TransformLike",
    }.get(parameter.kind, "float")
    many = single if parameter.count == Count.ONE else "ArrayLike"
    if parameter.kind == Kind.IMAGE and parameter.count == Count.ANY:
        many = "ImageLike | Sequence[ImageLike]"
    elif many in ("int", "float") and parameter.takes_length:
        many += " | str"
    return f"{many} | None" if _default(parameter) is None else many


def signature(filter: Filter) -> inspect.Signature:
    """Images may be given by position."""
    make = inspect.Parameter
    images = [make("image", make.POSITIONAL_OR_KEYWORD, annotation="ImageLike")]
    others = []
    for name, parameter in filter.parameters.items():
        default = _default(parameter)
        if parameter.kind == Kind.IMAGE and (default is None or images[-1].default is make.empty):
            images.append(make(name, make.POSITIONAL_OR_KEYWORD, default=default, annotation=_annotation(parameter)))
        else:
            others.append(make(name, make.KEYWORD_ONLY, default=default, annotation=_annotation(parameter)))
    for name, annotation in (("dtype", "DTypeLike | None"), ("spacing", "ArrayLike | None")):
        if name not in filter.parameters:
            others.append(make(name, make.KEYWORD_ONLY, default=None, annotation=annotation))
    return inspect.Signature(images + others, return_annotation="Image")


def docstring(filter: Filter) -> str:
    spellings = {p.name: name for name, p in filter.parameters.items() if not re.fullmatch("[A-Z][a-z]*", p.name)}

    def paragraph(text: str, indent: str = "") -> str:
        text = re.sub(r"\w+", lambda word: spellings.get(word[0], word[0]), text)
        return textwrap.fill(text, 100, initial_indent=indent, subsequent_indent=indent)

    description = filter.description
    about = f"In C++: itk::OpenCL{description.itk_class}." if description.has_class else "It has no C++ class."
    about += "" if description.is_in_itk else " ITK has no such filter."
    about += f" Accuracy: {description.accuracy.text}."
    lines = [paragraph(description.summary), "", paragraph(about), "", "Parameters", "----------"]
    for name in signature(filter).parameters:
        if (parameter := filter.parameters.get(name)) is None:
            lines += [name, paragraph(_HELP[name], "    ")]
            continue
        domain = parameter.domain.replace("per axis", "per axis (x, y, z)").replace("repeatable", "or a list of such")
        if parameter.kind == Kind.TRANSFORM:
            domain = "itkcl.Transform, or anything that makes one"
        is_unsaid = parameter.default and _default(parameter) is None
        domain += f", default {parameter.default}" if is_unsaid else ""
        domain += f" (SimpleITK's default: {parameter.simpleitk_default})" if parameter.simpleitk_default else ""
        lines += [f"{name} : {domain}"]
        lines += [paragraph(parameter.help, "    ")]
    return "\n".join(lines)


def stubs() -> str:
    parts = [
        "from collections.abc import Mapping, Sequence\nfrom typing import Any, Literal\n",
        "from numpy.typing import ArrayLike, DTypeLike\n",
        "from ._image import Image, ImageLike\nfrom ._transform import TransformLike\n",
        f"__all__ = {[filter.name for filter in FILTERS.values() if attribute_name(filter) == filter.name]}\n",
    ]
    for filter in FILTERS.values():
        words = []
        for parameter in signature(filter).parameters.values():
            if parameter.kind == parameter.KEYWORD_ONLY and "*" not in words:
                words.append("*")
            default = "" if parameter.default is parameter.empty else f" = {parameter.default!r}"
            words.append(f"{parameter.name}: {parameter.annotation}{default}")
        text = textwrap.indent(f'r"""{docstring(filter)}\n"""', "    ")
        parts.append(f"def {attribute_name(filter)}({', '.join(words)}) -> Image:\n{text}\n")
    return "\n".join(parts)
