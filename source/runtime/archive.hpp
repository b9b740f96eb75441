#pragma once

#include <algorithm>
#include <map>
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
    std::vector<double> values(first, first + all.size() * (sizeof(T) / sizeof(double)));
    exchange(name, values);
    std::copy(values.begin(), values.end(), first);
  }
};

/// A state that is kept in memory, to take a step again.
class Snapshot final : public Archive {
public:
  [[nodiscard]] bool is_reading() const override { return is_reading_; }
  [[nodiscard]] bool is_complete() const override { return false; }
  void set_reading(bool is_reading) { is_reading_ = is_reading; }
  [[nodiscard]] bool empty() const { return numbers_.empty(); }

  void exchange(const std::string& name, std::vector<double>& values) override {
    is_reading_ ? values = numbers_.at(name) : numbers_[name] = values;
  }
  void exchange(const std::string& name, std::string& bytes) override {
    is_reading_ ? bytes = texts_.at(name) : texts_[name] = bytes;
  }

private:
  bool is_reading_ = false;
  std::map<std::string, std::vector<double>> numbers_;
  std::map<std::string, std::string> texts_;
};

}  // namespace samara
