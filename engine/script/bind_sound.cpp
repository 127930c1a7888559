// `_sprawl.Audio`, which a client makes. python/sprawl/sound.py is its public face.
#include <fmt/ranges.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

#include "audio/audio.hpp"
#include "script/module.hpp"

namespace sprawl {
namespace {

using Refused = std::invalid_argument;

SoundGroup group_named(const std::string& name) {
  const auto* found = std::ranges::find(sound_group_names, name);
  if (found == sound_group_names.end()) {
    throw Refused(fmt::format("there is no group '{}'; the groups are {}", name,
                              fmt::join(sound_group_names, ", ")));
  }
  return static_cast<SoundGroup>(found - sound_group_names.begin());
}

float fade_of(double seconds) {
  return static_cast<float>(within(seconds, 0.0, longest_fade, "fade"));
}

float level_of(double volume) {
  return static_cast<float>(within(volume, 0.0, 1.0, "volume"));
}

Tuning tuning_of(double volume, double pitch, nb::handle position, StableId entity) {
  Tuning tuning{.volume = static_cast<float>(within(volume, 0.0, loudest_volume, "volume")),
                .pitch = static_cast<float>(within(pitch, 0.05, highest_pitch, "pitch")),
                .entity = entity};
  if (!position.is_none()) {
    read_numbers(position, &tuning.position.emplace().x, 3);
  }
  return tuning;
}

std::uint64_t play(Audio& audio, const std::string& name, const Tuning& tuning, bool loop,
                   double fade, const std::optional<std::string>& group) {
  const SoundPlayback playback{tuning, loop, fade_of(fade), group.transform(group_named)};
  if (playback.group == SoundGroup::master) {
    throw Refused("no sound is in 'master', which scales the other groups");
  }
  return std::to_underlying(take<Refused>(audio.play(name, playback)));
}

}  // namespace

void bind_sound(nb::module_& module) {
  using nb::arg;
  nb::class_<Tuning>(module, "Tuning").def(nb::new_(&tuning_of), arg(), arg(), arg().none(), arg());
  nb::class_<Audio>(module, "Audio")
      .def("play", &play, arg(), arg(), arg(), arg(), arg().none())
      .def("tune", [](Audio& audio, std::uint64_t id,
                      const Tuning& tuning) { audio.tune(SoundId{id}, tuning); })
      .def("stop", [](Audio& audio, std::uint64_t id,
                      double fade) { audio.stop(SoundId{id}, fade_of(fade)); })
      .def("playing", [](Audio& audio, std::uint64_t id) { return audio.playing(SoundId{id}); })
      .def(
          "choose",
          [](Audio& audio, const std::string& group, const std::optional<std::string>& name,
             std::optional<double> fade) {
            take<Refused>(audio.choose(group_named(group), name, fade.transform(fade_of)));
          },
          arg(), arg().none(), arg().none())
      .def("set_volume",
           [](Audio& audio, const std::string& group, double volume) {
             audio.set_volume(group_named(group), level_of(volume));
           })
      .def("set_level",
           [](Audio& audio, const std::string& group, double level, double fade) {
             audio.set_level(group_named(group), level_of(level), fade_of(fade));
           })
      .def("level",
           [](Audio& audio, const std::string& group) { return audio.level(group_named(group)); })
      .def("take_edits", [](Audio& audio) { return take(audio.take_edits()); })
      .def("names", &Audio::names);
}

}  // namespace sprawl
