// Cooks a model file, or an asset folder, into a pack of its own.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "assets/model_summary.hpp"
#include "assets/prefab.hpp"
#include "core/files.hpp"
#include "core/jobs.hpp"
#include "plugins/plugins.hpp"

namespace sprawl {

struct CookedModel {
  std::string name;  ///< Of its prefab and rig, and what `art_pack` takes.
  Prefab prefab;
  ModelSummary summary;
  /// The files that it was made from, and where a missing texture was first looked for.
  std::vector<Path> files;
  std::uint64_t key = 0;  ///< A hash of their contents.
  bool changed = false;   ///< The pack was missing, stale or damaged, and has been written.
};

/// Whether the name ends as a glTF, GLB, Collada, FBX or OBJ file's does, in either letter case.
[[nodiscard]] bool is_model_file(const Path& path);
/// Says why if it is not there or does not end so.
[[nodiscard]] Result<> check_model_file(const Path& path);

/// `path` leads from `folder` to a model file, whose name it then is, or to an asset folder, which
/// is named by its asset.xml: "assets/fox/asset.xml". The pack goes in `folder`'s cache, or in that
/// of `cache_owner` if one is given. A sound, current pack is only read, and a failure leaves the
/// last good one in place. `plugins` may read more formats.
[[nodiscard]] Result<CookedModel> cook_model(const Path& folder, std::string_view path, Jobs& jobs,
                                             const Path& cache_owner = {},
                                             const Plugins& plugins = {});

}  // namespace sprawl
