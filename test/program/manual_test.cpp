// The manual's examples run, and print what it says.

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <set>
#include <sstream>

#include "io/text/text.hpp"
#include "support/callers.hpp"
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

/// The words of a text, between spaces and commas.
Words words_of(std::string text) {
  std::ranges::replace(text, ',', ' ');
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

bool agree(const std::string& printed, const std::string& expected) {
  const std::optional<double> found = parse_number(printed);
  const std::optional<double> wanted = parse_number(expected);
  return found && wanted ? *found == doctest::Approx(*wanted).epsilon(1e-4) : printed == expected;
}

/// `output` must have the words and numbers of each line of `expected`, in that order. It may have more between them.
void check_lines(const std::string& output, const std::string& expected) {
  INFO(output);
  const Words printed = words_of(output);
  auto from = printed.begin();
  std::istringstream lines(expected);
  for (std::string line; std::getline(lines, line);) {
    const Words wanted = words_of(line);
    const auto match = std::search(from, printed.end(), wanted.begin(), wanted.end(), agree);
    const bool found = wanted.empty() || match != printed.end();
    CHECK_MESSAGE(found, line);
    if (found) from = match + std::ssize(wanted);
  }
}

Outcome type_in(const Folder& folder, const std::string& commands) {
  Words command = mpi_environment();
  command.insert(command.end(), {"env", "-C", folder / "", "sh", "-ec", commands});
  return execute(command);
}

std::set<std::filesystem::path> tutorials() {
  std::set<std::filesystem::path> folders;
  for (const auto& entry : std::filesystem::directory_iterator("tutorials")) {
    if (entry.is_directory()) folders.insert(entry.path());
  }
  return folders;
}

}  // namespace

TEST_CASE("each tutorial's commands print what its page shows") {
  for (const std::filesystem::path& tutorial : tutorials()) {
    INFO(tutorial.string());
    const std::string page = read_text(tutorial / "README.md");
    const Words commands = blocks_of(page, "sh");
    const Words outputs = blocks_of(page, "text");
    REQUIRE(commands.size() == outputs.size());
    const Folder folder;
    std::filesystem::create_directory_symlink(std::filesystem::absolute("tutorials"), folder / "tutorials");
    std::filesystem::create_directory_symlink(std::filesystem::path(program()).parent_path(), folder / "build");
    for (std::size_t k = 0; k < commands.size(); ++k) {
      if (commands[k].starts_with("PYTHONPATH=") && !has_python_module()) {
        MESSAGE("skipped, since this build has no Python module: ", commands[k]);
        continue;
      }
      const Outcome outcome = type_in(folder, commands[k]);
      check_refusal(outcome, 0, {});
      if (outcome.status != 0) break;
      check_lines(outcome.output, outputs[k]);
    }
  }
}

TEST_CASE("each tutorial is in the index, and shows a picture from its folder") {
  const std::string index = read_text("tutorials/README.md");
  for (const std::filesystem::path& tutorial : tutorials()) {
    INFO(tutorial.string());
    CHECK(index.find("(" + tutorial.filename().string() + "/README.md)") != std::string::npos);
    const std::string page = read_text(tutorial / "README.md");
    const std::size_t link = page.find("](", page.find("!["));
    REQUIRE(link != std::string::npos);
    CHECK(std::filesystem::is_regular_file(tutorial / page.substr(link + 2, page.find(')', link) - link - 2)));
  }
}

TEST_CASE("the model that opens the reference runs") {
  const Series s = run(blocks_of(read_text("docs/model-file.md"), "yaml").at(0)).series;
  CHECK(s.at("clamp.fz") == doctest::Approx(40.0 * 10.0 * 9.81));
}

}  // namespace samara::test
