#include "import/gdal_session.hpp"

#include <cpl_conv.h>
#include <ogr_srs_api.h>

#include <array>

#include "core/process.hpp"

namespace sprawl {
namespace {

bool start_gdal() {
  CPLSetConfigOption("GDAL_DATA", resource_path("gdal").c_str());
  CPLSetConfigOption("GDAL_DRIVER_PATH", "disable");
  CPLSetConfigOption("GDAL_PAM_ENABLED", "NO");  // Else it writes notes beside the input.
  const Path projections = resource_path("proj");
  OSRSetPROJSearchPaths(std::array<const char*, 2>{projections.c_str(), nullptr}.data());
  OSRSetPROJEnableNetwork(0);
  GDALAllRegister();
  return true;
}

}  // namespace

GdalSession::GdalSession(Listener listener) : listener_(std::move(listener)) {
  [[maybe_unused]] static const bool started = start_gdal();
  const auto hear = [](CPLErr level, CPLErrorNum /*number*/, const char* message) {
    auto& session = *static_cast<GdalSession*>(CPLGetErrorHandlerUserData());
    if (level >= CE_Failure && !session.error_) {
      session.error_ = message;
    } else if (level < CE_Failure && session.listener_) {
      session.listener_(message);
    }
  };
  CPLPushErrorHandlerEx(hear, this);
}

GdalSession::~GdalSession() {
  CPLPopErrorHandler();
}

Dataset GdalSession::open(const Path& file, unsigned kind, std::vector<const char*> drivers,
                          std::vector<const char*> options) {
  drivers.push_back(nullptr);
  options.push_back(nullptr);
  return Dataset(GDALOpenEx(std::filesystem::absolute(file).c_str(), kind, drivers.data(),
                            options.data(), nullptr));
}

Result<> check_input_file(const Path& file) {
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(file, error);
  if (error) {
    return fail("{}: cannot read: {}", file.string(), error.message());
  }
  if (!std::filesystem::is_regular_file(status)) {
    return fail("{}: not a plain file", file.string());
  }
  if (std::filesystem::is_empty(file, error)) {
    return fail("{}: the file is empty", file.string());
  }
  SPRAWL_TRY(read_file_part(file, 0, 1));
  return {};
}

}  // namespace sprawl
