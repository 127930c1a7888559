#include "cook/planting.hpp"

#include <algorithm>
#include <set>

#include "art/built_in_art.hpp"
#include "cook/drape.hpp"
#include "cook/furniture.hpp"
#include "cook/map_edits.hpp"
#include "cook/species.hpp"
#include "cook/woods.hpp"
#include "core/random.hpp"

namespace sprawl {
namespace {

struct PlantingSettings {
  // The share of plots with a tree.
  float in_woods = 0.92F;
  float in_parks = 0.24F;
  float in_scrub = 0.2F;
  float in_gardens = 0.2F;
  float on_lawns = 0.05F;
  float in_meadows = 0.025F;
  // Metres from a trunk.
  double road_room = 1.5;
  double wall_room = 2.6;
  float shore_room = 2.0F;
  double lamp_wall_room = 0.4;
  float hydrant_share = 0.15F;   ///< Of the lamps.
  float avenue_share = 0.6F;     ///< Of the places whose streets have trees.
  double lit_street_reach = 45;  ///< Metres from a building within which streets are lit.
  float root_depth = 0.15F;      ///< Metres; so that no trunk hovers on a slope.
};
constexpr PlantingSettings settings;

/// The scale of a tree on a plot, by `Habitat`.
constexpr std::array plot_sizes{0.8F, 0.8F, 1.05F, 1.4F, 0.45F};

/// They multiply the colour of the leaves.
constexpr std::array<std::uint32_t, 6> leaf_tints{0xFFFFFF, 0xEEF6EA, 0xD6E4DE,
                                                  0xFFF4DC, 0xF4F0D4, 0xD8DED0};

class Planter {
 public:
  Planter(const Site& site, TileGeometry& geometry)
      : site_(&site), geometry_(&geometry), on_strip_(geometry.tile(), 0) {
    for (const Strip& strip : site.source.own().strips) {
      const double reach = strip.width / 2.0 + settings.road_room;
      for (const Drape::Quad& quad : quads_along(strip.points, -reach, reach)) {
        on_strip_.fill({.outer = {quad.begin(), quad.end()}}, 1);
      }
    }
  }

  /// `added` is null for one of the map's own.
  void place_prop(const Prop& prop, const OverlayProp* added = nullptr) {
    if (!has_ground(prop.position, 0.5F) || site_->footprints.covers(prop.position, 0.5)) {
      return;
    }
    if (const std::optional<double> height = standing_height(prop.position)) {
      const DVec3 foot = at_height(prop.position, *height);
      if (added != nullptr) {
        add({.id = prop.id,
             .yaw = added->yaw,
             .scale = added->scale,
             .prefab = hash_text(prop.prefab)},
            foot);
      } else if (prop.prefab == tree_prefab) {
        const bool paved = site_->cover.near(prop.position) == Cover::paved ||
                           site_->roads.covers(prop.position, settings.wall_room);
        plant(prop.id, paved ? Habitat::street : habitat_at(prop.position), foot, 0.9F);
      } else if (std::ranges::contains(species_names, prop.prefab, &SpeciesName::prefab)) {
        plant(prop.id, prop.prefab, foot, 0.9F);
      } else {
        add({.id = prop.id, .prefab = hash_text(prop.prefab)}, foot);
      }
    }
  }

  void line_street(const KerbSpot& spot) {
    const DVec2 point = from_above(spot.position);
    const Footprints& footprints = site_->footprints;
    if (spot.for_lamp) {
      const bool lit =
          spot.pavement_width > 0.0F || footprints.covers(point, settings.lit_street_reach);
      if (lit && spot.road_class != RoadClass::service &&
          !footprints.covers(point, settings.lamp_wall_room)) {
        add({.id = spot.id,
             .yaw = std::atan2(-spot.towards_road.x, -spot.towards_road.y),
             .prefab = hash_text(street_lamp_prefab)},
            spot.position);
        place_hydrant(spot);
      }
      return;
    }
    const bool at_ground_level = std::abs(site_->ground.height_at(point) - spot.position.y) < 1.0;
    if (spot.pavement_width > 0.0F && at_ground_level && has_ground(point, 0.5F) &&
        grove_noise(point / 3.0, 1) < settings.avenue_share && !is_taken(point) &&
        !footprints.covers(point, settings.wall_room)) {
      plant(spot.id, Habitat::street, spot.position, 0.8F);
    }
  }

  void place_furniture(const Furnishing& thing) {
    const DVec2& point = thing.position;
    if (has_ground(point, 0.5F) && on_strip_.near(point) == 0 &&
        site_->land_use.near(point) != LandUse::car_park &&
        !site_->footprints.covers(point, thing.room + 0.8) &&
        !site_->roads.covers(point, thing.room)) {
      add({.id = thing.id, .yaw = thing.yaw, .prefab = hash_text(thing.prefab)},
          at_height(point, site_->ground.height_at(point)));
    }
  }

  void plant_plot(IVec2 plot) {
    const StableId id = hash_pair(hash_pair(plot.x, plot.y), hash_text(tree_prefab));
    Random random(hash_pair(id, 0));
    const DVec2 within{random.between(0.12F, 0.88F), random.between(0.12F, 0.88F)};
    const DVec2 point = (DVec2(plot) + within) * tree_plot;
    const Cover cover = site_->cover.near(point);
    if (!random.chance(tree_share(point, cover)) || !has_ground(point, settings.shore_room) ||
        on_strip_.near(point) != 0 || is_taken(point) ||
        site_->footprints.covers(point, settings.wall_room) ||
        site_->roads.covers(point, settings.road_room)) {
      return;
    }
    const Habitat habitat = habitat_at(point);
    plant(id, habitat, at_height(point, site_->ground.height_at(point)),
          plot_sizes[std::to_underlying(habitat)]);
  }

 private:
  /// Beside some of the lamps.
  void place_hydrant(const KerbSpot& lamp) {
    const StableId id = hash_text("hydrant", lamp.id);
    const DVec3 foot = lamp.position + DVec3(lamp.towards_road.y, 0.0, -lamp.towards_road.x) * 0.8;
    if (lamp.pavement_width > 0.0F && Random(id).chance(settings.hydrant_share) &&
        std::abs(site_->ground.height_at(from_above(foot)) - foot.y) < 1.0 &&
        !site_->footprints.covers(from_above(foot), settings.lamp_wall_room)) {
      add({.id = id,
           .yaw = std::atan2(-lamp.towards_road.x, -lamp.towards_road.y),
           .prefab = hash_text("hydrant")},
          foot);
    }
  }

  [[nodiscard]] Habitat habitat_at(const DVec2& point) const {
    const Cover cover = site_->cover.near(point);
    if (site_->land_use.near(point) == LandUse::scrub) {
      return Habitat::scrub;
    }
    if (cover == Cover::forest) {
      return Habitat::wood;
    }
    return cover == Cover::yard ? Habitat::garden : Habitat::park;
  }

  [[nodiscard]] float tree_share(const DVec2& point, Cover cover) const {
    const std::optional<LandUse> use = site_->land_use.near(point);
    const auto clumps = [&] { return 4.0F * std::pow(grove_noise(point * 1.5, 3), 2.5F); };
    if (use == LandUse::car_park) {
      return 0.0F;
    }
    switch (cover) {
      case Cover::forest:
        return settings.in_woods;
      case Cover::yard:
        return settings.in_gardens;
      case Cover::lawn:
        if (use == LandUse::park) {
          return settings.in_parks * (0.3F + clumps());
        }
        return use == LandUse::pitch ? 0.0F : settings.on_lawns;
      case Cover::meadow:
        if (use == LandUse::scrub) {
          return settings.in_scrub;
        }
        return site_->source.on_earth() ? settings.in_meadows * clumps() : 0.0F;
      default:
        return 0.0F;
    }
  }

  [[nodiscard]] bool has_ground(const DVec2& point, float shore_room) const {
    return site_->water.shore().near(point) > shore_room + terrain_spacing / 2.0F &&
           site_->cover.near(point) != Cover::hole;
  }

  /// The ground or a pavement; nothing on a carriageway or under a bridge.
  [[nodiscard]] std::optional<double> standing_height(const DVec2& point) const {
    constexpr double kerb_room = 0.5;
    double height = site_->ground.height_at(point);
    for (const RoadPatch& patch : site_->roads.patches(Rect{point, point}.grown(kerb_room))) {
      const double distance = distance_to(patch.shape, point);
      if (distance < kerb_room && (patch.carriageway || patch.on_bridge)) {
        return std::nullopt;
      }
      height = distance == 0.0 ? std::max<double>(height, patch.lowest) : height;
    }
    return height;
  }

  using Stand = GridSquare<8>;
  [[nodiscard]] bool is_taken(const DVec2& point) const {
    return taken_.contains(Stand::containing(point));
  }

  void plant(StableId id, Habitat habitat, const DVec3& foot, float size) {
    const Species species = species_at(*site_, foot, habitat, id);
    plant(id, species_names[std::to_underlying(species)].prefab, foot, size);
  }

  void plant(StableId id, std::string_view species, const DVec3& foot, float size) {
    if (site_->source.edits().fells(id, from_above(foot))) {
      return;
    }
    Random random(id);
    add({.id = id,
         .yaw = random.between(0.0F, 2.0F * pi),
         .scale = size * random.between(0.8F, 1.2F),
         .tint = Colour::hex(random.pick(leaf_tints)),
         .prefab = hash_text(species)},
        foot - DVec3(0.0, settings.root_depth, 0.0));
  }

  void add(Placement placement, const DVec3& foot) {
    if (SectorGeometry* sector = geometry_->sector_at(from_above(foot))) {
      placement.position = sector->local(foot);
      sector->solids.placements.push_back(placement);
      taken_.insert(Stand::containing(from_above(foot)));
    }
  }

  const Site* site_;
  TileGeometry* geometry_;
  Raster<std::uint8_t> on_strip_;
  std::set<Stand> taken_;
};

}  // namespace

void add_placements(const Site& site, std::span<const OverlayProp> added, TileGeometry& geometry) {
  Planter planter(site, geometry);
  for (const Prop& prop : site.source.own().props) {
    planter.place_prop(prop);
  }
  for (const OverlayProp& prop : added) {
    planter.place_prop(prop.prop, &prop);
  }
  for (const KerbSpot& spot : site.roads.kerb_spots()) {
    planter.line_street(spot);
  }
  for (const Area& area : site.source.own().areas) {
    for (const Furnishing& thing : furnish(area, geometry.tile())) {
      planter.place_furniture(thing);
    }
  }
  const int side = static_cast<int>(std::round(tile_size / tree_plot));
  const IVec2 first = IVec2(geometry.tile().x, geometry.tile().z) * side;
  for (int index = 0; index < side * side; ++index) {
    planter.plant_plot(first + IVec2(index % side, index / side));
  }
}

}  // namespace sprawl
