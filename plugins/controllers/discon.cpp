// The controller `discon`. Its settings are the `library`, its `input` file, its `function`, and `remembered_steps`.

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <utility>

#include "controllers/registry.hpp"
#include "controllers/swap_array.hpp"
#include "io/results/output_file.hpp"
#include "io/text/text.hpp"
#include "runtime/bytes.hpp"
#include "runtime/shared_library.hpp"

namespace samara {
namespace {

namespace fs = std::filesystem;

/// In a copy of the process, a library that flushes its log would write rows that the original still has to write.
void disconnect_open_files() {
  const int sink = open("/dev/null", O_WRONLY | O_CLOEXEC);
  std::error_code error;
  for (const fs::directory_entry& file : fs::directory_iterator("/proc/self/fd", error)) {
    if (const int number = std::stoi(file.path().filename()); number > 2 && file.is_regular_file(error))
      dup2(sink, number);
  }
}

/// A library's state is in its globals. While a run is short, a checkpoint holds all that the library was told, and
/// telling it again restores it to the bit. Later it is asked to save and restore itself. ROSCO can, but runs its
/// filters once more at each of those calls.
class Discon final : public Controller {
public:
  explicit Discon(const Model& model)
      : choice_(checked(model.turbine->controller)), library_(setting("library", ""), choice_.where), swap_(model) {
    function_ = reinterpret_cast<Function*>(library_.symbol(setting("function", "DISCON")));
    if (function_ == nullptr)
      throw InputError(choice_.where, "the library has no function " + setting("function", "DISCON") +
                                          "; name it with the key function");
    const Location where{choice_.where.file, choice_.where.line, choice_.where.key + ".remembered_steps"};
    most_remembered_ = whole_number(finite_number(setting("remembered_steps", "100000"), where), 0, 100000000, where);
  }
  Discon(const Discon&) = delete;
  Discon& operator=(const Discon&) = delete;
  ~Discon() override {
    if (calls_ > 0) static_cast<void>(call(last, folder_));
  }

  void write_to(const std::string& folder) override { folder_ = folder; }

  void command(const Measurements& now, Commands& commands) override {
    step(SwapArray::measured(now));
    swap_.get(commands);
    for (std::string note; !(note = swap_.next_note()).empty();)
      std::fprintf(stderr, "samara: note: %s\n", note.c_str());
  }

  [[nodiscard]] std::string save() const override {
    std::string state;
    append_bytes(state, calls_);
    append_text(state, history_);
    if (calls_ == 0 || !history_.empty()) return state;
    // A copy of the process makes the call, since that moves the library's state on.
    const fs::path folder = fresh_folder();
    std::fflush(nullptr);
    const pid_t child = fork();
    if (child == 0) {
      disconnect_open_files();
      _exit(const_cast<Discon*>(this)->call(saving, folder).empty() ? 0 : 1);
    }
    int status = 1;
    if (child > 0) waitpid(child, &status, 0);
    if (status != 0 || fs::is_empty(folder)) {
      fs::remove_all(folder);
      if (!std::exchange(has_failed_to_save_, true))
        std::fputs(
            "samara: note: the controller's library has saved no state, so this run cannot be resumed; raise "
            "turbine.controller.remembered_steps above the number of steps\n",
            stderr);
      return "";
    }
    append_bytes(state, swap_.records());
    for (const fs::directory_entry& file : fs::directory_iterator(folder)) {
      Inputs unused;
      append_text(state, file.path().filename().string());
      append_text(state, read_file(file, {}, unused));
    }
    fs::remove_all(folder);
    return state;
  }

  void restore(const std::string& state) override {
    Bytes bytes(
        state, choice_.where,
        "the checkpoint has no state of this library, which cannot save one; raise remembered_steps, and run again");
    const auto calls = bytes.value<std::int64_t>();
    for (Bytes history(bytes.text(), choice_.where, "the checkpoint is of another controller"); !history.empty();)
      step(history.value<SwapArray::Measured>());
    if (calls_ == calls) return;
    swap_.records() = bytes.value<std::remove_reference_t<decltype(swap_.records())>>();
    const fs::path folder = fresh_folder();
    while (!bytes.empty()) {
      const fs::path name = fs::path(bytes.text()).filename();
      write_file(folder / name, bytes.text());
    }
    calls_ = calls;
    most_remembered_ = 0;
    const std::string message = call(restoring, folder);
    fs::remove_all(folder);
    if (!message.empty()) throw ControllerFailure(message);
  }

private:
  using Function = void(float* swap, int* failure, const char* input, char* output, char* message);
  enum Status { first = 0, later = 1, last = -1, saving = -8, restoring = -9 };

  static const ControllerChoice& checked(const ControllerChoice& choice) {
    allow_settings(choice, {"library", "input", "function", "remembered_steps"});
    if (!choice.settings.contains("library")) throw InputError(choice.where, "give the library, such as libdiscon.so");
    return choice;
  }
  [[nodiscard]] std::string setting(const std::string& name, const std::string& otherwise) const {
    return choice_.settings.contains(name) ? choice_.settings.at(name) : otherwise;
  }
  [[nodiscard]] fs::path fresh_folder() const {
    fs::path folder = folder_ / "controller-state";
    fs::remove_all(folder);
    fs::create_directories(folder);
    return folder;
  }

  /// Returns the library's message if it fails.
  [[nodiscard]] std::string call(Status status, const fs::path& folder) {
    output_.assign(folder.native()).append("/controller.out");
    swap_(1) = static_cast<float>(status);
    swap_(49) = static_cast<float>(message_.size());
    swap_(50) = static_cast<float>(input_.size() + 1);
    swap_(51) = static_cast<float>(output_.size() + 1);
    swap_(64) = static_cast<float>(room_for_names);
    output_.resize(std::max(output_.size() + 1, room_for_names + 1));
    int failure = 0;
    message_.front() = '\0';
    function_(swap_.records().data(), &failure, input_.c_str(), output_.data(), message_.data());
    message_.back() = '\0';
    if (failure > 0 && warnings_++ < 10) std::fprintf(stderr, "samara: the controller warns: %s\n", message_.data());
    if (failure >= 0) return {};
    const std::string message = message_.data();
    return "it reports: " + message.substr(0, message.find_last_not_of(' ') + 1);
  }

  void step(const SwapArray::Measured& measured) {
    if (calls_ < most_remembered_) append_bytes(history_, measured);
    if (calls_ == most_remembered_) std::string().swap(history_);
    swap_.put(measured, calls_ == 0);
    const std::string message = call(calls_++ == 0 ? first : later, folder_);
    if (message.empty()) return;
    calls_ = 0;  // A library that has failed gets no last call.
    throw ControllerFailure(message);
  }

  static constexpr std::size_t room_for_names = 4096;

  const ControllerChoice& choice_;
  PrivateLibrary library_;
  Function* function_ = nullptr;
  SwapArray swap_;
  std::string input_ = setting("input", "DISCON.IN");
  fs::path folder_ = ".";
  std::string output_;
  std::array<char, 1025> message_{};
  std::int64_t calls_ = 0;
  std::int64_t most_remembered_ = 0;
  std::string history_;
  int warnings_ = 0;
  mutable bool has_failed_to_save_ = false;
};

}  // namespace

std::unique_ptr<Controller> make_discon_controller(const Model& model) { return std::make_unique<Discon>(model); }

}  // namespace samara
