// Reads the stores of a save, whose components are matched to the world's by their names and those of their fields.
#pragma once

#include "state/loader.h"

// Adds them to the draft, whose entities have been read. Returns false on refusing, and when out of memory.
bool kinLoadStores(KinLoader *loader, KinReader *reader, const KinWorld *world);
