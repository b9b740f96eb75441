#include "io/yaml/tree.hpp"

#include <fmt/format.h>
#include <yaml-cpp/anchor.h>
#include <yaml-cpp/emitterstyle.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/node/node.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <sstream>
#include <string_view>

#include "io/limits.hpp"

namespace samara::yaml {
namespace {

/// A map's own keys win, and then those of the earlier of the others.
void merge(Node& map, const std::vector<Tree>& others) {
  std::set<std::string> keys;
  for (const Node::Child& child : map.children) keys.insert(child.key);
  for (const Tree& other : others) {
    for (const Node::Child& child : other->children) {
      if (keys.insert(child.key).second) map.children.push_back(child);
    }
  }
}

/// Builds a tree from yaml-cpp's events, which keeps the lines and lets the limits act before memory is spent.
class Builder final : public YAML::EventHandler {
public:
  Builder(Location where, bool counts_lines) : where_(std::move(where)), counts_lines_(counts_lines) {}

  [[nodiscard]] Tree result() const { return result_; }
  [[nodiscard]] Location at(const YAML::Mark& mark) const {
    return counts_lines_ ? Location{where_.file, mark.line + 1} : where_;
  }
  [[noreturn]] void refuse_depth(const YAML::Mark& mark) const {
    throw InputError(at(mark),
                     fmt::format("values nest deeper than the limit of {}; check the brackets", limits::yaml_depth));
  }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    add(std::make_shared<Node>(Node{.line = line(mark)}), anchor, mark);
  }
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    if (tag == "!include")
      throw InputError(at(mark),
                       "!include is not read; put that file's contents here, or join the files with windIO's load_yaml "
                       "and write_yaml");
    // A long text counts as several values, since its aliases may be spelt out too.
    add(std::make_shared<Node>(Node{Node::Kind::scalar, line(mark), value, {}, 1 + value.size() / 32}), anchor, mark);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    if (!anchors_.contains(anchor))
      throw InputError(at(mark), "an alias refers to the value that holds it; refer to one that is complete");
    add(anchors_[anchor], YAML::NullAnchor, mark);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(Node::Kind::list, anchor, mark);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(Node::Kind::map, anchor, mark);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

private:
  struct Open {
    Node node;
    YAML::anchor_t anchor;
    YAML::Mark mark;
    Tree key;                  // Waiting for its value.
    std::vector<Tree> merged;  // By the key <<.
  };

  [[nodiscard]] int line(const YAML::Mark& mark) const { return counts_lines_ ? mark.line + 1 : 0; }

  void open(Node::Kind kind, YAML::anchor_t anchor, const YAML::Mark& mark) {
    if (open_.size() == limits::yaml_depth) refuse_depth(mark);
    open_.push_back({{kind, line(mark)}, anchor, mark});
  }

  void close() {
    Open done = std::move(open_.back());
    open_.pop_back();
    if (!done.merged.empty()) merge(done.node, done.merged);
    if (done.node.kind == Node::Kind::map && done.node.children.size() > limits::yaml_keys)
      throw InputError(
          at(done.mark),
          fmt::format("the keys that start here pass the limit of {}; check the indentation", limits::yaml_keys));
    add(std::make_shared<Node>(std::move(done.node)), done.anchor, done.mark);
  }

  void add(const Tree& node, YAML::anchor_t anchor, const YAML::Mark& mark) {
    if (anchor != YAML::NullAnchor) anchors_[anchor] = node;
    if (open_.empty()) {
      if (result_ && result_->kind != Node::Kind::empty && node->kind != Node::Kind::empty)
        throw InputError(at(mark), "a second document starts here; keep one model in a file");
      if (!result_ || node->kind != Node::Kind::empty) result_ = node;
      return;
    }
    Open& parent = open_.back();
    parent.node.size += node->size;
    parent.node.depth = std::max(parent.node.depth, node->depth + 1);
    if (parent.node.depth > limits::yaml_depth)
      throw InputError(at(mark), fmt::format("with their aliases spelt out, values nest deeper than the limit of {}",
                                             limits::yaml_depth));
    if (parent.node.size > limits::yaml_values) {
      throw InputError(at(mark), fmt::format("with its aliases spelt out the file has more than the limit of {} values",
                                             limits::yaml_values));
    }
    if (parent.node.kind == Node::Kind::list) {
      parent.node.children.push_back({.node = node});
    } else if (const Tree key = std::exchange(parent.key, nullptr); !key) {
      if (node->kind != Node::Kind::scalar)
        throw InputError(at(mark), "a key must be a word; check the commas, colons and brackets here");
      parent.key = node;
    } else if (key->text == "<<") {
      for (const Node::Child& item :
           node->kind == Node::Kind::list ? node->children : std::vector<Node::Child>{{.node = node}}) {
        if (item.node->kind != Node::Kind::map)
          throw InputError(at(mark), "<< merges keys with values; give an alias of such, or a list of them");
        parent.merged.push_back(item.node);
      }
    } else {
      parent.node.children.push_back({key->text, key->line, node});
    }
  }

  Location where_;
  bool counts_lines_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Tree> anchors_;
  Tree result_;
};

/// yaml-cpp scans to the closing bracket before it reports an opening one, at up to 400 bytes for each punctuation mark
/// on the way. Comments and quotes may leave brackets open too, so the bound on those is loose, and the builder applies
/// the exact one.
void refuse_long_scan(const std::string& text, const Builder& builder) {
  YAML::Mark mark;
  int open = 0;
  std::size_t marks = 0;
  for (const char c : text) {
    mark.line += c == '\n' ? 1 : 0;
    open += c == '[' || c == '{' ? 1 : 0;
    open -= open > 0 && (c == ']' || c == '}') ? 1 : 0;
    marks += std::ranges::count(std::string_view(",:[]{}?&*!#\"'"), c);
    if (open > 1000 * limits::yaml_depth) builder.refuse_depth(mark);
    if (marks > limits::yaml_values)
      throw InputError(builder.at(mark),
                       fmt::format("the file passes the limit of {} commas, brackets and other punctuation marks here; "
                                   "put long tables in CSV files, and repeat parts with copies",
                                   limits::yaml_values));
  }
}

Tree parse(std::string text, Builder builder) {
  // YAML lets a carriage return end a line, but yaml-cpp does not. The bytes of UTF-16 are left for it to decode.
  if (text.find('\0') == std::string::npos) use_line_feeds(text);
  refuse_long_scan(text, builder);
  std::istringstream stream(std::move(text));
  try {
    YAML::Parser parser(stream);
    // The parser can yield empty documents without end at a stray comma.
    for (int documents = 0; documents < 4 && parser.HandleNextDocument(builder);) ++documents;
  } catch (const YAML::Exception& error) {
    const bool is_escape = error.msg.find("escape") != std::string::npos || error.msg.find("hex") != std::string::npos;
    throw InputError(builder.at(error.mark),
                     fmt::format("not valid YAML ({}); {}", error.msg,
                                 is_escape ? "put a path with backslashes in single quotes"
                                           : "check the brackets, the quotes and the indentation, which takes plain "
                                             "spaces only, and no tabs or no-break spaces"));
  }
  return builder.result() ? builder.result() : std::make_shared<Node>();
}

}  // namespace

Tree read_tree(const std::filesystem::path& file, const Location& named_at, Inputs& inputs) {
  return parse(read_file(file, named_at, inputs), Builder({file.string()}, true));
}

Tree parse_text(const std::string& text, const std::filesystem::path& name) {
  return parse(text, Builder({name.string()}, true));
}

Tree parse_value(const std::string& text, const Location& where) { return parse(text, Builder(where, false)); }

std::string to_text(const Node& node) {  // NOLINT(misc-no-recursion): the depth is limited.
  if (node.kind == Node::Kind::scalar || node.kind == Node::Kind::empty) return node.text;
  std::string text;
  for (const Node::Child& child : node.children)
    text += (text.empty() ? "" : ", ") + (child.key.empty() ? "" : child.key + ": ") + to_text(*child.node);
  return node.kind == Node::Kind::list ? "[" + text + "]" : "{" + text + "}";
}

Tree with_value(const Tree& tree, const std::string& path, const Tree& value, const Location& where) {
  if (std::ranges::count(path, '.') >= limits::yaml_depth)
    throw InputError(where, "the path is deeper than any in a model");
  std::vector<Node> chain{*tree};
  std::vector<std::size_t> positions;
  std::istringstream steps(path + ".");
  for (std::string step; std::getline(steps, step, '.');) {
    Node& node = chain.back();
    if (step.empty())
      throw InputError(where, "a part of the path is empty; write it like analysis.end or beams.0.order");
    if (node.kind == Node::Kind::empty) node.kind = step == "0" || step == "+" ? Node::Kind::list : Node::Kind::map;
    if (node.kind == Node::Kind::scalar)
      throw InputError(where,
                       fmt::format("{} would be inside a single value; set that value as a whole", in_quotes(step)));
    std::size_t position = std::ranges::find(node.children, step, &Node::Child::key) - node.children.begin();
    if (node.kind == Node::Kind::list && step != "+") {
      const std::optional<double> index = parse_number(step);
      if (!index)
        throw InputError(where, fmt::format("{} is in a list; give a position, counted from 0", in_quotes(step)));
      position = whole_number(*index, 0, static_cast<int>(node.children.size()), where);
    }
    if (position == node.children.size())
      node.children.push_back({node.kind == Node::Kind::map ? step : "", 0, std::make_shared<Node>()});
    positions.push_back(position);
    Node child = *node.children[position].node;
    chain.push_back(std::move(child));
  }
  Tree result = value;
  for (std::size_t k = positions.size(); k-- > 0;) {
    chain[k].children[positions[k]].node = result;
    result = std::make_shared<Node>(std::move(chain[k]));
  }
  return result;
}

}  // namespace samara::yaml
