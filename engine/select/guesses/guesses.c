/* A recording of version 1, or one made with record=paths, does not say what tests shared or read. Then any
 * resource counts for every test, and state and reflection are inferred from class files. Assumes that values
 * are kept in the project's own fields by common idioms, and that reflection starts from a class literal or a
 * name. */

#include "select/guesses/guesses.h"

static void on_change(Impact *impact, const Change *change, uint32_t cause) {
    if (impact->is_observed)
        return;
    if (change->print.kind == PRINT_RESOURCE)
        run_jvms_for_file(impact, change, cause);
    else if (change->class_name.length > 0)
        guess_at_declaration(impact, change, cause);
}

static void spread(Impact *impact) {
    if (impact->is_observed)
        return;
    size_t marks = impact->mark_count;
    for (uint32_t i = 0; i < impact->graph->class_names.count; i++)
        if (impact->initializer_causes[i] != NO_CAUSE)
            guess_users_of_class(impact, i, impact->initializer_causes[i]);
    if (marks == impact->mark_count)
        guess_at_stores(impact);
}

const Rule rule_guesses = {"guess", .on_change = on_change, .spread = spread};
