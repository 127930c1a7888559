#include "core/schema.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <span>

#include "core/hash.hpp"

namespace sprawl {
namespace {

/// How far from 1 the length of a rotation may be. Enough for one written with three decimals.
constexpr double rotation_tolerance = 0.002;

/// How a type that is given as numbers is stored.
struct Layout {
  enum class Element { byte, integer, real };

  Element element;
  std::size_t fewest;
  std::size_t count;
  double min;
  double max;
};

Layout layout_of(FieldType type) {
  using Element = Layout::Element;
  using Integers = std::numeric_limits<std::int32_t>;
  constexpr double largest = std::numeric_limits<float>::max();
  switch (type) {
    case FieldType::flag:
      return {Element::byte, 1, 1, 0, 1};
    case FieldType::integer:
      return {Element::integer, 1, 1, Integers::min(), Integers::max()};
    case FieldType::vector:
      return {Element::real, 3, 3, -largest, largest};
    case FieldType::rotation:
      return {Element::real, 4, 4, -largest, largest};
    case FieldType::colour:
      return {Element::byte, 3, 4, 0, 255};
    case FieldType::list:
      return {Element::real, 0, longest_list, -largest, largest};
    default:
      return {Element::real, 1, 1, -largest, largest};
  }
}

template <class Element>
std::vector<double> load(const void* place, std::size_t count) {
  const std::span elements(static_cast<const Element*>(place), count);
  return {elements.begin(), elements.end()};
}

template <class Element>
void store(void* place, const std::vector<double>& numbers) {
  std::ranges::transform(numbers, static_cast<Element*>(place),
                         [](double number) { return static_cast<Element>(number); });
}

/// Compares as the field stores it, so that a limit such as 0.1 admits the nearest float.
double as_stored(double number, const Layout& layout) {
  const double held = std::clamp(number, layout.min, layout.max);
  return layout.element == Layout::Element::real ? static_cast<float>(held) : held;
}

Result<> check_numbers(const Field& field, const FieldValue& value) {
  const Layout layout = layout_of(field.type);
  if (!value.text.empty() || value.numbers.size() < layout.fewest ||
      value.numbers.size() > layout.count) {
    return fail("it takes {}{} number{}", layout.fewest == 0 ? "up to " : "", layout.count,
                layout.count > 1 ? "s" : "");
  }
  const std::string unit = field.rules.unit.empty() ? "" : " " + field.rules.unit;
  double squares = 0.0;
  for (const double number : value.numbers) {
    if (!std::isfinite(number)) {
      return fail("{} is not a finite number", number);
    }
    const double stored = as_stored(number, layout);
    if (number < layout.min || stored < as_stored(field.rules.min, layout)) {
      return fail("{} is below {}{}", number, std::max(layout.min, field.rules.min), unit);
    }
    if (number > layout.max || stored > as_stored(field.rules.max, layout)) {
      return fail("{} is above {}{}", number, std::min(layout.max, field.rules.max), unit);
    }
    if (layout.element != Layout::Element::real && number != std::floor(number)) {
      return fail("{} is not a whole number", number);
    }
    squares += number * number;
  }
  if (field.type == FieldType::rotation && std::abs(std::sqrt(squares) - 1) > rotation_tolerance) {
    return fail("a rotation has length 1, not {:.4g}", std::sqrt(squares));
  }
  return {};
}

Result<> write_numbers(const Field& field, void* place, const FieldValue& value) {
  SPRAWL_TRY(check_numbers(field, value));
  if (field.type == FieldType::list) {
    static_cast<std::vector<float>*>(place)->assign(value.numbers.begin(), value.numbers.end());
    return {};
  }
  const Layout layout = layout_of(field.type);
  std::vector<double> numbers = value.numbers;
  numbers.resize(layout.count, layout.max);  // A colour without alpha is opaque.
  if (layout.element == Layout::Element::byte) {
    store<std::uint8_t>(place, numbers);
  } else if (layout.element == Layout::Element::integer) {
    store<std::int32_t>(place, numbers);
  } else {
    store<float>(place, numbers);
  }
  return {};
}

Result<std::uint8_t> parse_choice(const FieldRules& rules, const std::string& text) {
  const auto found = std::ranges::find(rules.choices, text);
  if (found == rules.choices.end()) {
    return fail("'{}' is none of {}", text, fmt::join(rules.choices, ", "));
  }
  return static_cast<std::uint8_t>(found - rules.choices.begin());
}

Result<> write_text(const Field& field, void* place, const FieldValue& value) {
  if (!value.numbers.empty()) {
    return fail("it takes text, not numbers");
  }
  if (field.type == FieldType::text) {
    *static_cast<std::string*>(place) = value.text;
  } else if (field.type == FieldType::choice) {
    const Result<std::uint8_t> choice = parse_choice(field.rules, value.text);
    SPRAWL_TRY(choice);
    std::memcpy(place, &*choice, 1);
  } else {
    StableId id = 0;
    const char* end = value.text.data() + value.text.size();
    if (const auto parsed = std::from_chars(value.text.data(), end, id);
        parsed.ec != std::errc{} || parsed.ptr != end) {
      return fail("'{}' is not an id", value.text);
    }
    *static_cast<StableId*>(place) = id;
  }
  return {};
}

bool is_text(FieldType type) {
  return type == FieldType::text || type == FieldType::choice || type == FieldType::id;
}

Result<> with_place(const Schema& schema, const Field& field, const Result<>& result) {
  if (!result) {
    return fail("{}.{}: {}", schema.name, field.name, result.error().message);
  }
  return {};
}

}  // namespace

FieldValue Field::read(const void* component) const {
  const void* place = static_cast<const std::byte*>(component) + offset;
  if (type == FieldType::entity) {
    return {};
  }
  if (type == FieldType::text) {
    return {.text = *static_cast<const std::string*>(place)};
  }
  if (type == FieldType::list) {
    const auto& list = *static_cast<const std::vector<float>*>(place);
    return {load<float>(list.data(), list.size())};
  }
  if (type == FieldType::id) {
    return {.text = std::to_string(*static_cast<const StableId*>(place))};
  }
  if (type == FieldType::choice) {
    const std::uint8_t choice = *static_cast<const std::uint8_t*>(place);
    return {.text = choice < rules.choices.size() ? rules.choices[choice] : std::to_string(choice)};
  }
  const Layout layout = layout_of(type);
  if (layout.element == Layout::Element::byte) {
    return {load<std::uint8_t>(place, layout.count)};
  }
  if (layout.element == Layout::Element::integer) {
    return {load<std::int32_t>(place, layout.count)};
  }
  return {load<float>(place, layout.count)};
}

Result<> Field::write(void* component, const FieldValue& value) const {
  void* place = static_cast<std::byte*>(component) + offset;
  if (type == FieldType::entity) {
    return fail("it refers to an entity, and cannot be set from a value");
  }
  return is_text(type) ? write_text(*this, place, value) : write_numbers(*this, place, value);
}

std::uint64_t Field::hash(const void* component, std::uint64_t seed) const {
  FieldValue value = read(component);
  for (double& number : value.numbers) {
    number += 0.0;  // Turns -0 into 0.
  }
  return is_text(type) ? hash_text(value.text, seed)
                       : hash_bytes(std::as_bytes(std::span(value.numbers)), seed);
}

const Field* Schema::find(std::string_view field) const {
  const auto found = std::ranges::find(fields, field, &Field::name);
  return found == fields.end() ? nullptr : &*found;
}

Result<> Schema::write(void* component, std::string_view field, const FieldValue& value) const {
  const Field* found = find(field);
  if (found == nullptr) {
    return fail("{} has no field '{}'", name, field);
  }
  return with_place(*this, *found, found->write(component, value));
}

Result<> Schema::check(const void* component) const {
  for (const Field& field : fields) {
    const FieldValue value = field.read(component);
    if (field.type == FieldType::choice) {
      SPRAWL_TRY(
          with_place(*this, field, parse_choice(field.rules, value.text).transform([](int) {})));
    } else if (!value.numbers.empty()) {
      SPRAWL_TRY(with_place(*this, field, check_numbers(field, value)));
    }
  }
  return {};
}

FieldRules& Schema::rules_of(std::string_view field) {
  const auto found = std::ranges::find(fields, field, &Field::name);
  require(found != fields.end(), "rules are changed for a field that the schema has");
  return found->rules;
}

void Schema::add(Field field, const void* defaults) {
  require(find(field.name) == nullptr, "a schema's fields have different names");
  field.default_value = field.read(defaults);
  fields.push_back(std::move(field));
  const Result<> checked = check(defaults);
  require(checked.has_value(), checked ? "" : "a default is valid: " + checked.error().message);
}

}  // namespace sprawl
