"""The C interface, with its codes turned into exceptions."""

import ctypes
import os
from ctypes import c_char_p, c_double, c_int, c_void_p

from ._location import LIBRARY


class Error(Exception):
    """Any failure of samara."""


class BadInput(Error, ValueError):
    """The message names the cause and the remedy."""


class NoConvergence(Error):
    """A step or a solve has failed."""


class FailedCases(Error):
    """A batch has run to its end, and its index.csv names the cases that failed."""


# A name without a folder is the dynamic loader's to find.
_path = os.path.join(os.path.dirname(os.path.realpath(__file__)), LIBRARY) if os.path.dirname(LIBRARY) else LIBRARY
# Open MPI's components and samara's plugins look for their symbols among the global ones.
library = ctypes.CDLL(_path, ctypes.RTLD_GLOBAL)
library.samara_message.restype = library.samara_version.restype = library.samara_table.restype = c_char_p
library.samara_free.restype = library.samara_free_model.restype = None
library.samara_free.argtypes = library.samara_free_model.argtypes = [c_void_p]

_ERRORS = {2: BadInput, 3: NoConvergence, 4: KeyboardInterrupt, 5: FailedCases}
_TYPES = {"p": c_void_p, "s": c_char_p, "i": c_int, "d": c_double}
_ARGUMENTS = {
    "load_model": "sp", "parse_model": "sp", "set": "pss", "add": "pss", "use_communicator": "pi", "use_solver": "pss",
    "use_vtk": "pi", "load_plugin": "ps", "run": "pss", "restart": "pss", "modes": "psis", "curve": "pss",
    "check": "pss", "report": "si", "create": "pp", "step": "pi", "is_finished": "pp", "time": "pp",
    "step_size": "pp", "channel_count": "pp", "channel_name": "pipp", "channels": "pip", "channel": "psp",
    "motion": "psp", "set_load": "psp", "add_points": "psipp", "set_loads": "piip", "get_motions": "piip",
    "set_joint_target": "psip", "set_joint_speed": "psip", "set_joint_effort": "psd", "save": "p", "restore": "p",
    "write_checkpoint": "ps", "read_checkpoint": "ps",
}
_FUNCTIONS = {name: getattr(library, "samara_" + name) for name in _ARGUMENTS}
for _name, _letters in _ARGUMENTS.items():
    _FUNCTIONS[_name].argtypes = [_TYPES[letter] for letter in _letters]


def call(name, *arguments):
    code = _FUNCTIONS[name](*arguments)
    if code != 0:
        raise _ERRORS.get(code, Error)(library.samara_message().decode(errors="replace"))


def ask(kind, name, *arguments):
    """For a function whose last argument takes its answer."""
    answer = kind()
    call(name, *arguments, ctypes.byref(answer))
    return answer.value
