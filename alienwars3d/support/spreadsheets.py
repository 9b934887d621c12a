"""Columns of numbers, however a spreadsheet or a tracking program saved them."""

import csv
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from alienwars3d.support import config
from alienwars3d.support.errors import InputError
from alienwars3d.support.textfiles import MEBIBYTE, read_text
from alienwars3d.support.units import SCALES, scale_of, scaled

DELIMITERS = "\t;,| "
SIZE_LIMIT = 16 * MEBIBYTE
NOTHING = "", "nan", "na", "n/a", "#n/a", "null", "none", "-"
NUMBER = r"[-+−]?[\d.,]*\d[\d.,]*(e[-+−]?\d+)?"


class Column(NamedTuple):
    name: str
    low: float
    high: float
    unit: str = ""  # a heading may name another of its kind
    other_names: Sequence[str] = ()
    is_optional: bool = False
    may_be_empty: bool = False


class Sheet(NamedTuple):
    rows: dict[int, dict[str, float]]  # by line, in the columns' own units, without empty cells
    units: dict[str, str]  # of each column that it has, as written; empty where none is
    headings: list[str]


class _Place(NamedTuple):
    column: Column
    cell: int
    unit: str


def read_sheet(path: Path, columns: Sequence[Column]) -> Sheet:
    """Titles above the header, empty rows and other columns are passed over."""
    lines = [
        re.sub("[\u00a0\u202f]", " ", line) for line in read_text(path, SIZE_LIMIT).split("\n")
    ]
    try:
        start, delimiter, places = _header(lines, columns)
        header, rows = _headings(lines[start], delimiter), dict[int, dict[str, float]]()
        for number, line in enumerate(lines[start + 1 :], start + 2):
            cells = _row(line, delimiter, len(header))
            is_comment = re.match(r"#(?![A-Z/0]+[!?A]$)", cells[0])  # and not an error, as #DIV/0!
            if set(cells) <= {"", "-"} or is_comment or cells == header:
                continue
            if any(cells[len(header) :]):
                raise InputError(
                    f"line {number} has more cells than the header: are there decimal commas?"
                )
            if not rows and (units := _row_of_units(cells, places)):
                places = units
            else:
                rows[number] = _values(number, cells, places)
    except (InputError, csv.Error) as error:
        raise InputError(f"{path}: {error}") from None
    if not rows:
        raise InputError(f"{path}: there are no rows under the header")
    return Sheet(rows, {place.column.name: place.unit for place in places}, header)


def _header(lines: list[str], columns: Sequence[Column]) -> tuple[int, str, list[_Place]]:
    """The header's line, its delimiter, and where each column is."""
    needed = missing = [column.name for column in columns if not column.is_optional]
    for number, line in enumerate(lines[:100]):
        for delimiter in DELIMITERS:
            places = [
                _Place(column, index, unit)
                for index, cell in enumerate(_headings(line, delimiter))
                for column in columns
                if (unit := _unit_in(cell, column)) is not None
            ]
            names = [place.column.name for place in places]
            missing = min(missing, [name for name in needed if name not in names], key=len)
            is_title = delimiter == " " and not _are_numbers_below(lines[number + 1 :])
            if places and set(needed) <= set(names) and not is_title:
                for column, _, unit in places:
                    if names.count(column.name) > 1:
                        raise InputError(f"line {number + 1} has the column {column.name} twice")
                    if unit and not scale_of(unit, column.unit):
                        known = ", ".join(SCALES[column.unit])
                        raise InputError(f"{column.name} is in {unit!r:.20}, and not in {known}")
                return number, delimiter, places
    every = ", ".join(column.name for column in columns)
    raise InputError(f"there is no column {', '.join(missing or needed)}: it reads {every}")


def _are_numbers_below(lines: list[str]) -> bool:
    first = next((line for line in lines if line.strip()), "")
    return len(first.split()) > 1 and all(re.fullmatch(NUMBER, c, re.I) for c in first.split())


def _headings(line: str, delimiter: str) -> list[str]:
    line = re.sub(r"^\s*# ?", "", line)  # numpy writes its header as a comment
    return _cells(re.sub(r" +([(\[])", r"\1", line) if delimiter == " " else line, delimiter)


def _unit_in(heading: str, column: Column) -> str | None:
    """From `x`, `x (cm)`, `x [cm]`, `x_cm` or `x/cm`. None if it heads another column."""
    names = {_plain(name) for name in (column.name, *column.other_names)}
    bracketed = re.fullmatch(r"(.*?)[(\[](.*)[)\]]", heading)
    if bracketed and _plain(bracketed[1]) in names:
        return bracketed[2].strip() if column.unit else ""
    suffixed = re.fullmatch(r"(.+?)(?: in |[ _/,]+|(?=°))([^ _/]+)", heading)
    if suffixed and _plain(suffixed[1]) in names and scale_of(suffixed[2], column.unit):
        return suffixed[2]
    return "" if _plain(heading) in names else None


def _row_of_units(cells: list[str], places: list[_Place]) -> list[_Place] | None:
    written = [place._replace(unit=cells[place.cell].strip("()[]")) for place in places]
    with_units = [place for place in written if place.column.unit]
    if with_units and all(scale_of(place.unit, place.column.unit) for place in with_units):
        return [place if place.column.unit else place._replace(unit="") for place in written]
    return None


def _values(line: int, cells: list[str], places: list[_Place]) -> dict[str, float]:
    values = {}
    for column, index, unit in places:
        text, name = _with_point(cells[index]), f"line {line}: {column.name}"
        if text.lower() in NOTHING and column.may_be_empty:
            continue
        if unit and re.fullmatch(NUMBER, text, re.I) and text.count(".") < 2 and "," not in text:
            text = repr(scaled(float(text), scale_of(unit, column.unit) or 1))
        values[column.name] = config.number(name, text, column.low, column.high, column.unit)
    return values


def _row(line: str, delimiter: str, width: int) -> list[str]:
    cells = _cells(line, delimiter)
    if delimiter == "\t" and len(cells) < width == len(line.split()):  # a space typed for a tab
        cells = line.split()
    return cells + [""] * (width - len(cells))


def _cells(line: str, delimiter: str) -> list[str]:
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def _with_point(cell: str) -> str:
    cell = cell.replace("−", "-")
    return cell if "." in cell else cell.replace(",", ".")
