#pragma once

#include <memory>
#include <string>
#include <vector>

#include "io/text/text.hpp"

namespace samara::yaml {

/// A parsed value. Trees never change, so aliases and variants share their parts.
struct Node {
  enum class Kind { empty, scalar, list, map };
  struct Child {
    std::string key;  ///< In a map.
    int key_line = 0;
    std::shared_ptr<const Node> node;
  };
  Kind kind = Kind::empty;
  int line = 0;  ///< Zero for a value that is not from the file.
  std::string text;
  std::vector<Child> children;
  std::size_t size = 1;  ///< Values in all, with aliases spelt out.
  int depth = 0;
};
using Tree = std::shared_ptr<const Node>;

[[nodiscard]] Tree read_tree(const std::filesystem::path& file, const Location& named_at, Inputs& inputs);
/// The same for a text that is not on disk.
[[nodiscard]] Tree parse_text(const std::string& text, const std::filesystem::path& name);

/// A value that was typed elsewhere than in a file.
[[nodiscard]] Tree parse_value(const std::string& text, const Location& where);

/// On one line, in flow style.
[[nodiscard]] std::string to_text(const Node& node);

/// `tree` with `value` at the dotted `path`. Missing keys are added, and a list grows by + or by the index of its
/// length.
[[nodiscard]] Tree with_value(const Tree& tree, const std::string& path, const Tree& value, const Location& where);

}  // namespace samara::yaml
