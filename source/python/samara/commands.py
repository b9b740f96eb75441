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

from ._library import BadInput, Error, call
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


def _columns(file):
    with open(file, newline="", encoding="utf-8") as stream:
        names, *rows = csv.reader(stream)
    columns = {}
    for k, name in enumerate(names):
        cells = [row[k] if k < len(row) else "" for row in rows]
        try:
            is_text = name in ("label", "part", "message")
            columns[name] = np.array(cells if is_text else [float(cell or "nan") for cell in cells])
        except ValueError:
            columns[name] = np.array(cells)
    return columns


def _results(folder):
    with open(folder / "series.csv", newline="", encoding="utf-8") as stream:
        names = next(csv.reader(stream))
        lines = stream.readlines()
    table = np.loadtxt(lines, delimiter=",", ndmin=2) if lines else np.empty((0, len(names)))
    results = Results(zip(names, table.T))
    results.summary = json.loads((folder / "summary.json").read_text(encoding="utf-8"))
    return results


@contextlib.contextmanager
def _folder(output):
    with tempfile.TemporaryDirectory() if output is None else contextlib.nullcontext(output) as folder:
        yield Path(folder)


def _written(folder, names, command, remedy):
    """The one of these files that `command` writes. The folder may hold older ones."""
    def stamps():
        return {name: (folder / name).stat().st_mtime_ns for name in names if (folder / name).exists()}

    before = stamps()
    command()
    for name, stamp in stamps().items():
        if before.get(name) != stamp:
            return folder / name
    raise BadInput(f"there is no {names[0]} to read; {remedy}. Under MPI, give an output that all ranks see")


def run(model, changes=None, *, output=None):
    """Runs one static or dynamic case. Its files are kept if `output` names a folder."""
    with opened(model, changes) as handle, _folder(output) as folder:
        _written(folder, ["series.csv"], lambda: call("run", handle, os.fsencode(folder), b""),
                 "call modes for modes or buckling, and sweep for a model with a sweep")
        return _results(folder)


def modes(model, changes=None, *, count=0, rpm=None, output=None):
    """`rpm` is one speed, or (from, to, points) for a Campbell diagram."""
    speeds = "" if rpm is None else ":".join(str(number) for number in np.atleast_1d(rpm))
    with opened(model, changes) as handle, _folder(output) as folder:
        table = _written(folder, ["modes.csv", "buckling.csv"],
                         lambda: call("modes", handle, os.fsencode(folder), count, speeds.encode()),
                         "call sweep for a model with a sweep")
        return Modes(_columns(table), _columns(folder / "shapes.csv"))


def sweep(model, values=None, changes=None, *, output=None):
    """Runs every combination of `values`, which maps keys to sequences, or else the model's own sweep, as one batch.

    The last key varies fastest. A case that fails raises nothing: the index has its status and message.
    """
    with opened(model, changes) as handle, _folder(output) as folder, _folder(None) as scratch:
        if values:
            with open(scratch / "cases.csv", "w", newline="", encoding="utf-8") as stream:
                rows = [[to_yaml(value) for value in case] for case in itertools.product(*values.values())]
                csv.writer(stream).writerows([list(values), *rows])

        def run_all():
            try:
                call("run", handle, os.fsencode(folder), os.fsencode(scratch / "cases.csv") if values else b"")
            except Error as error:
                if not str(error).startswith("some cases have failed"):
                    raise

        index = _columns(_written(folder, ["index.csv"], run_all, "give values to sweep"))
        return Sweep(index, [_results(folder / name) if (folder / name / "series.csv").exists() else None
                             for name in index["case"]])
