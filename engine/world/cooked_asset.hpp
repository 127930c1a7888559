// Reads a lone asset folder or model file, and has `sprawl-tools` cook it if it is stale or
// damaged.
#pragma once

#include <memory>
#include <optional>

#include "assets/art_source.hpp"
#include "assets/model_summary.hpp"
#include "assets/pack.hpp"

namespace sprawl {

/// A hash of the sizes and times of `files`, which are relative to `folder` and may be absent.
[[nodiscard]] std::uint64_t files_fingerprint(const Path& folder,
                                              const std::vector<std::string>& files);

/// Any thread may read.
class CookedAsset : public ArtSource {
 public:
  /// A bare model file is cooked into a temporary folder, so nothing is written beside it.
  [[nodiscard]] static Result<std::shared_ptr<const CookedAsset>> open(const Path& path);

  /// Of the model's prefab, and of its rig if it has one.
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const ModelSummary& summary() const { return summary_; }

  [[nodiscard]] Result<Mesh> mesh(std::string_view name) const override;
  [[nodiscard]] Result<Prefab> prefab(std::string_view name) const override;
  [[nodiscard]] Result<Texture> texture(std::string_view name) const override;
  [[nodiscard]] Result<Rig> rig(std::string_view name) const override;

 private:
  [[nodiscard]] Result<> load(const Path& cache_owner);

  std::string name_;
  ModelSummary summary_;
  Pack pack_;
  std::optional<StagedFolder> scratch_;
};

}  // namespace sprawl
