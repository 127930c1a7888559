// What a plug-in fills in when it is loaded. See docs/plugins.md.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "audio/backend.hpp"
#include "plugins/imported_model.hpp"
#include "scene/system.hpp"

namespace sprawl {

/// It only takes notes: `Plugins` checks them, and applies them to each scene that a game makes.
class Plugin {
 public:
  /// Prefabs, saves, the state hash and Python then know the component by its schema.
  template <class Component>
  void add_component(const SchemaOf<Component>& schema) {
    components_.push_back({schema.schema(), entt::type_name<Component>::value(),
                           [schema](Scene& scene) { scene.register_component(schema); }});
  }

  /// It runs after the engine's systems of that phase, and after those that were added before it.
  /// Its parameters say what it uses, as in scene/system.hpp. Each scene gets a copy of it.
  template <class System>
  void add_system(std::string name, Phase phase, System system) {
    systems_.push_back({std::move(name), phase, [system](Scene& scene, SystemOrder order) {
                          sprawl::add_system(scene, std::move(order), system);
                        }});
  }

  /// Makes a model of any file whose name has that `ending`, such as ".vox", in either letter case.
  void add_importer(std::string ending, ModelReader read) {
    importers_.push_back({std::move(ending), std::move(read)});
  }

  /// Takes the place of OpenAL Soft. It is asked only when something is to be heard or recorded.
  void set_sound_backend(SoundBackendFactory make) { sound_backend_ = std::move(make); }

 private:
  friend class Plugins;

  struct ComponentNote {
    Schema schema;
    std::string_view type;  ///< The C++ type's name, by which a scene tells storages apart.
    std::function<void(Scene&)> add;
  };
  struct SystemNote {
    std::string name;
    Phase phase;
    std::function<void(Scene&, SystemOrder)> add;
  };
  struct ImporterNote {
    std::string ending;
    ModelReader read;
  };

  std::vector<ComponentNote> components_;
  std::vector<SystemNote> systems_;
  std::vector<ImporterNote> importers_;
  SoundBackendFactory sound_backend_;
};

}  // namespace sprawl
