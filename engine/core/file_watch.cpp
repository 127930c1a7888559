#include "core/file_watch.hpp"

#include "core/hash.hpp"

namespace sprawl {

namespace fs = std::filesystem;

std::vector<Path> files_in(const Path& folder, std::string_view extension) {
  std::vector<Path> files;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    const Path& path = entry->path();
    if (std::error_code ignored; path.extension() == extension &&
                                 !path.filename().string().starts_with('.') &&
                                 entry->is_regular_file(ignored)) {
      files.push_back(path);
    }
  }
  return files;
}

std::uint64_t revision_of(const Path& file) {
  std::error_code ignored;
  return hash_pair(fs::last_write_time(file, ignored).time_since_epoch().count(),
                   fs::file_size(file, ignored));
}

}  // namespace sprawl
