#include "model/file_finder.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <ranges>

namespace sprawl {
namespace {

constexpr std::array image_endings{".png", ".jpg", ".jpeg", ".tga",
                                   ".bmp", ".tif", ".tiff", ".webp"};

std::string percent_decoded(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned code = 0;
    const bool escape =
        text[at] == '%' && at + 2 < text.size() &&
        std::from_chars(&text[at + 1], &text[at + 2] + 1, code, 16).ptr == &text[at + 2] + 1;
    plain += escape ? static_cast<char>(code) : text[at];
    at += escape ? 2 : 0;
  }
  return plain;
}

/// The entry of `folder` called `name`, in that letter case if there is one and else in any.
Path entry_of(const Path& folder, const std::string& name) {
  std::error_code error;
  if (exists(folder / name, error)) {
    return folder / name;
  }
  const std::string wanted = lower_case(name);
  Path found;
  for (const Path& entry : std::filesystem::directory_iterator(folder, error)) {
    if (lower_case(entry.filename().string()) == wanted && (found.empty() || entry < found)) {
      found = entry;
    }
  }
  return found;
}

Path follow(Path place, std::span<const std::string> steps) {
  for (const std::string& step : steps) {
    place = place.empty() ? place : entry_of(place, step);
  }
  return place.lexically_normal();
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return lower;
}

std::vector<std::string> path_steps(std::string_view reference) {
  constexpr std::string_view padding = " \t\r\n\"";
  std::string text(reference);
  text.erase(0, text.find_first_not_of(padding));
  text.erase(text.find_last_not_of(padding) + 1);
  std::ranges::replace(text, '\\', '/');
  std::vector<std::string> steps;
  for (const auto letters : std::views::split(text, '/')) {
    const std::string_view step(letters);
    if (!step.empty() && step != "." && !step.ends_with(':')) {
      steps.emplace_back(step);
    }
  }
  return steps;
}

FileFinder::FileFinder(const Path& model, const Path& fence)
    : model_(absolute(model).lexically_normal()),
      fence_(fence.empty() ? fence : absolute(fence).lexically_normal()),
      folders_{model_.parent_path()} {}

bool FileFinder::allowed(const Path& file) const {
  std::error_code error;
  return is_regular_file(file, error) &&
         (fence_.empty() || *file.lexically_relative(fence_).begin() != "..");
}

Path FileFinder::search(const std::vector<Path>& folders, std::string_view reference) const {
  const std::array spellings{path_steps(reference), path_steps(percent_decoded(reference))};
  for (const Path& folder : folders) {
    for (const std::vector<std::string>& steps : spellings) {
      for (std::size_t first = 0; first < steps.size(); ++first) {
        if (Path file = follow(folder, std::span(steps).subspan(first)); allowed(file)) {
          return file;
        }
      }
    }
  }
  return {};
}

Path FileFinder::side_file(std::string_view reference) {
  Path file = search({model_.parent_path()}, reference);
  if (!file.empty() && !std::ranges::contains(folders_, file.parent_path())) {
    folders_.push_back(file.parent_path());
  }
  return file;
}

Path FileFinder::image(std::string_view reference) const {
  std::vector<Path> folders = folders_;
  const std::array<std::string, 7> usual{
      "textures", "texture", "tex", "images", "maps", "materials", model_.stem().string() + ".fbm"};
  for (const Path& parent : {folders_[0], folders_[0].parent_path()}) {
    for (const std::string& name : usual) {
      if (Path folder = entry_of(parent, name); !folder.empty()) {
        folders.push_back(std::move(folder));
      }
    }
  }
  Path file = search(folders, reference);
  if (file.empty() && (reference.starts_with('/') || reference.starts_with("file:"))) {
    const Path whole = follow("/", path_steps(percent_decoded(reference)));
    file = allowed(whole) ? whole : file;
  }
  for (const char* ending : image_endings) {
    if (file.empty()) {
      file = search(folders, std::string(reference.substr(0, reference.rfind('.'))) + ending);
    }
  }
  return file;
}

}  // namespace sprawl
