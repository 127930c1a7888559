// A game's own prefabs, models and placed entities, cooked so that they can lie over a world's.
#pragma once

#include <string>
#include <vector>

#include "core/files.hpp"
#include "scene/user_components.hpp"
#include "world/grid.hpp"

namespace sprawl {

/// What the cooker cannot learn from a game's files. The runtime leaves it in a pack for it.
struct LayerRequest {
  std::string game;  ///< An absolute folder, like the next two.
  std::string world;
  std::string cache_owner;  ///< Its `.cache` takes the layer.
  std::vector<ComponentDeclaration> scripted;
  std::vector<std::string> plugins;  ///< Absolute files.

  void members(this auto& self, auto& visit) {
    visit(self.game, self.world, self.cache_owner, self.scripted, self.plugins);
  }
};

inline constexpr std::string_view request_piece = "request";

/// The `manifest_piece` of a layer's pack, which also holds its prefabs and entities.
struct LayerManifest {
  std::vector<std::string> prefabs;
  std::vector<std::string> models;               ///< Each has a pack of its own.
  std::vector<Sector> entity_sectors;            ///< In ascending order.
  std::vector<ComponentDeclaration> components;  ///< Those of the game's components.xml.

  void members(this auto& self, auto& visit) {
    visit(self.prefabs, self.models, self.entity_sectors, self.components);
  }
};

struct ContentLayer {
  LayerRequest request;
  Path pack;
  LayerManifest manifest;
};

/// Whether a game has any prefab, sector file or declared component.
[[nodiscard]] bool has_content(const Path& game);

/// One for each request, so that runs of a game in several worlds leave each other alone.
[[nodiscard]] Path layer_pack(const LayerRequest& request);
[[nodiscard]] std::string layer_entities_piece(Sector sector);

/// The key of a layer's pack. It changes with the game's files, and when the world is cooked.
[[nodiscard]] std::uint64_t layer_fingerprint(const LayerRequest& request);
[[nodiscard]] bool layer_is_current(const LayerRequest& request);

/// Has `sprawl-tools` cook the layer. The world's cache must be current.
[[nodiscard]] Result<> cook_layer(const LayerRequest& request);
/// Cooks it first if it is stale.
[[nodiscard]] Result<ContentLayer> open_layer(const LayerRequest& request);

}  // namespace sprawl
