#pragma once

// Reports when watched things come to be in contact. It changes no motion.

namespace carom::physics {

class BroadPhase;
struct Model;

/// Logs a touch of all that is in contact as a tick begins, or so near that it has not yet parted.
void log_contacts(Model& model, const BroadPhase& broad);
/// Keeps those of them that are news, and adds a touch for each hit that is. Drops the hits that
/// were logged only for this.
void sift_touches(Model& model);

}  // namespace carom::physics
