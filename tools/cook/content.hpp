// What a user adds to a world's map: prefabs, the models that they name, and sectors' entities.
// All of it is read and checked before any of it is written, so a mistake spoils no cache.
#pragma once

#include <memory>

#include "plugins/plugins.hpp"
#include "prefab/declarations.hpp"
#include "prefab/prefab_library.hpp"
#include "world/cache_inputs.hpp"
#include "world/cache_layout.hpp"
#include "world/sector_pieces.hpp"

namespace sprawl {

class PackWriter;

/// The cooked world that a game's content lies on. It is empty for a world's own content.
struct ContentBase {
  Path world;
  Path cache_owner;  ///< Its cache takes the game's models.
  std::map<std::string, Prefab> prefabs;
  Plugins plugins;  ///< The game's, for their importers.
  std::function<Result<>(Scene&)>
      declare;  ///< Adds the components that the folder's files may use.
};

class Content {
 public:
  /// Reads the prefabs' files. `jobs` must outlive the result.
  [[nodiscard]] static Result<std::unique_ptr<Content>> open(const Path& folder, Jobs& jobs,
                                                             const ContentBase& base = {});
  Content(Path folder, WorldSchemas schemas, Art built_in, const ContentBase& base, Jobs& jobs);

  /// Expands every prefab and sector, and cooks the models that they name.
  [[nodiscard]] Result<> expand(TileRange tiles);
  /// After `expand`, and once the tiles are cooked, since entities stand on their ground.
  [[nodiscard]] Result<> write(WorldManifest& manifest);
  /// In place of `write`, for a game.
  [[nodiscard]] Result<> write_layer(PackWriter& pack);

  [[nodiscard]] const Schemas& schemas() const { return schemas_; }
  [[nodiscard]] PrefabLibrary& library() { return library_; }
  [[nodiscard]] const std::map<std::string, Prefab>& prefabs() const { return prefabs_; }
  /// Of a name that an expanded prefab holds.
  [[nodiscard]] Result<Mesh> mesh(const std::string& name) const;
  [[nodiscard]] const Path& folder() const { return folder_; }
  [[nodiscard]] CacheInputs inputs() const;

 private:
  struct SectorContent {
    SectorEntities entities;
    std::vector<StableId> on_ground;
  };

  [[nodiscard]] Result<LibraryModel> cook(const std::string& model, Jobs& jobs);
  [[nodiscard]] Result<> add_solids(Prefab& prefab);
  [[nodiscard]] Result<> expand_sector(const Path& file, Sector sector,
                                       std::map<StableId, std::string>& places);
  [[nodiscard]] Result<> finish_sectors();
  [[nodiscard]] Result<> write_art() const;

  Path folder_;
  Path world_;
  Path cache_owner_;
  Plugins plugins_;
  std::filesystem::file_time_type started_;
  Schemas schemas_;
  std::vector<ComponentDeclaration> declared_;
  Art built_in_;
  PrefabLibrary library_;
  std::map<std::string, Prefab> prefabs_;
  std::map<Sector, SectorContent> sectors_;
  std::map<std::string, Box> mesh_bounds_;
  std::vector<std::string> models_;
  std::vector<std::string> input_files_;
};

[[nodiscard]] Path sector_file(const Path& world, Sector sector);

}  // namespace sprawl
