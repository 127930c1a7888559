#include "map/overlay.hpp"

#include <algorithm>
#include <ranges>

#include "core/nearest_name.hpp"
#include "map/source_reading.hpp"

namespace sprawl {
namespace {

constexpr int largest_overlay = 16;  ///< Megabytes.
constexpr double farthest = 1e6;     ///< Metres from the origin.
constexpr auto fit_names = std::to_array<std::string_view>({"inside", "fill", "none"});
constexpr std::string_view usual_uses = "house apartments offices shops industry civic";

DVec2 read_at(const XmlElement& element) {
  const std::vector<double> at = element.coordinates("at", "x,z", farthest);
  if (at.size() != 2) {
    element.refuse("needs exactly one point in 'at'");
    return {};
  }
  return {at[0], at[1]};
}

std::vector<BuildingUse> read_uses(const XmlElement& element) {
  std::string text(element.text("use", usual_uses));
  std::ranges::replace(text, ',', ' ');
  std::vector<BuildingUse> uses;
  for (const auto letters : std::views::split(text, ' ')) {
    const std::string_view word(letters);
    if (const auto* found = std::ranges::find(building_use_names, word);
        found != building_use_names.end()) {
      uses.push_back(static_cast<BuildingUse>(found - building_use_names.begin()));
    } else if (!word.empty()) {
      element.refuse(fmt::format("has the unknown use '{:.40}'{}", word,
                                 nearest_name(word, building_use_names)));
    }
  }
  return uses;
}

Rebuilding read_replace(const XmlElement& element) {
  element.allow({"building", "at", "prefab", "fit"});
  Rebuilding replace{.place = element.place(),
                     .fit = element.choice<Fit>("fit", fit_names, "inside"),
                     .choices = {{element.place(), std::string(element.text("prefab"))}}};
  if (element.has("building") == element.has("at")) {
    element.refuse("needs either a building's id in 'building', or a point on it in 'at'");
  } else if (element.has("at")) {
    replace.point = read_at(element);
  } else {
    replace.building = element.positive("building");
  }
  return replace;
}

Rebuilding read_district(const XmlElement& element) {
  element.allow({"name", "outline", "fit"}, {"building"});
  Rebuilding district{.place = element.place(),
                      .fit = element.choice<Fit>("fit", fit_names, "fill")};
  const std::vector<double> numbers = element.coordinates("outline", "x,z", farthest);
  for (std::size_t index = 0; index < numbers.size(); index += 2) {
    district.district.emplace_back(numbers[index], numbers[index + 1]);
  }
  if (district.district.size() < 3) {
    element.refuse("needs at least three points in its outline");
  }
  for (const XmlElement& choice : element.children()) {
    choice.allow({"prefab", "use"});
    district.choices.push_back(
        {choice.place(), std::string(choice.text("prefab")), read_uses(choice)});
  }
  if (district.choices.empty()) {
    element.refuse("needs at least one <building>");
  }
  return district;
}

OverlayProp read_prop(const XmlElement& element) {
  element.allow({"prefab", "at", "yaw", "scale"});
  Prop prop{.prefab = std::string(element.text("prefab")), .position = read_at(element)};
  prop.id = hash_text(prop.prefab, hash_bytes(to_bytes(prop.position)));
  return {element.place(), std::move(prop),
          static_cast<float>(glm::radians(element.number("yaw", {-360, 360}, 0.0))),
          static_cast<float>(element.number("scale", {0.01, 100}, 1.0))};
}

}  // namespace

Result<> read_overlay(const Path& file, MapOverlay& overlay) {
  XmlFile xml(file, "overlay", overlay_version, largest_overlay);
  xml.root().allow({"version"}, {"replace", "district", "prop"});
  for (const XmlElement& element : xml.root().children()) {
    SPRAWL_TRY(xml.outcome());
    if (element.name() == "prop") {
      overlay.props.push_back(read_prop(element));
    } else {
      overlay.rebuildings.push_back(element.name() == "replace" ? read_replace(element)
                                                                : read_district(element));
    }
  }
  return xml.outcome();
}

}  // namespace sprawl
