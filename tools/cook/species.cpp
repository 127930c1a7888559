#include "cook/species.hpp"

#include "cook/woods.hpp"
#include "core/random.hpp"

namespace sprawl {
namespace {

using enum Species;

// Each entry has the same chance.
using Mix = std::array<Species, 12>;
constexpr Mix cool_streets{lime, lime, lime,  lime,  lime,  lime,
                           lime, lime, birch, birch, maple, cherry};
constexpr Mix warm_streets{lime, lime, lime, lime, lime, lime,
                           lime, pine, pine, palm, palm, cherry};
constexpr Mix cool_gardens{lime,  lime,  lime,   lime,   oak,    birch,
                           birch, maple, cherry, spruce, spruce, poplar};
constexpr Mix warm_gardens{lime, lime,    lime,    oak,     oak,   pine,
                           pine, cypress, cypress, cypress, maple, cherry};
constexpr Mix cool_parks{oak, oak, oak, oak, lime, lime, lime, birch, birch, poplar, maple, spruce};
constexpr Mix warm_parks{oak,  oak,  oak,  oak,     lime,    lime,
                         pine, pine, pine, cypress, cypress, poplar};
constexpr Mix broadleaves{oak, oak, oak, oak, oak, oak, oak, lime, lime, lime, lime, birch};

struct SpeciesSettings {
  double avenue = 160.0;          ///< Metres; the side of a square whose streets have one species.
  float palm_coast = 12.0F;       ///< Metres above the sea, below which a warm town has palms.
  float conifer_height = 900.0F;  ///< Metres, at which woods are all conifers.
};
constexpr SpeciesSettings settings;

Species in_a_wood(const DVec3& foot, bool warm, Random& random) {
  const DVec2 point = from_above(foot);
  const float height = 0.5F * static_cast<float>(foot.y) / settings.conifer_height;
  if (random.chance(glm::smoothstep(0.55F, 0.8F, grove_noise(point / 1.7, 2) + height))) {
    return random.chance(warm ? 1.0F - height : 0.12F) ? pine : spruce;
  }
  return !warm && random.chance(glm::smoothstep(0.7F, 0.95F, grove_noise(point, 6)))
             ? birch
             : random.pick(broadleaves);
}

/// A generated town is mild enough for palms on its waterfront alone.
bool suits_palms(const Site& site, const DVec3& foot, bool warm) {
  if (foot.y > settings.palm_coast * (warm ? 2.0F : 1.0F)) {
    return false;
  }
  return warm || (!site.source.on_earth() && foot.y < settings.palm_coast / 3.0F);
}

}  // namespace

Species species_at(const Site& site, const DVec3& foot, Habitat habitat, StableId id) {
  Random random(hash_text("species", id));
  const bool warm = site.source.tradition() == Tradition::stucco;
  if (habitat == Habitat::wood) {
    return in_a_wood(foot, warm, random);
  }
  if (habitat == Habitat::scrub) {
    return oak;
  }
  if (habitat == Habitat::street) {
    const IVec2 square(glm::floor(from_above(foot) / settings.avenue));
    random = Random(hash_pair(square.x, square.y));
  }
  if (suits_palms(site, foot, warm) && random.chance(habitat == Habitat::street ? 0.7F : 0.3F)) {
    return palm;
  }
  if (habitat == Habitat::street) {
    return random.pick(warm ? warm_streets : cool_streets);
  }
  if (habitat == Habitat::garden) {
    return random.pick(warm ? warm_gardens : cool_gardens);
  }
  return random.pick(warm ? warm_parks : cool_parks);
}

}  // namespace sprawl
