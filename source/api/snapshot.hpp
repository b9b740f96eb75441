#pragma once

#include <algorithm>
#include <map>

#include "runtime/archive.hpp"

namespace samara::api {

/// A state that is kept in memory. A model that has since gained loads or drives can still read it.
class Snapshot final : public Archive {
public:
  explicit Snapshot(bool is_complete) : is_complete_(is_complete) {}

  [[nodiscard]] bool is_reading() const override { return is_reading_; }
  [[nodiscard]] bool is_complete() const override { return is_complete_; }
  [[nodiscard]] bool empty() const { return numbers_.empty(); }

  Snapshot& for_writing() { return turned(false); }
  Snapshot& for_reading() { return turned(true); }

  void exchange(const std::string& name, std::vector<double>& values) override {
    std::vector<double>& kept = numbers_[name];
    if (is_reading_) {
      std::copy_n(kept.begin(), std::min(kept.size(), values.size()), values.begin());
    } else {
      kept = values;
    }
  }
  void exchange(const std::string& name, std::string& bytes) override {
    is_reading_ ? bytes = texts_.at(name) : texts_[name] = bytes;
  }

private:
  Snapshot& turned(bool is_reading) {
    is_reading_ = is_reading;
    return *this;
  }

  bool is_complete_;
  bool is_reading_ = false;
  std::map<std::string, std::vector<double>> numbers_;
  std::map<std::string, std::string> texts_;
};

}  // namespace samara::api
