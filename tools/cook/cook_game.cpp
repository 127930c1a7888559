#include "cook/cook_game.hpp"

#include <ranges>

#include "assets/pack.hpp"
#include "cook/content.hpp"
#include "world/content_layer.hpp"
#include "world/cooked_world.hpp"

namespace sprawl {
namespace {

/// Adds all that a game's files may name besides the engine's components and its components.xml.
Result<> declare(Scene& scene, const WorldManifest& world, const Plugins& plugins,
                 const LayerRequest& request) {
  for (const ComponentDeclaration& component : world.components) {
    SPRAWL_TRY(declare_component(scene, component));
  }
  SPRAWL_TRY(plugins.add_to(scene));
  for (const ComponentDeclaration& component : request.scripted) {
    if (const Result<> declared = declare_component(scene, component); !declared) {
      return fail("a behaviour cannot be declared: {}", declared.error().message);
    }
  }
  return {};
}

}  // namespace

Result<> cook_game(const Path& request_file, Jobs& jobs) {
  const Result<LayerRequest> request = Pack::open(request_file).and_then([](const Pack& pack) {
    return pack.read<LayerRequest>(request_piece);
  });
  SPRAWL_TRY(request);
  const Result<std::shared_ptr<const CookedWorld>> opened = CookedWorld::open(request->world);
  SPRAWL_TRY(opened);
  const CookedWorld& world = **opened;
  // Taken first, so that a file edited during the work leaves the layer stale.
  const std::uint64_t fingerprint = layer_fingerprint(*request);

  const Result<Plugins> plugins =
      Plugins::load(std::ranges::to<std::vector<Path>>(request->plugins));
  SPRAWL_TRY(plugins);

  ContentBase base{
      .world = request->world, .cache_owner = request->cache_owner, .plugins = *plugins};
  base.declare = [&](Scene& scene) { return declare(scene, world.manifest(), *plugins, *request); };
  for (const std::string& name : world.manifest().prefabs) {
    Result<Prefab> prefab = world.prefab(name);
    SPRAWL_TRY(prefab);
    base.prefabs[name] = std::move(*prefab);
  }
  const Result<std::unique_ptr<Content>> content = Content::open(request->game, jobs, base);
  SPRAWL_TRY(content);
  SPRAWL_TRY((*content)->expand(world.info().tiles));
  PackWriter pack;
  SPRAWL_TRY((*content)->write_layer(pack));
  return pack.write(layer_pack(*request), fingerprint);
}

}  // namespace sprawl
