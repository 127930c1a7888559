#include "plugins/plugins.hpp"

#include <algorithm>
#include <cctype>
#include <map>

#include "plugins/plugin.hpp"
#include "plugins/plugin_file.hpp"

namespace sprawl {
namespace {

/// Prefabs have elements of these names.
constexpr auto reserved_names = std::to_array<std::string_view>({"node", "override", "remove"});

bool is_word(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](unsigned char letter) {
    return letter < 128 && (std::isalnum(letter) != 0 || letter == '_');
  });
}

bool is_identifier(std::string_view name) {
  return is_word(name) && (name.front() < '0' || name.front() > '9');
}

std::string in_lower_case(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char one) { return std::tolower(one); });
  return text;
}

Result<> check_names(const Schema& schema) {
  if (!is_identifier(schema.name) || std::ranges::contains(reserved_names, schema.name)) {
    return fail(
        "'{}' cannot name a component: use letters, digits and underscores, and none of node, "
        "override and remove",
        schema.name);
  }
  for (const Field& field : schema.fields) {
    if (!is_identifier(field.name)) {
      return fail("'{}' cannot name a field of {}: use letters, digits and underscores", field.name,
                  schema.name);
    }
  }
  return {};
}

Result<> check_ending(std::string_view ending) {
  if (!ending.starts_with('.') || !is_word(ending.substr(1))) {
    return fail("'{}' cannot be an importer's ending: use a dot, then letters and digits", ending);
  }
  if (ending == ".xml" || std::ranges::contains(built_in_model_endings, ending)) {
    return fail("it has an importer for '{}', which the engine reads itself", ending);
  }
  return {};
}

/// Which plug-in has each name.
class Claims {
 public:
  Result<> claim(std::string what, const Path& library) {
    const auto [first, is_new] = owners_.emplace(std::move(what), library);
    if (is_new) {
      return {};
    }
    return first->second == library
               ? fail("it adds {} twice", first->first)
               : fail("it adds {}, and so does {}", first->first, first->second.string());
  }

 private:
  std::map<std::string, Path> owners_;
};

Result<> naming(const Path& library, const Result<>& outcome) {
  return outcome ? outcome : fail("{}: {}", library.string(), outcome.error().message);
}

}  // namespace

Result<Plugins> Plugins::load(std::span<const Path> libraries) {
  Plugins plugins;
  for (const Path& library : libraries) {
    if (std::ranges::contains(plugins.loaded_, library, &Loaded::library)) {
      return fail("{}: the plug-in is named twice", library.string());
    }
    auto plugin = std::make_shared<Plugin>();
    SPRAWL_TRY(read_plugin(library, *plugin));
    SPRAWL_TRY(naming(library, plugins.take(library, std::move(plugin))));
  }
  return plugins;
}

Result<> Plugins::take(const Path& library, std::shared_ptr<const Plugin> plugin) {
  for (const Plugin::ComponentNote& component : plugin->components_) {
    SPRAWL_TRY(check_names(component.schema));
  }
  for (const Plugin::ImporterNote& importer : plugin->importers_) {
    importers_.push_back({in_lower_case(importer.ending), importer.read, library});
    SPRAWL_TRY(check_ending(importers_.back().ending));
  }
  loaded_.push_back({library, std::move(plugin)});

  Claims claims;
  for (const auto& [owner, notes] : loaded_) {
    for (const Plugin::ComponentNote& component : notes->components_) {
      SPRAWL_TRY(claims.claim(fmt::format("the component '{}'", component.schema.name), owner));
      SPRAWL_TRY(claims.claim(fmt::format("a component of the type {}", component.type), owner));
    }
    for (const Plugin::SystemNote& system : notes->systems_) {
      SPRAWL_TRY(claims.claim(fmt::format("the system '{}'", system.name), owner));
    }
    if (notes->sound_backend_) {
      SPRAWL_TRY(claims.claim("a sound back end", owner));
    }
  }
  for (const ModelImporter& importer : importers_) {
    SPRAWL_TRY(
        claims.claim(fmt::format("an importer for '{}'", importer.ending), importer.library));
  }
  return {};
}

Result<> Plugins::add_to(Scene& scene) const {
  for (const auto& [library, plugin] : loaded_) {
    SPRAWL_TRY(naming(library, add_components(*plugin, scene)));
    SPRAWL_TRY(naming(library, add_systems(*plugin, scene)));
  }
  return {};
}

Result<> Plugins::add_components(const Plugin& plugin, Scene& scene) {
  for (const Plugin::ComponentNote& component : plugin.components_) {
    for (const ComponentType& known : scene.component_types()) {
      if (known.schema.name == component.schema.name) {
        return fail("it adds the component '{}', and there is one of that name already",
                    known.schema.name);
      }
      if (known.storage->info().name() == component.type) {
        return fail("the type {} is the component '{}' already", component.type, known.schema.name);
      }
    }
    component.add(scene);
  }
  return {};
}

// Coming after all that is there, a system can conflict with none, whatever later versions add.
Result<> Plugins::add_systems(const Plugin& plugin, Scene& scene) {
  for (const Plugin::SystemNote& system : plugin.systems_) {
    SystemOrder order{system.name, system.phase};
    for (const SystemTime& earlier : scene.system_times()) {
      if (earlier.name == system.name) {
        return fail("it adds the system '{}', and there is one of that name already", system.name);
      }
      if (earlier.phase == system.phase) {
        order.after.push_back(earlier.name);
      }
    }
    system.add(scene, std::move(order));
  }
  return {};
}

const ModelImporter* Plugins::importer_for(const Path& file) const {
  const std::string ending = in_lower_case(file.extension().string());
  const auto found = std::ranges::find(importers_, ending, &ModelImporter::ending);
  return found == importers_.end() ? nullptr : &*found;
}

SoundBackendFactory Plugins::sound_backend() const {
  for (const Loaded& loaded : loaded_) {
    if (loaded.plugin->sound_backend_) {
      return loaded.plugin->sound_backend_;
    }
  }
  return {};
}

}  // namespace sprawl
