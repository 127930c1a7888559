// Gives each face between the main roads a character, by where it lies.
#pragma once

#include "generate/landscape.hpp"
#include "generate/street_graph.hpp"

namespace sprawl::city {

enum class DistrictKind : std::uint8_t {
  suburb,
  downtown,
  old_town,
  blocks,  ///< Of flats over shops, round courtyards.
  estate,  ///< Slabs on lawns.
  poor,
  villas,
  industry,
  park,
  woods,
  farms,
};

struct District {
  Face face;
  DVec2 centre{};
  DistrictKind kind = DistrictKind::suburb;
  std::uint64_t seed = 0;
};

class Districts {
 public:
  Districts(std::vector<Face> faces, const Landscape& landscape, Random& random);

  [[nodiscard]] std::span<const District> all() const { return districts_; }
  /// The one that a smaller face lies in.
  [[nodiscard]] const District& around(const Face& block) const;

 private:
  std::vector<District> districts_;
  CellIndex index_{256.0};
};

}  // namespace sprawl::city
