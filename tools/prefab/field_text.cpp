#include "prefab/field_text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "core/nearest_name.hpp"

namespace sprawl {
namespace {

constexpr std::string_view spaces = " \t\r\n";

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
  return text.substr(0, text.find_last_not_of(spaces) + 1);
}

bool in_radians(const Field& field) {
  return field.rules.unit == "rad";
}

/// Degrees about X, Y and Z: a roll, then a pitch, then a yaw.
std::vector<double> rotation_from(const std::vector<double>& degrees) {
  const auto about = [&](int axis) {
    DVec3 direction{};
    direction[axis] = 1.0;
    return glm::angleAxis(glm::radians(degrees[axis]), direction);
  };
  const glm::dquat turn = about(1) * about(0) * about(2);
  std::vector<double> parts{turn.x, turn.y, turn.z, turn.w};
  std::ranges::replace_if(parts, [](double part) { return std::abs(part) < 1e-12; }, 0.0);
  return parts;
}

DVec3 degrees_of(const std::vector<double>& parts) {
  const glm::dmat3 axes =
      glm::mat3_cast(glm::normalize(glm::dquat(parts[3], parts[0], parts[1], parts[2])));
  const double pitch = std::asin(std::clamp(-axes[2].y, -1.0, 1.0));
  if (std::abs(axes[2].y) > 1.0 - 1e-9) {  // Yaw and roll then turn about one axis.
    return glm::degrees(DVec3(pitch, std::atan2(-axes[0].z, axes[0].x), 0.0));
  }
  return glm::degrees(
      DVec3(pitch, std::atan2(axes[2].x, axes[2].z), std::atan2(axes[0].y, axes[1].y)));
}

Result<FieldValue> parse_colour(std::string_view text) {
  FieldValue value;
  if (text.starts_with('#') && (text.size() == 7 || text.size() == 9)) {
    for (const char* digits = text.data() + 1; digits < text.data() + text.size(); digits += 2) {
      std::uint8_t channel = 0;
      if (std::from_chars(digits, digits + 2, channel, 16).ptr == digits + 2) {
        value.numbers.push_back(channel);
      }
    }
  }
  if (value.numbers.size() < 3 || value.numbers.size() != text.size() / 2) {
    return fail("write #rrggbb or #rrggbbaa");
  }
  return value;
}

Result<FieldValue> parse_quantity(const Field& field, std::string_view text) {
  Result<std::vector<double>> numbers = parse_numbers(text);
  SPRAWL_TRY(numbers);
  if (field.type == FieldType::number && numbers->size() == 2 && text.contains(',')) {
    return fail("it takes one number, with a decimal point and not a comma");
  }
  if (field.type == FieldType::rotation && numbers->size() != 4) {
    if (numbers->size() != 3) {
      return fail("write the degrees about X, Y and Z, such as 0,90,0");
    }
    return FieldValue{rotation_from(*numbers)};
  }
  for (double& number : *numbers) {
    number = in_radians(field) ? glm::radians(number) : number;
  }
  return FieldValue{std::move(*numbers)};
}

Result<FieldValue> parse_unchecked(const Field& field, std::string_view text) {
  const std::string word(trimmed(text));
  switch (field.type) {
    case FieldType::text:
      return FieldValue{.text = std::string(text)};
    case FieldType::choice:
      if (const auto& choices = field.rules.choices; !std::ranges::contains(choices, word)) {
        return fail(
            "it takes {}{}", fmt::join(choices, ", "),
            nearest_name(word, std::vector<std::string_view>(choices.begin(), choices.end())));
      }
      return FieldValue{.text = word};
    case FieldType::id:
    case FieldType::entity:
      return FieldValue{.text = word};
    case FieldType::flag:
      if (word != "true" && word != "false") {
        return fail("write true or false");
      }
      return FieldValue{{word == "true" ? 1.0 : 0.0}};
    case FieldType::colour:
      return parse_colour(word);
    default:
      return parse_quantity(field, word);
  }
}

/// Passes the value through a stand-in for the component, so that the schema's rules alone decide.
Result<FieldValue> as_stored(Field field, const FieldValue& value) {
  std::string text;
  std::vector<float> list;
  std::array<std::uint64_t, 2> plain{};
  void* place = field.type == FieldType::text   ? static_cast<void*>(&text)
                : field.type == FieldType::list ? static_cast<void*>(&list)
                                                : plain.data();
  field.offset = 0;
  SPRAWL_TRY(field.write(place, value));
  return field.read(place);
}

/// With the fewest decimals that give the value back; empty if none do.
std::string degrees_text(const Field& field, const FieldValue& value, std::vector<double> degrees) {
  for (int decimals = 0; decimals < 10; ++decimals) {
    const double factor = std::pow(10.0, decimals);
    std::vector<double> rounded = degrees;
    for (double& angle : rounded) {
      angle = std::round(angle * factor) / factor + 0.0;  // The sum turns -0 into 0.
    }
    std::string text = fmt::format("{}", fmt::join(rounded, ","));
    if (parse_field(field, text).value_or(FieldValue{}) == value) {
      return text;
    }
  }
  return field.type == FieldType::rotation ? "" : fmt::format("{}", fmt::join(degrees, ","));
}

}  // namespace

Result<std::vector<double>> parse_numbers(std::string_view text) {
  std::vector<double> numbers;
  for (text = trimmed(text); !text.empty() && numbers.size() <= longest_list;) {
    const std::string_view word = text.substr(0, text.find_first_of(", \t\r\n"));
    const char* end = word.data() + word.size();
    double number = 0.0;
    const auto parsed = std::from_chars(word.data() + (word.starts_with('+') ? 1 : 0), end, number);
    if (parsed.ec != std::errc() || parsed.ptr != end || !std::isfinite(number)) {
      return fail("'{:.40}' is not a number", word);
    }
    numbers.push_back(number);
    text = trimmed(text.substr(word.size()));
    text = text.starts_with(',') ? trimmed(text.substr(1)) : text;
  }
  return numbers;
}

Result<FieldValue> parse_field(const Field& field, std::string_view text) {
  return parse_unchecked(field, text).and_then([&](const FieldValue& value) {
    return as_stored(field, value);
  });
}

std::string field_text(const Field& field, const FieldValue& value) {
  std::vector<double> numbers = value.numbers;
  if (numbers.empty()) {
    return value.text;
  }
  if (field.type == FieldType::flag) {
    return numbers[0] != 0.0 ? "true" : "false";
  }
  if (field.type == FieldType::integer) {
    return fmt::format("{:.0f}", numbers[0]);
  }
  if (field.type == FieldType::colour) {
    numbers.resize(numbers.size() == 4 && numbers[3] != 255.0 ? 4 : 3);
    return fmt::format("#{:02x}", fmt::join(std::vector<int>(numbers.begin(), numbers.end()), ""));
  }
  if (field.type == FieldType::rotation) {
    const DVec3 degrees = degrees_of(numbers);
    // Whole turns about Y give the opposite sign, as 270 does beside -90.
    for (const double turn : {0.0, degrees.y < 0.0 ? 360.0 : -360.0}) {
      if (std::string text = degrees_text(field, value, {degrees.x, degrees.y + turn, degrees.z});
          !text.empty()) {
        return text;
      }
    }
  } else if (in_radians(field)) {
    std::ranges::transform(numbers, numbers.begin(),
                           [](double angle) { return glm::degrees(angle); });
    return degrees_text(field, value, numbers);
  }
  return fmt::format("{}", fmt::join(std::vector<float>(numbers.begin(), numbers.end()), ","));
}

}  // namespace sprawl
