/* As commands.cpp, through the C interface. */

#include <samara/samara.h>
#include <stdio.h>
#include <string.h>

static int command(SamaraModel* model, int argc, char** argv) {
  if (strcmp(argv[1], "check") == 0) return samara_check(model, argv[3], "");
  if (argc == 6) return samara_restart(model, argv[3], argv[5]);
  samara_use_vtk(model, strcmp(argv[argc - 1], "--vtk") == 0);
  samara_use_solver(model, "", "");
  return strcmp(argv[1], "modes") == 0 ? samara_modes(model, argv[3], 0, "") : samara_run(model, argv[3], "");
}

int main(int argc, char** argv) {
  const int is_report = argc == 3 && strcmp(argv[1], "report") == 0;
  if (argc < 4 && !is_report) return 1;
  SamaraModel* model = NULL;
  int code = is_report ? samara_report(argv[2], 0) : samara_load_model(argv[2], &model);
  if (code == SAMARA_OK && !is_report) code = command(model, argc, argv);
  puts(code == SAMARA_OK ? samara_table() : samara_message());
  samara_free_model(model);
  return code;
}
