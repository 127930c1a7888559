// A small offscreen renderer and a scene. A validation error fails the test that uses it.
#pragma once

#include <gtest/gtest.h>

#include "assets/mesh_builder.hpp"
#include "render/quality_file.hpp"
#include "render/renderer.hpp"
#include "scene/render_feed.hpp"
#include "scene/scene.hpp"

namespace sprawl {

inline constexpr IVec2 studio_size{160, 90};

inline QualitySettings settings_for(Quality quality) {
  return read_quality_levels().value()[std::to_underlying(quality)];
}

/// Quick to draw: one sample, no shadows, and a near horizon.
inline QualitySettings plain_settings() {
  return {.samples = 1,
          .lod_scale = 1.0F,
          .shadows = {.cascades = 0},
          .stream = {.horizon = 3000.0F, .mesh_memory = 4'000'000}};
}

inline void add_block(MeshBuilder& mesh, const Box& box, Colour colour = {}) {
  for (int face = 0; face < 6; ++face) {
    const Mat3 axes(face < 3 ? 1.0F : -1.0F);
    const Vec3 out = axes[face % 3];
    const Vec3 right = axes[(face + 1) % 3];
    const auto at = [&](float across, float up) {
      const Vec3 corner = out + right * across + glm::cross(out, right) * up;
      return FaceCorner{box.centre() + corner * box.size() / 2.0F};
    };
    mesh.add_face({at(-1, -1), at(1, -1), at(1, 1), at(-1, 1)}, {colour});
  }
}

inline Mesh block_mesh(const Box& box, Colour colour = {}) {
  MeshBuilder mesh;
  add_block(mesh, box, colour);
  return std::move(mesh).finish();
}

/// North is up in its picture.
inline Camera looking_down(const DVec3& position) {
  return {position, glm::angleAxis(-pi / 2, Vec3(1, 0, 0))};
}

/// A frame's colours and depths.
struct Photo {
  Camera camera;
  Picture picture;
  std::vector<float> depths;

  [[nodiscard]] IVec2 size() const { return {picture.width, picture.height}; }
  [[nodiscard]] float focal_pixels() const {
    return static_cast<float>(picture.height) / 2 / std::tan(camera.field_of_view / 2);
  }
  /// Through the pixel's centre, to one metre along the view.
  [[nodiscard]] Vec3 ray(IVec2 pixel) const {
    const Vec2 offset = (Vec2(pixel) + 0.5F - Vec2(size()) / 2.0F) / focal_pixels();
    return camera.rotation * Vec3(offset.x, -offset.y, -1.0F);
  }
  [[nodiscard]] IVec2 pixel_of(const DVec3& point) const {
    const Vec3 seen = glm::inverse(camera.rotation) * Vec3(point - camera.position);
    return Vec2(size()) / 2.0F + Vec2(seen.x, -seen.y) / -seen.z * focal_pixels();
  }
  [[nodiscard]] float depth(IVec2 pixel) const { return depths.at(pixel.y * size().x + pixel.x); }
  [[nodiscard]] DVec3 point(IVec2 pixel) const {
    return camera.position + DVec3(ray(pixel) * depth(pixel));
  }
  [[nodiscard]] Vec3 colour(IVec2 pixel) const {
    const std::size_t first = std::size_t{3} * (pixel.y * size().x + pixel.x);
    return {picture.rgb.at(first), picture.rgb.at(first + 1), picture.rgb.at(first + 2)};
  }
  [[nodiscard]] Vec3 colour_at(const DVec3& point) const { return colour(pixel_of(point)); }
  [[nodiscard]] std::vector<IVec2> pixels(int stride = 1) const {
    std::vector<IVec2> all;
    for (int index = 0; index < size().x * size().y; index += stride) {
      all.emplace_back(index % size().x, index / size().x);
    }
    return all;
  }
};

class Studio {
 public:
  explicit Studio(const QualitySettings& settings = plain_settings()) {
    auto made = Renderer::create({.size = studio_size, .settings = settings, .validation = true});
    require(made.has_value(), made ? "" : made.error().message);
    renderer_ = std::move(*made);
    EXPECT_TRUE(renderer_->add_mesh("cube", block_mesh({Vec3(-1.0F), Vec3(1.0F)})));
  }
  ~Studio() {
    EXPECT_TRUE(renderer_->finish());
    EXPECT_EQ(renderer_->statistics().validation_errors, 0U);
  }

  Renderer* operator->() { return renderer_.get(); }
  Scene& scene() { return scene_; }

  /// The built-in cube is white, and 2 m along a side.
  Entity put(const Pose& pose, const std::string& mesh = "cube") {
    const Entity entity = scene_.create({.pose = pose});
    scene_.add(entity, Render{.mesh = mesh});
    return entity;
  }

  /// Ticks, loads what the camera sees, and draws it.
  Photo shoot(const Frame& frame) {
    scene_.tick();
    EXPECT_TRUE(renderer_->take_changes(scene_));
    EXPECT_TRUE(renderer_->load_view(frame.camera));
    return {frame.camera, renderer_->capture(frame).value(), renderer_->read_depths().value()};
  }

 private:
  Jobs jobs_{1};
  Scene scene_{jobs_};
  std::unique_ptr<Renderer> renderer_;
};

}  // namespace sprawl
