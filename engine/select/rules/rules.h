#pragma once

/* The rules that carry changes to tests. Each has a file, which states what it assumes; docs/select.md lists
 * them, and tests/data/select has their cases. */

#include "select/impact/impact.h"

/* Any step may be NULL. Within a step, the rules take turns in the order of the table in rules.c. */
typedef struct {
    const char *name;
    void (*start)(Impact *impact);
    void (*on_change)(Impact *impact, const Change *change,
                      uint32_t cause); /* not for a new class's members */
    void (*spread)(Impact *impact);    /* again and again, until nothing more is marked */
    void (*finish)(Impact *impact);
    void (*accompany)(Impact *impact, const bool *runs); /* by test: it runs, here or by another recording */
} Rule;

extern const Rule rule_environment, rule_dependencies, rule_changed_code, rule_override, rule_linkage,
    rule_test_class, rule_reflection, rule_resources, rule_files, rule_settings, rule_programs,
    rule_initializers, rule_containers, rule_shared_state, rule_lost_initializers, rule_library_cache,
    rule_moved_work, rule_new_writes, rule_outside, rule_guesses, rule_blind_spots, rule_always,
    rule_earlier_writers;

/* Adds what was removed. Call it before the actors are made. */
void changes_add_to_graph(const Changes *changes, ClassGraph *graph);

/* The steps, in this order. Spreading may be repeated after further marks. */
void rules_start(Impact *impact);
void rules_spread(Impact *impact);
void rules_finish(Impact *impact);
void rules_accompany(Impact *impact, const bool *runs);

/* In the graph: the class that has changed or holds the member, and the method of a change to one. */
uint32_t change_class(const Impact *impact, const Change *change);
uint32_t change_method(const Impact *impact, const Change *change);

/* A cause whose link is that the test uses the class. */
uint32_t cause_using_class(Impact *impact, uint32_t cause, uint32_t class_index);

/* Has the JVMs run that can see the changed file, and names where it lies. */
void run_jvms_for_file(Impact *impact, const Change *change, uint32_t cause);
