"""As steps.c, through the Python module."""

import sys
import time

import samara

simulation = samara.Simulation(sys.argv[1], dict(zip(sys.argv[3::2], sys.argv[4::2])))
simulation.channels()
start = time.perf_counter()
while not simulation.is_finished:
    simulation.step()
    simulation.channels()
print("value", repr(simulation[sys.argv[2]]), "seconds", time.perf_counter() - start)
