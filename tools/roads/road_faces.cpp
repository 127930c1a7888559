#include "roads/road_faces.hpp"

namespace sprawl {

void add_road_face(TileGeometry& geometry, std::initializer_list<RoadCorner> corners,
                   const Material& material, FaceUse use) {
  DVec2 centre{};
  for (const RoadCorner& corner : corners) {
    centre += from_above(corner.position) / static_cast<double>(corners.size());
  }
  SectorGeometry* sector = geometry.sector_at(centre);
  if (sector == nullptr) {
    return;
  }
  std::array<FaceCorner, 4> storage{};
  const std::span<FaceCorner> local = std::span(storage).first(corners.size());
  for (std::size_t index = 0; const RoadCorner& corner : corners) {
    local[index++] = {sector->local(corner.position), corner.uv};
  }
  (use.casts_shadow ? sector->raised : sector->flat).add_face(local, material);
  if (use.solid) {
    sector->add_solid(Hit::road, local);
  }
  if (use.seen_from_afar) {
    sector->outline.add_face(local, material);
    for (FaceCorner& corner : local) {
      corner.position += Vec3(at_height(sector->sector.corner() - geometry.tile().corner(), 0.0));
    }
    geometry.skyline().add_face(local, material);
  }
}

void add_wall(TileGeometry& geometry, const DVec3& start, const DVec3& end, double start_foot,
              double end_foot, FaceUse use) {
  const double length = glm::distance(from_above(start), from_above(end));
  add_road_face(geometry,
                {{at_height(from_above(start), start_foot), {0.0, start_foot}},
                 {at_height(from_above(end), end_foot), {length, end_foot}},
                 {end, {length, end.y}},
                 {start, {0.0, start.y}}},
                concrete_material, use);
}

void add_block(TileGeometry& geometry, const std::array<DVec3, 4>& top, double foot, FaceUse use) {
  for (std::size_t side = 0; side < top.size(); ++side) {
    add_wall(geometry, top[side], top[(side + 1) % top.size()], foot, foot, use);
  }
  add_road_face(geometry, {{top[0]}, {top[1]}, {top[2]}, {top[3]}}, concrete_material, use);
}

}  // namespace sprawl
