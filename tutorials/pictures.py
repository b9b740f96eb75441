"""Redraws the tutorials' pictures from the commands on their pages: python3 tutorials/pictures.py [NUMBER ...]"""

import csv
import json
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

TUTORIALS = Path(__file__).resolve().parent
plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "samara", "font.size": 9, "axes.spines.top": False,
                     "axes.spines.right": False, "legend.frameon": False, "figure.constrained_layout.use": True})


def shell(commands):
    subprocess.run(["sh", "-ec", commands], check=True, stdout=subprocess.DEVNULL)


def columns(file):
    """The numeric columns of a CSV file, by name."""
    with open(file) as stream:
        table = zip(*csv.reader(stream))
    return {name: np.array(cells, float) for name, *cells in table if re.match(r"-?\d", cells[0])}


def panels(rows=1, cols=1, height=3.0, **options):
    return plt.subplots(rows, cols, figsize=(7, height), **options)[1]


def histories(folder, *plots):
    """A panel for each (label, scale, channel, ...), over time."""
    series = columns(f"{folder}/series.csv")
    for axes, (label, scale, *names) in zip(panels(len(plots), height=0.6 + 1.3 * len(plots), sharex=True), plots):
        for name in names:
            axes.plot(series["Time"], scale * series[name], label=name)
        axes.set_ylabel(label)
        axes.legend(loc="lower right", bbox_to_anchor=(1, 0.92), ncols=2, borderpad=0)
    axes.set_xlabel("Time, s")


def shapes(command, beam):
    """The times of a run, and x and z of 21 points along a beam at each."""
    places = [f"{beam}@{k / 20}" for k in range(21)]
    shell(f"{command} -o shapes --set 'outputs=[{', '.join(places)}]'")
    series = columns("shapes/series.csv")
    return series["Time"], *(np.array([series[f"{place}.{axis}"] for place in places]).T for axis in "xz")


def bars(axes, values, label):
    names = sorted(values, key=values.get)[-6:]
    axes.barh([name.removeprefix("samara::") for name in names], [values[name] for name in names])
    axes.set_xlabel(label)


def first_rotor(here):
    histories("rotor-results", ("Tip x, m", 1, "blade1.tip.x"), ("Root moment, kN m", 1e-3, "root1.mx"))
    return "gust.svg"


def static_beam(here):
    axes = panels(height=3.6)
    axes.plot([0, 10], [0, 0], color="0.7", label="Unloaded")
    for label, load in ("Tip force", "force: [0, 0, 20000]"), ("Tip moment", "moment: [0, -314159.27, 0]"):
        _, x, z = shapes(f"build/samara run {here}/beam.yaml --set 'loads.0={{at: beam.tip, {load}}}'", "beam")
        axes.plot(x[-1], z[-1], label=label)
    axes.plot([8.39358, 0], [4.93457, 20 / np.pi], "ko", fillstyle="none", label="Exact tips")
    axes.set(xlabel="x, m", ylabel="z, m", aspect="equal")
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return "shapes.svg"


def heavy_top(here):
    axes = panels()
    for label, folder in ("Steady precession", "top-results"), ("Let go without it", "nutation-results"):
        series = columns(f"{folder}/series.csv")
        axes.plot(np.degrees(np.arctan2(series["top.y"], series["top.x"])), 1000 * series["top.z"], label=label)
    axes.axhline(-9.7174, color="k", linestyle=":", label="Exact dip")
    axes.set(xlabel="Angle of precession, degrees", ylabel="Height, mm")
    axes.figure.legend(loc="outside upper center", ncols=3)
    return "nutation.svg"


def floating_platform(here):
    histories("platform-results", ("Surge, m", 1, "platform.x"), ("Tension, kN", 1e-3, "upwind.tension", "left.tension"))
    return "surge.svg"


def beamdyn_blade(here):
    histories("blade-results", ("Flapwise, m", 1, "TipTDxr"), ("Edgewise, m", 1, "TipTDyr"))
    return "tip.svg"


def choosing_a_solver(here):
    def seconds(solver):
        shell(f"build/samara run {here}/fan.yaml -o timed --solver {solver}")
        return json.loads(Path("timed/summary.json").read_text())["seconds"]["stepping"]

    solvers = "condensed", "gmres", "klu", "mumps", "superlu_dist"
    bars(panels(height=2), {name: min(seconds(name) for _ in range(3)) for name in solvers}, "Time for 100 steps, s")
    return "times.svg"


def mpi_and_gpu(here):
    axes = panels(height=4)
    for label, launcher, style in ("One rank", "", "C0-"), ("Two ranks", "mpiexec -n 2", "C1."):
        _, x, z = shapes(f"{launcher} build/samara run {here}/cable.yaml", "cable")
        axes.plot(x[::25].T, z[::25].T, style, markersize=4)[0].set_label(label)
    axes.set(xlabel="x, m", ylabel="z, m", aspect="equal")
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return "fall.svg"


def profiling(here):
    profile = json.loads(Path("mast-results/profile.json").read_text())
    time, memory = panels(cols=2, height=2.2)
    bars(time, {name: 1e3 * part["seconds"] for name, part in profile["flat"].items() if part["kind"] == "kernel"}, "ms")
    bars(memory, {name: size / 1e6 for name, size in profile["memory"][0]["spaces"]["Host"]["allocations"].items()}, "MB")
    return "profile.svg"


def campbell_diagram(here):
    shutil.copy("campbell-results/campbell.svg", here)


def whole_turbine(here):
    shutil.copy("curve-results/power_curve.svg", here)
    histories("turbine-results", ("Wind, m/s", 1, "Wind1VelX"), ("Speed, rpm", 1, "RotSpeed"),
              ("Pitch, degrees", 1, "BldPitch1"), ("Power, kW", 1, "GenPwr"))
    return "rising.svg"


def load_cases(here):
    index = columns("cases-results/index.csv")
    for axes, title, name in zip(panels(cols=2, sharey=True), ("Flapwise", "Edgewise"), ("B1RootMyr", "B1RootMxr")):
        for shear in 0.1, 0.3:
            rows = index["turbine.wind.shear_exponent"] == shear
            axes.plot(index["turbine.wind.speed"][rows], index[f"{name}.del10"][rows] / 1e6, "o-", label=f"Shear {shear}")
        axes.set(title=title, xlabel="Wind, m/s", ylabel=f"{name}.del10, MN m", xticks=[8, 12, 16, 20], ylim=(0, 1.6))
    axes.legend(loc="lower right")
    return "fatigue.svg"


def coupling(here):
    axes = panels(height=2.4)
    series = columns("tip.csv")
    axes.plot(series["Time"][:600], series["mast.tip.ux"][:600], label="Coupled run")
    axes.axhline(0.1809, color="0.5", linestyle="--", label="Beam theory, at rest")
    axes.set(xlabel="Time, s", ylabel="Tip deflection, m")
    axes.legend()
    return "tip.svg"


def plugin(here):
    histories("plugin-results", ("Speed, rpm", 1, "RotSpeed"), ("Power, kW", 1, "GenPwr"))
    return "slowing.svg"


DRAWINGS = [first_rotor, static_beam, heavy_top, floating_platform, beamdyn_blade, choosing_a_solver, mpi_and_gpu,
            profiling, campbell_diagram, whole_turbine, load_cases, coupling, plugin]

for number in map(int, sys.argv[1:] or range(1, len(DRAWINGS) + 1)):
    (here,) = TUTORIALS.glob(f"{number:02}-*")
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        for name in "build", "tutorials":
            Path(name).symlink_to(TUTORIALS.parent / name)
        for commands in re.findall(r"```sh\n(.*?)```", (here / "README.md").read_text(), re.S):
            shell(commands)
        if picture := DRAWINGS[number - 1](here):
            plt.savefig(here / picture, metadata={"Date": None, "Creator": None})
