// Adds streets to a graph in such a way that it stays fit to drive. A street is proposed as a long
// line, and each span of it between two streets is built or refused by itself. So there are no
// dead ends, junctions stay apart and have at most four arms, and no two arms make a sharp angle.
#pragma once

#include <functional>

#include "core/random.hpp"
#include "generate/street_graph.hpp"

namespace sprawl::city {

struct StreetProposal {
  StreetLabel label;
  double clearance = 32.0;  ///< Metres to keep from other streets, except on the way to meet one.
  /// Asked of each span before it is fitted.
  std::function<bool(const Track&)> wanted;
};

/// Returns the middles of the spans that were built. Those over the river are made straight.
std::vector<DVec2> lay_street(StreetGraph& graph, const Polyline& line,
                              const StreetProposal& proposal);

/// Tries a few lines across the face's longer side, bent by up to `bend` metres, until one fits.
bool split_face(StreetGraph& graph, const Face& face, StreetProposal proposal, double bend,
                Random& random);

}  // namespace sprawl::city
