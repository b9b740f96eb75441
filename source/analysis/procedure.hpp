#pragma once

#include <cstdint>
#include <optional>

#include "analysis/diagnosis.hpp"
#include "solve/iteration.hpp"

namespace samara {

/// A solve that a member asks for.
struct Attempt {
  Request request;
  NewtonSettings settings;
  bool checks_joints = false;  ///< Whether Diagnosis must look at the joints afterwards.
};

/// The solves that take one member from one row of results to the next. It only decides: the solves are done for it,
/// together with those of the other members. All ranks decide alike.
class Procedure {
public:
  Procedure(Diagnosis& diagnosis, int member)
      : diagnosis_(diagnosis),
        member_(member),
        model_(diagnosis.system().ensemble().member(member)),
        analysis_(model_.analysis) {}
  virtual ~Procedure() = default;

  /// It touches nothing but this member.
  [[nodiscard]] virtual Attempt next() = 0;
  /// Whether `report` will do the same.
  [[nodiscard]] virtual bool is_routine(const NewtonOutcome& /*outcome*/) const { return false; }
  /// Takes the outcome of `next`. Returns true at a row, or at a failure.
  virtual bool report(const NewtonOutcome& outcome) = 0;

  [[nodiscard]] virtual bool finished() const = 0;
  [[nodiscard]] virtual double time() const = 0;
  [[nodiscard]] const std::optional<Failure>& failure() const { return failure_; }
  [[nodiscard]] std::int64_t steps() const { return steps_; }
  [[nodiscard]] std::int64_t retries() const { return retries_; }

  /// Returns whether there is a failure.
  bool fail(std::optional<Failure> failure) {
    failure_ = std::move(failure);
    return failure_.has_value();
  }

protected:
  void close(Transition::Closing closing) { diagnosis_.system().schedule().close(member_, closing); }
  [[nodiscard]] bool has_loops() const { return diagnosis_.system().has_loops(member_); }

  Diagnosis& diagnosis_;
  int member_;
  const Model& model_;
  const Analysis& analysis_;
  std::int64_t steps_ = 0;
  std::int64_t retries_ = 0;

private:
  std::optional<Failure> failure_;
};

}  // namespace samara
