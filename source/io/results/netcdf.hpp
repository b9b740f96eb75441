#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace samara {

/// A NetCDF file in the classic format, which stays readable if its writer is killed. A failure to write throws
/// std::runtime_error, and one to read InputError.
class NetcdfFile {
public:
  enum class Mode { read, create };
  enum class Type { text, whole, single, full };
  static constexpr int of_file = -1;  ///< In place of a variable, for its attributes.

  NetcdfFile(std::filesystem::path path, Mode mode);
  NetcdfFile(const NetcdfFile&) = delete;
  NetcdfFile& operator=(const NetcdfFile&) = delete;
  ~NetcdfFile();

  /// A length of zero makes it grow.
  int add_dimension(const std::string& name, std::size_t length);
  int add_variable(const std::string& name, Type type, const std::vector<int>& dimensions,
                   const std::string& units = "");
  void set_text(int variable, const std::string& name, const std::string& text);
  /// `count` entries along the variable's first dimension, from `first` on. T is its type.
  template <class T>
  void write(int variable, const T* values, std::size_t first, std::size_t count) {
    transfer(variable, const_cast<T*>(values), first, count);
  }
  void flush();
  void close();

  [[nodiscard]] bool has(const std::string& name) const;
  /// It must have that type, and `width` values for each entry along its first dimension.
  [[nodiscard]] int variable(const std::string& name, Type type, std::size_t width = 1) const;
  [[nodiscard]] int variables() const;
  /// Its attribute long_name, if it has one.
  [[nodiscard]] std::string name(int variable) const;
  /// Along its first dimension.
  [[nodiscard]] std::size_t length(int variable) const { return shape(variable)[0]; }
  /// Empty if there is none.
  [[nodiscard]] std::string text(int variable, const std::string& name) const;
  template <class T>
  void read(int variable, T* values, std::size_t first, std::size_t count) {
    transfer(variable, values, first, count);
  }

private:
  [[nodiscard]] std::vector<std::size_t> shape(int variable) const;
  void transfer(int variable, void* values, std::size_t first, std::size_t count);
  void check(int status) const;
  void define(bool is_defining);

  std::filesystem::path path_;
  Mode mode_;
  int id_ = -1;
  bool is_defining_;
};

}  // namespace samara
