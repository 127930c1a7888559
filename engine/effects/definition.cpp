#include "effects/definition.hpp"

#include <array>
#include <charconv>
#include <ranges>

#include "core/xml_reader.hpp"

namespace sprawl {
namespace {

constexpr int newest_version = 1;
constexpr int most_megabytes = 1;
constexpr std::size_t most_keys = 32;
constexpr NumberRange seconds{0, 600};
constexpr NumberRange lifetime{0.01, 600};
constexpr NumberRange share{0, 1};
constexpr NumberRange metres{0, 1000};
constexpr NumberRange signed_metres{-1000, 1000};
constexpr NumberRange far_metres{0.1, 1e5};
constexpr NumberRange factor{0, 100};
constexpr NumberRange byte_value{0, 255};

using Name = std::string_view;
constexpr std::array<Name, 9> shape_names{"puff", "mist", "flame", "spark", "glow",
                                          "chip", "ring", "stain", "drops"};
constexpr std::array<Name, 4> facing_names{"camera", "motion", "upright", "flat"};
constexpr std::array<Name, 4> landing_names{"none", "slide", "bounce", "vanish"};
constexpr std::array<Name, 5> underfoot_names{"terrain", "road", "building", "water", "air"};
constexpr std::array<Name, 2> place_names{"emitter", "ground"};
constexpr std::array<Name, 2> flag_names{"false", "true"};

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  for (const auto word : std::views::split(text, ' ')) {
    if (!word.empty()) {
      words.emplace_back(word);
    }
  }
  return words;
}

/// Numbers with commas between them. Empty if there is anything else.
std::vector<float> numbers_of(std::string_view text) {
  std::vector<float> numbers;
  for (const auto part : std::views::split(text, ',')) {
    const std::vector<std::string_view> words = words_of(std::string_view(part));
    const std::string_view word = words.size() == 1 ? words.front() : "";
    const char* last = std::to_address(word.end());
    const auto [end, error] =
        std::from_chars(std::to_address(word.begin()), last, numbers.emplace_back());
    if (error != std::errc() || end != last) {
      return {};
    }
  }
  return numbers;
}

bool all_within(std::span<const float> numbers, NumberRange range) {
  return std::ranges::all_of(numbers, [range](float number) {
    return number >= static_cast<float>(range.least) && number <= static_cast<float>(range.most);
  });
}

void read(const XmlElement& element, const char* attribute, NumberRange range, float& value) {
  value = static_cast<float>(element.number(attribute, range, value));
}

void read(const XmlElement& element, const char* attribute, NumberRange range,
          std::optional<float>& value) {
  if (element.has(attribute)) {
    value = static_cast<float>(element.number(attribute, range));
  }
}

void read(const XmlElement& element, const char* attribute, NumberRange range, Spread& spread) {
  if (!element.has(attribute)) {
    return;
  }
  const std::vector<float> ends = numbers_of(element.text(attribute));
  if (ends.empty() || ends.size() > 2 || !all_within(ends, range) || ends.front() > ends.back()) {
    element.refuse(fmt::format("has {}=\"{:.40}\"; write a number or least,most, from {} to {}",
                               attribute, element.text(attribute), range.least, range.most));
    return;
  }
  spread = {ends.front(), ends.back()};
}

Underfoots read_underfoots(const XmlElement& element) {
  if (!element.has("over")) {
    return {};
  }
  Underfoots kinds{0};
  for (const std::string_view word : words_of(element.text("over"))) {
    const auto* found = std::ranges::find(underfoot_names, word);
    if (found == underfoot_names.end()) {
      element.refuse(fmt::format(
          "is over '{:.40}', which is none of terrain, road, building, water, air", word));
    }
    kinds.bits |= 1U << (found - underfoot_names.begin());
  }
  return kinds;
}

void take_value(std::span<const float> numbers, float& value) {
  value = numbers[0];
}

void take_value(std::span<const float> numbers, Vec3& colour) {
  for (int channel = 0; channel < 3; ++channel) {
    const float encoded = numbers[channel] / 255.0F;
    colour[channel] =
        encoded < 0.04045F ? encoded / 12.92F : std::pow((encoded + 0.055F) / 1.055F, 2.4F);
  }
}

template <class Value>
constexpr std::size_t width_of = std::is_same_v<Value, Vec3> ? 3 : 1;
template <class Value>
constexpr std::string_view form_of = std::is_same_v<Value, Vec3> ? "red,green,blue" : "value";

template <class Value>
void read_keys(const XmlElement& element, NumberRange range, KeyedCurve<Value>& curve) {
  element.allow({"keys"});
  const std::vector<std::string_view> words = words_of(element.text("keys"));
  if (words.empty() || words.size() > most_keys) {
    element.refuse(fmt::format("has {} keys, and may have from 1 to {}", words.size(), most_keys));
    return;
  }
  curve.keys.clear();
  for (const std::string_view word : words) {
    const std::vector<float> numbers = numbers_of(word);
    const std::span all(numbers);
    if (all.size() != 1 + width_of<Value> || !all_within(all.first(1), share) ||
        !all_within(all.subspan(1), range)) {
      element.refuse(fmt::format(
          "has the key '{:.40}'; write time,{} with a time from 0 to 1 and the rest from {} to {}",
          word, form_of<Value>, range.least, range.most));
      return;
    }
    if (!curve.keys.empty() && all[0] <= curve.keys.back().time) {
      element.refuse(fmt::format("has the key '{:.40}', which is not later than the last", word));
    }
    curve.keys.push_back({all[0]});
    take_value(all.subspan(1), curve.keys.back().value);
  }
}

/// From an attribute, as a constant, or from a child of that name.
template <class Value>
void read(const XmlElement& element, const char* name, NumberRange range,
          KeyedCurve<Value>& curve) {
  bool given = element.has(name);
  if (given) {
    const std::vector<float> numbers = numbers_of(element.text(name));
    if (numbers.size() == width_of<Value> && all_within(numbers, range)) {
      take_value(numbers, curve.keys.front().value);
    } else {
      element.refuse(fmt::format("has {}=\"{:.40}\"; write {}, from {} to {}", name,
                                 element.text(name), form_of<Value>, range.least, range.most));
    }
  }
  for (const XmlElement& child : element.children()) {
    if (child.name() != name) {
      continue;
    }
    if (std::exchange(given, true)) {
      child.refuse(fmt::format("is the second {} of its {}", name, element.name()));
    }
    read_keys(child, range, curve);
  }
}

ParticleBirths read_births(const XmlElement& element, std::span<const ParticleLayer> earlier) {
  ParticleBirths births{.count = element.integer("count", {0, 10'000}, 0),
                        .over = read_underfoots(element)};
  read(element, "start", seconds, births.start);
  read(element, "duration", lifetime, births.duration);
  read(element, "rate", {0, 10'000}, births.rate);
  read(element, "per_metre", factor, births.per_metre);
  read(element, "reach", far_metres, births.reach);
  read(element, "amount", factor, births.amount);
  read(element, "taper", factor, births.taper);
  if (births.count == 0 && births.rate == 0.0F && births.per_metre == 0.0F) {
    element.refuse("makes no particles; give it a count, a rate or per_metre");
  }
  if (!element.has("from")) {
    return births;
  }
  const auto source = std::ranges::find(earlier, element.text("from"), &ParticleLayer::name);
  if (source == earlier.end()) {
    element.refuse(
        fmt::format("is from '{:.40}', which no layer above it is called", element.text("from")));
  }
  for (const char* attribute : {"count", "start", "duration", "over", "at"}) {
    if (element.has(attribute)) {
      element.refuse(fmt::format("is from another layer, so it cannot have '{}'", attribute));
    }
  }
  births.from = source - earlier.begin();
  return births;
}

ParticleLaunch read_launch(const XmlElement& element) {
  ParticleLaunch launch{.on_ground = element.choice<bool>("at", place_names, "emitter")};
  read(element, "offset", signed_metres, launch.offset);
  read(element, "scatter", metres, launch.scatter);
  read(element, "angle", {0, 180}, launch.angle);
  read(element, "distance", metres, launch.distance);
  read(element, "speed", signed_metres, launch.speed);
  read(element, "inherit", {-2, 2}, launch.inherit);
  read(element, "life", lifetime, launch.life);
  return launch;
}

ParticleForces read_forces(const XmlElement& element) {
  ParticleForces forces{.landing =
                            element.choice<ParticleLanding>("landing", landing_names, "none")};
  read(element, "gravity", signed_metres, forces.gravity);
  read(element, "drag", factor, forces.drag);
  read(element, "wind", factor, forces.wind);
  read(element, "turbulence", factor, forces.turbulence);
  read(element, "eddy", {0.01, 1000}, forces.eddy);
  return forces;
}

ParticleLook read_look(const XmlElement& element) {
  ParticleLook look{.shape = element.choice<ParticleShape>("shape", shape_names, "puff"),
                    .facing = element.choice<ParticleFacing>("facing", facing_names, "camera")};
  read(element, "size", {0.001, 1000}, look.size);
  read(element, "aspect", {0.01, 100}, look.aspect);
  read(element, "stretch", share, look.stretch);
  read(element, "spin", {0, 10'000}, look.spin);
  read(element, "churn", factor, look.churn);
  read(element, "vary", share, look.vary);
  read(element, "cover", share, look.cover);
  read(element, "shadow", share, look.shadow);
  read(element, "softness", {0, 10}, look.softness);
  read(element, "forward", signed_metres, look.forward);
  read(element, "growth", factor, look.growth);
  read(element, "colour", byte_value, look.colour);
  read(element, "opacity", share, look.opacity);
  read(element, "heat", {0, 2}, look.heat);
  read(element, "glow", factor, look.glow);
  read(element, "erosion", share, look.erosion);
  return look;
}

ParticleLayer read_layer(const XmlElement& element, std::span<const ParticleLayer> earlier) {
  element.allow(
      {"name",     "start",      "duration", "count",   "rate",  "per_metre", "from",    "over",
       "reach",    "at",         "offset",   "scatter", "angle", "distance",  "speed",   "inherit",
       "life",     "gravity",    "drag",     "wind",    "eddy",  "landing",   "shape",   "facing",
       "size",     "turbulence", "aspect",   "stretch", "spin",  "churn",     "vary",    "cover",
       "softness", "forward",    "colour",   "opacity", "heat",  "glow",      "erosion", "shadow"},
      {"amount", "taper", "growth", "colour", "opacity", "heat", "glow", "erosion"});
  const std::string name(element.text("name"));
  if (std::ranges::contains(earlier, name, &ParticleLayer::name)) {
    element.refuse(fmt::format("is the second that is called '{:.40}'", name));
  }
  return {name, read_births(element, earlier), read_launch(element), read_forces(element),
          read_look(element)};
}

EffectLight read_light(const XmlElement& element) {
  element.allow({"radius", "offset", "duration", "flicker", "colour", "strength"},
                {"colour", "strength"});
  EffectLight light;
  read(element, "radius", {0.01, 1000}, light.radius);
  read(element, "offset", signed_metres, light.offset);
  read(element, "duration", lifetime, light.duration);
  read(element, "flicker", share, light.flicker);
  read(element, "colour", byte_value, light.colour);
  read(element, "strength", factor, light.strength);
  return light;
}

EffectMark read_mark(const XmlElement& element) {
  element.allow({"shape", "size", "colour", "opacity", "glow", "start", "rise", "life", "over"});
  EffectMark mark{
      .decal = {element.choice<DecalShape>("shape", decal_shape_names, "scorch"), {14, 13, 12}},
      .over = read_underfoots(element)};
  if (element.has("colour")) {
    const std::vector<float> numbers = numbers_of(element.text("colour"));
    if (numbers.size() == 3 && all_within(numbers, byte_value)) {
      const auto byte = [&](int index) { return static_cast<std::uint8_t>(numbers[index]); };
      mark.decal.colour = {byte(0), byte(1), byte(2)};
    } else {
      element.refuse(fmt::format("has colour=\"{:.40}\"; write red,green,blue, from 0 to 255",
                                 element.text("colour")));
    }
  }
  read(element, "size", {0.01, 1000}, mark.decal.width);
  read(element, "opacity", share, mark.decal.opacity);
  read(element, "glow", factor, mark.decal.glow);
  read(element, "start", seconds, mark.start);
  read(element, "rise", seconds, mark.rise);
  read(element, "life", {0.01, 3600}, mark.life);
  return mark;
}

EffectSound read_sound(const XmlElement& element) {
  element.allow({"name", "loop", "start", "volume", "pitch", "full_speed", "over"});
  EffectSound sound{.name = std::string(element.text("name")),
                    .loop = element.choice<bool>("loop", flag_names, "false"),
                    .over = read_underfoots(element)};
  read(element, "start", seconds, sound.start);
  read(element, "volume", {0, 4}, sound.volume);
  read(element, "pitch", {0.05, 8}, sound.pitch);
  read(element, "full_speed", metres, sound.full_speed);
  return sound;
}

}  // namespace

Result<EffectDefinition> read_effect(const Path& path) {
  XmlFile file(path, "effect", newest_version, most_megabytes);
  SPRAWL_TRY(file.outcome());
  const XmlElement root = file.root();
  root.allow({"version", "duration", "detail", "reach", "clearance", "upright"},
             {"layer", "light", "mark", "sound"});
  EffectDefinition effect{.upright = root.choice<bool>("upright", flag_names, "false")};
  read(root, "duration", lifetime, effect.duration);
  read(root, "detail", far_metres, effect.detail);
  read(root, "reach", far_metres, effect.reach);
  read(root, "clearance", {0, 50}, effect.clearance);
  for (const XmlElement& element : root.children()) {
    SPRAWL_TRY(file.outcome());
    if (element.name() == "layer") {
      effect.layers.push_back(read_layer(element, effect.layers));
    } else if (element.name() == "sound") {
      effect.sounds.push_back(read_sound(element));
    } else if (element.name() == "mark"
                   ? std::exchange(effect.mark, read_mark(element)).has_value()
                   : std::exchange(effect.light, read_light(element)).has_value()) {
      element.refuse("comes twice");
    }
    if (effect.layers.size() > most_effect_layers || effect.sounds.size() > most_effect_sounds) {
      element.refuse(fmt::format("is one too many: an effect has up to {} layers and {} sounds",
                                 most_effect_layers, most_effect_sounds));
    }
  }
  SPRAWL_TRY(file.outcome());
  return effect;
}

}  // namespace sprawl
