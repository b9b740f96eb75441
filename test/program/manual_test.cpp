// The manual's examples run, and print what it says.

#include <filesystem>
#include <sstream>

#include "io/text/text.hpp"
#include "support/testing.hpp"

namespace samara::test {
namespace {

/// The contents of a page's fenced blocks of one language.
Words blocks_of(const std::string& page, const std::string& language) {
  const std::string fence = "```" + language + "\n";
  Words blocks;
  for (std::size_t at = page.find(fence); at != std::string::npos; at = page.find(fence, at + 1)) {
    blocks.push_back(page.substr(at + fence.size(), page.find("```", at + 1) - at - fence.size()));
  }
  return blocks;
}

/// Each line of `expected` is a name and a number, which `output` must have too.
void check_numbers(const std::string& output, const std::string& expected) {
  std::istringstream lines(expected);
  std::size_t from = 0;
  for (std::string line; std::getline(lines, line);) {
    std::string name;
    std::string number;
    std::istringstream(line) >> name >> number;
    from = output.find(name, from);
    REQUIRE_MESSAGE(from != std::string::npos, line);
    if (parse_number(number))
      CHECK(std::stod(output.substr(from + name.size())) == doctest::Approx(std::stod(number)).epsilon(1e-4));
  }
}

}  // namespace

TEST_CASE("each tutorial's commands print what its page shows") {
  for (const auto& tutorial : std::filesystem::directory_iterator("tutorials")) {
    const std::string page = read_text(tutorial.path() / "README.md");
    const Words commands = blocks_of(page, "sh");
    const Words outputs = blocks_of(page, "text");
    REQUIRE(commands.size() == outputs.size());
    const Folder folder;
    std::filesystem::create_directory_symlink(std::filesystem::absolute("tutorials"), folder / "tutorials");
    std::filesystem::create_directory_symlink(std::filesystem::path(program()).parent_path(), folder / "build");
    for (std::size_t k = 0; k < commands.size(); ++k) {
      const Outcome outcome = execute({"env", "-C", folder / "", "sh", "-ec", commands[k]});
      check_refusal(outcome, 0, {});
      check_numbers(outcome.output, outputs[k]);
    }
  }
}

TEST_CASE("the model that opens the reference runs") {
  const Series s = run(blocks_of(read_text("docs/model-file.md"), "yaml").at(0)).series;
  CHECK(s.at("clamp.fz") == doctest::Approx(40.0 * 10.0 * 9.81));
}

}  // namespace samara::test
