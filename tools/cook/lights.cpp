#include "cook/lights.hpp"

#include <algorithm>
#include <utility>

#include "art/trees.hpp"
#include "core/random.hpp"

namespace sprawl {
namespace {

using Triangle = std::array<Vertex, 3>;

struct SpillSettings {
  float shop_radius = 9.0F;    ///< Metres.
  float window_radius = 6.0F;  ///< Metres.
  float height = 0.6F;         ///< Storeys above the threshold.
  float window_share = 0.12F;  ///< Of the bays of a ground floor.
};
constexpr SpillSettings settings;

constexpr std::array<std::uint32_t, 8> shop_colours{0xFFD9A0, 0xFFE2B8, 0xFFCB88, 0xFFEBD0,
                                                    0xFFD9A0, 0xF0F4FF, 0xFFD2B4, 0xE4F4F0};
constexpr Colour window_colour = Colour::hex(0xFFCF94);

Vec3 normal_of(const Vertex& vertex) {
  return glm::normalize(Vec3(vertex.normal[0], vertex.normal[1], vertex.normal[2]));
}

/// Where the triangle has that `uv`. A point on an edge between two belongs to one of them.
std::optional<Vec3> place_at(const Triangle& corners, Vec2 uv) {
  const Vec2 first = corners[1].uv - corners[0].uv;
  const Vec2 second = corners[2].uv - corners[0].uv;
  const float area = first.x * second.y - first.y * second.x;
  uv += Vec2(1.3e-3F, 0.7e-3F) - corners[0].uv;
  const Vec2 shares =
      Vec2(uv.x * second.y - uv.y * second.x, first.x * uv.y - first.y * uv.x) / area;
  if (!(shares.x >= 0.0F && shares.y >= 0.0F && shares.x + shares.y <= 1.0F)) {
    return std::nullopt;
  }
  return corners[0].position + (corners[1].position - corners[0].position) * shares.x +
         (corners[2].position - corners[0].position) * shares.y;
}

/// A shop is two bays wide.
void add_spill(const Triangle& corners, std::vector<BuiltLight>& lights) {
  const std::array<std::uint8_t, 3>& detail = corners[0].material.detail;
  const bool shops = detail[1] == std::to_underlying(GroundFloor::shopfronts);
  const auto [left, right] = std::minmax({corners[0].uv.x, corners[1].uv.x, corners[2].uv.x});
  const auto last = static_cast<int>(std::ceil(right));
  for (auto bay = static_cast<int>(left); bay < last; ++bay) {
    const float middle = static_cast<float>(bay) + (shops && bay + 1 < last ? 0.98F : 0.5F);
    const std::optional<Vec3> place = place_at(corners, {middle, settings.height});
    if (!place) {
      continue;
    }
    Random random(hash_pair(hash_pair(detail[2], bay), std::lround(place->x + 3.0F * place->z)));
    if (shops && bay % 2 == 0) {
      lights.push_back({*place, normal_of(corners[0]), settings.shop_radius,
                        Colour::hex(random.pick(shop_colours)), BuiltLight::Kind::shop});
    } else if (detail[1] == std::to_underlying(GroundFloor::windows) &&
               random.chance(settings.window_share)) {
      lights.push_back({*place, normal_of(corners[0]), settings.window_radius, window_colour,
                        BuiltLight::Kind::window});
    }
  }
}

void add_lights_of(const Mesh& mesh, std::vector<BuiltLight>& lights) {
  Box face;  // Of the latest lamp, whose triangles fan out from one corner.
  Vec3 hub{};
  for (std::size_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
    const Triangle corners{mesh.vertices[mesh.indices[first]],
                           mesh.vertices[mesh.indices[first + 1]],
                           mesh.vertices[mesh.indices[first + 2]]};
    const Material& material = corners[0].material;
    if (material.surface != Surface::lamp || material.detail[2] == 0) {
      face = {};
      if (material.surface == Surface::facade) {
        add_spill(corners, lights);
      }
      continue;
    }
    if (std::exchange(hub, corners[0].position) != corners[0].position || face.empty()) {
      face = {};
      lights.push_back({.normal = normal_of(corners[0]),
                        .radius = static_cast<float>(material.detail[2]),
                        .colour = material.colour,
                        .kind = material.detail[1] > 0 ? BuiltLight::Kind::lamp_by_day
                                                       : BuiltLight::Kind::lamp});
    }
    for (const Vertex& corner : corners) {
      face.add(corner.position);
    }
    lights.back().position = face.centre();
  }
}

bool is_no_tree(const Placement& placement) {
  return std::ranges::none_of(species_names, [&](const SpeciesName& tree) {
    return hash_text(tree.prefab) == placement.prefab;
  });
}

}  // namespace

SectorLights find_lights(const SectorLook& look) {
  SectorLights lights;
  add_lights_of(look.raised, lights.built);
  add_lights_of(look.flat, lights.built);
  std::ranges::copy_if(look.placements, std::back_inserter(lights.placements), is_no_tree);
  return lights;
}

}  // namespace sprawl
