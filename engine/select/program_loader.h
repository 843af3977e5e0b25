#pragma once

#include "select/places.h"
#include "select/program.h"

/* Reads the class files of the project's places into an empty program. */
bool program_load(Program *program, const Places *places, Error *error);
