/* As commands.cpp, through the C interface. */

#include <samara/samara.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char** argv) {
  if (argc != 4) return 1;
  SamaraModel* model = NULL;
  int code = samara_load_model(argv[2], &model);
  if (code == SAMARA_OK)
    code = strcmp(argv[1], "modes") == 0 ? samara_modes(model, argv[3], 0, "") : samara_run(model, argv[3], "");
  if (code != SAMARA_OK) puts(samara_message());
  samara_free_model(model);
  return code;
}
