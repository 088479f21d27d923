#include "web/exhibit.h"

static void archive_frame(Archive *archive, ExhibitFrame *frame, ViewParts *parts) {
    archive_view(archive, &frame->view, parts);
    archive_string(archive, &frame->caption);
    ARCHIVE(archive, frame->t);
}

static void archive_owned_shape(Archive *archive, Shape **shape) {
    if (archive_reads(archive))
        *shape = calloc(1, sizeof(Shape));
    archive->failed |= !*shape;
    if (*shape)
        archive_shape(archive, *shape);
}

static void archive_shown(Archive *archive, ExhibitShape *shown) {
    bool is_stretched = shown->drawn != shown->shape;
    ARCHIVE(archive, is_stretched);
    archive_owned_shape(archive, &shown->shape);
    if (is_stretched)
        archive_owned_shape(archive, &shown->drawn);
    else
        shown->drawn = shown->shape;
}

static void free_shown(ExhibitShape *shown) {
    if (shown->drawn != shown->shape)
        shape_free(shown->drawn);
    shape_free(shown->shape);
    *shown = (ExhibitShape){0};
}

/* They come last in their frame, so that it can be read again without them. */
static void archive_moved(Archive *archive, const Exhibit *exhibit, ExhibitShape *moved) {
    for (int i = 0; i < exhibit->shape_count; i++) {
        bool moves = moved[i].shape, has_lead = moves && moved[i].shape->lead;
        ARCHIVE(archive, moves);
        ARCHIVE(archive, has_lead);
        if (moves)
            archive_shown(archive, &moved[i]);
        if (has_lead && moved[i].shape && archive_reads(archive) && !archive->failed) {
            moved[i].shape->lead = exhibit->shapes[i].shape;
            moved[i].drawn->lead = exhibit->shapes[i].drawn;
        }
    }
}

static bool archive_exhibit(Archive *archive, Exhibit *exhibit) {
    ARCHIVE(archive, exhibit->needed_size);
    ARCHIVE(archive, exhibit->caption_height);
    ARCHIVE(archive, exhibit->legend_width);
    ARCHIVE(archive, exhibit->fps);
    archive_string(archive, &exhibit->font);
    archive_count(archive, &exhibit->shape_count, MAX_SHAPES);
    for (int i = 0; i < exhibit->shape_count; i++)
        archive_shown(archive, &exhibit->shapes[i]);
    archive_framing(archive, &exhibit->still_framing);
    archive_framing(archive, &exhibit->film_framing);
    archive_view_parts(archive, &exhibit->parts);
    ARCHIVE_ARRAY(archive, &exhibit->frames);
    ARCHIVE_ARRAY(archive, &exhibit->frame_starts);
    return !archive->failed;
}

bool exhibit_add_frame(Exhibit *exhibit, ExhibitFrame *frame) {
    Archive archive = {.output = &exhibit->frames};
    TRY(PUSH(&exhibit->frame_starts, (uint32_t)exhibit->frames.count));
    archive_frame(&archive, frame, &exhibit->parts);
    archive_moved(&archive, exhibit, frame->own);
    return !archive.failed;
}

bool exhibit_write(Exhibit *exhibit, Text *bytes) {
    return archive_exhibit(&(Archive){.output = bytes}, exhibit);
}

bool exhibit_read(Exhibit *exhibit, const char *bytes, size_t size) {
    return archive_exhibit(&(Archive){.input = bytes, .end = bytes + size}, exhibit) &&
           exhibit->frame_starts.count && exhibit->shape_count;
}

bool exhibit_get_frame(Exhibit *exhibit, size_t index, ExhibitFrame *frame) {
    Archive archive = {.input = exhibit->frames.items + exhibit->frame_starts.items[index],
                       .end = exhibit->frames.items + exhibit->frames.count};
    memset(frame, 0, sizeof *frame);
    archive_frame(&archive, frame, &exhibit->parts);
    if (exhibit->moved_frame == index + 1)
        return !archive.failed;
    for (int i = 0; i < exhibit->shape_count; i++)
        free_shown(&exhibit->moved[i]);
    archive_moved(&archive, exhibit, exhibit->moved);
    exhibit->moved_frame = archive.failed ? 0 : index + 1;
    return !archive.failed;
}

static void free_frames(Exhibit *exhibit, bool owns_pixels) {
    view_parts_free(&exhibit->parts, owns_pixels);
    text_free(&exhibit->frames);
    RELEASE(&exhibit->frame_starts);
}

void exhibit_release(Exhibit *exhibit) {
    free_frames(exhibit, false);
}

void exhibit_free(Exhibit *exhibit) {
    for (int i = 0; i < exhibit->shape_count; i++) {
        free_shown(&exhibit->shapes[i]);
        free_shown(&exhibit->moved[i]);
    }
    free_frames(exhibit, true);
}
