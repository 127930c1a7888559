#include "cook/slope_clutter.hpp"

#include <algorithm>

#include "cook/roof_clutter.hpp"

namespace sprawl {
namespace {

/// Shares are of buildings, and lengths are metres.
struct SlopeSettings {
  float chimney_share = 0.8F;
  float aerial_share = 0.4F;  ///< Of those with a chimney.
  float dormer_share = 0.55F;
  float house_dormer_share = 0.25F;
  float solar_share = 0.2F;
  float roof_light_share = 0.5F;  ///< Of those without dormers.
  double dormer_height = 1.15;    ///< Up to its eaves.
  double lift = 0.08;             ///< Of what lies on the slope.
  int most_in_a_row = 8;
};
constexpr SlopeSettings settings;

/// Places on it are metres along its eaves, and metres in from them as seen from above.
class Slope {
 public:
  Slope(const RoofFace& face, double base, double pitch)
      : face_(face), base_(base), pitch_(pitch) {}

  [[nodiscard]] double low() const { return face_.corners[0].y; }
  [[nodiscard]] double high() const { return face_.corners[3].y; }
  [[nodiscard]] double pitch() const { return pitch_; }
  [[nodiscard]] DVec2 along() const { return face_.eaves.direction(); }
  [[nodiscard]] DVec2 outwards() const { return face_.eaves.outwards(); }

  [[nodiscard]] DVec3 at(double along_eaves, double inwards, double lift = 0.0) const {
    return at_height(face_.eaves.from + along() * along_eaves - outwards() * inwards,
                     base_ + inwards * pitch_ + lift);
  }

  /// The first and the last place along the eaves at which it has all of this band.
  [[nodiscard]] DVec2 room(double from, double to) const {
    if (from < low() || to > high()) {
      return {};
    }
    const auto side = [&](int foot, int head, double inwards) {
      const DVec3 point =
          glm::mix(face_.corners[foot], face_.corners[head], (inwards - low()) / (high() - low()));
      return glm::dot(from_above(point) - face_.eaves.from, along());
    };
    return {std::max(side(0, 3, from), side(0, 3, to)), std::min(side(1, 2, from), side(1, 2, to))};
  }

  /// The middles of as many things as fit in that band.
  [[nodiscard]] std::vector<double> row(double from, double to, double spacing) const {
    const DVec2 ends = room(from, to);
    const int count =
        std::min(static_cast<int>((ends.y - ends.x) / spacing), settings.most_in_a_row);
    std::vector<double> middles;
    middles.reserve(std::max(count, 0));
    for (int index = 0; index < count; ++index) {
      middles.push_back(glm::mix(ends.x, ends.y, (index + 0.5) / count));
    }
    return middles;
  }

 private:
  const RoofFace& face_;
  double base_;
  double pitch_;
};

void add_panel(FaceWriter& faces, const Slope& slope, const Rect& place, const Material& material,
               Vec2 uv, Layers layers) {
  faces.add({{slope.at(place.min.x, place.min.y, settings.lift), {}},
             {slope.at(place.max.x, place.min.y, settings.lift), {uv.x, 0.0F}},
             {slope.at(place.max.x, place.max.y, settings.lift), uv},
             {slope.at(place.min.x, place.max.y, settings.lift), {0.0F, uv.y}}},
            material, layers);
}

void add_chimneys(BuildingWorks& works, const Slope& slope, bool aerial) {
  const bool house = works.building.use == BuildingUse::house;
  const DVec2 half(0.3, house ? 0.4 : 0.8);
  const double inwards = slope.high() - half.y - 0.05;
  for (const double middle : slope.row(inwards - half.y, inwards + half.y, house ? 5.0 : 5.5)) {
    const DVec3 foot = slope.at(middle + works.random.between(-1.5F, 1.5F), inwards);
    const double top = foot.y + half.y * slope.pitch() + 0.9;
    const auto block = [&](const DVec2& size) {
      return rectangle_at(from_above(foot), slope.along(), size);
    };
    const Material brick =
        finished(Colour::hex(0x96604A), Finish::wall, std::to_underlying(Cladding::brick));
    works.faces.add_block(
        block(half), {foot.y - half.y * slope.pitch(), top},
        works.style.cladding == Cladding::boards ? brick : works.style.blank_wall(), large_fitting);
    works.faces.add_block(block(half - 0.17), {top, top + 0.35}, {Colour::hex(0x8C5238)},
                          small_fitting);
    if (std::exchange(aerial, false)) {
      add_aerial(works.faces, at_height(from_above(foot), top));
    }
    if (house) {
      return;
    }
  }
}

/// Each has a window of the house's kind under a small gable.
void add_dormers(BuildingWorks& works, const Slope& slope) {
  constexpr double half = 0.7;
  constexpr double peak = 0.35;
  const double front = std::max(slope.low(), 0.9);
  const double back = front + settings.dormer_height / slope.pitch();
  const double ridge = back + peak / slope.pitch();
  FacadeLook look = works.style.facade();
  look.family = Family::house;
  FaceWriter& faces = works.faces;
  for (float column = 0.0F; const double middle : slope.row(front, ridge, 3.2)) {
    const auto at = [&](double aside, double inwards, double lift = 0.0) {
      return WorldCorner{slope.at(middle + aside, inwards, lift), Vec2(inwards, aside + lift)};
    };
    const WorldCorner left = at(-half, front, settings.dormer_height);
    const WorldCorner right = at(half, front, settings.dormer_height);
    const WorldCorner apex = at(0.0, front, settings.dormer_height + peak);
    const double foot = at(0.0, front).position.y;
    faces.add_wall({from_above(left.position), from_above(right.position)}, {foot, left.position.y},
                   facade_material(look), large_fitting,
                   Bounds<Vec2>{{column + 0.26F, 9.27F}, {column + 0.74F, 9.83F}});
    faces.add({left, right, apex}, {works.style.trim}, large_fitting);
    const Material cheek{shaded(works.style.tiles, 0.9F)};
    faces.add({at(-half, front), left, at(-half, back)}, cheek, large_fitting);
    faces.add({at(half, front), at(half, back), right}, cheek, large_fitting);
    faces.add({left, apex, at(0.0, ridge), at(-half, back)}, cheek, large_fitting);
    faces.add({apex, right, at(half, back), at(0.0, ridge)}, cheek, large_fitting);
    ++column;
  }
}

void add_solar_panels(FaceWriter& faces, const Slope& slope) {
  const double from = slope.low() + 0.8;
  const double rows = std::floor((slope.high() - 1.0 - from) / 1.5);
  const DVec2 ends = slope.room(from, from + 1.5 * rows);
  const double columns = std::floor(0.75 * (ends.y - ends.x));
  if (rows >= 1.0 && columns >= 3.0) {
    const double first = (ends.x + ends.y - columns) / 2.0;
    add_panel(faces, slope, {{first, from}, {first + columns, from + 1.5 * rows}},
              finished({}, Finish::solar_cells), {columns, 1.7 * rows}, large_fitting);
  }
}

void add_roof_lights(FaceWriter& faces, const Slope& slope, bool hall) {
  const double run = slope.high() - slope.low();
  const double from = slope.low() + 0.3 * run;
  const double to = from + (hall ? 0.45 * run : 1.0);
  for (const double middle : slope.row(from, to + 0.4, hall ? 6.0 : 4.5)) {
    add_panel(faces, slope, {{middle - 0.45, from}, {middle + 0.45, to}},
              finished(Colour::hex(hall ? 0xC4C8C8 : 0x4A4D50), Finish::skylight),
              {1.0, std::round(to - from)}, large_fitting);
  }
}

}  // namespace

void add_slope_clutter(BuildingWorks& works, const BuildingPart& part, const Skeleton& skeleton,
                       double base, double pitch) {
  const BuildingUse use = works.building.use;
  if (use == BuildingUse::shed || use == BuildingUse::tank || use == BuildingUse::civic) {
    return;
  }
  Random& random = works.random;
  const bool hall = works.style.family == Family::shed;
  const bool house = use == BuildingUse::house;
  bool chimneys = !hall && random.chance(settings.chimney_share);
  const bool dormers = !hall && pitch > 0.45 &&
                       random.chance(house ? settings.house_dormer_share : settings.dormer_share);
  const bool solar = random.chance(settings.solar_share);
  const bool lights = hall || random.chance(settings.roof_light_share);
  for (const RoofFace& face : skeleton.faces) {
    const Slope slope(face, base, pitch);
    const auto overlaps = [&](const BuildingPart& other) {
      const Polygon plan{.outer = {from_above(face.corners[0]), from_above(face.corners[1]),
                                   from_above(face.corners[2]), from_above(face.corners[3])}};
      return other.top > part.top && come_within(other.shape, plan, 0.0);
    };
    if (face.gable || slope.high() - slope.low() < 2.0 ||
        std::ranges::any_of(works.building.parts, overlaps)) {
      continue;
    }
    if (chimneys && !slope.row(slope.high() - 0.1, slope.high(), 5.0).empty()) {
      add_chimneys(works, slope, random.chance(settings.aerial_share));
      chimneys = false;
    }
    if (solar && slope.outwards().y > 0.3) {
      add_solar_panels(works.faces, slope);
    } else if (dormers) {
      add_dormers(works, slope);
    } else if (lights) {
      add_roof_lights(works.faces, slope, hall);
    }
  }
}

}  // namespace sprawl
