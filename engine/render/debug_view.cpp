#include "render/debug_view.hpp"

#include "physics/body_components.hpp"
#include "physics/collision_lines.hpp"
#include "render/horizon.hpp"
#include "scene/render_feed.hpp"
#include "scene/scene.hpp"
#include "simulation/simulation.hpp"

namespace sprawl {
namespace {

constexpr std::array<Colour, kind_count> kind_colours{Colour::hex(0x30B0FF), Colour::hex(0x40E060),
                                                      Colour::hex(0xFF4040), Colour::hex(0xFFE030),
                                                      Colour::hex(0xE060FF)};
constexpr std::array axis_colours{Colour::hex(0xFF2020), Colour::hex(0x20FF20),
                                  Colour::hex(0x3050FF)};
/// By `LineKind`.
constexpr std::array shape_colours{Colour::hex(0xFFFFFF), Colour::hex(0x30E0E0),
                                   Colour::hex(0xFF9020), Colour::hex(0xE060FF)};
constexpr Colour sector_colour = Colour::hex(0xFF30A0);
constexpr Colour cell_colour = Colour::hex(0x30E0E0);
constexpr std::array<Colour, horizon_rings> ring_colours{
    Colour::hex(0xFF2020), Colour::hex(0xFF9020), Colour::hex(0xFFE030), Colour::hex(0x40E060),
    Colour::hex(0xE060FF)};

Kind kind_of(const Scene& scene, Entity entity) {
  for (; entity != no_entity; entity = scene.transforms().parent(entity)) {
    if (scene.has<Listed>(entity)) {
      return scene.get<Listed>(entity).kind;
    }
    if (scene.has<BodyExtent>(entity)) {
      return scene.get<BodyExtent>(entity).kind;
    }
    if (scene.has<TriggerExtent>(entity)) {
      return Kind::dummy;
    }
  }
  return Kind::object;
}

void add_box(std::vector<DebugLine>& lines, const DVec3& origin, const Box& box, Colour colour) {
  const auto corner = [&](int bits) {
    return origin + DVec3(box.min + box.size() * Vec3(bits & 1, bits >> 1 & 1, bits >> 2));
  };
  for (int from = 0; from < 8; ++from) {
    for (const int step : {1, 2, 4}) {
      if ((from & step) == 0) {
        lines.push_back({corner(from), corner(from | step), colour});
      }
    }
  }
}

void add_bounds(std::vector<DebugLine>& lines, const Simulation& simulation, const Vec3& eye,
                const DebugChoices& choices) {
  std::vector<Listing> found;
  simulation.sector_lists().within_radius(eye, choices.reach, all_kinds, found);
  for (const Listing listing : found) {
    const Thing thing = simulation.sector_lists().thing(listing);
    if (!choices.hidden.has(thing.kind)) {
      add_box(lines, simulation.scene().origin(), thing.bounds,
              kind_colours[std::to_underlying(thing.kind)]);
    }
  }
}

void add_axes(std::vector<DebugLine>& lines, const Scene& scene, const Vec3& eye,
              const DebugChoices& choices) {
  for (const auto [entity] : scene.registry().storage<Entity>()->each()) {
    const Pose pose = scene.transforms().world(entity);
    if (glm::distance(pose.position, eye) > choices.reach ||
        choices.hidden.has(kind_of(scene, entity))) {
      continue;
    }
    const DVec3 from = scene.origin() + DVec3(pose.position);
    for (int axis = 0; axis < 3; ++axis) {
      lines.push_back(
          {from, from + DVec3(glm::mat3_cast(pose.rotation)[axis]), axis_colours[axis]});
    }
  }
}

/// Two rails of a fence at a time, at heights that keep their places as the eye climbs.
void add_sectors(std::vector<DebugLine>& lines, const DVec3& eye) {
  constexpr float spacing = 16.0F;  // Metres.
  constexpr int pairs_of_rails = 4;
  const Box pair{{0.0F, -spacing, 0.0F}, {sector_size, 0.0F, sector_size}};
  const auto sectors =
      GridRange<Sector>::touching(Rect{from_above(eye), from_above(eye)}.grown(sector_size));
  const double top = (std::floor(eye.y / spacing) + 1.0) * spacing;
  for (int index = 0; index < sectors.count(); ++index) {
    for (int below = 0; below < pairs_of_rails; ++below) {
      add_box(lines, at_height(sectors.at(index).corner(), top - 2.0 * below * spacing), pair,
              sector_colour);
    }
  }
}

/// Each ring of the horizon, drawn at its reach.
void add_horizon(std::vector<DebugLine>& lines, const Horizon& horizon, const DVec3& eye) {
  for (std::uint32_t ring = 0; ring < horizon.rings; ++ring) {
    const auto point = [&](int edge, int wedge) {
      const float angle = 2.0F * pi * static_cast<float>(edge) / horizon_directions;
      const float slope = std::max(horizon.slopes[ring][wedge % horizon_directions], -1.0F);
      return eye + DVec3(Vec3(std::cos(angle), slope, std::sin(angle)) * horizon.reaches[ring]);
    };
    for (int wedge = 0; wedge < horizon_directions; ++wedge) {
      const Colour colour = ring_colours[ring];
      lines.push_back({point(wedge, wedge), point(wedge + 1, wedge), colour});
      lines.push_back({point(wedge + 1, wedge), point(wedge + 1, wedge + 1), colour});
    }
  }
}

}  // namespace

std::vector<DebugLine> occlusion_lines(const CookedWorld& world, const DVec3& eye) {
  constexpr double reach = 64.0;  // Metres.
  const Rect around = Rect{from_above(eye), from_above(eye)}.grown(reach);
  const auto sectors = SectorRange::touching(around);
  std::vector<DebugLine> lines;
  for (int index = 0; index < sectors.count(); ++index) {
    const Sector sector = sectors.at(index);
    const SectorCells baked =
        world.tile_piece<SectorCells>(tile_of(sector), cells_piece(sector)).value_or(SectorCells{});
    for (const ViewCell& cell : baked.cells) {
      const IVec2 square(cell.index % view_cells_per_side, cell.index / view_cells_per_side);
      const DVec2 corner = sector.corner() + DVec2(square * view_cell_size);
      if (around.contains(corner + view_cell_size / 2.0)) {
        const float depth =
            ViewCell::floor_unit * static_cast<float>(std::ranges::max(cell.floors));
        add_box(lines, at_height(corner, cell.ceiling),
                {{0.0F, -depth, 0.0F}, {view_cell_size, 0.0F, view_cell_size}}, cell_colour);
      }
    }
    if (const ViewCell* cell =
            sector == Sector::containing(from_above(eye)) ? baked.holding(eye) : nullptr) {
      add_horizon(lines, Horizon::from(*cell, static_cast<float>(eye.y), horizon_reaches.back()),
                  eye);
    }
  }
  return lines;
}

std::vector<DebugLine> debug_lines(const Simulation& simulation, const DVec3& eye,
                                   const DebugChoices& choices) {
  const Scene& scene = simulation.scene();
  const Vec3 local_eye = eye - scene.origin();
  std::vector<DebugLine> lines;
  if (choices.shows(DebugLines::sectors)) {
    add_sectors(lines, eye);
  }
  if (choices.shows(DebugLines::bounds)) {
    add_bounds(lines, simulation, local_eye, choices);
  }
  if (choices.shows(DebugLines::shapes)) {
    for (const CollisionLine& line : collision_lines(scene, local_eye, choices.reach)) {
      lines.push_back({scene.origin() + DVec3(line.from), scene.origin() + DVec3(line.to),
                       shape_colours.at(std::to_underlying(line.kind))});
    }
  }
  if (choices.shows(DebugLines::axes)) {
    add_axes(lines, scene, local_eye, choices);
  }
  return lines;
}

std::vector<Entity> drawn_entities_of(const Scene& scene, Kinds kinds) {
  std::vector<Entity> entities;
  if (kinds.bits != 0) {
    for (const Entity entity : scene.registry().view<const Render>()) {
      if (kinds.has(kind_of(scene, entity))) {
        entities.push_back(entity);
      }
    }
  }
  return entities;
}

}  // namespace sprawl
