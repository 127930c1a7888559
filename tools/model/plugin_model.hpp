// Reads a model file through a plug-in's importer.
#pragma once

#include "model/source_model.hpp"
#include "plugins/plugins.hpp"

namespace sprawl {

/// As `read_model`. The plug-in's library counts as one of the model's side files.
[[nodiscard]] Result<SourceModel> read_plugin_model(const Path& file,
                                                    const ModelImporter& importer);

}  // namespace sprawl
