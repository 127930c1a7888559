#include "core/user_folders.hpp"

#include <pwd.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

namespace sprawl {

Path home_folder() {
  if (const char* home = std::getenv("HOME"); home != nullptr && Path(home).is_absolute()) {
    return home;
  }
  passwd account{};
  passwd* found = nullptr;
  std::array<char, 16'384> strings{};
  getpwuid_r(getuid(), &account, strings.data(), strings.size(), &found);
  return found != nullptr && Path(found->pw_dir).is_absolute() ? Path(found->pw_dir) : Path();
}

}  // namespace sprawl
