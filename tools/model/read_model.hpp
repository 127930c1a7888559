// Reads a model file through Assimp.
#pragma once

#include "core/files.hpp"
#include "model/source_model.hpp"

namespace sprawl {

/// Whatever the file holds, the result is a sound model within `model_limits`, or an error that
/// gives the cause but not the file's name. With a `fence`, no file outside that folder is read.
[[nodiscard]] Result<SourceModel> read_model(const Path& file, const Path& fence = {});

}  // namespace sprawl
