// A program with MPI and PETSc of its own. All ranks but the last share one simulation; the last has another, or the
// only one. Usage: host_caller MODEL [petsc]

#include <petscsys.h>

#include <cstdio>
#include <samara/samara.hpp>

namespace {

void simulate(const char* file, MPI_Comm group, int rank) {
  samara::api::Simulation simulation(samara::api::Model::load(file), {MPI_Comm_c2f(group), "", "-snes_max_it 40"});
  const samara::api::Vector point[] = {{1.0, 0.0, 30.0}};
  const samara::api::Load load[] = {{.force = {1e4, 0.0, 0.0}}};
  const int set = simulation.add_points("blade1", point);
  simulation.step(5);
  simulation.save();
  simulation.step(3);
  simulation.restore();
  simulation.set_loads(set, load);
  simulation.set_load("blade3.tip", load[0]);
  simulation.step(20);
  samara::api::Motion motion[1];
  simulation.get_motions(set, motion);
  std::printf("rank %d: %.6f %.6f %.0f\n", rank, motion[0].position[0], simulation.motion("blade3.tip").position[0],
              simulation.channel("root1.fx"));
}

}  // namespace

int main(int argc, char** argv) try {
  MPI_Init(&argc, &argv);
  const bool has_petsc = argc > 2;
  // samara would fail if it saw this option.
  if (has_petsc && (PetscInitializeNoArguments() != 0 || PetscOptionsSetValue(nullptr, "-pc_type", "unheard_of") != 0))
    return 1;
  int rank = 0;
  int size = 0;
  MPI_Comm group = MPI_COMM_NULL;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  MPI_Comm_split(MPI_COMM_WORLD, rank + 1 == size ? 1 : 0, rank, &group);
  simulate(argv[1], group, rank);
  MPI_Comm_free(&group);

  PetscBool has_leaked = PETSC_FALSE;
  if (has_petsc && (PetscOptionsHasName(nullptr, nullptr, "-snes_max_it", &has_leaked) != 0 ||
                    PetscOptionsClear(nullptr) != 0 || PetscFinalize() != 0))
    return 1;
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Finalize();
  return has_leaked == PETSC_TRUE ? 1 : 0;
} catch (const samara::api::Error& error) {
  std::puts(error.what());
  return 2;
}
