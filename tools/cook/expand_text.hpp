// Shows a user what the cooker makes of prefabs, models and sectors, as XML to copy from.
#pragma once

#include <string>

#include "core/files.hpp"
#include "core/jobs.hpp"

namespace sprawl {

/// `name` is a prefab, a model's path from the world's folder, or a sector's file such as
/// "sectors/0_1.xml". With none, it gives every component with its defaults.
[[nodiscard]] Result<std::string> expanded_text(const Path& world, const std::string& name,
                                                Jobs& jobs);

}  // namespace sprawl
