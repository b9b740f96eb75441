/* Steps a model through the C interface, reading all channels after each step.
   Usage: c_caller MODEL CHANNEL [KEY VALUE]... */

#include <samara/samara.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void check(int code) {
  if (code == SAMARA_OK) return;
  printf("%s\n", samara_message());
  exit(code);
}

static double now(void) {
  struct timespec time;
  timespec_get(&time, TIME_UTC);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

int main(int argc, char** argv) {
  SamaraModel* model = NULL;
  SamaraSimulation* simulation = NULL;
  check(samara_load_model(argc > 2 ? argv[1] : NULL, &model));
  for (int k = 3; k + 1 < argc; k += 2) check(samara_set(model, argv[k], argv[k + 1]));
  check(samara_create(model, &simulation));
  samara_free_model(model);

  int count = 0;
  int is_finished = 0;
  check(samara_channel_count(simulation, &count));
  check(samara_is_finished(simulation, &is_finished));
  double* values = malloc(count * sizeof(double));
  const double start = now();
  while (!is_finished) {
    check(samara_step(simulation, 1));
    check(samara_channels(simulation, count, values));
    check(samara_is_finished(simulation, &is_finished));
  }
  const double seconds = now() - start;

  double value = 0.0;
  check(samara_channel(simulation, argv[2], &value));
  printf("value %.17g seconds %g\n", value, seconds);
  free(values);
  samara_free(simulation);
  return 0;
}
