#pragma once

#include <string>
#include <utility>
#include <vector>

#include "io/yaml/tree.hpp"
#include "math/rotation.hpp"

namespace samara::yaml {

/// A value that samara makes up, to be read like one from a file.
class Value {
public:
  using Keys = std::vector<std::pair<std::string, Value>>;

  // The conversions let a tree be written as it looks.
  Value(Tree tree = nullptr) : tree_(std::move(tree)) {}
  Value(const std::string& text);
  Value(const char* text) : Value(std::string(text)) {}
  Value(double number);
  Value(int number) : Value(static_cast<double>(number)) {}
  Value(const Vec3& vector);
  Value(const Vec6& vector);
  Value(const Quat& rotation);
  Value(const Mat3& matrix);
  Value(const Mat6& matrix);

  [[nodiscard]] static Value list(const std::vector<Value>& items);
  /// Keys without a value are left out.
  [[nodiscard]] static Value map(const Keys& keys);

  [[nodiscard]] const Tree& tree() const { return tree_; }

private:
  Tree tree_;
};

/// Null if it is absent or empty, or if `map` is no map.
[[nodiscard]] Tree child_of(const Tree& map, std::string_view key);

/// As a file.
[[nodiscard]] std::string to_yaml(const Node& node);

}  // namespace samara::yaml
