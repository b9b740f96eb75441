#include <filesystem>
#include <fstream>

#include "support/beamdyn_files.hpp"
#include "support/callers.hpp"
#include "support/modes.hpp"
#include "support/testing.hpp"
#include "support/turbines.hpp"

/// A test that reads files in Python. It is skipped without Debian's python3-xarray and python3-netcdf4.
#define PYTHON_TEST(name) TEST_CASE((name)*doctest::skip(!has_xarray()))

namespace samara::test {
namespace {

namespace fs = std::filesystem;

bool has_xarray() {
  const fs::path packages = "/usr/lib/python3/dist-packages";
  return fs::exists(packages / "xarray") && fs::exists(packages / "netCDF4");
}

void check_in_python(const Folder& folder, const std::string& script) {
  check_refusal(python({"-c", "import os, sys\nos.chdir(sys.argv[1])\n" + script, folder / ""}), 0, {});
}

void write_results(const Folder& folder, const std::string& name, const std::string& model, const Words& options,
                   const std::string& command = "run", int ranks = 0) {
  const Outcome outcome =
      samara(command_line(command, folder.write("model.yaml", model), folder / name, options), ranks);
  REQUIRE_MESSAGE(outcome.status == 0, outcome.output);
}

/// The program's files cannot grow beyond `blocks` of 512 bytes.
Outcome with_file_limit(int blocks, const Words& arguments) {
  Words command{"sh", "-c", R"(trap '' XFSZ; ulimit -f "$0"; exec "$@")", std::to_string(blocks), program()};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return execute(command);
}

const std::string windy_turbine =
    turbine_model("wind: {speed: 9}, tower: {damping: 0.005}") + "analysis: {step: 0.05, end: 1}\n";

/// Reads VTK's XML files as their specification says, and checks that their parts fit together.
const std::string vtk_reader = R"(
import base64, numpy as np, xml.etree.ElementTree as xml
def read(path):
    piece = xml.parse(path).find('PolyData/Piece')
    def values(array):
        data = base64.b64decode(array.text)
        assert int.from_bytes(data[:8], 'little') == len(data) - 8
        return np.frombuffer(data[8:], array.get('type').lower()).reshape(-1, int(array.get('NumberOfComponents')))
    found = {a.get('Name'): values(a) for a in piece.findall('Points/*') + piece.findall('PointData/*')}
    count = int(piece.get('NumberOfPoints'))
    assert all(a.shape == (count, 3) and np.isfinite(a).all() for a in found.values())
    for kind, corners in ('Verts', 1), ('Lines', 2), ('Polys', 4):
        points, ends = (values(a).ravel() for a in piece.find(kind))
        assert list(ends) == [corners * (k + 1) for k in range(int(piece.get('NumberOf' + kind)))]
        assert len(points) == corners * len(ends) and all(0 <= points) and all(points < count)
        found[kind] = points.reshape(-1, corners)
    return found
def series(folder):
    return [(float(s.get('timestep')), read(folder + '/' + s.get('file')))
            for s in xml.parse(folder + '/motion.pvd').iter('DataSet')]
def nearest(points, point):
    return np.linalg.norm(points - point, axis=1).argmin()
)";

}  // namespace

PYTHON_TEST("series.nc opens in xarray, with units and the numbers of series.csv") {
  const Folder folder;
  write_results(folder, "rotor", tutorial_rotor(), {"analysis.end=6"});
  write_results(folder, "static", cantilever(2.0, 4, "[1e6, 1e6, 1e6, 50, 50, 80]"), {"outputs=[beam@0.5]"});
  write_results(folder, "turbine", windy_turbine, {}, "run", 2);
  write_results(folder, "names",
                "samara: 1\nbodies: [{name: 'flügel/1', position: [0, 0, 0], mass: 1, inertia: [1, 1, 1]}]\n",
                {"analysis={type: dynamic, step: 0.1, end: 1}", "outputs=[flügel/1]"});
  const std::string rotor = folder.write("rotor.yaml", tutorial_rotor());
  CHECK(execute({"sh", "-c",
                 R"("$@" & while [ ! -e "$0" ] && kill -0 $!; do sleep 0.01; done; sleep 0.02; kill -KILL $!; wait $!)",
                 folder / "killed/checkpoint.nc", program(), "run", rotor, "-o", folder / "killed", "--set",
                 "analysis={type: dynamic, step: 0.01, end: 1e4, checkpoint_every: 0.5}"})
            .status == 137);
  check_in_python(folder, R"(
import csv, io, numpy as np, xarray
units = {}
for name in 'rotor', 'static', 'turbine', 'names', 'killed':
    text = open(name + '/series.csv', encoding='utf-8').read()
    heading, *rows = csv.reader(io.StringIO(text[:text.rindex('\n')]))
    data = xarray.open_dataset(name + '/series.nc')
    count = data.sizes['Time']
    assert count == len(rows) or (name == 'killed' and 50 < count < len(rows)), name
    found = {data[v].attrs.get('long_name', v): data[v] for v in data.variables}
    assert sorted(found) == sorted(heading), name
    for channel, column in zip(heading, np.array(rows, dtype=float).T):
        assert np.array_equal(found[channel].values, column[:count]), channel
        units[channel] = found[channel].attrs['units']
    assert xarray.open_dataset(name + '/frames.nc').displacement.notnull().all()
assert xarray.open_dataset('killed/checkpoint.nc').attrs['samara_checkpoint'] == '2'
assert xarray.open_dataset('rotor/series.nc').sel(Time=0.07)['blade1.tip.z'] > 40
for channel, unit in {'Time': 's', 'blade1.tip.vx': 'm/s', 'blade1.tip.qw': '1', 'shaft.mx': 'N m', 'flügel/1.x': 'm',
                      'TwrBsMyt': 'kN m', 'BldPitch1': 'degree'}.items():
    assert units[channel] == unit, (channel, units[channel])
)");
}

TEST_CASE("thinned output has every n-th row, and the last") {
  const Series all = run(tutorial_rotor(), {"analysis.end=0.3"}).series;
  const Series thin = run(tutorial_rotor(), {"analysis.end=0.3", "analysis.output_every=7"}).series;
  REQUIRE(thin.rows() == 6);
  for (int row = 0; row < thin.rows(); ++row) {
    for (const std::string& name : all.names()) CHECK(thin.at(name, row) == all.at(name, std::min(7 * row, 30)));
  }
}

TEST_CASE("a long swing that dies away, or grows, does the damage of its half cycles") {
  constexpr int peaks = 20000;
  const auto amplitude = [](int k) { return std::exp(-1e-4 * k); };
  std::string rows = "Time,dying,growing\n";
  double damage = 0.0;
  for (int k = 0; k <= peaks; ++k) {
    const double sign = k % 2 == 0 ? 1.0 : -1.0;
    rows += text(k) + "," + text(sign * amplitude(k)) + "," + text(sign * amplitude(peaks - k)) + "\n";
    if (k > 0) damage += 0.5 * std::pow(amplitude(k - 1) + amplitude(k), 4);
  }
  const Folder folder;
  const Rows table(folder.write("table.csv", execute({program(), "stats", folder.write("swing.csv", rows)}).output));
  for (const int row : {0, 1}) CHECK(table.at("del4", row) == near(std::pow(damage / peaks, 0.25), 1e-4));
}

TEST_CASE("stats takes the channels that are chosen, in their order") {
  const Folder folder;
  const std::string file = folder.write("a.csv", "Time,tip.x,tip.y,GenPwr,a[1]\n0,1,2,3,4\n1,3,4,5,6\n");
  const Outcome chosen = samara({"stats", file, "--channels", "genpwr, tip.*,tip.x,a[1]", "--exponents", ""});
  CHECK(chosen.output == "channel,mean,std,min,max\nGenPwr,4,1,3,5\ntip.x,2,1,1,3\ntip.y,3,1,2,4\na[1],5,1,4,6\n");
  check_refusal(samara({"stats", file, "--channels", "GenPower"}), 2, {"a.csv", "--channels", "'GenPwr'"});
}

TEST_CASE("stats reads a series that is larger than any input may be, and a last row without a line end") {
  const Folder folder;
  const std::string one = "1." + std::string(1U << 20U, '0');
  std::ofstream large(folder / "large.csv");
  large << "Time,a\n";
  for (int k = 0; k < 260; ++k) large << k << ',' << one << '\n';
  large.close();
  check_refusal(samara({"stats", folder / "large.csv"}), 0, {"a,1,0,1,1"});
  check_refusal(samara({"stats", folder.write("open.csv", "Time,a\n0,1\n1,3")}), 0, {"a,2,1,1,3"});
  check_refusal(samara({"stats", folder.write("tiny.csv", "Time,a\n0,2\n1,1e-999\n")}), 0, {"a,1,1,0,2"});
}

PYTHON_TEST("a VTK series moves as the channels say, and a turbine's has surfaces") {
  const Folder folder;
  write_results(folder, "rotor", tutorial_rotor(), {"analysis.end=0.5", "analysis.frame_every=2", "--vtk"});
  write_results(folder, "rotor", tutorial_rotor(), {"analysis.end=0.5", "analysis.frame_every=20", "--vtk"}, "run", 2);
  write_results(folder, "turbine", windy_turbine, {});
  check_refusal(samara({"report", folder / "turbine", "--vtk"}), 0, {"motion.pvd", "5 times"});
  check_in_python(folder, vtk_reader + R"(
rows = np.genfromtxt('rotor/series.csv', delimiter=',', names=True, deletechars='')
pictures = series('rotor')
assert [time for time, _ in pictures] == [0, 0.2, 0.4, 0.5] and len(os.listdir('rotor/motion')) == 4
for time, picture in pictures:
    row = rows[round(time / 0.01)]
    tip, moved = ([row['blade1.tip.' + stem + axis] for axis in 'xyz'] for stem in ('', 'u'))
    k = nearest(picture['position'], tip)
    assert np.allclose(picture['position'][k], tip, 0, 1e-5) and np.allclose(picture['displacement'][k], moved, 0, 1e-5)

# The surfaces turn by a radian or more, and keep their edges' lengths. They face outwards, and span the whole turbine.
picture = series('turbine')[-1][1]
now, faces = picture['position'], picture['Polys']
rest = now - picture['displacement']
edges = lambda points: np.linalg.norm(points[faces] - points[np.roll(faces, 1, 1)], axis=2)
assert np.abs(picture['displacement']).max() > 30 and np.abs(edges(now) - edges(rest)).max() < 0.1
assert abs(rest[faces][..., 2].min()) < 1e-3 and abs(rest[faces][..., 2].max() - rest[picture['Lines']][..., 2].max()) < 0.2
around = faces[0][1] - faces[0][0]
rings = rest[faces].reshape(-1, around, 4, 3)
normals = np.cross(rings[:, :, 2] - rings[:, :, 0], rings[:, :, 3] - rings[:, :, 1])
volumes = (normals * (rings.mean(2) - rings.mean((1, 2))[:, None])).sum((1, 2))
assert all(volumes > 0), volumes
)");
}

PYTHON_TEST("VTK mode shapes are those of beam theory, and a turbine's surfaces follow its beams") {
  const Folder folder;
  write_results(folder, "beam", cantilever(2.0, 10, "[1e9, 1e9, 1e9, 50, 50, 80]", "[1, 1, 1, 2e-6, 1e-6, 1e-6]"),
                {"--count", "2", "--vtk"}, "modes");
  write_results(folder, "turbine", windy_turbine, {"--count", "6", "--rpm", "12", "--vtk"}, "modes");
  check_in_python(folder, vtk_reader + R"(
import csv
beam = read('beam/modes.vtp')
x = 1.8751041 * beam['position'][:, 0] / 2
exact = np.cosh(x) - np.cos(x) - 0.7340955 * (np.sinh(x) - np.sin(x))
first = next(v for name, v in beam.items() if name.startswith('mode 1:'))
assert np.allclose(first / first[x.argmax(), 2], np.outer(exact / 2, [0, 0, 1]), 0, 1e-4)

turbine = read('turbine/modes.vtp')
shapes = list(csv.DictReader(open('turbine/shapes.csv')))
skin = np.unique(turbine['Polys'])
for mode in csv.DictReader(open('turbine/modes.csv')):
    name = 'mode {mode}: {label}'.format(**mode)
    field = turbine[name] + 1j * turbine[name + ' (imaginary)']
    for row in (row for row in shapes if row['mode'] == mode['mode'] and row['station'] == '1'):
        place = [float(row[axis]) for axis in 'xyz']
        u = [float(row['u' + axis]) + 1j * float(row['u' + axis + '_im']) for axis in 'xyz']
        assert np.allclose(field[nearest(turbine['position'], place)], u, 0, 1e-6), name
        beside = skin[nearest(turbine['position'][skin], place)]
        assert np.allclose(field[beside], u, 0, 0.05 * np.abs(field).max()), name
assert len(skin) > 1000
)");
}

TEST_CASE("a full disk is an error that names the file") {
  const Folder folder;
  const std::string rotor = folder.write("rotor.yaml", tutorial_rotor() + "statistics: {from: 0}\n");
  const auto check_fails = [&](const std::string& name, const Words& command, int ranks = 0) {
    const fs::path link = folder / ("out/" + name);
    fs::create_directories(link.parent_path());
    fs::remove(link);
    fs::create_symlink("/dev/full", link);
    check_refusal(samara(command, ranks), 1, {name, "No space left"});
    fs::remove(link);
  };
  const Words running = command_line("run", rotor, folder / "out", {"analysis.end=0.1", "--vtk", "--profile"});
  for (const char* name : {"series.csv", "series.nc", "statistics.csv", "summary.json", "motion/00001.vtp",
                           "motion.pvd", "profile.txt", "trace.json"})
    check_fails(name, running);
  check_fails("series.nc", running, 2);
  check_fails("report.html", {"report", folder / "out"});
  for (const char* name : {"modes.csv", "shapes.csv", "modes.vtp"})
    check_fails(name, command_line("modes", rotor, folder / "out", {"--count", "2", "--vtk"}));
  check_fails("case.out", command_line("run", BeamDynFiles().write(folder), folder / "out", {}));
  check_fails("index.csv", command_line("run", rotor, folder / "out", {"sweep={analysis.end: [0.01, 0.02]}"}));
}

TEST_CASE("a disk that fills during a run leaves whole rows and the last checkpoint, from which the run resumes") {
  const Folder folder;
  const std::string rotor = folder.write("rotor.yaml", tutorial_rotor());
  const auto command = [&](const std::string& name, const Words& options) {
    return command_line("run", rotor, folder / name, options);
  };
  check_refusal(with_file_limit(400, command("out", {"analysis.end=4", "analysis.checkpoint_every=0.5"})), 1,
                {"series.csv", "too large"});
  CHECK(read_text(folder / "out/series.csv").ends_with('\n'));
  CHECK(collect({}, folder / "out").texts.at("/status") != "ok");
  const std::string checkpoint = read_text(folder / "out/checkpoint.nc");
  const Words resuming{"analysis.end=4", "--restart", folder / "out/checkpoint.nc"};
  check_refusal(with_file_limit(100, command("out", resuming)), 1, {"series.csv", "too large"});
  CHECK((read_text(folder / "out/checkpoint.nc") == checkpoint));
  check_refusal(samara(command("out", resuming)), 0, {});
  check_refusal(samara(command("whole", {"analysis.end=4"})), 0, {});
  CHECK((read_text(folder / "out/series.csv") == read_text(folder / "whole/series.csv")));

  check_refusal(
      with_file_limit(200, command("frames", {"analysis.end=2", "analysis.frame_every=1", "analysis.output_every=100",
                                              "analysis.checkpoint_every=none"})),
      1, {"frames.nc", "too large"});
  // In its header, amid its values, and in its last block.
  const Words brief{"analysis.end=0.02", "outputs=[hub]", "analysis.frame_every=none"};
  check_refusal(samara(command("brief", brief)), 0, {});
  const auto blocks = static_cast<int>((fs::file_size(folder / "brief/checkpoint.nc") - 1) / 512);
  for (const int limit : {8, blocks / 2, blocks}) {
    check_refusal(with_file_limit(limit, command("brief", brief)), 1, {"checkpoint.nc", "too large"});
    CHECK(!fs::exists(folder / "brief/checkpoint.nc"));
  }
}

TEST_CASE("a result that cannot be made ends all ranks") {
  const Folder folder;
  fs::create_directories(folder / "out/motion.pvd");
  const std::string rotor = folder.write("rotor.yaml", tutorial_rotor());
  check_refusal(samara(command_line("run", rotor, folder / "out", {"analysis.end=0.1", "--vtk"}), 2), 2,
                {"motion.pvd", "cannot write"});
}

TEST_CASE("a new run leaves no results of an earlier one that would be taken for its own") {
  const Folder folder;
  write_results(folder, "out", tutorial_rotor(), {"analysis.end=0.1", "statistics={from: 0}"});
  folder.write("out/series.csv.earlier", "Time\n0\n");
  write_results(folder, "out", cantilever(2.0, 4, "[1e6, 1e6, 1e6, 50, 50, 80]"), {"analysis.frame_every=none"});
  for (const std::string name : {"checkpoint.nc", "frames.nc", "statistics.csv", "series.csv.earlier"})
    CHECK_MESSAGE(!fs::exists(folder / ("out/" + name)), name);
}

}  // namespace samara::test
