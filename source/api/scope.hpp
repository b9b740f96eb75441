#pragma once

#include <optional>

#include "api/samara/samara.hpp"
#include "driver/commands.hpp"

namespace samara::api {

/// Throws the exception in hand as an Error.
[[noreturn]] void rethrow_as_error();

/// The caller's settings, as they hold during each call. The first of these starts the process's Session.
class Scope {
public:
  explicit Scope(const Settings& settings);

  template <class Work>
  decltype(auto) call(const Work& work) const {  // NOLINT(modernize-use-nodiscard): it may be void.
    require_session();
    try {
      const OwnOptions::Use use(*options_);
      Communicator::chosen_world = ranks_;
      return work();
    } catch (...) {
      rethrow_as_error();
    }
  }

  [[nodiscard]] Options options_for(const Model& model) const;

private:
  static void require_session();

  Settings settings_;
  MPI_Comm ranks_ = MPI_COMM_WORLD;
  std::optional<OwnOptions> options_;
};

}  // namespace samara::api
