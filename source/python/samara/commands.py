"""Whole runs. The library writes the program's files, and these read them as arrays."""

import contextlib
import csv
import itertools
import json
import os
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ._library import BadInput, FailedCases, call, library
from .model import opened, to_yaml


class Results(dict):
    """An array for Time and for each channel. `summary` is summary.json."""

    summary: dict


@dataclass
class Modes:
    table: dict  #: The columns of modes.csv or buckling.csv.
    shapes: dict  #: Those of shapes.csv.


@dataclass
class Sweep:
    index: dict  #: The columns of index.csv.
    cases: list  #: The Results of each; None for modes.


def _plain(cell):
    """Without the apostrophe that keeps a spreadsheet from taking it for a formula."""
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell


def _columns(file):
    with open(file, newline="", encoding="utf-8") as stream:
        names, *rows = csv.reader(stream)
    columns = {}
    for k, name in enumerate(names):
        cells = [row[k] if k < len(row) else "" for row in rows]
        try:
            is_text = name in ("label", "part", "message")
            numbers = None if is_text else [float(cell or "nan") for cell in cells]
        except ValueError:
            numbers = None
        columns[_plain(name)] = np.array([_plain(cell) for cell in cells] if numbers is None else numbers)
    return columns


def _summary(folder):
    return json.loads((folder / "summary.json").read_text(encoding="utf-8"))


def _binary_rows(file, width):
    """Of series.nc, whose header starts with their count, and which ends with them as big-endian doubles."""
    with open(file, "rb") as stream:
        count = int.from_bytes(stream.read(8)[4:], "big")
        stream.seek(-8 * count * width, os.SEEK_END)
        return np.fromfile(stream, ">f8").astype(float).reshape(count, width)


def _results(folder, is_case=False):
    with open(folder / "series.csv", newline="", encoding="utf-8") as stream:
        names = [_plain(name) for name in next(csv.reader(stream))]
        if is_case:
            lines = stream.readlines()
            table = np.loadtxt(lines, delimiter=",", ndmin=2) if lines else np.empty((0, len(names)))
        else:
            table = _binary_rows(folder / "series.nc", len(names))
    results = Results(zip(names, table.T))
    results.summary = _summary(folder)
    return results


@contextlib.contextmanager
def _command(model, changes, output, vtk=False):
    """The model's handle, and a folder for its results."""
    if vtk and output is None:
        raise BadInput("vtk: its files need a folder to stay in; give an output")
    with opened(model, changes) as handle:
        call("use_vtk", handle, bool(vtk))
        with tempfile.TemporaryDirectory() if output is None else contextlib.nullcontext(output) as folder:
            yield handle, folder


def _seen(file):
    if not file.exists():
        raise BadInput(f"this rank cannot see {file}; under MPI, give an output that all ranks see")
    return file


def _table(names, remedy):
    """The main table of the command that has just succeeded, which must have one of these names."""
    file = Path(os.fsdecode(library.samara_table()))
    if file.name not in names:
        raise BadInput(f"this model gives {file.name}, and not {names[0]}; {remedy}")
    return _seen(file)


def _range(values):
    return b"" if values is None else ":".join(str(number) for number in np.atleast_1d(values)).encode()


def check(model, changes=None, *, output=None):
    """Raises BadInput unless the model is valid. Returns what summary.json can say without a run, such as mass_kg."""
    with _command(model, changes, output) as (handle, folder):
        call("check", handle, os.fsencode(folder), b"")
        return _summary(_seen(Path(folder, "summary.json")).parent)


def run(model, changes=None, *, output=None, restart=None, vtk=False):
    """Runs one static or dynamic case, or goes on from the checkpoint `restart`.

    Its files are kept if `output` names a folder.
    """
    with _command(model, changes, output, vtk) as (handle, folder):
        call("run" if restart is None else "restart", handle, os.fsencode(folder), os.fsencode(restart or ""))
        return _results(_table(["series.csv"], "call modes for modes or buckling, and sweep for a sweep").parent)


def modes(model, changes=None, *, count=0, rpm=None, output=None, vtk=False):
    """`rpm` is one speed, or (from, to, points) for a Campbell diagram."""
    with _command(model, changes, output, vtk) as (handle, folder):
        call("modes", handle, os.fsencode(folder), count, _range(rpm))
        table = _table(["modes.csv", "buckling.csv"], "call sweep for a sweep")
        return Modes(_columns(table), _columns(table.with_name("shapes.csv")))


def curve(model, changes=None, *, winds=None, output=None):
    """The columns of a turbine's power_curve.csv. `winds` is one speed, or (from, to, points)."""
    with _command(model, changes, output) as (handle, folder):
        call("curve", handle, os.fsencode(folder), _range(winds))
        return _columns(_seen(Path(folder, "power_curve.csv")))


def sweep(model, values=None, changes=None, *, output=None):
    """Runs every combination of `values`, which maps keys to sequences, or else the model's own sweep, as one batch.

    The last key varies fastest. A case that fails raises nothing: the index has its status and message.
    """
    with _command(model, changes, output) as (handle, folder), tempfile.TemporaryDirectory() as scratch:
        cases = Path(scratch, "cases.csv")
        if values:
            with open(cases, "w", newline="", encoding="utf-8") as stream:
                rows = [[to_yaml(value) for value in case] for case in itertools.product(*values.values())]
                csv.writer(stream).writerows([list(values), *rows])
        with contextlib.suppress(FailedCases):
            call("run", handle, os.fsencode(folder), os.fsencode(cases) if values else b"")
            _table(["index.csv"], "give values to sweep")
        index = _columns(_seen(Path(folder, "index.csv")))
        homes = [Path(folder, name) for name in index["case"]]
        return Sweep(index, [_results(home, True) if (home / "series.csv").exists() else None for home in homes])


def report(folder, *, vtk=False):
    """Writes report.html into a folder of results, and returns its path. Under MPI, call it on one rank."""
    call("report", os.fsencode(folder), bool(vtk))
    return Path(folder, "report.html")
