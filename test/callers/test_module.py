"""The Python module, against closed forms."""

import gc
import os
import subprocess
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

    def test_later_programs_inherit_no_settings(self):
        samara.run(OSCILLATOR)
        names = {line.split("=")[0] for line in subprocess.check_output(["env"], text=True).splitlines()}
        self.assertEqual({"OMPI_MCA_btl", "KOKKOS_NUM_THREADS"} & names - set(os.environ), set())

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

    def test_sweep_goes_on_beyond_failed_modes_but_not_beyond_bad_input(self):
        still = {"analysis": {"type": "modes", "count": 1}}
        result = samara.sweep(OSCILLATOR, {"gravity": [[-10, 0, 0], [1e200, 0, 0]]}, still)
        self.assertEqual(list(result.index["status"]), ["ok", "no_convergence"])
        self.assertAlmostEqual(result.index["mode1.frequency_hz"][0], 5 / (2 * np.pi))
        with self.assertRaisesRegex(samara.BadInput, "mass"):
            samara.sweep(OSCILLATOR, {"bodies.0.mass": [1, -1]})
        with self.assertRaises(samara.FailedCases):
            samara.run(OSCILLATOR, {"sweep": {"gravity": [[-10, 0, 0], [1e200, 0, 0]]}})

    def test_sweep_varies_what_the_model_was_built_with(self):
        model = samara.Model(OSCILLATOR).set("analysis", {"type": "static"}).set("joints.0.stiffness", 1)
        result = samara.sweep(model, {"joints.0.stiffness": [10, 20], "analysis.end": [3]})
        np.testing.assert_allclose([case["böx.x"][-1] for case in result.cases], [-2, -1])
        self.assertEqual(result.cases[0]["Time"][-1], 3)

    def test_check(self):
        self.assertEqual(samara.check(OSCILLATOR)["mass_kg"], {"böx": MASS})
        with self.assertRaisesRegex(samara.BadInput, "mass"):
            samara.check(OSCILLATOR, {"bodies.0.mass": -1})

    def test_restart_vtk_and_report(self):
        with tempfile.TemporaryDirectory() as folder:
            samara.run(OSCILLATOR, {"analysis.end": 0.2}, output=folder)
            self.assertIn("b\\u00f6x.x", samara.report(folder, vtk=True).read_text(encoding="utf-8"))
            self.assertIn('timestep="0.2"', Path(folder, "motion.pvd").read_text())
            results = samara.run(OSCILLATOR, output=folder, restart=Path(folder, "checkpoint.nc"), vtk=True)
            self.assertIn('timestep="0.5"', Path(folder, "motion.pvd").read_text())
            with self.assertRaisesRegex(samara.BadInput, "bodies.0.mass was 2 and is 3"):
                samara.run(OSCILLATOR, {"bodies.0.mass": 3}, restart=Path(folder, "checkpoint.nc"))
            samara.modes(OSCILLATOR, count=1, output=folder, vtk=True)
            self.assertIn("mode 1", Path(folder, "modes.vtp").read_text(encoding="utf-8"))
        np.testing.assert_allclose(results["böx.x"], swing(np.linspace(0, 0.5, 501)), atol=1e-5)
        with self.assertRaisesRegex(samara.BadInput, "give an output"):
            samara.run(OSCILLATOR, vtk=True)

    def test_curve_has_rated_power_above_rated_wind(self):
        curve = samara.curve("tutorials/10-whole-turbine/turbine.yaml", winds=(14, 18, 2))
        np.testing.assert_array_equal(curve["WindSpeed"], [14, 18])
        np.testing.assert_allclose(curve["GenPwr"], 1500, rtol=1e-3)

    def test_a_name_like_a_formula_is_the_same_in_results_and_in_steps(self):
        model = {"bodies": [{"name": "=a", "position": [1, 0, 0], "mass": 1}], "analysis": {"type": "static"}}
        self.assertEqual(list(samara.run(model))[1:], list(samara.Simulation(model).units))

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
