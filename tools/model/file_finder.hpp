// Finds the files that a model names, however the artist's machine spelt their paths.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/files.hpp"

namespace sprawl {

[[nodiscard]] std::string lower_case(std::string_view text);

/// The folders and the file name of a reference, with either kind of slash and no drive letter.
[[nodiscard]] std::vector<std::string> path_steps(std::string_view reference);

/// Tries the whole reference and then ever shorter tails of it, in any letter case, with and
/// without %20 and its like decoded. A result is empty if nothing was found.
class FileFinder {
 public:
  /// With a `fence`, nothing outside that folder is found.
  FileFinder(const Path& model, const Path& fence);

  /// A buffer or a material library, from the model's folder only.
  [[nodiscard]] Path side_file(std::string_view reference);
  /// Also looks at an absolute path, beside the side files, in folders with names such as
  /// "textures", and at last for the same name with another image format's ending.
  [[nodiscard]] Path image(std::string_view reference) const;

 private:
  [[nodiscard]] Path search(const std::vector<Path>& folders, std::string_view reference) const;
  [[nodiscard]] bool allowed(const Path& file) const;

  Path model_;
  Path fence_;
  std::vector<Path> folders_;
};

}  // namespace sprawl
