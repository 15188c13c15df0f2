#pragma once

#include "physics/impacts/flights.hpp"

namespace carom::physics {

/// A blow in mid-tick spoils a plan that balls shared, and the part that one of them still follows
/// may then do a little work. This takes any such gain back from the balls that were struck.
/// To be called once the impacts are played and before the balls' rows are advanced.
void audit_energy(const Model& model, Flights& flights, double seconds);

}  // namespace carom::physics
