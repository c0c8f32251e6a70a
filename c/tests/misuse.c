// A game's mistakes are answered with a result, and harm nothing.

#include <pthread.h>

#include "support.h"

static PwLoader loader;
static PwStory story;
static PwSession session;

// Places for results that are not looked at.
static uint64_t made;
static PwStatus status;
static PwStanding standing;
static PwEvents events;
static PwTexts texts;
static PwBytes bytes;
static PwValue value;
static const char *text;

static void silent(void *kept, PwCall call, const PwValue *args, size_t count) {
    (void)args, (void)count;
    if (kept) *(PwCall *)kept = call;
}

// Makes every call that takes a session.
static void as_session(uint64_t handle, PwResult expected) {
    const PwResult results[] = {
        pw_session_step(handle, 1, &status),
        pw_session_step_for(handle, 1, &status),
        pw_session_events(handle, NULL, &buffer, &events),
        pw_session_events_json(handle, &buffer, &text),
        pw_session_choose(handle, 0),
        pw_session_input(handle, "Sam"),
        pw_session_leave_to_chance(handle),
        pw_session_standing(handle, &standing),
        pw_session_command(handle, 0, "{\"journal\":true}", &buffer, &text),
        pw_session_eval(handle, "1", &buffer, &value),
        pw_session_set(handle, "gold = 1"),
        pw_session_read(handle, "gold", NULL, 0, &buffer, &value),
        pw_session_write(handle, "gold", NULL, 0, &(PwValue){0}),
        pw_session_bind(handle, "price", silent, NULL),
        pw_session_unbound(handle, &buffer, &texts),
        pw_session_save(handle, &buffer, &bytes),
        pw_session_save_file(handle, "target/never.save"),
        pw_session_load(handle, NULL, 0, &buffer, &texts),
        pw_session_load_file(handle, "target/never.save", &buffer, &texts),
        pw_session_reload(handle, story, &buffer, &texts),
        pw_session_undo(handle, 1),
        pw_session_replay(handle),
    };
    for (size_t i = 0; i < sizeof results / sizeof *results; i++) EXPECT(results[i] == expected);
}

static void is_no_loader(uint64_t handle) {
    FAILS(pw_loader_add_mod(handle, "mods"), PW_BAD_HANDLE, "no loader");
    FAILS(pw_loader_load(handle, &made), PW_BAD_HANDLE, "no loader");
    FAILS(pw_loader_load_in(handle, "en", &made), PW_BAD_HANDLE, "no loader");
    FAILS(pw_loader_languages(handle, &buffer, &texts), PW_BAD_HANDLE, "no loader");
    FAILS(pw_loader_watch(handle, false), PW_BAD_HANDLE, "no loader");
    FAILS(pw_loader_edited(handle, &made), PW_BAD_HANDLE, "no loader");
}

static void is_no_story(uint64_t handle) {
    FAILS(pw_story_translate(handle, "home", &buffer, &text), PW_BAD_HANDLE, "no story");
    FAILS(pw_session_new(handle, 1, false, &made), PW_BAD_HANDLE, "no story");
    FAILS(pw_session_reload(session, handle, &buffer, &texts), PW_BAD_HANDLE, "no story");
}

static void is_no_call(uint64_t handle) {
    FAILS(pw_call_return(handle, &(PwValue){0}), PW_BAD_HANDLE, "no call");
    FAILS(pw_call_fail(handle, "late"), PW_BAD_HANDLE, "no call");
}

static void texts_have_a_limit(void) {
    static char blank[(1 << 20) + 2];
    memset(blank, ' ', sizeof blank - 1);
    FAILS(pw_session_set(session, blank), PW_BAD_ARGUMENT, "`effects` is longer than the limit of 1 MiB");
    FAILS(pw_session_command(session, 0, blank, &buffer, &text), PW_BAD_ARGUMENT, "limit of 1 MiB");
}

static void handles_are_checked(void) {
    PwSession freed = start(story);
    OK(pw_free(freed));
    // A later object must not inherit the number.
    PwSession later = start(story);
    const uint64_t nothings[] = {0, freed, UINT64_MAX};
    for (size_t i = 0; i < 3; i++) {
        as_session(nothings[i], PW_BAD_HANDLE);
        is_no_loader(nothings[i]);
        is_no_story(nothings[i]);
        is_no_call(nothings[i]);
    }
    FAILS(pw_free(freed), PW_BAD_HANDLE, "has been freed");
    OK(pw_free(0));
    as_session(story, PW_BAD_HANDLE);
    is_no_loader(session);
    is_no_story(loader);
    is_no_call(session);
    FAILS(pw_session_command(session, story, "{\"reload\":true}", &buffer, &text), PW_BAD_HANDLE, "no loader");
    OK(pw_free(later));
}

static void arguments_are_checked(void) {
    const PwResult results[] = {
        pw_loader_new(NULL, &made),
        pw_loader_new(STORY, NULL),
        pw_loader_from_files("own", NULL, 1, &made),
        pw_loader_from_files("own", &(PwFile){0}, 1, &made),
        pw_loader_from_files("own", &(PwFile){"a.story", {NULL, 1}}, 1, &made),
        pw_loader_add_mod(loader, NULL),
        pw_loader_load(loader, NULL),
        pw_loader_load_in(loader, NULL, &made),
        pw_story_translate(story, NULL, &buffer, &text),
        pw_session_new(story, 1, false, NULL),
        pw_session_step(session, 1, NULL),
        pw_session_events(session, NULL, NULL, &events),
        pw_session_events(session, NULL, &buffer, NULL),
        pw_session_events(session, NULL, &(PwBuffer){.capacity = 8}, &events),
        pw_session_input(session, NULL),
        pw_session_input(session, "Zo\xEB"),
        pw_session_standing(session, NULL),
        pw_session_command(session, 0, NULL, &buffer, &text),
        pw_session_eval(session, NULL, &buffer, &value),
        pw_session_set(session, NULL),
        pw_session_read(session, "bulk", NULL, 1, &buffer, &value),
        pw_session_read(session, "bulk", &(const char *){NULL}, 1, &buffer, &value),
        pw_session_write(session, "gold", NULL, 0, NULL),
        pw_session_write(session, "gold", NULL, 0, &(PwValue){.kind = 99}),
        pw_session_write(session, "gold", NULL, 0, &(PwValue){.kind = PW_VALUE_KIND_NUMBER, .number = INT64_MIN}),
        pw_session_write(session, "motto", NULL, 0, &(PwValue){.kind = PW_VALUE_KIND_TEXT}),
        pw_session_bind(session, "price", NULL, NULL),
        pw_session_save_file(session, NULL),
        pw_session_load(session, NULL, 1, &buffer, &texts),
        pw_session_load(session, (const uint8_t *)"", SIZE_MAX, &buffer, &texts),
    };
    for (size_t i = 0; i < sizeof results / sizeof *results; i++) EXPECT(results[i] == PW_BAD_ARGUMENT);
    EXPECT(same(pw_last_error(NULL), "") && same(pw_last_error_json(NULL), ""));
    FAILS(pw_loader_edited(loader, &made), PW_REFUSED, "watch");
    EXPECT(gold(session) == 10);
}

static void *no_memory(void *data, size_t size) {
    (void)data, (void)size;
    return NULL;
}

// Each size is a block of its own, at an odd address, so that valgrind sees any write beyond it.
static void a_small_buffer_is_never_overrun(void) {
    PwSession waiting = start(story);
    step(waiting, PW_STATUS_WAITING);
    PwResult result = PW_NO_ROOM;
    for (size_t size = 0; result == PW_NO_ROOM; size += 7) {
        char *block = calloc(size + 1, 1);
        EXPECT(block);
        result = pw_session_events(waiting, NULL, &(PwBuffer){block + 1, size, size % 2 ? no_memory : NULL}, &events);
        EXPECT(result == PW_OK ? same(events.items[2].text, "Morning.") : events.count == 0);
        free(block);
    }
    OK(result);
    OK(pw_free(waiting));
}

static void *finds_the_session_busy(void *unused) {
    as_session(session, PW_BUSY);
    FAILS(pw_free(session), PW_BUSY, "in use");
    return unused;
}

static void comes_back_in(void *other, PwCall call, const PwValue *args, size_t count) {
    (void)args, (void)count;
    pthread_t thread;
    finds_the_session_busy(NULL);
    EXPECT(!pthread_create(&thread, NULL, finds_the_session_busy, NULL) && !pthread_join(thread, NULL));
    // Any other session is free, even with the buffer that the outer call was given, which this moves.
    OK(pw_session_save(*(PwSession *)other, &buffer, &bytes));
    PwValue motto;
    OK(pw_session_eval(*(PwSession *)other, "motto", &buffer, &motto));
    OK(pw_call_return(call, &motto));
}

static void a_function_cannot_come_back_into_its_session(void) {
    PwSession other = start(story);
    PwValue line = {.kind = PW_VALUE_KIND_TEXT, .text = "motto = greeting"};
    OK(pw_session_bind(session, "greeting", comes_back_in, &other));
    OK(pw_session_write(session, "motto", NULL, 0, &line));
    free(buffer.data);
    buffer = (PwBuffer){.grow = realloc};
    // The effects lie in the buffer.
    OK(pw_session_read(session, "motto", NULL, 0, &buffer, &line));
    OK(pw_session_set(session, line.text));
    OK(pw_session_eval(session, "motto is greeting & motto is \"Onward\"", &buffer, &line));
    EXPECT(line.number == 1);
    OK(pw_free(other));
}

static void misbehaves(void *how, PwCall call, const PwValue *args, size_t count) {
    (void)args, (void)count;
    PwValue one = number(1);
    if (same(how, "fail")) OK(pw_call_fail(call, "no voice"));
    if (same(how, "number")) OK(pw_call_return(call, &one));
    if (same(how, "free")) OK(pw_free(call));
}

static void greeting_fails(PwFunction function, void *user, const char *words) {
    OK(pw_session_bind(session, "greeting", function, user));
    FAILS(pw_session_eval(session, "greeting", &buffer, &value), PW_MISTAKES, words);
}

static void a_function_that_goes_wrong_is_a_fault(void) {
    PwCall kept = 0;
    greeting_fails(silent, &kept, "no result");
    is_no_call(kept);
    greeting_fails(misbehaves, "number", "wrong sort");
    greeting_fails(misbehaves, "free", "freed its own call");
    greeting_fails(misbehaves, "fail", "no voice");
    OK(pw_session_step(session, UINT32_MAX, &status));
    OK(pw_session_events(session, NULL, &buffer, &events));
    EXPECT(events.count > 0 && events.items[0].kind == PW_EVENT_KIND_FAULT && strstr(events.items[0].text, "no voice"));
}

int main(void) {
    OK(pw_loader_new(STORY, &loader));
    OK(pw_loader_load(loader, &story));
    session = start(story);
    handles_are_checked();
    texts_have_a_limit();
    arguments_are_checked();
    a_small_buffer_is_never_overrun();
    a_function_cannot_come_back_into_its_session();
    a_function_that_goes_wrong_is_a_fault();
    OK(pw_free(loader));
    OK(pw_free(story));
    OK(pw_free(session));
    free(buffer.data);
    return EXIT_SUCCESS;
}
