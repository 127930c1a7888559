// Reads lists of debris, such as "debris_wood:6 debris_metal", and remembers them.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "physics/collision_shapes.hpp"

namespace sprawl {

class Scene;

struct DebrisKind {
  std::string mesh;
  float scale = 1.0F;
  Vec3 half_size{0.1F};  ///< Metres.
  CollisionShape shape;
  int count = 1;
};

class DebrisKinds {
 public:
  /// They last as long as this does. A mistake gives one warning, and that entry is left out.
  [[nodiscard]] const std::vector<DebrisKind>& in(Scene& scene, const std::string& list);

 private:
  std::map<std::string, std::vector<DebrisKind>> lists_;
};

}  // namespace sprawl
