// Turns glTF's extensions into plain glTF where Assimp would misread them, and reports the rest.
#pragma once

#include "model/gltf_buffers.hpp"

namespace sprawl {

/// Comes after `GltfBuffers::merge`. Throws if the JSON has a value of the wrong type.
[[nodiscard]] Result<> resolve_extensions(nlohmann::json& root, const GltfBuffers& buffers,
                                          std::vector<std::string>& warnings);

}  // namespace sprawl
