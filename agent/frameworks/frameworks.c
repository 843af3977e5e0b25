#include "frameworks/frameworks.h"

#include "frameworks/common/plans.h"
#include "frameworks/common/units.h"
#include "frameworks/gradle/client.h"
#include "frameworks/gradle/worker.h"
#include "frameworks/junit/junit3.h"
#include "frameworks/junit/junit4.h"
#include "frameworks/junit/junit4_plan.h"
#include "frameworks/junit/parameters.h"
#include "frameworks/junit/platform.h"
#include "frameworks/junit/platform_plan.h"
#include "frameworks/spring/contexts.h"
#include "frameworks/surefire/discovery.h"
#include "frameworks/surefire/provider_settings.h"
#include "frameworks/surefire/run_order.h"
#include "frameworks/testng/plan.h"
#include "frameworks/testng/testng.h"

/* Plans come first: a runner that they skip is not recorded. */
static const Hook *const TABLES[] = {
    PLATFORM_PLAN_HOOKS,
    JUNIT_PLAN_HOOKS,
    TESTNG_PLAN_HOOKS,
    SUREFIRE_HOOKS,
    GRADLE_WORKER_HOOKS,
    PLATFORM_HOOKS,
    JUNIT4_HOOKS,
    JUNIT3_HOOKS,
    TESTNG_HOOKS,
    GRADLE_CLIENT_HOOKS,
    SPRING_HOOKS,
    SUREFIRE_DISCOVERY_HOOKS,
    SUREFIRE_SETTINGS_HOOKS,
    PLATFORM_PARAMETER_HOOKS,
    NULL,
};

bool frameworks_start(Error *error) {
    for (const Hook *const *table = TABLES; *table; table++)
        hooks_register(*table);
    units_start();
    return plans_load(error);
}
