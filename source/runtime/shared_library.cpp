#include "runtime/shared_library.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <set>

namespace samara {
namespace {

void* open_library(const std::string& name, const Location& where) {
  void* handle = dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle != nullptr) return handle;
  throw InputError(where, std::string("cannot load the library (") + dlerror() +
                              "); give its path, or put its folder in LD_LIBRARY_PATH");
}

}  // namespace

PrivateLibrary::PrivateLibrary(const std::string& name, const Location& where) : handle_(open_library(name, where)) {
  // The original stays loaded, so that copies find the libraries that it needs.
  static std::set<void*> used;
  if (used.insert(handle_).second) return;
  link_map* original = nullptr;
  dlinfo(handle_, RTLD_DI_LINKMAP, static_cast<void*>(&original));
  const int file = open(original->l_name, O_RDONLY | O_CLOEXEC);
  copy_ = memfd_create("samara-library", MFD_CLOEXEC);
  ssize_t sent = file < 0 || copy_ < 0 ? -1 : 1;
  while (sent > 0) sent = sendfile(copy_, file, nullptr, std::size_t{1} << 30);
  const std::string cause = std::strerror(errno);
  close(file);
  if (sent < 0)
    throw InputError(where, "cannot copy the library for one more case (" + cause + "); use a smaller --chunk");
  // A library that could not be unloaded may still hold the plain name, and each "./" makes another.
  std::string path = "/proc/self/fd/";
  while (dlopen((path + std::to_string(copy_)).c_str(), RTLD_NOW | RTLD_NOLOAD) != nullptr) path += "./";
  handle_ = open_library(path + std::to_string(copy_), where);
}

PrivateLibrary::~PrivateLibrary() {
  if (copy_ < 0) return;
  dlclose(handle_);
  close(copy_);
}

void* PrivateLibrary::symbol(const std::string& name) const { return dlsym(handle_, name.c_str()); }

void load_plugin(const std::string& name) {
  const Location where{.key = "--plugin"};
  void* entry = dlsym(
      open_library(access(name.c_str(), F_OK) == 0 && name.find('/') == std::string::npos ? "./" + name : name, where),
      "samara_register");
  if (entry == nullptr) throw InputError(where, name + " has no function samara_register; define it, as extern \"C\"");
  reinterpret_cast<void (*)()>(entry)();
}

}  // namespace samara
