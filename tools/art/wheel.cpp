#include "art/wheel.hpp"

#include <algorithm>

#include "art/shapes.hpp"

namespace sprawl {
namespace {

constexpr Material rubber{Colour::hex(0x232426)};
constexpr Material shadow{Colour::hex(0x101112)};
constexpr Material alloy{Colour::hex(0xD2D5D8), Surface::metal};

/// Places are a share of the half width along the axle, and a share of the radius from it.
class Wheelwright {
 public:
  explicit Wheelwright(const Vec3& size) : size_(size) {}

  MeshBuilder mesh;

  /// The profile runs from the inner side, over the tread, to the middle of the face.
  void turn(std::initializer_list<Vec2> profile, int sides, const Material& material) {
    Sheet sheet;
    for (int side = 0; side <= sides; ++side) {
      std::vector<Vec3>& row = sheet.emplace_back();
      for (const Vec2& place : profile) {
        row.push_back(at(place, 2.0F * pi * static_cast<float>(side) / static_cast<float>(sides)));
      }
      if (size_.x < 0.0F) {
        std::ranges::reverse(row);
      }
    }
    add_sheet(mesh, sheet, {&material, 1});
  }

  void add_spokes(int count) {
    for (int spoke = 0; spoke < count; ++spoke) {
      const float angle = 2.0F * pi * static_cast<float>(spoke) / static_cast<float>(count);
      const float sign = glm::sign(size_.x);
      mesh.add_face({{at({0.98F, 0.12F}, angle - sign * 0.75F)},
                     {at({0.98F, 0.12F}, angle + sign * 0.75F)},
                     {at({0.9F, 0.66F}, angle + sign * 0.15F)},
                     {at({0.9F, 0.66F}, angle - sign * 0.15F)}},
                    alloy);
    }
  }

 private:
  [[nodiscard]] Vec3 at(const Vec2& place, float angle) const {
    return size_ * Vec3(place.x, place.y * std::cos(angle), -place.y * std::sin(angle));
  }

  Vec3 size_;
};

}  // namespace

Mesh wheel_mesh(float radius, float half_width, float side) {
  Wheelwright wheel({half_width * side, radius, radius});
  wheel.turn(
      {{-1.0F, 0.0F}, {-1.0F, 0.94F}, {-0.7F, 1.0F}, {0.7F, 1.0F}, {1.0F, 0.92F}, {1.0F, 0.7F}}, 16,
      rubber);
  wheel.turn({{1.0F, 0.7F}, {0.85F, 0.61F}}, 16, alloy);
  wheel.turn({{0.85F, 0.61F}, {0.4F, 0.0F}}, 16, shadow);
  wheel.turn({{0.9F, 0.19F}, {1.06F, 0.0F}}, 10, alloy);
  wheel.add_spokes(5);
  wheel.mesh.end_level(35.0F);
  wheel.turn({{-1.0F, 1.0F}, {0.9F, 1.0F}, {1.0F, 0.6F}}, 8, rubber);
  wheel.turn({{1.0F, 0.6F}, {1.0F, 0.0F}}, 8, {Colour::hex(0x8A8D90)});
  wheel.mesh.end_level(200.0F);
  return std::move(wheel.mesh).finish();
}

}  // namespace sprawl
