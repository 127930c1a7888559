// The species of tree, each in three levels of detail, standing on the origin.
#pragma once

#include <array>
#include <string_view>

#include "assets/mesh.hpp"

namespace sprawl {

enum class Species : std::uint8_t {
  lime,
  oak,
  birch,
  maple,
  cherry,
  poplar,
  spruce,
  pine,
  cypress,
  palm
};

struct SpeciesName {
  std::string_view prefab;
  /// Content that replaces this prefab replaces the species too, unless it has its own for that.
  std::string_view family;
};

/// By `Species`.
inline constexpr std::array<SpeciesName, 10> species_names{{{"tree", "tree"},
                                                            {"tree_oak", "tree"},
                                                            {"tree_birch", "tree"},
                                                            {"tree_maple", "tree"},
                                                            {"tree_cherry", "tree"},
                                                            {"poplar", "poplar"},
                                                            {"conifer", "conifer"},
                                                            {"tree_pine", "conifer"},
                                                            {"tree_cypress", "poplar"},
                                                            {"tree_palm", "tree"}}};

[[nodiscard]] Mesh tree_mesh(Species species);

}  // namespace sprawl
