#include "native/c_stack.h"

#include "base/table.h"
#include "jvm/agent.h"

#define UNW_LOCAL_ONLY
#include <dlfcn.h>
#include <libunwind.h>
#include <pthread.h>
#include <stdio.h>

#define LIBUNWIND "libunwind.so.8"
#define SPELL(name) #name
/* libunwind's names are macros for symbols that hold the architecture. */
#define FIND(library, name) (__typeof__(name) *)dlsym(library, SPELL_EXPANDED(name))
#define SPELL_EXPANDED(name) SPELL(name)

static struct {
    __typeof__(unw_backtrace) *backtrace;
    __typeof__(unw_get_proc_info_by_ip) *function_at;
    unw_accessors_t *accessors;
    unw_addr_space_t space;
    void *agent_base;
} unwinder;

/* What is known of a return address. Finding a name reads the library's file, so it is kept. */
typedef struct {
    UT_hash_handle hh;
    void *address;
    unw_word_t function;
    uint32_t method; /* 0 for a function that is no frame */
    bool in_agent;
} CallSite;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static CallSite *call_sites;

bool c_stack_load(Error *error) {
    /* Local, or its _Unwind_RaiseException would take over from the C++ runtime's. */
    void *library = dlopen(LIBUNWIND, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return error_set(error, "%s", dlerror());
    __typeof__(unw_get_accessors) *get_accessors = FIND(library, unw_get_accessors);
    unw_addr_space_t *space = FIND(library, unw_local_addr_space);
    unwinder.backtrace = FIND(library, unw_backtrace);
    unwinder.function_at = FIND(library, unw_get_proc_info_by_ip);
    Dl_info self;
    if (!get_accessors || !space || !unwinder.backtrace || !unwinder.function_at || !dladdr(&unwinder, &self))
        return error_set(error, LIBUNWIND " lacks a function that is needed");
    unwinder.accessors = get_accessors(*space);
    unwinder.space = *space;
    unwinder.agent_base = self.dli_fbase;
    return true;
}

/* By the C++ runtime that the library itself uses. */
static char *demangle(const char *library_path, const char *name) {
    void *library = strncmp(name, "_Z", 2) == 0 ? dlopen(library_path, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    char *(*demangler)(const char *, char *, size_t *, int *) =
        library ? dlsym(library, "__cxa_demangle") : NULL;
    int status;
    char *plain = demangler ? demangler(name, NULL, NULL, &status) : NULL;
    if (library)
        dlclose(library);
    return plain;
}

/* In a stripped library the nearest symbol belongs to another function; the offset then stands in. */
static void name_function(const CallSite *site, const Dl_info *library, char *name, size_t size) {
    unw_word_t call = (unw_word_t)site->address - 1, offset;
    if (unwinder.accessors->get_proc_name(unwinder.space, call, name, size, &offset, NULL) != 0 ||
        call - offset != site->function)
        snprintf(name, size, "0x%jx", (uintmax_t)(site->function - (unw_word_t)library->dli_fbase));
    /* The compiler's clones, such as parse.constprop.0, are the function. */
    name[strcspn(name, ".")] = '\0';
}

static bool identify(CallSite *site) {
    Dl_info library;
    unw_proc_info_t info;
    if (!dladdr(site->address, &library) ||
        unwinder.function_at(unwinder.space, (unw_word_t)site->address - 1, &info, NULL) != 0)
        return false;
    site->function = info.start_ip;
    site->in_agent = library.dli_fbase == unwinder.agent_base;
    if (site->in_agent)
        return true;
    char name[1024];
    name_function(site, &library, name, sizeof name);
    if (text_starts_with(text_of(name), "_ZN7JNIEnv_")) /* the C++ wrappers in jni.h */
        return true;
    char *plain = demangle(library.dli_fname, name);
    const char *slash = strrchr(library.dli_fname, '/');
    MethodRecord record = {0, METHOD_C_FUNCTION, text_of(slash ? slash + 1 : library.dli_fname),
                           text_of(plain ? plain : name), text_of("")};
    site->method = recorder_add_method(agent.recorder, &record, NULL, 0);
    free(plain);
    return site->method != 0;
}

/* The lock is not held while the dynamic loader's is wanted. */
static bool look_up(void *address, CallSite *site) {
    CallSite *known;
    pthread_mutex_lock(&lock);
    HASH_FIND_PTR(call_sites, &address, known);
    *site = known ? *known : (CallSite){.address = address};
    pthread_mutex_unlock(&lock);
    if (known || !identify(site))
        return known != NULL;
    CallSite *kept = malloc(sizeof *kept);
    if (kept) {
        *kept = *site;
        pthread_mutex_lock(&lock);
        HASH_ADD_PTR(call_sites, address, kept);
        bool added = table_added(kept);
        pthread_mutex_unlock(&lock);
        if (!added)
            free(kept);
    }
    return true;
}

/* From the inside out the stack holds the agent's JNI wrapper, the library's functions, and the agent's
 * closure; a tail call leaves nothing between the two. */
bool c_stack_functions(const void *jni_function, uint32_t *ids, uint32_t *count) {
    void *addresses[MOST_C_FRAMES];
    int depth = unwinder.backtrace(addresses, MOST_C_FRAMES);
    bool left_agent = false, reached_closure = false;
    *count = 0;
    for (int i = 0; i < depth && !reached_closure; i++) {
        CallSite site;
        if (!look_up(addresses[i], &site))
            return !left_agent && i > 0;
        reached_closure = site.in_agent && left_agent;
        left_agent |= !site.in_agent;
        if (site.method && site.function != (unw_word_t)jni_function)
            ids[(*count)++] = site.method;
    }
    for (uint32_t i = 0; i < *count / 2; i++) {
        uint32_t inner = ids[i];
        ids[i] = ids[*count - 1 - i];
        ids[*count - 1 - i] = inner;
    }
    return reached_closure || !left_agent;
}
