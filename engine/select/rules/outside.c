/* Code that ran outside every test class, such as JUnit 4's @Parameters, served the test classes that it
 * belongs to. If anything else ran there, such as a listener, it served the whole JVM. Assumes that a test
 * class's code prepares only that class's tests. */

#include "model/suite.h"
#include "select/rules/rules.h"
#include "support/memory.h"

/* The test class or suite that holds the method, perhaps in a nested class; or NOT_IN_GRAPH. */
static uint32_t test_class_around(ClassGraph *graph, uint32_t method) {
    for (Text name = text_of(graph->classes[graph->methods[method].owner].name); name.length > 0;
         name = outer_class_of(name)) {
        uint32_t type = graph_find_class(graph, name);
        if (type != NOT_IN_GRAPH && (graph_has_tests(graph, type) || graph_is_suite(graph, type)))
            return type;
    }
    return NOT_IN_GRAPH;
}

/* A library may call back any object that it is handed, so for an instance method it counts who made the
 * object. That constructor is judged in its turn. */
static bool is_explained(ClassGraph *graph, const Actor *outside, uint32_t method) {
    const GraphMethod *called = &graph->methods[method];
    const IdList *callers = &called->callers;
    if (called->on_disk && !(called->flags & ACC_STATIC) && !text_is(called->name, "<init>"))
        return true;
    for (size_t i = 0; i < callers->count; i++)
        if (id_set_has(outside->methods, callers->ids[i]) ||
            text_is(graph->methods[callers->ids[i]].name, "<clinit>"))
            return true;
    return test_class_around(graph, method) != NOT_IN_GRAPH;
}

static bool served_only_test_classes(const Impact *impact, const Actor *outside) {
    const Node *nodes = impact->recording->tree->contexts.nodes;
    IdSet reached = outside->executions->used[USE_NODES];
    bool any = false;
    for (uint32_t i = 0; i < reached.count; i++)
        if (nodes[reached.ids[i]].parent == ROOT_NODE &&
            !is_explained(impact->graph, outside, impact->actors->method_of[nodes[reached.ids[i]].method]))
            return false;
    for (uint32_t i = 0; i < outside->test_code.count; i++) {
        if (!is_explained(impact->graph, outside, outside->test_code.ids[i]))
            return false;
        any |= test_class_around(impact->graph, outside->test_code.ids[i]) != NOT_IN_GRAPH;
    }
    return any;
}

/* A suite may also make tests of a library's classes, whose constructors do not show. */
static void mark_prepared(Impact *impact, const Actor *outside, uint32_t cause) {
    for (uint32_t i = 0; i < outside->test_code.count; i++) {
        uint32_t type = test_class_around(impact->graph, outside->test_code.ids[i]);
        if (type != NOT_IN_GRAPH)
            impact_mark_tests_of(impact, type, cause);
    }
    for (uint32_t i = 0; i < impact->actors->first[ACTOR_CLASS]; i++) {
        const Actor *test = &impact->actors->all[i];
        if ((test->modules & outside->modules) &&
            (test->type == NOT_IN_GRAPH || !impact->graph->classes[test->type].on_disk))
            impact_mark_actor(impact, i, cause);
    }
}

static void spread(Impact *impact) {
    for (uint32_t i = impact->actors->first[ACTOR_OUTSIDE]; i < impact->actors->count; i++) {
        const Actor *outside = &impact->actors->all[i];
        uint32_t cause = impact->findings[i].cause;
        if (cause == NO_CAUSE || impact_cause_in_jvms(impact, outside) != NO_CAUSE)
            continue;
        if (!served_only_test_classes(impact, outside)) {
            impact_run_jvms(impact, outside->jvms,
                            format_string("%s, and code that depends on that ran outside every test class",
                                          impact->causes[cause].change));
            continue;
        }
        cause = impact_derive_cause(
            impact, cause, copy_string("was prepared, outside its class, by code that depends on that"));
        mark_prepared(impact, outside, cause);
    }
}

const Rule rule_outside = {"outside", .spread = spread};
