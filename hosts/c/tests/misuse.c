/* Whatever a caller gets wrong is an error, and many dramas can share a process. */

#include <assert.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "callboard.h"

enum { THREADS = 4 };

static const char *const OPTIONS = "{\"files\": {\"story.ron\": \"Story(format: 1, plan: \\\"a..\\\", legend: "
                                   "{\\\"a\\\": \\\"a\\\"}, rooms: {\\\"a\\\": ()})\"}}";
static const char *const STEP = "{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"step\", \"params\": [1]}";

static void expect(int holds) { assert(holds); }

static void expect_text(const char *text, const char *part) { expect(text != NULL && strstr(text, part) != NULL); }

static void expect_refusal(const char *options, const char *why) {
    expect(callboard_open(options) == NULL);
    expect_text(callboard_last_error(), why);
}

static void bad_options_open_nothing(void) {
    expect_refusal(NULL, "`options` is null");
    expect_refusal("", "in the options");
    expect_refusal("{}", "give a `story`");
    expect_refusal("{\"story\": \"\xff\"}", "in the options");
    expect_refusal("{\"story\": \"arena\", \"sead\": 1}", "unknown field `sead`");
    expect_refusal("{\"story\": \"arena\", \"director\": \"kind\"}", "`timer`");
    expect_refusal("{\"story\": \"no/such/story\"}", "no/such/story");
    expect_refusal("{\"files\": {\"story.ron\": {\"base64\": \"?\"}}}", "in `story.ron`");
    expect_refusal("{\"files\": {\"story.ron\": \"Story(format: 1, \\u0000)\"}}", "story.ron:1");
}

static void bad_requests_and_handles_get_errors(void) {
    CallboardDrama *drama = callboard_open(OPTIONS);
    expect(drama != NULL && *callboard_last_error() == '\0');
    expect(callboard_ask(drama, NULL) == NULL);
    expect_text(callboard_last_error(), "`request` is null");
    expect_text(callboard_ask(drama, "{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"\xff\"}"), "-32700");
    expect_text(callboard_ask(drama, callboard_ask(drama, STEP)), "-32600");
    expect(*callboard_ask(drama, "{\"jsonrpc\": \"2.0\", \"method\": \"state\"}") == '\0');
    expect(callboard_ask(NULL, STEP) == NULL && callboard_close(NULL) == -1);
    expect_text(callboard_last_error(), "the handle is null");

    expect(callboard_close(drama) == 0);
    CallboardDrama *next = callboard_open(OPTIONS);
    expect(callboard_ask(drama, STEP) == NULL && callboard_close(drama) == -1);
    expect_text(callboard_last_error(), "has been closed");
    expect(callboard_close(next) == 0);
}

static void *play_two(void *unused) {
    expect(*callboard_last_error() == '\0');
    CallboardDrama *one = callboard_open(OPTIONS);
    CallboardDrama *other = callboard_open(OPTIONS);
    const char *kept = callboard_ask(one, STEP);
    callboard_ask(other, STEP);
    expect_text(callboard_ask(other, STEP), "\"t\":2.0");
    expect(callboard_close(other) == 0);
    expect_text(kept, "\"t\":1.0");
    expect(callboard_close(one) == 0);
    return unused;
}

static void dramas_and_errors_keep_to_themselves(void) {
    pthread_t threads[THREADS];
    expect_refusal(NULL, "is null");
    for (int index = 0; index < THREADS; index++) {
        expect(pthread_create(&threads[index], NULL, play_two, NULL) == 0);
    }
    for (int index = 0; index < THREADS; index++) {
        expect(pthread_join(threads[index], NULL) == 0);
    }
    expect_text(callboard_last_error(), "is null");
}

int main(void) {
    bad_options_open_nothing();
    bad_requests_and_handles_get_errors();
    dramas_and_errors_keep_to_themselves();
    return EXIT_SUCCESS;
}
