#pragma once

/* What a recording file holds. docs/recording-format.md is the specification. */

#include "base/cursor.h"

#define RECORDING_MAGIC "COPPICE\n"
#define RECORDING_SUFFIX ".coppice"
enum { RECORDING_VERSION = 1, ROOT_NODE = 0 };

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
    /* Types from 16 to 31 hold fingerprints; fingerprint_records.h has them. */
} RecordType;

typedef enum { METHOD_PRODUCTION, METHOD_TEST_CODE, METHOD_C_FUNCTION } MethodKind;
typedef enum { SCOPE_TEST, SCOPE_CLASS, SCOPE_OUTSIDE } ScopeKind;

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
};

typedef enum { LOCATION_DEPENDENCY, LOCATION_PRODUCTION, LOCATION_TESTS, LOCATION_MIXED } LocationKind;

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
} InitializerRecord;

typedef struct {
    Text class_name;
    Text method; /* name and descriptor; empty for the whole class */
    Text reason;
} GapRecord;

typedef struct {
    LocationKind kind;
    Text path;
    uint64_t digest;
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
    };
} Record;
