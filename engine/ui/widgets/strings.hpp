// String tables: a game's texts in each of its languages, over the engine's.
#pragma once

#include "core/files.hpp"
#include "ui/widgets/properties.hpp"

namespace sprawl::ui {

struct StringTable {
  /// By plural form. A plain text is the form "other".
  using Forms = std::map<std::string, std::string, std::less<>>;

  std::string name;  ///< Of its language, in that language.
  bool is_games = false;
  std::map<std::string, Forms, std::less<>> strings;
  std::vector<std::pair<Path, std::string>> fonts;  ///< Each with the place that names it.
};

class Strings {
 public:
  /// `folder` is the game's, and may be empty.
  [[nodiscard]] static Result<Strings> read(const Path& folder);
  /// The game's tables, in order.
  [[nodiscard]] static std::vector<Path> files_of(const Path& folder);

  /// By code.
  [[nodiscard]] const std::map<std::string, StringTable>& tables() const { return tables_; }
  /// Codes and names: of the game's languages, or of the engine's if it has none.
  [[nodiscard]] std::vector<std::pair<std::string, std::string>> offered() const;

  [[nodiscard]] const std::string& language() const { return language_; }
  /// Refuses a code that has no table, unless its base has one.
  [[nodiscard]] Result<> set_language(const std::string& code);

  /// `more` fill what the phrase's own placeholders would, and what they leave.
  [[nodiscard]] std::string translate(const Phrase& phrase,
                                      std::span<const Placeholder> more = {}) const;

 private:
  [[nodiscard]] Result<> add(const Path& file, const Path& folder);
  [[nodiscard]] std::string_view look_up(std::string_view key, std::optional<double> count) const;

  std::map<std::string, StringTable> tables_;
  std::string first_language_ = "en";
  std::string language_ = "en";
};

}  // namespace sprawl::ui
