#include "game/new_game.hpp"

#include <pugixml.hpp>

#include <sstream>

#include "game/game_file.hpp"
#include "game/game_folders.hpp"

namespace sprawl {
namespace {

/// Writes new files, so that those of a read-only installation become editable.
Result<> copy_sources(const Path& from, const Path& to) {
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(from, error)) {
    const std::string name = entry.path().filename();
    if (name.starts_with('.') || name == "__pycache__") {
      continue;
    }
    SPRAWL_TRY(entry.is_directory(error) ? copy_sources(entry, to / name)
                                         : read_file(entry).and_then([&](const Bytes& bytes) {
                                             return write_file(to / name, bytes);
                                           }));
  }
  return error ? fail("{}: cannot read: {}", from.string(), error.message()) : Result<>();
}

Result<> personalise(const Path& file, const std::string& name, const Path& world) {
  pugi::xml_document document;
  if (!document.load_file(file.c_str(), pugi::parse_default | pugi::parse_comments)) {
    return fail("the engine's sample game has no readable game.xml");
  }
  pugi::xml_node root = document.document_element();
  root.attribute("name").set_value(name.c_str());
  if (!world.empty()) {
    root.remove_attribute("world");
    root.append_attribute("world").set_value(world.c_str());
  }
  std::ostringstream text;
  document.save(text, "  ", pugi::format_indent | pugi::format_no_declaration);
  return write_file(file, text.str());
}

}  // namespace

Result<> make_game(const Path& folder, std::string_view sample, const Path& world) {
  std::error_code error;
  if (!world.empty() && !exists(world / "world.xml", error)) {
    return fail("{}: not a world, since it has no world.xml", world.string());
  }
  const Path home = real_path(folder);
  if (exists(home, error) && !(is_directory(home, error) && is_empty(home, error))) {
    return fail("{}: already exists; a new game needs a folder of its own", folder.string());
  }
  Result<StagedFolder> staged = StagedFolder::create(folder, false);
  SPRAWL_TRY(staged);
  SPRAWL_TRY(copy_sources(built_in_game(sample), staged->path()));
  SPRAWL_TRY(write_file(staged->path() / ".gitignore", ".cache/\n__pycache__/\n"));
  SPRAWL_TRY(personalise(staged->path() / game_file_name, home.filename(),
                         world.empty() ? Path() : real_path(world).lexically_proximate(home)));
  if (!read_game_file(staged->path())) {
    return fail("{}: a game is named for its folder, in up to 80 bytes of UTF-8 with no backslash",
                folder.string());
  }
  return staged->commit();
}

}  // namespace sprawl
