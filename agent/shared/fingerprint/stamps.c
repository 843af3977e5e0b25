#include "fingerprint/stamps.h"

#include "base/buffer.h"
#include "base/hash.h"

#define STARTS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    const char *name_start, *name_end;
    const char *const *line_starts;
} StampedFile;

static const StampedFile STAMPED_FILES[] = {
    {"META-INF/MANIFEST.MF", "META-INF/MANIFEST.MF",
     STARTS("Bnd-LastModified:", "Build-", "Built-", "Git-", "Implementation-Build",
            "Implementation-Date:", "SCM-")},
    {"META-INF/maven/", "/pom.properties", STARTS("#")},
    {"META-INF/build-info.properties", ".properties", STARTS("#", "build.time=")},
    {"git.properties", ".properties", STARTS("#", "git.")},
};

static const StampedFile *stamped_file(Text name) {
    for (size_t i = 0; i < sizeof STAMPED_FILES / sizeof *STAMPED_FILES; i++)
        if (text_starts_with(name, STAMPED_FILES[i].name_start) &&
            text_ends_with(name, STAMPED_FILES[i].name_end))
            return &STAMPED_FILES[i];
    return NULL;
}

bool may_hold_stamps(Text resource_name) {
    return stamped_file(resource_name) != NULL;
}

static bool is_stamp(const StampedFile *file, Text line) {
    for (const char *const *start = file->line_starts; *start; start++)
        if (text_starts_with(line, *start))
            return true;
    return false;
}

/* Takes a manifest's attribute off the front, with its continuation lines and without any line breaks. A
 * blank line gives an empty one. */
static void take_attribute(Text *rest, Buffer *attribute) {
    attribute->length = 0;
    for (Text line;
         (attribute->length == 0 || text_starts_with(*rest, " ")) && text_split(rest, '\n', &line);) {
        line.length -= text_ends_with(line, "\r");
        if (line.length == 0)
            return;
        size_t indent = attribute->length > 0;
        buffer_append(attribute, line.chars + indent, line.length - indent);
    }
}

/* In OSGi's list of packages, each package's parameters may come in any order. */
static uint64_t hash_attribute(Text attribute) {
    if (!text_starts_with(attribute, "Export-Package:") && !text_starts_with(attribute, "Import-Package:"))
        return hash_text(attribute, 0);
    uint64_t sum = 0, package = 0;
    bool is_quoted = false;
    for (size_t start = 0, at = 0; at <= attribute.length; at++) {
        int next = at < attribute.length ? attribute.chars[at] : ',';
        is_quoted = at < attribute.length && is_quoted != (next == '"');
        if (!is_quoted && (next == ';' || next == ',')) {
            sum += hash_bytes(attribute.chars + start, at - start, package);
            package += next == ',';
            start = at + 1;
        }
    }
    return sum;
}

/* A build that merges into its last manifest reorders the attributes, folds them anew and names one more
 * tool. */
static uint64_t hash_manifest(const StampedFile *file, Text contents) {
    const StampedFile tools = {.line_starts = STARTS("Created-By:", "Originally-Created-By:", "Tool:")};
    Buffer attribute = {0};
    uint64_t sections = 0, section = 0;
    for (Text rest = contents; rest.length > 0 || section != 0;) {
        take_attribute(&rest, &attribute);
        Text whole = buffer_as_text(&attribute);
        if (whole.length > 0 && !is_stamp(file, whole) && !is_stamp(&tools, whole)) {
            section += hash_attribute(whole);
        } else if (whole.length == 0 && section != 0) {
            sections += hash_bytes(&section, sizeof section, 0);
            section = 0;
        }
    }
    bool failed = attribute.failed;
    buffer_release(&attribute);
    return failed ? hash_text(contents, 0) : sections;
}

uint64_t hash_without_stamps(Text resource_name, Text contents, uint32_t scheme) {
    const StampedFile *file = stamped_file(resource_name);
    if (scheme >= 2 && text_is(resource_name, "META-INF/MANIFEST.MF"))
        return hash_manifest(file, contents);
    uint64_t hash = 0;
    bool in_stamp = false;
    for (Text line; text_split(&contents, '\n', &line);) {
        /* A manifest continues a long line on one that starts with a space. */
        if (!text_starts_with(line, " "))
            in_stamp = file && is_stamp(file, line);
        if (!in_stamp)
            hash = hash_text(line, hash);
    }
    return hash;
}
