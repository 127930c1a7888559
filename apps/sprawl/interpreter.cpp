#include "interpreter.hpp"

#include <Python.h>
#include <dlfcn.h>

#include <memory>

#include "core/process.hpp"

namespace sprawl {
namespace {

constexpr std::string_view standard_library =
    "lib/python" Py_STRINGIFY(PY_MAJOR_VERSION) "." Py_STRINGIFY(PY_MINOR_VERSION);

/// An installed engine has a Python of its own. A build uses the one that it was linked with.
Result<Path> find_home(const Path& installation) {
  Dl_info library{};
  require(dladdr(Py_GetVersion(), &library) != 0, "Python's library has a path");
  const Path linked =
      std::filesystem::weakly_canonical(library.dli_fname).parent_path().parent_path();
  for (const Path& home : {installation, linked}) {
    if (std::error_code error; std::filesystem::exists(home / standard_library / "os.py", error)) {
      return home;
    }
  }
  return fail("{}: Python's standard library is missing",
              (installation / standard_library).string());
}

Result<> check(const PyStatus& status) {
  if (PyStatus_IsError(status) != 0) {
    return fail("cannot start Python: {}", status.err_msg);
  }
  return {};
}

Result<> set_paths(PyConfig& config) {
  const Path installation = resource_path("").parent_path().parent_path().parent_path();
  const Result<Path> home = find_home(installation);
  SPRAWL_TRY(home);
  const Path program = installation / "bin" / interpreter_name;
  SPRAWL_TRY(check(PyConfig_SetBytesString(&config, &config.home, home->c_str())));
  SPRAWL_TRY(check(PyConfig_SetBytesString(&config, &config.executable, program.c_str())));
  const Path library = *home / standard_library;  // Frozen modules take their `__file__` from it.
  SPRAWL_TRY(check(PyConfig_SetBytesString(&config, &config.stdlib_dir, library.c_str())));
  config.module_search_paths_set = 1;
  for (const Path& folder : {installation / "lib" / "python", library, library / "lib-dynload"}) {
    const std::unique_ptr<wchar_t, void (*)(void*)> wide(Py_DecodeLocale(folder.c_str(), nullptr),
                                                         PyMem_RawFree);
    require(wide != nullptr, "any path can be decoded");
    SPRAWL_TRY(check(PyWideStringList_Append(&config.module_search_paths, wide.get())));
  }
  return {};
}

}  // namespace

Result<int> run_python(const std::vector<std::string>& arguments) {
  PyPreConfig early;
  PyPreConfig_InitPythonConfig(&early);
  early.use_environment = 0;
  early.utf8_mode = 1;
  early.configure_locale = 0;  // The engine's libraries expect the C locale.
  SPRAWL_TRY(check(Py_PreInitialize(&early)));

  PyConfig config;
  PyConfig_InitPythonConfig(&config);
  const std::unique_ptr<PyConfig, void (*)(PyConfig*)> clearer(&config, PyConfig_Clear);
  config.use_environment = 0;
  config.user_site_directory = 0;
  config.write_bytecode = 0;
  SPRAWL_TRY(set_paths(config));

  std::vector<std::string> words{std::string(interpreter_name)};
  words.insert(words.end(), arguments.begin(), arguments.end());
  std::vector<char*> pointers;
  pointers.reserve(words.size());
  for (std::string& word : words) {
    pointers.push_back(word.data());
  }
  SPRAWL_TRY(check(PyConfig_SetBytesArgv(&config, std::ssize(pointers), pointers.data())));

  const PyStatus started = Py_InitializeFromConfig(&config);
  if (PyStatus_IsExit(started) != 0) {  // As after `--version`.
    return started.exitcode;
  }
  SPRAWL_TRY(check(started));
  return Py_RunMain();
}

}  // namespace sprawl
