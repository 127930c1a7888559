// Makes an asset folder from a model file: a copy of it and of what it needs, and its settings.
#pragma once

#include <map>

#include "model/cook_model.hpp"

namespace sprawl {

struct ModelImport {
  Path file;
  std::map<std::string, std::string> settings;  ///< Attributes of asset.xml to set.
};

/// With `replace`, an asset that is already there keeps its settings and any other files that it
/// holds. A failure changes nothing.
[[nodiscard]] Result<ModelSummary> import_model(const ModelImport& import, const Path& asset,
                                                bool replace, Jobs& jobs);

}  // namespace sprawl
