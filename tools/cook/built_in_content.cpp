#include "cook/built_in_content.hpp"

#include <algorithm>

#include "core/process.hpp"
#include "prefab/prefab_library.hpp"
#include "scene/component_names.hpp"

namespace sprawl {
namespace {

Schemas without_namesakes(const Schemas& schemas) {
  Schemas kept = schemas;
  std::erase_if(kept, [&](const Schema& schema) {
    return std::ranges::contains(schemas, std::string(engine_prefix) + schema.name, &Schema::name);
  });
  return kept;
}

}  // namespace

Result<Art> built_in_content(const Schemas& schemas) {
  Art art = built_in_art();
  const Schemas engine = without_namesakes(schemas);
  PrefabLibrary library(engine, art, [](const std::string& model) -> Result<LibraryModel> {
    return fail("a built-in prefab cannot use the model '{}'", model);
  });
  SPRAWL_TRY(library.read_folder(resource_path("content") / "prefabs"));
  std::map<std::string, Prefab> prefabs;
  for (const std::string& name : library.names()) {
    Result<Prefab> prefab = library.prefab(name);
    SPRAWL_TRY(prefab);
    prefabs[name] = std::move(*prefab);
  }
  art.prefabs = std::move(prefabs);
  return art;
}

}  // namespace sprawl
