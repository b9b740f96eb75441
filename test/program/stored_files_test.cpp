// Files that earlier releases wrote still open. A new format adds a folder to test/stored.

#include "support/testing.hpp"

namespace samara::test {

TEST_CASE("a stored checkpoint of each format resumes") {
  for (const auto& folder : std::filesystem::directory_iterator("test/stored")) {
    const std::string model = folder.path() / "model.yaml";
    const Series resumed = run_file(model, {"--restart", folder.path() / "checkpoint.nc"}).series;
    const Series unbroken = run_file(model).series;
    CHECK(resumed.at("Time", 0) == doctest::Approx(0.2));
    CHECK(norm(resumed.vector("arm.tip.") - unbroken.vector("arm.tip.")) < 1e-6);
    CHECK(resumed.at("axle.angle") == near(unbroken.at("axle.angle"), 1e-6));
  }
}

}  // namespace samara::test
