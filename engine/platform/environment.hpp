// The process's environment variables, which give the language and configure the Vulkan loader.
#pragma once

#include <string>
#include <vector>

#include "core/files.hpp"

namespace sprawl {

/// Whether the variable `name` is set to anything but nothing or "0".
[[nodiscard]] bool environment_flag(const char* name);

/// Tags such as "pt-BR" and "ru", the most wanted first. There may be none. It needs no window.
[[nodiscard]] std::vector<std::string> user_languages();

/// Appends to the list of paths in the variable `name`, unless `path` is already there.
void add_to_search_path(const char* name, const Path& path);

/// Lets the Vulkan loader find the driver that draws on the processor. It is large, so this is for
/// when nothing else will do. Returns the driver's manifest.
Path offer_software_driver();

}  // namespace sprawl
