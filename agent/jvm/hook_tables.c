#include "jvm/gradle_client.h"
#include "jvm/hooks.h"
#include "jvm/junit3.h"
#include "jvm/junit4.h"
#include "jvm/junit_platform.h"
#include "jvm/plans/plans.h"
#include "jvm/testng.h"

/* Plans come first: a runner that they skip is not recorded. */
const Hook *const HOOK_TABLES[] = {
    PLATFORM_PLAN_HOOKS, JUNIT_PLAN_HOOKS, TESTNG_PLAN_HOOKS, CLASS_ORDER_HOOKS,   PLATFORM_HOOKS,
    JUNIT4_HOOKS,        JUNIT3_HOOKS,     TESTNG_HOOKS,      GRADLE_CLIENT_HOOKS, NULL,
};
