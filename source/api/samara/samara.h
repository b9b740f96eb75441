#ifndef SAMARA_H
#define SAMARA_H

/* samara's C interface. samara.hpp says what each function does. All that return an int return one of these codes, and
   samara_message() then has the cause. */

#ifdef __cplusplus
extern "C" {
#endif

enum {
  SAMARA_OK = 0,
  SAMARA_FAILURE = 1,
  SAMARA_BAD_INPUT = 2,
  SAMARA_NO_CONVERGENCE = 3,
  SAMARA_INTERRUPTED = 4,
  SAMARA_FAILED_CASES = 5
};

/* A motion is a position (3), a rotation (4), velocities (3 + 3) and accelerations (3 + 3). A load is a force and a
 * moment. */
enum { SAMARA_MOTION_SIZE = 19, SAMARA_LOAD_SIZE = 6 };

typedef struct SamaraModel SamaraModel;
typedef struct SamaraSimulation SamaraSimulation;

/* Of this thread's last call that failed. */
const char* samara_message(void);
const char* samara_version(void);

int samara_load_model(const char* file, SamaraModel** model);
int samara_parse_model(const char* text, SamaraModel** model);
int samara_set(SamaraModel* model, const char* key, const char* value);
int samara_set_number(SamaraModel* model, const char* key, double value);
int samara_add(SamaraModel* model, const char* list, const char* entry);
/* These hold for what is made of the model afterwards. The communicator is a Fortran handle, from MPI_Comm_c2f. */
int samara_use_communicator(SamaraModel* model, int communicator);
int samara_use_solver(SamaraModel* model, const char* solver, const char* petsc_options);
int samara_use_vtk(SamaraModel* model, int vtk);
int samara_load_plugin(const SamaraModel* model, const char* library);
void samara_free_model(SamaraModel* model);

/* `cases`, `rpm`, `winds` and the folder of samara_check may be empty. */
int samara_run(const SamaraModel* model, const char* folder, const char* cases);
int samara_restart(const SamaraModel* model, const char* folder, const char* checkpoint);
int samara_modes(const SamaraModel* model, const char* folder, int count, const char* rpm);
int samara_curve(const SamaraModel* model, const char* folder, const char* winds);
/* The path of the main table of this thread's last call of those four that succeeded. */
const char* samara_table(void);
int samara_check(const SamaraModel* model, const char* folder, const char* cases);
int samara_report(const char* folder, int vtk);

int samara_create(const SamaraModel* model, SamaraSimulation** simulation);
void samara_free(SamaraSimulation* simulation);

int samara_step(SamaraSimulation* simulation, int count);
int samara_is_finished(SamaraSimulation* simulation, int* is_finished);
int samara_time(SamaraSimulation* simulation, double* time);
int samara_step_size(SamaraSimulation* simulation, double* step_size);

int samara_channel_count(SamaraSimulation* simulation, int* count);
/* Counted from 0. The texts last as long as the simulation. */
int samara_channel_name(SamaraSimulation* simulation, int index, const char** name, const char** unit);
int samara_channels(SamaraSimulation* simulation, int count, double* values);
int samara_channel(SamaraSimulation* simulation, const char* name, double* value);

int samara_motion(SamaraSimulation* simulation, const char* place, double* motion);
int samara_set_load(SamaraSimulation* simulation, const char* place, const double* load);

/* `count` is that of the points. Each has three coordinates, a load or a motion. */
int samara_add_points(SamaraSimulation* simulation, const char* part, int count, const double* points, int* set);
int samara_set_loads(SamaraSimulation* simulation, int set, int count, const double* loads);
int samara_get_motions(SamaraSimulation* simulation, int set, int count, double* motions);

int samara_set_joint_target(SamaraSimulation* simulation, const char* joint, int count, const double* positions);
int samara_set_joint_speed(SamaraSimulation* simulation, const char* joint, int count, const double* speeds);
int samara_set_joint_effort(SamaraSimulation* simulation, const char* joint, double effort);

int samara_save(SamaraSimulation* simulation);
int samara_restore(SamaraSimulation* simulation);
int samara_write_checkpoint(SamaraSimulation* simulation, const char* file);
int samara_read_checkpoint(SamaraSimulation* simulation, const char* file);

#ifdef __cplusplus
}
#endif

#endif
