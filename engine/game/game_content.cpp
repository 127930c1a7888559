#include "game/game_content.hpp"

#include "game/game_file.hpp"
#include "game/game_folders.hpp"
#include "world/cache_inputs.hpp"
#include "world/content_layer.hpp"
#include "world/cook_quietly.hpp"

namespace sprawl {
namespace {

/// Nothing if the game has no content.
Result<std::optional<LayerRequest>> request_for(const GameSources& sources) {
  if (sources.game.empty() || !has_content(sources.game)) {
    return std::nullopt;
  }
  const Result<Path> owner = cache_owner_of(sources.game);
  SPRAWL_TRY(owner);
  return LayerRequest{sources.game,
                      sources.world,
                      *owner,
                      sources.scripted,
                      {sources.plugins.begin(), sources.plugins.end()}};
}

/// Of the files under a folder, and of those elsewhere that its last good `manifest` names.
std::uint64_t stamp_of_everything(const Path& folder, const Path& manifest) {
  std::vector<std::string> files =
      Pack::open(manifest)
          .and_then([](const Pack& pack) { return pack.read<CacheInputs>(inputs_piece); })
          .value_or(CacheInputs{})
          .files;
  std::error_code error;
  for (std::filesystem::recursive_directory_iterator entry(folder, error), end;
       !error && entry != end; entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (std::error_code ignored; name.starts_with('.') || name == "__pycache__") {
      entry.disable_recursion_pending();
    } else if (!entry->is_directory(ignored) && !name.ends_with(".py")) {
      files.push_back(entry->path().lexically_relative(folder));
    }
  }
  return stamp_of(folder, files) + source_fingerprint(folder);
}

}  // namespace

Result<std::shared_ptr<const CookedWorld>> open_content(const GameSources& sources) {
  Result<std::shared_ptr<const CookedWorld>> world = CookedWorld::open(sources.world);
  SPRAWL_TRY(world);
  const Result<std::optional<LayerRequest>> request = request_for(sources);
  SPRAWL_TRY(request);
  if (!*request) {
    return world;
  }
  return open_layer(**request).transform(
      [&](ContentLayer&& layer) { return (*world)->under(std::move(layer)); });
}

bool content_is_current(const GameSources& sources) {
  const Result<std::optional<LayerRequest>> request = request_for(sources);
  return cache_is_current(sources.world) && request && (!*request || layer_is_current(**request));
}

Result<> cook_content(const GameSources& sources) {
  if (!cache_is_current(sources.world)) {
    SPRAWL_TRY(cook_quietly(sources.world));
  }
  const Result<std::optional<LayerRequest>> request = request_for(sources);
  SPRAWL_TRY(request);
  return !*request || layer_is_current(**request) ? Result<>() : cook_layer(**request);
}

std::uint64_t cooked_stamp(const GameSources& sources) {
  std::vector<std::string> files{manifest_pack(sources.world)};
  if (!sources.game.empty()) {
    files.push_back(sources.game / game_file_name);
  }
  if (const std::optional<LayerRequest> request = request_for(sources).value_or(std::nullopt)) {
    files.push_back(layer_pack(*request));
  }
  return stamp_of({}, files);
}

std::uint64_t source_stamp(const GameSources& sources) {
  const std::optional<LayerRequest> request = request_for(sources).value_or(std::nullopt);
  return stamp_of_everything(sources.world, manifest_pack(sources.world)) +
         (request ? stamp_of_everything(sources.game, layer_pack(*request)) : 0);
}

}  // namespace sprawl
