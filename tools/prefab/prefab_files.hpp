// Reads and writes prefab and sector files. Components and fields come from the schemas alone.
#pragma once

#include <span>

#include "core/files.hpp"
#include "prefab/schemas.hpp"
#include "prefab/source_node.hpp"

namespace sprawl {

[[nodiscard]] Result<SourceNode> read_prefab_file(const Path& file, const Schemas& schemas);
[[nodiscard]] Result<std::vector<SourceEntity>> read_sector_file(const Path& file,
                                                                 const Schemas& schemas);

/// Whole files, which read back as what they were written from. `schemas` knows every component.
[[nodiscard]] std::string prefab_text(const SourceNode& root, const Schemas& schemas);
[[nodiscard]] std::string sector_text(std::span<const SourceEntity> entities,
                                      const Schemas& schemas);

/// A cooked prefab as nodes that nest nothing.
[[nodiscard]] SourceNode source_of(const Prefab& prefab);

}  // namespace sprawl
