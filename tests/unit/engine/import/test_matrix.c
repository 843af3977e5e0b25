#include "import/matrix.h"
#include "support/memory.h"

#include <criterion/criterion.h>
#include <stdlib.h>

#define HEADER "test,cost,requirements\n"

/* The suite as "name=ns:words|...", or the error. */
static char *read_back(const char *text) {
    FILE *in = fmemopen((void *)text, strlen(text), "r");
    Suite suite;
    NameTable words;
    Error error;
    bool read = matrix_read_stream(in, "m", &suite, &words, &error);
    fclose(in);
    if (!read)
        return copy_string(error.message);
    char *result;
    size_t length;
    FILE *out = open_memstream(&result, &length);
    for (const SuiteTest *test = suite.tests; test < suite.tests + suite.test_count; test++) {
        fprintf(out, "%s=%lld%s:", test->name, (long long)test->cost_ns, test->keep ? "!" : "");
        for (uint32_t i = 0; i < test->covers.count; i++)
            fprintf(out, "%s%s", i ? " " : "", name_table_name(&words, test->covers.ids[i]));
        fputc('|', out);
    }
    fclose(out);
    suite_release(&suite);
    name_table_release(&words);
    return result;
}

static void expect(const char *text, const char *start) {
    char *result = read_back(text);
    cr_expect(text_starts_with(text_of(result), start) && (*start == 'm' || strcmp(result, start) == 0),
              "%s\ngave %s", text, result);
    free(result);
}

Test(matrix, saved_in_many_ways_it_is_the_same) {
    const char *const texts[] = {
        HEADER "a,1.5,x y\nb,2,y\n",
        "\xef\xbb\xbftest,cost,requirements\r\na,1.5,x y\r\nb,2,y",
        "test,cost,requirements\ra,1.5,x y\rb,2,y\r",
        "sep=;\nTest;Cost;Requirements\na;1,5;x y\nb;2;y\n",
        "test\tcost\trequirements\na\t1.5\tx y\nb\t2\ty\n",
        "Our \"nightly\" test, 2024\n,,\n\nREQUIREMENTS,notes, Test ,cost\nx y,fine,a,1.5\n,,,\n\ny,,b,2,,\n",
        "\"test\",\"cost\",\"requirements\"\n\"a\",\"1,5\",\" x\n y x\"\n b , 2e0 , y\xc2\xa0\n",
        HEADER "a,1.5,x y\nb,2,y\nTotal,3.5,\n",
    };
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        expect(texts[i], "a=1500000:x y|b=2000000:y|");
}

Test(matrix, odd_but_valid_rows) {
    expect(HEADER "a,0,\nb,-0\n", "a=0:|b=0:|");
    expect(HEADER "\"a, \"\"b\"\" \",1,x\n'=c,0.0000005001,'=y\n", "a, \"b\" =1000000:x|=c=1:=y|");
    expect("test,cost,requirements,keep\na,1,,Yes\nb,1,,no\n", "a=1000000!:|b=1000000:|");
    expect(HEADER "a,1,\nb,1,\ntotal,5,\n", "a=1000000:|b=1000000:|total=5000000:|");
}

Test(matrix, a_cost_is_rounded_from_its_digits) {
    expect(HEADER "a,99999999999.9999994,\n", "a=99999999999999999:|");
    expect(HEADER "a,0.0000005,\nb,4.999999999999999999999e-7,\nc,+.0012345675E3,\nd,0e999999,\ne,1e-99,\n",
           "a=1:|b=0:|c=1234568:|d=0:|e=0:|");
    expect(HEADER "a,1e99999999999999999999,\n", "m:2: the costs add up to more than the limit");
}

Test(matrix, the_rest_of_the_file_settles_a_doubtful_separator) {
    expect(HEADER "a,1.234,\n", "a=1234000:|");
    expect("test;cost;requirements\na;1,234;\n", "a=1234000:|");
    expect(HEADER "a,\"1,234\",\nb,\"0,5\",\n", "a=1234000:|b=500000:|");
    expect(HEADER "a,\"1,234.5\",\nb,\"1,000,000\",\n", "a=1234500000:|b=1000000000000:|");
    expect("test;cost;requirements\na;1.234,5;\nb;1\xc2\xa0"
           "234,5;\n",
           "a=1234500000:|b=1234500000:|");
    expect(HEADER "a,\"1,234\",\n", "m:2: the cost's separator could mark thousands or decimals");
    expect("test;cost;requirements\na;0,5;\nb;1.234;\n", "m:3: the cost's separator could mark");
}

Test(matrix, a_bad_one_gets_its_line_and_cause) {
    expect(
        "hello\n",
        "m: not a matrix or a recording: there is no header line with the columns test, cost, requirements");
    expect("title\ntest,time,requirements\n", "m:2: the header has no 'cost' column");
    expect("test,cost,cost,requirements\n", "m:1: the header has two 'cost' columns");
    expect(HEADER, "m: the matrix has no tests");
    expect(HEADER "a,1,\"x\ny\"\r\n\r\na,2,x\n", "m:5: the test 'a' is also on line 2");
    expect(HEADER "a,-1,x\n", "m:2: the cost -1 is negative");
    expect(HEADER "a,nan,x\n", "m:2: the cost 'nan' is not a number");
    expect(HEADER "a,0x10,x\n", "m:2: the cost '0x10' is not a number");
    expect(HEADER "a,1.2.3,x\n", "m:2: the cost '1.2.3' is not a number");
    expect(HEADER "a,1e9999,x\n", "m:2: the costs add up to more than the limit");
    expect(HEADER "a,,x\n", "m:2: the cost is missing");
    expect(HEADER ",1,x\n", "m:2: the test has no name");
    expect(HEADER "caf\xe9,1,x\n", "m:2: the test's name is not UTF-8");
    expect(HEADER "a,1,5,x\n", "m:2: the row has more fields than the header");
    expect(HEADER "a,1,\"x\nb,1,y\n", "m:2: a quotation mark is never closed");
    expect(HEADER "a,1,\"x\nb,1,\"y\"\n", "m:2: a stray or unclosed quotation mark");
    expect("test,cost,requirements,keep\na,1,x,maybe\n", "m:2: keep must be yes, no or empty");
}
