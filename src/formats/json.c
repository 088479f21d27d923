/* Our own JSON, the one format that holds everything a lattice can. */
#include "base/json.h"
#include "formats/reader.h"

enum { VERSION = 1 };

static Fit recognise(Scanner scanner) {
    return scan_find_word(&scanner) && *scanner.at == '{' ? FIT_CERTAIN : FIT_NONE;
}

static bool read_numbers(const cJSON *list, int count, double *numbers, Error *error) {
    if (!cJSON_IsArray(list) || cJSON_GetArraySize(list) != count)
        return FAIL(error, "expected a list of %d numbers", count);
    for (const cJSON *item = list->child; item; item = item->next) {
        if (!cJSON_IsNumber(item) || !isfinite(item->valuedouble))
            return FAIL(error, "expected only finite numbers");
        *numbers++ = item->valuedouble;
    }
    return true;
}

static bool is_whole(const cJSON *item, double highest) {
    const double value = cJSON_GetNumberValue(item);
    return value >= 0 && value <= highest && value == floor(value);
}

static bool read_element(Reader *reader, int rank, const cJSON *element) {
    Error *error = reader->scanner.error;
    Vector point;
    if (rank == 0)
        return read_numbers(element, reader->lattice->dimension, point, error) &&
               builder_add_vertex(&reader->builder, point, error);
    if (!cJSON_IsArray(element))
        return FAIL(error, "expected a list of indices");
    reader->indices.count = 0;
    for (const cJSON *item = element->child; item; item = item->next) {
        if (!is_whole(item, MAX_ELEMENTS))
            return FAIL(error, "expected whole numbers from 0 as indices");
        TRY(PUSH(&reader->indices, (uint32_t)item->valuedouble));
    }
    uint32_t index = 0;
    return builder_add(&reader->builder, rank, SPAN(reader->indices), &index, error);
}

static bool read_rank(Reader *reader, int rank, const cJSON *elements) {
    Error *error = reader->scanner.error;
    if (!cJSON_IsArray(elements))
        return rank ? FAIL(error, "expected a list as elements[%d]", rank - 1)
                    : FAIL(error, "expected a list as \"vertices\"");
    size_t place = 0;
    for (const cJSON *element = elements->child; element; element = element->next, place++)
        if (!read_element(reader, rank, element))
            return rank ? FAIL_WITHIN(error, "elements[%d][%zu]", rank - 1, place)
                        : FAIL_WITHIN(error, "vertices[%zu]", place);
    return true;
}

/* Reads the optional list `key`, of `size` numbers a vertex, into the paint from `offset` on. */
static bool read_paint(Lattice *lattice, const cJSON *root, const char *key, int offset, int size,
                       bool *present, Error *error) {
    const cJSON *list = cJSON_GetObjectItem(root, key);
    if (!list)
        return true;
    if (!cJSON_IsArray(list) || (size_t)cJSON_GetArraySize(list) != lattice->vertex_count)
        return FAIL(error, "expected an entry for each vertex in \"%s\"", key);
    TRY(lattice->paint.count || FILL(&lattice->paint, lattice->vertex_count * PAINT_SIZE, 0));
    size_t vertex = 0;
    for (const cJSON *item = list->child; item; item = item->next, vertex++)
        if (!read_numbers(item, size, lattice->paint.items + vertex * PAINT_SIZE + offset, error))
            return FAIL_WITHIN(error, "%s[%zu]", key, vertex);
    *present = true;
    return true;
}

static bool read_colors(Reader *reader, const cJSON *colors) {
    Error *error = reader->scanner.error;
    int rank = 1;
    for (const cJSON *list = colors ? colors->child : NULL; list && rank <= MAX_DIMENSION;
         list = list->next, rank++) {
        const Indices *numbers = &reader->builder.numbers[rank];
        size_t place = 0;
        for (const cJSON *item = list->child; item; item = item->next, place++) {
            double rgba[4];
            const size_t element = place < numbers->count ? numbers->items[place] : place;
            if (cJSON_IsNull(item) || element >= lattice_count(reader->lattice, rank))
                continue;
            if (!read_numbers(item, 4, rgba, error))
                return FAIL_WITHIN(error, "colors[%d][%zu]", rank - 1, place);
            TRY(lattice_set_color(reader->lattice, rank, element, color_pack(rgba)));
        }
    }
    return true;
}

/* One unit for all axes, or a list. */
static bool read_rounding(Reader *reader, const cJSON *rounding) {
    Lattice *lattice = reader->lattice;
    if (!rounding)
        return true;
    reader->has_rounding = true;
    if (cJSON_IsArray(rounding) &&
        !read_numbers(rounding, lattice->dimension, lattice->rounding, reader->scanner.error))
        return FAIL_WITHIN(reader->scanner.error, "rounding");
    for (int axis = 0; axis < lattice->dimension; axis++) {
        const double unit =
            cJSON_IsArray(rounding) ? lattice->rounding[axis] : cJSON_GetNumberValue(rounding);
        lattice->rounding[axis] = unit > 0 && unit <= MAX_COORDINATE ? unit : 0;
    }
    return true;
}

static bool read_root(Reader *reader, const cJSON *root) {
    Lattice *lattice = reader->lattice;
    Error *error = reader->scanner.error;
    TRY(json_check_version(root, "ndview-shape", VERSION, error));
    const cJSON *dimension = cJSON_GetObjectItem(root, "dimension"),
                *elements = cJSON_GetObjectItem(root, "elements");
    if (!is_whole(dimension, MAX_DIMENSION))
        return FAIL(error, "expected a whole number within the limit of %d as \"dimension\"",
                    MAX_DIMENSION);
    lattice->dimension = (int)dimension->valuedouble;
    TRY(read_rank(reader, 0, cJSON_GetObjectItem(root, "vertices")));
    if (!cJSON_IsArray(elements) || cJSON_GetArraySize(elements) > lattice->dimension)
        return FAIL(error, "expected a list of at most %d ranks as \"elements\"",
                    lattice->dimension);
    int rank = 1;
    for (const cJSON *list = elements->child; list; list = list->next)
        TRY(read_rank(reader, rank++, list));
    lattice->is_from_star = cJSON_IsTrue(cJSON_GetObjectItem(root, "cut_from_star"));
    TRY(read_rounding(reader, cJSON_GetObjectItem(root, "rounding")));
    return read_colors(reader, cJSON_GetObjectItem(root, "colors")) &&
           read_paint(lattice, root, "vertex_colors", 0, 4, &lattice->has_vertex_colors, error) &&
           read_paint(lattice, root, "uv", PAINT_UV, 2, &lattice->has_uv, error);
}

/* cJSON keeps no digits, so the coordinates are looked at again to see how they were printed. */
static void note_digits(Reader *reader) {
    const char *c = strstr(reader->scanner.at, "\"vertices\"");
    c = c ? strchr(c, '[') : NULL;
    for (size_t noted = 0; c && *c && noted < reader->lattice->coordinates.count;) {
        double number = 0;
        Spelling spelling;
        const char *end = parse_number(c, &number, &spelling);
        if (end)
            digits_note(&reader->digits[noted++ % (size_t)reader->lattice->dimension], number,
                        spelling);
        c = end ? end : c + 1;
    }
}

static bool read_json(Reader *reader) {
    Scanner *scanner = &reader->scanner;
    cJSON *root = json_parse(scanner->name, scanner->at, scanner->error);
    TRY(root);
    const bool ok = read_root(reader, root);
    if (ok && !reader->has_rounding)
        note_digits(reader);
    cJSON_Delete(root);
    return ok || FAIL_WITHIN(scanner->error, "%s", scanner->name);
}

static void write_rows(Text *text, const char *key, Cloud rows) {
    text_format(text, ",\n\"%s\": [", key);
    for (size_t i = 0; i < rows.count; i++) {
        text_add(text, i ? ",\n [" : "\n [");
        write_numbers(text, cloud_point(rows, i), rows.dimension, ", ");
        text_add(text, "]");
    }
    text_add(text, "]");
}

static void write_colors(Text *text, const Lattice *lattice) {
    int top = lattice_rank(lattice);
    while (top > 0 && !lattice->colors[top].count)
        top--;
    for (int rank = 1; rank <= top; rank++) {
        text_add(text, rank == 1 ? ",\n\"colors\": [[" : ", [");
        for (size_t i = 0; i < lattice->colors[rank].count; i++) {
            double rgba[4];
            color_unpack(lattice->colors[rank].items[i], rgba);
            text_add(text, i ? ",\n " : "\n ");
            if (lattice->colors[rank].items[i])
                text_format(text, "[%.4g, %.4g, %.4g, %.4g]", rgba[0], rgba[1], rgba[2], rgba[3]);
            else
                text_add(text, "null");
        }
        text_add(text, rank == top ? "]]" : "]");
    }
}

static void write_rounding(Text *text, const Lattice *lattice) {
    if (lattice_has_one_unit(lattice)) {
        text_add_number(text, lattice->rounding[0]);
        return;
    }
    text_add(text, "[");
    write_numbers(text, lattice->rounding, lattice->dimension, ", ");
    text_add(text, "]");
}

static bool write_json(Text *text, const Lattice *lattice, Error *error) {
    (void)error;
    text_format(text,
                "{\"format\": \"ndview-shape\", \"version\": %d, \"dimension\": %d, \"rounding\": ",
                VERSION, lattice->dimension);
    write_rounding(text, lattice);
    if (lattice->is_from_star)
        text_add(text, ", \"cut_from_star\": true");
    write_rows(text, "vertices", lattice_cloud(lattice));
    text_add(text, ",\n\"elements\": [");
    for (int rank = 1; lattice_count(lattice, rank); rank++) {
        text_add(text, rank > 1 ? ", [" : "[");
        for (size_t i = 0; i < lattice_count(lattice, rank); i++) {
            text_add(text, i ? ",\n [" : "\n [");
            write_indices(text, lattice_facets(lattice, rank, i), ", ");
            text_add(text, "]");
        }
        text_add(text, "]");
    }
    text_add(text, "]");
    write_colors(text, lattice);
    if (lattice->has_vertex_colors && lattice->vertex_count)
        write_rows(text, "vertex_colors",
                   (Cloud){lattice->paint.items, lattice->vertex_count, 4, PAINT_SIZE});
    if (lattice->has_uv && lattice->vertex_count)
        write_rows(text, "uv",
                   (Cloud){lattice->paint.items + PAINT_UV, lattice->vertex_count, 2, PAINT_SIZE});
    text_add(text, "}\n");
    return true;
}

const Format JSON_FORMAT = {"json", {".json"}, recognise, read_json, write_json};
