// Shows a model in a window: the mouse orbits it, and keys play and switch its clips.
#pragma once

#include "view/stage.hpp"

namespace sprawl {

/// Starts at `seconds` into `clip`, which is the asset's or empty. Returns when the user leaves.
[[nodiscard]] Result<> view_in_window(const std::string& title,
                                      const std::shared_ptr<const CookedAsset>& asset, IVec2 size,
                                      const std::string& clip, float seconds);

}  // namespace sprawl
