#include "core/xml_reader.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>

#include "core/nearest_name.hpp"

namespace sprawl {
namespace {

bool is_space(char letter) {
  return letter == ' ' || letter == '\t' || letter == '\n' || letter == '\r';
}

void skip_spaces(std::string_view& text) {
  while (!text.empty() && is_space(text.front())) {
    text.remove_prefix(1);
  }
}

/// Removes a number, and the spaces around it, from the front of `text`.
template <class Number>
std::optional<Number> take_number(std::string_view& text) {
  skip_spaces(text);
  if (text.starts_with('+')) {
    text.remove_prefix(1);
  }
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  text.remove_prefix(end - text.data());
  const bool separated = text.empty() || is_space(text.front()) || text.front() == ',';
  skip_spaces(text);
  return error == std::errc() && separated ? std::optional(number) : std::nullopt;
}

template <class Number>
std::optional<Number> whole_text_as(std::string_view text) {
  const std::optional<Number> number = take_number<Number>(text);
  return text.empty() ? number : std::nullopt;
}

bool is_unicode(std::string_view text) {
  while (!text.empty()) {
    const std::size_t size = xml_character_size(text);
    if (size == 0) {
      return false;
    }
    text.remove_prefix(size);
  }
  return true;
}

/// The bytes at which the lines of a file begin, in its UTF-8 form.
std::vector<std::ptrdiff_t> line_starts(std::span<const std::byte> bytes,
                                        pugi::xml_encoding encoding) {
  const bool big_endian = encoding == pugi::encoding_utf16_be;
  const std::size_t width = big_endian || encoding == pugi::encoding_utf16_le ? 2 : 1;
  std::vector<std::ptrdiff_t> starts{0};
  std::ptrdiff_t offset = 0;
  for (std::size_t index = 0; index + width <= bytes.size(); index += width) {
    auto unit = std::to_integer<unsigned>(bytes[index]);
    if (width == 2) {
      const auto second = std::to_integer<unsigned>(bytes[index + 1]);
      unit = big_endian ? unit << 8U | second : second << 8U | unit;
    }
    const int converted_size = 1 + int{unit >= 0x80} + int{unit >= 0x800};
    offset += encoding == pugi::encoding_utf8 ? 1 : converted_size;
    if (unit == '\n') {
      starts.push_back(offset);
    }
  }
  return starts;
}

}  // namespace

std::size_t xml_character_size(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) {
    return lead >= ' ' || is_space(text.front()) ? 1 : 0;
  }
  const std::size_t size = std::countl_one(lead);
  if (size < 2 || size > 4 || size > text.size()) {
    return 0;
  }
  unsigned code = lead & (0x7FU >> size);
  for (const unsigned char next : text.substr(1, size - 1)) {
    if (next >> 6U != 2U) {
      return 0;
    }
    code = code << 6U | (next & 0x3FU);
  }
  constexpr std::array least_code{0U, 0U, 0x80U, 0x800U, 0x10000U};
  const bool reserved = (code >= 0xD800 && code < 0xE000) || code == 0xFFFE || code == 0xFFFF;
  return code >= least_code[size] && code <= 0x10FFFF && !reserved ? size : 0;
}

std::vector<XmlElement> XmlElement::children() const {
  std::vector<XmlElement> elements;
  for (const pugi::xml_node child : node_.children()) {
    elements.emplace_back(*file_, child);
  }
  return elements;
}

std::vector<const char*> XmlElement::attributes() const {
  constexpr std::size_t most = 256;
  std::vector<const char*> names;
  for (const pugi::xml_attribute attribute : node_.attributes()) {
    if (names.size() == most) {
      refuse(fmt::format("has more than {} attributes", most));
      break;
    }
    if (node_.attribute(attribute.name()) != attribute) {
      refuse(fmt::format("has the attribute '{}' twice", attribute.name()));
      break;
    }
    names.push_back(attribute.name());
  }
  return names;
}

std::string XmlElement::place() const {
  return file_->place(node_.offset_debug());
}

void XmlElement::allow_attributes(Names attributes) const {
  for (const std::string_view given : this->attributes()) {
    if (!std::ranges::contains(attributes, given)) {
      refuse(fmt::format("has the unknown attribute '{}'{}; it takes {}", given,
                         nearest_name(given, attributes), fmt::join(attributes, ", ")));
    }
  }
}

void XmlElement::refuse_text() const {
  for (const pugi::xml_node child : node_.children()) {
    if (child.type() != pugi::node_element) {
      file_->refuse(child.offset_debug(), fmt::format("<{}> holds stray text", name()));
    }
  }
}

void XmlElement::allow(Names attributes, Names children) const {
  allow_attributes(attributes);
  refuse_text();
  for (const pugi::xml_node child : node_.children()) {
    if (!std::ranges::contains(children, std::string_view(child.name()))) {
      XmlElement(*file_, child)
          .refuse(fmt::format("does not belong in <{}>{}", name(),
                              nearest_name(child.name(), children)));
    }
  }
}

void XmlElement::refuse(std::string_view cause) const {
  file_->refuse(node_.offset_debug(), fmt::format("<{}> {}", name(), cause));
}

std::string_view XmlElement::text(const char* attribute,
                                  std::optional<std::string_view> fallback) const {
  const pugi::xml_attribute found = node_.attribute(attribute);
  if (found.empty()) {
    if (!fallback) {
      refuse(fmt::format("lacks the attribute '{}'", attribute));
    }
    return fallback.value_or("");
  }
  if (!is_unicode(found.value())) {
    refuse(fmt::format("has a '{}' that is not UTF-8; save the file as UTF-8", attribute));
    return "";
  }
  return found.value();
}

double XmlElement::number(const char* attribute, NumberRange range,
                          std::optional<double> fallback) const {
  if (fallback && !has(attribute)) {
    return *fallback;
  }
  const std::optional<double> value = whole_text_as<double>(text(attribute));
  if (value && *value >= range.least && *value <= range.most) {
    return *value;
  }
  refuse(fmt::format("has {}=\"{}\", which is not a number from {} to {}", attribute,
                     text(attribute), range.least, range.most));
  return range.least;
}

int XmlElement::integer(const char* attribute, NumberRange range,
                        std::optional<int> fallback) const {
  const double value = number(attribute, range, fallback);
  if (value != std::floor(value)) {
    refuse(fmt::format("has {}=\"{}\", which is not a whole number", attribute, value));
  }
  return static_cast<int>(value);
}

std::uint64_t XmlElement::positive(const char* attribute) const {
  const std::uint64_t value = whole_text_as<std::uint64_t>(text(attribute)).value_or(0);
  if (value == 0) {
    refuse(fmt::format("has {}=\"{}\", which is not a whole number from 1 to 2^64 - 1", attribute,
                       text(attribute)));
  }
  return value;
}

std::vector<double> XmlElement::coordinates(const char* attribute, std::string_view pattern,
                                            double largest) const {
  const std::size_t axes = std::ranges::count(pattern, ',') + 1;
  std::string_view left = has(attribute) ? node_.attribute(attribute).value() : text(attribute);
  std::vector<double> numbers;
  numbers.reserve(left.size() / 6);
  for (skip_spaces(left); !left.empty();) {
    const std::string_view point = left;
    for (std::size_t axis = 0; axis < axes; ++axis) {
      const std::optional<double> number = take_number<double>(left);
      const bool goes_on = left.starts_with(',');
      if (!number || !(std::abs(*number) <= largest) || goes_on != (axis + 1 < axes)) {
        refuse(fmt::format("has '{:.40}' as point {} of its {}; write {}, with numbers within {} m",
                           point.substr(0, point.find(' ')), numbers.size() / axes + 1, attribute,
                           pattern, largest));
        return {};
      }
      left.remove_prefix(goes_on ? 1 : 0);
      numbers.push_back(*number);
    }
  }
  return numbers;
}

std::size_t XmlElement::index_among(const char* attribute, std::span<const std::string_view> names,
                                    std::optional<std::string_view> fallback) const {
  const std::string_view value = text(attribute, fallback);
  const auto found = std::ranges::find(names, value);
  if (found == names.end()) {
    refuse(fmt::format("has {}=\"{}\", which is none of {}", attribute, value,
                       fmt::join(names, ", ")));
    return 0;
  }
  return found - names.begin();
}

XmlFile::XmlFile(Path path, std::string_view root_name, int newest_version, int most_megabytes)
    : path_(std::move(path)) {
  std::error_code error;
  if (const std::uintmax_t size = file_size(path_, error);
      !error && size > most_megabytes * 1'000'000ULL) {
    outcome_ = fail("{}: is larger than the limit of {} MB", path_.string(), most_megabytes);
    return;
  }
  Result<Bytes> bytes = read_file(path_);
  if (!bytes) {
    outcome_ = std::unexpected(bytes.error());
    return;
  }
  bytes_ = std::move(*bytes);
  const pugi::xml_parse_result parsed = document_.load_buffer(bytes_.data(), bytes_.size());
  encoding_ = parsed.encoding;
  const pugi::xml_node top = document_.document_element();
  if (!parsed) {
    refuse(parsed.offset, fmt::format("not well-formed XML: {}", parsed.description()));
  } else if (top.name() != root_name) {
    root().refuse(fmt::format("stands where <{}> should", root_name));
  } else if (const pugi::xml_node extra = top.next_sibling()) {
    XmlElement(*this, extra).refuse(fmt::format("lies outside <{}>", root_name));
  } else if (const int version = root().integer("version", {1, 1e6}); version > newest_version) {
    root().refuse(fmt::format("has version {}, but this Sprawl reads up to {}; use a newer Sprawl",
                              version, newest_version));
  }
}

void XmlFile::refuse(std::ptrdiff_t offset, std::string_view cause) {
  if (outcome_) {
    outcome_ = fail("{}: {}", place(offset), cause);
  }
}

std::string XmlFile::place(std::ptrdiff_t offset) {
  if (line_starts_.empty()) {
    line_starts_ = line_starts(bytes_, encoding_);
  }
  const auto after = std::ranges::upper_bound(line_starts_, std::max<std::ptrdiff_t>(offset, 0));
  return fmt::format("{}:{}", path_.string(), after - line_starts_.begin());
}

}  // namespace sprawl
