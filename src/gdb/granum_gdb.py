"""Teaches gdb to print a View, to index it, and to step over the library. docs/gdb-and-editors.md describes it.

Everything is read from memory, so it serves core files too, and needs no debugging information for the library itself.
"""
from __future__ import annotations

import math
import re
from typing import Any, Callable, Iterator

import gdb
import gdb.printing
import gdb.types
import gdb.xmethod

MEMORY_OF = {"Serial": "HostSpace", "OpenMP": "HostSpace", "Cuda": "CudaSpace", "Emulator": "EmulatorSpace"}


def is_view(kind: gdb.Type) -> bool:
    return (gdb.types.get_basic_type(kind).tag or "").startswith("Kokkos::View<")


def layout_and_extents(view_type: gdb.Type) -> tuple[str, int, list[int]]:
    """The layout's name, the number of run-time extents, and the fixed ones."""
    mapping = next((field.type for field in view_type.fields() if field.name == "map_"), None)
    if mapping is None:
        return layout_and_extents(view_type.fields()[0].type)
    found = re.search(r"<(.*), [\w:]*Extents<([^>]*)>", str(mapping.strip_typedefs()))
    assert found is not None
    dynamic, *fixed = (int(number) for number in re.findall(r"\d+", found[2]))
    return found[1].replace("Kokkos::", ""), dynamic, fixed


def default_execution_space() -> str:
    for name, space in (("Cuda", "Kokkos::Cuda"), ("Emulator", "granum::Emulator")):
        try:
            gdb.execute(f"info address {space}::impl_default_queue", to_string=True)
            return name
        except gdb.error:
            continue
    return "Serial"


def memory_space_of(view_type: gdb.Type) -> str:
    try:
        return str(gdb.lookup_type(f"{view_type.tag}::memory_space").strip_typedefs()).split("::")[-1]
    except gdb.error:
        # clang describes only the member types that the program uses.
        names: list[str] = re.findall(r"(?:Kokkos|granum)::(\w+)", str(view_type.tag).rpartition("*")[2])
        named = [name for name in names if name.endswith("Space")] + [MEMORY_OF[name] for name in names if name in MEMORY_OF]
        return named[0] if named else MEMORY_OF[default_execution_space()]


class View:
    def __init__(self, value: gdb.Value) -> None:
        if value.type.strip_typedefs().code in (gdb.TYPE_CODE_PTR, gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF):
            value = value.referenced_value()
        self.value, self.data = value, value["data_"]
        view_type = gdb.types.get_basic_type(value.type)
        self.layout, dynamic, fixed = layout_and_extents(view_type)
        self.space = memory_space_of(view_type)

        # These follow the words of view/mapping.hpp.
        stored = value["map_"]["words_"]
        words = [int(stored[k]) for k in range(stored.type.range()[1] + 1)]
        rank = dynamic + len(fixed)
        if self.layout == "LayoutStride":
            self.strides, self.extents = words[:rank], words[rank:rank + dynamic] + fixed
            return
        self.extents, self.strides = words[:dynamic] + fixed, [1] * rank
        order = list(range(rank) if self.layout == "LayoutLeft" else reversed(range(rank)))
        for step, (faster, dimension) in enumerate(zip(order, order[1:])):
            is_stored = step == 0 or faster < dynamic
            self.strides[dimension] = words[dynamic + step] if is_stored else self.strides[faster] * self.extents[faster]

    def label(self) -> str | None:
        record = int(self.value["tracker_"]["bits_"]) & ~1
        if record == 0:
            return None
        allocation = gdb.Value(record).cast(gdb.lookup_type("granum::detail::Allocation").pointer())
        return str(allocation["label_text"].string("utf-8", "replace"))

    def obstacle(self) -> str | None:
        """Why its elements cannot be read. A GPU's addresses may read as zeros."""
        return "not allocated" if int(self.data) == 0 else "in the GPU's memory" if self.space == "CudaSpace" else None

    def element(self, *indices: int) -> gdb.Value:
        if self.obstacle():
            raise gdb.GdbError(f"The View is {self.obstacle()}.")
        if not all(0 <= index < extent for index, extent in zip(indices, self.extents)):
            raise gdb.GdbError(f"The indices {list(indices)} are outside the extents {self.extents}.")
        return (self.data + sum(index * stride for index, stride in zip(indices, self.strides))).dereference()


class ViewPrinter:
    def __init__(self, view: View) -> None:
        self._view = view

    def to_string(self) -> str:
        view = self._view
        try:
            label = view.label()
            name = "(unmanaged)" if label is None else repr(label)
        except gdb.error:
            name = "(no readable label)"
        parts = [" x ".join(map(str, view.extents)) or "rank 0", view.layout, view.space, view.obstacle()]
        return f"View {name} [{', '.join(filter(None, parts))}]"

    def display_hint(self) -> str | None:
        return "array" if len(self._view.extents) <= 1 else None

    def children(self) -> Iterator[tuple[str, gdb.Value]]:
        """One at a time, with the last index fastest: gdb stops at its limit of elements."""
        view = self._view
        for number in range(0 if view.obstacle() else math.prod(view.extents)):
            indices = [number // math.prod(view.extents[r + 1:]) % extent for r, extent in enumerate(view.extents)]
            yield f"({', '.join(map(str, indices))})", view.element(*indices)


class Printers(gdb.printing.PrettyPrinter):
    def __call__(self, value: gdb.Value) -> ViewPrinter | None:
        try:
            return ViewPrinter(View(value)) if is_view(value.type) else None
        except gdb.error:
            return None  # A client's own layout, or a View that is optimised out in part, is printed as it is stored.


class Method(gdb.xmethod.XMethodWorker):
    def __init__(self, arguments: int, compute: Callable[..., Any]) -> None:
        self.arguments, self.compute = arguments, compute

    def get_arg_types(self) -> list[gdb.Type]:
        return [gdb.lookup_type("long")] * self.arguments

    def get_result_type(self, view: gdb.Value, *arguments: gdb.Value) -> gdb.Type:
        return self(view, *arguments).type

    def __call__(self, view: gdb.Value, *arguments: gdb.Value) -> gdb.Value:
        result = self.compute(View(view), *map(int, arguments))
        return result if isinstance(result, gdb.Value) else gdb.Value(result)


class Methods(gdb.xmethod.XMethodMatcher):
    """The program has no code for these, as they are always inlined."""

    def match(self, view_type: gdb.Type, name: str) -> Method | None:
        if not is_view(view_type):
            return None
        _, dynamic, fixed = layout_and_extents(gdb.types.get_basic_type(view_type))
        rank = dynamic + len(fixed)
        return {"operator()": Method(rank, View.element),
                "operator[]": Method(rank, View.element),
                "extent": Method(1, lambda view, r: view.extents[r] if r < rank else 1),
                "stride": Method(1, lambda view, r: view.strides[r] if r < rank else 0),
                "size": Method(0, lambda view: math.prod(view.extents)),
                "data": Method(0, lambda view: view.data),
                "label": Method(0, lambda view: view.label() or "")}.get(name)


class Print(gdb.Command):
    """Print the value of an expression, which may index Views: print view(i, j).
Usage: print [[OPTION]... --] [/FMT] [EXP], as for gdb's own print."""

    def invoke(self, argument: str, from_tty: bool) -> None:
        # A string is matched too, so that nothing inside it is.
        callee = r'''"(?:\\.|[^"\\])*"|([\w$]+(?:(?:\.|->|::)\w+|\[[^][]*\])*)(?=\s*\()'''
        try:
            gdb.execute("call " + re.sub(callee, self.with_operator, argument), from_tty)
        except gdb.error as error:
            raise gdb.GdbError(str(error)) from None

    @staticmethod
    def with_operator(found: re.Match[str]) -> str:
        if found[1] is None:
            return found[0]
        try:
            gdb.execute(f"whatis {found[1]}.map_.words_", to_string=True)  # Evaluates nothing, and fails on all but a View.
        except gdb.error:
            return found[0]
        return found[0] + ".operator()"


def register() -> None:
    gdb.printing.register_pretty_printer(None, Printers("granum"), replace=True)
    gdb.xmethod.register_xmethod_matcher(None, Methods("granum"), replace=True)
    library = "^(Kokkos|granum)::"
    if library not in gdb.execute("info skip", to_string=True):
        gdb.execute(f"skip -rfunction {library}", to_string=True)
    # gdb 13 cannot call an object's operator() as C++ spells it, and gdb 18 cannot through a reference.
    Print("print", gdb.COMMAND_DATA, gdb.COMPLETE_EXPRESSION)


register()
