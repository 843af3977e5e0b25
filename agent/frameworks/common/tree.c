#include "frameworks/common/tree.h"

#include "frameworks/common/plans.h"
#include "jvm/java_arrays.h"

#include <stdlib.h>

enum { LOCAL_REFERENCES = 64, DEEPEST_TREE = 64 };

typedef struct {
    JNIEnv *jni;
    const TreeShape *shape;
    const Schedule *schedule;
    Authority authority;
    Buffer name;
} Walk;

typedef struct {
    bool runs;
    uint32_t rank;
} Decision;

static const Decision STAYS = {true, UNRANKED};

static bool enter_frame(Walk *walk, int depth) {
    if (depth < DEEPEST_TREE && (*walk->jni)->PushLocalFrame(walk->jni, LOCAL_REFERENCES) == JNI_OK)
        return true;
    java_threw(walk->jni);
    plans_give_up(walk->shape->framework);
    return false;
}

static NodeKind describe(Walk *walk, jobject node) {
    buffer_clear(&walk->name);
    NodeKind kind = node ? walk->shape->describe(walk->jni, node, &walk->name) : NODE_OPAQUE;
    return walk->name.failed ? NODE_OPAQUE : kind;
}

static jobject child_node(Walk *walk, jobject group, jobjectArray children, jsize index) {
    jobject child = java_element(walk->jni, children, index);
    return child && walk->shape->node_of ? walk->shape->node_of(walk->jni, group, child) : child;
}

/* Joins the placements of all tests below a node. False if some cannot be seen. */
static bool place_all(Walk *walk, jobject node, int depth, Placement *joined) {
    NodeKind kind = describe(walk, node);
    jobjectArray children =
        kind == NODE_GROUP || kind == NODE_WHOLE ? walk->shape->children(walk->jni, node) : NULL;
    if (!children && kind != NODE_TEST)
        return false;
    jsize count = java_length(walk->jni, children);
    if (count == 0)
        *joined = placement_join(*joined, schedule_place(walk->schedule, buffer_as_text(&walk->name)));
    bool seen = true;
    for (jsize i = 0; seen && i < count; i++) {
        if (!enter_frame(walk, depth))
            return false;
        seen = place_all(walk, child_node(walk, node, children, i), depth + 1, joined);
        (*walk->jni)->PopLocalFrame(walk->jni, NULL);
    }
    return seen;
}

static Decision decision_on(const Walk *walk, Placement placement) {
    return (Decision){schedule_takes(walk->schedule, placement), placement.rank};
}

static Decision judge_by_name(const Walk *walk) {
    Text name = buffer_as_text(&walk->name);
    if (walk->authority == DECIDE_NAMED && !plan_find(walk->schedule->plan, name))
        return STAYS;
    return decision_on(walk, schedule_place(walk->schedule, name));
}

static Decision visit(Walk *walk, jobject node, int depth);

/* A group with nothing to run is left for its parent to drop in one step. */
static Decision arrange_group(Walk *walk, jobject group, jobjectArray children, int depth) {
    jsize length = java_length(walk->jni, children);
    Pick *picks = calloc((size_t)length, sizeof *picks);
    if (!picks) {
        plans_give_up(walk->shape->framework);
        return STAYS;
    }
    size_t count = 0;
    uint32_t rank = UNRANKED;
    for (jsize i = 0; i < length; i++) {
        Decision child = STAYS;
        if (enter_frame(walk, depth)) {
            child = visit(walk, child_node(walk, group, children, i), depth + 1);
            (*walk->jni)->PopLocalFrame(walk->jni, NULL);
        }
        if (child.runs) {
            picks[count++] = (Pick){child.rank, i};
            rank = rank_of_first(rank, child.rank);
        }
    }
    picks_sort(picks, count);
    if ((count > 0 || depth == 0) && !picks_change_nothing(picks, count, length) &&
        !walk->shape->keep(walk->jni, group, children, picks, count))
        plans_give_up(walk->shape->framework);
    free(picks);
    return (Decision){count > 0, rank};
}

static Decision visit(Walk *walk, jobject node, int depth) {
    NodeKind kind = describe(walk, node);
    if (kind == NODE_TEST)
        return judge_by_name(walk);
    if (kind == NODE_OPAQUE || (kind == NODE_WHOLE && walk->authority == DECIDE_NAMED))
        return STAYS;
    if (kind == NODE_WHOLE) {
        Placement whole = PLACEMENT_OF_NOTHING;
        return place_all(walk, node, depth, &whole) ? decision_on(walk, whole) : STAYS;
    }
    jobjectArray children = walk->shape->children(walk->jni, node);
    if (!children) {
        plans_give_up(walk->shape->framework);
        return STAYS;
    }
    /* Some engines find a class's tests only while they run it. Such a class counts as an unknown test. */
    return java_length(walk->jni, children) ? arrange_group(walk, node, children, depth)
                                            : judge_by_name(walk);
}

bool tree_apply_plan(JNIEnv *jni, const TreeShape *shape, jobject root, Authority authority) {
    Walk walk = {jni, shape, plans_schedule(), authority, {0}};
    if (!enter_frame(&walk, 0))
        return true;
    bool runs = visit(&walk, root, 0).runs;
    (*jni)->PopLocalFrame(jni, NULL);
    buffer_release(&walk.name);
    return runs;
}
