#include "render/game_shaders.hpp"

#include <ranges>

#include "core/file_watch.hpp"
#include "core/nearest_name.hpp"
#include "scene/render_feed.hpp"
#include "scene/scene.hpp"

namespace sprawl {
namespace {

/// The entity itself, or the nearest above it, that has a shader. There must be one.
Entity giver_of(const Scene& scene, Entity entity) {
  while (!scene.has<MaterialShader>(entity)) {
    entity = scene.transforms().parent(entity);
  }
  return entity;
}

}  // namespace

Result<bool> GameShaders::refresh() {
  std::map<std::string, Path> files;
  for (const Path& folder : folders_) {
    for (Path& file :
         folder.empty() ? std::vector<Path>() : files_in(folder / "shaders", ".glsl")) {
      const std::string name = file.stem().string();
      files[name] = std::move(file);
    }
  }
  Result<bool> news =
      std::erase_if(versions_, [&](const auto& known) { return !files.contains(known.first); }) > 0;
  for (const auto& [name, file] : files) {
    Version& version = versions_[name];
    if (const std::uint64_t now = revision_of(file); std::exchange(version.revision, now) != now) {
      version.outcome = compile_game_shader(file).transform([&](GameShader&& shader) {
        version.shader = std::make_shared<GameShader>(std::move(shader));
      });
      if (news) {
        news = version.outcome.transform([] { return true; });
      }
    }
  }
  return news;
}

Result<std::shared_ptr<const GameShader>> GameShaders::find(const std::string& name) const {
  const auto found = versions_.find(name);
  if (found == versions_.end()) {
    const std::vector<std::string_view> known(std::from_range, std::views::keys(versions_));
    return fail("there is no shader '{}' in the game's shaders folder{}", name,
                nearest_name(name, known));
  }
  if (!found->second.shader) {
    SPRAWL_TRY(found->second.outcome);
  }
  return found->second.shader;
}

Result<> GameShaders::take(const Scene& scene) {
  entities_.clear();
  Result<> outcome;
  for (const auto [giver, given] : scene.registry().view<MaterialShader>().each()) {
    if (given.name.empty()) {
      continue;
    }
    const Result<std::shared_ptr<const GameShader>> shader = find(given.name);
    if (!shader) {
      outcome = std::unexpected(shader.error());
      continue;
    }
    for (const Entity entity : scene.transforms().subtree(giver)) {
      if (scene.has<Render>(entity) && giver_of(scene, entity) == giver) {
        entities_.push_back({entity, *shader, given.colour, given.values});
      }
    }
  }
  return outcome;
}

}  // namespace sprawl
