// The effects that there are: the built-in ones, then those of a world and a game.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/files.hpp"

namespace sprawl {

struct EffectDefinition;

class EffectLibrary {
 public:
  /// Reads `effects` in each folder, of which a later one wins. Empty paths are skipped. A broken
  /// file is no error until its effect is asked for.
  explicit EffectLibrary(const std::vector<Path>& folders);

  /// Reads what has been edited, and says whether anything was. A broken edit is an error, once.
  [[nodiscard]] Result<bool> refresh();

  /// The last good version. Null if there is none.
  [[nodiscard]] std::shared_ptr<const EffectDefinition> find(const std::string& name) const;
  /// Fails if there is no such effect, or its file is broken.
  [[nodiscard]] Result<> check(const std::string& name) const;

 private:
  struct Version {
    std::uint64_t revision = 0;
    std::shared_ptr<const EffectDefinition> definition;
    Result<> outcome;
  };

  std::vector<Path> folders_;
  std::map<Path, Version> files_;
  std::map<std::string, Version> effects_;
};

}  // namespace sprawl
