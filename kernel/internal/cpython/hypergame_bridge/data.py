"""Arrays, frames and graphs as plain data. A conversion returns its argument if it does not know its type."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from typing import Any

from .conversation import operation
from .results import holds_plain_data


def loaded(module: str, *names: str) -> tuple[Any, ...]:
    "Some classes of a module, or none if it has not been imported."
    return tuple(getattr(sys.modules[module], name) for name in names if hasattr(sys.modules.get(module), name))


def is_indexed(cls: type) -> bool:
    "Whether a loop over an instance reads the items at 0, 1, 2 and so on, each as it is by then."
    return cls in (list, *loaded("numpy", "ndarray"), *loaded("pandas", "Series", "Index", "RangeIndex"))


@operation
def items(iterable: Any) -> list[Any]:
    if type(iterable) in loaded("numpy", "ndarray") and iterable.ndim == 1 and holds_plain_data(iterable.dtype):
        converted: list[Any] = iterable.tolist()
        return converted
    return list(iterable)


@operation
def chunk(sequence: Any, start: int, count: int) -> list[Any]:
    "Some items of a value whose class is indexed."
    iter(sequence)  # which an array without dimensions refuses
    return items(getattr(sequence, "iloc", sequence)[start : start + count])


@operation
def scalar_method(number: float, name: str) -> Any:
    "A method of NumPy's scalar for a number, or None if there is none or NumPy has not been imported."
    numpy = sys.modules.get("numpy")
    return numpy and getattr(numpy.asarray(number)[()], name, None)


def column(series: Any) -> list[Any]:
    "The items, with None for those that are missing."
    missing = series.isna().tolist()
    return [None if missing[i] else item for i, item in enumerate(series.tolist())]


def distinct(labels: Any, what: str) -> list[Any]:
    if not labels.is_unique:
        raise ValueError(f"two {what} have the same label")
    return list(labels)


@operation
def values(value: Any) -> Any:
    "An array or a series as a list, and a frame as a dict of its columns."
    if isinstance(value, loaded("numpy", "ndarray")):
        return value.tolist()
    if isinstance(value, loaded("pandas", "Series", "Index")):
        return column(value)
    if isinstance(value, loaded("pandas", "DataFrame")):
        return {label: column(value[label]) for label in distinct(value.columns, "columns")}
    if type(value) is dict:
        return {key: values(item) for key, item in value.items()}
    if type(value) is list:
        return [values(item) for item in value]
    return value


@operation
def labels(value: Any) -> Any:
    "The index of a series or a frame as a list."
    return list(value.index) if isinstance(value, loaded("pandas", "Series", "DataFrame")) else value


@operation
def rows(value: Any) -> Any:
    "A frame or a series as a dict for each row. The index comes first, unless it only counts the rows."
    if not isinstance(value, loaded("pandas", "Series", "DataFrame")):
        return values(value)
    only_counts = value.index.names == [None] and list(value.index) == list(range(len(value)))
    if value.ndim == 1:
        value = value.to_frame("value" if value.name is None else value.name)
    columns = values(value if only_counts else value.reset_index())
    return [{label: cells[i] for label, cells in columns.items()} for i in range(len(value))]


@operation
def neighbours(value: Any) -> Any:
    "A NetworkX graph as a dict of lists. An edge without a direction stands at both of its ends."
    if isinstance(value, loaded("networkx", "Graph")):
        value = value.adj
    if isinstance(value, loaded("networkx.classes.coreviews", "AdjacencyView")):
        return {node: list(others) for node, others in value.items()}
    if isinstance(value, Mapping) and not isinstance(value, loaded("networkx.classes.reportviews", "OutEdgeView")):
        return {node: values(others) for node, others in value.items()}
    return value
