import os
import weakref
from ctypes import byref, c_char_p, c_double, c_int, c_void_p

import numpy as np

from ._library import BadInput, ask, call, library
from .model import opened

#: In global axes. The rotation is a unit quaternion (w, x, y, z), since the reference shape.
MOTION = np.dtype([("position", float, 3), ("rotation", float, 4), ("velocity", float, 3), ("angular_velocity", float, 3),
                   ("acceleration", float, 3), ("angular_acceleration", float, 3)])


def _rows(values, what):
    rows = np.ascontiguousarray(values, dtype=float)
    if rows.ndim != 2 or rows.shape[1] != 3:
        raise BadInput(f"{what} have the shape {rows.shape}; give a row of three numbers for each point")
    return rows


class Simulation:
    """A run that the caller steps. `changes` maps keys to values, as --set does."""

    def __init__(self, model, changes=None):
        with opened(model, changes) as handle:
            self._handle = ask(c_void_p, "create", handle)
        weakref.finalize(self, library.samara_free, self._handle)
        self._counts = {}
        self.units = {}  #: By channel, in the order of `channels`.
        for index in range(ask(c_int, "channel_count", self._handle)):
            name, unit = c_char_p(), c_char_p()
            call("channel_name", self._handle, index, byref(name), byref(unit))
            self.units[name.value.decode()] = unit.value.decode()
        self._values = np.empty(len(self.units))
        self._address = self._values.ctypes.data

    def __reduce__(self):
        raise TypeError("a Simulation cannot be copied; use save and restore, or a checkpoint")

    @property
    def time(self):
        return ask(c_double, "time", self._handle)

    @property
    def step_size(self):
        return ask(c_double, "step_size", self._handle)

    @property
    def is_finished(self):
        return ask(c_int, "is_finished", self._handle) != 0

    def step(self, count=1):
        call("step", self._handle, count)

    def channels(self):
        call("channels", self._handle, len(self._values), self._address)
        return self._values.copy()

    def __getitem__(self, channel):
        return ask(c_double, "channel", self._handle, channel.encode())

    def motion(self, place):
        """A record of MOTION."""
        motion = np.empty(1, MOTION)
        call("motion", self._handle, place.encode(), motion.ctypes.data)
        return motion[0]

    def set_load(self, place, force=(0, 0, 0), moment=(0, 0, 0)):
        load = _rows([force, moment], "the force and the moment")
        call("set_load", self._handle, place.encode(), load.ctypes.data)

    def add_points(self, part, points):
        """Returns the number of their set."""
        points = _rows(points, "the points")
        number = ask(c_int, "add_points", self._handle, part.encode(), len(points), points.ctypes.data)
        self._counts[number] = len(points)
        return number

    def set_loads(self, points, forces, moments=None):
        forces = _rows(forces, "the forces")
        loads = np.hstack([forces, np.zeros_like(forces) if moments is None else _rows(moments, "the moments")])
        call("set_loads", self._handle, points, len(loads), loads.ctypes.data)

    def motions(self, points):
        """An array of MOTION."""
        motions = np.empty(self._counts.get(points, 0), MOTION)
        call("get_motions", self._handle, points, len(motions), motions.ctypes.data)
        return motions

    def _drive(self, name, joint, values):
        values = np.array(values, dtype=float).ravel()
        call(name, self._handle, joint.encode(), len(values), values.ctypes.data)

    def set_joint_target(self, joint, positions):
        self._drive("set_joint_target", joint, positions)

    def set_joint_speed(self, joint, speeds):
        self._drive("set_joint_speed", joint, speeds)

    def set_joint_effort(self, joint, effort):
        call("set_joint_effort", self._handle, joint.encode(), effort)

    def save(self):
        call("save", self._handle)

    def restore(self):
        call("restore", self._handle)

    def write_checkpoint(self, file):
        call("write_checkpoint", self._handle, os.fsencode(file))

    def read_checkpoint(self, file):
        call("read_checkpoint", self._handle, os.fsencode(file))
