#include "select/shared_defaults.h"

#include "select/rules/defaults.h"
#include "select/shared_views.h"
#include "support/memory.h"

#include <stdlib.h>

void shared_defaults_spread(Analysis *analyses, size_t count) {
    Analysis *end = analyses + count;
    for (const Analysis *setter = analyses; setter < end; setter++) {
        for (size_t i = 0; i < setter->impact.default_setters.count; i++) {
            const Cause *cause = &setter->impact.causes[setter->impact.default_setters.ids[i]];
            for (Analysis *at = analyses; at < end; at++)
                if (at != setter && at->evidence.group == setter->evidence.group &&
                    (at < setter ||
                     name_table_find(&at->impact.changes, text_of(cause->change)) != NAME_NOT_FOUND))
                    defaults_apply(&at->impact, cause->link);
        }
    }
}

static bool has_left_default(const Analysis *analysis, const char *value) {
    uint32_t subject =
        subjects_find(&analysis->evidence.recording->subjects, SUBJECT_DEFAULT, text_of(value));
    return subject != NO_SUBJECT && analysis->actors.writers[subject].count > 0;
}

/* The layers from before the first that left a default at this value run after the test that does. */
static bool share_left_default(Analysis *analyses, Analysis *leaving, uint32_t subject) {
    const char *value = leaving->evidence.recording->subjects.all[subject].name;
    const IdList *writers = &leaving->actors.writers[subject];
    uint32_t test = NO_ACTOR;
    for (size_t i = 0; i < writers->count && test == NO_ACTOR; i++)
        test = analysis_test_for(leaving, writers->ids[i]);
    bool is_new = false;
    for (Analysis *at = analyses; at < leaving && test != NO_ACTOR; at++) {
        if (at->evidence.group != leaving->evidence.group)
            continue;
        if (has_left_default(at, value))
            break;
        char *why = format_string("%s leaves the JVM's default %s", leaving->actors.all[test].name, value);
        defaults_apply(&at->impact, why);
        free(why);
        for (uint32_t i = 0; i < at->actors.first[ACTOR_CLASS]; i++)
            at->impact.findings[i].in_order = true;
        is_new = true;
    }
    if (!is_new)
        return false;
    Impact *impact = &leaving->impact;
    impact->rule = RULE_NEW_SHARING;
    impact->findings[test].in_order = true;
    if (impact->findings[test].demand == NO_CAUSE)
        impact->findings[test].demand =
            impact_add_cause(impact, format_string("it leaves the JVM's default %s", value));
    return true;
}

bool shared_defaults_find_left(Analysis *analyses, size_t count) {
    bool is_new = false;
    for (Analysis *at = analyses; at < analyses + count; at++)
        for (uint32_t i = 0; i < at->evidence.recording->subjects.count; i++)
            if (at->evidence.recording->subjects.all[i].kind == SUBJECT_DEFAULT)
                is_new |= share_left_default(analyses, at, i);
    return is_new;
}
