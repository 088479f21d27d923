#include "tables/npy.h"

#include "reading/binary.h"

#include <inttypes.h>

static const char MAGIC[] = "\x93NUMPY";

typedef struct {
    NumberType type;
    bool is_by_columns;
    size_t rows, columns;
} Array;

bool npy_recognise(Slice bytes) {
    return bytes.length >= strlen(MAGIC) && memcmp(bytes.start, MAGIC, strlen(MAGIC)) == 0;
}

/* What follows a key of the header, which is a Python dictionary. */
static const char *find_value(const char *header, const char *key) {
    const char *c = strstr(header, key);
    return c ? c + strlen(key) + strspn(c + strlen(key), "'\": ") : "";
}

static bool read_header(const char *header, Array *array, Error *error) {
    const char *type = find_value(header, "descr"), *shape = find_value(header, "shape");
    char *end = NULL;
    const bool is_typed = type[0] && strchr("<>|=", type[0]) && type[1] && strchr("iufb", type[1]);
    const long size = is_typed ? strtol(type + 2, NULL, 10) : 0;
    if (size != 2 && size != 4 && size != 8 && (size != 1 || type[1] == 'f'))
        return FAIL(error,
                    "expected an array of booleans, integers or floats of up to 64 bits, found the "
                    "type '%.*s'",
                    (int)MIN(strcspn(type, "'\""), 20), type);
    array->type = (NumberType){type[1], (int)size, type[0] == '>'};
    array->is_by_columns = *find_value(header, "fortran_order") == 'T';
    array->rows = strtoul(shape + (*shape == '('), &end, 10);
    array->columns = strtoul(end + strspn(end, "L, "), &end, 10);
    if (!array->rows || !array->columns || end[strspn(end, "L, ")] != ')')
        return FAIL(
            error,
            "expected a two-dimensional array with a row for each point, found the shape %.*s",
            (int)MIN(strcspn(shape, ")") + 1, 40), shape);
    return true;
}

static void print_rows(Text *table, const Array *array, const char *data) {
    for (size_t row = 0; row < array->rows; row++) {
        for (size_t column = 0; column < array->columns; column++) {
            const size_t place =
                array->is_by_columns ? column * array->rows + row : row * array->columns + column;
            const char *bytes = data + place * (size_t)array->type.size;
            if (array->type.kind == 'f')
                text_format(table, "%.16e", binary_number(bytes, array->type));
            else if (array->type.kind == 'i')
                text_format(table, "%" PRId64, (int64_t)binary_bits(bytes, array->type));
            else
                text_format(table, "%" PRIu64, binary_bits(bytes, array->type));
            text_add(table, column + 1 < array->columns ? "," : "\n");
        }
    }
}

static bool convert(Slice bytes, Text *header, Text *table, Error *error) {
    enum { VERSION_AT = 6, LENGTH_AT = 8 };
    const NumberType length = {
        'u', bytes.length > VERSION_AT && bytes.start[VERSION_AT] == 1 ? 2 : 4, false};
    const size_t start = LENGTH_AT + (size_t)length.size;
    if (bytes.length < start || binary_bits(bytes.start + LENGTH_AT, length) > bytes.length - start)
        return FAIL(error, "expected numpy's header, found the end of the file");
    text_append(header, bytes.start + start, binary_bits(bytes.start + LENGTH_AT, length));
    Array array;
    TRY(!header->failed && read_header(text_string(header), &array, error));
    const size_t held = (bytes.length - start - header->count) / (size_t)array.type.size;
    if (array.rows > held / array.columns)
        return FAIL(error,
                    "expected %zu rows of %zu numbers, found only %zu numbers; is the file "
                    "cut short?",
                    array.rows, array.columns, held);
    print_rows(table, &array, bytes.start + start + header->count);
    return !table->failed;
}

bool npy_to_table(const char *name, Slice bytes, Text *table, Error *error) {
    Text header = {0};
    const bool ok = convert(bytes, &header, table, error);
    text_free(&header);
    return ok || FAIL_WITHIN(error, "%s", name);
}
