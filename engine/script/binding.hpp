// What all the files that bind the engine to Python share: errors, and vectors that are checked.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/string.h>

#include <cmath>
#include <stdexcept>

#include "core/error.hpp"
#include "core/math.hpp"

namespace sprawl {

namespace nb = nanobind;

/// Becomes `sprawl.Error`.
struct ScriptFailure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The value, or else `Failure` is thrown. `std::invalid_argument` becomes `ValueError`.
template <class Failure = ScriptFailure, class Value>
Value take(Result<Value> result) {
  if (!result) {
    throw Failure(result.error().message);
  }
  if constexpr (!std::is_void_v<Value>) {
    return std::move(*result);
  }
}

/// Raises `ValueError` for NaN, and for what lies outside the range.
double within(double value, double least, double most, std::string_view name);

/// Raises `TypeError` unless `source` is a sequence of that many numbers, and `ValueError` for NaN.
/// Each is held within a thousand million of zero, which is past every limit.
void read_numbers(nb::handle source, double* numbers, int count);

}  // namespace sprawl

/// Any sequence of numbers is a vector, and a vector comes back as a tuple.
template <glm::length_t Count, class Number, glm::qualifier Precision>
struct nanobind::detail::type_caster<glm::vec<Count, Number, Precision>> {
  using Vector = glm::vec<Count, Number, Precision>;
  // NOLINTNEXTLINE
  NB_TYPE_CASTER(Vector, const_name("tuple[float, ...]"))

  bool from_python(handle source, std::uint8_t /*flags*/, cleanup_list* /*cleanup*/) noexcept {
    glm::vec<Count, double> numbers{};
    try {
      sprawl::read_numbers(source, &numbers.x, Count);
    } catch (const std::exception&) {
      return false;
    }
    value = Vector(numbers);
    return true;
  }

  static handle from_cpp(const Vector& vector, rv_policy /*policy*/,
                         cleanup_list* /*cleanup*/) noexcept {
    PyObject* tuple = PyTuple_New(Count);
    for (glm::length_t index = 0; tuple != nullptr && index < Count; ++index) {
      PyTuple_SetItem(tuple, index, PyFloat_FromDouble(vector[index]));
    }
    return tuple;
  }
};
