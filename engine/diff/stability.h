#pragma once

/* What was covered on the old night and on the new one, and how much of it can be relied on. */

#include "diff/nights.h"

/* Keys of a Requirements. A firm key was covered by a scope that passed, and for which it is not unstable. */
typedef struct {
    IdSet old_all, old_firm;
    IdSet new_all, new_firm;
} Coverage;

/* The nights must have paths on both sides. If the scope is incomplete on the new night, its old keys count
 * as still covered. */
Coverage coverage_of_scope(const Nights *nights, Requirements *requirements, ScopeKey key);
void coverage_release(Coverage *coverage);

typedef struct {
    IdSet lost, gained;
    IdSet unstable;       /* seen on some night, and covered firmly on neither the old nor the new */
    Names unstable_tests; /* the tests and classes for which some key is unstable */
} CoverageChange;

/* For the whole suite. */
CoverageChange coverage_change(const Nights *nights, Requirements *requirements);
void coverage_change_release(CoverageChange *change);
