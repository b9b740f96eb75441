"""The Python module, against closed forms."""

import gc
import tempfile
import unittest
from pathlib import Path

import numpy as np

import samara

MASS, STIFFNESS = 2.0, 50.0
OSCILLATOR = {
    "gravity": np.array([-10.0, 0, 0]),
    "bodies": [{"name": "böx", "position": [0, 0, 0], "mass": MASS, "inertia": [1, 1, 1]}],
    "joints": [{"name": "rail", "type": "prismatic", "between": ["ground", "böx"], "axis": [1, 0, 0],
                "stiffness": STIFFNESS}],
    "analysis": {"type": "dynamic", "step": 1e-3, "end": 0.5},
    "outputs": ["böx"],
}


def swing(time, mass=MASS):
    return 10.0 * mass / STIFFNESS * (np.cos(np.sqrt(STIFFNESS / mass) * time) - 1.0)


class Module(unittest.TestCase):
    def test_run_gives_arrays_and_keeps_files_on_request(self):
        with tempfile.TemporaryDirectory() as folder:
            results = samara.run(OSCILLATOR, {"analysis.end": 0.25}, output=Path(folder) / "kept")
            self.assertTrue((Path(folder) / "kept" / "series.nc").exists())
        self.assertEqual(results.summary["status"], "ok")
        np.testing.assert_allclose(results["Time"], np.linspace(0, 0.25, 251))
        np.testing.assert_allclose(results["böx.x"], swing(results["Time"]), atol=1e-5)

    def test_steps_equal_a_run(self):
        results = samara.run(OSCILLATOR)
        simulation = samara.Simulation(OSCILLATOR)
        simulation.step(500)
        self.assertTrue(simulation.is_finished)
        self.assertEqual(simulation.units["böx.x"], "m")
        np.testing.assert_array_equal(simulation.channels(), [results[name][-1] for name in simulation.units])

    def test_modes(self):
        modes = samara.modes(samara.Model(OSCILLATOR).set("bodies.0.mass", 8), count=1)
        np.testing.assert_allclose(modes.table["frequency_hz"], [2.5 / (2 * np.pi)])
        self.assertEqual(list(modes.shapes["part"]), ["böx"])

    def test_sweep_goes_on_beyond_a_failed_case(self):
        masses = np.array([1.0, 3.0])
        result = samara.sweep(OSCILLATOR, {"bodies.0.mass": masses, "gravity": [[-10, 0, 0], [1e200, 0, 0]]})
        self.assertEqual([status == "ok" for status in result.index["status"]], [True, False, True, False])
        for case, mass in zip(result.cases[::2], masses):
            np.testing.assert_allclose(case["böx.x"], swing(case["Time"], mass), atol=1e-5)

    def test_points_carry_loads_and_motions(self):
        simulation = samara.Simulation(OSCILLATOR, {"analysis": {"type": "static"}})
        points = simulation.add_points("böx", [[0, 1, 0], [0, 0, 2]])
        simulation.set_loads(points, np.asfortranarray([[30, 0, 0], [40, 0, 0]]))
        simulation.step()
        np.testing.assert_allclose(simulation.motions(points)["position"], [[1, 1, 0], [1, 0, 2]], atol=1e-9)

    def test_errors_are_exceptions_and_leave_the_simulation_usable(self):
        with self.assertRaisesRegex(samara.BadInput, "mass"):
            samara.run(OSCILLATOR, {"bodies.0.mass": -1})
        with self.assertRaisesRegex(samara.BadInput, "call modes"):
            samara.run(OSCILLATOR, {"analysis": {"type": "modes", "count": 1}})
        simulation = samara.Simulation(OSCILLATOR)
        with self.assertRaisesRegex(samara.BadInput, "row of three"):
            simulation.add_points("böx", [1, 2, 3, 4])
        with self.assertRaisesRegex(samara.BadInput, "not driven"):
            simulation.set_joint_target("rail", 1.0)
        simulation.step()
        self.assertAlmostEqual(simulation.time, simulation.step_size)
        del simulation
        gc.collect()


unittest.main()
