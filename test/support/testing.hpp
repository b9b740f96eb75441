#pragma once

#include <doctest/doctest.h>

#include <cmath>
#include <numbers>
#include <string>

#include "support/models.hpp"
#include "support/program.hpp"

/// A test of the reference cases, which is skipped without them.
#define CASES_TEST(name) TEST_CASE((name)*doctest::skip(!samara::test::has_cases()))

namespace samara::test {

constexpr double pi = std::numbers::pi;

/// Within a part of its own size. doctest's Approx would also allow that much of one.
inline doctest::Approx near(double expected, double part) { return doctest::Approx(expected).epsilon(part).scale(0.0); }

inline Words with(Words options, const Words& more) {
  options.insert(options.end(), more.begin(), more.end());
  return options;
}

/// Checks the exit status, and that the output has each of `parts`.
inline void check_refusal(const Outcome& outcome, int status, const Words& parts) {
  INFO(outcome.output);
  CHECK(outcome.status == status);
  for (const std::string& part : parts) CHECK_MESSAGE(outcome.says(part), part);
}

}  // namespace samara::test
