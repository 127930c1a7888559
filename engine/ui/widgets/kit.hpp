// What widgets are made of: the canvas, theme, string tables and images.
#pragma once

#include <memory>

#include "ui/canvas.hpp"
#include "ui/widgets/strings.hpp"

namespace sprawl::ui {

struct Theme {
  std::map<std::string, Colour, std::less<>> colours;
  std::array<Values, kind_names.size()> kinds;
  std::map<std::string, Values, std::less<>> styles;

  /// `word` is a colour's name, `#rrggbb` or `#rrggbbaa`.
  [[nodiscard]] Result<Colour> colour(std::string_view word) const;
  /// As `settle`, and also refuses colours and styles that it does not have.
  [[nodiscard]] Result<Value> admit(Property property, Value value) const;
};

/// Changes whenever the file does.
[[nodiscard]] std::string stamp_of(const Path& file);

/// What a look for edited files has found.
struct Edits {
  std::vector<std::string> files;  ///< Those that were read again.
  std::vector<std::string> errors;

  void note(std::string file, const Result<>& outcome);
};

class Kit {
 public:
  /// `folder` is the game's, and may be empty.
  [[nodiscard]] static Result<Kit> open(const Path& folder);

  [[nodiscard]] Canvas& canvas() { return canvas_; }
  [[nodiscard]] const std::shared_ptr<const Theme>& theme() const { return theme_; }
  [[nodiscard]] const Strings& strings() const { return strings_; }
  /// Rises whenever widgets may have to look different.
  [[nodiscard]] std::uint64_t version() const { return version_; }

  /// Refuses what is not a file, and suggests one beside it.
  [[nodiscard]] Result<Path> find_file(std::string_view name) const;
  [[nodiscard]] Result<std::shared_ptr<const Bitmap>> image(const std::string& source);
  /// As `Theme::admit`, and also refuses an image that cannot be read.
  [[nodiscard]] Result<Value> admit(Property property, Value value);
  [[nodiscard]] Result<> set_language(const std::string& code);

  /// Reads again what has changed. What is broken stays as it was, and is reported once.
  void take_edits(Edits& edits);

 private:
  struct Image {
    std::string stamp;
    std::shared_ptr<const Bitmap> bitmap;
  };

  Kit(Path folder, Canvas canvas) : folder_(std::move(folder)), canvas_(std::move(canvas)) {}

  [[nodiscard]] Result<> read_theme();
  [[nodiscard]] Result<> read_strings();
  [[nodiscard]] std::string stamp_of_strings() const;
  void choose_fonts();

  Path folder_;
  Canvas canvas_;
  std::shared_ptr<const Theme> theme_;
  Strings strings_;
  std::vector<std::pair<std::string, Typeface>> fonts_;  ///< Each with its language.
  std::map<std::string, Image> images_;
  std::string theme_stamp_;
  std::string strings_stamp_;
  std::uint64_t version_ = 1;
};

}  // namespace sprawl::ui
