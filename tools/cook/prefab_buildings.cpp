#include "cook/prefab_buildings.hpp"

#include <algorithm>

namespace sprawl {
namespace {

/// Metres, unless stated.
struct FittingSettings {
  double street_reach = lot_sight;
  double narrowest = 8.0;   ///< Of a copy that is not all of its footprint, at the first try.
  double most_across = 20;  ///< Copies along each side of a footprint.
  double good_fit = 0.8;    ///< Of the ground that the best-fitting model would cover.
  double storey = 3.3;      ///< In the distance.
};
constexpr FittingSettings settings;

/// A rectangle on the ground.
struct Lot {
  DVec2 centre{};
  DVec2 front{};  ///< Of unit length.
  DVec2 size{};   ///< Its width along the street, and its depth.

  /// `offset` is to the right and to the back, as X and Z are in a prefab.
  [[nodiscard]] DVec2 at(const DVec2& offset) const {
    return centre + right_of(front) * offset.x - front * offset.y;
  }
};

double street_distance(const std::vector<RoadPatch>& patches, const DVec2& point) {
  double nearest = settings.street_reach;
  for (const RoadPatch& patch : patches) {
    nearest = patch.carriageway && !patch.on_bridge
                  ? std::min(nearest, distance_to(patch.shape, point))
                  : nearest;
  }
  return nearest;
}

/// It faces the nearest street, or else looks out from a long side.
std::optional<Lot> lot_of(const BuildingWorks& works) {
  Polygon all;
  for (const BuildingPart& part : works.building.parts) {
    all.outer.append_range(part.shape.outer);
  }
  const Ring corners = smallest_rectangle(all);
  if (corners.size() < 4) {
    return std::nullopt;
  }
  const DVec2 centre = (corners[0] + corners[2]) / 2.0;
  // The tiles that share a larger building do not all know the same streets.
  const std::vector<RoadPatch> streets =
      works.in_one_sector
          ? works.site.roads.patches(bounds_of(corners).grown(settings.street_reach))
          : std::vector<RoadPatch>();
  const std::size_t side =
      std::ranges::min(std::array<std::size_t, 4>{0, 1, 2, 3}, {}, [&](std::size_t corner) {
        const Edge edge = edge_of(corners, corner);
        return street_distance(streets, edge.at(0.5)) - 0.01 * edge.length();
      });
  const Edge front = edge_of(corners, side);
  const DVec2 size(front.length(), edge_of(corners, side + 1).length());
  return std::min(size.x, size.y) < 0.1
             ? std::nullopt
             : std::optional(Lot{centre, glm::normalize(front.at(0.5) - centre), size});
}

DVec2 plan_of(const BuildingModel& model) {
  return from_above(model.bounds.size());
}

double scale_into(const BuildingModel& model, const DVec2& size) {
  const DVec2 ratio = size / plan_of(model);
  return std::min(ratio.x, ratio.y);
}

/// Any of those that come near to covering the most of it.
const BuildingModel& pick_model(const Replacement& replacement, const DVec2& size, Random& random) {
  const auto covered = [&](const BuildingModel* model) {
    const DVec2 plan =
        plan_of(*model) * (replacement.fit == Fit::none ? 1.0 : scale_into(*model, size));
    return replacement.fit == Fit::none && scale_into(*model, size) < 1.0 ? 1e-3 / (plan.x * plan.y)
                                                                          : plan.x * plan.y;
  };
  const double best = covered(std::ranges::max(replacement.models, {}, covered));
  std::vector<const BuildingModel*> good = replacement.models;
  std::erase_if(
      good, [&](const BuildingModel* model) { return covered(model) < settings.good_fit * best; });
  return *random.pick(good);
}

bool is_on_footprint(const BuildingWorks& works, const Lot& lot) {
  constexpr std::array<DVec2, 5> samples{
      {{0, 0}, {-0.3, -0.3}, {0.3, -0.3}, {-0.3, 0.3}, {0.3, 0.3}}};
  return std::ranges::all_of(samples,
                             [&](const DVec2& share) {
                               const DVec2 point = lot.at(share * lot.size);
                               return std::ranges::any_of(
                                   works.building.parts,
                                   [&](const auto& part) { return contains(part.shape, point); });
                             }) &&
         (!works.in_one_sector ||
          !std::ranges::any_of(
              works.site.roads.patches(Rect{lot.centre, lot.centre}.grown(glm::length(lot.size))),
              [outline = rectangle_at(lot.centre, right_of(lot.front), lot.size * 0.48)](
                  const RoadPatch& patch) {
                return patch.carriageway && come_within(outline, patch.shape, 0.0);
              }));
}

/// Rows of lots, without those that leave the footprint or meet a road. The rear rows face back.
std::vector<Lot> divided(const BuildingWorks& works, const Lot& whole, const BuildingModel& model) {
  const double height = std::ranges::max(works.building.parts, {}, &BuildingPart::top).top;
  const DVec2 plan = plan_of(model);
  const double scale = std::min(
      scale_into(model, whole.size),
      std::max(height / model.bounds.size().y, settings.narrowest / std::min(plan.x, plan.y)));
  std::vector<Lot> lots;
  for (const double shrinking : {1.0, 0.6, 0.35}) {
    const DVec2 count =
        glm::clamp(glm::round(whole.size / (plan * scale * shrinking)), 1.0, settings.most_across);
    const IVec2 grid(count);
    for (int index = 0; index < grid.x * grid.y; ++index) {
      const DVec2 share = (DVec2(IVec2(index % grid.x, index / grid.x)) + 0.5) / count - 0.5;
      const Lot lot{whole.at(share * whole.size), share.y > 0.0 ? -whole.front : whole.front,
                    whole.size / count};
      if (is_on_footprint(works, lot)) {
        lots.push_back(lot);
      }
    }
    if (!lots.empty()) {
      break;
    }
  }
  return lots;
}

/// Makes all but the prefab's own look: what is solid, a plinth, and the block for the distance.
Silhouette add_stand_ins(BuildingWorks& works, const BuildingModel& model, const Lot& frame,
                         double scale, Span base) {
  const auto placed = [&](const Vec3& point) {
    return WorldCorner{
        at_height(frame.at(DVec2(from_above(point)) * scale), base.top + point.y * scale)};
  };
  for (const auto& [first, second, third] : model.solid) {
    works.faces.add({placed(first), placed(second), placed(third)}, {}, only_solid);
  }
  const auto plan = [&](const Box& box) {
    return rectangle_at(from_above(placed(box.centre()).position), right_of(frame.front),
                        glm::max(DVec2(from_above(box.size())) * scale / 2.0 - 0.02, 0.01));
  };
  works.faces.add_block(plan(model.bounds), {base.bottom, base.top - 0.02},
                        {Colour::hex(0x9A968C), Surface::concrete}, near_and_solid);
  const double height = std::max(model.block.max.y * scale, 0.5);
  Silhouette block{
      plan(model.block), {base.bottom, base.top + height}, static_cast<float>(height), works.style};
  block.style.wall = model.wall;
  block.style.felt = model.roof;
  block.style.family = Family::tenement;
  block.style.cladding = Cladding::stucco;
  const Material wall = facade_material(block.style.facade());
  for_each_edge(block.shape, [&](const Edge& edge) {
    const Vec2 across = glm::max(glm::round(DVec2(edge.length(), height) / settings.storey), 1.0);
    works.faces.add_wall(edge, block.span, wall, only_outline,
                         Bounds<Vec2>{{0.0, (base.bottom - base.top) / height * across.y}, across});
  });
  works.faces.add_top(block.shape, block.span.top, {model.roof}, only_outline);
  return block;
}

}  // namespace

std::vector<Silhouette> add_prefab_building(BuildingWorks& works, const Replacement& replacement,
                                            Span base, DrawnPlacements& drawn) {
  const std::optional<Lot> whole = lot_of(works);
  if (!whole) {
    return {};
  }
  const std::vector<Lot> lots = replacement.fit == Fit::fill
                                    ? divided(works, *whole, *works.random.pick(replacement.models))
                                    : std::vector{*whole};
  std::vector<Silhouette> silhouettes;
  for (const Lot& lot : lots) {
    const BuildingModel& model = pick_model(replacement, lot.size, works.random);
    const double scale = replacement.fit == Fit::none ? 1.0 : scale_into(model, lot.size);
    // Centred along the lot's front, with its own front on that line.
    const DVec2 origin(-model.bounds.centre().x * scale,
                       -lot.size.y / 2.0 - model.bounds.min.z * scale);
    const Lot frame{lot.at(origin), lot.front};
    silhouettes.push_back(add_stand_ins(works, model, frame, scale, base));
    const Sector sector =
        Sector::containing(works.in_one_sector ? bounds_of(works.building).centre() : lot.centre);
    drawn[sector].push_back({.id = hash_pair(works.building.id, silhouettes.size()),
                             .position = at_height(frame.centre - sector.corner(), base.top),
                             .yaw = static_cast<float>(std::atan2(-lot.front.x, -lot.front.y)),
                             .scale = static_cast<float>(scale),
                             .prefab = hash_text(model.prefab)});
  }
  return silhouettes;
}

}  // namespace sprawl
