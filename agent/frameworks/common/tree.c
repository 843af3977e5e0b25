#include "frameworks/common/tree.h"

#include "format/records.h"
#include "frameworks/common/finds.h"
#include "frameworks/common/order.h"
#include "frameworks/common/plans.h"
#include "frameworks/common/units.h"
#include "jvm/java_arrays.h"

#include <stdlib.h>

enum { LOCAL_REFERENCES = 64, DEEPEST_TREE = 64 };

typedef struct {
    JNIEnv *jni;
    const TreeShape *shape;
    Authority authority;
    Label label;
} Walk;

/* Where a node stands in the tree. */
typedef struct {
    int depth;
    uint32_t inherited; /* SCOPE_* */
    bool inside_class;
} Level;

static const Decision STAYS = {true, UNRANKED};

static Decision keep_unseen(const Walk *walk) {
    if (walk->authority == DECIDE_ALL)
        finds_spoil();
    return STAYS;
}

static bool enter_frame(Walk *walk, Level level) {
    if (level.depth < DEEPEST_TREE && (*walk->jni)->PushLocalFrame(walk->jni, LOCAL_REFERENCES) == JNI_OK)
        return true;
    java_threw(walk->jni);
    plans_give_up(walk->shape->framework);
    return false;
}

static NodeKind describe(Walk *walk, jobject node, Level level) {
    label_clear(&walk->label);
    NodeKind kind = node ? walk->shape->describe(walk->jni, node, &walk->label) : NODE_OPAQUE;
    walk->label.flags |= level.inherited;
    return walk->label.name.failed || walk->label.former_name.failed ? NODE_OPAQUE : kind;
}

/* That of the children of the node that was described last. */
static Level level_below(const Walk *walk, Level level) {
    return (Level){level.depth + 1, walk->label.flags & (SCOPE_ALWAYS | SCOPE_CHAINED),
                   walk->label.name.length > 0};
}

static jobject child_node(Walk *walk, jobject group, jobjectArray children, jsize index) {
    jobject child = java_element(walk->jni, children, index);
    return child && walk->shape->node_of ? walk->shape->node_of(walk->jni, group, child) : child;
}

/* Adds all tests below a node. False if some cannot be seen. */
static bool gather(Walk *walk, jobject node, Level level, Unit *unit) {
    NodeKind kind = describe(walk, node, level);
    Level below = level_below(walk, level);
    jobjectArray children =
        kind == NODE_TEST || kind == NODE_OPAQUE ? NULL : walk->shape->children(walk->jni, node);
    if (!children && kind != NODE_TEST)
        return false;
    jsize count = java_length(walk->jni, children);
    if (count == 0)
        unit_add(unit, &walk->label);
    bool seen = true;
    for (jsize i = 0; seen && i < count; i++) {
        if (!enter_frame(walk, level))
            return false;
        seen = gather(walk, child_node(walk, node, children, i), below, unit);
        (*walk->jni)->PopLocalFrame(walk->jni, NULL);
    }
    return seen;
}

static Decision judge_whole(Walk *walk, jobject node, Level level) {
    Unit unit = {0};
    Decision decision = gather(walk, node, level, &unit) ? unit_decide(&unit) : keep_unseen(walk);
    unit_release(&unit);
    return decision;
}

static Decision judge_by_name(const Walk *walk) {
    return walk->authority == DECIDE_NAMED && !plans_entry(&walk->label) ? STAYS : test_decide(&walk->label);
}

/* `sight` is that of the node's name, or else the first among its children. */
static Decision visit(Walk *walk, jobject node, Level level, uint32_t *sight);

/* A group with nothing to run is left for its parent to drop in one step. */
static Decision arrange_group(Walk *walk, jobject group, NodeKind kind, jobjectArray children, Level level,
                              uint32_t *sight) {
    jsize length = java_length(walk->jni, children);
    Pick *picks = calloc((size_t)length, sizeof *picks);
    if (!picks) {
        plans_give_up(walk->shape->framework);
        return STAYS;
    }
    Level below = level_below(walk, level);
    size_t count = 0;
    uint32_t rank = UNRANKED, first_sight = 0;
    for (jsize i = 0; i < length; i++) {
        Decision child = STAYS;
        uint32_t child_sight = 0;
        if (enter_frame(walk, level)) {
            child = visit(walk, child_node(walk, group, children, i), below, &child_sight);
            (*walk->jni)->PopLocalFrame(walk->jni, NULL);
        }
        if (child.runs) {
            picks[count++] = (Pick){order_position(child.rank, child_sight), i};
            first_sight = rank_of_first(first_sight, child_sight);
            rank = rank_of_first(rank, child.rank);
        }
    }
    *sight = *sight ? *sight : first_sight;
    if (kind != NODE_SEQUENCE)
        picks_sort(picks, count);
    if ((count > 0 || level.depth == 0) && !picks_change_nothing(picks, count, length) &&
        !walk->shape->keep(walk->jni, group, children, picks, count))
        plans_give_up(walk->shape->framework);
    free(picks);
    return (Decision){count > 0, rank};
}

static Decision judge(Walk *walk, jobject node, NodeKind kind, Level level, uint32_t *sight) {
    *sight = order_first_sight(buffer_as_text(&walk->label.name), level.inside_class);
    if (kind == NODE_TEST)
        return judge_by_name(walk);
    if (kind == NODE_OPAQUE || (kind == NODE_WHOLE && walk->authority == DECIDE_NAMED))
        return keep_unseen(walk);
    if (kind == NODE_WHOLE)
        return judge_whole(walk, node, level);
    jobjectArray children = walk->shape->children(walk->jni, node);
    if (!children) {
        plans_give_up(walk->shape->framework);
        return STAYS;
    }
    /* Some engines find a class's tests only while they run it. Such a class counts as an unknown test. */
    return java_length(walk->jni, children) ? arrange_group(walk, node, kind, children, level, sight)
                                            : judge_by_name(walk);
}

static Decision visit(Walk *walk, jobject node, Level level, uint32_t *sight) {
    NodeKind kind = describe(walk, node, level);
    bool is_search =
        walk->shape->root_holds_classes && level.depth == 1 && finds_begin(buffer_as_text(&walk->label.name));
    Decision decision = judge(walk, node, kind, level, sight);
    if (is_search)
        finds_end();
    return decision;
}

bool tree_apply_plan(JNIEnv *jni, const TreeShape *shape, jobject root, Authority authority) {
    Walk walk = {.jni = jni, .shape = shape, .authority = authority};
    Level top = {0};
    if (!enter_frame(&walk, top))
        return true;
    bool runs = visit(&walk, root, top, &(uint32_t){0}).runs;
    (*jni)->PopLocalFrame(jni, NULL);
    label_release(&walk.label);
    return runs;
}
