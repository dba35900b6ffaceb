/* The C host, for the conformance suite: a line of options, and then a reply for each line of request. */

#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>

#include "callboard.h"

int main(void) {
    char *line = NULL;
    size_t capacity = 0;
    CallboardDrama *drama = getline(&line, &capacity, stdin) > 0 ? callboard_open(line) : NULL;
    if (drama == NULL) {
        fprintf(stderr, "%s\n", callboard_last_error());
        free(line);
        return EXIT_FAILURE;
    }
    for (ssize_t length; (length = getline(&line, &capacity, stdin)) > 0;) {
        line[length - 1] = '\0';
        puts(callboard_ask(drama, line));
        fflush(stdout);
    }
    free(line);
    return callboard_close(drama);
}
