#include "import/osm_strips.hpp"

#include <algorithm>
#include <array>

namespace sprawl::osm {
namespace {

struct StripRule {
  std::string_view key;
  std::string_view value;
  StripUse use;
  float width;  ///< Metres, where the tags do not say.
};

constexpr auto strip_rules = std::to_array<StripRule>({
    {"highway", "pedestrian", StripUse::footpath, 6.0F},
    {"highway", "footway", StripUse::footpath, 1.8F},
    {"highway", "steps", StripUse::footpath, 1.8F},
    {"highway", "cycleway", StripUse::footpath, 2.2F},
    {"highway", "path", StripUse::track, 1.3F},
    {"highway", "bridleway", StripUse::track, 1.8F},
    {"highway", "track", StripUse::track, 2.8F},
    {"highway", "raceway", StripUse::tarmac, 10.0F},
    {"aeroway", "runway", StripUse::tarmac, 40.0F},
    {"aeroway", "taxiway", StripUse::tarmac, 18.0F},
    {"railway", "rail", StripUse::railway, 3.8F},
    {"railway", "light_rail", StripUse::railway, 3.4F},
    {"railway", "narrow_gauge", StripUse::railway, 3.0F},
    {"barrier", "hedge", StripUse::hedge, 0.9F},
    {"barrier", "wall", StripUse::wall, 0.3F},
    {"barrier", "city_wall", StripUse::wall, 1.0F},
});

/// Roads bring their own pavements and crossings.
bool is_left_out(const Tags& tags) {
  return tags.has("bridge") || tags.has("tunnel") || tags.has("indoor") || is_underground(tags) ||
         tags.is("footway", {"sidewalk", "crossing"}) || tags.is("cycleway", {"crossing"});
}

}  // namespace

void convert_strips(Conversion& conversion) {
  for (const Element& way : conversion.extract.lines) {
    const auto rule = std::ranges::find_if(
        strip_rules, [&](const StripRule& one) { return way.tags[one.key] == one.value; });
    if (rule == strip_rules.end() || is_left_out(way.tags)) {
      continue;
    }
    const auto stated = static_cast<float>(parse_length(way.tags["width"]).value_or(rule->width));
    const float width = std::clamp(stated, rule->width / 2.0F, rule->width * 2.0F);
    for (Polyline& part : parts_within(way.line, conversion.kept)) {
      conversion.map.features.strips.push_back({way.id, rule->use, width, std::move(part)});
    }
  }
}

}  // namespace sprawl::osm
