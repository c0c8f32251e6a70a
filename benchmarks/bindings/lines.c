// Plays a pack through the C interface, taking every event, and prints the lines and the processor's seconds.
// usage: lines PACK MENUS [MODS]

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "plotwright.h"

int main(int argc, char **argv) {
    PwBuffer buffer = {.grow = realloc};
    PwLoader loader;
    PwStory story;
    PwSession session;
    if (argc != 3 && argc != 4) return EXIT_FAILURE;
    bool failed = pw_loader_new(argv[1], &loader) || (argc == 4 && pw_loader_add_mod(loader, argv[3])) ||
                  pw_loader_load(loader, &story) || pw_session_new(story, 1, false, &session);

    long lines = 0, menus = strtol(argv[2], NULL, 10);
    clock_t began = clock();
    for (PwStatus status = PW_STATUS_RUNNING; !failed && status != PW_STATUS_ENDED;) {
        PwEvents events = {0};
        failed = pw_session_step(session, UINT32_MAX, &status) || pw_session_events(session, NULL, &buffer, &events);
        for (size_t i = 0; i < events.count; i++) lines += events.items[i].kind == PW_EVENT_KIND_LINE;
        if (status != PW_STATUS_WAITING) continue;
        if (menus-- == 0) break;
        failed = failed || pw_session_leave_to_chance(session);
    }
    printf("%ld %f\n", lines, (double)(clock() - began) / CLOCKS_PER_SEC);
    fputs(pw_last_error(&buffer), stderr);
    return failed;
}
