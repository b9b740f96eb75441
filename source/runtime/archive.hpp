#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace samara {

/// Where a simulation's state goes to, or comes from, by name. One function for each class serves both ways.
class Archive {
public:
  virtual ~Archive() = default;

  [[nodiscard]] virtual bool is_reading() const = 0;
  /// It is to serve another process, and so also holds the tangent and the controller.
  [[nodiscard]] virtual bool is_complete() const = 0;

  /// When reading, `values` has the size that is expected.
  virtual void exchange(const std::string& name, std::vector<double>& values) = 0;
  virtual void exchange(const std::string& name, std::string& bytes) = 0;

  /// Of any arithmetic types.
  template <class... T>
  void numbers(const std::string& name, T&... items) {
    std::vector<double> values{static_cast<double>(items)...};
    exchange(name, values);
    std::size_t k = 0;
    ((items = static_cast<T>(values[k++])), ...);
  }

  /// Of a type that is made of doubles.
  template <class T>
  void items(const std::string& name, std::vector<T>& all) {
    auto* first = reinterpret_cast<double*>(all.data());
    std::vector<double> values(first, reinterpret_cast<double*>(all.data() + all.size()));
    exchange(name, values);
    std::copy(values.begin(), values.end(), first);
  }
};

}  // namespace samara
