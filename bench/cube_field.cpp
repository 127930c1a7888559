#include "cube_field.hpp"

#include "assets/mesh_builder.hpp"
#include "core/random.hpp"
#include "scene/render_feed.hpp"

namespace sprawl::bench {
namespace {

constexpr float half_extent = 4000.0F;  ///< Metres.

void add_cube(MeshBuilder& mesh) {
  for (int face = 0; face < 6; ++face) {
    const Mat3 axes(face < 3 ? cube_half_side : -cube_half_side);
    const Vec3 out = axes[face % 3];
    const Vec3 right = axes[(face + 1) % 3];
    const Vec3 up = glm::cross(out, right) / cube_half_side;
    mesh.add_face({{out - right - up}, {out + right - up}, {out + right + up}, {out - right + up}},
                  {Colour::hex(0xC8C0B4)});
  }
}

/// Every level is the whole cube, so that choosing one saves no triangles.
Mesh cube_mesh() {
  MeshBuilder mesh;
  for (const float farthest : cube_level_distances) {
    add_cube(mesh);
    mesh.end_level(farthest);
  }
  add_cube(mesh);
  return std::move(mesh).finish();
}

}  // namespace

std::vector<Vec3> seeded_cube_centres(std::size_t count) {
  Random random(7);
  std::vector<Vec3> centres(count);
  for (Vec3& centre : centres) {
    centre = {random.between(-half_extent, half_extent), random.between(1.0F, 30.0F),
              random.between(-half_extent, half_extent)};
  }
  return centres;
}

Camera cube_camera(int frame) {
  return {.position = {0.0, 40.0, 0.0},
          .rotation = glm::angleAxis(0.3F + 0.1F * static_cast<float>(frame), Vec3(0, 1, 0)),
          .field_of_view = pi / 3,
          // No cube is nearer. OGRE takes its far plane from the projection, which a nearer near
          // plane would put decimetres off.
          .nearest = 10.0F,
          .farthest = 2000.0F};
}

Result<> CubeField::fill(std::span<const Vec3> centres, const RendererOptions& options) {
  Result<std::unique_ptr<Renderer>> renderer = Renderer::create(options);
  SPRAWL_TRY(renderer);
  renderer_ = std::move(*renderer);
  SPRAWL_TRY(renderer_->add_mesh("cube", cube_mesh()));
  for (const Vec3& centre : centres) {
    scene_.add(scene_.create({.pose = {centre}}), Render{.mesh = "cube"});
  }
  // New entities count as moving until a tick has passed in which they did not.
  for (int tick = 0; tick < 3; ++tick) {
    scene_.tick();
    SPRAWL_TRY(renderer_->take_changes(scene_));
  }
  SPRAWL_TRY(renderer_->load_view(cube_camera(0)));
  return renderer_->finish();
}

Result<> CubeField::pick(const Camera& camera) {
  SPRAWL_TRY(renderer_->take_changes(scene_));
  renderer_->pick_sectors(camera);
  return {};
}

Result<RenderStatistics> CubeField::draw(const Camera& camera) {
  SPRAWL_TRY(renderer_->take_changes(scene_));
  SPRAWL_TRY(renderer_->draw({.camera = camera}));
  SPRAWL_TRY(renderer_->finish());
  return renderer_->statistics();
}

}  // namespace sprawl::bench
