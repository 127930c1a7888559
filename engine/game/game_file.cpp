#include "game/game_file.hpp"

#include <algorithm>
#include <cctype>
#include <sstream>

#include "core/xml_reader.hpp"

namespace sprawl {
namespace {

constexpr int game_file_version = 1;
constexpr int largest_game_file = 1;      ///< Megabytes.
constexpr std::size_t longest_name = 80;  ///< Bytes.

std::vector<std::string> words_of(std::string_view text) {
  std::string spaced(text);
  std::ranges::replace(spaced, ',', ' ');
  std::istringstream stream(spaced);
  std::vector<std::string> words;
  for (std::string word; stream >> word;) {
    words.push_back(word);
  }
  return words;
}

/// It also names a folder.
std::string read_name(const XmlElement& root) {
  const std::string_view name = root.text("name");
  const auto is_barred = [](unsigned char letter) {
    return letter < ' ' || letter == '/' || letter == '\\';
  };
  if (name.find_first_not_of(". ") == std::string_view::npos || name.size() > longest_name ||
      std::ranges::any_of(name, is_barred)) {
    root.refuse(fmt::format("needs a name of 1 to {} bytes, with no slash", longest_name));
  }
  return std::string(name);
}

Path read_path(const XmlElement& element, const char* attribute, const Path& folder) {
  const std::string_view typed = element.text(attribute);
  if (typed.empty()) {
    element.refuse(fmt::format("has an empty '{}'", attribute));
  }
  std::error_code error;
  const Path path = weakly_canonical(folder / typed, error);
  return error ? folder / typed : path;
}

GameAction read_action(const XmlElement& element, std::span<const GameAction> earlier) {
  element.allow({"name", "keys", "pad"});
  GameAction action{std::string(element.text("name")), words_of(element.text("keys", "")),
                    words_of(element.text("pad", "")), element.place()};
  const auto is_allowed = [](unsigned char letter) {
    return letter == '_' || (letter < 128 && std::isalnum(letter) != 0);
  };
  if (action.name.empty() || !std::ranges::all_of(action.name, is_allowed)) {
    element.refuse("needs a name made of letters, digits and underscores");
  }
  if (const auto first = std::ranges::find(earlier, action.name, &GameAction::name);
      first != earlier.end()) {
    element.refuse(fmt::format("is called '{}', as {} is", action.name, first->place));
  }
  if (std::ssize(earlier) == most_game_actions) {
    element.refuse(fmt::format("is past the limit of {} actions", most_game_actions));
  }
  return action;
}

}  // namespace

Result<GameFile> read_game_file(const Path& folder) {
  std::error_code error;
  if (!exists(folder / game_file_name, error)) {
    return fail("{}: not a game, since it has no game.xml; `sprawl new` makes one",
                folder.string());
  }
  XmlFile xml(folder / game_file_name, "game", game_file_version, largest_game_file);
  const XmlElement root = xml.root();
  root.allow({"version", "name", "world", "radius", "room"}, {"plugin", "action"});
  const Path home = absolute(folder, error);
  GameFile file{read_name(root)};
  if (root.has("world")) {
    file.world = read_path(root, "world", home);
  }
  if (root.has("radius")) {
    file.radius = static_cast<float>(root.number("radius", {128.0, 1024.0}));
  }
  if (root.has("room")) {
    file.room = root.integer("room", {1, 1000});
  }
  for (const XmlElement& element : root.children()) {
    if (element.name() == "plugin") {
      element.allow({"file"});
      file.plugins.push_back(read_path(element, "file", home));
    } else {
      file.actions.push_back(read_action(element, file.actions));
    }
  }
  SPRAWL_TRY(xml.outcome());
  return file;
}

}  // namespace sprawl
