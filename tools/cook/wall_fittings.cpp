#include "cook/wall_fittings.hpp"

#include <algorithm>

namespace sprawl {
namespace {

/// Metres, unless stated.
struct WallFittingSettings {
  double shortest_wall = 4.0;
  double headroom = 2.0;  ///< Above the ground, under anything that stands out.
  double reach = 1.5;     ///< Of the deepest fitting. This much must be free before a wall.
  double awning_depth = 1.25;
  float awning_share = 0.55F;  ///< Of shops. Half of the others have a hanging sign.
  double rail_height = 1.0;
  int most_balconies = 20;  ///< On one wall. More are joined up, storey by storey.
};
constexpr WallFittingSettings settings;

Edge moved_out(const Edge& edge, double metres) {
  const DVec2 shift = edge.outwards() * metres;
  return {edge.from + shift, edge.to + shift};
}

Polygon strip_before(const Edge& edge, double depth) {
  const Edge front = moved_out(edge, depth);
  return {.outer = {edge.to, edge.from, front.from, front.to}};
}

class WallFitter {
 public:
  WallFitter(BuildingWorks& works, const WallPlan& plan, double storey, double top)
      : works_(works),
        faces_(works.faces),
        plan_(plan),
        storey_(storey),
        storeys_(static_cast<int>(std::lround((top - plan.floor) / storey))),
        trim_{works.style.trim} {}

  void fit() {
    const Family family = plan_.look.family;
    const int variant = plan_.look.seed % 4;
    if (plan_.look.ground_floor == GroundFloor::shopfronts) {
      add_shops();
    } else if (plan_.look.ground_floor == GroundFloor::loading_doors) {
      add_slab(plan_.edge, {level(0.84), level(0.84) + 0.15}, 1.4, trim_, large_fitting);
    } else if (plan_.look.doors && family != Family::shed) {
      add_porches();
    }
    if (family == Family::balconied) {
      add_modern_balconies(variant);
    }
    if (!plan_.on_street || family == Family::house || storeys_ < 2) {
      return;
    }
    if (works_.style.is_old() || plan_.look.ground_floor == GroundFloor::shopfronts) {
      add_slab(plan_.edge, {level(0.96), level(1.02)}, 0.22, trim_, small_fitting);
    }
    if (family == Family::mansion && storeys_ > 3) {
      for (const int storey : {2, storeys_ > 4 ? storeys_ - 1 : 0}) {
        add_balcony(plan_.stretch(0.1, plan_.bays - 0.1), storey, 0.6, railing());
      }
    } else if (family == Family::shuttered && variant > 0 && storeys_ < 9) {
      for (int bay = variant % 2; bay < std::min(plan_.bays, 12); bay += 3) {
        for (int storey = 2; storey < storeys_; ++storey) {
          add_balcony(plan_.stretch(bay + 0.12, bay + 0.88), storey, 0.7, railing(), small_fitting);
        }
      }
    } else if (family == Family::tenement && variant > 1 && storeys_ > 2) {
      for (int bay = 1; bay + 1 < plan_.bays; bay += 4) {
        add_bay_window(bay);
      }
    }
  }

 private:
  [[nodiscard]] double level(double storeys) const { return plan_.floor + storeys * storey_; }
  [[nodiscard]] Material railing() const { return finished(plan_.look.colour, Finish::railing); }

  [[nodiscard]] bool is_overhead(const Edge& stretch, double height) const {
    const Edge front = moved_out(stretch, 1.0);
    return height - std::max(works_.ground_at(front.from), works_.ground_at(front.to)) >=
           settings.headroom;
  }

  void add_level_face(const Edge& from, const Edge& to, double height, const Material& material,
                      Layers layers) {
    faces_.add({{at_height(from.from, height)},
                {at_height(to.from, height)},
                {at_height(to.to, height)},
                {at_height(from.to, height)}},
               material, layers);
  }

  /// A box without its back.
  void add_slab(const Edge& back, Span span, double depth, const Material& material,
                Layers layers) {
    if (!is_overhead(back, span.bottom)) {
      return;
    }
    const Edge front = moved_out(back, depth);
    for (const Edge& side : {Edge{back.from, front.from}, front, Edge{front.to, back.to}}) {
      faces_.add_wall(side, span, material, layers);
    }
    add_level_face(back, front, span.top, material, layers);
    add_level_face(front, back, span.bottom, material, layers);
  }

  void add_porches() {
    const bool house = plan_.look.family == Family::house;
    for (int bay = 1; bay < plan_.bays; bay += 5) {
      const double height = std::min(level(0.88), plan_.floor + 3.0);
      add_slab(plan_.stretch(bay + 0.18, bay + 0.82), {height, height + 0.14}, house ? 0.7 : 1.1,
               trim_, small_fitting);
    }
  }

  /// The shader gives a shop's awning and sign the colour of its front.
  void add_shops() {
    for (int bay = 0; bay < plan_.bays; bay += 2) {
      const auto shop = static_cast<std::uint8_t>((plan_.first_bay + bay) / 2);
      const auto material = [&](Finish finish) {
        return finished({}, finish, shop, plan_.look.seed);
      };
      if (works_.random.chance(settings.awning_share)) {
        add_awning(plan_.stretch(bay + 0.1, bay + 1.9), material(Finish::awning));
      } else if (works_.random.chance(0.6F) && storeys_ > 1) {
        const DVec2 place = plan_.stretch(bay, bay + 0.06).to;
        const DVec2 out = plan_.edge.outwards();
        const Edge board{place + out * 0.12, place + out * 0.92};
        const Span span{level(1.05), level(1.05) + 0.8};
        for (const Edge& side : {board, Edge{board.to, board.from}}) {
          faces_.add_wall(side, span, material(Finish::shop_sign), small_fitting,
                          Bounds<Vec2>{{}, Vec2(1.0F)});
        }
      }
    }
  }

  void add_awning(const Edge& back, const Material& cloth) {
    const double high = level(0.77);
    const double low = high - std::min(0.55, 0.09 * storey_ * storey_ - 0.62);
    const double hem = low - 0.16;
    if (low > high - 0.15 || !is_overhead(back, hem + 0.1)) {
      return;
    }
    const Edge front = moved_out(back, settings.awning_depth);
    const auto length = static_cast<float>(back.length());
    const WorldCorner back_left{at_height(back.from, high), {0.0F, 1.0F}};
    const WorldCorner back_right{at_height(back.to, high), {length, 1.0F}};
    const WorldCorner left{at_height(front.from, low), {0.0F, 0.15F}};
    const WorldCorner right{at_height(front.to, low), {length, 0.15F}};
    faces_.add({left, right, back_right, back_left}, cloth, large_fitting);
    faces_.add({right, left, back_left, back_right}, cloth, small_fitting);
    faces_.add_wall(front, {hem, low}, cloth, large_fitting, Bounds<Vec2>{{}, {length, 0.15F}});
    faces_.add({{at_height(back.from, low), left.uv}, left, back_left}, cloth, small_fitting);
    faces_.add({right, {at_height(back.to, low), right.uv}, back_right}, cloth, small_fitting);
  }

  void add_balcony(const Edge& back, int storey, double depth, const Material& rail,
                   Layers layers = large_fitting) {
    const double floor = level(storey);
    const Span span{floor - 0.16, floor + settings.rail_height};
    if (storey < 1 || !is_overhead(back, span.bottom)) {
      return;
    }
    const Edge front = moved_out(back, depth);
    const std::array sides{Edge{back.from, front.from}, front, Edge{front.to, back.to}};
    for (std::size_t index = 0; index < sides.size(); ++index) {
      const Edge& side = sides[index];
      const Bounds<Vec2> uv{{}, {side.length(), 1.0}};
      faces_.add_wall(side, span, rail, layers, uv);
      faces_.add_wall({side.to, side.from}, span, rail, index == 1 ? layers : small_fitting, uv);
    }
    add_level_face(front, back, span.bottom, trim_, layers);
    add_level_face(back, front, floor + 0.02, {shaded(trim_.colour, 0.75F)}, layers);
  }

  void add_modern_balconies(int variant) {
    const DVec2 main = main_direction(works_.building.parts.back().shape.outer);
    if (plan_.bays < 2 ||
        (!plan_.on_street && std::abs(glm::dot(main, plan_.edge.direction())) < 0.8)) {
      return;
    }
    constexpr std::array<std::uint32_t, 4> panels{0xC77B4E, 0x5F8F94, 0xD9B25F, 0xE9E6DE};
    const Material rail =
        variant % 2 == 0
            ? finished(trim_.colour, Finish::balustrade)
            : Material{Colour::hex(panels[variant == 1 ? plan_.look.seed / 4 % 4 : 3])};
    const int columns = (plan_.bays + 1) / 3;
    const bool joined = variant == 3 || columns * storeys_ > settings.most_balconies;
    const int first = (plan_.bays - (3 * columns - 1)) / 2;
    for (int storey = 1; storey < storeys_; ++storey) {
      for (int column = 0; column < (joined ? 1 : columns); ++column) {
        const double from = first + 3 * column;
        const double to = joined ? first + 3 * columns - 1 : from + 2;
        add_balcony(plan_.stretch(from + 0.06, to - 0.06), storey, 1.3, rail);
      }
    }
  }

  /// Three sides, through the upper storeys.
  void add_bay_window(int bay) {
    const Edge back = plan_.stretch(bay - 0.25, bay + 1.25);
    const Edge front = moved_out(plan_.stretch(bay + 0.1, bay + 0.9), 0.8);
    const Span span{level(1.03), level(storeys_ - 0.03)};
    if (!is_overhead(back, span.bottom)) {
      return;
    }
    FacadeLook look = plan_.look;
    look.ground_floor = GroundFloor::windows;
    const auto column = static_cast<float>(plan_.first_bay + bay);
    for (const Edge& side : {Edge{back.from, front.from}, front, Edge{front.to, back.to}}) {
      const float margin = side.length() < 0.7 * look.cell.x ? 0.22F : 0.1F;
      faces_.add_wall(side, span, facade_material(look), large_fitting,
                      Bounds<Vec2>{{column + margin, 1.03F},
                                   {column + 1.0F - margin, static_cast<float>(storeys_) - 0.03F}});
    }
    add_level_face(back, front, span.top, trim_, large_fitting);
    add_level_face(front, back, span.bottom, trim_, large_fitting);
  }

  BuildingWorks& works_;
  FaceWriter& faces_;
  const WallPlan& plan_;
  double storey_;  ///< Metres.
  int storeys_;
  Material trim_;
};

/// Whether no neighbour, other part or carriageway is close before the wall.
bool has_room(const BuildingWorks& works, const BuildingPart& part, const Edge& edge) {
  const Edge front = moved_out(edge, settings.reach);
  const Polygon room = strip_before(moved_out({edge.at(0.1), edge.at(0.9)}, 0.3), settings.reach);
  const auto has_neighbour = [&](double share) {
    return works.site.footprints.covers(front.at(share), 0.5, works.building.id);
  };
  const auto abuts = [&](const BuildingPart& other) {
    return &other != &part && other.top > part.bottom + 1.0F && other.bottom < part.top - 1.0F &&
           come_within(other.shape, room, 0.0);
  };
  const auto carries_traffic = [&](const RoadPatch& patch) {
    return patch.carriageway && come_within(patch.shape, strip_before(edge, settings.reach), 0.05);
  };
  return (part.bottom > 0.0F || std::ranges::none_of(std::array{0.15, 0.5, 0.85}, has_neighbour)) &&
         std::ranges::none_of(works.building.parts, abuts) &&
         std::ranges::none_of(
             works.site.roads.patches(bounds_of(strip_before(edge, settings.reach).outer)),
             carries_traffic);
}

}  // namespace

void add_wall_fittings(BuildingWorks& works, const BuildingPart& part, const Polygon& shape,
                       const Storeys& storeys, double top) {
  if (!works.in_one_sector) {
    return;
  }
  for_each_edge(shape, [&](const Edge& edge) {
    const std::optional<WallPlan> plan =
        edge.length() < settings.shortest_wall ? std::nullopt : plan_wall(works, edge, storeys);
    if (plan && (plan->look.doors || plan->look.family == Family::balconied) &&
        has_room(works, part, edge)) {
      WallFitter(works, *plan, storeys.height, top).fit();
    }
  });
}

}  // namespace sprawl
