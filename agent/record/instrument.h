#pragma once

/* Gives a project class its probes, and tells the recorder about its methods and its gaps. */

#include "record/recorder.h"
#include "rewrite/class_rewriter.h"

/* False if the class stays as it is. `again` is for a class that was seen before, whose gaps are known.
 * `watcher` may be NULL. A method that has no room for its probes is a gap. */
bool instrument_class(Recorder *recorder, Text class_name, Cursor bytes, MethodKind kind, bool again,
                      const Observer *watcher, Buffer *out);
