#pragma once

#include "select/checkout/class_path.h"
#include "select/impact/impact.h"

/* The JVM's dependencies beside the asker's. Its difference is one that the rule `dependency` cannot judge.
 */
ClassPathMatch dependencies_match(const Impact *impact, const Jvm *jvm);
