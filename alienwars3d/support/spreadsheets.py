"""Columns of numbers, however a spreadsheet saved them."""

import csv
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from alienwars3d.support import config
from alienwars3d.support.errors import InputError
from alienwars3d.support.textfiles import MEBIBYTE, read_text

DELIMITERS = "\t;,| "


def read_columns(
    path: Path, ranges: Mapping[str, tuple[float, float]],
    other_names: Mapping[str, Sequence[str]],
) -> list[tuple[float, ...]]:  # fmt: skip
    """The named columns, in that order. Titles above the header and empty rows are passed over."""
    lines = read_text(path, MEBIBYTE).split("\n")
    try:
        start, delimiter, places = _header(lines, list(ranges), other_names)
        width, rows = len(_cells(lines[start], delimiter)), []
        for number, line in enumerate(lines[start + 1 :], start + 2):
            cells = _cells(line, delimiter)
            if not any(cells) or cells[0].startswith("#"):
                continue
            if any(cells[width:]):
                raise InputError(
                    f"line {number} has more cells than the header: are there decimal commas?"
                )
            cells += [""] * width
            rows.append(
                tuple(
                    config.number(
                        f"line {number}: {name}", _with_point(cells[place]), *ranges[name]
                    )
                    for name, place in zip(ranges, places, strict=True)
                )
            )
    except (InputError, csv.Error) as error:
        raise InputError(f"{path}: {error}") from None
    if not rows:
        raise InputError(f"{path}: there are no rows under the header")
    return rows


def _header(
    lines: list[str], names: list[str], other_names: Mapping[str, Sequence[str]]
) -> tuple[int, str, list[int]]:
    """The header's line, its delimiter, and the place of each name."""
    spellings = [{_plain(word) for word in (name, *other_names.get(name, ()))} for name in names]
    missing = names
    for number, line in enumerate(lines[:100]):
        for delimiter in DELIMITERS:
            cells = [_plain(cell) for cell in _cells(line, delimiter)]
            places = [[i for i, cell in enumerate(cells) if cell in known] for known in spellings]
            absent = [name for name, found in zip(names, places, strict=True) if not found]
            missing = min(missing, absent, key=len)
            if not absent:
                for name, found in zip(names, places, strict=True):
                    if len(found) > 1:
                        raise InputError(f"line {number + 1} has the column {name} twice")
                return number, delimiter, [found[0] for found in places]
    raise InputError(
        f"there is no column {', '.join(missing)}: the header needs {', '.join(names)}"
    )


def _cells(line: str, delimiter: str) -> list[str]:
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]


def _plain(name: str) -> str:
    """Without case, punctuation, or a unit that says nothing new, as in `CL [-]` or `alpha (°)`."""
    return re.sub(r"[\W_]", "", name.lower())


def _with_point(cell: str) -> str:
    cell = cell.replace("−", "-")
    return cell if "." in cell else cell.replace(",", ".")
