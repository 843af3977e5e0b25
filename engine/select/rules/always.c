/* Some tests run whatever has changed: those with the marker coppice-always or named by --keep, and those of
 * which the recording proves nothing, as when they failed or a condition disabled them. Assumes that a test
 * which was skipped under @Disabled or @Ignore is skipped while that stands. */

#include "select/graph/disabled.h"
#include "select/rules/rules.h"
#include "support/memory.h"

static bool stays_disabled(const Impact *impact, uint32_t test) {
    const Scope *scope = &impact->recording->tests.scopes[test];
    return impact->suite->tests[test].keep == KEEP_NOT_RUN && scope->outcome == OUTCOME_SKIPPED &&
           graph_disables_test(impact->graph, scope->name);
}

static void finish(Impact *impact) {
    for (uint32_t i = 0; i < impact->suite->test_count; i++) {
        KeepReason keep = impact->suite->tests[i].keep;
        Finding *finding = &impact->findings[i];
        finding->forced = keep != KEEP_NOT_FORCED && !stays_disabled(impact, i);
        if (finding->forced)
            finding->demand = impact_add_cause(impact, format_string("it %s", keep_reason_phrase(keep)));
        for (uint32_t at = impact->actors->all[i].around; at != NO_ACTOR && finding->demand == NO_CAUSE;
             at = impact->actors->all[at].around)
            if (impact->actors->all[at].flags & SCOPE_INCOMPLETE)
                finding->demand =
                    impact_add_cause(impact, format_string("the recording of the set-up of %s is incomplete",
                                                           impact->actors->all[at].name));
    }
}

const Rule rule_always = {"always", .finish = finish};
