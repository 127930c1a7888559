// The plug-ins of one game, loaded.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "audio/backend.hpp"
#include "core/files.hpp"
#include "plugins/imported_model.hpp"

namespace sprawl {

class Plugin;
class Scene;

/// The model files that need no plug-in.
inline constexpr auto built_in_model_endings =
    std::to_array<std::string_view>({".gltf", ".glb", ".dae", ".fbx", ".obj"});

struct ModelImporter {
  std::string ending;  ///< In lower case, with its dot.
  ModelReader read;
  Path library;  ///< What it cooks is stale once this changes.
};

/// Starts with none. Copies are cheap, and any thread may use one.
class Plugins {
 public:
  /// Refuses a file that is missing, is no plug-in or was built for another version, and runs none
  /// of its code then. Also refuses a name that two of them want.
  [[nodiscard]] static Result<Plugins> load(std::span<const Path> libraries);

  /// Adds their components and systems, after the engine's. Refuses a name that the scene has
  /// already, and the scene is of no use then.
  [[nodiscard]] Result<> add_to(Scene& scene) const;

  /// By the file's ending. Null if there is none.
  [[nodiscard]] const ModelImporter* importer_for(const Path& file) const;
  /// Empty if none of them has one.
  [[nodiscard]] SoundBackendFactory sound_backend() const;

 private:
  struct Loaded {
    Path library;
    std::shared_ptr<const Plugin> plugin;
  };

  [[nodiscard]] Result<> take(const Path& library, std::shared_ptr<const Plugin> plugin);
  [[nodiscard]] static Result<> add_components(const Plugin& plugin, Scene& scene);
  [[nodiscard]] static Result<> add_systems(const Plugin& plugin, Scene& scene);

  std::vector<Loaded> loaded_;
  std::vector<ModelImporter> importers_;
};

}  // namespace sprawl
