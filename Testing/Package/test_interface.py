"""interface.txt lists the names that users may rely on, by owner. Names may be added to it, but never taken away.

To write it afresh: PYTHONPATH=build/python python Testing/Package/test_interface.py
"""

import dataclasses
import inspect
import itertools
import re
from pathlib import Path

import itkcl
import itkcl.accelerate
import itkcl.dask

ROOT = Path(__file__).parents[2]
LIST = Path(__file__).with_name("interface.txt")
HEADERS = {
    header.name: re.sub(r"/\*\* \\cond \*/.*?\\endcond \*/|/\*.*?\*/| *//[^\n]*", "", header.read_text(), flags=re.S)
    for header in ROOT.glob("Modules/**/include/*.h")
    if header.parts[-3] != "IO"
}


def declarations(scope):
    """Each declaration without its template parameters, and what stands in its braces."""
    scope = re.sub(r'^#(.*\\\n)*.*|".*?"', "", scope, flags=re.M)
    start = opening = depth = 0
    for mark in re.finditer(r"[(){};]", scope):
        if depth == 0 and mark[0] in "{;":
            opening = mark.start()
        depth += (mark[0] in "({") - (mark[0] in ")}")
        if depth == 0 and mark[0] in "};":
            head = " ".join(scope[start:opening].split())
            while (shorter := re.sub(r"(?<!operator)(?<!<)<[^<>]*>", "", head)) != head:
                head = shorter
            if head:
                yield " ".join(head.replace("template ", "").split()), scope[opening + 1 : mark.start()]
            start = mark.end()


def cpp_names(scope, owner, is_public=True):
    """Overrides and constructors have no name of their own."""
    for head, body in declarations(scope):
        if access := re.match(r"(public|protected|private): ?(.*)", head):
            is_public, head = access[1] == "public", access[2]
        if own := re.match(r"itkOpenCL(Setting|Result)Macro\((\w+)", head):
            yield from ((owner, verb + own[2]) for verb in (("Get", "Set") if own[1] == "Setting" else ("Get",)))
        if not is_public or re.match(r"ITK_|itkOpenCL|using (Superclass|\w+::)|,|.*\boverride$", head):
            continue
        if kind := re.match(r"(enum class|enum|class|struct) (?:OpenCLFilters_EXPORT )?(\w+)", head):
            yield owner, kind[2]
            inner = kind[2] if owner in HEADERS else f"{owner}::{kind[2]}"
            if kind[1].startswith("enum"):
                yield from ((inner, value.split()[0]) for value in body.split(","))
            else:
                yield from cpp_names(body, inner, kind[1] == "struct")
        elif accessor := re.match(r"itk(Set|Get)\w*Macro\((\w+)", head):
            yield owner, accessor[1] + accessor[2]
        elif switch := re.match(r"itkBooleanMacro\((\w+)", head):
            yield from ((owner, switch[1] + state) for state in ("On", "Off"))
        elif (name := re.search(r"(operator.[^(]*|\w+) ?(\(|=|$)", head)[1]) != owner:
            yield owner, name


def namespaces(scope, prefix=""):
    """The text of each namespace but itk. Others' classes may be declared there, and nothing else."""
    for head, body in declarations(scope):
        if head == "namespace itk":
            yield from namespaces(body, "itk::")
        elif "namespace " in head:
            yield prefix + head.split()[-1], body
        else:
            assert re.fullmatch(r"(class|struct) \w+", head) and not body, f"{head} needs a namespace."


def cpp_interface():
    for header, text in HEADERS.items():
        for namespace, body in namespaces(text):
            assert namespace in ("itk::ocl_v1", "itk::ocl::detail"), header
            if namespace == "itk::ocl_v1":
                yield from cpp_names(body, header)


def python_interface(thing, path):
    """A function's positional parameters count as one name, because their order matters."""
    fields = [field.name for field in dataclasses.fields(thing)] if dataclasses.is_dataclass(thing) else []
    if callable(thing) and not fields:
        parameters = inspect.signature(thing).parameters.values()
        yield path, f"({','.join(p.name for p in parameters if p.kind == p.POSITIONAL_OR_KEYWORD)})"
        yield from ((path, f"{p.name}=") for p in parameters if p.kind == p.KEYWORD_ONLY)
    if inspect.ismodule(thing) or inspect.isclass(thing):
        for name in {*dir(thing), *fields}:
            if not name.startswith("_"):
                yield from python_interface(getattr(thing, name, None), f"{path}.{name}")
    elif not callable(thing):
        yield tuple(path.rsplit(".", 1))


def matches(owner, pattern, *globs):
    texts = (file.read_text() for glob in globs for file in ROOT.glob(glob))
    return ((owner, name) for text in texts for name in re.findall(pattern, text))


def interface():
    return {
        *cpp_interface(),
        *python_interface(itkcl, "itkcl"),
        *matches("Environment", r'"(ITKCL_[A-Z_]+)"', "Modules/**/*.cxx", "Wrapping/**/*.py"),
        *matches("CMake", r"option\((OpenCLFilters_\w+)", "CMakeLists.txt", "Modules/*/CMakeLists.txt"),
    }


def test_the_public_names_are_those_listed():
    listed = {(owner, name) for owner, *names in map(str.split, LIST.read_text().splitlines()) for name in names}
    found = interface()
    assert not listed - found, "Users rely on these."
    assert not found - listed, f"Make these private, or add them to {LIST.name} for ever."


if __name__ == "__main__":
    owners = itertools.groupby(sorted(interface()), lambda pair: pair[0])
    LIST.write_text("".join(f"{owner} {' '.join(name for _, name in pairs)}\n" for owner, pairs in owners))
