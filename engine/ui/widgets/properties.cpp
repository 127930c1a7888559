#include "ui/widgets/properties.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/nearest_name.hpp"

namespace sprawl::ui {
namespace {

template <class... Kinds>
constexpr unsigned any_of(Kinds... kinds) {
  return ((1U << std::to_underlying(kinds)) | ...);
}

using enum Kind;
constexpr unsigned all = ~0U;
constexpr unsigned inner = ~any_of(screen);
constexpr unsigned stacks = any_of(row, column, panel, scroll);
constexpr unsigned ranges = any_of(slider, bar, dial);
constexpr unsigned labelled = ranges | any_of(text, button, toggle, choice, field);
constexpr unsigned lettered = labelled | any_of(list);

constexpr double far = 100'000.0;  // Units.
constexpr double huge = 1e15;

struct Rule {
  std::string_view name;
  Form form;
  unsigned kinds;
  std::string_view initial;
  double least = 0.0;
  double most = 1.0;
  std::string_view choices;
};

/// In the order of `Property`.
constexpr std::array<Rule, property_count> rules{{
    {"name", Form::word, all, ""},
    {"style", Form::word, all, ""},
    {"visible", Form::flag, all, "true"},
    {"enabled", Form::flag, all, "true"},
    {"opacity", Form::number, all, "1"},
    {"width", Form::length, inner, "auto", 0, far},
    {"height", Form::length, inner, "auto", 0, far},
    {"grow", Form::number, inner, "0", 0, 1000},
    {"anchor", Form::choice, inner, "", 0, 0,
     "top_left top top_right left centre right bottom_left bottom bottom_right fill"},
    {"offset", Form::pair, inner, "0 0", -far, far},
    {"margin", Form::sides, inner, "0", -far, far},
    {"padding", Form::sides, all, "0", 0, far},
    {"colour", Form::colour, all, "text"},
    {"accent", Form::colour, all, "accent"},
    {"background", Form::colour, all, "none"},
    {"border", Form::colour, all, "none"},
    {"radius", Form::number, all, "0", 0, far},
    {"shadow", Form::flag, all, "false"},
    {"size", Form::number, lettered, "20", 1, 500},
    {"font", Form::choice, lettered, "regular", 0, 0, "regular bold monospaced"},
    {"gap", Form::number, stacks, "0", 0, far},
    {"align", Form::choice, stacks | any_of(text, button), "start", 0, 0,
     "start centre end stretch"},
    {"justify", Form::choice, stacks, "start", 0, 0, "start centre end"},
    {"modal", Form::flag, any_of(screen), "false"},
    {"layer", Form::integer, any_of(screen), "0", -1e6, 1e6},
    {"text", Form::phrase, labelled, ""},
    {"hint", Form::phrase, any_of(field), ""},
    {"limit", Form::integer, any_of(field), "1000", 0, 10'000},
    {"value", Form::number, ranges, "0", -huge, huge},
    {"min", Form::number, ranges, "0", -huge, huge},
    {"max", Form::number, ranges, "1", -huge, huge},
    {"step", Form::number, any_of(slider), "0", 0, huge},
    {"checked", Form::flag, any_of(toggle), "false"},
    {"items", Form::phrases, any_of(choice, list), ""},
    {"selected", Form::integer, any_of(choice, list), "-1", -1, most_items},
    {"scroll", Form::number, any_of(scroll, list), "0", 0, huge},
    {"source", Form::word, any_of(image), ""},
    {"columns", Form::integer, any_of(image), "1", 1, 1024},
    {"rows", Form::integer, any_of(image), "1", 1, 1024},
    {"frames", Form::integer, any_of(image), "0", 0, 1024 * 1024},
    {"frame", Form::integer, any_of(image), "0", 0, 1024 * 1024},
    {"rate", Form::number, any_of(image), "0", 0, 1000},
    {"loop", Form::flag, any_of(image), "true"},
    {"centre", Form::point, any_of(minimap), "", -1e9, 1e9},
    {"heading", Form::number, any_of(minimap), "", -1e6, 1e6},
    {"range", Form::number, any_of(minimap), "200", 20, 3000},
    {"route", Form::points, any_of(minimap), "", -1e9, 1e9},
    {"markers", Form::markers, any_of(minimap), "", -1e9, 1e9},
}};

const Rule& rule_of(Property property) {
  return rules[std::to_underlying(property)];
}

std::string wanted_by(const Rule& rule) {
  const std::string range = fmt::format("from {:g} to {:g}", rule.least, rule.most);
  switch (rule.form) {
    case Form::flag:
      return "true or false";
    case Form::integer:
      return "a whole number " + range;
    case Form::number:
      return "a number " + range;
    case Form::length:
      return "auto, a share such as 50%, or a number " + range;
    case Form::pair:
      return "two numbers " + range;
    case Form::sides:
      return "one, two or four numbers " + range;
    case Form::point:
      return "a point, with numbers " + range;
    default:
      return fmt::format("up to {} points, with numbers {}", most_items, range);
  }
}

/// Empty if any word is no number.
std::vector<double> numbers_in(std::string_view typed, Form form) {
  // In a list, "8, 16" is two numbers. "0,5" might be one, and is refused.
  const bool is_list = form == Form::pair || form == Form::sides || form == Form::point;
  std::vector<double> numbers;
  for (std::string_view word : words_of(typed)) {
    word.remove_prefix(word.starts_with('+') ? 1 : 0);
    word.remove_suffix(is_list && word.ends_with(',') ? 1 : 0);
    const char* end = word.data() + word.size();
    const auto [stop, error] = std::from_chars(word.begin(), end, numbers.emplace_back());
    if (error != std::errc() || stop != end) {
      return {};
    }
  }
  return numbers;
}

/// Whether there are as many numbers as the form takes.
bool complete(std::vector<double>& numbers, Form form, std::size_t phrases) {
  const std::size_t count = numbers.size();
  switch (form) {
    case Form::integer:
    case Form::flag:
      return count == 1 && numbers[0] == std::floor(numbers[0]);
    case Form::pair:
      return count == 2;
    case Form::sides:
      while ((count == 1 || count == 2) && numbers.size() < 4) {
        numbers.push_back(numbers[numbers.size() - count]);
      }
      return numbers.size() == 4;
    case Form::point:
      if (count == 3) {
        numbers.erase(numbers.begin() + 1);
      }
      return numbers.size() == 2;
    case Form::points:
      return count % 2 == 0 && count <= 2 * most_items;
    case Form::markers:
      return count == phrases * numbers_of_marker;
    default:
      return count == 1;
  }
}

Result<Value> settle_numbers(const Rule& rule, Value value) {
  const bool is_typed = !value.phrases.empty() && rule.form != Form::markers;
  const std::string typed(value.word());
  if (is_typed) {
    std::string_view word = typed;
    if (rule.form == Form::length && word == "auto") {
      return Value::of(typed);
    }
    const bool is_share = rule.form == Form::length && word.ends_with('%');
    word.remove_suffix(is_share ? 1 : 0);
    value = is_share ? Value::of(typed) : Value();
    value.numbers = rule.form == Form::flag && (word == "true" || word == "false")
                        ? std::vector{word == "true" ? 1.0 : 0.0}
                        : numbers_in(word, rule.form);
  }
  const auto outside = std::ranges::find_if_not(
      value.numbers, [&](double number) { return number >= rule.least && number <= rule.most; });
  if (outside != value.numbers.end()) {
    return fail("{} must be {}, not {:g}", rule.name, wanted_by(rule), *outside);
  }
  if (!complete(value.numbers, rule.form, value.phrases.size())) {
    return fail("{} must be {}{}", rule.name, wanted_by(rule),
                is_typed ? fmt::format(", not '{:.40}'", typed) : "");
  }
  return value;
}

Result<Value> settle_choice(const Rule& rule, Value value) {
  const std::vector<std::string_view> choices = words_of(rule.choices);
  const auto found = std::ranges::find(choices, value.word());
  if (found == choices.end()) {
    return fail("{} cannot be '{:.40}'{}; it takes: {}", rule.name, value.word(),
                nearest_name(value.word(), choices), rule.choices);
  }
  value.numbers = {static_cast<double>(found - choices.begin())};
  return value;
}

}  // namespace

std::string_view name_of(Kind kind) {
  return kind_names[std::to_underlying(kind)];
}

std::string_view name_of(Property property) {
  return rule_of(property).name;
}

Form form_of(Property property) {
  return rule_of(property).form;
}

const Value& default_of(Property property) {
  static const std::array<Value, property_count> defaults = [] {
    std::array<Value, property_count> values;
    for (std::size_t index = 0; index < property_count; ++index) {
      if (const std::string_view initial = rules[index].initial; !initial.empty()) {
        values[index] = *settle(static_cast<Property>(index), Value::of(std::string(initial)));
      }
    }
    return values;
  }();
  return defaults[std::to_underlying(property)];
}

Result<Property> property_named(std::string_view name, std::optional<Kind> kind) {
  const auto applies = [&](const Rule& rule) { return !kind || (rule.kinds & any_of(*kind)) != 0; };
  const auto* const found = std::ranges::find(rules, name, &Rule::name);
  if (found != rules.end() && applies(*found)) {
    return static_cast<Property>(found - rules.begin());
  }
  std::vector<std::string_view> names;
  for (const Rule& rule : rules) {
    if (applies(rule)) {
      names.push_back(rule.name);
    }
  }
  return fail("has no property '{:.40}'{}", name, nearest_name(name, names));
}

Result<Value> settle(Property property, Value value) {
  const Rule& rule = rule_of(property);
  if (value.phrases.size() > most_items) {
    return fail("{} may hold {} at most, not {}", rule.name, most_items, value.phrases.size());
  }
  for (const Phrase& phrase : value.phrases) {
    if (phrase.text.size() > longest_text) {
      return fail("{} may be {} bytes long, not {}", rule.name, longest_text, phrase.text.size());
    }
  }
  switch (rule.form) {
    case Form::choice:
      return settle_choice(rule, std::move(value));
    case Form::colour:
    case Form::word:
    case Form::phrase:
    case Form::phrases:
      return Value{{}, std::move(value.phrases)};
    default:
      return settle_numbers(rule, std::move(value));
  }
}

std::vector<std::string_view> words_of(std::string_view line) {
  std::vector<std::string_view> words;
  while (!line.empty()) {
    const std::size_t end = std::min(line.find_first_of(" \t\r\n"), line.size());
    if (end > 0) {
      words.push_back(line.substr(0, end));
    }
    line.remove_prefix(std::min(end + 1, line.size()));
  }
  return words;
}

}  // namespace sprawl::ui
