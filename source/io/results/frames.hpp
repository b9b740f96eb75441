#pragma once

#include <array>

#include "io/results/netcdf.hpp"
#include "model/sketch.hpp"

namespace samara {

/// The deformed structure at one time, and the solver's work up to then.
struct Picture {
  double time = 0.0;
  std::array<double, 4> work{};  ///< Steps, Newton iterations, factorisations and retries.
  std::vector<Motion> frames;    ///< Only their displacements and rotations are kept.
};

/// Writes frames.nc, which holds a Sketch and then its pictures.
class FrameWriter {
public:
  FrameWriter(const std::filesystem::path& path, const Sketch& sketch);

  void add(const Picture& picture);
  void flush() { file_.flush(); }

private:
  NetcdfFile file_;
  std::size_t count_ = 0;
  int time_;
  int work_;
  int displacement_;
  int rotation_;
};

/// Throws InputError.
class FrameReader {
public:
  explicit FrameReader(const std::filesystem::path& path);

  [[nodiscard]] const Sketch& sketch() const { return sketch_; }
  [[nodiscard]] std::size_t size() const { return count_; }
  [[nodiscard]] Picture picture(std::size_t index);

private:
  NetcdfFile file_;
  Sketch sketch_;
  std::size_t count_ = 0;
};

}  // namespace samara
