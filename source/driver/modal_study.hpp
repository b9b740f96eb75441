#pragma once

#include "analysis/failure.hpp"
#include "modal/study.hpp"
#include "runtime/communicator.hpp"

namespace samara {

/// Collective: finds a model's steady states and their modes or, if its analysis says so, its buckling loads. After a
/// failure, `results` has the speeds before it. `where` names the model. Throws InputError.
[[nodiscard]] std::optional<Failure> study_modes(const Model& model, const ModesRequest& request,
                                                 const std::string& solver, const Communicator& ranks,
                                                 const Location& where, ModalResults& results);

}  // namespace samara
