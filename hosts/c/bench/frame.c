/* What a frame costs through the C library, and how fast it plays. docs/performance.md has the method. */

#include <math.h>
#include <stdio.h>
#include <time.h>

#include "callboard.h"

#define REQUEST(method, params) "{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"" method "\", \"params\": " params "}"

enum { TRIES = 7, FRAMES = 3600 };

static void play_frames(CallboardDrama *drama) {
    for (int frame = 0; frame < FRAMES; frame++) {
        callboard_ask(drama, REQUEST("step", "[0.016666666666666666]"));
        callboard_ask(drama, REQUEST("frame", "[]"));
    }
}

static void play_ten_minutes(CallboardDrama *drama) { callboard_ask(drama, REQUEST("step", "[600]")); }

static double least_seconds(const char *options, void (*play)(CallboardDrama *)) {
    double least = INFINITY;
    for (int attempt = 0; attempt < TRIES; attempt++) {
        CallboardDrama *drama = callboard_open(options);
        clock_t start = clock();
        play(drama);
        least = fmin(least, (double)(clock() - start) / CLOCKS_PER_SEC);
        callboard_close(drama);
    }
    return least;
}

int main(void) {
    double frames = least_seconds("{\"story\": \"haunt-scene\", \"director\": \"none\"}", play_frames);
    printf("a frame: %.0f us\n", frames / FRAMES * 1e6);
    printf("ten minutes: %.2f s\n", least_seconds("{\"story\": \"haunt\"}", play_ten_minutes));
    return 0;
}
