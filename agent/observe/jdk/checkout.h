#pragma once

/* The directory whose files can be a test's inputs. */

#include "base/text.h"

#include <limits.h>

/* Finds it from the working directory: the nearest above with `.git`, or else the top of the build. */
bool checkout_start(void);
const char *checkout_path(void);

/* Makes a path absolute, without `.`, `..` and doubled slashes. One that a link leads into the checkout is
 * spelled from there. False if it is too long. */
bool checkout_resolve(Text spelling, char path[PATH_MAX]);

bool checkout_holds(const char *path);
