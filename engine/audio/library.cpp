#include "audio/library.hpp"

#include <algorithm>
#include <cctype>
#include <ranges>
#include <set>

#include "core/log.hpp"
#include "core/nearest_name.hpp"
#include "core/process.hpp"
#include "core/xml_reader.hpp"

namespace sprawl {
namespace {

namespace fs = std::filesystem;

constexpr int newest_version = 1;
constexpr int most_megabytes = 16;
constexpr double farthest = 1e6;  ///< Metres.

bool has_sound_ending(const Path& file) {
  std::string ending = file.extension().string();
  for (char& letter : ending) {
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return ending == ".wav" || ending == ".ogg" || ending == ".flac" || ending == ".mp3";
}

bool is_text(std::string_view name) {
  while (!name.empty() && xml_character_size(name) > 0) {
    name.remove_prefix(xml_character_size(name));
  }
  return name.empty();
}

/// In order. Hidden files and folders are passed over.
std::vector<Path> sound_files(const Path& folder) {
  constexpr int deepest = 8;  // Links may lead in a circle.
  constexpr auto options = fs::directory_options::follow_directory_symlink |
                           fs::directory_options::skip_permission_denied;
  std::vector<Path> files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, options, error), end; !error && entry != end;
       entry.increment(error)) {
    const bool hidden = entry->path().filename().string().starts_with('.');
    if (hidden || entry.depth() == deepest) {
      entry.disable_recursion_pending();
    }
    if (std::error_code ignored;
        !hidden && has_sound_ending(entry->path()) && entry->is_regular_file(ignored)) {
      files.push_back(entry->path());
    }
  }
  std::ranges::sort(files);
  return files;
}

std::uint64_t revision_of(const Path& file) {
  std::error_code ignored;
  const auto time = fs::last_write_time(file, ignored).time_since_epoch().count();
  return hash_text(file.native(), hash_pair(time, fs::file_size(file, ignored)));
}

void add_files(const Path& folder, std::map<std::string, SoundEntry>& sounds) {
  std::set<std::string> seen;
  for (const Path& file : sound_files(folder)) {
    const std::string name = file.lexically_relative(folder).replace_extension().generic_string();
    if (!is_text(name)) {
      log_warning("{}: is left out, since its name is not UTF-8", file.string());
    } else if (!seen.insert(name).second) {
      log_warning("{}: is left out, since {} has the same name", file.string(),
                  sounds[name].file.filename().string());
    } else {
      sounds[name] = {.name = name, .file = file, .revision = revision_of(file)};
    }
  }
}

void read_sound(const XmlElement& element, SoundEntry& sound) {
  element.allow({"name", "group", "volume", "pitch", "vary", "radius", "reach", "priority", "rpm"});
  if (element.has("group")) {
    const auto groups = std::span(sound_group_names).subspan(1);  // Nothing is in `master`.
    sound.group = static_cast<SoundGroup>(element.choice<int>("group", groups) + 1);
  }
  const auto read = [&](const char* attribute, NumberRange range, float& value) {
    value = static_cast<float>(element.number(attribute, range, value));
  };
  read("volume", {0, loudest_volume}, sound.volume);
  read("pitch", {0.05, highest_pitch}, sound.pitch);
  read("vary", {0, 0.5}, sound.vary);
  read("radius", {0.01, farthest}, sound.radius);
  read("reach", {0.01, farthest}, sound.reach);
  read("rpm", {10, 100'000}, sound.rpm);
  sound.priority = element.integer("priority", {0, 100}, sound.priority);
}

void read_choice(const XmlElement& element, const SoundLibrary& library, SoundArea& area) {
  for (auto [attribute, choice] :
       {std::pair("music", &area.music), std::pair("ambience", &area.ambience)}) {
    if (!element.has(attribute)) {
      continue;
    }
    const std::string& name = choice->emplace(element.text(attribute));
    if (!name.empty() && library.find(name) == nullptr) {
      element.refuse(
          fmt::format("has {}=\"{}\", but {}", attribute, name, library.get(name).error().message));
    }
  }
  if (element.has("fade")) {
    area.fade = static_cast<float>(element.number("fade", {0, longest_fade}));
  }
}

SoundArea read_district(const XmlElement& element, const SoundLibrary& library) {
  element.allow({"name", "outline", "music", "ambience", "fade"});
  SoundArea district;
  read_choice(element, library, district);
  const std::vector<double> numbers = element.coordinates("outline", "x,z", farthest);
  for (std::size_t index = 0; index + 1 < numbers.size(); index += 2) {
    district.bounds.add(district.outline.emplace_back(numbers[index], numbers[index + 1]));
  }
  if (district.outline.size() < 3) {
    element.refuse("has an outline of fewer than three points");
  }
  return district;
}

}  // namespace

bool SoundArea::contains(const DVec2& point) const {
  if (!bounds.contains(point)) {
    return false;
  }
  bool inside = false;
  DVec2 from = outline.back();
  for (const DVec2& to : outline) {
    if ((from.y > point.y) != (to.y > point.y) &&
        (cross(to - from, point - from) > 0.0) == (to.y > from.y)) {
      inside = !inside;
    }
    from = to;
  }
  return inside;
}

Result<SoundLibrary> SoundLibrary::load(const std::vector<Path>& folders,
                                        const std::vector<std::string>& own) {
  SoundLibrary library;
  const Path built_in = resource_path("sounds");
  add_files(built_in, library.sounds_);
  SPRAWL_TRY(library.read_settings(built_in / "unshared.xml"));  // A file of that name undoes them.
  for (const Path& folder : folders) {
    add_files(folder / "sounds", library.sounds_);
  }
  for (const std::string& name : own) {
    library.sounds_[name] = {.name = name};
  }
  SPRAWL_TRY(library.read_settings(built_in / "sounds.xml"));
  for (const Path& folder : folders) {
    SPRAWL_TRY(library.read_settings(folder / "sounds.xml"));
  }
  return library;
}

Result<> SoundLibrary::read_settings(const Path& path) {
  if (std::error_code ignored; !fs::exists(path, ignored)) {
    return {};
  }
  XmlFile file(path, "sounds", newest_version, most_megabytes);
  SPRAWL_TRY(file.outcome());
  file.root().allow({"version"}, {"sound", "everywhere", "district"});
  std::set<std::string> described;
  bool has_everywhere = false;
  for (const XmlElement& element : file.root().children()) {
    SPRAWL_TRY(file.outcome());
    if (element.name() == "district") {
      districts_.push_back(read_district(element, *this));
    } else if (element.name() == "everywhere") {
      element.allow({"music", "ambience", "fade"});
      read_choice(element, *this, everywhere_);
      if (std::exchange(has_everywhere, true)) {
        element.refuse("comes twice");
      }
    } else if (const std::string name(element.text("name")); !sounds_.contains(name)) {
      element.refuse(fmt::format("names no file: {}", get(name).error().message));
    } else if (!described.insert(name).second) {
      element.refuse(fmt::format("describes '{}' a second time", name));
    } else {
      read_sound(element, sounds_[name]);
    }
  }
  return file.outcome();
}

std::uint64_t SoundLibrary::stamp(const std::vector<Path>& folders) {
  std::uint64_t stamp = 0;
  for (const Path& folder : folders) {
    stamp = hash_pair(stamp, revision_of(folder / "sounds.xml"));
    for (const Path& file : sound_files(folder / "sounds")) {
      stamp = hash_pair(stamp, revision_of(file));
    }
  }
  return stamp;
}

const SoundEntry* SoundLibrary::find(const std::string& name) const {
  const auto found = sounds_.find(name);
  return found == sounds_.end() ? nullptr : &found->second;
}

Result<const SoundEntry*> SoundLibrary::get(const std::string& name) const {
  if (const SoundEntry* sound = find(name)) {
    return sound;
  }
  const std::vector<std::string_view> known(std::from_range, std::views::keys(sounds_));
  return fail("there is no sound '{}'{}", name, nearest_name(name, known));
}

std::vector<std::string> SoundLibrary::names() const {
  return {std::from_range, std::views::keys(sounds_)};
}

SoundArea SoundLibrary::choice_at(const DVec2& point) const {
  for (const SoundArea& district : std::views::reverse(districts_)) {
    if (district.contains(point)) {
      return {district.music ? district.music : everywhere_.music,
              district.ambience ? district.ambience : everywhere_.ambience,
              district.fade ? district.fade : everywhere_.fade};
    }
  }
  return everywhere_;
}

}  // namespace sprawl
