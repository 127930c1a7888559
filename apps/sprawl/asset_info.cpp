#include "asset_info.hpp"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cctype>

#include "world/cooked_asset.hpp"

namespace sprawl {

bool names_a_model(const Path& path) {
  constexpr std::array endings{".gltf", ".glb", ".dae", ".fbx", ".obj"};
  std::string ending = path.extension().string();
  std::ranges::transform(ending, ending.begin(), [](unsigned char c) { return std::tolower(c); });
  std::error_code error;
  return is_directory(path, error)
             ? exists(path / asset_file, error)
             : path.filename() == asset_file || std::ranges::contains(endings, ending);
}

Result<> print_asset_info(const Path& path, bool json) {
  const auto asset = CookedAsset::open(path);
  SPRAWL_TRY(asset);
  const Result<Prefab> prefab = (*asset)->prefab((*asset)->name());
  SPRAWL_TRY(prefab);
  std::vector<std::string> nodes;
  for (const PrefabNode& node : prefab->nodes) {
    if (!node.name.empty()) {
      nodes.push_back(node.name);
    }
  }
  const ModelSummary& model = (*asset)->summary();
  const auto [min, max] = model.bounds;
  if (json) {
    const nlohmann::ordered_json facts{
        {"triangles", model.triangles},
        {"bounds", {{"min", {min.x, min.y, min.z}}, {"max", {max.x, max.y, max.z}}}},
        {"joints", model.joints},
        {"clips", model.clips},
        {"nodes", nodes},
        {"materials", model.materials},
        {"textures", model.textures},
        {"warnings", model.warnings}};
    fmt::print("{}\n", facts.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
    return {};
  }
  fmt::print("{}: {} triangles, {} materials, {} textures, {} joints\n", path.string(),
             model.triangles, model.materials, model.textures, model.joints);
  fmt::print("{:.4g} x {:.4g} x {:.4g} m, from {:.4g},{:.4g},{:.4g} to {:.4g},{:.4g},{:.4g}\n",
             max.x - min.x, max.y - min.y, max.z - min.z, min.x, min.y, min.z, max.x, max.y, max.z);
  fmt::print("Nodes: {}\n", fmt::join(nodes, ", "));
  if (!model.clips.empty()) {
    fmt::print("Clips: {}\n", fmt::join(model.clips, ", "));
  }
  for (const std::string& warning : model.warnings) {
    fmt::print("Warning: {}\n", warning);
  }
  return {};
}

}  // namespace sprawl
