// What a tile needs to know of a prefab that stands in for a building.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "assets/mesh.hpp"
#include "core/error.hpp"

namespace sprawl {

class Content;

struct BuildingModel {
  std::string prefab;
  Box bounds;
  std::vector<std::array<Vec3, 3>> solid;  ///< Triangles.
  /// A plain block stands in for it in the distance, with its mean colours.
  Box block;
  Colour wall;
  Colour roof;

  void members(this auto& self, auto& visit) {
    visit(self.prefab, self.bounds, self.solid, self.block, self.wall, self.roof);
  }
};

/// `prefab` is one of the content's. The error gives only the cause.
[[nodiscard]] Result<BuildingModel> measure_building(const Content& content,
                                                     const std::string& prefab);

}  // namespace sprawl
