#pragma once

/* Any number of recording files as one whole; docs/recordings.md has the rules. Node and method ids are
 * those of `tree`. import/load_recording.h fills one in. */

#include "model/call_tree.h"
#include "model/code.h"
#include "model/subjects.h"

#define NO_SCOPE NAME_NOT_FOUND

enum { DEEPEST_SCOPE = 64 };

/* What a test or a class's set-up did in one run, its rows, forks, modules and attempts together. */
typedef struct {
    uint32_t jvm; /* the first that ran it */
    int64_t start_unix_ns;
    int64_t cost_ns;   /* first attempts only */
    int64_t waited_ns; /* the part of the cost spent waiting for a processor or the collector */
    Outcome outcome;   /* the heaviest among the last attempts of its rows */
    bool flaky;        /* a row failed, and did not when it was retried */
    bool time_only;    /* recorded with record=time, so its sets are empty */
    uint32_t flags;    /* SCOPE_*; one that never ended has SCOPE_CUT_SHORT and counts as aborted */
    IdSet jvms;        /* all that ran a part of it, and so the versions of the code that it ran on */
    /* Nodes (closed under parents, without the root), back edges and methods are the tree's. USE_NEEDED
     * holds indexes into the recording's `once`, and the later kinds into its `subjects`. */
    IdSet used[USE_KIND_COUNT];
    IdSet initializers; /* those that it set off, or is known to need */
    IdSet loadings;
} Execution;

/* A test, a class's set-up, once-only work, or what ran outside every class. The last two have an
 * execution for each JVM. */
typedef struct {
    const char *name;
    char *former_name;     /* what version 1 called the test, or NULL */
    uint32_t parent;       /* the class that it first ran inside, or NO_SCOPE; see scope_around */
    Execution *executions; /* oldest first; a test or a class has at least one */
    uint32_t execution_count;
    int64_t cost_ns; /* the median, of the time-only executions if there are any */
    Outcome outcome; /* the latest */
    bool flaky;      /* it both failed and passed, within a run or across runs */
    bool has_paths;  /* some execution is not time-only */
    uint32_t flags;  /* of all executions together */
} Scope;

typedef struct {
    Scope *scopes;
    uint32_t count;
    size_t capacity;
    NameTable names; /* indexed as the scopes are */
} ScopeList;

typedef struct {
    char *key, *value;
} Property;

typedef struct {
    LocationKind kind;
    char *path;
    uint64_t digest, outline;
    IdSet directories; /* with an outline: the keys of those that hold its classes */
} Location;

/* One file. */
typedef struct {
    char *file;
    uint32_t run;     /* the same for the JVMs that share a run id; runs are numbered oldest first */
    uint32_t version; /* of the code; an empty one if it recorded only times */
    int64_t first_test_unix_ns;
    bool partial, time_only;
    bool closed; /* the JVM shut down in order */
    bool torn;   /* the file stops inside a record */
    Property *properties;
    Location *locations;
    char **troubles;
    uint32_t property_count, location_count, trouble_count;
} Jvm;

/* Each appears once, however many JVMs or loaders ran it. */
typedef struct {
    uint32_t method;
    int64_t cost_ns; /* the most that it took */
    uint32_t flags;  /* SCOPE_*; if they say incomplete, so are its sets */
    /* As in an Execution, of all its runs together. USE_METHODS has production code too, and there are no
     * nodes. */
    IdSet jvms, used[USE_KIND_COUNT], initializers, loadings;
} Initializer;

/* The first use of a batch of classes in one JVM. It has a price, and says nothing about what a test does. */
typedef struct {
    char *first_class;
    uint32_t jvm;
    int64_t cost_ns;
    IdSet loadings; /* those that it sets off */
} Loading;

typedef struct {
    char *class_name;
    char *method; /* name and descriptor; empty for the whole class */
    char *reason;
} Gap;

/* All tests that were found under a class, whether or not they ran; see FindRecord. */
typedef struct {
    char *class_name;
    uint64_t filter;
    uint64_t *tests;
    size_t test_count, capacity;
} Find;

typedef struct {
    char *label; /* the paths that it was loaded from, for messages */
    CallTree *tree;
    bool owns_tree;
    ScopeList tests;   /* in their original order */
    ScopeList classes; /* suite classes too */
    ScopeList once;    /* work done once for whoever needs it, such as the start of a container */
    Scope outside;
    Subjects subjects;
    Jvm *jvms; /* those that ran a test or a class, in order of their first */
    Initializer *initializers;
    Loading *loadings;
    Gap *gaps;
    Find *finds;
    CodeSource *sources;
    CodeVersion *versions;
    NameTable source_keys; /* indexed as the sources are */
    uint32_t jvm_count, run_count, initializer_count, loading_count, gap_count, find_count, source_count,
        version_count;
    uint32_t stillborn_count; /* files that are torn before their first test */
    int64_t start_unix_ns;    /* of the first test */
    uint64_t code_digest;     /* of the production and test code; 0 if no JVM noted any */
    bool partial;             /* every JVM ran under a plan */
    bool time_only;           /* every JVM recorded only times */
} Recording;

void recording_release(Recording *recording);
void jvm_release(Jvm *jvm);

/* Makes the runs of a baseline one whole, in which each test and class has only its last execution. */
void recording_keep_latest(Recording *recording);

/* "" if the JVM did not write it. */
const char *jvm_property(const Jvm *jvm, const char *key);

/* Whether one of the recording's sources was on its class path. */
bool jvm_sees(const Recording *recording, const Jvm *jvm, const CodeSource *source);

/* Whether it observed "branches", "shared", "network" or "libraries" besides paths. */
bool jvm_observed(const Jvm *jvm, const char *what);

/* NULL if there is none of that name. */
const Scope *scope_named(const ScopeList *list, const char *name);

/* The class that a scope ran inside, or NULL. A walk upwards ends within DEEPEST_SCOPE steps. */
const Scope *scope_around(const Recording *recording, const Scope *scope);

/* All that a scope ever reached, and the nodes that it reached every time. The caller releases them. */
IdSet scope_all_used(const Scope *scope, UseKind kind);
IdSet scope_all_nodes(const Scope *scope);
IdSet scope_stable_nodes(const Scope *scope);

/* Its paths were recorded, and none can be missing. */
bool scope_is_complete(const Scope *scope);

/* "passed", "failed", "skipped", "aborted" or "cut_short", of the latest execution. */
const char *scope_outcome_name(const Scope *scope);

/* Sets the fields after `execution_count` from the executions. */
void scope_summarize(Scope *scope);
