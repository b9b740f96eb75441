#pragma once

#include <initializer_list>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "io/yaml/tree.hpp"
#include "math/rotation.hpp"

namespace samara::yaml {

/// A value with its place in the file, or a key that is absent. Each way to read it throws InputError if it does not
/// fit.
class Entry {
public:
  Entry(const Node& root, std::string file) : node_(&root), where_{std::move(file), std::max(root.line, 1)} {}

  explicit operator bool() const { return node_ != nullptr; }
  [[nodiscard]] const Location& where() const { return where_; }
  [[noreturn]] void fail(const std::string& message) const;

  [[nodiscard]] bool is_scalar() const { return node_ != nullptr && node_->kind == Node::Kind::scalar; }
  [[nodiscard]] bool is_list() const { return node_ != nullptr && node_->kind == Node::Kind::list; }
  [[nodiscard]] bool is_map() const { return node_ != nullptr && node_->kind == Node::Kind::map; }
  [[nodiscard]] bool is_word(std::string_view word) const { return is_scalar() && node_->text == word; }
  /// The same for all aliases of one value.
  [[nodiscard]] const Node* node() const { return node_; }

  [[nodiscard]] Entry as_absent() const { return {nullptr, where_}; }
  /// The same entry. Each value below it that is not from the file puts its dotted path into `paths` when it is read.
  [[nodiscard]] Entry noting(std::set<std::string>& paths) const { return {node_, where_, &paths}; }

  /// Refuses other keys. An absent map passes.
  void allow(const std::vector<std::string_view>& keys) const;
  /// Refuses the keys, which `reason` rules out.
  void forbid(std::initializer_list<std::string_view> keys, std::string_view reason) const;
  /// Refuses a key that is given twice.
  [[nodiscard]] Entry operator[](std::string_view key) const;
  /// Of a list; none if it is absent or left empty.
  [[nodiscard]] std::vector<Entry> items() const;
  [[nodiscard]] std::vector<Entry> items(std::size_t count, std::string_view form) const;

  [[nodiscard]] const std::string& text() const;
  /// The position of the word among `words`.
  [[nodiscard]] int choice(const std::vector<std::string_view>& words) const;
  [[nodiscard]] bool flag(bool otherwise) const;
  [[nodiscard]] double number(std::optional<double> otherwise = {}) const;
  [[nodiscard]] double positive(std::optional<double> otherwise = {}) const;
  [[nodiscard]] double not_negative(std::optional<double> otherwise = {}) const;
  [[nodiscard]] double fraction(std::optional<double> otherwise = {}) const;
  [[nodiscard]] int whole(int least, int most, std::optional<int> otherwise = {}) const;
  /// Of a list.
  [[nodiscard]] std::vector<double> numbers() const;
  [[nodiscard]] Vec3 vector(std::optional<Vec3> otherwise = {}) const;
  /// Made of unit length.
  [[nodiscard]] Vec3 direction() const;
  /// A `size` x `size` matrix or its diagonal, in the corner of the result.
  [[nodiscard]] Mat6 matrix(int size) const;
  /// A quaternion, a turn `{about, angle}`, or a list of turns to make in order; no rotation if it is absent.
  [[nodiscard]] Quat orientation() const;

  /// Of a map: the one of `key` and `key`_deg that is given, and what turns its numbers into radians.
  [[nodiscard]] std::pair<Entry, double> angular(const std::string& key) const;
  [[nodiscard]] double angle(const std::string& key, std::optional<double> otherwise = {}) const;

private:
  Entry(const Node* node, Location where, std::set<std::string>* noted = nullptr)
      : node_(node), where_(std::move(where)), noted_(noted) {}
  [[nodiscard]] Entry child(const Node::Child& child, const std::string& step) const;
  [[nodiscard]] const Node& expect(Node::Kind kind, std::string_view form) const;

  const Node* node_;
  Location where_;
  std::set<std::string>* noted_ = nullptr;
};

}  // namespace samara::yaml
