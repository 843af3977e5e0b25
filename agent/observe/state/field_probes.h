#pragma once

/* The probes in project code that tell which static fields and which test instances a test uses. */

#include "rewrite/probes.h"

void insert_field_probes(CodeEdit *edit);
void insert_instance_probe(CodeEdit *edit);
