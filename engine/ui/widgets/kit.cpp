#include "ui/widgets/kit.hpp"

#include <algorithm>
#include <charconv>

#include "core/nearest_name.hpp"
#include "core/process.hpp"
#include "ui/widgets/layout_files.hpp"

namespace sprawl::ui {
namespace {

template <class Map>
std::string nearest_key(std::string_view typed, const Map& map) {
  std::vector<std::string_view> names;
  names.reserve(map.size());
  for (const auto& entry : map) {
    names.push_back(entry.first);
  }
  return nearest_name(typed, names);
}

}  // namespace

Result<Colour> Theme::colour(std::string_view word) const {
  if (const auto found = colours.find(word); found != colours.end()) {
    return found->second;
  }
  if (!word.starts_with('#')) {
    return fail("the theme has no colour '{:.40}'{}", word, nearest_key(word, colours));
  }
  std::uint32_t bits = 0;
  if (std::from_chars(word.begin() + 1, word.end(), bits, 16).ptr != word.end() ||
      (word.size() != 7 && word.size() != 9)) {
    return fail("a colour must be like #rrggbb or #rrggbbaa, not '{:.40}'", word);
  }
  bits = word.size() == 7 ? bits << 8U | 0xFFU : bits;
  Colour parsed = Colour::hex(bits >> 8U);
  parsed.alpha = static_cast<std::uint8_t>(bits);
  return parsed;
}

Result<Value> Theme::admit(Property property, Value value) const {
  if (form_of(property) == Form::colour || property == Property::markers) {
    for (const Phrase& phrase : value.phrases) {
      SPRAWL_TRY(colour(phrase.text));
    }
  } else if (property == Property::style) {
    for (const std::string_view style : words_of(value.word())) {
      if (!styles.contains(style)) {
        return fail("the theme has no style '{:.40}'{}", style, nearest_key(style, styles));
      }
    }
  }
  return settle(property, std::move(value));
}

std::string stamp_of(const Path& file) {
  std::error_code ignored;  // A missing file has a stamp too.
  return fmt::format("{} {} {};", file.string(), file_size(file, ignored),
                     last_write_time(file, ignored).time_since_epoch().count());
}

void Edits::note(std::string file, const Result<>& outcome) {
  if (outcome) {
    files.push_back(std::move(file));
  } else if (!std::ranges::contains(errors, outcome.error().message)) {
    errors.push_back(outcome.error().message);
  }
}

Result<Kit> Kit::open(const Path& folder) {
  std::error_code error;
  if (!folder.empty() && !is_directory(folder, error)) {
    return fail("{}: is not a folder", folder.string());
  }
  Result<Canvas> canvas = Canvas::create();
  SPRAWL_TRY(canvas);
  Kit kit(folder.empty() ? folder : absolute(folder, error), std::move(*canvas));
  SPRAWL_TRY(kit.read_theme());
  SPRAWL_TRY(kit.read_strings());
  return kit;
}

Result<Path> Kit::find_file(std::string_view name) const {
  Path path = folder_ / name;
  std::error_code error;
  if (!name.contains('\0') && is_regular_file(path, error)) {
    return path;
  }
  std::map<std::string, bool> others;
  for (std::filesystem::directory_iterator entry(path.parent_path(), error), end;
       !error && entry != end; entry.increment(error)) {
    if (entry->path().extension() == path.extension() && entry->path() != path) {
      others[entry->path().filename().string()] = true;
    }
  }
  return fail("there is no file {:.300}{}", path.string(),
              nearest_key(path.filename().string(), others));
}

Result<std::shared_ptr<const Bitmap>> Kit::image(const std::string& source) {
  if (!images_.contains(source)) {
    const Result<Path> path = find_file(source);
    SPRAWL_TRY(path);
    std::string stamp = stamp_of(*path);
    const Result<std::shared_ptr<const Bitmap>> bitmap = canvas_.load_image(*path);
    SPRAWL_TRY(bitmap);
    images_[source] = {std::move(stamp), *bitmap};
  }
  return images_[source].bitmap;
}

Result<Value> Kit::admit(Property property, Value value) {
  if (property == Property::source && !value.word().empty()) {
    SPRAWL_TRY(image(std::string(value.word())));
  }
  return theme_->admit(property, std::move(value));
}

Result<> Kit::set_language(const std::string& code) {
  if (code != strings_.language()) {
    SPRAWL_TRY(strings_.set_language(code));
    choose_fonts();
  }
  return {};
}

void Kit::take_edits(Edits& edits) {
  if (folder_.empty()) {
    return;
  }
  if (theme_stamp_ != stamp_of(folder_ / "theme.xml")) {
    edits.note("theme.xml", read_theme());
  }
  if (strings_stamp_ != stamp_of_strings()) {
    edits.note("languages", read_strings());
  }
  for (auto& [source, image] : images_) {
    if (const std::string stamp = stamp_of(folder_ / source); stamp != image.stamp) {
      image.stamp = stamp;
      canvas_.forget_files();
      edits.note(source, canvas_.load_image(folder_ / source).transform([&](const auto& bitmap) {
        image.bitmap = bitmap;
        ++version_;
      }));
    }
  }
}

Result<> Kit::read_theme() {
  const Path own = folder_ / "theme.xml";
  theme_stamp_ = stamp_of(own);
  auto theme = std::make_shared<Theme>();
  SPRAWL_TRY(add_to_theme(resource_path("theme.xml"), *theme));
  if (std::error_code error; !folder_.empty() && exists(own, error)) {
    SPRAWL_TRY(add_to_theme(own, *theme));
  }
  theme_ = std::move(theme);
  ++version_;
  return {};
}

Result<> Kit::read_strings() {
  const bool is_first = std::exchange(strings_stamp_, stamp_of_strings()).empty();
  Result<Strings> strings = Strings::read(folder_);
  SPRAWL_TRY(strings);
  std::vector<std::pair<std::string, Typeface>> fonts;
  for (const auto& [code, table] : strings->tables()) {
    for (const auto& [file, place] : table.fonts) {
      const Result<Typeface> font = find_file(file.string()).and_then([&](const Path& path) {
        return canvas_.load_font(path);
      });
      if (!font) {
        return fail("{}: {}", place, font.error().message);
      }
      fonts.emplace_back(code, *font);
    }
  }
  if (!is_first) {
    std::ignore = strings->set_language(strings_.language());  // Its table may be gone.
  }
  strings_ = std::move(*strings);
  fonts_ = std::move(fonts);
  choose_fonts();
  return {};
}

std::string Kit::stamp_of_strings() const {
  std::string stamp = "languages: ";
  for (const Path& file : Strings::files_of(folder_)) {
    stamp += stamp_of(file);
  }
  return stamp;
}

void Kit::choose_fonts() {
  std::vector<Typeface> order;
  for (const bool is_current : {true, false}) {
    for (const auto& [code, font] : fonts_) {
      if (strings_.language().starts_with(code) == is_current) {
        order.push_back(font);
      }
    }
  }
  canvas_.set_fallbacks(order);
  canvas_.set_language(strings_.language());
  ++version_;
}

}  // namespace sprawl::ui
