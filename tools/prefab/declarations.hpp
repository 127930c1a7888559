// Reads components.xml, in which a world declares components of its own.
#pragma once

#include "core/files.hpp"
#include "core/jobs.hpp"
#include "prefab/schemas.hpp"
#include "scene/user_components.hpp"

namespace sprawl {

struct WorldSchemas {
  Schemas all;  ///< The engine's and the world's, in order of name.
  std::vector<ComponentDeclaration> declared;
};

/// The file need not exist. `declare`, if given, adds other types before the file's.
[[nodiscard]] Result<WorldSchemas> read_schemas(
    const Path& file, Jobs& jobs, const std::function<Result<>(Scene&)>& declare = {});

}  // namespace sprawl
