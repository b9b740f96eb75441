// A CSV file, as a load table and as a table of cases.

#include <tuple>

#include "fuzz/harness.hpp"
#include "io/study.hpp"

void samara::fuzz::read(std::string_view bytes) {
  const std::filesystem::path table = write("table.csv", bytes);
  const std::filesystem::path name = table.parent_path() / "model.yaml";
  const std::string model = "samara: 1\nbodies: [{name: a, position: [0, 0, 0]}]\nloads: [{at: a, force: [1, 0, 0]}]\n";
  if (bytes.find("loads") != std::string_view::npos) {
    const Study study(name, {}, table, model);
    std::ignore = study.job(study.cases() - 1);
  } else {
    const bool has_name = bytes.find("gust") != std::string_view::npos;
    std::ignore =
        Study(name, {has_name ? "loads.0.factor={file: table.csv, columns: [gust]}" : "loads.0.factor=table.csv"}, {},
              model)
            .job();
  }
}
