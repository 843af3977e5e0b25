#pragma once

#include "base/error.h"
#include "import/fault_builder.h"

/* Adds the detected mutants of PIT's mutations.xml. `path` is for messages. */
bool pit_read(const char *path, Text xml, FaultBuilder *builder, Error *error);
