#include "io/yaml/entry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>
#include <tuple>

namespace samara::yaml {

void Entry::fail(const std::string& message) const { throw InputError(where_, message); }

const Node& Entry::expect(Node::Kind kind, std::string_view form) const {
  if (node_ == nullptr) fail(fmt::format("this key is missing; give {}", form));
  if (node_->kind == kind) return *node_;
  const char* found[] = {"nothing", "", "a list", "keys with values"};
  fail(fmt::format("found {}; give {}", is_scalar() ? in_quotes(node_->text) : found[static_cast<int>(node_->kind)],
                   form));
}

Entry Entry::child(const Node::Child& child, const std::string& step) const {
  Location where{where_.file, child.key_line > 0 ? child.key_line : child.node->line,
                 where_.key.empty() ? step : where_.key + "." + step};
  if (child.node->line == 0)
    where = {where_.file.ends_with(" (as set)") ? where_.file : where_.file + " (as set)", 0, where.key};
  if (child.node->line == 0 && noted_ != nullptr) noted_->insert(where.key);
  return {child.node.get(), std::move(where), noted_};
}

void Entry::allow(const std::vector<std::string_view>& keys) const {
  if (node_ == nullptr) return;
  if (!is_map())
    std::ignore = expect(Node::Kind::map, fmt::format("keys with values, from: {}", fmt::join(keys, ", ")));
  for (const Node::Child& given : node_->children) {
    if (std::ranges::find(keys, given.key) != keys.end()) continue;
    child(given, given.key.substr(0, 100))
        .fail(fmt::format("unknown key.{} The keys here are: {}", suggestion(given.key, keys), fmt::join(keys, ", ")));
  }
}

void Entry::forbid(std::initializer_list<std::string_view> keys, std::string_view reason) const {
  for (const std::string_view key : keys) {
    if (const Entry given = (*this)[key]) given.fail(fmt::format("this key does not apply {}; remove it", reason));
  }
}

Entry Entry::operator[](std::string_view key) const {
  if (node_ != nullptr) {
    const auto& children = expect(Node::Kind::map, "keys with values").children;
    if (const auto found = std::ranges::find(children, key, &Node::Child::key); found != children.end()) {
      if (const auto again = std::ranges::find(found + 1, children.end(), key, &Node::Child::key);
          again != children.end())
        child(*again, again->key).fail("this key is given twice; keep one");
      return child(*found, found->key);
    }
  }
  return {nullptr, {where_.file, where_.line, fmt::format("{}{}{}", where_.key, where_.key.empty() ? "" : ".", key)}};
}

std::vector<Entry> Entry::items() const {
  std::vector<Entry> result;
  if (node_ == nullptr || node_->kind == Node::Kind::empty) return result;
  for (const Node::Child& item : expect(Node::Kind::list, "a list").children)
    result.push_back(child(item, std::to_string(result.size())));
  return result;
}

std::vector<Entry> Entry::items(std::size_t count, std::string_view form) const {
  const std::size_t found = expect(Node::Kind::list, form).children.size();
  if (found != count) fail(fmt::format("the list has {} entries; give {}", found, form));
  return items();
}

const std::string& Entry::text() const { return expect(Node::Kind::scalar, "a word").text; }

int Entry::choice(const std::vector<std::string_view>& words) const {
  if (!is_scalar()) std::ignore = expect(Node::Kind::scalar, fmt::format("one of: {}", fmt::join(words, ", ")));
  const auto found = std::ranges::find(words, node_->text);
  if (found == words.end())
    fail(fmt::format("{} is not a choice.{} Give one of: {}", in_quotes(node_->text), suggestion(node_->text, words),
                     fmt::join(words, ", ")));
  return static_cast<int>(found - words.begin());
}

bool Entry::flag(bool otherwise) const {
  if (node_ == nullptr) return otherwise;
  if (is_word("True") || is_word("TRUE") || is_word("yes")) return true;
  return !(is_word("False") || is_word("FALSE") || is_word("no")) && choice({"false", "true"}) == 1;
}

double Entry::number(std::optional<double> otherwise) const {
  return node_ == nullptr && otherwise ? *otherwise
                                       : finite_number(expect(Node::Kind::scalar, "a number").text, where_);
}

double Entry::positive(std::optional<double> otherwise) const {
  const double value = number(otherwise);
  if (value <= 0.0) fail(fmt::format("found {}; it must be above zero", value));
  return value;
}

double Entry::not_negative(std::optional<double> otherwise) const {
  const double value = number(otherwise);
  if (value < 0.0) fail(fmt::format("found {}; it must be zero or more", value));
  return value;
}

double Entry::fraction(std::optional<double> otherwise) const {
  const double value = number(otherwise);
  if (value < 0.0 || value > 1.0) fail(fmt::format("found {}; it must be from 0 to 1", value));
  return value;
}

int Entry::whole(int least, int most, std::optional<int> otherwise) const {
  return node_ == nullptr && otherwise ? *otherwise : whole_number(number(), least, most, where_);
}

std::vector<double> Entry::numbers() const {
  std::vector<double> values;
  for (const Node::Child& item : expect(Node::Kind::list, "a list of numbers").children) {
    const std::optional<double> value = parse_number(item.node->text);
    const bool is_plain = value && std::isfinite(*value) && item.node->line > 0;
    values.push_back(is_plain ? *value : child(item, std::to_string(values.size())).number());
  }
  return values;
}

Vec3 Entry::vector(std::optional<Vec3> otherwise) const {
  if (node_ == nullptr && otherwise) return *otherwise;
  const std::vector<Entry> parts = items(3, "three numbers, [x, y, z]");
  return {parts[0].number(), parts[1].number(), parts[2].number()};
}

Vec3 Entry::direction() const {
  const Vec3 value = vector();
  if (!std::isnormal(norm(value))) fail("a direction cannot be zero; give one such as [0, 0, 1]");
  return normalized(value);
}

Mat6 Entry::matrix(int size) const {
  const std::string form = fmt::format("{0} rows of {0} numbers, or the {0} numbers of the diagonal", size);
  const std::vector<Entry> rows = items(size, form);
  Mat6 result;
  for (int i = 0; i < size; ++i) {
    if (!rows[0].is_list()) {
      result[i][i] = rows[i].number();
      continue;
    }
    const std::vector<Entry> row = rows[i].items(size, form);
    for (int j = 0; j < size; ++j) result[i][j] = row[j].number();
  }
  return result;
}

Quat Entry::orientation() const {
  const std::vector<Entry> turns = is_map() ? std::vector{*this} : items();
  if (!turns.empty() && turns[0].is_scalar()) {
    const std::vector<Entry> parts = items(4, "a quaternion [w, x, y, z], or {about: [x, y, z], angle_deg: ...}");
    const Quat q{parts[0].number(), {parts[1].number(), parts[2].number(), parts[3].number()}};
    if (!(std::abs(dot(q, q) - 1.0) < 1e-2)) fail("a quaternion [w, x, y, z] must have length 1");
    return normalized(q);
  }
  Quat result;
  for (const Entry& turn : turns) {
    turn.allow({"about", "angle", "angle_deg"});
    result = rotation_exp(turn.angle("angle") * turn["about"].direction()) * result;
  }
  return result;
}

std::pair<Entry, double> Entry::angular(const std::string& key) const {
  const Entry degrees = (*this)[key + "_deg"];
  if (!degrees) return {(*this)[key], 1.0};
  forbid({key}, fmt::format("beside {}_deg", key));
  return {degrees, std::numbers::pi / 180.0};
}

double Entry::angle(const std::string& key, std::optional<double> otherwise) const {
  const auto [entry, unit] = angular(key);
  return unit * entry.number(otherwise);
}

}  // namespace samara::yaml
