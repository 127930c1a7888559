// The flight of every kind of projectile.
#pragma once

#include <string>

#include "combat/components.hpp"

namespace sprawl {

/// A projectile has met something. Rolling is not told.
struct Struck {
  enum class Outcome : std::uint8_t { hit, bounce, stick, pierce, blocked, ricochet, splash };

  Outcome outcome = Outcome::hit;
  StableId projectile = 0;
  std::string name;     ///< Of the projectile, which may be gone.
  StableId target = 0;  ///< None for the map.
  StableId owner = 0;
  DVec3 position{};  ///< World metres.
  Vec3 normal{};
};

void add_projectiles(Scene& scene);

}  // namespace sprawl
