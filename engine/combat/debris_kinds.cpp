#include "combat/debris_kinds.hpp"

#include <algorithm>
#include <charconv>
#include <sstream>

#include "core/log.hpp"
#include "scene/scene.hpp"
#include "scene/spawner.hpp"

namespace sprawl {
namespace {

constexpr int most_of_a_kind = 64;

Result<DebrisKind> read_kind(Scene& scene, const std::string& word) {
  DebrisKind kind;
  const std::size_t colon = word.find(':');
  if (colon != std::string::npos) {
    const char* end = word.data() + word.size();
    const auto number = std::from_chars(word.data() + colon + 1, end, kind.count);
    if (number.ec != std::errc() || number.ptr != end || kind.count < 0 ||
        kind.count > most_of_a_kind) {
      return fail("a count is a whole number from 0 to {}", most_of_a_kind);
    }
  }
  if (!scene.has_resource<Spawner>()) {
    return fail("prefabs come from a world, and there is none");
  }
  const Result<const Prefab*> prefab = scene.resource<Spawner>().prefab(word.substr(0, colon));
  SPRAWL_TRY(prefab);
  const auto& [nodes, solids] = **prefab;
  const auto drawn = std::ranges::find_if(nodes, [](const auto& one) { return !one.mesh.empty(); });
  if (drawn == nodes.end()) {
    return fail("the prefab has no mesh");
  }
  kind.mesh = drawn->mesh;
  kind.scale = drawn->scale;
  kind.half_size = solids.empty() ? kind.half_size : glm::max(solids[0].half_size, 0.04F);
  const Result<CollisionShape> shape =
      scene.resource<ShapeLibrary>().shape_of(std::array{ShapePart{.size = kind.half_size * 2.0F}});
  SPRAWL_TRY(shape);
  kind.shape = *shape;
  return kind;
}

}  // namespace

const std::vector<DebrisKind>& DebrisKinds::in(Scene& scene, const std::string& list) {
  const auto [entry, is_new] = lists_.try_emplace(list);
  if (is_new) {
    std::string spaced = list;
    std::ranges::replace(spaced, ',', ' ');
    std::istringstream words(spaced);
    for (std::string word; words >> word;) {
      if (Result<DebrisKind> kind = read_kind(scene, word)) {
        entry->second.push_back(std::move(*kind));
      } else {
        log_warning("debris: '{}' is left out: {}", word, kind.error().message);
      }
    }
  }
  return entry->second;
}

}  // namespace sprawl
