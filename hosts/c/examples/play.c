/* Plays half a minute of a story, and prints each reply in which something happened.
 *
 *     ./play '{"story": "haunt-scene", "seed": 3}'
 *
 * A game would read the replies with the JSON library that it already has. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "callboard.h"

enum { FRAMES = 30 * 60 };

/* Gives the reply, which lasts until the next call on this drama. */
static const char *call(CallboardDrama *drama, const char *method, const char *params) {
    char request[256];
    snprintf(request, sizeof request, "{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"%s\", \"params\": %s}", method,
             params);
    const char *reply = callboard_ask(drama, request);
    if (reply == NULL) {
        fprintf(stderr, "%s\n", callboard_last_error());
        exit(EXIT_FAILURE);
    }
    return reply;
}

int main(int argc, char **argv) {
    CallboardDrama *drama = callboard_open(argc > 1 ? argv[1] : "{\"story\": \"haunt-scene\"}");
    if (drama == NULL) {
        fprintf(stderr, "%s\n", callboard_last_error());
        return EXIT_FAILURE;
    }
    puts(call(drama, "command", "{\"text\": \"look\"}"));
    for (int frame = 0; frame < FRAMES; frame++) {
        const char *reply = call(drama, "step", "{\"seconds\": 0.016666666666666666}");
        if (strstr(reply, "\"events\":[]") == NULL) {
            puts(reply);
        }
    }
    puts(call(drama, "frame", "{}"));
    callboard_close(drama);
    return EXIT_SUCCESS;
}
