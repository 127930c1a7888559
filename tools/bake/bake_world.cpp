#include "bake/bake_world.hpp"

#include "bake/sweep.hpp"
#include "core/progress.hpp"

namespace sprawl {
namespace {

/// What a tile's pack says of each of its sectors.
struct SectorRecord {
  std::uint64_t inputs = 0;  ///< The hash of the geometry round it.
  std::uint64_t cells = 0;
};
using Records = std::array<SectorRecord, sectors_per_tile>;
constexpr std::string_view records_piece = "records";

struct LastBake {
  Pack pack;
  Records records;
};

std::optional<LastBake> last_bake(const Path& path) {
  Result<Pack> pack = Pack::open(path);
  if (!pack || !pack->verify()) {
    return std::nullopt;
  }
  const Result<Records> records = pack->read<Records>(records_piece);
  return records ? std::optional(LastBake{std::move(*pack), *records}) : std::nullopt;
}

/// Sweeps the sectors whose surroundings differ from those of `last`, and copies the others.
Result<BakeReport> bake_sectors(const CookedWorld& world, Tile tile,
                                const std::optional<LastBake>& last, PackWriter& pack) {
  const Result<Vicinity> vicinity = Vicinity::read(world, tile);
  SPRAWL_TRY(vicinity);
  std::optional<Sweep> sweep;
  BakeReport report;
  Records records;
  for (int index = 0; index < sectors_per_tile; ++index) {
    const Sector sector = sector_in_tile(tile, index);
    const std::uint64_t inputs = vicinity->hash_round(sector);
    const bool kept = last && last->records[index].inputs == inputs;
    if (!kept && !sweep) {
      sweep.emplace(*vicinity);
    }
    const Result<SectorCells> cells =
        kept ? last->pack.read<SectorCells>(cells_piece(sector)) : sweep->cells_of(sector);
    SPRAWL_TRY(cells);
    pack.add(cells_piece(sector), *cells);
    records[index] = {inputs, cells->cells.size()};
    report.cells += cells->cells.size();
    ++(kept ? report.kept_sectors : report.baked_sectors);
  }
  pack.add(records_piece, records);
  return report;
}

Result<BakeReport> refresh_tile(const Path& folder, const CookedWorld& world, Tile tile) {
  // Taken first, so that a tile which is cooked during the work leaves the bake stale.
  const Result<std::uint64_t> key = bake_key(folder, world.info().tiles, tile);
  SPRAWL_TRY(key);
  const Path path = bake_pack(folder, tile);
  const std::optional<LastBake> last = last_bake(path);
  if (last && last->pack.key() == *key) {
    BakeReport report{.kept_sectors = sectors_per_tile};
    for (const SectorRecord& record : last->records) {
      report.cells += record.cells;
    }
    return report;
  }
  PackWriter pack;
  const Result<BakeReport> report = bake_sectors(world, tile, last, pack);
  SPRAWL_TRY(report);
  SPRAWL_TRY(pack.write(path, *key));
  return report;
}

}  // namespace

Result<BakeReport> bake_world(const Path& folder, Jobs& jobs) {
  Result<WorldManifest> manifest = Pack::open(manifest_pack(folder)).and_then([](const Pack& pack) {
    return pack.read<WorldManifest>(manifest_piece);
  });
  SPRAWL_TRY(manifest);
  const CookedWorld world(folder, std::move(*manifest));
  const TileRange tiles = world.info().tiles;
  BakeReport total;
  std::mutex adding;
  Progress progress("Baking occlusion", tiles.count());
  const auto refresh = [&](std::size_t index) -> Result<> {
    const Tile tile = tiles.at(static_cast<int>(index));
    const Result<BakeReport> report = refresh_tile(folder, world, tile);
    SPRAWL_TRY(report);
    std::error_code error;
    const std::uintmax_t bytes = std::filesystem::file_size(bake_pack(folder, tile), error);
    const std::scoped_lock lock(adding);
    total.baked_sectors += report->baked_sectors;
    total.kept_sectors += report->kept_sectors;
    total.cells += report->cells;
    total.bytes += error ? 0 : bytes;
    progress.advance();
    return {};
  };
  SPRAWL_TRY(jobs.try_each(tiles.count(), refresh));
  return total;
}

}  // namespace sprawl
