// Models are cooked aside, and reach the cache that a running game reads only once every other file
// has proved sound. Otherwise its last good prefabs would meet another version of their meshes.
#pragma once

#include <span>
#include <string>

#include "core/files.hpp"

namespace sprawl {

/// What to give `cook_model` as the owner of the cache, in place of `owner`.
[[nodiscard]] Path model_stage(const Path& owner);

/// The two caches then share each pack's file, where the file system allows that.
[[nodiscard]] Result<> publish_models(const Path& owner, std::span<const std::string> models);

}  // namespace sprawl
