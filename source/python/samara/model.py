import contextlib
import json
import os
from ctypes import c_void_p

from ._library import ask, call, library


def to_yaml(value):
    """A text is YAML already. JSON is YAML too."""
    if isinstance(value, str):
        return value
    return json.dumps(value, ensure_ascii=False,
                      default=lambda other: other.tolist() if hasattr(other, "tolist") else os.fspath(other))


class Model:
    """A file that the program runs, or a dict with a model file's keys. It is read and checked when it is used.

    `communicator` is mpi4py's. `solver`, `petsc` and `plugins` are as on the command line.
    """

    def __init__(self, source=None, *, communicator=None, solver="", petsc="", plugins=()):
        is_file = isinstance(source, (str, os.PathLike))
        self._source = (("load_model", os.fsencode(os.path.abspath(source))) if is_file
                        else ("parse_model", to_yaml({"samara": 1, **(source or {})}).encode()))
        self._calls = [("use_solver", solver.encode(), petsc.encode())]
        if communicator is not None:
            self._calls.append(("use_communicator", communicator.py2f()))
        self._calls += [("load_plugin", os.fsencode(plugin)) for plugin in plugins]

    def set(self, key, value):
        """As --set does: set("analysis.end", 2)."""
        self._calls.append(("set", key.encode(), to_yaml(value).encode()))
        return self

    def add(self, key, entry):
        """Appends to a list: add("bodies", {"name": "hub", ...})."""
        self._calls.append(("add", key.encode(), to_yaml(entry).encode()))
        return self


@contextlib.contextmanager
def opened(model, changes):
    """The C interface's handle of a Model, or of what makes one."""
    model = model if isinstance(model, Model) else Model(model)
    handle = ask(c_void_p, *model._source)
    try:
        for name, *arguments in model._calls:
            call(name, handle, *arguments)
        for key, value in (changes or {}).items():
            call("set", handle, key.encode(), to_yaml(value).encode())
        yield handle
    finally:
        library.samara_free_model(handle)
