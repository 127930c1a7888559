#include "script/binding.hpp"

#include <algorithm>

namespace sprawl {

double within(double value, double least, double most, std::string_view name) {
  if (std::isnan(value) || value < least || value > most) {
    throw std::invalid_argument(
        fmt::format("{} must be from {:g} to {:g}, not {:g}", name, least, most, value));
  }
  return value;
}

void read_numbers(nb::handle source, double* numbers, int count) {
  constexpr double largest = 1e9;
  const auto refuse = [count] {
    PyErr_Clear();
    return nb::type_error(fmt::format("expected {} numbers", count).c_str());
  };
  if (PySequence_Check(source.ptr()) == 0 || PySequence_Size(source.ptr()) != count) {
    throw refuse();
  }
  for (int index = 0; index < count; ++index) {
    const nb::object item = nb::steal(PySequence_GetItem(source.ptr(), index));
    if (!item.is_valid() || !nb::try_cast(item, numbers[index])) {
      throw refuse();
    }
    const double held =
        std::isfinite(numbers[index]) ? std::clamp(numbers[index], -largest, largest) : NAN;
    numbers[index] = within(held, -largest, largest, "a coordinate");
  }
}

}  // namespace sprawl
