#include <algorithm>

#include "api/samara/samara.h"
#include "api/scope.hpp"

namespace api = samara::api;

struct SamaraModel {
  api::Model model;
  api::Settings settings;
};

struct SamaraSimulation : api::Simulation {
  using Simulation::Simulation;
};

namespace {

static_assert(sizeof(api::Motion) == SAMARA_MOTION_SIZE * sizeof(double));

thread_local std::string message;
thread_local std::string table;

[[noreturn]] void refuse(const char* cause) { throw api::Error(api::Error::Code::bad_input, cause); }

/// Does the work, unless one of the pointers that it needs is null.
template <class Work>
int guarded(std::initializer_list<const void*> pointers, const Work& work) noexcept try {
  try {
    if (std::ranges::count(pointers, nullptr) > 0) refuse("an argument is a null pointer");
    work();
    return SAMARA_OK;
  } catch (...) {
    api::rethrow_as_error();
  }
} catch (const api::Error& error) {
  message = error.what();
  return static_cast<int>(error.code());
} catch (...) {
  message = "an unknown exception, perhaps of a plugin";
  return SAMARA_FAILURE;
}

template <class Item, class Number>
std::span<Item> items(Number* numbers, int count) {
  if (count < 0 || (count > 0 && numbers == nullptr)) refuse("a count is negative, or its array is a null pointer");
  return {reinterpret_cast<Item*>(numbers), static_cast<std::size_t>(count)};
}

const char* or_empty(const char* text) { return text == nullptr ? "" : text; }

}  // namespace

const char* samara_message() { return message.c_str(); }

const char* samara_version() {
  static const std::string text = api::version();
  return text.c_str();
}

int samara_load_model(const char* file, SamaraModel** model) {
  return guarded({file, model}, [&] { *model = new SamaraModel{api::Model::load(file), {}}; });
}

int samara_parse_model(const char* text, SamaraModel** model) {
  return guarded({text, model}, [&] { *model = new SamaraModel{api::Model::parse(text), {}}; });
}

int samara_set(SamaraModel* model, const char* key, const char* value) {
  return guarded({model, key, value}, [&] { model->model.set(key, value); });
}

int samara_set_number(SamaraModel* model, const char* key, double value) {
  return guarded({model, key}, [&] { model->model.set(key, value); });
}

int samara_add(SamaraModel* model, const char* list, const char* entry) {
  return guarded({model, list, entry}, [&] { model->model.add(list, entry); });
}

int samara_use_communicator(SamaraModel* model, int communicator) {
  return guarded({model}, [&] { model->settings.communicator = communicator; });
}

int samara_use_solver(SamaraModel* model, const char* solver, const char* petsc_options) {
  return guarded({model}, [&] {
    model->settings.solver = or_empty(solver);
    model->settings.petsc = or_empty(petsc_options);
  });
}

int samara_use_vtk(SamaraModel* model, int vtk) {
  return guarded({model}, [&] { model->settings.vtk = vtk != 0; });
}

int samara_load_plugin(const SamaraModel* model, const char* library) {
  return guarded({model, library}, [&] { api::load_plugin(library, model->settings); });
}

void samara_free_model(SamaraModel* model) { delete model; }

int samara_run(const SamaraModel* model, const char* folder, const char* cases) {
  return guarded({model, folder}, [&] { table = api::run(model->model, folder, model->settings, or_empty(cases)); });
}

int samara_restart(const SamaraModel* model, const char* folder, const char* checkpoint) {
  return guarded({model, folder, checkpoint},
                 [&] { table = api::restart(model->model, folder, checkpoint, model->settings); });
}

int samara_modes(const SamaraModel* model, const char* folder, int count, const char* rpm) {
  return guarded({model, folder},
                 [&] { table = api::modes(model->model, folder, model->settings, count, or_empty(rpm)); });
}

int samara_curve(const SamaraModel* model, const char* folder, const char* winds) {
  return guarded({model, folder}, [&] { table = api::curve(model->model, folder, model->settings, or_empty(winds)); });
}

const char* samara_table() { return table.c_str(); }

int samara_check(const SamaraModel* model, const char* folder, const char* cases) {
  return guarded({model}, [&] { api::check(model->model, or_empty(folder), model->settings, or_empty(cases)); });
}

int samara_report(const char* folder, int vtk) {
  return guarded({folder}, [&] { api::report(folder, vtk != 0); });
}

int samara_create(const SamaraModel* model, SamaraSimulation** simulation) {
  return guarded({model, simulation}, [&] { *simulation = new SamaraSimulation(model->model, model->settings); });
}

void samara_free(SamaraSimulation* simulation) { delete simulation; }

int samara_step(SamaraSimulation* simulation, int count) {
  return guarded({simulation}, [&] { simulation->step(count); });
}

int samara_is_finished(SamaraSimulation* simulation, int* is_finished) {
  return guarded({simulation, is_finished}, [&] { *is_finished = simulation->is_finished() ? 1 : 0; });
}

int samara_time(SamaraSimulation* simulation, double* time) {
  return guarded({simulation, time}, [&] { *time = simulation->time(); });
}

int samara_step_size(SamaraSimulation* simulation, double* step_size) {
  return guarded({simulation, step_size}, [&] { *step_size = simulation->step_size(); });
}

int samara_channel_count(SamaraSimulation* simulation, int* count) {
  return guarded({simulation, count}, [&] { *count = static_cast<int>(simulation->channel_names().size()); });
}

int samara_channel_name(SamaraSimulation* simulation, int index, const char** name, const char** unit) {
  return guarded({simulation, name, unit}, [&] {
    if (index < 0 || index >= std::ssize(simulation->channel_names()))
      refuse("no channel has this index; they are counted from 0");
    *name = simulation->channel_names()[index].c_str();
    *unit = simulation->channel_units()[index].c_str();
  });
}

int samara_channels(SamaraSimulation* simulation, int count, double* values) {
  return guarded({simulation}, [&] {
    const std::span<const double> all = simulation->channels();
    if (count != std::ssize(all)) refuse("the count is not that of samara_channel_count");
    std::ranges::copy(all, items<double>(values, count).begin());
  });
}

int samara_channel(SamaraSimulation* simulation, const char* name, double* value) {
  return guarded({simulation, name, value}, [&] { *value = simulation->channel(name); });
}

int samara_motion(SamaraSimulation* simulation, const char* place, double* motion) {
  return guarded({simulation, place, motion}, [&] { items<api::Motion>(motion, 1)[0] = simulation->motion(place); });
}

int samara_set_load(SamaraSimulation* simulation, const char* place, const double* load) {
  return guarded({simulation, place, load}, [&] { simulation->set_load(place, items<const api::Load>(load, 1)[0]); });
}

int samara_add_points(SamaraSimulation* simulation, const char* part, int count, const double* points, int* set) {
  return guarded({simulation, part, set},
                 [&] { *set = simulation->add_points(part, items<const api::Vector>(points, count)); });
}

int samara_set_loads(SamaraSimulation* simulation, int set, int count, const double* loads) {
  return guarded({simulation}, [&] { simulation->set_loads(set, items<const api::Load>(loads, count)); });
}

int samara_get_motions(SamaraSimulation* simulation, int set, int count, double* motions) {
  return guarded({simulation}, [&] { simulation->get_motions(set, items<api::Motion>(motions, count)); });
}

int samara_set_joint_target(SamaraSimulation* simulation, const char* joint, int count, const double* positions) {
  return guarded({simulation, joint},
                 [&] { simulation->set_joint_target(joint, items<const double>(positions, count)); });
}

int samara_set_joint_speed(SamaraSimulation* simulation, const char* joint, int count, const double* speeds) {
  return guarded({simulation, joint}, [&] { simulation->set_joint_speed(joint, items<const double>(speeds, count)); });
}

int samara_set_joint_effort(SamaraSimulation* simulation, const char* joint, double effort) {
  return guarded({simulation, joint}, [&] { simulation->set_joint_effort(joint, effort); });
}

int samara_save(SamaraSimulation* simulation) {
  return guarded({simulation}, [&] { simulation->save(); });
}

int samara_restore(SamaraSimulation* simulation) {
  return guarded({simulation}, [&] { simulation->restore(); });
}

int samara_write_checkpoint(SamaraSimulation* simulation, const char* file) {
  return guarded({simulation, file}, [&] { simulation->write_checkpoint(file); });
}

int samara_read_checkpoint(SamaraSimulation* simulation, const char* file) {
  return guarded({simulation, file}, [&] { simulation->read_checkpoint(file); });
}
