// Builds the body of a car, a van or a bus from a few measurements.
#pragma once

#include "art/palette.hpp"
#include "art/stencil.hpp"
#include "art/wear.hpp"

namespace sprawl {

/// Metres, in the prefab's space. The axles are equally far from its origin.
struct CarShape {
  Vec3 hub{};  ///< Of the rear right wheel, whose radius is this height.
  float half_width = 0.0F;
  float floor = 0.0F;
  /// Z and the height of the bonnet, the sills of the windows and the boot, from nose to tail.
  std::vector<Vec2> shoulder;
  float rounding = 1.0F;  ///< Of the corners. Less is boxier.

  Vec4 cabin{};  ///< Z of the windscreen's foot and head, and of the rear window's head and foot.
  float roof = 0.0F;
  Vec2 cabin_width{};          ///< Halves, at the foot and the head.
  float last_pillar = 0.1F;    ///< Its width, behind the side windows.
  std::vector<float> pillars;  ///< Z of each between the side windows. A door ends there.
  float headroom = 0.09F;      ///< Above the windows.
  Material paint = palette::paint;
};

class Coachwork {
 public:
  Coachwork(const CarShape& shape, Wear wear, Detail detail);

  [[nodiscard]] bool is_fine() const { return detail == Detail::fine; }
  [[nodiscard]] bool is_coarse() const { return detail == Detail::coarse; }
  [[nodiscard]] float shoulder_at(float z) const;

  /// Paints the body below the windows. A higher `layer` lies over a lower.
  void draw(From from, Outline outline, const Material& material, int layer = 1);
  /// The same from the front or the back, with a mirror image.
  void draw_pair(From from, const Outline& right, const Material& material, int layer = 1);
  void draw_on_cabin(From from, Outline outline, const Material& material, int layer = 1);
  /// Glass, or a hole in a wreck.
  void glaze(From from, Outline outline);

  void add_side_windows();
  void add_windscreen();
  void add_rear_window();
  /// Head lamps and a grille that are `height` metres high, over a bumper with a number plate.
  void add_nose(float height);
  void add_tail(float height);
  void add_doors();
  void add_mirrors(float size = 1.0F);

  [[nodiscard]] Faces finish() &&;

  const CarShape& shape;
  const Wear wear;
  const Detail detail;
  Faces body;  ///< Below the windows.
  Faces cabin;
  Faces trim;   ///< What is painted on, which the wheel arches cut through.
  Faces parts;  ///< Anything else.

 private:
  [[nodiscard]] Faces lower_body() const;
  [[nodiscard]] Faces upper_body() const;
  /// Z of the cabin's front and back at a height, and its half width.
  [[nodiscard]] Vec3 cabin_at(float height) const;
  [[nodiscard]] Vec3 crushed(Vec3 point) const;
  void add_plate(From from, float height);
};

}  // namespace sprawl
