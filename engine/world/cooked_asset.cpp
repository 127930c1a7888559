#include "world/cooked_asset.hpp"

#include <unistd.h>

#include "core/hash.hpp"
#include "core/process.hpp"
#include "world/cache_layout.hpp"

namespace sprawl {
namespace {

Result<> cook(const Path& path, const Path& cache_owner) {
  const Result<int> status =
      run_tools({"cook", absolute(path).string(), "--cache", absolute(cache_owner).string()});
  SPRAWL_TRY(status);
  if (*status != 0) {
    return fail("{}: the model could not be cooked", path.string());
  }
  return {};
}

}  // namespace

std::uint64_t files_fingerprint(const Path& folder, const std::vector<std::string>& files) {
  std::uint64_t hash = 0;
  for (const std::string& name : files) {
    std::error_code error;
    const auto time = last_write_time(folder / name, error).time_since_epoch().count();
    hash = hash_pair(hash, hash_pair(file_size(folder / name, error), time));
  }
  return hash;
}

Result<> CookedAsset::load(const Path& cache_owner) {
  Result<Pack> pack = Pack::open(art_pack(cache_owner, name_));
  SPRAWL_TRY(pack);
  SPRAWL_TRY(pack->verify());
  Result<ModelSummary> summary = pack->read<ModelSummary>(model_summary_piece);
  SPRAWL_TRY(summary);
  pack_ = std::move(*pack);
  summary_ = std::move(*summary);
  return {};
}

Result<std::shared_ptr<const CookedAsset>> CookedAsset::open(const Path& path) {
  auto asset = std::make_shared<CookedAsset>();
  std::error_code error;
  Path cache_owner = path;
  if (is_regular_file(path, error) && path.filename() == asset_file) {
    return open(absolute(path).parent_path());
  }
  if (is_regular_file(path, error)) {
    Result<StagedFolder> scratch = StagedFolder::create(
        std::filesystem::temp_directory_path(error) / fmt::format("sprawl-{}", getpid()), true);
    SPRAWL_TRY(scratch);
    cache_owner = asset->scratch_.emplace(std::move(*scratch)).path();
    asset->name_ = path.filename().string();
  } else if (exists(path / asset_file, error)) {
    asset->name_ = asset_file;
    if (asset->load(path) &&
        asset->summary_.fingerprint == files_fingerprint(path, asset->summary_.files)) {
      return asset;
    }
  } else if (exists(path, error)) {
    return fail("{}: not an asset, since it has no {}", path.string(), asset_file);
  } else {
    return fail("{}: there is no such asset or model file", path.string());
  }
  SPRAWL_TRY(cook(path, cache_owner));
  SPRAWL_TRY(asset->load(cache_owner));
  return asset;
}

Result<Mesh> CookedAsset::mesh(std::string_view name) const {
  return pack_.read<Mesh>(mesh_piece(name));
}

Result<Prefab> CookedAsset::prefab(std::string_view name) const {
  return pack_.read<Prefab>(prefab_piece(name));
}

Result<Texture> CookedAsset::texture(std::string_view name) const {
  return pack_.read<Texture>(texture_piece(name));
}

Result<Rig> CookedAsset::rig(std::string_view name) const {
  return pack_.read<Rig>(rig_piece(name));
}

}  // namespace sprawl
