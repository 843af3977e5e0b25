#pragma once

/* Gives a project class its probes, and tells the recorder about its methods and its gaps. */

#include "record/recorder.h"

/* False if the class stays as it is. `again` is for a class that was seen before, whose gaps are known. */
bool instrument_class(Recorder *recorder, Text class_name, Cursor bytes, MethodKind kind, bool again,
                      Buffer *out);
