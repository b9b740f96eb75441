#pragma once

// samara's C++ interface; see docs/library.md. Units are the model's, and vectors are in global axes. Under MPI, all
// ranks of the communicator make the same calls with the same values, and get the same answers. Call it from one
// thread.

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace samara::api {

/// All that this interface throws.
class Error : public std::runtime_error {
public:
  enum class Code : std::uint8_t { failure = 1, bad_input = 2, no_convergence = 3, interrupted = 4, failed_cases = 5 };

  Error(Code code, const std::string& message) : std::runtime_error(message), code_(code) {}
  [[nodiscard]] Code code() const { return code_; }

private:
  Code code_;
};

/// A description, in the words of a model file. It is read and checked when it is used.
class Model {
public:
  /// Of any file that the program runs.
  [[nodiscard]] static Model load(const std::filesystem::path& file);
  /// Of a model file's text. Paths in it start at the working folder.
  [[nodiscard]] static Model parse(std::string text = "samara: 1");

  /// As --set does: set("analysis", "{type: static}").
  Model& set(const std::string& key, const std::string& value);
  Model& set(const std::string& key, double value);
  /// Appends to a list: add("bodies", "{name: hub, mass: 1000, ...}").
  Model& add(const std::string& list, const std::string& entry) { return set(list + ".+", entry); }

  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  [[nodiscard]] const std::optional<std::string>& text() const { return text_; }
  [[nodiscard]] const std::vector<std::string>& changes() const { return changes_; }

private:
  Model() = default;

  std::filesystem::path file_;
  std::optional<std::string> text_;
  std::vector<std::string> changes_;
};

struct Settings {
  std::optional<int> communicator;  ///< As MPI_Comm_c2f gives it; otherwise MPI_COMM_WORLD.
  std::string solver;               ///< As for --solver.
  std::string petsc;                ///< Options, as on a command line. They are kept apart from the caller's own.
  bool vtk = false;                 ///< As --vtk, for `run`, `restart` and `modes`.
};

// These do what the program's commands do, and write the same files. Those that solve return the path of their main
// table: series.csv, modes.csv, buckling.csv, power_curve.csv, or a batch's index.csv.

/// `cases` is a table, as for --cases. Its values replace the model's, also those that were `set`.
std::filesystem::path run(const Model& model, const std::filesystem::path& folder, const Settings& settings = {},
                          const std::filesystem::path& cases = {});
/// As `run` with --restart.
std::filesystem::path restart(const Model& model, const std::filesystem::path& folder,
                              const std::filesystem::path& checkpoint, const Settings& settings = {});
/// `count` and `rpm` are as for the options; zero and empty leave them to the model.
std::filesystem::path modes(const Model& model, const std::filesystem::path& folder, const Settings& settings = {},
                            int count = 0, const std::string& rpm = {});
/// `winds` is FROM:TO:POINTS, or empty for cut-in to cut-out.
std::filesystem::path curve(const Model& model, const std::filesystem::path& folder, const Settings& settings = {},
                            const std::string& winds = {});
/// Throws unless the model and all its cases are valid. Without a folder it writes nothing.
void check(const Model& model, const std::filesystem::path& folder = {}, const Settings& settings = {},
           const std::filesystem::path& cases = {});
/// Writes report.html into a folder of results; with `vtk`, also motion.pvd. It uses no MPI, so call it on one rank.
void report(const std::filesystem::path& folder, bool vtk = false);

/// Loads a controller or a solver, as --plugin does.
void load_plugin(const std::filesystem::path& library, const Settings& settings = {});
[[nodiscard]] std::string version();

using Vector = std::array<double, 3>;

struct Motion {
  Vector position;
  std::array<double, 4> rotation;  ///< Since the reference shape, as a unit quaternion: w, x, y, z.
  Vector velocity;
  Vector angular_velocity;
  Vector acceleration;
  Vector angular_acceleration;
};

struct Load {
  Vector force{};
  Vector moment{};
};

class CoupledRun;

/// A run that the caller steps. It writes no files. It finds its initial state when it is first read or stepped, with
/// the loads that are set by then. After that, whatever is set holds from the end of the next step until it is set
/// again.
class Simulation {
public:
  explicit Simulation(const Model& model, const Settings& settings = {});
  Simulation(Simulation&& other) noexcept;
  Simulation& operator=(Simulation&& other) noexcept;
  ~Simulation();

  /// Takes steps of analysis.step, up to analysis.end. In a static analysis it finds the equilibrium under what is set.
  void step(std::int64_t count = 1);
  [[nodiscard]] bool is_finished();
  [[nodiscard]] double time();
  [[nodiscard]] double step_size() const;

  /// The model's outputs: the columns of series.csv after Time. The values last until the next call.
  [[nodiscard]] const std::vector<std::string>& channel_names() const;
  [[nodiscard]] const std::vector<std::string>& channel_units() const;
  [[nodiscard]] std::span<const double> channels();
  [[nodiscard]] double channel(const std::string& name);

  /// A place is a body, BEAM.root, BEAM.tip or BEAM@0.35.
  [[nodiscard]] Motion motion(const std::string& place);
  /// In addition to the model's own loads.
  void set_load(const std::string& place, const Load& load);

  /// Fastens the caller's points, given in the reference shape, to a place or each to the nearest section of a beam.
  /// Returns the set's number. Its loads and motions conserve force, moment and power.
  int add_points(const std::string& part, std::span<const Vector> points);
  [[nodiscard]] std::size_t point_count(int set) const;
  void set_loads(int set, std::span<const Load> loads);
  void get_motions(int set, std::span<Motion> motions);

  /// For a joint that the model drives: a value for each driven coordinate, displacements first.
  void set_joint_target(const std::string& joint, std::span<const double> positions);
  void set_joint_speed(const std::string& joint, std::span<const double> speeds);
  /// The torque on a free hinge or, if the joint only slides, the force. It replaces the model's.
  void set_joint_effort(const std::string& joint, double effort);

  /// Keeps the state in memory, so that `restore` can go back to it any number of times, even from a failed step.
  void save();
  void restore();

  void write_checkpoint(const std::filesystem::path& file);
  /// First add the points, loads and targets that the writer had, in the same order.
  void read_checkpoint(const std::filesystem::path& file);

private:
  template <class Work>
  decltype(auto) with_run(const Work& work) const;

  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace samara::api
