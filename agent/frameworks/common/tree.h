#pragma once

/* Prunes and sorts a framework's tree of tests, in place, before it runs. */

#include "frameworks/common/label.h"
#include "frameworks/common/picks.h"

typedef enum {
    NODE_TEST,
    NODE_GROUP,
    NODE_SEQUENCE, /* a group that may lose children, but keeps their order */
    NODE_WHOLE,    /* a group that declares its order: all of it runs as it stands, or none */
    NODE_OPAQUE,   /* it stays, whatever the plan says */
} NodeKind;

typedef struct {
    const char *framework;
    /* Labels a test, or a group by its class if it has one. A group's marker holds for all below it. */
    NodeKind (*describe)(JNIEnv *jni, jobject node, Label *label);
    jobjectArray (*children)(JNIEnv *jni, jobject group);
    /* The node that stands for an element of `children`; NULL for the element itself. */
    jobject (*node_of)(JNIEnv *jni, jobject group, jobject child);
    /* Leaves the group only the picked children, in that order. */
    bool (*keep)(JNIEnv *jni, jobject group, jobjectArray children, const Pick *picks, size_t count);
    bool root_holds_classes; /* its children are those that the build tool asked for */
} TreeShape;

typedef enum {
    DECIDE_ALL,
    /* An outer framework has decided, perhaps under other names, so only what the plan names is touched. */
    DECIDE_NAMED,
} Authority;

/* Returns whether anything is left to run. */
bool tree_apply_plan(JNIEnv *jni, const TreeShape *shape, jobject root, Authority authority);
