#include "support/csv_field.h"
#include "support/human.h"
#include "support/json.h"
#include "support/suggest.h"
#include "support/template.h"
#include "support/terminal.h"

#include <criterion/criterion.h>
#include <math.h>

static char written[256];

static FILE *capture(void) {
    memset(written, 0, sizeof written);
    FILE *out = fmemopen(written, sizeof written - 1, "w");
    cr_assert_not_null(out);
    return out;
}

static const char *captured(FILE *out) {
    fclose(out);
    return written;
}

Test(human, durations_round_into_the_next_unit) {
    const struct {
        int64_t ns;
        const char *text;
    } cases[] = {{0, "0 ms"},
                 {42000, "0.042 ms"},
                 {4200000, "4.2 ms"},
                 {99960000, "100 ms"},
                 {999600000, "1.00 s"},
                 {59960000000, "1m 00s"},
                 {-260000000000, "-4m 20s"},
                 {3599900000000, "1h 00m"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Human duration = human_duration(cases[i].ns);
        cr_assert_str_eq(duration.text, cases[i].text);
    }
}

static bool says(Human human, const char *text) {
    return strcmp(human.text, text) == 0;
}

Test(human, nearly_all_is_not_all) {
    cr_assert(says(human_percent(0.99999), "99.9%") && says(human_percent(1), "100%"));
    cr_assert(says(human_percent(0.00001), "<0.1%") && says(human_share(0, 0), "0%"));
}

Test(human, counts_are_grouped_and_nouns_agree) {
    cr_assert(says(human_plural(1234567, "class"), "1,234,567 classes"));
    cr_assert(says(human_plural(1, "test"), "1 test") && says(human_count(100), "100"));
}

Test(terminal, control_characters_and_broken_utf8_are_escaped) {
    Printable text = printable("a\033[2J\xc2\x9b é");
    cr_assert_str_eq(text.text, "a\\x1b[2J\\x9b é");
    text = printable("caf\xe9");
    cr_assert_str_eq(text.text, "caf\\xe9");
}

Test(terminal, long_text_is_cut_between_characters) {
    char name[3002] = "x";
    for (char *end = name + 1; end < name + 3000;)
        end = stpcpy(end, "€");
    Printable text = printable(name);
    cr_assert(text_is_utf8(text_of(text.text)) && text_ends_with(text_of(text.text), "€..."));
}

Test(json_output, takes_any_name_and_any_number) {
    json_t *object = json_object();
    json_put(object, "\xff", json_text("</script>\xed\xa0\x80"));
    json_put(object, "ms", json_ms(100000));
    json_put(object, "ratio", json_figure(NAN));
    FILE *out = capture();
    json_print_in_html(out, object);
    const char *text = captured(out);
    cr_assert_str_eq(text,
                     "{\"\\\\xff\":\"\\u003c/script>\\\\xed\\\\xa0\\\\x80\",\"ms\":0.1,\"ratio\":null}");
}

Test(csv_field, formulas_stay_text) {
    const char *const cases[][2] = {{"plain", "plain"}, {"=1+1", "'=1+1"},
                                    {"'@x", "''@x"},    {"'quoted'", "'quoted'"},
                                    {" -1", "' -1"},    {"a;=b \"c\"", "\"a;=b \"\"c\"\"\""}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        FILE *out = capture();
        csv_field_write(out, cases[i][0]);
        const char *text = captured(out);
        cr_assert_str_eq(text, cases[i][1]);
        cr_assert(*text == '"' || text_is(csv_field_unguard(text_of(text)), cases[i][0]));
    }
}

static void fill_slot(FILE *out, Text slot, void *name) {
    html_write_text(out, text_is(slot, "name") ? name : "?");
}

Test(template, a_value_is_neither_markup_nor_a_slot) {
    char name[] = "<b a=\"&\">{{name}}";
    FILE *out = capture();
    template_write(out, "<p>{{name}}</p>{{other}}{{", fill_slot, name);
    const char *text = captured(out);
    cr_assert_str_eq(text, "<p>&#60;b a=&#34;&#38;&#34;&#62;{{name}}</p>?{{");
}

static const char *suggested(const char *typed) {
    Suggestion suggestion = {.typed = typed};
    const char *const candidates[] = {"record", "reduce", "report", "prioritize"};
    for (size_t i = 0; i < 4; i++)
        suggestion_offer(&suggestion, candidates[i]);
    return suggestion.best ? suggestion.best : "nothing";
}

Test(suggest, offers_only_what_is_close) {
    cr_assert_str_eq(suggested("redcue"), "reduce");
    cr_assert_str_eq(suggested("REPORD"), "record");
    cr_assert_str_eq(suggested("prio"), "prioritize");
    cr_assert_str_eq(suggested("compile"), "nothing");
}
