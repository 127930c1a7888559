// Turns a model that has been read into the pieces of its pack.
#pragma once

#include "assets/model_summary.hpp"
#include "assets/pack.hpp"
#include "assets/prefab.hpp"
#include "core/jobs.hpp"
#include "model/asset_settings.hpp"
#include "model/source_model.hpp"

namespace sprawl {

struct ModelPieces {
  PackWriter pack;  ///< Holds all but the summary, which does not know its files yet.
  Prefab prefab;
  ModelSummary summary;
};

/// An error gives the cause but not the file's name.
[[nodiscard]] Result<ModelPieces> make_pieces(SourceModel model, const std::string& name,
                                              const AssetSettings& settings, Jobs& jobs);

}  // namespace sprawl
