// A controller in Bladed's style, with all its state in globals. Its input file holds a pitch rate [rad/s], a torque
// gain [N m s^2], a yaw rate [rad/s] and a time at which it fails. It demands a collective pitch only.
// Its function FORGETFUL is the same, but cannot save its state.
// Its function PROBE sets the records that its input lists with their values, and writes those it gets as a table.

#include <cstdio>
#include <fstream>
#include <string>

namespace {

struct State {
  float settings[4];
  float pitch;
} state;

bool has_started = false;

/// Returns a complaint, or nothing.
const char* control(float* swap, const char* input, const std::string& output) {
  const int status = static_cast<int>(swap[0]);
  if (status == -8)
    std::ofstream(output + ".state", std::ios::binary).write(reinterpret_cast<char*>(&state), sizeof(state));
  if (status == -9)
    std::ifstream(output + ".state", std::ios::binary).read(reinterpret_cast<char*>(&state), sizeof(state));
  if (status < 0) return nullptr;
  if (status == 0) {
    std::ifstream file(input);
    for (float& setting : state.settings) file >> setting;
    if (!file || has_started) return "bad input, or started twice";
    has_started = true;
    state.pitch = swap[3];
  }
  if (swap[1] >= state.settings[3]) return "time is up";
  swap[44] = state.pitch += state.settings[0] * swap[2];
  swap[46] = state.settings[1] * swap[19] * swap[19];
  swap[47] = state.settings[2];
  return nullptr;
}

}  // namespace

extern "C" void DISCON(float* swap, int* failure, const char* input, const char* output, char* message) {
  const char* complaint = control(swap, input, output);
  *failure = complaint == nullptr ? 0 : -1;
  if (complaint != nullptr) std::snprintf(message, static_cast<std::size_t>(swap[48]), "%s", complaint);
}

extern "C" void FORGETFUL(float* swap, int* failure, const char* input, const char* output, char* message) {
  if (swap[0] >= -1.0F) DISCON(swap, failure, input, output, message);
}

extern "C" void PROBE(float* swap, int* /*failure*/, const char* input, const char* output, char* /*message*/) {
  constexpr int records = 130;
  std::ofstream table(output, std::ios::app);
  table.precision(9);
  for (int record = 1; record <= records && swap[0] == 0.0F; ++record)
    table << 'r' << record << (record < records ? ',' : '\n');
  for (int record = 1; record <= records; ++record) table << swap[record - 1] << (record < records ? ',' : '\n');
  std::ifstream file(input);
  for (int record = 0; file >> record;) file >> swap[record - 1];
}
