#include "scene/properties.hpp"

#include "scene/scene.hpp"

namespace sprawl {
namespace {

constexpr std::string_view blanks = " \t\r\n";

/// Takes from `text` up to and with the first of `stops`. Returns the word, and sets `stop`.
std::string take_word(std::string_view& text, std::string_view stops, char& stop) {
  std::string word;
  std::size_t kept = 0;
  stop = ';';
  while (!text.empty()) {
    const bool escaped = text.front() == '\\' && text.size() > 1;
    const char letter = text[escaped ? 1 : 0];
    text.remove_prefix(escaped ? 2 : 1);
    if (!escaped && stops.contains(letter)) {
      stop = letter;
      break;
    }
    const bool counts = escaped || !blanks.contains(letter);
    if (counts || !word.empty()) {
      word += letter;
    }
    kept = counts ? word.size() : kept;
  }
  word.resize(kept);
  return word;
}

void append_word(std::string& text, std::string_view word) {
  for (std::size_t index = 0; index < word.size(); ++index) {
    const bool at_edge = index == 0 || index + 1 == word.size();
    if (std::string_view("\\;=").contains(word[index]) ||
        (at_edge && blanks.contains(word[index]))) {
      text += '\\';
    }
    text += word[index];
  }
}

}  // namespace

PropertyMap properties_of(const Scene& scene, Entity entity) {
  PropertyMap properties;
  std::string_view text;
  if (scene.has<Properties>(entity)) {
    text = scene.get<Properties>(entity).values;
  }
  while (!text.empty()) {
    char stop = 0;
    const std::string key = take_word(text, "=;", stop);
    if (stop == '=') {
      properties[key] = take_word(text, ";", stop);
    } else if (!key.empty()) {
      properties[key].clear();
    }
  }
  return properties;
}

void set_properties(Scene& scene, Entity entity, const PropertyMap& properties) {
  std::string text;
  for (const auto& [key, value] : properties) {
    text += text.empty() ? "" : "; ";
    append_word(text, key);
    text += '=';
    append_word(text, value);
  }
  scene.add(entity, Properties{std::move(text)});
}

void set_property(Scene& scene, Entity entity, const std::string& key, const std::string& value) {
  PropertyMap properties = properties_of(scene, entity);
  properties[key] = value;
  set_properties(scene, entity, properties);
}

}  // namespace sprawl
