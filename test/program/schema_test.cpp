// config/samara.schema.json has the keys, words and ranges that the reader has.

#include <fmt/format.h>

#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "program/schema_examples.hpp"

namespace samara::test::schemas {
namespace {

/// What a message lists from `lead` to the end of that line.
Set listed_after(const std::string& message, const std::string& lead) {
  const std::size_t at = message.find(lead);
  if (at == std::string::npos) return {};
  Words words;
  boost::split(words, message.substr(at + lead.size(), message.find('\n', at) - at - lead.size()),
               [](char c) { return c == ','; });
  for (std::string& word : words) boost::trim(word);
  return {words.begin(), words.end()};
}

std::string joined(const Set& words) { return fmt::format("{}", fmt::join(words, ", ")); }

/// Where the schema has a map that refuses other keys.
Set closed_maps() {
  Set places;
  const Json flat = schema().flatten();
  for (const auto& item : flat.items()) {
    const Pointer pointer(item.key());
    if (pointer.back() == "additionalProperties" && item.value() == false)
      places.insert(pointer.parent_pointer().to_string());
  }
  return places;
}

/// The forms that a key's value may take, with references followed. Joints share the rules of their common keys.
std::vector<Json> forms_of(const Example& example, const std::string& key) {
  const Json& own = schema().at(example.in_schema() / "properties" / key);
  std::vector<Json> forms{own == true ? schema().at(Pointer("/definitions/joint/properties") / key) : own};
  for (std::size_t k = 0; k < forms.size(); ++k) {
    if (forms[k].contains("$ref")) forms.push_back(schema().at(Pointer(forms[k]["$ref"].get<std::string>().substr(1))));
    for (const Json& form : forms[k].value("anyOf", Json::array())) forms.push_back(form);
  }
  return forms;
}

}  // namespace

TEST_CASE("each map of the schema has the keys that the reader allows there") {
  const Reading reading;
  Set compared{"/definitions/builtin_controller", "/definitions/discon_controller"};  // By the next test.
  for (const Example& example : examples) {
    INFO(std::string(example.place));
    REQUIRE(reading.error(example.model()) == "");
    CHECK(joined(listed_after(reading.error(example.with("unknown", 1)), "The keys here are:")) ==
          joined(keys_of(schema().at(example.in_schema()))));
    compared.insert(example.in_schema().to_string());
  }
  CHECK(joined(compared) == joined(closed_maps()));
}

TEST_CASE("the schema has the controllers and their settings") {
  const Json& definitions = schema().at("definitions");
  const auto complaint = [](const std::string& controller) {
    return attempt(turbine_model("wind: {speed: 8}, controller: " + controller), {"analysis.end=0.02"}).output;
  };
  const Set names = definitions.at(Pointer("/controller/anyOf/0/examples"));
  Set offered = listed_after(complaint("unknown"), "choose one of");
  offered.erase("or load yours with --plugin");
  CHECK(joined(offered) == joined(names));
  for (const std::string& name : names) {
    Set keys = listed_after(complaint("{name: " + name + ", unknown: 1}"), "takes:");
    keys.insert("name");
    CHECK(joined(keys) == joined(keys_of(definitions.at(name + "_controller"))));
  }
}

TEST_CASE("the reader has no map that the schema lacks") {
  const Reading reading;
  std::set<Set> known{{}};
  for (const std::string& place : closed_maps()) known.insert(keys_of(schema().at(Pointer(place))));
  const Json map{{"type", "rigid"}, {"unknown", 1}};  // The keys of a joint depend on its type.
  for_each_key([&](const Example& example, const std::string& key) {
    for (const Json& value : {map, Json::array({map})}) {
      const Set keys = listed_after(reading.error(example.with(key, value)), "The keys here are:");
      CHECK_MESSAGE(known.contains(keys), joined(keys));
    }
  });
}

TEST_CASE("each key has the reader's words, the reader's range of whole numbers, and a description") {
  const Reading reading;
  for_each_key([&](const Example& example, const std::string& key) {
    Set words;
    std::string range;
    bool is_described = false;
    for (const Json& form : forms_of(example, key)) {
      is_described |= form.contains("description");
      if (form.value("type", Json()) == "integer")
        range = fmt::format("{} to {}", form.at("minimum").dump(), form.at("maximum").dump());
      for (const Json& word : form.value("enum", Json::array())) {
        words.insert(word.is_string() ? word.get<std::string>() : word.dump());
        // Another word may call for other keys, so only a complaint about this key counts.
        const std::string error = reading.error(example.with(key, word));
        CHECK_MESSAGE(error.find(key + ": ") == std::string::npos, error);
      }
    }
    CHECK(is_described);
    const std::string error = reading.error(example.with(key, 0.5));
    CHECK(joined(listed_after(error, "whole number from")) == range);
    for (const std::string& word : listed_after(error, "Give one of:")) CHECK_MESSAGE(words.contains(word), word);
  });
}

}  // namespace samara::test::schemas
