#include "cook/strips.hpp"

#include "cook/building_style.hpp"
#include "core/random.hpp"
#include "map/polyline.hpp"

namespace sprawl {
namespace {

/// Metres.
struct StripSettings {
  double gauge = 1.5;
  double rail_width = 0.14;
  double hedge_height = 1.2;
  double wall_height = 1.1;
  double footing = 0.5;
  double step = 2.0;            ///< At which a barrier looks for what is in its way.
  double longest_piece = 16.0;  ///< Of a barrier, between the points at which it meets the ground.
  double barrier_tolerance = 0.2;
};
constexpr StripSettings settings;

// No two have the same lift, so that they do not flicker where they cross.
constexpr Coat track{{Colour::hex(0xA08C6C), Surface::roof_flat}, 0.028};
constexpr Coat footpath{{Colour::hex(0xBDB5A4), Surface::roof_flat}, 0.034};
constexpr Coat tarmac{{Colour::hex(0x747476), Surface::asphalt}, 0.038};
constexpr Coat ballast{{Colour::hex(0x7A7068), Surface::roof_flat}, 0.046};
constexpr Coat rail{{Colour::hex(0x3C3836)}, 0.11};

void lay(Drape& drape, const Strip& strip, double middle, double width, const Coat& coat) {
  for (const Drape::Quad& quad :
       quads_along(strip.points, middle - width / 2.0, middle + width / 2.0)) {
    drape.add(quad, coat);
  }
}

void add_barrier_piece(const Site& site, Drape& drape, const Strip& strip, const Edge& edge) {
  const bool hedge = strip.use == StripUse::hedge;
  const float shade = Random(strip.id).between(0.85F, 1.15F);
  const Material material = hedge ? Material{shaded(Colour::hex(0x4A7034), shade), Surface::foliage}
                                  : Material{shaded(Colour::hex(0xC9BFAC), shade)};
  SectorGeometry& sector = drape.sector_near(edge.at(0.5));
  const Drape::Quad plan =
      quads_along(std::array{edge.from, edge.to}, -strip.width / 2.0, strip.width / 2.0).front();
  const auto at = [&](std::size_t corner, bool top) {
    const double ground = site.ground.height_at(corner == 1 || corner == 2 ? edge.to : edge.from);
    const double height = hedge ? settings.hedge_height * shade : settings.wall_height;
    return FaceCorner{
        sector.local(at_height(plan[corner], ground + (top ? height : -settings.footing)))};
  };
  const auto add = [&](const std::array<FaceCorner, 4>& face) {
    sector.raised.add_face(face, material);
    if (!hedge) {
      sector.add_solid(Hit::building, face);
    }
  };
  add({at(0, true), at(1, true), at(2, true), at(3, true)});
  for (std::size_t corner = 0; corner < 4; ++corner) {
    const std::size_t next = (corner + 1) % 4;
    add({at(corner, false), at(next, false), at(next, true), at(corner, true)});
  }
}

bool is_clear(const Site& site, const Edge& step, double width) {
  const DVec2 middle = step.at(0.5);
  const double radius = std::max(step.length(), width) / 4.0 + width / 2.0;
  return site.water.shore().near(middle) > 0.0F && !site.footprints.covers(middle, 0.0) &&
         site.cover.near(middle) != Cover::hole && !site.roads.covers(step.at(0.25), radius) &&
         !site.roads.covers(step.at(0.75), radius);
}

void add_barrier(const Site& site, Drape& drape, const Strip& strip) {
  const auto ground = [&](const DVec2& point) { return site.ground.height_at(point); };
  for (std::size_t segment = 1; segment < strip.points.size(); ++segment) {
    const Polyline steps =
        subdivided(std::span(strip.points).subspan(segment - 1, 2), settings.step);
    std::size_t first = 0;
    for (std::size_t next = 1; next <= steps.size(); ++next) {
      const bool clear =
          next < steps.size() && is_clear(site, {steps[next - 1], steps[next]}, strip.width);
      const Edge longer{steps[first], steps[std::min(next, steps.size() - 1)]};
      const double sag = (ground(longer.from) + ground(longer.to)) / 2.0 - ground(longer.at(0.5));
      if (clear && longer.length() <= settings.longest_piece &&
          std::abs(sag) < settings.barrier_tolerance) {
        continue;
      }
      if (next - 1 > first) {
        add_barrier_piece(site, drape, strip, {steps[first], steps[next - 1]});
      }
      first = clear ? next - 1 : next;
    }
  }
}

}  // namespace

void add_strips(const Site& site, Drape& drape) {
  for (const Strip& strip : site.source.own().strips) {
    switch (strip.use) {
      case StripUse::track:
        lay(drape, strip, 0.0, strip.width, track);
        break;
      case StripUse::footpath:
        lay(drape, strip, 0.0, strip.width, footpath);
        break;
      case StripUse::tarmac:
        lay(drape, strip, 0.0, strip.width, tarmac);
        break;
      case StripUse::railway:
        lay(drape, strip, 0.0, strip.width, ballast);
        lay(drape, strip, -settings.gauge / 2.0, settings.rail_width, rail);
        lay(drape, strip, settings.gauge / 2.0, settings.rail_width, rail);
        break;
      case StripUse::hedge:
      case StripUse::wall:
        add_barrier(site, drape, strip);
        break;
    }
  }
}

}  // namespace sprawl
