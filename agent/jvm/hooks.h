#pragma once

/* Calls into the agent from methods of test frameworks, in whichever loader they are. Callbacks run off
 * the test's clock, with room for 64 local references, and may call Java that hits hooks again. */

#include "base/buffer.h"
#include "base/cursor.h"

#include <jni.h>

typedef struct {
    JNIEnv *jni;
    jobject self;         /* NULL in a static method or a constructor */
    jobject arguments[3]; /* on entry: the first three that are not primitives */
    jobject result;       /* on exit: the object that is returned or thrown, if any */
    bool threw;
    bool skip; /* set on entry, to return from a void method at once: no later hook and no exit runs */
} HookCall;

typedef void HookCallback(HookCall *call);

typedef struct {
    const char *class_name; /* with slashes */
    const char *method;
    const char *descriptor; /* a prefix of it; "(" hooks every overload */
    HookCallback *enter;
    HookCallback *leave;
    bool may_skip;
    bool required; /* a class that lacks the method is a version that the agent cannot follow */
} Hook;

/* Only from Agent_OnLoad. A table ends with an empty entry. Hooks run in the order of registration. */
void hooks_register(const Hook *table);

/* Only from Agent_OnLoad. No hook runs while `is_retired` says so. */
void hooks_run_until(bool (*is_retired)(JNIEnv *jni));

bool hooks_want_class(Text class_name);

/* False if the class stays as it is. */
bool hooks_rewrite_class(Cursor bytes, Buffer *out);

/* For a hook that is not there, or did not fire when it had to: says so once, and makes the tests that are
 * running incomplete. hooks_are_whole then tells those that follow. */
void hooks_report_missing(const char *what);
bool hooks_are_whole(void);
