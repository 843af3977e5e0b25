#pragma once

/* Tells from the digests of production and test code whether JVMs ran the same code. */

#include "base/error.h"
#include "model/recording.h"

/* Of all the distinct digests; 0 if there are none. */
uint64_t code_digest(const Jvm *jvms, uint32_t count);

/* True for two modules of one build that wrote into one directory, with no run id to tie them. */
bool are_sibling_modules(const Jvm *a, const Jvm *b);

/* Fails, naming two files, if a module's code differs between runs. */
bool check_same_code(const Recording *recording, Error *error);
