#include "ui/widgets/strings.hpp"

#include <unicode/upluralrules.h>

#include <algorithm>
#include <set>

#include "core/nearest_name.hpp"
#include "core/process.hpp"
#include "core/xml_reader.hpp"

namespace sprawl::ui {
namespace {

constexpr std::array plural_forms{"zero", "one", "two", "few", "many", "other"};

std::string plural_form(const std::string& language, double count) {
  UErrorCode status = U_ZERO_ERROR;
  UPluralRules* rules = uplrules_open(language.c_str(), &status);
  std::array<UChar, 8> form{};
  const int length = uplrules_select(rules, count, form.data(), form.size(), &status);
  uplrules_close(rules);
  return U_SUCCESS(status) != 0 ? std::string(form.begin(), form.begin() + length) : "other";
}

std::string base_of(const std::string& code) {
  return code.substr(0, code.find('-'));
}

bool is_language_code(const std::string& code) {
  const std::string base = base_of(code);
  const auto is_plain = [](unsigned char letter) { return std::isalnum(letter) || letter == '-'; };
  return (base.size() == 2 || base.size() == 3) && code.size() <= 20 &&
         std::ranges::all_of(base, [](char letter) { return letter >= 'a' && letter <= 'z'; }) &&
         std::ranges::all_of(code, is_plain);
}

StringTable::Forms read_forms(const XmlElement& element) {
  element.allow({"key", "text", "zero", "one", "two", "few", "many", "other"});
  StringTable::Forms forms;
  for (const char* form : plural_forms) {
    if (element.has(form)) {
      forms[form] = element.text(form);
    }
  }
  if (forms.empty()) {
    forms["other"] = element.text("text");
  } else if (element.has("text")) {
    element.refuse("has both 'text' and plural forms; rename 'text' to 'other'");
  } else if (!forms.contains("other")) {
    element.refuse("has plural forms, but lacks the attribute 'other'");
  }
  return forms;
}

std::vector<Path> tables_in(const Path& folder) {
  std::vector<Path> files;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    const Path& path = entry->path();
    if (path.extension() == ".xml" && !path.filename().string().starts_with('.')) {
      files.push_back(path);
    }
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace

std::vector<Path> Strings::files_of(const Path& folder) {
  return folder.empty() ? std::vector<Path>() : tables_in(folder / "languages");
}

Result<Strings> Strings::read(const Path& folder) {
  Strings strings;
  for (const Path& file : tables_in(resource_path("languages"))) {
    SPRAWL_TRY(strings.add(file, {}));
  }
  const std::vector<Path> files = files_of(folder);
  for (const Path& file : files) {
    SPRAWL_TRY(strings.add(file, folder));
  }
  if (!files.empty() && !strings.tables_["en"].is_games) {
    strings.language_ = strings.first_language_ = files.front().stem().string();
  }
  return strings;
}

Result<> Strings::add(const Path& file, const Path& folder) {
  const std::string code = file.stem().string();
  if (!is_language_code(code)) {
    return fail("{}: is not named for a language's code, such as en.xml or pt-BR.xml",
                file.string());
  }
  XmlFile xml(file, "strings", 1, 16);
  const XmlElement root = xml.root();
  root.allow({"version", "name"}, {"font", "string"});
  StringTable& table = tables_[code];
  table.name = std::string(root.text("name", table.name.empty() ? code : table.name));
  table.is_games = !folder.empty();
  std::set<std::string_view> keys;
  for (const XmlElement& element : root.children()) {
    if (element.name() == "font") {
      element.allow({"file"});
      table.fonts.emplace_back(folder / element.text("file"), element.place());
      continue;
    }
    const std::string_view key = element.text("key");
    table.strings[std::string(key)] = read_forms(element);
    if (!keys.insert(key).second) {
      element.refuse(fmt::format("has the key '{}', which an earlier one has too", key));
    }
  }
  return xml.outcome();
}

std::vector<std::pair<std::string, std::string>> Strings::offered() const {
  const bool game_has_any =
      std::ranges::any_of(tables_, [](const auto& entry) { return entry.second.is_games; });
  std::vector<std::pair<std::string, std::string>> languages;
  for (const auto& [code, table] : tables_) {
    if (table.is_games == game_has_any) {
      languages.emplace_back(code, table.name);
    }
  }
  return languages;
}

Result<> Strings::set_language(const std::string& code) {
  if (!is_language_code(code) || (!tables_.contains(code) && !tables_.contains(base_of(code)))) {
    std::vector<std::string_view> codes;
    codes.reserve(tables_.size());
    for (const auto& entry : tables_) {
      codes.push_back(entry.first);
    }
    return fail("there is no string table for '{:.40}'{}", code, nearest_name(code, codes));
  }
  language_ = code;
  return {};
}

std::string_view Strings::look_up(std::string_view key, std::optional<double> count) const {
  for (const std::string& code :
       {language_, base_of(language_), std::string("en"), first_language_}) {
    const auto table = tables_.find(code);
    if (table == tables_.end() || !table->second.strings.contains(key)) {
      continue;
    }
    const StringTable::Forms& forms = table->second.strings.find(key)->second;
    auto form = count == 0.0 ? forms.find("zero") : forms.end();
    if (form == forms.end() && count && forms.size() > 1) {
      form = forms.find(plural_form(code, *count));
    }
    return (form == forms.end() ? forms.find("other") : form)->second;
  }
  return key;
}

std::string Strings::translate(const Phrase& phrase, std::span<const Placeholder> more) const {
  const auto find = [&](std::string_view name) -> const Placeholder* {
    for (const std::span<const Placeholder> list : {more, std::span(phrase.placeholders)}) {
      if (const auto found = std::ranges::find(list, name, &Placeholder::name);
          found != list.end()) {
        return &*found;
      }
    }
    return nullptr;
  };
  const Placeholder* count = find("count");
  std::string_view rest = phrase.text;
  if (phrase.is_key) {
    rest = look_up(rest, count != nullptr ? count->number : std::nullopt);
  }
  std::string filled;
  while (!rest.empty() && filled.size() < longest_text) {
    const std::size_t end = std::min(rest.find_first_of("{}", 1), rest.size());
    const bool is_braced = rest.front() == '{' && end < rest.size() && rest[end] == '}';
    const Placeholder* filler = is_braced ? find(rest.substr(1, end - 1)) : nullptr;
    filled += filler != nullptr ? filler->text : rest.substr(0, end);
    rest.remove_prefix(filler != nullptr ? end + 1 : end);
  }
  if (filled.size() > longest_text) {
    std::size_t end = longest_text;
    while ((filled[end] & 0xC0) == 0x80) {  // Within a character.
      --end;
    }
    filled.resize(end);
  }
  return filled;
}

}  // namespace sprawl::ui
