#pragma once

#include <atomic>
#include <vector>

#include "elements/context.hpp"
#include "model/ensemble.hpp"
#include "runtime/archive.hpp"
#include "runtime/kokkos.hpp"
#include "system/state.hpp"

namespace samara {

/// What a member is to solve next.
struct Request {
  Stage stage;  ///< Its gravity is filled in for it.
  double time = 0.0;
  Transition transition;  ///< Its closing is what `close` was last told.
};

/// What the host decides for each member, and kernels read: its stage, the values of its time tables, and whether it
/// takes part in the work in hand.
class Schedule {
public:
  /// What replaces the model's tables; NaN where nothing does.
  struct Settings {
    struct Course {
      double time = std::nan("");
      Signal signal;
    };
    std::vector<double> factors;
    std::vector<Course> courses;
  };
  /// What the kernels know of the first member's solve.
  struct Moment {
    Stage stage;
    std::vector<double> factors;
    std::vector<Motion> drives;
  };

  explicit Schedule(const Ensemble& ensemble);

  /// Says what becomes of the member's last solve. That happens when its next one begins.
  void close(int member, Transition::Closing closing) { closings_[member] = closing; }
  /// Makes the member active. In a static stage, drives stand still at `stage.load` times their value, and speeds drive
  /// nothing. This, `close` and `set_activity` may be called for several members at once.
  void open(int member, const Request& request);
  /// See Simulation. The indices are those of the whole.
  void set_factor(int factor, double value) { settings_.factors[factor] = value; }
  void set_course(int drive, int coordinate, double time, const Signal& signal) {
    settings_.courses[block_size * drive + coordinate] = {time, signal};
  }
  [[nodiscard]] Signal course_at(int drive, int coordinate, double time) const;

  /// Changes the equations of the solve that is open, but not its frames, drives or first guess.
  void restage(int member, Stage stage);

  /// Hands what has been opened to the kernels.
  void send();

  [[nodiscard]] bool has_tethers() const { return has_tethers_; }
  [[nodiscard]] Activity activity(int member) const { return activities_.host[member]; }
  void set_activity(int member, Activity activity) { activities_.host[member] = activity; }
  [[nodiscard]] std::ptrdiff_t count(Activity activity) const {
    return std::count(activities_.host.begin(), activities_.host.end(), activity);
  }
  void set_all(Activity activity);
  /// Call it before kernels run.
  void send_activities();

  void get(Moment& moment) const;
  void set(const Moment& moment);
  /// The rest of the first member's state.
  void exchange(Archive& archive);

  void expose(Context& context) const;
  [[nodiscard]] const Transition* transitions() const { return transitions_.space.data(); }

private:
  const Ensemble& ensemble_;
  Settings settings_;
  std::vector<Transition::Closing> closings_;
  Sent<Stage> stages_;
  Sent<Transition> transitions_;
  Sent<double> factors_;
  Sent<Motion> drives_;
  Sent<Activity> activities_;
  PinnedVector<Activity> sent_activities_;
  std::atomic<bool> has_tethers_ = false;  // Some member has had one.
};

}  // namespace samara
