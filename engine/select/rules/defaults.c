#include "select/rules/defaults.h"

#include "select/rules/rules.h"
#include "support/memory.h"

/* Takes over the text. */
static void add_setter(Impact *impact, uint32_t method, uint32_t cause, char *why) {
    bool is_known = false;
    for (size_t i = 0; i < impact->default_setters.count; i++)
        is_known |= impact->causes[impact->default_setters.ids[i]].root == impact->causes[cause].root;
    if (!is_known)
        id_list_push(&impact->default_setters, impact_derive_cause(impact, cause, copy_string(why)));
    impact_run_jvms_with_class(impact, impact->graph->methods[method].owner, why);
}

uint32_t defaults_without_readers(const Impact *impact) {
    for (uint32_t i = 0; i < impact->recording->jvm_count; i++)
        if (!jvm_observed(&impact->recording->jvms[i], "network"))
            return DOES_SET_DEFAULT | DOES_SET_NETWORK_DEFAULT;
    return DOES_SET_DEFAULT;
}

void defaults_may_be_set(Impact *impact, uint32_t method, uint32_t cause) {
    add_setter(impact, method, cause,
               format_string("%s, and may now set a default of the whole JVM, such as its locale",
                             impact->causes[cause].change));
}

void defaults_check_setters(Impact *impact) {
    const Subjects *subjects = &impact->recording->subjects;
    for (const Site *site = subjects->sites; site < subjects->sites + subjects->site_count; site++) {
        if (subjects->all[site->subject].kind != SUBJECT_DEFAULT || site->method == NO_METHOD)
            continue;
        uint32_t method = impact->actors->method_of[site->method], cause = impact->edit_causes[method];
        if (cause != NO_CAUSE)
            add_setter(impact, method, cause,
                       format_string("%s, and used to set the JVM's default %s", impact->causes[cause].change,
                                     subjects->all[site->subject].name));
    }
}

void defaults_apply(Impact *impact, const char *why) {
    impact->rule = rule_new_writes.name;
    for (uint32_t i = 0; i < impact->recording->jvm_count; i++)
        if (impact->jvm_causes[i] == NO_CAUSE)
            impact_run_jvms(impact, (IdSet){&i, 1}, copy_string(why));
}
