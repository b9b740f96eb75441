#pragma once

// The reader of samara's own model files. Each part of a file has a source file; they share a Reader.

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "io/file_cache.hpp"
#include "io/job.hpp"
#include "io/text/csv.hpp"
#include "io/yaml/entry.hpp"

namespace samara::yaml {

/// What a name stands for: one item, or the copies of one, which are consecutive.
struct Named {
  enum class Kind { body, beam, joint, spring, bushing };
  Kind kind = Kind::body;
  int first = 0;
  int pattern = none;  ///< For copies; see Reader::copies_of.
};

/// Evenly spaced turns about a line.
struct Copies {
  int count = 1;
  Vec3 axis;
  Vec3 centre;
  bool is_given = false;

  /// What takes the first copy to copy `k`, counted from 0.
  [[nodiscard]] Pose pose(int k) const;
};

/// A place as written, which may be on each of a part's copies.
struct Places {
  Place first;
  Copies copies;

  [[nodiscard]] Place of_copy(int k) const {
    return {first.kind, copies.is_given ? first.index + k : first.index, first.station};
  }
};

class Reader {
public:
  Reader(std::filesystem::path file, FileCache& cache) : files(cache), file_(std::move(file)) {}

  Job job;
  FileCache& files;

  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  /// Of the file that an entry names.
  [[nodiscard]] std::filesystem::path path(const Entry& entry) {
    return paths_[entry.where().key] = path_from(file_, entry.text());
  }
  /// The model's tree, in which all the paths that have been read hold from any folder.
  [[nodiscard]] Tree with_absolute_paths(Tree tree) const;
  /// The last is kept, since many loads may take their columns from one file.
  const Csv& table_file(const Entry& entry);
  const beamdyn::Primary& primary_file(const Entry& entry) {
    return files.primary_files.read(path(entry), entry.where(), job.inputs);
  }

  /// Registers the entry's name for an item and its copies, from index `first` on, and returns the items' names.
  /// Without `is_needed` the name may be absent.
  std::vector<std::string> declare(const Entry& name, Named::Kind kind, std::size_t first, const Copies& copies,
                                   bool is_needed = true);
  /// Null if there is no such name.
  [[nodiscard]] const Named* find(const std::string& name) const;
  [[nodiscard]] Copies copies_of(const Named& named) const {
    return named.pattern == none ? Copies{} : patterns_[named.pattern];
  }
  /// A body or a beam, by name.
  [[nodiscard]] const Named& part(const Entry& entry, const std::string& name) const;
  [[nodiscard]] Places places(const Entry& entry) const;

  /// Counts nodes, or other items, against the limit.
  void count_nodes(double nodes, const Entry& entry);

private:
  std::filesystem::path file_;
  std::map<std::string, std::filesystem::path> paths_;  // By dotted key.
  Csv table_;
  std::unordered_map<std::string, Named> names_;
  std::vector<Copies> patterns_;
  double nodes_ = 0.0;
};

/// `columns` functions of time: from a constant, from rows [time, value...], or from a CSV file. Values are multiplied
/// by `unit`.
[[nodiscard]] std::vector<Table> read_tables(Reader& reader, const Entry& entry, int columns, double unit = 1.0);
/// An index into Model::factors; none if the entry is absent.
[[nodiscard]] int read_factor(Reader& reader, const Entry& entry);

void read_bodies(Reader& reader, const Entry& list);
/// `needs_mass`: gravity or spin acts, so no section may leave its mass out.
void read_beams(Reader& reader, const Entry& list, bool needs_mass);
void read_joints(Reader& reader, const Entry& list);
void read_springs(Reader& reader, const Entry& list);
void read_bushings(Reader& reader, const Entry& list);
void read_loads(Reader& reader, const Entry& list);
void read_outputs(Reader& reader, const Entry& list);

/// `file` is where the tree came from.
[[nodiscard]] Job read_model(const Tree& given, const std::filesystem::path& file, FileCache& files);

/// Of what follows a beam's name in a place: .root, .tip or @0.35.
[[nodiscard]] std::optional<double> station_of(const std::string& ending);

}  // namespace samara::yaml
