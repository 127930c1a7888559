// Finds the slips in an expanded prefab that would otherwise only show in play.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "assets/prefab.hpp"
#include "core/error.hpp"

namespace sprawl {

/// By the model's name.
using ModelClips = std::map<std::string, std::vector<std::string>>;

/// An animator must name its own model's clips, and an action one of some animator in the tree.
[[nodiscard]] Result<> check_clip_names(const Prefab& tree, const ModelClips& clips);

/// A state needs no case, so these are only the ones that differ from another by a letter or so.
[[nodiscard]] std::vector<std::string> misspelt_states(const Prefab& tree);

}  // namespace sprawl
