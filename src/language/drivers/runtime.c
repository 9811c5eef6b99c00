/* The main loop of the C and C++ drivers, in what both languages accept. See src/run/records.rs. */
#pragma GCC optimize("O0") /* Optimising this would take longer than it could save. */
#include "knightcheck_runtime.h"
#include "knightcheck_stack.c"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

typedef struct kc_value Value;
typedef struct kc_level Level;

int kc_count, kc_block_length = 1;
unsigned kc_most_items = -1;
const Value *kc_arguments;
static int has_record, is_setting_up;

enum { MOST_OUT = 256 };
static char *out;
static Level out_item;

void *kc_allocate(unsigned long long size) {
    /* The slack keeps a small overrun, which golfed code lives with, out of other memory. */
    void *memory = calloc(size + 64, 1);
    if (!memory) abort();
    return memory;
}

void *kc_make_out(Level item) {
    out_item = item;
    return out = (char *)kc_allocate(MOST_OUT * item.size);
}

/* Requests */

static Value *append(Value *list) {
    int is_full = (list->length & (list->length - 1)) == 0;
    if (is_full) list->items = (Value *)realloc(list->items, (2 * list->length + 1) * sizeof(Value));
    if (!list->items) abort();
    return (Value *)memset(&list->items[list->length++], 0, sizeof(Value));
}

static int parse_character(char **at) {
    static const char letters[] = "nrtbf", meanings[] = "\n\r\t\b\f";
    char digits[5] = {0};
    const char *letter;
    if (**at != '\\') return (unsigned char)*(*at)++;
    *at += 2;
    if ((letter = strchr(letters, (*at)[-1]))) return meanings[letter - letters];
    if ((*at)[-1] != 'u') return (*at)[-1];
    memcpy(digits, *at, 4);
    *at += 4;
    return (int)strtol(digits, 0, 16);
}

static void parse(char **at, Value *value) {
    char first = *(*at)++;
    if (first == '[' || first == '{') {
        value->tag = first == '[' ? KC_LIST : strncmp(*at, "\"out\"", 5) ? KC_UNKNOWN : KC_OUT;
        while (**at && **at != ']' && **at != '}') {
            parse(at, append(value));
            if (**at == ',' || **at == ':') ++*at;
        }
        ++*at;
    } else if (first == '"') {
        value->tag = KC_TEXT;
        while (**at && **at != '"') {
            Value *character = append(value);
            character->tag = KC_TEXT;
            character->bits = value->bits = parse_character(at);
            character->length = 1;
        }
        ++*at;
    } else if (first == 't' || first == 'f') {
        value->tag = KC_TRUTH;
        value->bits = first == 't';
        *at += value->bits ? 3 : 4;
    } else {
        value->tag = KC_NUMBER;
        value->is_negative = first == '-';
        value->bits = strtoull(*at - 1, 0, 10);
        *at += strspn(*at, "0123456789");
    }
}

static void release(Value *value) {
    for (int i = 0; value->items && i < value->length; i++) release(&value->items[i]);
    free(value->items);
}

static char *read_requests(void) {
    size_t length = 0, room = 1 << 16, got;
    char *text = (char *)malloc(room);
    while (text && (got = fread(text + length, 1, room - length - 1, stdin)) > 0) {
        length += got;
        if (length + 1 == room) text = (char *)realloc(text, room *= 2);
    }
    if (!text) abort();
    text[length] = 0;
    return text;
}

/* Arguments */

int kc_read_integer(const Value *value, void *to, int size, int is_signed) {
    unsigned long long magnitude = value->is_negative ? ~value->bits : value->bits;
    if (value->tag != KC_NUMBER || (value->is_negative && !is_signed)) return 0;
    if (size < 8 && magnitude >> (8 * size - is_signed)) return 0;
    if (size == 1) *(unsigned char *)to = value->bits;
    if (size == 2) *(unsigned short *)to = value->bits;
    if (size == 4) *(unsigned *)to = value->bits;
    if (size == 8) *(unsigned long long *)to = value->bits;
#ifdef __SIZEOF_INT128__
    if (size == 16) *(__int128 *)to = value->is_negative ? ~(__int128)magnitude : (__int128)magnitude;
#endif
    return 1;
}

int kc_read_truth(const Value *value, void *to) {
    *(char *)to = value->bits;
    return (value->tag == KC_TRUTH || value->tag == KC_NUMBER) && value->bits <= 1;
}

int kc_read_character(const Value *value, void *to) {
    if (value->tag != KC_TEXT) return kc_read_integer(value, to, 1, 1);
    *(char *)to = value->bits;
    return value->length == 1;
}

/* Fills an array of `room` items. A text may leave some over, and a list may not. */
static int read_items(const Value *value, char *to, const Level *item, long long room) {
    if (value->tag == KC_TEXT) {
        if (item->size != 1 || item->kind > KC_CHAR || item->kind == KC_BOOL || value->length > room) return 0;
        for (int i = 0; value->items && i < value->length; i++) to[i] = value->items[i].bits;
        return 1;
    }
    if (value->tag != KC_LIST || value->length != room) return 0;
    for (int i = 0; i < value->length; i++)
        if (!kc_read(&value->items[i], to + i * item->size, item)) return 0;
    return 1;
}

static int read_pointer(const Value *value, void *to, const Level *item, long long room) {
    *(void **)to = kc_allocate((room + 1) * item->size);
    return read_items(value, *(char **)to, item, room);
}

int kc_read(const Value *value, void *to, const Level *level) {
    int number;
    switch (level->kind) {
    case KC_SIGNED:
    case KC_UNSIGNED: return kc_read_integer(value, to, level->size, level->kind == KC_SIGNED);
    case KC_BOOL: return kc_read_truth(value, to);
    case KC_CHAR: return kc_read_character(value, to);
    case KC_REAL:
        if (!kc_read_integer(value, &number, sizeof number, 1)) return 0;
        if (level->size == sizeof(float)) *(float *)to = number;
        else *(double *)to = number;
        return 1;
    case KC_POINTER: return read_pointer(value, to, level + 1, value->length);
    case KC_ARRAY: return level[1].size && read_items(value, (char *)to, level + 1, level->size / level[1].size);
    default: return 0;
    }
}

/* A parameter that is declared as an array is a pointer. Its size is 0 if it gives no length. */
int kc_read_parameter(const Value *value, void *to, const Level *level) {
    if (value->tag == KC_OUT && (level->kind == KC_ARRAY || level->kind == KC_POINTER))
        return (*(void **)to = kc_make_out(level[1])) != 0;
    if (level->kind != KC_ARRAY) return kc_read(value, to, level);
    return read_pointer(value, to, level + 1, level->size ? level->size / level[1].size : value->length);
}

/* Records */

void kc_start_record(char mark) {
    has_record = 1;
    /* What a setup function returns is left as mere output, but its failure is a failure to load. */
    if (!is_setting_up) printf("\x1e%c", mark);
    else if (mark == '!') printf("\x1e-"), is_setting_up = 0;
}

void kc_write_character(char character) {
    if (!is_setting_up) putchar(character == '\n' ? '\x1f' : character);
}

void kc_write_text(const char *text) {
    while (text && *text) kc_write_character(*text++);
}

void kc_write_integer(unsigned long long bits, int is_signed) {
    if (!is_setting_up) printf(is_signed ? "%lld" : "%llu", bits);
}

void kc_write_real(double number) {
    if (!is_setting_up) printf("%.20g", number + 0.0);
}

void kc_write(const void *from, Level level) {
    int is_signed = level.kind != KC_UNSIGNED;
    if (level.kind == KC_POINTER) kc_write_text(*(char **)from);
    else if (level.kind == KC_BOOL) kc_write_text(*(char *)from ? "true" : "false");
    else if (level.kind == KC_REAL) kc_write_real(level.size == sizeof(float) ? *(float *)from : *(double *)from);
    else if (level.size == 1) kc_write_integer(is_signed ? *(signed char *)from : *(unsigned char *)from, 1);
    else if (level.size == 2) kc_write_integer(is_signed ? *(short *)from : *(unsigned short *)from, 1);
    else if (level.size == 4) kc_write_integer(is_signed ? (long long)*(int *)from : *(unsigned *)from, 1);
    else kc_write_integer(*(unsigned long long *)from, is_signed);
}

void kc_write_list(const void *from, unsigned long long size, Level item) {
    if (item.kind > KC_CHAR) return;
    kc_start_record('=');
    kc_write_character('[');
    for (unsigned at = 0; at < size / item.size && at < kc_most_items; at++) {
        if (at) kc_write_character(',');
        kc_write((const char *)from + at * item.size, item);
    }
    kc_write_character(']');
}

/* A struct or an array is written as the ints that it has room for, or else as its bytes. */
int kc_write_out(const void *result, Level level) {
    Level part = {KC_SIGNED, out_item.size % sizeof(int) ? 1 : sizeof(int)};
    if (!out || level.kind > KC_UNSIGNED || level.size < sizeof(int)) return 0;
    kc_write_character('[');
    for (int at = 0; at < *(const int *)result && at < MOST_OUT; at++) {
        Level each = out_item.kind > KC_CHAR ? part : out_item;
        kc_write_text(at ? ",[" : "[");
        for (unsigned byte = 0; byte < out_item.size; byte += each.size) {
            if (byte) kc_write_character(',');
            kc_write(out + at * out_item.size + byte, each);
        }
        kc_write_character(']');
    }
    kc_write_character(']');
    return 1;
}

static void end_record(void) {
    putchar('\n');
    fflush(stdout); /* A crash must not take earlier answers with it. */
}

/* Calls */

static Value block[KC_BLOCK];
static int is_timing;
static long long nanoseconds_calling;

static long long nanoseconds_now(void) {
#ifdef _WIN32
    return 0; /* Its clock needs a further library. With no time written, the whole process is timed. */
#else
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
#endif
}

int kc_select(int at) {
    if (!is_setting_up) kc_arguments = block[at].items + 2;
    return 1;
}

int kc_next_step(int step) {
    if (!step) return is_timing ? KC_STORING : KC_ANSWERING;
    if (step == KC_STORING) nanoseconds_calling -= nanoseconds_now();
    if (step == KC_CALLING) nanoseconds_calling += nanoseconds_now();
    return step == KC_STORING ? KC_CALLING : 0;
}

/* Serves up to `most` requests from `at`, all for one function. Returns the next request, or null. */
static char *serve_block(char *at, int most) {
    const struct kc_entry *entry = kc_entries;
    unsigned long long index;
    for (kc_block_length = 0; at && kc_block_length < most; at = strchr(at, '['))
        parse(&at, (Value *)memset(&block[kc_block_length++], 0, sizeof(Value)));
    index = block->items[0].bits;
    while (entry->name && (!entry->is_listed || index-- > 0)) entry++;
    kc_count = block->length - 2;
    has_record = 0;
    out = 0;
    kc_most_items = -1;
    if (entry->call && !block->items[1].bits && entry->least <= kc_count && kc_count <= entry->most) entry->call();
    for (int i = 0; i < kc_block_length; i++) release(&block[i]);
    return at;
}

/* Writes the time of the fastest pass over the requests from `first`. */
static void time_calls(char *first, long long milliseconds) {
    long long fastest = 0, end = nanoseconds_now() + milliseconds * 1000000;
    is_timing = 1;
    do {
        nanoseconds_calling = 0;
        for (char *at = first; at;) at = serve_block(at, KC_BLOCK);
        if (!fastest || nanoseconds_calling < fastest) fastest = nanoseconds_calling;
    } while (fastest && nanoseconds_now() < end);
    if (fastest) printf("\x1e#%lld\n", fastest);
}

int main(void) {
    const struct kc_entry *entry;
    const char *time_for_passes = getenv("KNIGHTCHECK_TIME");
    char *at, *second = 0;
#ifdef _WIN32
    _setmode(_fileno(stdout), _O_BINARY);
#endif
    at = read_requests();
    if (strtol(at, &at, 10) == 1) setvbuf(stdout, 0, _IONBF, 0);
    for (entry = kc_entries; entry->name; entry++)
        if (entry->is_listed)
            printf("\x1e@%s\x1d%d\x1d%d\x1d%s\n", entry->name, entry->least, entry->most, entry->words);
    is_setting_up = 1;
    for (entry = kc_entries; entry->name && is_setting_up; entry++)
        if (entry->is_setup) printf("\x1e*%s\n", entry->name), entry->call();
    if (!is_setting_up) return end_record(), 0;
    is_setting_up = 0;
    kc_start_record('+');
    end_record();
    for (at = strchr(at, '['); at;) {
        at = serve_block(at, 1);
        if (!has_record) kc_start_record('?');
        end_record();
        if (!second) second = at;
    }
    if (time_for_passes && second) time_calls(second, atoi(time_for_passes));
    return 0;
}
