#include "io/yaml/build.hpp"

#include <fmt/format.h>
#include <yaml-cpp/emitter.h>

#include <algorithm>

namespace samara::yaml {
namespace {

void emit(YAML::Emitter& out, const Node& node) {  // NOLINT(misc-no-recursion): the depth is limited.
  if (node.kind == Node::Kind::empty || node.kind == Node::Kind::scalar) {
    node.kind == Node::Kind::empty ? out << YAML::Null : out << node.text;
    return;
  }
  const bool is_map = node.kind == Node::Kind::map;
  if (std::ranges::all_of(node.children, [](const Node::Child& child) { return child.node->children.empty(); }))
    out << YAML::Flow;
  out << (is_map ? YAML::BeginMap : YAML::BeginSeq);
  for (const Node::Child& child : node.children) {
    if (is_map) out << YAML::Key << child.key << YAML::Value;
    emit(out, *child.node);
  }
  out << (is_map ? YAML::EndMap : YAML::EndSeq);
}

}  // namespace

Value::Value(const std::string& text) : tree_(std::make_shared<Node>(Node{Node::Kind::scalar, 0, text})) {}
Value::Value(double number) : Value(fmt::format("{}", number + 0.0)) {}
Value::Value(const Vec3& vector) : Value(list({vector.x, vector.y, vector.z})) {}
Value::Value(const Vec6& vector) : Value(list({vector[0], vector[1], vector[2], vector[3], vector[4], vector[5]})) {}
Value::Value(const Quat& rotation) : Value(list({rotation.w, rotation.v.x, rotation.v.y, rotation.v.z})) {}
Value::Value(const Mat3& matrix) : Value(list({matrix.x, matrix.y, matrix.z})) {}
Value::Value(const Mat6& matrix) : Value(list({std::begin(matrix.rows), std::end(matrix.rows)})) {}

Value Value::list(const std::vector<Value>& items) {
  Node node{Node::Kind::list};
  for (const Value& item : items) node.children.push_back({.node = item.tree_});
  return Tree(std::make_shared<Node>(std::move(node)));
}

Value Value::map(const Keys& keys) {
  Node node{Node::Kind::map};
  for (const auto& [key, value] : keys) {
    if (value.tree_) node.children.push_back({key, 0, value.tree_});
  }
  return Tree(std::make_shared<Node>(std::move(node)));
}

Tree child_of(const Tree& map, std::string_view key) {
  if (!map || map->kind != Node::Kind::map) return nullptr;
  const auto found = std::ranges::find(map->children, key, &Node::Child::key);
  return found == map->children.end() || found->node->kind == Node::Kind::empty ? nullptr : found->node;
}

std::string to_yaml(const Node& node) {
  YAML::Emitter out;
  emit(out, node);
  return std::string(out.c_str()) + "\n";
}

}  // namespace samara::yaml
