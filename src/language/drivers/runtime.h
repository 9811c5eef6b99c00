/* What the C and C++ drivers share. It includes nothing, since golfed code redeclares the library. */

enum { kc_false, kc_true };
enum kc_tag { KC_NUMBER, KC_TRUTH, KC_TEXT, KC_LIST, KC_OUT, KC_UNKNOWN };

/* An argument. The items of a text are its characters, as texts of length 1. */
struct kc_value {
    enum kc_tag tag;
    int is_negative;
    unsigned long long bits;
    int length;
    struct kc_value *items;
};

struct kc_entry {
    const char *name;
    int least, most;
    const char *words;
    int is_listed, is_setup;
    /* It starts no record if the arguments do not fit. */
    void (*call)(void);
};

/* The last has no name. */
extern const struct kc_entry kc_entries[];

extern int kc_count;
/* How many items of a list are written. A table may keep the lengths of its lists apart. */
extern unsigned kc_most_items;
extern const struct kc_value *kc_arguments;

/* A call is answered in one step. To be timed, a block of calls has its arguments stored, and is then made. */
enum { KC_ANSWERING = 1, KC_STORING, KC_CALLING, KC_BLOCK = 256 };
extern int kc_block_length;
int kc_next_step(int step);
int kc_select(int at);

#define KC_EACH                                                               \
    for (int kc_step = 0; (kc_step = kc_next_step(kc_step));)                 \
        for (int kc_at = 0, kc_end = kc_block_length;                         \
             kc_at < kc_end && (kc_step == KC_CALLING || kc_select(kc_at)); kc_at++)

/* Stops the optimiser from dropping a call, or merging it with the next. */
#define KC_KEEP(result) __asm__ __volatile__("" : : "r"(&result) : "memory")

/* Zeroed memory that is never freed: a solver may keep its argument, or free it itself. */
void *kc_allocate(unsigned long long size);

/* Each stores `value` at `to`, or returns 0 if it does not fit. */
int kc_read_integer(const struct kc_value *value, void *to, int size, int is_signed);
int kc_read_truth(const struct kc_value *value, void *to);
int kc_read_character(const struct kc_value *value, void *to);

void kc_start_record(char mark);
void kc_write_integer(unsigned long long bits, int is_signed);
void kc_write_real(double number);
void kc_write_character(char character);
void kc_write_text(const char *text);

/* One level of a C type. The next level is what an array holds or a pointer points to. */
enum kc_kind { KC_SIGNED, KC_UNSIGNED, KC_BOOL, KC_CHAR, KC_REAL, KC_POINTER, KC_ARRAY, KC_OTHER };
struct kc_level {
    enum kc_kind kind;
    unsigned long long size;
};

int kc_read(const struct kc_value *value, void *to, const struct kc_level *level);
int kc_read_parameter(const struct kc_value *value, void *to, const struct kc_level *level);
void kc_write(const void *from, struct kc_level level);
/* Writes the record of an array of `size` bytes, if its items are integers. */
void kc_write_list(const void *from, unsigned long long size, struct kc_level item);

/* Makes room for a list that the function is to fill, with items of this kind. */
void *kc_make_out(struct kc_level item);
/* If this call was given such a list, writes as many of its items as the function's `result` counts. */
int kc_write_out(const void *result, struct kc_level level);
