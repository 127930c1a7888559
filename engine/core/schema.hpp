// Describes a component's fields once, for files, saves, the state hash, scripts and the editor.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/error.hpp"
#include "core/math.hpp"

namespace sprawl {

struct Colour;
enum class Entity : std::uint64_t;

enum class FieldType : std::uint8_t {
  flag,      ///< `bool`: 0 or 1.
  integer,   ///< `std::int32_t`.
  number,    ///< `float`.
  vector,    ///< `Vec3`.
  rotation,  ///< `Quat`: x, y, z and w, of unit length.
  colour,    ///< `Colour`: red, green, blue and optionally alpha, from 0 to 255.
  list,      ///< `std::vector<float>`, of up to `longest_list` numbers.
  text,      ///< `std::string`.
  choice,    ///< An enumeration of one byte, given by name.
  id,        ///< `std::uint64_t`, given as decimal text.
  entity,    ///< `Entity`. A handle means nothing outside its scene, so it has no `FieldValue`.
};

inline constexpr std::size_t longest_list = 256;

/// A text, choice or id uses `text`; the other types use `numbers`.
struct FieldValue {
  std::vector<double> numbers;
  std::string text;

  bool operator==(const FieldValue&) const = default;
};

struct FieldRules {
  std::string unit;  ///< Such as "m/s".
  double min = std::numeric_limits<double>::lowest();
  double max = std::numeric_limits<double>::max();
  std::vector<std::string> choices;  ///< An enumeration's names, in order from zero.
  bool saved = true;                 ///< Saved fields make up the state hash.
  bool replicated = true;            ///< Otherwise it never leaves a server.
  bool owner_only = false;           ///< Of all clients, only that of the entity's player gets it.
  /// Above zero, it changes continuously: it is sent in whole steps, and a client glides to each
  /// new value. Otherwise it is sent exactly.
  double step = 0.0;
};

struct Field {
  std::string name;
  FieldType type = FieldType::number;
  std::size_t offset = 0;  ///< Bytes into the component.
  FieldRules rules;
  FieldValue default_value;

  [[nodiscard]] FieldValue read(const void* component) const;
  /// Refuses the wrong shape, NaN, infinity and what is out of range, and then changes nothing.
  [[nodiscard]] Result<> write(void* component, const FieldValue& value) const;
  /// Equal for equal values: both zeros hash alike.
  [[nodiscard]] std::uint64_t hash(const void* component, std::uint64_t seed) const;
};

struct Schema {
  std::string name;  ///< Stored in files, so it never changes.
  std::vector<Field> fields;
  bool replicated = true;  ///< Otherwise a client does not even learn that an entity has it.

  [[nodiscard]] const Field* find(std::string_view field) const;
  /// As `Field::write`, with an error that names the component and the field.
  [[nodiscard]] Result<> write(void* component, std::string_view field,
                               const FieldValue& value) const;
  /// Whether every field holds a value that `write` would accept.
  [[nodiscard]] Result<> check(const void* component) const;
  /// Takes the field's default from `defaults`, a component.
  void add(Field field, const void* defaults);
  /// It must have the field.
  [[nodiscard]] FieldRules& rules_of(std::string_view field);
};

template <class Value>
consteval FieldType field_type_of() {
  if constexpr (std::same_as<Value, bool>) {
    return FieldType::flag;
  } else if constexpr (std::same_as<Value, std::int32_t>) {
    return FieldType::integer;
  } else if constexpr (std::same_as<Value, float>) {
    return FieldType::number;
  } else if constexpr (std::same_as<Value, Vec3>) {
    return FieldType::vector;
  } else if constexpr (std::same_as<Value, Quat>) {
    return FieldType::rotation;
  } else if constexpr (std::same_as<Value, Colour>) {
    return FieldType::colour;
  } else if constexpr (std::same_as<Value, std::vector<float>>) {
    return FieldType::list;
  } else if constexpr (std::same_as<Value, std::string>) {
    return FieldType::text;
  } else if constexpr (std::same_as<Value, std::uint64_t>) {
    return FieldType::id;
  } else if constexpr (std::same_as<Value, Entity>) {
    return FieldType::entity;
  } else {
    static_assert(std::is_enum_v<Value> && sizeof(Value) == 1, "no field has this type");
    return FieldType::choice;
  }
}

/// Builds a schema, with the defaults that the component's own initialisers give:
///   SchemaOf<Fuse>("fuse").field("seconds_left", &Fuse::seconds_left, {.unit = "s", .min = 0})
template <class Component>
class SchemaOf {
 public:
  explicit SchemaOf(std::string name) : schema_{std::move(name)} {}

  template <class Value>
  SchemaOf& field(std::string name, Value Component::* member, FieldRules rules = {}) {
    const Component defaults{};
    const auto offset = reinterpret_cast<const std::byte*>(&(defaults.*member)) -
                        reinterpret_cast<const std::byte*>(&defaults);
    schema_.add({std::move(name), field_type_of<Value>(), static_cast<std::size_t>(offset),
                 std::move(rules)},
                &defaults);
    return *this;
  }

  SchemaOf& server_only() {
    schema_.replicated = false;
    return *this;
  }

  SchemaOf& server_only(std::initializer_list<std::string_view> fields) {
    for (const std::string_view name : fields) {
      schema_.rules_of(name).replicated = false;
    }
    return *this;
  }

  /// See `FieldRules::step`.
  SchemaOf& continuous(std::string_view field, double step) {
    schema_.rules_of(field).step = step;
    return *this;
  }

  [[nodiscard]] const Schema& schema() const { return schema_; }

 private:
  Schema schema_;
};

}  // namespace sprawl
