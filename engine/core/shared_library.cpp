#include "core/shared_library.hpp"

#include <dlfcn.h>
#include <elf.h>

#include <cstring>

namespace sprawl {
namespace {

/// The loader maps what is missing from such a file, and then dies of a bus error.
bool is_cut_off(const Path& library) {
  Elf64_Ehdr header{};
  const Result<Bytes> start = read_file_part(library, 0, sizeof(header));
  if (!start || std::memcmp(start->data(), ELFMAG, SELFMAG) != 0) {
    return false;  // The loader says what is wrong with it.
  }
  std::memcpy(&header, start->data(), sizeof(header));
  return !read_file_part(library, header.e_shoff, header.e_shnum * sizeof(Elf64_Shdr));
}

}  // namespace

Result<void*> load_function(const Path& library, const char* name) {
  if (is_cut_off(library)) {
    return fail("{}: cannot load: the file ends early", library.string());
  }
  const std::string path = absolute(library).string();
  void* loaded = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (loaded == nullptr) {
    std::string_view cause = dlerror();
    if (cause.starts_with(path + ": ")) {
      cause.remove_prefix(path.size() + 2);
    }
    return fail("{}: cannot load: {}", library.string(), cause);
  }
  void* function = dlsym(loaded, name);
  if (function == nullptr) {
    return fail("{}: it does not export '{}'", library.string(), name);
  }
  return function;
}

}  // namespace sprawl
