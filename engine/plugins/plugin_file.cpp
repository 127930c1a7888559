#include "plugins/plugin_file.hpp"

#include <sprawl/version.hpp>

#include <exception>
#include <optional>

#include "core/shared_library.hpp"

namespace sprawl {
namespace {

/// What `SPRAWL_PLUGIN` has put between its mark and a zero byte.
std::optional<std::string_view> stamp_in(std::string_view file) {
  constexpr std::string_view mark = SPRAWL_STAMP_MARK;
  constexpr std::size_t longest = 64;
  for (std::size_t at = file.find(mark); at != file.npos; at = file.find(mark, at + 1)) {
    const std::string_view rest = file.substr(at + mark.size(), longest);
    // The engine's own library holds the mark too, with no version after it.
    if (rest.contains('\0') && rest.front() >= '0' && rest.front() <= '9') {
      return rest.substr(0, rest.find('\0'));
    }
  }
  return std::nullopt;
}

Result<> check_stamp(const Path& library) {
  if (std::error_code error; !is_regular_file(library, error)) {
    return fail("{}: {}", library.string(),
                exists(library, error) ? "is not a plug-in's file"
                                       : "there is no such plug-in; has it been built?");
  }
  const Result<Bytes> bytes = read_file(library);
  SPRAWL_TRY(bytes);
  const auto stamp = stamp_in({reinterpret_cast<const char*>(bytes->data()), bytes->size()});
  if (!stamp) {
    return fail("{}: is not a Sprawl plug-in, which is a shared library that uses SPRAWL_PLUGIN",
                library.string());
  }
  if (*stamp != SPRAWL_STAMP) {
    return fail("{}: was built for Sprawl {}, and this is {}; build it again with this engine",
                library.string(), *stamp, SPRAWL_STAMP);
  }
  return {};
}

}  // namespace

Result<> read_plugin(const Path& library, Plugin& plugin) {
  SPRAWL_TRY(check_stamp(library));
  const Result<void*> entry = load_function(library, "sprawl_plugin");
  SPRAWL_TRY(entry);
  try {
    reinterpret_cast<void (*)(Plugin&)>(*entry)(plugin);
  } catch (const std::exception& failure) {
    return fail("{}: could not start: {}", library.string(), failure.what());
  } catch (...) {
    return fail("{}: could not start: it threw an exception", library.string());
  }
  return {};
}

}  // namespace sprawl
