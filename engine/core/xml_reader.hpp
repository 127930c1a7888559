// Strict reading of XML files that people type in. The first mistake is kept, with its file and
// line, and reading goes on with harmless values, so that callers check once, at the end.
#pragma once

#include <pugixml.hpp>

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/files.hpp"

namespace sprawl {

class XmlFile;

/// The values that a number may take, both ends included.
struct NumberRange {
  double least = 0.0;
  double most = 0.0;
};

/// An attribute with no `fallback` is required.
class XmlElement {
 public:
  using Names = std::initializer_list<std::string_view>;

  XmlElement(XmlFile& file, pugi::xml_node node) : file_(&file), node_(node) {}

  [[nodiscard]] std::string_view name() const { return node_.name(); }
  [[nodiscard]] bool has(const char* attribute) const {
    return !node_.attribute(attribute).empty();
  }
  [[nodiscard]] std::vector<XmlElement> children() const;
  /// Their names, each once. Refuses any that comes twice.
  [[nodiscard]] std::vector<const char*> attributes() const;
  /// The file and the line, as a message begins with them.
  [[nodiscard]] std::string place() const;

  /// Refuses text, attributes that are not listed or come twice, and children that are not listed.
  void allow(Names attributes, Names children = {}) const;
  void allow_attributes(Names attributes) const;
  void refuse_text() const;
  void refuse(std::string_view cause) const;

  [[nodiscard]] std::string_view text(const char* attribute,
                                      std::optional<std::string_view> fallback = {}) const;
  [[nodiscard]] double number(const char* attribute, NumberRange range,
                              std::optional<double> fallback = {}) const;
  [[nodiscard]] int integer(const char* attribute, NumberRange range,
                            std::optional<int> fallback = {}) const;
  /// From one to the largest that 64 bits hold.
  [[nodiscard]] std::uint64_t positive(const char* attribute) const;
  /// The numbers of points such as `1,2 3,4`, which have the form of `pattern`, such as `x,z`.
  [[nodiscard]] std::vector<double> coordinates(const char* attribute, std::string_view pattern,
                                                double largest) const;

  /// `names` are in the order of the enumeration.
  template <class Enumeration>
  [[nodiscard]] Enumeration choice(const char* attribute, std::span<const std::string_view> names,
                                   std::optional<std::string_view> fallback = {}) const {
    return static_cast<Enumeration>(index_among(attribute, names, fallback));
  }

 private:
  [[nodiscard]] std::size_t index_among(const char* attribute,
                                        std::span<const std::string_view> names,
                                        std::optional<std::string_view> fallback) const;

  XmlFile* file_;
  pugi::xml_node node_;
};

class XmlFile {
 public:
  /// Refuses a root element of another name, or with a `version` above `newest_version`, and a
  /// file of more than `most_megabytes`.
  XmlFile(Path path, std::string_view root_name, int newest_version, int most_megabytes = 1000);

  [[nodiscard]] XmlElement root() { return {*this, document_.document_element()}; }
  [[nodiscard]] const Result<>& outcome() const { return outcome_; }

  /// `offset` counts bytes of UTF-8.
  void refuse(std::ptrdiff_t offset, std::string_view cause);
  [[nodiscard]] std::string place(std::ptrdiff_t offset);

 private:
  Path path_;
  std::vector<std::ptrdiff_t> line_starts_;  ///< Found when first needed.
  Bytes bytes_;
  pugi::xml_encoding encoding_ = pugi::encoding_utf8;
  pugi::xml_document document_;
  Result<> outcome_;
};

/// The bytes in the UTF-8 character that `text` starts with; zero if XML does not allow it.
[[nodiscard]] std::size_t xml_character_size(std::string_view text);

}  // namespace sprawl
