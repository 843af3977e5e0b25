#include "jvm/hooks.h"
#include "jvm/junit3.h"
#include "jvm/junit4.h"
#include "jvm/junit_platform.h"

const Hook *const HOOK_TABLES[] = {PLATFORM_HOOKS, JUNIT4_HOOKS, JUNIT3_HOOKS, NULL};
