"""Couples a mast to the simplest of flow solvers: drag on the velocity of the water past each of 40 strips."""

from pathlib import Path

import numpy as np

import samara

STRIPS = 40
LENGTH = 20 / STRIPS
CURRENT = 3.0  # m/s
DRAG = 500.0  # N/m at 1 m/s

model = samara.Model(Path(__file__).with_name("mast.yaml"))
mast = samara.Simulation(model)
points = mast.add_points("mast", np.outer((np.arange(STRIPS) + 0.5) * LENGTH, [0, 0, 1]))

velocity = mast.motions(points)["velocity"][:, 0]
history = []
while not mast.is_finished:
    # The loads belong to the end of the step, so it is taken again until they agree with the motion there.
    mast.save()
    change = 1.0
    while change > 1e-6:
        flow = CURRENT - velocity
        mast.restore()
        mast.set_loads(points, np.outer(DRAG * LENGTH * flow * abs(flow), [1, 0, 0]))
        mast.step()
        before, velocity = velocity, mast.motions(points)["velocity"][:, 0]
        change = abs(velocity - before).max()
    history.append((mast.time, mast["mast.tip.ux"]))

np.savetxt("tip.csv", history, delimiter=",", header="Time,mast.tip.ux", comments="")
print(f"tip {mast['mast.tip.ux']:.5f} m")
print(f"first mode {samara.modes(model, count=1).table['frequency_hz'][0]:.4f} Hz")
