#include "cook/roof_clutter.hpp"

#include <algorithm>

namespace sprawl {
namespace {

/// Metres, unless stated.
struct ClutterSettings {
  double edge_margin = 0.9;
  double gap = 0.6;               ///< Between two things.
  int tries = 10;                 ///< To find room for one.
  double area_per_plant = 170.0;  ///< Square metres of roof for each row of air conditioners.
  double area_per_vent = 70.0;
  int most_plant = 5;
  int most_vents = 8;
  float tank_share = 0.45F;  ///< Of old buildings of five storeys or more.
  float solar_share = 0.25F;
  float garden_share = 0.3F;   ///< Of flats and offices.
  float tower_height = 70.0F;  ///< From which there is a helipad or a mast.
  double sunk = 0.25;          ///< Into the deck, down to its collision.
};
constexpr ClutterSettings settings;

constexpr Colour galvanised = Colour::hex(0xB4B8BA);
constexpr Material dark_steel{Colour::hex(0x45494D)};
constexpr Layers solid_fitting{.solid = true, .fitting = Fitting::large};

/// A rectangle of roof that has been set aside.
struct Stand {
  DVec2 centre{};
  DVec2 along{};
  DVec2 half{};

  [[nodiscard]] Polygon shape() const { return rectangle_at(centre, along, half); }
  [[nodiscard]] DVec2 at(const DVec2& offset) const {
    return centre + along * offset.x + right_of(along) * offset.y;
  }
  [[nodiscard]] Stand part(const DVec2& offset, const DVec2& half_size) const {
    return {at(offset), along, half_size};
  }
};

Polygon round_shape(const DVec2& centre, double radius, int sides) {
  Polygon shape;
  for (int side = 0; side < sides; ++side) {
    const double angle = 2.0 * pi * side / sides;
    shape.outer.push_back(centre + radius * DVec2(std::sin(angle), std::cos(angle)));
  }
  return shape;
}

class Rooftop {
 public:
  Rooftop(BuildingWorks& works, const BuildingPart& part, const Polygon& deck, double height)
      : faces_(works.faces),
        random_(works.random),
        style_(works.style),
        deck_(deck),
        height_(height),
        along_(main_direction(deck.outer)) {
    for (const BuildingPart& other : works.building.parts) {
      if (&other != &part && other.top > part.top - 0.5F) {
        taken_.push_back(other.shape);
      }
    }
    for (const DVec2& corner : deck.outer) {
      const DVec2 offset = corner - deck.outer[0];
      extent_.add(DVec2(glm::dot(offset, along_), glm::dot(offset, right_of(along_))));
    }
  }

  void add_stair_head() {
    const auto stand = claim({random_.between(1.9F, 3.2F), random_.between(1.4F, 2.1F)});
    if (!stand) {
      return;
    }
    const Material wall =
        style_.is_glass() ? finished(galvanised, Finish::louvres) : style_.blank_wall();
    faces_.add_walls(stand->shape(), rising(2.6), wall, near_and_solid);
    faces_.add_top(stand->shape(), height_ + 2.6, {shaded(style_.trim, 0.8F)}, near_and_solid);
    faces_.add_block(stand->part({}, stand->half + 0.12).shape(), {height_ + 2.5, height_ + 2.68},
                     {shaded(style_.trim, 0.8F)}, small_fitting);
    faces_.add_wall(edge_of(stand->part({0.6, 0.0}, {0.45, stand->half.y + 0.03}).shape().outer, 0),
                    rising(2.05), dark_steel, small_fitting);
  }

  /// A cask of staves under a cone, on a frame.
  void add_tank() {
    const double radius = random_.between(1.2F, 1.7F);
    const auto stand = claim(DVec2(radius + 0.15));
    if (!stand) {
      return;
    }
    const Polygon cask = round_shape(stand->centre, radius, 8);
    const Polygon frame = stand->part({}, DVec2(0.68 * radius)).shape();
    const Span span{height_ + 1.9, height_ + 1.9 + 2.0 * radius};
    const Colour staves = Colour::hex(random_.chance(0.7F) ? 0x8A6A4C : 0x9BA3A6);
    faces_.add_walls(frame, rising(1.9), finished(dark_steel.colour, Finish::louvres),
                     solid_fitting);
    faces_.add_strip(round_shape(stand->centre, 0.0, 8), span.bottom, cask, span.bottom, dark_steel,
                     small_fitting);
    faces_.add_walls(cask, span,
                     finished(staves, Finish::wall, std::to_underlying(Cladding::sheet_metal)),
                     solid_fitting);
    faces_.add_strip(round_shape(stand->centre, radius + 0.12, 8), span.top,
                     round_shape(stand->centre, 0.0, 8), span.top + 0.6 * radius,
                     {Colour::hex(0x5A524C)}, large_fitting);
    faces_.add_top(cask, span.top, {}, only_solid);
  }

  /// A row of fans, and perhaps its duct.
  void add_plant(double fan) {
    const int fans = 1 + static_cast<int>(random_.below(4));
    const double duct = random_.chance(0.5F) ? random_.between(1.0F, 3.0F) : 0.0;
    const auto stand = claim({fans * fan / 2.0 + duct, fan / 2.0});
    if (!stand) {
      return;
    }
    const Stand unit = stand->part({-duct, 0.0}, {fans * fan / 2.0, fan / 2.0});
    const Colour paint = shaded(galvanised, random_.between(0.8F, 1.15F));
    const double tall = 0.35 + 0.6 * fan;
    faces_.add_walls(unit.shape(), rising(tall), finished(paint, Finish::louvres), solid_fitting);
    add_lid(unit, {tall, tall}, finished(paint, Finish::fans), {{}, Vec2(fans, 1)}, solid_fitting);
    if (duct > 0.0) {
      faces_.add_block(stand->part({unit.half.x, 0.0}, {duct, 0.28}).shape(), rising(0.5),
                       {galvanised, Surface::metal}, small_fitting);
    }
  }

  void add_vent() {
    if (const auto stand = claim(DVec2(random_.between(0.2F, 0.42F)))) {
      faces_.add_block(stand->shape(), rising(random_.between(0.4F, 0.9F)),
                       style_.is_old() ? style_.blank_wall() : Material{galvanised}, small_fitting);
    }
  }

  /// Rows that lean towards the south.
  void add_solar_panels() {
    constexpr double pitch = 2.4;  // Metres from row to row.
    const int rows = std::clamp(static_cast<int>(extent_.size().y / 6.0), 1, 6);
    auto stand = claim({std::clamp(extent_.size().x / 5.0, 2.0, 14.0), rows * pitch / 2.0});
    if (stand && right_of(along_).y < 0.0) {
      stand->along = -along_;
    }
    for (int row = 0; stand && row < rows; ++row) {
      const Stand rack =
          stand->part({0.0, (row + 0.5) * pitch - stand->half.y}, {stand->half.x, 0.8});
      add_lid(rack, {0.02, 0.55}, finished({}, Finish::solar_cells),
              {{}, {std::round(2.0 * rack.half.x), 1.7}}, large_fitting);
      faces_.add_wall(edge_of(rack.shape().outer, 2), rising(0.55), dark_steel, large_fitting);
    }
  }

  void add_skylights(int count, double half_length) {
    constexpr double pitch = 4.0;
    const auto stand = claim({half_length, count * pitch / 2.0 - 1.0});
    for (int row = 0; stand && row < count; ++row) {
      const Stand light = stand->part({0.0, row * pitch + 1.0 - stand->half.y}, {half_length, 0.8});
      faces_.add_walls(light.shape(), rising(0.3), {galvanised}, large_fitting);
      add_lid(light, {0.3, 0.3}, finished(galvanised, Finish::skylight),
              {{}, {std::round(2.0 * half_length), 1.0}}, large_fitting);
    }
  }

  /// Boards between two planters.
  void add_garden() {
    const auto stand = claim(glm::clamp(extent_.size() / 5.0, DVec2(2.0), DVec2(7.0, 4.5)));
    if (!stand) {
      return;
    }
    add_lid(*stand, {0.12, 0.12},
            finished(Colour::hex(0xA07C58), Finish::wall, std::to_underlying(Cladding::boards)),
            {{}, Vec2(2.0 * stand->half)}, large_fitting);
    for (const double side : {-1.0, 1.0}) {
      faces_.add_block(
          stand->part({0.0, side * (stand->half.y - 0.45)}, {stand->half.x, 0.45}).shape(),
          rising(0.85), finished(Colour::hex(0x4F7038), Finish::planting), large_fitting);
    }
  }

  bool add_helipad() {
    const auto stand = random_.chance(0.5F) ? claim(DVec2(6.0)) : std::nullopt;
    if (stand) {
      faces_.add_walls(stand->shape(), rising(0.15), dark_steel, only_near);
      add_lid(*stand, {0.15, 0.15}, finished({}, Finish::helipad), {Vec2(-1.0F), Vec2(1.0F)},
              only_near);
    }
    return stand.has_value();
  }

  /// With a red lamp for aircraft.
  void add_mast(double tall) {
    if (const auto stand = claim(DVec2(0.5))) {
      const Layers far{.near = true, .outline = true};
      const double top = height_ + tall;
      faces_.add_strip(stand->shape(), height_ - settings.sunk,
                       stand->part({}, DVec2(0.12)).shape(), top, {Colour::hex(0xD8D8D8)}, far);
      faces_.add_block(stand->part({}, DVec2(0.35)).shape(), {top, top + 0.7},
                       {Colour::hex(0xE02418), Surface::lamp}, far);
    }
  }

  void add_own_aerial() {
    if (const auto stand = claim(DVec2(0.6))) {
      add_aerial(faces_, at_height(stand->centre, height_));
    }
  }

 private:
  [[nodiscard]] Span rising(double metres) const {
    return {height_ - settings.sunk, height_ + metres};
  }

  /// `rises` are those above the deck of its right side and of its left.
  void add_lid(const Stand& stand, DVec2 rises, const Material& material, const Bounds<Vec2>& uv,
               Layers layers) {
    const Ring corners = stand.shape().outer;
    faces_.add({{at_height(corners[0], height_ + rises.x), uv.min},
                {at_height(corners[1], height_ + rises.x), {uv.max.x, uv.min.y}},
                {at_height(corners[2], height_ + rises.y), uv.max},
                {at_height(corners[3], height_ + rises.y), {uv.min.x, uv.max.y}}},
               material, layers);
  }

  [[nodiscard]] bool is_free(const Stand& stand) const {
    if (!contains(deck_, stand.centre)) {
      return false;
    }
    const Polygon shape = stand.shape();
    const double reach = glm::length(stand.half) + settings.edge_margin;
    bool free = true;
    for_each_edge(deck_, [&](const Edge& edge) {
      free = free && (edge.distance_to(stand.centre) > reach ||
                      !come_within({.outer = {edge.from, edge.to}}, shape, settings.edge_margin));
    });
    return free && std::ranges::none_of(taken_, [&](const Polygon& other) {
             return come_within(other, shape, settings.gap);
           });
  }

  std::optional<Stand> claim(const DVec2& half) {
    const Rect room{extent_.min + half + settings.edge_margin,
                    extent_.max - half - settings.edge_margin};
    const DVec2 size = room.max - room.min;
    for (int attempt = 0; attempt < settings.tries && size.x > 0.0 && size.y > 0.0; ++attempt) {
      const DVec2 share{random_.unit(), random_.unit()};
      const Stand stand = Stand{deck_.outer[0], along_}.part(room.min + size * share, half);
      if (is_free(stand)) {
        taken_.push_back(stand.shape());
        return stand;
      }
    }
    return std::nullopt;
  }

  FaceWriter& faces_;
  Random& random_;
  const BuildingStyle& style_;
  const Polygon& deck_;
  double height_;
  DVec2 along_;
  Rect extent_;  ///< Of the deck, along and across from its first corner.
  Polygons taken_;
};

}  // namespace

void add_aerial(FaceWriter& faces, const DVec3& foot) {
  constexpr DVec2 towards_transmitter{0.8, 0.6};
  const auto add_bar = [&](double half_length, Span span) {
    const DVec2 reach = towards_transmitter * half_length;
    const Edge bar{from_above(foot) - reach, from_above(foot) + reach};
    faces.add_wall(bar, span, dark_steel, small_fitting);
    faces.add_wall({bar.to, bar.from}, span, dark_steel, small_fitting);
  };
  faces.add_walls(round_shape(from_above(foot), 0.035, 3), {foot.y - 0.2, foot.y + 2.3}, dark_steel,
                  small_fitting);
  add_bar(0.55, {foot.y + 2.1, foot.y + 2.14});
  add_bar(0.35, {foot.y + 1.75, foot.y + 1.79});
}

void add_roof_clutter(BuildingWorks& works, const BuildingPart& part, const Polygon& deck,
                      double height) {
  const double size = area(deck);
  if (size < 20.0) {
    return;
  }
  Rooftop roof(works, part, deck, height);
  Random& random = works.random;
  const BuildingStyle& style = works.style;
  const bool house = works.building.use == BuildingUse::house;
  const bool hall = style.family == Family::shed || (part.storeys < 3 && size > 600.0);
  const bool summit = std::ranges::none_of(
      works.building.parts, [&](const BuildingPart& other) { return other.top > part.top; });
  if (summit && part.top > settings.tower_height && !roof.add_helipad()) {
    roof.add_mast(part.top * random.between(0.06F, 0.15F));
  }
  if (part.top > 9.0F && !house && !hall) {
    roof.add_stair_head();
  }
  if (style.is_old() && part.top > 15.0F && random.chance(settings.tank_share)) {
    roof.add_tank();
  }
  if (hall) {
    roof.add_skylights(std::clamp(static_cast<int>(std::sqrt(size) / 10.0), 1, 6),
                       std::min(std::sqrt(size) / 5.0, 12.0));
  }
  if (random.chance(settings.solar_share * (hall || house ? 2.0F : 1.0F))) {
    roof.add_solar_panels();
  } else if (!hall && random.chance(settings.garden_share)) {
    roof.add_garden();
  } else if (!hall) {
    roof.add_skylights(1, random.between(0.8F, 2.0F));
  }
  const auto count = [&](double area_of_each, int most) {
    return house ? 0 : std::min(most, static_cast<int>(size / area_of_each + 0.6));
  };
  for (int row = count(settings.area_per_plant, settings.most_plant); row > 0; --row) {
    roof.add_plant(size > 400.0 ? random.between(1.3F, 2.3F) : 1.1);
  }
  for (int vent = count(settings.area_per_vent, settings.most_vents); vent > 0; --vent) {
    roof.add_vent();
  }
  if (summit && !hall && random.chance(0.5F)) {
    roof.add_own_aerial();
  }
}

}  // namespace sprawl
