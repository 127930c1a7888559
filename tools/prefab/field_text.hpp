// The values of fields, as people type them: degrees, #rrggbb, true and false.
#pragma once

#include <string>
#include <string_view>

#include "core/schema.hpp"

namespace sprawl {

/// What the field would hold. The error gives only the cause.
[[nodiscard]] Result<FieldValue> parse_field(const Field& field, std::string_view text);

/// Short text that `parse_field` turns back into exactly `value`, which the field accepts.
[[nodiscard]] std::string field_text(const Field& field, const FieldValue& value);

/// Finite numbers, with commas or white space between them.
[[nodiscard]] Result<std::vector<double>> parse_numbers(std::string_view text);

}  // namespace sprawl
