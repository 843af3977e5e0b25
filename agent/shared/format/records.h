#pragma once

/* What a recording file holds. The README beside this file is the specification. */

#include "base/cursor.h"

#define RECORDING_MAGIC "COPPICE\n"
#define RECORDING_SUFFIX ".coppice"
enum { RECORDING_VERSION = 2, ROOT_NODE = 0 };

typedef enum {
    RECORD_PROPERTY = 1,
    RECORD_METHOD = 2,
    RECORD_NODES = 3,
    RECORD_BEGIN = 4,
    RECORD_END = 5,
    RECORD_INITIALIZER = 6,
    RECORD_GAP = 7,
    RECORD_TROUBLE = 8,
    RECORD_CLOSE = 9,
    RECORD_LOCATION = 10,
    RECORD_SUBJECT = 11,
    RECORD_USED = 12,
    RECORD_SITE = 13,
    /* Type 14 is in blocks.h. Types from 16 to 31 hold fingerprints; fingerprint_records.h has them. */
    RECORD_LOADING = 32,
    RECORD_FIND = 33,
} RecordType;

typedef enum { METHOD_PRODUCTION, METHOD_TEST_CODE, METHOD_C_FUNCTION } MethodKind;
typedef enum { SCOPE_TEST, SCOPE_CLASS, SCOPE_OUTSIDE, SCOPE_ONCE } ScopeKind;

/* In rising order of weight: a test has the heaviest outcome of its rows. */
typedef enum { OUTCOME_SKIPPED, OUTCOME_ABORTED, OUTCOME_PASSED, OUTCOME_FAILED } Outcome;

enum {
    SCOPE_ORDERED = 1 << 0,
    SCOPE_HIT_MEMORY_CAP = 1 << 1,
    SCOPE_UNKNOWN_THREAD = 1 << 2,
    SCOPE_REACHED_GAP = 1 << 3,
    SCOPE_AGENT_TROUBLE = 1 << 4,
    SCOPE_CUT_SHORT = 1 << 5,
    /* Any of the bits 1 to 15, known or not, means that paths may be missing. */
    SCOPE_INCOMPLETE = 0xfffe,
    SCOPE_ALWAYS = 1 << 16,  /* it has the marker coppice-always, which holds for all inside a class */
    SCOPE_CHAINED = 1 << 17, /* a class whose place among the others is declared: they may rely on it */
    SCOPE_SHARES_FORMER_NAME = 1 << 18, /* other tests had, or may have had, the same */
    /* It ran a method without branch probes, or has branches that another test's thread may have taken. */
    SCOPE_BRANCHES_UNKNOWN = 1 << 19,
};

typedef enum { LOCATION_DEPENDENCY, LOCATION_PRODUCTION, LOCATION_TESTS, LOCATION_MIXED } LocationKind;

/* What a scope used is one set of ids for each kind. */
typedef enum {
    USE_NODES,
    USE_BACK_EDGES,
    USE_METHODS, /* test code; in an initializer, all */
    /* The End holds those above, and Used records the rest. */
    USE_BRANCHES,
    USE_NEEDED, /* scopes of once-only work */
    /* From here on the ids are subjects. */
    USE_READ, /* before the scope assigned it */
    USE_ASSIGNED,
    USE_CHANGED, /* something that it reaches */
    USE_CACHED,  /* only what it reaches through a soft or weak reference changed */
    USE_MAY_HAVE_CHANGED,
    USE_KIND_COUNT,
} UseKind;

static inline bool use_is_of_subjects(UseKind kind) {
    return kind >= USE_READ;
}

/* What a test may depend on, besides the code that it runs. */
typedef enum {
    SUBJECT_FIELD,
    SUBJECT_INSTANCE,
    SUBJECT_THREAD,
    SUBJECT_PROPERTY,
    SUBJECT_FILE,
    SUBJECT_PRESENCE,
    SUBJECT_RESOURCE,
    SUBJECT_CLASS_METHODS,
    SUBJECT_CLASS_FIELDS,
    SUBJECT_CLASS_CONSTRUCTORS,
    SUBJECT_CLASS_ANNOTATIONS,
    SUBJECT_CLASS_NAME,
    SUBJECT_PROGRAM,
    SUBJECT_HOST,
    SUBJECT_VARIABLE,
    SUBJECT_LIBRARY_PROPERTY, /* as a library sets it, and the project itself reads it */
    SUBJECT_DEFAULT,          /* of the JVM: a class, for sites; "CLASS at VALUE", as a scope left it */
    SUBJECT_NETWORK_DEFAULT,  /* its class, such as java.net.ProxySelector */
    SUBJECT_LIBRARY,          /* a dependency's path */
    SUBJECT_UNWATCHED,        /* a package, with slashes, whose use may show under no library */
    SUBJECT_KIND_COUNT,
} SubjectKind;

static inline bool subject_is_of_class(SubjectKind kind) {
    return kind >= SUBJECT_CLASS_METHODS && kind <= SUBJECT_CLASS_NAME;
}

/* The digest of a file that the JVM wrote before it read it, and that is therefore no input. */
enum { DIGEST_OUTPUT = 1 };

/* Still-encoded values inside a record; reader.h walks them. */
typedef struct {
    Cursor values;
    uint32_t left;
    uint32_t previous;
} PackedList;

typedef struct {
    Text key, value;
} PropertyRecord;

typedef struct {
    uint32_t id;
    MethodKind kind;
    Text class_name; /* com.acme.Cart$Line; the library's file name for a C function */
    Text name;
    Text descriptor; /* (Ljava/lang/String;I)V; empty for a C function */
} MethodRecord;

typedef struct {
    uint32_t first_id;
    PackedList nodes;
} NodesRecord;

typedef struct {
    uint32_t scope;
    uint32_t parent; /* the enclosing class's scope, or 0 */
    ScopeKind kind;
    uint64_t row; /* the same for a retry, different for another row or overload */
    int64_t start_unix_ns;
    Text name;
    Text former_name; /* what version 1 called the test; empty if the same */
} BeginRecord;

typedef struct {
    uint32_t scope;
    Outcome outcome;
    uint32_t flags;
    int64_t cost_ns;
    PackedList nodes;
    PackedList back_edges;
    PackedList test_methods;
    int64_t waited_ns; /* the part of the cost that its thread spent waiting for a CPU */
} EndRecord;

typedef struct {
    uint32_t method;
    int64_t cost_ns;
    PackedList methods;
    uint32_t scope; /* 0 in version 1 */
    uint32_t flags;
    uint32_t parent; /* the scope that set it off, or 0 */
} InitializerRecord;

/* The time that it took to load a batch of classes, which counts once for all the scopes that need it. */
typedef struct {
    uint32_t id; /* among those of scopes */
    int64_t cost_ns;
    Text first_class;
} LoadingRecord;

/* A later release may add kinds of subject and of use: readers skip those from the count on. */
typedef struct {
    uint32_t id;
    SubjectKind kind;
    Text name;
    uint64_t digest; /* of a file or its presence, at its first use */
} SubjectRecord;

typedef struct {
    uint32_t scope;
    UseKind kind;
    PackedList ids;
} UsedRecord;

/* A library read the subject, and may have kept the result for later tests. */
typedef struct {
    uint32_t subject;
    uint32_t method; /* the nearest project method on the stack, or 0 */
    Text entry;      /* the library's class that this method called */
    Text reader;     /* the innermost class of a library */
} SiteRecord;

/* Stands among a Find's tests for some that the agent could not see. */
enum { FIND_UNSEEN_TESTS = 0 };

/* Tests that a framework found under a class that the build tool gave it. Several add up. */
typedef struct {
    Text class_name; /* empty if it is unknown which class led to them */
    uint64_t filter; /* a digest of the tool's settings */
    Cursor tests;    /* the hashes of their names, each a u64 */
} FindRecord;

typedef struct {
    Text class_name;
    Text method; /* name and descriptor; empty for the whole class */
    Text reason;
} GapRecord;

typedef struct {
    LocationKind kind;
    Text path;
    uint64_t digest;
    uint64_t outline;   /* of a dependency's jar, or 0; see fingerprint/outline.h */
    Cursor directories; /* with an outline: a u32 for each */
} LocationRecord;

typedef struct {
    uint32_t type;
    Cursor payload; /* for the types that are decoded elsewhere */
    union {
        PropertyRecord property;
        MethodRecord method;
        NodesRecord nodes;
        BeginRecord begin;
        EndRecord end;
        InitializerRecord initializer;
        GapRecord gap;
        Text trouble;
        LocationRecord location;
        SubjectRecord subject;
        UsedRecord used;
        SiteRecord site;
        LoadingRecord loading;
        FindRecord find;
    };
} Record;
