#include "launch/test_reports.h"

#include "os/os.h"
#include "support/memory.h"

#include <dirent.h>
#include <expat.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { DEEPEST_MODULE = 6, CHUNK_BYTES = 1 << 16 };

typedef struct {
    int64_t since_ns;
    const NameTable *seen_classes;
    TestReports found;
} Search;

/* One directory's reports. */
typedef struct {
    const Search *search;
    uint32_t cases, skipped;
    bool seen;
} Tally;

static void note_class(Tally *tally, Text name) {
    tally->seen |= name_table_find(tally->search->seen_classes, name) != NAME_NOT_FOUND;
}

static void on_element(void *context, const char *name, const char **attributes) {
    Tally *tally = context;
    tally->skipped += strcmp(name, "skipped") == 0;
    if (strcmp(name, "testcase") != 0)
        return;
    tally->cases++;
    for (; *attributes; attributes += 2) {
        if (strcmp(attributes[0], "classname") != 0)
            continue;
        note_class(tally, text_of(attributes[1]));
        /* Gradle lists a JUnit 4 class that the plan has emptied as a case of the task itself. */
        tally->skipped += text_starts_with(text_of(attributes[1]), "Gradle Test ");
    }
}

/* A report that a killed build left unfinished counts as far as it goes. */
static void read_report(const char *path, Tally *tally) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return;
    XML_Parser parser = XML_ParserCreate(NULL);
    if (!parser)
        out_of_memory();
    XML_SetUserData(parser, tally);
    XML_SetStartElementHandler(parser, on_element);
    char chunk[CHUNK_BYTES];
    size_t length;
    while ((length = fread(chunk, 1, sizeof chunk, file)) > 0 &&
           XML_Parse(parser, chunk, (int)length, false) == XML_STATUS_OK)
        continue;
    XML_ParserFree(parser);
    fclose(file);
}

static bool is_fresh(const char *path, int64_t since_ns) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && os_modified_ns(&status) > since_ns;
}

static void check_reports(Search *search, const char *module, const char *directory) {
    DIR *entries = opendir(directory);
    if (!entries)
        return;
    Tally tally = {.search = search};
    for (struct dirent *entry; (entry = readdir(entries));) {
        Text name = text_of(entry->d_name);
        if (!text_starts_with(name, "TEST-") || !text_ends_with(name, ".xml"))
            continue;
        char *path = format_string("%s/%s", directory, entry->d_name);
        if (is_fresh(path, search->since_ns)) {
            /* The file's name still has the class where the cases carry display names. */
            note_class(&tally, (Text){name.chars + strlen("TEST-"), name.length - strlen("TEST-.xml")});
            read_report(path, &tally);
        }
        free(path);
    }
    closedir(entries);
    TestReports *found = &search->found;
    uint32_t tests = tally.cases > tally.skipped ? tally.cases - tally.skipped : 0;
    if (tally.seen) {
        found->seen_cases += tests;
    } else if (tests > 0) {
        RESERVE(found->unseen, found->capacity, found->unseen_count + 1);
        found->unseen[found->unseen_count++] =
            (UnseenReports){copy_string(module), copy_string(directory), tests};
    }
}

static int is_visible_directory(const struct dirent *entry) {
    return entry->d_name[0] != '.' && (entry->d_type == DT_DIR || entry->d_type == DT_UNKNOWN);
}

typedef void Visit(Search *search, const char *parent, const char *name, const char *path, int depth);

static void visit_subdirectories(Search *search, const char *parent, const char *directory, int depth,
                                 Visit *visit) {
    struct dirent **entries = NULL;
    int count = scandir(directory, &entries, is_visible_directory, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        char *path =
            strcmp(directory, ".") == 0 ? copy_string(name) : format_string("%s/%s", directory, name);
        visit(search, parent, name, path, depth);
        free(path);
        free(entries[i]);
    }
    free(entries);
}

static void visit_gradle_task(Search *search, const char *module, const char *name, const char *path,
                              int depth) {
    (void)name, (void)depth;
    check_reports(search, module, path);
}

static void visit_output(Search *search, const char *module, const char *name, const char *path, int depth) {
    if (strcmp(name, "surefire-reports") == 0 || strcmp(name, "failsafe-reports") == 0)
        check_reports(search, module, path);
    else if (strcmp(name, "test-results") == 0)
        visit_subdirectories(search, module, path, depth, visit_gradle_task);
}

/* Nothing deeper in an output directory counts: tests of build plugins leave whole projects there. */
static void visit_module(Search *search, const char *module, const char *name, const char *path, int depth) {
    if (strcmp(name, "target") == 0 || strcmp(name, "build") == 0)
        visit_subdirectories(search, module, path, depth, visit_output);
    else if (depth < DEEPEST_MODULE && strcmp(name, "src") != 0 && strcmp(name, "node_modules") != 0)
        visit_subdirectories(search, path, path, depth + 1, visit_module);
}

TestReports test_reports_read(const char *root, int64_t since_ns, const NameTable *seen_classes) {
    Search search = {.since_ns = since_ns, .seen_classes = seen_classes};
    visit_subdirectories(&search, root, root, 0, visit_module);
    return search.found;
}

void test_reports_release(TestReports *reports) {
    for (size_t i = 0; i < reports->unseen_count; i++) {
        free(reports->unseen[i].module);
        free(reports->unseen[i].directory);
    }
    free(reports->unseen);
    *reports = (TestReports){0};
}
