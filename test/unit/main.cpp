#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include "runtime/session.hpp"

int main(int argc, char** argv) {
  const samara::Session session({"-skip_petscrc"});
  return doctest::Context(argc, argv).run();
}
